"""Answers "Why?", "Why not?" and "What is this?" by playing a round again with a tracer on."""
