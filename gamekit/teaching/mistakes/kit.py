"""The kit's own names, read from its classes, so that a new one is known here by itself."""

import inspect

from gamekit.engine.drawing.screen import Screen
from gamekit.engine.inputs import Mouse
from gamekit.engine.things import Thing
from gamekit.engine.world import World


def public_names(value: object) -> list[str]:
    names = [name for name in dir(value) if not name.startswith("_")]
    return [name for name in names if not (isinstance(value, Mouse) and hasattr(tuple, name))]


KINDS: dict[str, type] = {"world": World, "screen": Screen, "mouse": Mouse, "thing": Thing}
NAMES = {
    "world": public_names(World),
    "screen": public_names(Screen(1, 1)),
    "mouse": public_names(Mouse(0, 0)),
    "thing": public_names(Thing(0, 0)),
}


def kind_of(value: object) -> str | None:
    return next((name for name, kind in KINDS.items() if isinstance(value, kind)), None)


def is_method(owner: str | None, name: str) -> bool:
    return owner in KINDS and name in NAMES[owner] and inspect.isfunction(getattr(KINDS[owner], name, None))
