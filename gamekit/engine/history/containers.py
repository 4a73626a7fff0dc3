"""Reads what a changeable object holds, and puts it back. Each kind does many objects in one go."""

import io
import itertools
import pickle
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Protocol

flatten = itertools.chain.from_iterable


class Contents(NamedTuple):
    """What some objects hold, end to end. `sizes` has each one's share. A sequence has no `keys`."""

    sizes: list[int]
    keys: list[Any]
    values: list[Any]

    def each(self) -> Iterator[tuple[list[Any], list[Any]]]:
        for start, end in itertools.pairwise(itertools.accumulate(self.sizes, initial=0)):
            yield self.keys[start:end], self.values[start:end]


class Kind(NamedTuple):
    name: str
    read: Callable[[list[Any]], Contents]
    write: Callable[[Any, list[Any], list[Any]], None]


class Part(Protocol):
    """Presents something that is no list or dict as a dict."""

    subject: Any

    def read(self) -> dict[Any, Any]: ...
    def write(self, held: dict[Any, Any]) -> None: ...


def _read_sequences(members: list[Any]) -> Contents:
    return Contents([*map(len, members)], [], [*flatten(members)])


def _write_sequence(member: Any, _keys: list[Any], values: list[Any]) -> None:
    member.clear()
    member.extend(values)


def _write_set(member: set[Any], _keys: list[Any], values: list[Any]) -> None:
    # Filling a set anew can change its order, so one that is right is left alone.
    if {*map(id, member)} != {*map(id, values)}:
        member.clear()
        member.update(values)


def _read_dicts(members: list[Any]) -> Contents:
    return Contents([*map(len, members)], [*flatten(members)], [*flatten(map(dict.values, members))])


def _write_dict(member: dict[Any, Any], keys: list[Any], values: list[Any]) -> None:
    member.clear()
    member.update(zip(keys, values, strict=True))


SEQUENCES = Kind("sequences", _read_sequences, _write_sequence)
SETS = Kind("sets", _read_sequences, _write_set)
DICTS = Kind("dicts", _read_dicts, _write_dict)
ATTRIBUTES = Kind("attributes", _read_dicts, _write_dict)
PARTS = Kind(
    "parts",
    lambda parts: _read_dicts([part.read() for part in parts]),
    lambda part, keys, values: part.write(dict(zip(keys, values, strict=True))),
)


class Globals:
    """Some of a notebook's names, defined or not."""

    def __init__(self, subject: dict[str, Any], names: Iterable[str]) -> None:
        self.subject, self.names = subject, list(names)

    def read(self) -> dict[Any, Any]:
        everything = self.subject
        return {name: everything[name] for name in self.names if name in everything}

    def write(self, held: dict[Any, Any]) -> None:
        for name in self.read().keys() - held.keys():
            del self.subject[name]
        self.subject.update(held)


class OtherDict:
    """A Counter or an OrderedDict, whose `update` and order are not a dict's."""

    def __init__(self, subject: dict[Any, Any]) -> None:
        self.subject = subject

    def read(self) -> dict[Any, Any]:
        return dict(self.subject.items())

    def write(self, held: dict[Any, Any]) -> None:
        self.subject.clear()
        for key, value in held.items():
            self.subject[key] = value


class Slots:
    """Attributes that are in no dict: `__slots__`, or the variable in a closure's cell."""

    def __init__(self, subject: Any, names: Iterable[str]) -> None:
        self.subject, self._names = subject, names

    def read(self) -> dict[Any, Any]:
        held = {}
        for name in self._names:
            try:
                held[name] = object.__getattribute__(self.subject, name)
            except (AttributeError, ValueError):  # An empty cell raises the second.
                continue
        return held

    def write(self, held: dict[Any, Any]) -> None:
        for name in self.read().keys() - held.keys():
            object.__delattr__(self.subject, name)
        for name, value in held.items():
            object.__setattr__(self.subject, name, value)


class ClassAttributes:
    def __init__(self, subject: type) -> None:
        self.subject = subject

    def read(self) -> dict[Any, Any]:
        return {
            name: value
            for name, value in vars(self.subject).items()
            # The rest is Python's own bookkeeping.
            if not name.startswith(("__annotate", "_abc_") if callable(value) else ("__", "_abc_"))
        }

    def write(self, held: dict[Any, Any]) -> None:
        now = self.read()
        for name in now.keys() - held.keys():
            delattr(self.subject, name)
        for name, value in held.items():
            if name not in now or now[name] is not value:
                setattr(self.subject, name, value)


class Packed:
    """An object whose state is had as bytes, such as an array or a random generator."""

    def __init__(self, subject: Any, pack: Callable[[Any], bytes], unpack: Callable[[Any, bytes], object]):
        self.subject, self._pack, self._unpack = subject, pack, unpack
        self._bytes = b""

    def read(self) -> dict[Any, Any]:
        # Changes are told by identity, so equal bytes must stay the same object.
        if (now := self._pack(self.subject)) != self._bytes:
            self._bytes = now
        return {"bytes": self._bytes}

    def write(self, held: dict[Any, Any]) -> None:
        if self.read()["bytes"] != held["bytes"]:
            self._unpack(self.subject, held["bytes"])
        self._bytes = held["bytes"]


class Pickled:
    """A library's object that cannot be set back, such as an iterator. `write` makes a `successor` for it.

    What `is_shared` is left out of the copy, and so stays itself. With no `successor` to be had, the
    object is `unpicklable`.
    """

    def __init__(self, subject: Any, is_shared: Callable[[object], bool]) -> None:
        self.subject, self._is_shared = subject, is_shared
        self.successor: object = None
        self.unpicklable = False
        self._bytes = b""

    def read(self) -> dict[Any, Any]:
        if self.unpicklable:
            return {}
        shared: dict[int, tuple[int, object]] = {}

        def number(value: object) -> int | None:
            if value is self.subject or not self._is_shared(value):
                return None
            return shared.setdefault(id(value), (len(shared), value))[0]

        file = io.BytesIO()
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                _SharingPickler(file, number).dump(self.subject)
        except Exception:
            self.unpicklable = True
            return {}
        if file.getvalue() != self._bytes:
            self._bytes = file.getvalue()
        return {"bytes": self._bytes, **dict(shared.values())}

    def write(self, held: dict[Any, Any]) -> None:
        if held and self.read().get("bytes") != held["bytes"]:
            self.successor = _SharingUnpickler(held).load()


class _SharingPickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, number: Callable[[object], int | None]) -> None:
        self._number = number
        super().__init__(file)

    def persistent_id(self, value: object) -> int | None:
        return self._number(value)


class _SharingUnpickler(pickle.Unpickler):
    def __init__(self, held: dict[Any, Any]) -> None:
        self._held = held
        super().__init__(io.BytesIO(held["bytes"]))

    def persistent_load(self, number: int) -> object:
        return self._held[number]
