"""Games for Jupyter notebooks."""
