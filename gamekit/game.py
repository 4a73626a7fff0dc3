"""`Game`, the one name that a first game needs, and `TextGame`."""

import numbers
import sys
from collections.abc import Callable, Sequence
from types import FrameType
from typing import TypeVar

from gamekit.engine.drawing.images import look_at_files_again
from gamekit.engine.drawing.transcript import SIZE
from gamekit.engine.errors import EndlessLoop, plain
from gamekit.engine.headless import Headless
from gamekit.engine.inputs import pad_keys
from gamekit.engine.rules import Rule, require_function
from gamekit.engine.run import Run
from gamekit.engine.values import brief
from gamekit.engine.world import World
from gamekit.host import ShowProgress, host
from gamekit.language import translate
from gamekit.live.following import LiveRules
from gamekit.live.saves import name_of_new_game
from gamekit.live.session import Session
from gamekit.live.slider_ranges import Range, choose_ranges
from gamekit.live.text_session import TextRules, TextSession
from gamekit.teaching.cards import MistakeCard
from gamekit.teaching.mistakes import explain
from gamekit.teaching.mistakes.rule_names import refuse_extras
from gamekit.teaching.player import SimulatedPlayer
from gamekit.teaching.replay import Replay, replay_last_round
from gamekit.teaching.simulation import Score, Simulation, simulate
from gamekit.teaching.tracing.changes import Change, Forgotten, why
from gamekit.teaching.tracing.coverage import Reason, why_not
from gamekit.teaching.tracing.headless import RecordedHeadless
from gamekit.teaching.tracing.history import PlayedHistory

Result = TypeVar("Result")

SMALLEST_SIDE = 50
LARGEST_SIDE = 2000


class Game:
    """A game made of plain functions. It appears when it is a cell's last line.

    start(world)          sets a round up
    draw(world, screen)   paints it
    update(world, dt)     moves it on by dt seconds
    click(world, mouse)   a press; drag and drop are the moves and the release that follow it
    key(world, name)      a key going down

    With a `seed`, every round rolls the same random numbers. `pad` lists keys to show on a touch screen.
    """

    def __init__(
        self,
        start: Rule,
        draw: Rule,
        *misplaced: object,
        update: Rule | None = None,
        click: Rule | None = None,
        drag: Rule | None = None,
        drop: Rule | None = None,
        key: Rule | None = None,
        size: tuple[int, int] = (640, 440),
        seed: int | None = None,
        pad: Sequence[str] = (),
        **unknown: object,
    ) -> None:
        refuse_extras(Game, [start, draw, *misplaced], unknown)
        self.size = _checked_size(size)
        self.seed = _checked_seed(seed)
        self.pad = pad_keys(pad)
        look_at_files_again()
        home = _home(sys._getframe(1))
        rules = LiveRules(
            home, start=start, draw=draw, update=update, click=click, drag=drag, drop=drop, key=key
        )
        self.session = Session(
            rules, self.size, self.seed, name_of_new_game(sys._getframe(1), start), self.pad
        )
        host().game_made(self)

    @property
    def world(self) -> World:
        """The live state. A cell may read it or set its attributes."""
        self.session.expect_edits()
        self.session.wake()
        return self.session.run.world

    def on(self, event: str, function: Callable[..., object]) -> None:
        """Call `function` once each time a rule does `world.report(event, ...)`, with the same values."""
        require_function(function)
        self.session.subscribers.subscribe(event, function)

    def headless(self, seed: int | None = None, *, record: bool = True) -> RecordedHeadless:
        """A separate copy of this game, under the rules as they are now, to be played from code.

        Without a `record` it is quicker, but cannot be asked why.
        """
        return RecordedHeadless(self._new_run(seed), record)

    def why(self, expression: str) -> Change | None:
        """Which line last changed a value, and what led there: game.why("world.score")"""
        try:
            change = why(PlayedHistory(self.session), expression)
        except Forgotten as forgotten:
            print(forgotten)
            change = None
        self._show_answer("why", expression)
        return change

    def why_not(self, line: str) -> Reason:
        """What kept a line from running in this round: game.why_not("world.lives -= 1")"""
        with PlayedHistory(self.session).visiting() as history:
            reason = why_not(history, line)
        self._show_answer("why_not", line)
        return reason

    def beside(self) -> None:
        """Show the game in a panel next to the notebook. With no room for one, it is in the cell."""
        self._show({}, beside=True)

    def sliders(self, *names: str, **ends: tuple[float, float]) -> None:
        """Show the game with sliders for its settings: all of them, those named, or SPEED=(10, 300)."""
        self.session.rules.follow_edits()
        self._show(choose_ranges(self.session.rules, names, ends))

    def replay(self) -> Replay | MistakeCard:
        """Play your last round again under the rules as they are now, and show both outcomes."""
        return self._run_tool(lambda _progress: replay_last_round(self.session.run))

    def simulate(
        self, aim: Callable[[World], object], score: Score = "score", *, rounds: int = 20,
        seconds: float = 120, clicks_per_second: float = 3, reaction: float = 0.25, error: float = 4,
        **settings: object,
    ) -> Simulation | MistakeCard:  # fmt: skip
        """Let a simulated player play many rounds, and plot its scores beside those of the last run.

        `aim(world)` returns x, y to click; two points to drag between; a button's label; or None.
        `score` is a function of the world, or the name of one of its attributes. More is better.
        A round lasts `seconds` at most. The player reacts in `reaction` seconds, and misses by about
        `error` pixels. Give a setting a list to compare its values: SPEED=[50, 100, 200].
        """
        rules, player = self.session.rules, SimulatedPlayer(aim, clicks_per_second, reaction, error)
        return self._run_tool(
            lambda progress: simulate(
                rules, self._unrecorded, player, score, rounds, seconds, settings, progress
            )
        )

    def _new_run(self, seed: int | None) -> Run:
        self.session.rules.follow_edits()
        return Run(self.session.rules, self.size, self.seed if seed is None else _checked_seed(seed))

    def _unrecorded(self, seed: int) -> Headless:
        return self.headless(seed, record=False)

    def _show_answer(self, kind: str, subject: str) -> None:
        self.session.question = kind, subject
        self.session.wake()

    def _run_tool(self, tool: Callable[[ShowProgress], Result]) -> Result | MistakeCard:
        def explaining_errors(progress: ShowProgress) -> Result | MistakeCard:
            self.session.rules.follow_edits()
            self.session.catch_up()
            try:
                return tool(progress)
            except (Exception, EndlessLoop, SystemExit) as error:
                return MistakeCard(explain(error, self.session.rules))

        result: Result | MistakeCard = host().run_tool(explaining_errors)
        return result

    def _show(self, sliders: dict[str, Range], beside: bool = False) -> None:
        if not host().show_game(self.session, sliders, beside):
            print(translate("A game needs a notebook to appear in. Start one with: gamekit lab"))

    def _ipython_display_(self) -> None:
        self._show({})


class TextHeadless(RecordedHeadless):
    @property
    def printed(self) -> str:
        return str(self.world.printed)

    @property
    def finished(self) -> bool:
        return bool(self.world.finished)


class TextGame(Game):
    """A function that uses plain `print` and `input`, played as a conversation.

    With a `seed`, every round rolls the same random numbers.
    """

    def __init__(self, program: Rule, *, seed: int | None = None) -> None:
        require_function(program, "program")
        self.size, self.seed, self.pad = SIZE, _checked_seed(seed), ()
        rules, name = TextRules(_home(sys._getframe(1)), program), name_of_new_game(sys._getframe(1), program)
        self.session = TextSession(rules, self.size, self.seed, name)
        host().game_made(self)

    def headless(self, seed: int | None = None, *, record: bool = True) -> TextHeadless:
        return TextHeadless(self._new_run(seed), record)


def _home(caller: FrameType) -> str | None:
    return None if caller.f_code.co_name.isidentifier() else caller.f_code.co_filename


def _checked_size(size: object) -> tuple[int, int]:
    match size:
        case (numbers.Real() as width, numbers.Real() as height) if all(
            SMALLEST_SIDE <= float(side) <= LARGEST_SIDE for side in (width, height)
        ):
            return round(float(width)), round(float(height))
    sentence = translate(
        "size should be (width, height), each from {least} to {most}, but it is {value}.",
        least=SMALLEST_SIDE,
        most=LARGEST_SIDE,
        value=brief(size),
    )
    raise plain(ValueError, sentence)


def _checked_seed(seed: object) -> int | None:
    if seed is None:
        return None
    if isinstance(seed, numbers.Integral):
        return int(seed)
    raise plain(TypeError, translate("seed should be a whole number, but it is {value}.", value=brief(seed)))
