"""Snapshots of all that a game can change. They are put back in place, so every object stays itself.

Objects are watched in groups. A group that has not changed shares its record with the snapshot before.
"""

import contextlib
import itertools
import operator
import sys
import weakref
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from gamekit.engine.history.containers import (
    ATTRIBUTES,
    DICTS,
    PARTS,
    SEQUENCES,
    SETS,
    Contents,
    Globals,
    Kind,
    OtherDict,
    Packed,
    Pickled,
    flatten,
)
from gamekit.engine.history.reach import Reach, without

MOST_VALUES = 5_000_000
VALUES_PER_GROUP = 1000
# What a group costs to look at, and what may be wasted on garbage, counted in values.
WORK_PER_GROUP = 100
SPARE_WORK = 1500
DEEPEST_TUPLE = 4
NUMBERS: frozenset[type] = frozenset({int, float, bool, type(None)})
ITEMS_PER_VALUE: dict[type, int] = {str: 8, bytes: 8, tuple: 1}
NOTHING = Contents([], [], [])
MISSING: Any = object()


class TooLarge(Exception):
    """There are more than `MOST_VALUES`."""


class Slot(NamedTuple):
    """One place that holds a value. With a `key` of MISSING it is the whole of a sequence."""

    kind: Kind
    member: Any
    key: Any

    @property
    def owner(self) -> Any:
        return self.member.subject if self.kind is PARTS else self.member


class SlotChange(NamedTuple):
    slot: Slot
    before: Any
    after: Any


class Group:
    """Dicts that `keep_their_keys` can only gain more, so it is enough to compare their sizes and values."""

    def __init__(self, kind: Kind, members: list[Any], keep_their_keys: bool = False) -> None:
        self.kind, self.members, self._keep_their_keys = kind, members, keep_their_keys
        self.record = NOTHING

    def read(self) -> Contents:
        """`record` itself, if that is still true."""
        members, then = self.members, self.record
        if (
            self._keep_their_keys
            and [*map(len, members)] == then.sizes
            and all(map(operator.is_, flatten(map(dict.values, members)), then.values))
        ):
            return then
        now = self.kind.read(members)
        same = now.sizes == then.sizes and _are_same(now.values, then.values)
        return then if same and _are_same(now.keys, then.keys) else now

    def note(self, record: Contents) -> None:
        self.record = record

    def put_back(self, record: Contents) -> None:
        if self.record is not record or self.read() is not record:
            for member, held in zip(self.members, record.each(), strict=True):
                self.kind.write(member, *held)
            self.note(record)


Records: TypeAlias = dict[Group, Contents]


class Tracker:
    """`roots` gives the objects from which all the rest is reached."""

    def __init__(self, namespace: dict[str, Any], roots: Callable[[], Iterable[object]]) -> None:
        self._roots = roots
        self.reach = Reach(namespace)
        self.groups: list[Group] = []
        self.changing_sets: weakref.WeakValueDictionary[int, set[Any]] = weakref.WeakValueDictionary()
        self._names: set[str] = set()
        self._most_work = 0

    @property
    def size(self) -> int:
        return sum(len(group.record.values) for group in self.groups)

    @property
    def _work(self) -> int:
        return self.size + WORK_PER_GROUP * len(self.groups)

    def capture(self) -> Records:
        if self._most_work:
            with contextlib.suppress(TooLarge):  # What is too large may be no longer in use.
                self._watch([*self._roots(), *flatten([self._catch_up(group) for group in self.groups])])
                if self._work <= self._most_work:
                    return self._records()
        self.start_afresh()
        return self._records()

    def glance(self, most_values: int) -> Records:
        """Like `capture`, for only as much as is cheap, nearest first. It is for comparing."""
        records = {}
        for group in self.groups:
            if (weight := _weight(group.record)) <= most_values:
                most_values -= weight
                try:
                    self._watch(self._catch_up(group))
                    records[group] = group.record
                except TooLarge:
                    self._most_work = 0
        return records

    def start_afresh(self) -> None:
        """What a game has let go of is watched until this."""
        # An old snapshot may set a name back that no rule uses now, so a cell's changes to it must be seen.
        self._names |= self.reach.names
        self.reach, self.groups, self._most_work = Reach(self.reach.namespace), [], 0
        self._watch(self._roots())
        self._watch((), self._names - self.reach.names)
        self._most_work = 2 * self._work + SPARE_WORK

    def restore(self, records: Records) -> None:
        # Sets and dicts come last, since an object's hash may depend on its attributes.
        for group in sorted(records, key=lambda group: group.kind in (SETS, DICTS)):
            group.put_back(records[group])
        if not self.groups or self.groups[0] not in records:
            self._most_work = 0
        pickled = [
            part for part in parts_in(records) if isinstance(part, Pickled) and part.successor is not None
        ]
        successors = {id(part.subject): part.successor for part in pickled}
        for part in pickled:
            part.successor = None
        substitute(records, successors)

    def _records(self) -> Records:
        if self.size > MOST_VALUES:
            raise TooLarge
        return {group: group.record for group in self.groups}

    def _catch_up(self, group: Group) -> list[object]:
        """Returns what is new in it."""
        _check_lengths(group.kind, group.members)
        then, now = group.record, group.read()
        if now is then:
            return []
        fresh = _checked([*_fresh(now.values, then.values), *_fresh(now.keys, then.keys)])
        group.note(now)
        if group.kind is SETS:
            for member, before, after in zip(group.members, then.each(), now.each(), strict=True):
                if not _are_same(before[1], after[1]):
                    self.changing_sets[id(member)] = member
        return fresh

    def _watch(self, values: Iterable[object], names: Iterable[str] = ()) -> None:
        by_kind: dict[Kind, list[Any]] = {}
        for kind, members in self.reach.explore(values, names):
            by_kind.setdefault(kind, []).extend(members)
        # The names come first, so that an edit is noticed even in a game that is too large to keep.
        for kind, members in sorted(by_kind.items(), key=lambda item: item[0] is not PARTS):
            _check_lengths(kind, members)
            for some in _in_groups(kind, members):
                self.groups.append(
                    group := Group(kind, some, kind is ATTRIBUTES and not self.reach.may_delete)
                )
                group.note(group.read())
                _checked(group.record.values)


def changes_since(records: Records) -> list[SlotChange]:
    return [
        change
        for group, then in records.items()
        if (now := group.read()) is not then
        for member, before, after in zip(group.members, then.each(), now.each(), strict=True)
        for change in _changes(group.kind, member, before, after)
    ]


def values_in(slots: Iterable[Slot]) -> list[tuple[Slot, Any]]:
    held: dict[int, dict[Any, Any]] = {}
    found = []
    for slot in slots:
        if id(slot.member) not in held:
            _, keys, values = slot.kind.read([slot.member])
            held[id(slot.member)] = {MISSING: values, **dict(zip(keys, values, strict=False))}
        found.append((slot, held[id(slot.member)].get(slot.key, MISSING)))
    return found


def put(values: Iterable[tuple[Slot, Any]]) -> None:
    """Undoes whatever has happened to these slots since `values_in`."""
    by_member: dict[int, list[tuple[Slot, Any]]] = {}
    for slot, value in values:
        by_member.setdefault(id(slot.member), []).append((slot, value))
    for wanted in by_member.values():
        (kind, member, key), value = wanted[0]
        if key is MISSING:
            kind.write(member, [], value)
            continue
        held = dict(zip(*kind.read([member])[1:], strict=True)) | {slot.key: value for slot, value in wanted}
        held = {key: value for key, value in held.items() if value is not MISSING}
        kind.write(member, list(held), list(held.values()))


def substitute(
    records: Records, successors: dict[int, Any], but_not: Callable[[Any], bool] | None = None
) -> None:
    """Wherever one of these objects, given by its id, is held, hold its successor instead."""

    def swapped(value: Any, depth: int = DEEPEST_TUPLE) -> Any:
        if isinstance(value, tuple) and depth and id(value) not in successors:
            items = [swapped(item, depth - 1) for item in value]
            return value if _are_same(items, list(value)) else tuple.__new__(type(value), items)
        return successors.get(id(value), value)

    for group in records if successors else ():
        for member, (keys, values) in zip(group.members, group.read().each(), strict=True):
            new_keys, new_values = [*map(swapped, keys)], [*map(swapped, values)]
            if not (_are_same([*new_keys, *new_values], [*keys, *values]) or (but_not and but_not(member))):
                group.kind.write(member, new_keys, new_values)


def parts_in(groups: Iterable[Group]) -> Iterator[Any]:
    return flatten(group.members for group in groups if group.kind is PARTS)


def is_a_global(slot: Slot) -> bool:
    return isinstance(slot.member, Globals)


def bytes_beyond(records: Records, earlier: Records) -> int:
    """About how much memory it takes to keep `records` as well as `earlier`. It errs on the high side."""
    total = 0
    for group, now in records.items():
        if now is not (then := earlier.get(group, NOTHING)):
            fresh = [*_fresh(now.values, then.values), *_fresh(now.keys, then.keys)]
            total += sum(map(sys.getsizeof, now)) + sum(map(sys.getsizeof, _distinct(fresh)))
    return total


def _distinct(values: list[Any]) -> Iterable[Any]:
    return dict(zip(map(id, values), values, strict=True)).values()


def _changes(kind: Kind, member: Any, before: Any, after: Any) -> Iterator[SlotChange]:
    if _are_same(before[1], after[1]) and _are_same(before[0], after[0]):
        return
    if not (before[0] or after[0]):
        yield SlotChange(Slot(kind, member, MISSING), before[1], after[1])
        return
    then, now = dict(zip(*before, strict=True)), dict(zip(*after, strict=True))
    for key in then | now:
        if then.get(key, MISSING) is not now.get(key, MISSING):
            yield SlotChange(Slot(kind, member, key), then.get(key, MISSING), now.get(key, MISSING))


def _are_same(these: list[Any], those: list[Any]) -> bool:
    return len(these) == len(those) and all(map(operator.is_, these, those))


def _fresh(now: list[Any], then: list[Any]) -> Iterator[Any]:
    return itertools.compress(now, map(operator.is_not, now, itertools.chain(then, itertools.repeat(None))))


def _check_lengths(kind: Kind, members: list[Any]) -> None:
    """Before they are copied."""
    if kind in (SEQUENCES, SETS, DICTS) and sum(map(len, members)) > MOST_VALUES:
        raise TooLarge


def _checked(values: list[Any]) -> list[Any]:
    """Those that may hold more. A text or a tuple is held as one value, so each has a limit of its own."""
    others = list(without(NUMBERS, values))
    for value in others:
        if type(value) in ITEMS_PER_VALUE and len(value) > MOST_VALUES * ITEMS_PER_VALUE[type(value)]:
            raise TooLarge
    return others


def _weight(record: Contents) -> int:
    """An array is held as one value, but takes as long to compare as many."""
    packed = len(record.values[0]) // 64 if record.keys[:1] == ["bytes"] and len(record.sizes) == 1 else 0
    return len(record.values) + packed


def _in_groups(kind: Kind, members: list[Any]) -> Iterator[list[Any]]:
    """A large member gets a group to itself, so that no neighbour's change copies it."""
    some: list[Any] = []
    room = VALUES_PER_GROUP
    for member in members:
        size = 1 if kind is PARTS else len(member)
        if size > VALUES_PER_GROUP / 2 or isinstance(member, Packed | Pickled | OtherDict):
            yield [member]
            continue
        some.append(member)
        room -= size + 1
        if room <= 0:
            yield some
            some, room = [], VALUES_PER_GROUP
    if some:
        yield some
