"""The checks of the second edition of the lessons, which stored notebooks import. They never change."""
