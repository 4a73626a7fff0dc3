"""The checks of the third edition of the lessons."""
