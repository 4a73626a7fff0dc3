"""Tools for learning from a game: readable errors, replays, a simulated player and challenges."""

from gamekit.teaching.challenges import Challenges, Trial

__all__ = ["Challenges", "Trial"]
