"""Brings the lessons to a class: copies them, serves them, and finds out why they do not show."""

DISTRIBUTION = "notebook-gamekit"


class Refusal(Exception):
    """A command cannot go on. The message says why, and is shown without a traceback."""
