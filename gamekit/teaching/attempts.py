"""Counts a pupil's tries. An edit of a cell is one try at each unsolved challenge whose card is under it.

The record has the fingerprint of each challenge's cell, so this outlasts Run All and a restart.
"""

import ast
import hashlib
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from gamekit.language import translate
from gamekit.notebook.definitions import statements_in
from gamekit.teaching.challenges import Challenges, Verdict
from gamekit.teaching.record import Key, Record, printable
from gamekit.teaching.scoreboard import ChallengeState

# A pupil may put cells of their own above a card, and have copies of a lesson.
MOST_OWN_CELLS = 8

Update = Callable[[Callable[[Record], None]], None]


class _Fingerprint(NamedTuple):
    """Of which cell it is, and of its code."""

    cell: str
    code: str


class Attempts:
    """Those in one notebook. `update` lets a function change the pupil's record."""

    def __init__(self, notebook: str, update: Update, clock: Callable[[], float] = time.time) -> None:
        self._notebook, self._update, self._clock = notebook, update, clock
        self._above: _Fingerprint | None = None
        self._batch = -1
        self._new_cards: dict[Key, bool] = {}
        # For each card, the code of its cells as this kernel first saw it.
        self._own_cells: dict[Key, dict[str, str]] = {}
        self._awaiting_verdict: set[Key] = set()

    def card_shown(self, key: Key, holds_answer: bool = False) -> None:
        """A prediction or an ordering is answered in the card's own cell, and not in the one above."""
        self._new_cards[key] = holds_answer

    def cell_ran(self, identity: object, source: str, batch: int, error: str = "") -> None:
        """Cells that are run together, as by Run All, have one `batch`. That tells which is above a card."""
        statements = [each.node for each in statements_in(source)]
        code = ast.unparse(ast.Module(statements, [])) or source.strip()  # Without comments and layout.
        ran = _Fingerprint(_digest(f"{self._notebook}\n{identity}"), _digest(code))
        cards, self._new_cards = self._new_cards, {}
        for key, holds_answer in cards.items():
            is_below = not holds_answer and (batch == self._batch or key not in self._own_cells)
            for each in filter(None, [ran, self._above if is_below else None]):
                self._own_cells.setdefault(key, {}).setdefault(*each)
        if not cards:
            self._above, self._batch = ran, batch
        self._update(lambda record: self._count(record, ran, error))

    def judged(self, challenges: Challenges, standings: Mapping[int, ChallengeState]) -> None:
        """After every check has run."""

        def change(record: Record) -> None:
            for number, standing in standings.items():
                entry, verdict = record.entry(key := (challenges.name, number)), standing.verdict
                is_tried = key in self._awaiting_verdict
                # Another cell's error undoes nothing, and an untouched challenge keeps no verdict.
                is_undone = entry.solved and verdict and not (verdict.error or verdict.is_missing)
                if verdict and (is_tried or verdict.passed or is_undone):
                    entry.set_verdict(self._now(), verdict.passed, verdict.did, verdict.expected, verdict.saw)
                elif is_tried:
                    entry.set_verdict(self._now(), False, "", "", standing.reason)

        self._update(change)
        self._awaiting_verdict -= {(challenges.name, number) for number in standings}

    def checked(self, key: Key, verdict: Verdict) -> None:
        """For `check(1, game)`, which judges only when asked. A try is a check with a new verdict."""

        def change(record: Record) -> None:
            entry = record.entry(key)
            if (entry.solved, entry.saw) not in [(False, ""), (verdict.passed, printable(verdict.saw))]:
                entry.count_try(self._now())
            entry.set_verdict(self._now(), verdict.passed, verdict.did, verdict.expected, verdict.saw)

        self._update(change)

    def _count(self, record: Record, ran: _Fingerprint, error: str) -> None:
        for key, cells in self._own_cells.items():
            entry = record.entry(key)
            new = {cell: code for cell, code in cells.items() if cell not in entry.cells}
            entry.cells = dict([*entry.cells.items(), *new.items()][-max(MOST_OWN_CELLS, len(cells)) :])
        for key, entry in record.entries.items():
            if entry.cells.get(ran.cell, ran.code) == ran.code:
                continue
            entry.cells[ran.cell] = ran.code
            if entry.solved:
                continue
            entry.count_try(self._now())
            if error:
                entry.set_verdict(
                    self._now(), False, translate("I ran your cell."), translate("No error."), error
                )
                self._awaiting_verdict.discard(key)
            else:
                self._awaiting_verdict.add(key)

    def _now(self) -> int:
        return round(self._clock())


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:10]
