"""Snapshots of a game, and going back to one."""
