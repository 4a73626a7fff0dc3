"""Which cell gave each of a notebook's names its value, so that a name goes with the text that defined it."""

import contextlib
import functools
from collections.abc import Collection, Iterator
from typing import Any

from gamekit.notebook.statements import Statement, statements_of

Names = dict[str, Any]

# Stands for whatever no watched cell did: `import *`, %run, or a cell that ran before gamekit was imported.
_UNWATCHED = object()


@functools.lru_cache(maxsize=512)
def statements_in(source: str) -> list[Statement]:
    """A cell that Python cannot read has none."""
    try:
        return statements_of(source, 0)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def defined_by(source: str) -> list[str]:
    return [name for statement in statements_in(source) for name in sorted(statement.binds)]


@contextlib.contextmanager
def restoring(names: Names, these: Collection[str]) -> Iterator[None]:
    """At its end, `these` are as they were, whether defined or not."""
    before = {name: names[name] for name in these if name in names}
    try:
        yield
    finally:
        for name in {*these} - {*before}:
            names.pop(name, None)
        names.update(before)


class Definitions:
    """`gone` has each name that an edit or a deletion took away, with the cell that it was in."""

    def __init__(self, names: Names) -> None:
        self._names = names
        # What each cell left under its names. The cell that ran last is last.
        self._values: dict[object, Names] = {_UNWATCHED: {}}
        self._taken_from: dict[str, object] = {}

    @property
    def gone(self) -> dict[str, object]:
        return {name: cell for name, cell in self._taken_from.items() if name not in self._names}

    def values_of(self, name: str) -> list[Any]:
        """What the cells that define it gave it, oldest first."""
        return [values[name] for values in self._values.values() if name in values]

    def overridden(self) -> Iterator[Names]:
        """For each cell, those of its definitions that another cell has replaced."""
        for cell, values in self._values.items():
            lost = {
                name: value
                for name, value in values.items()
                if value is not self._names.get(name) and len(self.values_of(name)) > 1
            }
            if lost and cell is not _UNWATCHED:
                yield lost

    def begin(self, cell: object, source: str, is_edited: bool) -> Names:
        """Returns what the cell defined until now. New text runs without that, as after a restart."""
        # A cell that is in IPython's history already has put its own names there.
        if source.rstrip("\n") not in self._names.get("_ih", ()):
            unowned = (name for name in defined_by(source) if not self.values_of(name))
            self._values[_UNWATCHED] |= {name: self._names[name] for name in unowned if name in self._names}
        return self.withdraw(cell) if is_edited else self._values.pop(cell, {})

    def end(self, cell: object, values: Names) -> None:
        self._values[cell] = values
        self._names.update(values)

    def withdraw(self, cell: object) -> Names:
        """Each of the cell's names goes back to what another cell gave it, or goes. Returns their values."""
        values = self._values.pop(cell, {})
        for name, value in values.items():
            if others := self.values_of(name):
                if self._names.get(name, value) is value:
                    self._names[name] = others[-1]
            elif name in self._names:
                values[name], self._taken_from[name] = self._names.pop(name), cell
        return values


def definitions_of(names: Names) -> Definitions:
    """They are kept with the notebook's names."""
    if "_gamekit_definitions" not in names:
        names["_gamekit_definitions"] = Definitions(names)
    definitions: Definitions = names["_gamekit_definitions"]
    return definitions
