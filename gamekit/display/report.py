"""What is written beside a game: its error, notices, and what its rules have printed."""

from collections.abc import Iterable
from html import escape

from ipywidgets import HTML, Box

from gamekit.display import verdicts
from gamekit.display.panel import CellWatcher, ErrorBanner
from gamekit.display.widgets import IS_FOR_PLAYERS
from gamekit.language import translate
from gamekit.live.session import Session
from gamekit.live.subscribers import PRINTED_LINES_KEPT, PrintedLine
from gamekit.notebook.cells import cell_of_file
from gamekit.teaching.cards import Markup, tag
from gamekit.teaching.mistakes import Mistake, explain, notices


class Report:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._mistake: Mistake | None = None
        self._error, self._banner, self._rest = HTML(), ErrorBanner(), HTML()
        watcher = CellWatcher(session.rules.namespace)
        self.widget = Box([self._banner, self._error, self._rest, watcher]).add_class("gamekit-report")

    def show(self, more_notices: Iterable[str]) -> None:
        session = self._session
        mistake = explain(session.error, session.rules) if session.error else None
        self._error.value = _mistake(mistake) if mistake else ""
        if mistake != self._mistake:
            self._mistake, place = mistake, mistake.place if mistake else None
            cell = place and cell_of_file(session.rules.namespace, place.filename)
            self._banner.show(str(mistake or ""), cell and cell.identity, place and place.line)
            verdicts.judge_again(is_edit=False)
        noticed = [*notices(session), *more_notices]
        parts = [tag("div.notice", notice) for notice in noticed]
        self._rest.value = "".join(parts) + (_printed(list(session.printed)) if session.printed else "")


def _mistake(mistake: Mistake) -> str:
    name, sentence, where, line, _place = mistake
    place = [tag("div.where", where), tag("pre", line)] if where else []
    advice = tag("div.where", "" if IS_FOR_PLAYERS else translate("Fix the cell and run it again."))
    return tag("div.error", tag("strong", name), *place, tag("div", sentence), advice, role="alert")


def _printed(lines: list[PrintedLine]) -> str:
    full = len(lines) >= PRINTED_LINES_KEPT
    title = translate("Printed (the last {n} lines)", n=len(lines)) if full else translate("Printed")
    # Each leads to its line of code. Only the newest is a stop for the Tab key.
    text = "\n".join(
        escape(line)
        if line.tick is None or IS_FOR_PLAYERS
        else f'<a role="link" data-printed="{later}" tabindex="{-bool(later)}">{escape(line)}</a>'
        for later, line in zip(reversed(range(len(lines))), lines, strict=True)
    )
    return tag(
        "div.printing", tag("div.where", title), tag("div.printed", tag("pre", Markup(text)), tabindex=0)
    )
