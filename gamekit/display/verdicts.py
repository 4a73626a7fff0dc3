"""Challenges' cards, and the marks beside the game, which follow every edit by themselves."""

import asyncio
import functools
import time
import uuid

import anywidget
from ipywidgets import Box, Widget
from traitlets import Dict, Int, Unicode

from gamekit.display import recording
from gamekit.display.answers import AnswerEditor
from gamekit.display.hand_in import HandIn
from gamekit.display.helper import BROWSER
from gamekit.display.requests import current_batch
from gamekit.display.widgets import IS_FOR_PLAYERS, close_widgets, show_widget
from gamekit.language import translate
from gamekit.live.session import Session
from gamekit.notebook.cells import (
    Names,
    after_every_cell,
    before_every_cell,
    close_with_this_cell,
    running_cell,
)
from gamekit.stream.page import joined
from gamekit.teaching.challenges import Challenges, game_in, label_apart
from gamekit.teaching.scoreboard import Scoreboard

# Longer than the gap between two cells of a Run All, or two moves of a slider.
QUIET_SECONDS = 0.2
# Checks pause now and then for the game to answer its page. Most take far less time than such a pause,
# and a busy game makes each pause longer.
SECONDS_OF_CHECKING, SECONDS_BETWEEN_CHECKS = 0.1, 0.02

_lessons: dict[Challenges, "ShownChallenges"] = {}
# Whatever shows the marks beside a game. While nothing does, they are under the last card.
showing_marks: set[object] = set()


class _VerdictWidget(anywidget.AnyWidget):
    _esm = joined(BROWSER / "verdicts", ".js")

    marks_id = Unicode().tag(sync=True)


class MarksWidget(_VerdictWidget):
    """One mark for each challenge. It also holds what the cards show, so that a change is one message."""

    _css = joined(BROWSER / "verdicts", ".css")

    standings = Dict().tag(sync=True)
    cells = Dict().tag(sync=True)
    texts = Dict(Unicode()).tag(sync=True)


class CardWidget(_VerdictWidget):
    number = Int().tag(sync=True)


class ShownChallenges:
    """The challenges of one notebook, while they are on show."""

    def __init__(self, challenges: Challenges, names: Names) -> None:
        self.scoreboard = Scoreboard(challenges, names)
        own_id = uuid.uuid4().hex
        self.marks = MarksWidget(model_id=own_id, marks_id=own_id)
        self.batch = -1
        self._loop = asyncio.get_running_loop()
        self._task: asyncio.Task[None] | None = None
        self._is_edited = False
        self._news: list[int] = []
        # Each card's number, its box, and what that holds of its own.
        self.cards: list[tuple[int, Box, list[Widget]]] = []
        self._publish()
        before_every_cell(self._stop)
        after_every_cell(self._follow_cell)

    def show_card(self, number: int) -> None:
        if number == 1:
            self.batch = current_batch()
        self.marks.cells = self.marks.cells | {str(number): str(running_cell().identity)}
        recording.card_shown(self.scoreboard.challenges, number)
        challenges, names = self.scoreboard.challenges, self.scoreboard.names
        parts: list[Widget] = [AnswerEditor(challenges, number, names)] if challenges[number].exercise else []
        parts.append(CardWidget(marks_id=self.marks.model_id, number=number))
        box = Box(parts).add_class("gamekit-exercise")
        self.cards.append(card := (number, box, parts))

        def close() -> None:
            self.cards.remove(card)
            box.children = parts
            close_widgets(box)

        close_with_this_cell(close)
        show_widget(box)

    def follow(self, is_edit: bool) -> None:
        self._stop()
        self._is_edited |= is_edit
        self._task = self._loop.create_task(self._judge())

    def _follow_cell(self) -> None:
        cell = running_cell()
        self.follow(is_edit=cell.source != cell.earlier)

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _judge(self) -> None:
        await asyncio.sleep(QUIET_SECONDS)
        began = time.monotonic()
        for solved in self.scoreboard.judge():
            self._news += [solved] if solved else []
            if time.monotonic() - began > SECONDS_OF_CHECKING:
                await asyncio.sleep(SECONDS_BETWEEN_CHECKS)
                began = time.monotonic()
        self._publish()
        _place_marks_under_a_card()
        standings = self.scoreboard.standings
        news = [number for number in self._news if standings[number].state == "solved"]
        if news and self._is_edited:
            boards = (lesson.scoreboard for lesson in _current_lessons())
            is_last = all(each.state == "solved" for board in boards for each in board.standings.values())
            cheer = translate("You solved every challenge!") if is_last else standings[news[0]].headline
            self.marks.send({"solved": news, "cheer": cheer})
        self._news, self._is_edited = [], False
        recording.judged(self.scoreboard)

    def _publish(self) -> None:
        standings = self.scoreboard.standings
        solved = sum(each.state == "solved" for each in standings.values())
        shown = {
            str(number): {"state": each.state, "headline": each.headline, "html": each.html}
            for number, each in standings.items()
        }
        with self.marks.hold_sync():
            self.marks.standings = shown
            self.marks.texts = {
                "name": translate("Challenges solved: {solved} of {all}", solved=solved, all=len(standings)),
                "group": self.scoreboard.challenges.group,
                "count": f"{solved}/{len(standings)}",
                "asleep": translate("To bring this back, open the Run menu and choose Run All Cells."),
            }


def show_card(challenges: Challenges, number: int, names: Names) -> None:
    if challenges not in _lessons:
        _lessons[challenges] = ShownChallenges(challenges, names)
    _lessons[challenges].show_card(number)
    label_apart(lesson.scoreboard.challenges for lesson in _current_lessons())


def marks_for(session: Session, is_in_panel: bool) -> list[Box]:
    """What stands beside this game: the marks, unless it is in a cell and they are about another game."""
    games = {lesson: game_in(lesson.scoreboard.names) for lesson in _current_lessons()}
    if not any(is_in_panel or not game or game.session is session for game in games.values()):
        return []
    _all_marks().children = [lesson.marks for lesson in games]
    return [_all_marks()]


def _place_marks_under_a_card() -> None:
    """With Hand in, in a lesson that shows no game and waits for none."""
    lessons = _current_lessons()
    standings = [each for lesson in lessons for each in lesson.scoreboard.standings.values()]
    is_needed = not (showing_marks or IS_FOR_PLAYERS) and all(
        each.verdict or each.reason for each in standings
    )
    cards = [card for lesson in lessons for card in sorted(lesson.cards, key=lambda card: card[0])]
    _all_marks().children = [lesson.marks for lesson in lessons]
    for card in cards:
        _, box, parts = card
        box.children = [*parts, _all_marks(), _hand_in()] if is_needed and card is cards[-1] else parts


@functools.cache
def _hand_in() -> HandIn:
    return HandIn(translate("Hand in"))


@functools.cache
def _all_marks() -> Box:
    return Box().add_class("gamekit-all-marks")


def _current_lessons() -> list[ShownChallenges]:
    """Challenges that are written in a cell are made anew each time that it runs."""
    return list({challenges.name: lesson for challenges, lesson in _lessons.items()}.values())


def is_a_lesson() -> bool:
    return bool(_lessons)


def follows_cards() -> bool:
    """Whether the running cell was run together with a lesson's first card, as by Run All."""
    return any(lesson.batch == current_batch() for lesson in _lessons.values())


def judge_again(is_edit: bool) -> None:
    """For what happens between cells: a slider moves, or a game stops or goes on."""
    for lesson in _lessons.values():
        lesson.follow(is_edit)
