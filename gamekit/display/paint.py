"""The painter for a cell's pictures and maps. browser/panel/paint.js is the other half."""

import ast
import contextlib
from typing import Any

from traitlets import List, Unicode

from gamekit.display.cell_editor import CellEditor, Sources
from gamekit.display.games import restart_for_edits
from gamekit.display.widgets import IS_FOR_PLAYERS, close_widgets, show_widget
from gamekit.engine.drawing.looks import is_animation, shape_of
from gamekit.engine.drawing.pixel_art import AS_EMOJI, COLORS, LONGEST_SIDE, own_colors, rows_of
from gamekit.engine.shapes import Image, Text
from gamekit.errors import UserError
from gamekit.language import translate
from gamekit.notebook.cells import Names, cells_of, running_cell
from gamekit.notebook.drawings import Drawing, argument, drawing_calls, drawings_in, redrawn
from gamekit.notebook.names import called_name
from gamekit.teaching.evaluating import value_of
from gamekit.teaching.gallery import data_address

LONGEST_MAP_SIDE = 1000
LARGEST_BRUSH_BYTES = 100_000

# One outlives its cell's output, since every stroke runs the cell again.
_painters: dict[object, "Painter"] = {}


def offer_painter(names: Names) -> None:
    """Under the cell that has just run, if it draws in letters."""
    cell, cells = running_cell(), cells_of(names)
    labels = [*drawings_in(cell.source, _calls(names))]
    for gone in [each for each in _painters if each not in cells or (each == cell.identity and not labels)]:
        close_widgets(_painters.pop(gone))
    if not labels or IS_FOR_PLAYERS:
        return
    painter = _painters[cell.identity] = _painters.get(cell.identity) or Painter(str(cell.identity), names)
    painter.labels = labels
    show_widget(painter, asks_for_run_all=False)
    if painter.has_written:
        painter.has_written = False
        restart_for_edits()


class Painter(CellEditor):
    """Its value has the rows of each drawing that was painted, by its label."""

    labels = List(Unicode()).tag(sync=True)

    def __init__(self, cell: str, names: Names) -> None:
        self._names, self.has_written = names, False
        texts = {
            "paint": translate("Paint {name}"),
            "close": translate("Close"),
            "erase": translate("Eraser"),
            "undo": translate("Undo"),
            "columns": translate("Columns"),
            "rows": translate("Rows"),
            "keys": translate("Arrows move, Space or a letter paints, Delete erases, and Escape closes."),
            "place": translate("Column {column}, row {row}: {letter}"),
        }
        super().__init__(cell=cell, texts=texts)

    def read(self, sources: Sources) -> dict[str, object]:
        source = sources.get(self.cell, "")
        calls = _calls(self._names, source)
        return {
            label: _described(each, calls, self._names) for label, each in drawings_in(source, calls).items()
        }

    def write(self, sources: Sources, value: dict[str, list[str]]) -> Sources:
        source = sources.get(self.cell, "")
        for label, rows in value.items():
            if not (drawing := drawings_in(source, _calls(self._names, source)).get(label)):
                raise UserError(
                    translate("I cannot find {name} in this cell. Mend the cell, and run it.", name=label)
                )
            source = redrawn(source, drawing, rows)
        self.has_written = True
        return {self.cell: source}


def _calls(names: Names, *unrun: str) -> list[ast.Call]:
    return drawing_calls([*(cell.source for cell in list(cells_of(names).values())), *unrun])


def _described(drawing: Drawing, calls: list[ast.Call], names: Names) -> dict[str, object]:
    """A brush says what a letter looks like. One that says nothing is shown as the letter."""
    rows = rows_of(drawing.text)
    used = {*"".join(rows)}
    brushes: dict[str, dict[str, str]] = {}
    if drawing.call and drawing.is_picture:
        colors = dict(COLORS)
        with contextlib.suppress(TypeError, ValueError):
            colors |= own_colors(value_of(argument(drawing.call, 1, "colors"), names))
        # Both are black, so only the one that the picture uses is offered.
        black, spare = "#k" if "#" in used else "k#"
        if colors[spare] == colors[black] and spare not in map(str.lower, used):
            del colors[spare]
        brushes = {letter: {"color": colors[letter]} for letter in (black, *colors)}
    else:
        for call in calls:
            letter = value_of(argument(call, 1, "letter"), names)
            if called_name(call) == "tiles" and isinstance(letter, str):
                brushes[letter.replace(AS_EMOJI, "")] = _brush(value_of(argument(call, 3, "look"), names))
    blank = " " if "." in brushes else "."
    for letter in sorted(used - {*brushes, blank, " "}):
        brushes[letter] = brushes.get(letter.lower(), {}) if drawing.is_picture else {}
    most = LONGEST_SIDE if drawing.is_picture else LONGEST_MAP_SIDE
    return {
        "rows": rows,
        "brushes": [*brushes.items()],
        "blank": blank,
        "most": most,
        "isMap": not drawing.is_picture,
    }


def _brush(look: Any) -> dict[str, str]:
    try:
        shape = shape_of(look[0] if is_animation(look) else look, 1, 1, 0, False, False)
    except (TypeError, ValueError, OSError):
        return {}
    if not isinstance(shape, Image):
        return {"text": shape.text} if isinstance(shape, Text) else {"color": shape.color}
    is_small = len(shape.file.data) <= LARGEST_BRUSH_BYTES
    return {"image": data_address(shape.file.media_type, shape.file.data)} if is_small else {}
