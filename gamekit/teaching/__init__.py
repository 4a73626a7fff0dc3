"""Tools for learning from a game: readable errors, replays, a simulated player and challenges.

These are the names for writing a check. docs/teacher/challenges.md describes them.
"""

from gamekit.engine.conversation import Conversation
from gamekit.engine.headless import Headless
from gamekit.engine.shapes import Circle, Ellipse, Image, Line, Polygon, Rect, Text
from gamekit.engine.values import brief, css_color
from gamekit.teaching.challenges import Challenges
from gamekit.teaching.trial import Trial

__all__ = [
    "Challenges",
    "Circle",
    "Conversation",
    "Ellipse",
    "Headless",
    "Image",
    "Line",
    "Polygon",
    "Rect",
    "Text",
    "Trial",
    "brief",
    "css_color",
]
