"""What a player does."""

import math
from typing import Literal, NamedTuple

InputKind = Literal["press", "move", "release", "key_down", "key_up", "let_go", "restart"]


class Mouse(NamedTuple):
    """Where the mouse or finger is, and which button: "left" or "right"."""

    x: float
    y: float
    button: str = "left"

    def distance_to(self, x: float, y: float) -> float:
        """How far the mouse is from the point (x, y)."""
        return math.hypot(self.x - x, self.y - y)


class Input(NamedTuple):
    """One act of the player's. "let_go" lifts every key and button that is down."""

    kind: InputKind
    mouse: Mouse = Mouse(0, 0)
    key: str = ""
