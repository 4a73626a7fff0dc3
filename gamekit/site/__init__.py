"""The course as a static site: JupyterLite, with Python in the browser."""
