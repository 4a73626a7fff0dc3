"""The host with no server: a game that runs in a web page, on Pyodide."""
