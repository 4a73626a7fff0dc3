"""The course's folders and editions. A wheel has the notebooks and puzzles themselves here too."""
