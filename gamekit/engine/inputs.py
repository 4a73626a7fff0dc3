"""What a player does."""

import math
from typing import Literal, NamedTuple, TypeAlias

from gamekit.engine.errors import did_you_mean, plain
from gamekit.engine.values import brief
from gamekit.language import translate

InputKind = Literal["press", "move", "release", "key_down", "key_up", "let_go", "answer", "load", "restart"]
# Each saved name, with its value written as Python.
Saved: TypeAlias = tuple[tuple[str, str], ...]

# Every other key is named by the one character that it types.
NAMED_KEYS = (
    "left", "right", "up", "down", "space", "enter", "shift",
    "backspace", "delete", "insert", "home", "end", "pageup", "pagedown",
)  # fmt: skip
MOST_PAD_KEYS = 12


class Mouse(NamedTuple):
    """Where the mouse or finger is, and which button: "left" or "right"."""

    x: float
    y: float
    button: str = "left"

    def distance_to(self, x: float, y: float) -> float:
        """How far the mouse is from the point (x, y)."""
        return math.hypot(self.x - x, self.y - y)


class Input(NamedTuple):
    """One act of the player's. "let_go" lifts every key and button that is down.

    Its rule is called at once, but it steers only after `lag` ticks. "answer" brings typed `text`, and
    "load" brings what is `saved`, when that has changed outside the game.
    """

    kind: InputKind
    mouse: Mouse = Mouse(0, 0)
    key: str = ""
    lag: int = 0
    text: str = ""
    saved: Saved = ()


def key_name(name: object) -> str:
    """`name`, if a keyboard can give it. A misspelt key would otherwise just never be pressed."""
    if isinstance(name, str) and (name in NAMED_KEYS or (len(name) == 1 and name == name.strip().lower())):
        return name
    sentence = translate(
        'A key has a name like "left", "space" or "a", but this is {value}.', value=brief(name)
    )
    text = str(name).replace("Arrow", "") if name != " " else "space "
    raise plain(ValueError, sentence + did_you_mean(text, [*NAMED_KEYS, text.lower()[:1]]))


def pad_keys(pad: object) -> tuple[str, ...]:
    if not isinstance(pad, list | tuple) or len(pad) > MOST_PAD_KEYS:
        sentence = translate(
            'pad should be a list of up to {n} keys, like ["left", "space"], but it is {value}.',
            n=MOST_PAD_KEYS,
            value=brief(pad),
        )
        raise plain(TypeError, sentence)
    return tuple(dict.fromkeys(map(key_name, pad)))
