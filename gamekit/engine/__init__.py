"""Ticks, input, recorded shapes and history. Nothing here knows about Jupyter."""
