"""Compares values by all that is in them, whether or not they are the same objects or have an `==`."""

import collections
import enum
import hashlib
import marshal
import types
from collections.abc import Iterator
from typing import Any

from gamekit.engine.code_analysis import meaning
from gamekit.engine.history.containers import ClassAttributes, Pickled, Slots, flatten
from gamekit.engine.history.reach import ATOMS, FUNCTIONS_INSIDE, Reach, is_changeable, slot_names
from gamekit.engine.values import brief

WRITABLE = ATOMS - {range, object}
# Later versions write a value differently once it is shared.
MARSHAL_VERSION = 2


def fingerprint(value: object, reach: Reach, with_code: bool = False, in_set: bool = False) -> bytes:
    """`reach` tells the game's own classes. Without `with_code`, a function or class counts by its name."""
    digest, waiting = hashlib.blake2b(digest_size=16), [value]
    met: dict[int, tuple[int, object]] = {}
    while waiting:
        each: Any = waiting.pop()
        if type(each) in WRITABLE or (type(each) in (tuple, list) and {*map(type, each)} <= WRITABLE):
            digest.update(marshal.dumps(each, MARSHAL_VERSION))
        elif id(each) in met:
            digest.update(b"again %d" % met[id(each)][0])
        else:
            met[id(each)] = len(met), each
            inside = list(_inside(each, reach, with_code, in_set))
            digest.update(f"{type(each).__qualname__} {len(inside)}".encode())
            waiting += inside
    return digest.digest()


def _inside(value: Any, reach: Reach, with_code: bool, in_set: bool) -> Iterator[object]:
    kind = type(value)
    if isinstance(value, set | frozenset):
        # An item may hold the very set that it is in, so a set in a set's item counts by its size.
        yield from (
            [len(value)] if in_set else sorted(fingerprint(item, reach, with_code, True) for item in value)
        )
    elif isinstance(value, tuple | list | collections.deque):
        yield from value
    elif isinstance(value, dict):
        yield from flatten(value.items())
    elif kind in FUNCTIONS_INSIDE:
        yield from (getattr(value, name, None) for name in (*FUNCTIONS_INSIDE[kind], "__name__"))
    elif isinstance(value, types.FunctionType | type | types.ModuleType):
        yield value.__name__
        yield from _code_of(value, reach) if with_code else ()
    elif kind is types.CellType:
        yield Slots(value, ["cell_contents"]).read()
    elif isinstance(value, enum.Enum):
        yield value.name
    elif not reach.is_data(kind):
        yield Pickled(value, reach.is_shared).read() if is_changeable(kind) else _text(value)
    # An object that knows its world has not changed just because the world has.
    if reach.is_data(kind) and kind.__module__ != "gamekit.engine.world":
        attributes = getattr(value, "__dict__", {}) | Slots(value, slot_names(kind)).read()
        yield from flatten(sorted(attributes.items(), key=lambda item: str(item[0])))


def _code_of(value: Any, reach: Reach) -> Iterator[object]:
    if isinstance(value, types.FunctionType) and reach.is_own(value.__globals__):
        yield from (meaning(value.__code__), value.__defaults__, value.__kwdefaults__, value.__closure__)
    elif isinstance(value, type) and reach.is_own_class(value):
        yield from (value.__bases__, ClassAttributes(value).read())


def _text(value: object) -> str:
    """A repr that gives an address says nothing of the value."""
    try:
        return "" if type(value).__repr__ is object.__repr__ else repr(value)
    except Exception:
        return brief(value)
