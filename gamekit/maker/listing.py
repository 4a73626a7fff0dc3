"""The list as it was read, with a tick for each row. A widget for each would take seconds to show."""

from collections.abc import Callable

import anywidget
from traitlets import List, Unicode

from gamekit.language import translate
from gamekit.maker.transfer import BROWSER
from gamekit.wordsearch.reading.word_list import WordList

# Rows with a remark are shown beyond this, up to as many again.
MOST_ROWS = 1000


class Listing(anywidget.AnyWidget):
    _esm = (BROWSER / "listing.js").read_text("utf-8")

    label = Unicode().tag(sync=True)
    rows: "List[dict[str, object]]" = List().tag(sync=True)
    more = Unicode().tag(sync=True)

    def __init__(self, on_tick: Callable[[str, bool], None]) -> None:
        super().__init__(label=translate("The list as it was read"))
        self.on_msg(lambda _widget, message, _buffers: on_tick(message["key"], message["used"]))

    def show(self, words: WordList | None) -> None:
        items = words.items if words else []
        shown = [*items[:MOST_ROWS], *[item for item in items[MOST_ROWS:] if item.remark][:MOST_ROWS]]
        remarks, rest = _remarks(), len(items) - len(shown)
        self.more = translate("…and {n} more row", "…and {n} more rows", n=rest) if rest else ""
        self.rows = [
            {
                # A row's text outlasts edits above it and a change of column, but it may have two words.
                "key": item.word if words and len(words.pairs) > 1 else item.text,
                "line": item.line,
                "word": item.word if item.usable else item.text,
                "clue": item.clue if item.usable else "",
                "remark": remarks.get(item.remark, ""),
                "used": item.used,
                "usable": item.usable,
            }
            for item in shown
        ]


def _remarks() -> dict[str, str]:
    """A word or two for each remark. Its notice says the rest."""
    return {
        "heading": translate("heading"),
        "empty": translate("no word"),
        "value": translate("not text"),
        "lost": translate("letter lost"),
        "long": translate("too long"),
        "unfit": translate("cannot be hidden"),
        "first": translate("a heading?"),
        "aside": translate("without brackets"),
        "whole": translate("no clue"),
    }
