"""Decides which of a pupil's edits are tries, and at which challenge.

Every check runs again after every cell, so a verdict alone says nothing of what the pupil is working at.
A challenge's own cell is the one above its card, and an edit there is a try at it. The record has that cell's
fingerprint, so this outlasts Run All and a restart. An edit elsewhere is a try where it changes a verdict.
"""

import ast
import contextlib
import hashlib
import time
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from gamekit.language import translate
from gamekit.teaching.challenges import Challenges, Verdict
from gamekit.teaching.record import Entry, Key, Record, printable
from gamekit.teaching.scoreboard import Standing

# A pupil may put cells of their own above a card, and have copies of a lesson.
MOST_OWN_CELLS = 8

Update = Callable[[Callable[[Record], None]], None]


class Run(NamedTuple):
    """One run of a cell. Cells that are run together, as by Run All, have the same `batch`."""

    identity: object
    source: str
    batch: int
    error: str = ""
    is_unreadable: bool = False


class Outcome(NamedTuple):
    """`is_error` if the check came to no verdict of its own."""

    solved: bool
    did: str = ""
    expected: str = ""
    saw: str = ""
    is_error: bool = False

    @classmethod
    def of(cls, verdict: Verdict) -> "Outcome":
        return cls(verdict.passed, verdict.did, verdict.expected, verdict.saw, bool(verdict.error))

    def write(self, entry: Entry, now: float, is_try: bool) -> None:
        if is_try and not (entry.solved and self.solved):
            entry.count_try(now)
        # Another cell's error undoes nothing, and an untouched challenge has no verdict worth keeping.
        if is_try or self.solved or (entry.solved and not self.is_error):
            entry.set_verdict(now, self.solved, self.did, self.expected, self.saw)


@dataclass
class _Cell:
    """`name` is what the record calls it. `began` and `text` are fingerprints of its first and latest run."""

    name: str
    began: str
    text: str = ""
    batch: int = -1
    runs: int = 0
    error: str = ""
    # The set of challenges whose card was the first to follow it.
    claimed_by: str | None = None


class Attempts:
    """Those in one notebook. `update` lets a function change the pupil's record."""

    def __init__(self, notebook: str, update: Update, clock: Callable[[], float] = time.time) -> None:
        self._notebook, self._update, self._clock = notebook, update, clock
        self._cells: dict[object, _Cell] = {}
        self._above: _Cell | None = None
        self._new_cards: list[Key] = []
        self._own_cells: dict[Key, set[str]] = {}
        self._outcomes: dict[Key, Outcome] = {}
        # For each set of challenges, the edits since it was judged.
        self._edits: dict[str, list[_Cell]] = {}
        self._working_at: Key | None = None

    def card_shown(self, key: Key) -> None:
        self._new_cards.append(key)

    def cell_ran(self, run: Run, lessons: list[Challenges]) -> None:
        """A kernel never sees the page. Only the order in which cells run tells which is above a card."""
        text, has_code = _fingerprint(run.source)
        name = _digest(f"{self._notebook}\n{run.identity}")
        cell, above = self._cells.setdefault(run.identity, _Cell(name, text)), self._above
        is_edited, follows = cell.text != text, above is not None and above.batch == run.batch
        cell.text, cell.batch, cell.runs, cell.error = text, run.batch, cell.runs + 1, run.error
        cards, self._new_cards = self._new_cards, []
        for key in cards:
            own = self._own_cells.setdefault(key, set())
            is_below = above and (follows or (above.runs == 1 and not own))
            if above and is_below and above.claimed_by in (None, key[0]):
                above.claimed_by = key[0]
                own.add(above.name)
            if has_code:
                own.add(name)
        if not cards:
            self._above = cell
        # No lesson is handed out with a syntax error, so that is an edit even in a cell that is new to us.
        if run.is_unreadable and cell.runs == 1:
            cell.began = ""
        is_counted = bool(run.error) and self._failed(cell, lessons, follows and not cell.began)
        if is_edited and not is_counted:
            for edits in self._edits.values():
                edits.append(cell)

    def judged(self, challenges: Challenges, standings: Mapping[int, Standing]) -> None:
        """After every check has run. One that waits for a game is left for later."""
        outcomes = {
            (challenges.name, number): (
                Outcome.of(each.verdict) if each.verdict else Outcome(False, saw=each.reason, is_error=True)
            )
            for number, each in standings.items()
            if each.verdict or each.reason
        }
        changed = [key for key, outcome in outcomes.items() if self._outcomes.get(key, outcome) != outcome]
        edits = self._edits.get(challenges.name, [])
        failure = next((_failure(cell.error) for cell in edits if cell.error), None)

        def change(record: Record) -> None:
            tried = self._tried_in_own_cells(outcomes, changed, record)
            # An edit in one challenge's cell is no try at another, unless it solves that.
            if not tried and any(not self._unsolved_owners(cell, record) for cell in edits):
                tried = self._tried_elsewhere(outcomes, changed, record)
            for key, outcome in outcomes.items():
                entry = record.entry(key)
                is_try = key in tried or (key in changed and outcome.solved and not entry.solved_at)
                shown = failure if is_try and failure and outcome.is_error else outcome
                shown.write(entry, round(self._clock()), is_try)

        if outcomes:
            self._change(change)
            self._outcomes |= outcomes
            self._edits[challenges.name] = []

    def checked(self, key: Key, verdict: Verdict) -> None:
        """For `check(1, game)`, which judges only when asked. A try is a check with a new verdict."""
        outcome, now = Outcome.of(verdict), round(self._clock())

        def change(record: Record) -> None:
            entry = record.entry(key)
            if (entry.solved, entry.saw) not in [(False, ""), (outcome.solved, printable(outcome.saw))]:
                entry.count_try(now)
            entry.set_verdict(now, outcome.solved, outcome.did, outcome.expected, outcome.saw)

        self._change(change)

    def _failed(self, cell: _Cell, lessons: list[Challenges], is_above_next_card: bool) -> bool:
        """Whether the cell is a challenge's. Run All stops at it, perhaps before there is a game to judge."""
        keys = [(each.name, number) for each in lessons for number in each]
        unseen = [key for key in keys if key not in self._own_cells]
        owners: list[Key] = []

        def change(record: Record) -> None:
            owners[:] = self._owners(cell, keys, record) or unseen[:is_above_next_card]
            edited = [key for key in owners if _take_text(record.entry(key), cell)]
            for key in _unsolved_first(edited, record)[:1]:
                _failure(cell.error).write(record.entry(key), round(self._clock()), is_try=True)

        self._change(change)
        return bool(owners)

    def _tried_in_own_cells(
        self, outcomes: dict[Key, Outcome], changed: list[Key], record: Record
    ) -> list[Key]:
        tried = []
        for cell in self._cells.values():
            edited = [
                key
                for key in self._owners(cell, outcomes, record)
                if _take_text(record.entry(key), cell)
                and not (record.entry(key).solved and outcomes[key].solved)
            ]
            # Several cards may stand under one cell.
            tried += _unsolved_first([key for key in edited if key in changed] or edited, record)[:1]
        return tried

    def _tried_elsewhere(self, outcomes: dict[Key, Outcome], changed: list[Key], record: Record) -> list[Key]:
        """A change to many verdicts, such as a crash, is at most a try at the challenge in hand."""
        unsolved = [key for key in changed if not (record.entry(key).solved_at or outcomes[key].solved)]
        if self._working_at in unsolved:
            return [self._working_at]
        moved = [key for key in unsolved if not (outcomes[key].is_error or self._outcomes[key].is_error)]
        return moved if len(moved) == 1 else []

    def _owners(self, cell: _Cell, keys: Iterable[Key], record: Record) -> list[Key]:
        return [key for key in keys if cell.name in {*self._own_cells.get(key, ()), *record.entry(key).cells}]

    def _unsolved_owners(self, cell: _Cell, record: Record) -> list[Key]:
        return [key for key in self._owners(cell, self._own_cells, record) if not record.entry(key).solved]

    def _change(self, change: Callable[[Record], None]) -> None:
        tried: list[Key] = []

        def watched(record: Record) -> None:
            before = {key: entry.tries for key, entry in record.entries.items()}
            change(record)
            tried[:] = [key for key, entry in record.entries.items() if entry.tries > before.get(key, 0)]

        self._update(watched)
        self._working_at = tried[-1] if tried else self._working_at


def _failure(error: str) -> Outcome:
    return Outcome(False, translate("I ran your cell."), translate("No error."), error, is_error=True)


def _unsolved_first(keys: list[Key], record: Record) -> list[Key]:
    return sorted(keys, key=lambda key: record.entry(key).solved)


def _take_text(entry: Entry, cell: _Cell) -> bool:
    """Note the cell's text, and say whether it has changed."""
    is_edited = entry.cells.get(cell.name, cell.began) != cell.text
    entry.cells = dict(list((entry.cells | {cell.name: cell.text}).items())[-MOST_OWN_CELLS:])
    return is_edited


def _fingerprint(source: str) -> tuple[str, bool]:
    """It leaves out comments and layout. With it comes whether the cell does more than make calls."""
    with contextlib.suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(source)
        return _digest(ast.unparse(tree)), not all(isinstance(each, ast.Expr) for each in tree.body)
    return _digest(source.strip()), True


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:10]
