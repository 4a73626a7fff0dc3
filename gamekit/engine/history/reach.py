"""Finds all that a game's code can change: from its world and its functions, through whatever they hold."""

import array
import collections
import dataclasses
import enum
import functools
import itertools
import os
import pickle
import random
import sys
import types
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from gamekit.engine.code_analysis import only_reads
from gamekit.engine.history import containers
from gamekit.engine.history.containers import ATTRIBUTES, DICTS, PARTS, SEQUENCES, SETS, Kind, flatten
from gamekit.notebook.names import all_names, global_names, names_in

ATOMS: frozenset[type] = frozenset({int, float, str, bool, bytes, complex, range, type(None), object})
# The kit's classes that hold a game's data. Its others never change, or are not the game's to change.
KIT_DATA = ("gamekit.engine.world", "gamekit.engine.things")
HARMLESS_BASES = ("builtins", "abc", "typing", "collections", "collections.abc", "types", *KIT_DATA)
# A word list this long is not watched if the code plainly only looks things up in it.
LONG_TABLE = 20_000
HEAP_TYPE = 1 << 9
BUILT_IN_CONTAINERS = frozenset({tuple, list, dict, set, frozenset, types.FunctionType, types.CellType})
# The guard looks after the generator behind `random.random`.
GLOBAL_RANDOM = random.random.__self__  # type: ignore[attr-defined]
WAYS_TO_DELETE = frozenset({"delattr", "__delattr__", "vars", "__dict__"})
CACHE = type(functools.cache(int))
FUNCTIONS_INSIDE = {
    types.MethodType: ("__self__", "__func__"),
    types.BuiltinMethodType: ("__self__",),
    functools.partial: ("func", "args", "keywords"),
    functools.cached_property: ("func",),
    CACHE: ("__wrapped__",),
    staticmethod: ("__func__",),
    classmethod: ("__func__",),
    property: ("fget", "fset", "fdel"),
}


class Reach:
    """Remembers what it has met, and so finds each thing once. It uses no recursion: mazes are deep."""

    def __init__(
        self,
        namespace: dict[str, Any],
        kept: Mapping[str, object] | None = None,
        follows_globals: bool = True,
    ) -> None:
        self._kept = kept or {}
        self.namespace, self._follows_globals = namespace, follows_globals
        self.functions: list[types.FunctionType] = []
        self.instances: list[object] = []
        self.cached: list[object] = []
        self.names: set[str] = set()
        # Whether any of the `functions` can take an attribute away.
        self.may_delete = False
        self._met: dict[int, object] = {}
        self._data_classes: dict[type, bool] = {}
        self._watched: set[tuple[int, str]] = set()
        self._found: list[tuple[Kind, list[Any]]] = []

    def __contains__(self, value: object) -> bool:
        return id(value) in self._met

    def pass_over(self, value: object) -> None:
        self._met[id(value)] = value

    def explore(self, values: Iterable[object], names: Iterable[str] = ()) -> list[tuple[Kind, list[Any]]]:
        """The changeable things not met before, nearest first, from `values` and the notebook's `names`."""
        self._found = []
        names = set(names)
        self._watch_names(self.namespace, names)
        waiting = [*values, *map(self.namespace.get, sorted(names))]
        while waiting:
            by_type: dict[type, dict[int, object]] = collections.defaultdict(dict)
            for value in without(ATOMS, waiting):
                if id(value) not in self._met:
                    by_type[type(value)][id(value)] = value
            waiting = []
            for kind, alike in by_type.items():
                if kind is not tuple:  # There are too many of those, and no ring is made of them alone.
                    self._met.update(alike.items())
                waiting += self._open(kind, list(alike.values()))
        return self._found

    def is_own(self, names: dict[str, Any]) -> bool:
        """Whether these are the notebook's names, or those of a pupil's module in its folder."""
        return names is self.namespace or os.path.dirname(names.get("__file__") or "") == os.getcwd()

    def is_own_class(self, kind: type) -> bool:
        if kind.__module__ == self.namespace.get("__name__", "builtins"):
            return bool(kind.__flags__ & HEAP_TYPE)
        return self.is_own(getattr(sys.modules.get(kind.__module__), "__dict__", {}))

    def is_data(self, kind: type) -> bool:
        """Whether all of an instance's state is in attributes that may be set back."""
        if kind not in self._data_classes:
            self._data_classes[kind] = self._is_data(kind)
        return self._data_classes[kind]

    def _is_data(self, kind: type) -> bool:
        if kind.__module__ in KIT_DATA or kind is types.SimpleNamespace:
            return True
        if not self.is_own_class(kind):
            return dataclasses.is_dataclass(kind) and is_changeable(kind)
        return all(self.is_own_class(base) or base.__module__ in HARMLESS_BASES for base in kind.__mro__)

    def is_shared(self, value: object) -> bool:
        """Whether it is watched in its own right, though a library's object holds it."""
        if type(value) in (list, dict, set, collections.deque):
            return value in self
        if isinstance(value, types.FunctionType):
            return self.is_own(value.__globals__)
        return self.is_own_class(value) if isinstance(value, type) else self.is_data(type(value))

    def _open(self, kind: type, values: list[Any]) -> Iterator[object]:
        """Note the changeable parts of these values, and give what is in them."""
        if issubclass(kind, tuple | frozenset):
            yield from flatten(values)
        elif issubclass(kind, list | collections.deque | set):
            yield from self._hold(SETS if issubclass(kind, set) else SEQUENCES, values)
        elif issubclass(kind, dict):
            yield from (
                self._hold(DICTS, values) if kind is dict else self._parts(containers.OtherDict, values)
            )
        elif kind is types.FunctionType:
            yield from flatten(map(self._function, values))
        elif kind is types.CellType:
            yield from self._parts(containers.Slots, values, ["cell_contents"])
        elif kind in FUNCTIONS_INSIDE:
            if kind is CACHE:
                self.cached += (getattr(value, "__wrapped__", None) for value in values)
            yield from (getattr(value, name, None) for value in values for name in FUNCTIONS_INSIDE[kind])
        elif issubclass(kind, type):
            yield from flatten(map(self._class, filter(self.is_own_class, values)))
        elif issubclass(kind, types.ModuleType):
            yield from flatten(map(self._module, values))
        elif not self.is_data(kind) and is_changeable(kind):
            yield from self._hold(
                PARTS, [self._foreign(each) for each in values if each is not GLOBAL_RANDOM]
            )
        if kind not in BUILT_IN_CONTAINERS and not issubclass(kind, type):
            yield from self._instances(kind, values)

    def _instances(self, kind: type, values: list[Any]) -> Iterator[object]:
        if self.is_own_class(kind):
            self.instances += values
            yield kind
        if not self.is_data(kind):
            return
        if kind.__dictoffset__:
            yield from self._hold(ATTRIBUTES, [*map(vars, values)])
        if kind.__module__ not in KIT_DATA and (slots := slot_names(kind)):
            yield from self._parts(containers.Slots, values, slots)

    def _function(self, function: types.FunctionType) -> Iterator[object]:
        if not self.is_own(function.__globals__):
            yield getattr(function, "__wrapped__", None)
            return
        self.functions.append(function)
        code = function.__code__
        self.may_delete |= bool(names_in(code, ("DELETE_ATTR",)) or WAYS_TO_DELETE & all_names(code))
        yield function.__defaults__, function.__kwdefaults__, function.__closure__
        yield from self._hold(ATTRIBUTES, [vars(function)])
        everything, used = function.__globals__, global_names(code)
        if everything is self.namespace:
            self.names |= used
        if self._follows_globals:
            self._watch_names(everything, used)
            for name in sorted(used):
                if not (is_long_table(everything.get(name)) and only_reads(function, name)):
                    yield self._kept.get(name) or everything.get(name)

    def _class(self, kind: type) -> Iterator[object]:
        yield kind.__bases__
        # No function need name a base class, but its cell can be run again all the same.
        if self._follows_globals and kind.__qualname__ in self.namespace:
            self.names.add(kind.__qualname__)
            self._watch_names(self.namespace, [kind.__qualname__])
        if issubclass(kind, enum.Enum):
            yield from (value for name, value in vars(kind).items() if not name.startswith("_"))
        else:
            yield from self._parts(containers.ClassAttributes, [kind])

    def _module(self, module: types.ModuleType) -> Iterator[object]:
        if self.is_own(vars(module)):
            names = [name for name in vars(module) if not name.startswith("__")]
            self._watch_names(vars(module), names)
            yield from map(vars(module).get, names)
        elif module.__name__ in ("numpy", "numpy.random") and "numpy.random" in sys.modules:
            yield sys.modules["numpy.random"].random.__self__

    def _foreign(self, value: Any) -> containers.Part:
        if packing := _packing(value):
            return containers.Packed(value, *packing)
        return containers.Pickled(value, self.is_shared)

    def _watch_names(self, everything: dict[str, Any], names: Iterable[str]) -> None:
        new = sorted(name for name in names if (id(everything), name) not in self._watched)
        self._watched.update((id(everything), name) for name in new)
        self._found.append((PARTS, [containers.Globals(everything, new)] if new else []))

    def _parts(self, make: Callable[..., containers.Part], values: list[Any], *more: Any) -> Iterator[object]:
        return self._hold(PARTS, [make(value, *more) for value in values])

    def _hold(self, kind: Kind, members: list[Any]) -> Iterator[object]:
        self._found.append((kind, members))
        contents = kind.read(members)
        return flatten([contents.values] if kind is ATTRIBUTES else contents[1:])


def without(kinds: frozenset[type], values: list[Any]) -> Iterator[Any]:
    """It runs no Python for each value, since there may be millions."""
    others = {*map(type, values)} - kinds
    return itertools.compress(values, map(others.__contains__, map(type, values))) if others else iter(())


def is_changeable(kind: type) -> bool:
    """Python's custom is that what is hashed by its value, like a date, never changes."""
    if kind.__module__.startswith("gamekit.") or issubclass(kind, enum.Enum):
        return False
    return kind.__hash__ is None or kind.__hash__ is object.__hash__


def is_long_table(value: Any) -> bool:
    if type(value) not in (list, set, dict) or len(value) < LONG_TABLE:
        return False
    return {*map(type, value.values() if type(value) is dict else value)} <= ATOMS


def slot_names(kind: type) -> list[str]:
    return [
        name
        for base in kind.__mro__
        if base.__flags__ & HEAP_TYPE and base.__module__ not in HARMLESS_BASES
        for name, value in vars(base).items()
        if isinstance(value, types.MemberDescriptorType)
    ]


def _packing(value: Any) -> tuple[Callable[[Any], bytes], Callable[[Any, bytes], object]] | None:
    """How to take and give back the state of the libraries' objects that games often change."""
    numpy, numpy_random = sys.modules.get("numpy"), sys.modules.get("numpy.random")
    if isinstance(value, bytearray):
        return bytes, lambda whole, data: whole.__setitem__(slice(None), data)
    if isinstance(value, array.array):
        return bytes, lambda whole, data: whole.__setitem__(slice(None), array.array(whole.typecode, data))
    if numpy and type(value) is numpy.ndarray and not value.dtype.hasobject:
        return numpy.ndarray.tobytes, lambda whole, data: numpy.copyto(
            whole, numpy.frombuffer(data, whole.dtype).reshape(whole.shape)
        )
    if type(value) is random.Random or (numpy_random and type(value) is numpy_random.RandomState):
        return (
            lambda generator: pickle.dumps(generator.__getstate__()),
            lambda generator, data: generator.__setstate__(pickle.loads(data)),
        )
    return None
