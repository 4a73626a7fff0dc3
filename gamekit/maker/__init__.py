"""A form that turns a teacher's word list into a game and a worksheet."""

from gamekit.maker.form import puzzle_maker

__all__ = ["puzzle_maker"]
