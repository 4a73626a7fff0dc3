"""A run's world and globals through time, and the edits that reach them from outside the game.

Going back undoes what the game did. It undoes an edit only for as long as the past is being worked out.
"""

import contextlib
import enum
from collections.abc import Callable, Iterable, Iterator
from types import FunctionType
from typing import Any, NamedTuple, TypeAlias

from gamekit.engine.drawing.pixel_art import are_pixels
from gamekit.engine.errors import plain
from gamekit.engine.guard.isolation import Guard
from gamekit.engine.history import snapshots
from gamekit.engine.history.containers import PARTS, Globals
from gamekit.engine.history.reach import Reach, without
from gamekit.engine.history.snapshots import MOST_VALUES, Records, Slot, SlotChange, TooLarge, Tracker
from gamekit.engine.rules import Rules
from gamekit.language import translate

Values: TypeAlias = list[tuple[Slot, Any]]


class Past(NamedTuple):
    """Each batch of edits begins a new `edition`."""

    records: Records
    edition: int

    def __reduce__(self) -> tuple[Any, ...]:
        """A pupil's `deepcopy(world)` or `pickle.dumps(world)` has no use for it."""
        return type(None), ()


class State:
    """`held` gives what else the kit holds for the game, such as a timer's values."""

    def __init__(self, world: object, rules: Rules, guard: Guard, held: Callable[[], object]) -> None:
        self._world, self._rules, self._guard = world, rules, guard
        self.tracker = Tracker(rules.namespace, lambda: (world, rules.functions, held()))
        self.edition = self.latest_edition = 0
        self._edited: dict[tuple[int, Any], tuple[Slot, int]] = {}

    def capture(self) -> Past:
        # Always inside the guard, where some names stand for other things.
        with self._guard:
            try:
                return Past(self.tracker.capture(), self.edition)
            except TooLarge:
                name = self._largest()
        sentence = translate(
            "{name} has grown too large: a game can hold {n} million values. Does it grow on every tick?",
            name=name,
            n=MOST_VALUES // 10**6,
        )
        raise plain(MemoryError, sentence)

    def go_back(self, past: Past) -> Values:
        """Returns the edits that this has undone. Give them to `swap`."""
        with self._guard:
            edits = snapshots.values_in(
                slot for slot, edition in self._edited.values() if edition > past.edition
            )
            self.tracker.restore(past.records)
            self.edition = past.edition
            self._adopt_classes(edits)
        return edits

    def swap(self, values: Values) -> Values:
        """Put these values in their places. Returns those that were there."""
        with self._guard:
            before = snapshots.values_in(slot for slot, _ in values)
            snapshots.put(values)
            self._adopt_classes(values)
        return before

    def return_to(self, past: Past) -> None:
        """Undo all that the game has done since, but no edit."""
        self.begin_edition(self.swap(self.go_back(past)))

    @contextlib.contextmanager
    def visiting(self, past: Past | None) -> Iterator[None]:
        """Like `return_to`, for a while."""
        editions = self.edition, self.latest_edition
        with self._guard:
            present = self.capture()
            try:
                if past:
                    self.return_to(past)
                yield
            finally:
                self.tracker.restore(present.records)
                self.edition, self.latest_edition = editions

    def begin_edition(self, replaced: Values) -> None:
        """Go on under the latest edits. What the world holds of the `replaced` is brought up to date."""
        self.edition = self.latest_edition = self.latest_edition + 1
        with self._guard:
            now = snapshots.values_in(slot for slot, _ in replaced)
            successors = {
                id(old): new
                for (slot, before), (_, after) in zip(replaced, now, strict=True)
                if slot.kind is PARTS or slot.member is self._rules.functions
                for old, new in self._successors(before, after)
            }
            if successors:
                with contextlib.suppress(TooLarge):
                    snapshots.substitute(self.tracker.capture(), successors, self._is_the_notebooks)
            self._adopt_classes(replaced)

    def take_edits(self, changes: list[SlotChange]) -> None:
        for slot, _, _ in changes:
            self._edited[id(slot.owner), slot.key] = slot, self.latest_edition + 1
        self.begin_edition([(slot, before) for slot, before, _ in changes])

    def names_of(self, slots: list[Slot], world_first: bool) -> list[str]:
        """For each slot, the global or the world's attribute that it is in: "S", or "world.items"."""
        attributes, functions = vars(self._world), self._rules.functions
        owners: dict[int, str] = {}
        if not all(
            slot.member is attributes or slot.member is functions or snapshots.is_a_global(slot)
            for slot in slots
        ):
            for name, found in self._explored(world_first):
                owners |= dict.fromkeys(found, name)

        def name_of(slot: Slot) -> str:
            if slot.member is attributes:
                return f"world.{slot.key}"
            if slot.member is functions:
                return str(getattr(functions[slot.key], "__name__", slot.key))
            return slot.key if snapshots.is_a_global(slot) else owners.get(id(slot.owner), "")

        return [*map(name_of, slots)]

    def _explored(self, world_first: bool, weighs: bool = False) -> Iterator[tuple[str, dict[int, int]]]:
        """Each name, with the id and size of each changeable thing that is first reached through it."""
        namespace = self._rules.namespace
        reach = Reach(namespace, follows_globals=False)
        reach.pass_over(self._world)
        own = [(f"world.{name}", value) for name, value in vars(self._world).items()]
        notebooks = [(name, namespace.get(name)) for name in sorted(self.tracker.reach.names)]
        notebooks += [(getattr(rule, "__name__", role), rule) for role, rule in self._rules.functions.items()]
        for name, value in [*own, *notebooks] if world_first else [*notebooks, *own]:
            sizes = {0: _size([value])}
            for kind, members in reach.explore([value]):
                for member in members:
                    sizes[id(member.subject if kind is PARTS else member)] = (
                        _size(kind.read([member]).values) if weighs else 0
                    )
            yield name, sizes

    def _largest(self) -> str:
        return max(self._explored(world_first=True, weighs=True), key=lambda each: sum(each[1].values()))[0]

    def _is_the_notebooks(self, member: object) -> bool:
        return isinstance(member, Globals) or member is self._rules.functions

    def _successors(self, old: Any, new: Any) -> Iterator[tuple[object, object]]:
        """What equals only itself. Left in the world, the old one would equal nothing in the notebook.

        A picture that was painted again is replaced too, so that the game shows it at once.
        """
        reach = self.tracker.reach
        if are_pixels(old, new):
            yield old, new
            yield from zip(old, new, strict=False) if isinstance(old, list) else ()
        if isinstance(old, enum.EnumMeta) and isinstance(new, enum.EnumMeta):
            members: Any = old.__members__, new.__members__
            yield from (
                (members[0][name], members[1][name]) for name in members[0].keys() & members[1].keys()
            )
        is_definition = (
            isinstance(old, FunctionType | type) or type(old) is object or reach.is_data(type(old))
        )
        if (
            is_definition
            and old is not new
            and old is not snapshots.MISSING
            and not isinstance(old, tuple)
            and _kind(old) == _kind(new)
        ):
            yield old, new

    def _adopt_classes(self, edits: Values) -> None:
        """Make each object one of the class that now has its class's name."""
        if not any(isinstance(value, type) for _, value in edits):
            return
        with contextlib.suppress(TooLarge):
            self.tracker.capture()
        namespace, reach = self._rules.namespace, self.tracker.reach

        def latest(kind: type) -> type:
            named = namespace.get(kind.__qualname__)
            is_heir = isinstance(named, type) and named.__qualname__ == kind.__qualname__
            return named if is_heir and reach.is_own_class(kind) else kind  # type: ignore[return-value]

        for kind in (value for value in map(namespace.get, reach.names) if isinstance(value, type)):
            if (bases := tuple(map(latest, kind.__bases__))) != kind.__bases__:
                with contextlib.suppress(TypeError):
                    kind.__bases__ = bases
        for instance in reach.instances:
            if not isinstance(instance, enum.Enum) and (kind := latest(type(instance))) is not type(instance):
                # With other `__slots__`, it stays as it is.
                with contextlib.suppress(TypeError):
                    object.__setattr__(instance, "__class__", kind)


@contextlib.contextmanager
def leaving_no_trace(rules: Rules, also: Iterable[object] = ()) -> Iterator[Callable[[], None]]:
    """At its end, or when what it gives is called, all that the notebook's functions changed is put back."""
    namespace = rules.namespace
    functions = [value for value in namespace.values() if isinstance(value, FunctionType | type)]
    roots = rules.functions, functions, [*rules.kept.values(), *also]
    watched = Tracker(namespace, lambda: roots)
    try:
        records = watched.capture()
    except TooLarge:
        records = {}
    try:
        yield lambda: watched.restore(records)
    finally:
        watched.restore(records)


def _size(values: list[Any]) -> int:
    texts = (
        value for value in without(snapshots.NUMBERS, values) if type(value) in snapshots.ITEMS_PER_VALUE
    )
    return len(values) + sum(map(len, texts))


def _kind(value: object) -> str:
    return "class" if isinstance(value, type) else type(value).__qualname__
