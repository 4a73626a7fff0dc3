"""The table of a world's values. Each leads to why it is so, and a list or a thing opens."""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from gamekit.display.inspector.markup import Links
from gamekit.language import translate
from gamekit.teaching.cards import Markup, tag
from gamekit.teaching.tracing.history import History, Moment
from gamekit.teaching.tracing.steps import program_names
from gamekit.teaching.tracing.values import SIMPLE, as_text, is_data, parts_of
from gamekit.teaching.tracing.watching import ENDING

# A longer list, such as a level's tiles, would bury the rest of the world, so it begins shut.
LONGEST_LIST_OPEN = 12
ROWS_AT_A_TIME = 50
LONGEST_HALF_ROW = 30


class InspectorRow(NamedTuple):
    """`parts` are those on show. `more` says whether it has others."""

    path: str
    label: str
    text: str
    question: str
    parts: list["InspectorRow"]
    more: bool
    contents: list[str]


def game_values(history: History, moment: Moment) -> dict[str, object]:
    """The world's, and the notebook's names that the rules use, apart from settings. A text game's own."""
    history.go_to(moment)
    run = history.run
    if not history.is_timed:
        return program_names(history, moment)
    names, dialog = run.rules.namespace, run.stage.dialog
    own = (name for name in sorted(run.state.tracker.reach.names & names.keys()) if not name.isupper())
    return {
        **({ENDING: dialog.text} if dialog else {}),
        **{f"world.{name}": value for name, value in vars(run.world).items()},
        **{name: names[name] for name in own if is_data(names[name])},
    }


def rows_of(values: Mapping[str, object], opened: Mapping[str, int]) -> list[InspectorRow]:
    """`opened` has how many parts to show, wherever the pupil has chosen."""

    def row(path: str, label: str, value: object) -> InspectorRow:
        parts = [*itertools.islice(parts_of(value), opened.get(path, 0) + ROWS_AT_A_TIME)]
        holds_things = isinstance(value, list) and any(type(part) not in SIMPLE for _, part in parts)
        shown = opened.get(
            path, len(parts) if holds_things and label == path and len(parts) <= LONGEST_LIST_OPEN else 0
        )
        text, question = as_text(value).removeprefix("Thing"), path
        if isinstance(value, list) and holds_things:
            text, question = translate("{n} item", "{n} items", n=len(value)), f"len({path})"
        inside = [row(path + step, step, part) for step, part in parts[:shown]]
        if holds_things and inside:
            inside = _by_differences(inside, [part for _, part in parts])
        contents = [text, *(as_text(part) for _, part in parts)]
        return InspectorRow(path, label, text, question, inside, len(parts) > shown, contents)

    return [row(name, name, value) for name, value in values.items()]


def table(
    rows: list[InspectorRow], earlier: list[InspectorRow], caption: str, links: Links,
    why: Callable[[str], object], show_parts: Callable[[str, int], object],
) -> Markup:  # fmt: skip
    """What differs from `earlier` is marked, and comes first."""
    before = {row.path: row.contents for row in _flattened(earlier)}

    def has_changed(row: InspectorRow) -> bool:
        return before.get(row.path) != row.contents

    def written(row: InspectorRow, depth: int) -> Iterator[Markup]:
        name: object = row.label
        if row.parts or row.more:
            toggle = functools.partial(show_parts, row.path, 0 if row.parts else ROWS_AT_A_TIME)
            expanded = str(bool(row.parts)).lower()
            name = links.button(f"open {row.path}", toggle, name, kind="opener", aria_expanded=expanded)
        ask = functools.partial(why, row.question)
        value = links.button(
            f"why {row.path}", ask, row.text, kind="value", title=f"{row.text}\n" + translate("Why?")
        )
        is_long = depth or row.parts or len(row.label + row.text) > LONGEST_HALF_ROW
        kind = "tr" + ".changed" * has_changed(row) + ".long" * bool(is_long)
        yield tag(kind, tag("th", name, scope="row"), tag("td", value), style=f"--gamekit-depth: {depth}")
        for part in row.parts:
            yield from written(part, depth + 1)
        if row.parts and row.more:
            more = functools.partial(show_parts, row.path, len(row.parts) + ROWS_AT_A_TIME)
            yield tag("tr.long", tag("td", links.button(f"more {row.path}", more, translate("Show more"))))

    in_order = sorted(
        rows, key=lambda row: (row.path != ENDING, not has_changed(row), bool(row.parts or row.more))
    )
    return tag(
        "table.world", tag("caption", caption), *(each for row in in_order for each in written(row, 0))
    )


def _by_differences(rows: list[InspectorRow], items: list[object]) -> list[InspectorRow]:
    """What all the things in a list share would push what tells them apart out of sight."""
    own = [getattr(item, "__dict__", {}) for item in items]
    names = [name for name in own[0] if len({as_text(each.get(name)) for each in own}) > 1]
    if not (names and all(own)):
        return rows
    texts = (", ".join(f"{name}={as_text(each[name], 30)}" for name in names if name in each) for each in own)
    return [row._replace(text=text) for row, text in zip(rows, texts, strict=False)]


def _flattened(rows: Iterable[InspectorRow]) -> Iterator[InspectorRow]:
    for row in rows:
        yield row
        yield from _flattened(row.parts)
