"""The teacher's grid of pupils against challenges."""

from gamekit.classroom.grid.widget import class_grid

__all__ = ["class_grid"]
