"""The games that this kernel has on show, and what each cell shows of them."""

import inspect
from collections.abc import Callable, Mapping
from html import escape

from ipywidgets import HTML, Box, Widget

from gamekit.display import verdicts
from gamekit.display.hand_in import HandIn
from gamekit.display.panel import Beside, ErrorBanner, Resumer, Scroller
from gamekit.display.requests import current_batch, forget_results
from gamekit.display.sliders import Sliders
from gamekit.display.view import View
from gamekit.display.widgets import IS_FOR_PLAYERS, close_widgets, show_in_this_cell, show_widget
from gamekit.language import translate
from gamekit.live.session import Session
from gamekit.live.slider_ranges import Range
from gamekit.notebook.cells import after_every_cell, close_with_this_cell, running_cell

LONGEST_BANNER = 300

_showings: list["Showing"] = []
_banners: dict[int, ErrorBanner] = {}


def show(session: Session, ranges: Mapping[str, Range] | None = None, beside: bool = False) -> None:
    earlier = [other for other in _showings if other.batch == current_batch()]
    # A lesson is read from the top, whatever small games come before the one in its panel.
    if beside and verdicts.follows_cards():
        while earlier:
            earlier.pop().stop_scrolling()
    showing = Showing(session, ranges, beside, scrolls_here=not earlier, is_work=True)
    close_with_this_cell(showing.close)
    show_widget(showing.widget)


def show_error_banner(text: str, line: int | None) -> None:
    """For the error that has stopped the running cell. It lasts until the pupil runs something else.

    Over a slow link, the last cells of a Run All arrive after the error, and are run all the same.
    """
    if _banners:
        return
    banner = _banners[current_batch()] = ErrorBanner()
    banner.show(text[:LONGEST_BANNER], running_cell().identity, line)
    close_with_this_cell(lambda: _close_banners(lambda _batch, each: each is banner))
    after_every_cell(_close_earlier_banners)
    show_widget(banner, asks_for_run_all=False)


def offer_hand_in() -> None:
    """Under a cell that failed or was stopped, if that kept the game and its button away."""
    if not (IS_FOR_PLAYERS or _with_hand_in()):
        show_in_this_cell(HandIn(translate("Hand in anyway")), asks_for_run_all=False)


def restart_for_edits() -> None:
    """Begin a new round in each game that could not otherwise show what was just edited."""
    for showing in _showings:
        if showing.is_first and showing.view:
            showing.view.receive({"type": "restart_for_edits"})


def run_the_rest(stopped_at: object) -> None:
    """Go on with a Run All, now that what stopped it has been mended."""
    show_in_this_cell(Resumer(cell=str(stopped_at)), asks_for_run_all=False)


def _close_earlier_banners() -> None:
    _close_banners(lambda batch, _banner: batch != current_batch())


def _close_banners(is_over: Callable[[int, ErrorBanner], bool]) -> None:
    for batch in [batch for batch, banner in _banners.items() if is_over(batch, banner)]:
        close_widgets(_banners.pop(batch))


class Showing:
    """What one cell shows of a game: the game itself, or a line that says that it is in the panel.

    A game that several cells show has one view, which lasts as long as the first of them. When that cell
    is run again, the others pass to the game that it shows then.
    With `scrolls_here`, the page scrolls to this when it first appears. What `is_work` can be handed in.
    """

    def __init__(
        self,
        session: Session,
        ranges: Mapping[str, Range] | None = None,
        beside: bool = False,
        scrolls_here: bool = False,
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
        self._placeholder: Widget | None = None
        self._hand_in: list[HandIn] = []
        self._scrollers = [Scroller(to_top=beside and verdicts.follows_cards())] if scrolls_here else []
        self.widget = Box().add_class("gamekit-showing")
        _showings.append(self)
        for other in _showings:
            if other.view is None and other.origin == self.origin:
                other.view = self.view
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

    def stop_scrolling(self) -> None:
        scrollers, self._scrollers = self._scrollers, []
        _arrange()
        close_widgets(*scrollers)

    def arrange(self, of_same_game: list["Showing"]) -> None:
        """If one `of_same_game` is in the panel, it has the sliders of them all."""
        host = self if self.beside else next((each for each in reversed(of_same_game) if each.beside), None)
        host = host if self.view and (self.beside or self.ranges) else None
        all_ranges = {name: ends for each in of_same_game for name, ends in each.ranges.items()}
        self.sliders.show(all_ranges if host is self else {} if host else self.ranges)
        self._side.children = [*self.view.side, self.sliders.widget] if self.view else []
        old, self._placeholder = self._placeholder, self._placeholder_for(host)
        self.widget.children = [self._placeholder or self.whole, *self._scrollers]
        if old and old is not self._placeholder:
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

    def _placeholder_for(self, host: "Showing | None") -> Widget | None:
        old = self._placeholder
        if not self.view:
            gone = translate("This game went with the cell that made it. Run this cell to show it again.")
            return old if isinstance(old, HTML) else HTML(escape(gone))
        if not host:
            return None
        if isinstance(old, Beside) and old.content_id == host.whole.model_id:
            return old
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
