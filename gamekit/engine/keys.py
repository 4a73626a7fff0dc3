"""The names that keys have. A game that waits for any other name would wait for ever."""

import re

from gamekit.engine.errors import nearest, suggest
from gamekit.engine.values import brief
from gamekit.language import translate

# Every other key is named by the character that it types, in lower case.
NAMED_KEYS = (
    "left", "right", "up", "down", "space", "enter", "shift",
    "backspace", "delete", "insert", "home", "end", "pageup", "pagedown",
)  # fmt: skip
RARE_KEYS = ("clear", "pause", "numlock", "scrolllock", "printscreen", "contextmenu")
OTHER_NAMES = {
    " ": "space", "\n": "enter", "\r": "enter", "spacebar": "space", "return": "enter", "del": "delete",
    "←": "left", "→": "right", "↑": "up", "↓": "down", "plus": "+", "minus": "-", "comma": ",",
    "lewo": "left", "prawo": "right", "góra": "up", "gora": "up", "dół": "down", "dol": "down",
    "spacja": "space",
}  # fmt: skip
KEPT_BY_THE_NOTEBOOK = re.compile(
    r"[lr]?(esc(ape)?|tab|ctrl|control|alt|meta|cmd|capslock|f\d+)(left|right)?"
)
# As in K_LEFT, ArrowLeft, KeyW, Digit1, ShiftLeft and "up arrow".
TRIMMINGS = re.compile(r"^k_|arrow|key|digit|numpad|(?<=shift)(left|right)|(left|right)_?(?=shift)|[ _]")


def is_key(name: object) -> bool:
    if not isinstance(name, str):
        return False
    return name in NAMED_KEYS or name in RARE_KEYS or (len(name) == 1 and name == name.strip().lower())


def key_meant(name: object) -> str | None:
    """The true name of the key that someone would call `name`."""
    text = (name if isinstance(name, str) else brief(name)).lower()
    bare = TRIMMINGS.sub("", text)
    return bare if is_key(bare) else OTHER_NAMES.get(bare or text) or nearest(bare[:50], NAMED_KEYS)


def no_such_key(name: object) -> str:
    """What to tell a pupil about a name that no key has."""
    written = f'"{name[:50]}"' if isinstance(name, str) and name.isprintable() else brief(name)
    if isinstance(name, str) and KEPT_BY_THE_NOTEBOOK.fullmatch(name.lower()):
        return translate("A game cannot use the key {name}. Choose another key.", name=written)
    meant = key_meant(name)
    examples = " " + translate('Keys have names like "a", "7", "left" and "space".')
    return translate("No key is called {name}.", name=written) + (suggest(meant and f'"{meant}"') or examples)
