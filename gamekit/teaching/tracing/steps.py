"""Line by line: the steps of one tick of a game, or of one call of any function."""

import ast
import contextlib
import functools
import inspect
import io
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any

from gamekit.engine.drawing.screen import Screen
from gamekit.engine.errors import EndlessLoop, plain
from gamekit.engine.guard.watchdog import Watchdog
from gamekit.engine.rules import Rule, Rules, check_parameters, require_function
from gamekit.engine.shapes import Picture
from gamekit.host import host
from gamekit.language import translate
from gamekit.notebook.trees import Function, is_called, parent, source_text
from gamekit.teaching.mistakes import Mistake, explain
from gamekit.teaching.tracing.copies import ValueCopies
from gamekit.teaching.tracing.history import History, Moment
from gamekit.teaching.tracing.syntax import line_text
from gamekit.teaching.tracing.tracer import Call, Tracer
from gamekit.teaching.tracing.values import ValueText, as_text, is_data, peek

MOST_STEPS = 10_000
MOST_BYTES = 50_000_000
# A loop that is all on one line takes no steps.
MOST_EVENTS = 1_000_000
SPANS_AROUND_A_MOMENT = 500
PICTURE_SIZE = 640, 240


@dataclass(slots=True, repr=False)
class Step:
    """Just before `statement` or, if it `is_return`, just after. `printed` counts the letters so far."""

    function: Function
    statement: ast.AST
    depth: int
    span: int
    printed: int
    kept: dict[str, Callable[[], Any]]
    is_return: bool = False
    returned: str = ""
    error: Mistake | None = None

    @property
    def line(self) -> str:
        return line_text(self.statement)

    @property
    def values(self) -> dict[str, Any]:
        return {name: read() for name, read in self.kept.items()}

    def __repr__(self) -> str:
        return f"Step({self.line!r})"


class _Recorder(Tracer):
    """`keep` gives a step's values, or None to leave the step out."""

    def __init__(self, keep: Callable[[Call], dict[str, Any] | None], printed: Callable[[], int]) -> None:
        super().__init__()
        self._keep, self._printed = keep, printed
        self.steps: list[Step] = []

    def before_statement(self, call: Call) -> None:
        self._add(call)

    def before_return(self, call: Call, value: object) -> None:
        self._add(call, True, "" if value is None else as_text(value))

    def _add(self, call: Call, *ending: Any) -> None:
        if (kept := self._keep(call)) is not None:
            place = call.function, call.statement, len(self.stack), self.spans
            self.steps.append(Step(*place, self._printed(), kept, *ending))


def steps_around(history: History, moment: Moment) -> tuple[list[Step], str]:
    """Those of its act, and what that printed. Each has the local names, and the attributes in use."""

    def printed() -> str:
        return "".join(each.text for each in history.run.outputs if each.kind == "print")

    def keep(call: Call) -> dict[str, Any] | None:
        if abs(recorder.spans - moment.span) > SPANS_AROUND_A_MOMENT:
            return None
        nodes = sorted(filter(_is_variable, ast.walk(call.function)), key=lambda node: node.lineno)  # type: ignore[attr-defined]
        values = {**call.frame.f_locals, **{source_text(node): peek(node, call.frame) for node in nodes}}
        return {
            name: functools.partial(ValueText, as_text(value))
            for name, value in values.items()
            if is_data(value)
        }

    recorder = _Recorder(keep, lambda: len(printed()))
    history.go_to(moment)
    history.trace(moment, recorder)
    return recorder.steps, printed()


def program_names(history: History, moment: Moment) -> dict[str, Any]:
    """A text game's local names. Its program runs from the top for each answer, so the last run has them."""
    names: dict[str, Any] = {}

    def keep(call: Call) -> None:
        # A lambda only hands the program its values.
        outermost = next((each for each in recorder.stack if not isinstance(each.function, ast.Lambda)), None)
        names.update(call.frame.f_locals if call is outermost else {})

    recorder = _Recorder(keep, int)
    for earlier, kind in history.acts_before(moment):
        if kind in ("answer", "begin", "restart"):
            history.go_to(earlier)
            history.trace(earlier, recorder)
            break
    return {name: value for name, value in names.items() if is_data(value)}


def _is_variable(node: ast.AST) -> bool:
    above = parent(node)
    is_inside = isinstance(above, ast.Attribute) and not is_called(above)
    return isinstance(node, ast.Name | ast.Attribute) and not is_inside


class StepThrough:
    """One call. `steps` has each line that ran, and then any error. `shown` has each return too."""

    def __init__(self, function: Rule, values: tuple[object, ...], draw: Rule | None) -> None:
        self._name, self._draw = getattr(function, "__name__", ""), draw
        self.namespace = Rules(start=inspect.unwrap(function)).namespace
        self._copies, self._events, self._lines = ValueCopies(), 0, 0
        output = io.StringIO()
        self._recorder = _Recorder(self._keep, output.tell)
        self.shown = self._recorder.steps
        self.result: Any = None
        self.error: Mistake | None = None
        try:
            with contextlib.redirect_stdout(output):
                self.result = self._call(function, values, self._observe)
        except (Exception, EndlessLoop, SystemExit) as error:
            if not self.shown:  # The call itself was wrong, which is the cell's own mistake.
                raise
            self._end_with(error, output.tell())
        if not self.shown:
            sentence = translate("step_through needs a function that you wrote with def, and without yield.")
            raise plain(TypeError, sentence)
        self.printed = output.getvalue()
        self.steps = [step for step in self.shown if not step.is_return]

    def picture(self, index: int) -> Picture | Mistake | None:
        """`draw` gets the step's values, over those of the calls that it is inside."""
        if not self._draw:
            return None
        values, depth = _Values(), self.shown[index].depth + 1
        for step in reversed(self.shown[: index + 1]):
            if step.depth < depth:
                values, depth = _Values(step.values | values), step.depth
        picture = Picture()
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                self._call(self._draw, (values, Screen(*PICTURE_SIZE, onto=picture)))
        except _NotYet:
            pass
        except (Exception, EndlessLoop, SystemExit) as error:
            return explain(error, Rules.of_no_game(self.namespace))
        return picture

    def __repr__(self) -> str:
        ending = self.error or as_text(self.result)
        return f"{self._name}: " + translate("{n} step", "{n} steps", n=len(self.steps)) + f"\n{ending}"

    def _ipython_display_(self) -> None:
        if not host().show_steps(self):
            print(repr(self))

    def _call(self, function: Rule, values: tuple[object, ...], observer: Any = None) -> object:
        watchdog = Watchdog(self.namespace)
        with watchdog.watching(), watchdog.observed(observer):
            return watchdog.call(function, *values)

    def _observe(self, frame: FrameType, event: str, argument: object) -> None:
        self._events += 1
        if self._events > MOST_EVENTS or (self._lines >= MOST_STEPS and event == "line"):
            sentence = translate("I stopped after {n} steps. Does a loop here never end?", n=MOST_STEPS)
            raise plain(EndlessLoop, sentence)
        if self._copies.size > MOST_BYTES:
            raise plain(EndlessLoop, translate("These values are too large to keep. Try smaller ones."))
        known = len(self.shown)
        self._recorder(frame, event, argument)
        self._lines += event == "line" and len(self.shown) > known

    def _keep(self, call: Call) -> dict[str, Any]:
        names = call.frame.f_locals.items()
        return {name: self._copies.keep(name, value) for name, value in names if name.isidentifier()}

    def _end_with(self, error: BaseException, printed: int) -> None:
        """The returns after the last line were only the error's way out."""
        self.error, ways_out = explain(error, Rules.of_no_game(self.namespace)), []
        while len(self.shown) > 1 and self.shown[-1].is_return:
            ways_out.append(self.shown.pop())
        line = self.error.place and self.error.place.line
        at_fault = (each for each in reversed(ways_out) if each.statement.lineno == line)  # type: ignore[attr-defined]
        last = next(at_fault, ways_out[-1] if ways_out else self.shown[-1])
        self.shown.append(
            Step(last.function, last.statement, last.depth, 0, printed, last.kept, error=self.error)
        )


class _NotYet(KeyError):
    pass


class _Values(dict[str, Any]):
    """A picture ends at a name that has no value yet, as a loop's has none on the first steps."""

    def __missing__(self, name: str) -> Any:
        raise _NotYet(name)


def step_through(function: Rule, *values: object, draw: Rule | None = None) -> StepThrough:
    """Call function(*values), and show that call line by line.

    With `draw`, each step has a picture: draw(values, screen) gets the local names in a dictionary.
    """
    require_function(function)
    if draw is not None:
        require_function(draw, "draw")
        check_parameters(draw, ("values", "screen"))
    return StepThrough(function, values, draw)
