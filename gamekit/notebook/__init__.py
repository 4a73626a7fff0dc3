"""Reads a notebook, finds what each cell defines and uses, and runs cells with no kernel."""
