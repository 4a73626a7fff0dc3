"""The checks of the second edition of the lessons. Those beside this folder belong to the first."""
