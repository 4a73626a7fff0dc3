"""A game that follows its notebook as cells are run again. It knows nothing of Jupyter or pages."""
