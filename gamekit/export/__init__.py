"""A game as an archive, a file or a link, and the bare page that plays one on Pyodide."""
