"""The games that this kernel has on show, and what each cell shows of them."""

import inspect
from collections.abc import Callable, Mapping
from html import escape

from ipywidgets import HTML, Box, Widget

from gamekit.display import verdicts
from gamekit.display.hand_in import HandIn
from gamekit.display.panel import Alarm, Beside, Caller, Resumer
from gamekit.display.requests import current_batch, forget_results
from gamekit.display.sliders import Sliders
from gamekit.display.view import View
from gamekit.display.widgets import IS_FOR_PLAYERS, close_widgets, show_widget
from gamekit.language import translate
from gamekit.live.session import Session
from gamekit.live.slider_ranges import Range
from gamekit.notebook.cells import after_every_cell, close_with_this_cell, running_cell

LONGEST_ALARM = 300

_showings: list["Showing"] = []
_alarms: dict[int, Alarm] = {}


def show(session: Session, ranges: Mapping[str, Range] | None = None, beside: bool = False) -> None:
    earlier = [other for other in _showings if other.batch == current_batch()]
    # A lesson is read from the top, whatever small games come before the one in its panel.
    if beside and verdicts.follows_cards():
        while earlier:
            earlier.pop().stop_calling()
    showing = Showing(session, ranges, beside, calls_reader=not earlier, is_work=True)
    close_with_this_cell(showing.close)
    show_widget(showing.widget)


def sound_alarm(text: str, line: int | None) -> None:
    """For the error that has stopped the running cell. It lasts until the pupil runs something else.

    Over a slow link, the last cells of a Run All arrive after the error, and are run all the same.
    """
    if _alarms:
        return
    alarm = _alarms[current_batch()] = Alarm()
    alarm.ring(text[:LONGEST_ALARM], running_cell().identity, line)
    close_with_this_cell(lambda: _silence(lambda _batch, each: each is alarm))
    after_every_cell(_silence_earlier_alarms)
    show_widget(alarm, needs_waking=False)


def offer_hand_in() -> None:
    """Under a cell that failed or was stopped, if that kept the game and its button away."""
    if not (IS_FOR_PLAYERS or _with_hand_in()):
        button = HandIn(translate("Hand in anyway"))
        close_with_this_cell(lambda: close_widgets(button))
        show_widget(button, needs_waking=False)


def restart_for_edits() -> None:
    """Begin a new round in each game that could not otherwise show what was just edited."""
    for showing in _showings:
        if showing.is_first and showing.view:
            showing.view.receive({"type": "restart_for_edits"})


def run_the_rest(stopped_at: object) -> None:
    """Go on with a Run All, now that what stopped it has been mended."""
    resumer = Resumer(cell=str(stopped_at))
    close_with_this_cell(lambda: close_widgets(resumer))
    show_widget(resumer, needs_waking=False)


def _silence_earlier_alarms() -> None:
    _silence(lambda batch, _alarm: batch != current_batch())


def _silence(is_over: Callable[[int, Alarm], bool]) -> None:
    for batch in [batch for batch, alarm in _alarms.items() if is_over(batch, alarm)]:
        close_widgets(_alarms.pop(batch))


class Showing:
    """What one cell shows of a game: the game itself, or a line that says that it is in the panel.

    A game that several cells show has one view, which lasts as long as the first of them. When that cell
    is run again, the others pass to the game that it shows then.
    With `calls_reader`, the page scrolls to this when it first appears. What `is_work` can be handed in.
    """

    def __init__(
        self,
        session: Session,
        ranges: Mapping[str, Range] | None = None,
        beside: bool = False,
        calls_reader: bool = False,
        is_work: bool = False,
    ) -> None:
        self.ranges, self.beside, self.batch, self.is_work = ranges or {}, beside, current_batch(), is_work
        first = next((each for each in _showings if each.view and each.view.session is session), None)
        cell = running_cell().identity
        earlier_in_cell = sum(each.is_first and each.origin[0] == cell for each in _showings)
        self.is_first: bool = first is None
        self.origin: tuple[object, int] = first.origin if first else (cell, earlier_in_cell)
        self.view: View | None = first.view if first else View(session)
        self.sliders = Sliders(session.rules.namespace, _take_slide)
        self._side = Box().add_class("gamekit-side")
        self.whole = Box().add_class("gamekit")
        self._stand_in: Widget | None = None
        self._hand_in: list[HandIn] = []
        self._callers = [Caller(to_top=beside and verdicts.follows_cards())] if calls_reader else []
        self.widget = Box().add_class("gamekit-showing")
        _showings.append(self)
        for orphan in _showings:
            if orphan.view is None and orphan.origin == self.origin:
                orphan.view = self.view
        after_every_cell(_take_edits)
        after_every_cell(_show_marks)
        _arrange()

    def close(self) -> None:
        _showings.remove(self)
        verdicts.showing_marks.discard(self)
        view = self.view if self.is_first else None
        for other in _showings:
            if view and other.view is view:
                other.view = None
        _arrange()
        # What else the boxes hold belongs to the view.
        self._side.children = self.whole.children = ()
        close_widgets(self.widget, self.whole, self._side, self.sliders.widget, *self._hand_in)
        if view:
            view.close()
            forget_results(lambda value: inspect.getattr_static(value, "session", None) is view.session)

    def stop_calling(self) -> None:
        callers, self._callers = self._callers, []
        _arrange()
        close_widgets(*callers)

    def arrange(self, family: list["Showing"]) -> None:
        """`family` is all that show this game. If one is in the panel, it has the sliders of them all."""
        host = self if self.beside else next((each for each in reversed(family) if each.beside), None)
        host = host if self.view and (self.beside or self.ranges) else None
        all_ranges = {name: ends for each in family for name, ends in each.ranges.items()}
        self.sliders.show(all_ranges if host is self else {} if host else self.ranges)
        self._side.children = [*self.view.side, self.sliders.widget] if self.view else []
        old, self._stand_in = self._stand_in, self._standing_in(host)
        self.widget.children = [self._stand_in or self.whole, *self._callers]
        if old and old is not self._stand_in:
            close_widgets(old)

    @property
    def marks(self) -> list[Box]:
        return verdicts.marks_for(self.view.session, self.beside) if self.view else []

    def show_marks(self, has_hand_in: bool) -> None:
        """Only a cell's end tells which game is called `game`, and whether there are challenges."""
        marks = self.marks
        (verdicts.showing_marks.add if marks else verdicts.showing_marks.discard)(self)
        if has_hand_in and not self._hand_in:
            self._hand_in.append(HandIn(translate("Hand in")))
        extras = [*marks, *self._hand_in * has_hand_in]
        self.whole.children = [self.view.game, self._side, *extras] if self.view else []

    def _standing_in(self, host: "Showing | None") -> Widget | None:
        if not self.view:
            gone = translate("This game went with the cell that made it. Run this cell to show it again.")
            return self._stand_in if isinstance(self._stand_in, HTML) else HTML(escape(gone))
        if not host:
            return None
        if isinstance(self._stand_in, Beside) and self._stand_in.content_id == host.whole.model_id:
            return self._stand_in
        if self.beside:
            return Beside(host.whole, translate("The game is in the panel beside the notebook."))
        return Beside(host.whole, translate("The sliders are under the game, in the panel."))


def _arrange() -> None:
    for showing in _showings:
        showing.arrange([each for each in _showings if each.view is showing.view])
    _show_marks()


def _with_hand_in() -> list[Showing]:
    """One button is enough: in the panel, or else under the latest game. A lesson's is with its marks."""
    games = [each for each in _showings if each.view and each.is_work]
    fit = [each for each in games if each.marks] if verdicts.is_a_lesson() else games
    return [each for each in fit if each.beside] or fit[-1:]


def _show_marks() -> None:
    chosen = [] if IS_FOR_PLAYERS else _with_hand_in()
    for showing in _showings:
        showing.show_marks(showing in chosen)


def _take_slide() -> None:
    _take_edits()
    verdicts.judge_again(is_edit=True)


def _take_edits() -> None:
    for showing in _showings:
        if showing.is_first and showing.view:
            showing.view.receive({"type": "edited"})
        showing.sliders.follow_settings()
