"""Shows a game in a notebook: frames out to ipycanvas, input in from ipyevents, and the controls."""
