"""What runs in the site's kernel, on Pyodide, and nowhere else."""
