"""What `draw` is given, and what becomes of the shapes that it records."""
