"""Brings the lessons to a class: copies them, serves them, and finds out why they do not show."""
