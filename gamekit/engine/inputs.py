"""What a player does."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from gamekit.engine.errors import bad_value, plain
from gamekit.engine.keys import is_key, no_such_key
from gamekit.engine.values import brief
from gamekit.language import translate

InputKind = Literal["press", "move", "release", "key_down", "key_up", "let_go", "answer", "load", "restart"]
# Each saved name, with its value written as Python.
Saved: TypeAlias = Mapping[str, str]
NOTHING_SAVED: Saved = {}

MOST_PAD_KEYS = 12


class Mouse(NamedTuple):
    """Where the mouse or finger is, and which button: "left" or "right"."""

    x: float
    y: float
    button: str = "left"

    def distance_to(self, x: float, y: float) -> float:
        """How far the mouse is from the point (x, y)."""
        return math.hypot(self.x - x, self.y - y)


NOWHERE = Mouse(0, 0, "")


class Input(NamedTuple):
    """One act of the player's. "let_go" lifts every key and button that is down.

    Its rule is called at once, but it steers only after `lag` ticks. "answer" brings typed `text`, and
    "load" brings what is `saved`, when that has changed outside the game. `at` is the real time.
    """

    kind: InputKind
    mouse: Mouse = NOWHERE
    key: str = ""
    lag: int = 0
    text: str = ""
    saved: Saved = NOTHING_SAVED
    at: float = 0


def key_name(name: object) -> str:
    """`name`, if a keyboard can give it. A misspelt key would otherwise just never be pressed."""
    if not is_key(name):
        raise bad_value(ValueError, no_such_key(name), name)
    return str(name)


def pad_keys(pad: object) -> tuple[str, ...]:
    if not isinstance(pad, list | tuple) or len(pad) > MOST_PAD_KEYS:
        sentence = translate(
            'pad should be a list of up to {n} keys, like ["left", "space"], but it is {value}.',
            n=MOST_PAD_KEYS,
            value=brief(pad),
        )
        raise plain(TypeError, sentence)
    return tuple(dict.fromkeys(map(key_name, pad)))
