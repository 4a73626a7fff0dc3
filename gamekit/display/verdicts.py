"""Challenges' cards, and the marks beside the game, which follow every edit by themselves."""

import asyncio
import functools
import uuid

import anywidget
from ipywidgets import Box
from traitlets import Dict, Int, Unicode

from gamekit.display import recording
from gamekit.display.helper import BROWSER
from gamekit.display.requests import current_batch
from gamekit.display.widgets import close_widgets, show_widget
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
# For the game to answer its page.
SECONDS_BETWEEN_CHECKS = 0.02

_lessons: dict[Challenges, "ShownChallenges"] = {}


class _Shown(anywidget.AnyWidget):
    _esm = joined(BROWSER / "verdicts", ".js")

    marks_id = Unicode().tag(sync=True)


class MarksWidget(_Shown):
    """One mark for each challenge. It also holds what the cards show, so that a change is one message."""

    _css = joined(BROWSER / "verdicts", ".css")

    standings = Dict().tag(sync=True)
    cells = Dict().tag(sync=True)
    texts = Dict(Unicode()).tag(sync=True)


class CardWidget(_Shown):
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
        self._publish()
        before_every_cell(self._stop)
        after_every_cell(self._follow_cell)

    def show_card(self, number: int) -> None:
        if number == 1:
            self.batch = current_batch()
        self.marks.cells = self.marks.cells | {str(number): str(running_cell().identity)}
        recording.card_shown(self.scoreboard.challenges, number)
        card = CardWidget(marks_id=self.marks.model_id, number=number)
        close_with_this_cell(lambda: close_widgets(card))
        show_widget(card)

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
        for solved in self.scoreboard.judge():
            self._news += [solved] if solved else []
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS)
        self._publish()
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


def marks_for(session: Session) -> list[Box]:
    """What stands beside this game: its challenges' marks, if it is the one that they are about."""
    games = {lesson: game_in(lesson.scoreboard.names) for lesson in _current_lessons()}
    marks = [lesson.marks for lesson, game in games.items() if game and game.session is session]
    if not marks:
        return []
    _all_marks().children = marks
    return [_all_marks()]


@functools.cache
def _all_marks() -> Box:
    return Box().add_class("gamekit-all-marks")


def _current_lessons() -> list[ShownChallenges]:
    """Challenges that are written in a cell are made anew each time that it runs."""
    return list({challenges.name: lesson for challenges, lesson in _lessons.items()}.values())


def follows_cards() -> bool:
    """Whether the running cell was run together with a lesson's first card, as by Run All."""
    return any(lesson.batch == current_batch() for lesson in _lessons.values())


def judge_again(is_edit: bool) -> None:
    """For what happens between cells: a slider moves, or a game stops or goes on."""
    for lesson in _lessons.values():
        lesson.follow(is_edit)
