"""Which cell is running, and what each cell did, so that running it again can replace that."""

import contextlib
import linecache
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from gamekit.notebook.definitions import Names as Names
from gamekit.notebook.definitions import defined_by, definitions_of


@dataclass(eq=False)
class CellRun:
    """One run of one cell. It is `replaced` once that cell has been run again, or deleted.

    `earlier` is the cell's text when it last ran to its end before this, if it has.
    """

    identity: object = None
    source: str = ""
    earlier: str = ""
    failed: bool = False
    replaced: bool = False
    undo: list[Callable[[], None]] = field(default_factory=list)
    at_end: list[Callable[[], None]] = field(default_factory=list)


_running = CellRun()
_before_listeners: dict[Callable[[], None], None] = {}
_listeners: dict[Callable[[], None], None] = {}


def running_cell() -> CellRun:
    """Between cells, it is the one that ran last."""
    return _running


def cells_of(names: Names) -> dict[object, CellRun]:
    """The latest run of each of a notebook's cells, oldest first. It is kept with the notebook's names."""
    cells: dict[object, CellRun] = names.setdefault("_gamekit_cells", {})
    return cells


def cell_of_file(names: Names, filename: str) -> CellRun | None:
    """The cell that Python knows as `filename`, unless it has been run with other text since."""
    return cell_with_text(names, "".join(linecache.getlines(filename)))


def cell_with_text(names: Names, text: str) -> CellRun | None:
    return next(
        (cell for cell in reversed(cells_of(names).values()) if cell.source.strip() == text.strip()), None
    )


def begin_cell(names: Names, identity: object, source: str, deleted: Iterable[object] = ()) -> None:
    """A host calls this before it runs a cell, and `end_cell` afterwards."""
    global _running
    for listener in _before_listeners:
        listener()
    cells, definitions = cells_of(names), definitions_of(names)
    last = cells.get(identity, CellRun())
    _close(names, identity)
    _delete(names, {*deleted} - {identity})
    cell = _running = cells[identity] = CellRun(
        identity, source, last.earlier if last.failed else last.source
    )
    older = definitions.begin(identity, source, is_edited=last.failed or source != last.source)
    before = {name: names[name] for name in defined_by(source) if name in names}

    def note_definitions() -> None:
        values = {name: names[name] for name in defined_by(source) if name in names}
        if cell.failed:  # The game plays on with the older names until the cell is mended.
            values = older | {
                name: value
                for name, value in values.items()
                if name not in before or value is not before[name]
            }
        definitions.end(identity, values)

    cell.at_end.append(note_definitions)


def end_cell(failed: bool = False) -> None:
    _running.failed = failed
    while _running.at_end:
        _running.at_end.pop()()
    for listener in _listeners:
        listener()


def delete_cells(names: Names, identities: Iterable[object]) -> None:
    """For a host that hears of it between two cells. Listeners are told as if a cell had run."""
    if deleted := {*identities} & cells_of(names).keys():
        for listener in _before_listeners:
            listener()
        _delete(names, deleted)
        for listener in _listeners:
            listener()


def _delete(names: Names, identities: Iterable[object]) -> None:
    for identity in identities:
        _close(names, identity)
        definitions_of(names).withdraw(identity)


def _close(names: Names, identity: object) -> None:
    if cell := cells_of(names).pop(identity, None):
        cell.replaced = True
        while cell.undo:
            cell.undo.pop()()


@contextlib.contextmanager
def as_cell(names: Names, identity: object, source: str) -> Iterator[None]:
    """For a cell of some other notebook than the one that is running."""
    global _running
    outer = _running
    begin_cell(names, identity, source)
    failed = True
    try:
        yield
        failed = False
    finally:
        end_cell(failed)
        _running = outer


@contextlib.contextmanager
def without_listeners() -> Iterator[None]:
    """No listener is told of the cells that run meanwhile."""
    global _before_listeners, _listeners
    outer, _before_listeners, _listeners = (_before_listeners, _listeners), {}, {}
    try:
        yield
    finally:
        _before_listeners, _listeners = outer


def close_with_this_cell(close: Callable[[], None]) -> None:
    """Call `close` when the cell that is running now is run again or deleted."""
    _running.undo.append(close)


def before_every_cell(listener: Callable[[], None]) -> None:
    _before_listeners[listener] = None


def after_every_cell(listener: Callable[[], None]) -> None:
    _listeners[listener] = None
