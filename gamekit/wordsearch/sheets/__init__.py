"""From a puzzle to a PDF worksheet."""
