"""What a check is given: ways to play the pupil's game and run their code, and to say how that went."""

import ast
import contextlib
import copy
import functools
import inspect
import itertools
import math
import operator
import random
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol

from gamekit.engine.conversation import Conversation
from gamekit.engine.errors import did_you_mean
from gamekit.engine.guard.isolation import Guard
from gamekit.engine.headless import Headless
from gamekit.engine.rules import check_parameters
from gamekit.engine.values import brief
from gamekit.host import hosted
from gamekit.language import translate
from gamekit.live.following import LiveRules
from gamekit.live.session import Session
from gamekit.live.settings import trying
from gamekit.notebook.cells import cells_of
from gamekit.notebook.definitions import defined_by, definitions_of, restoring
from gamekit.notebook.magics import parse_cell
from gamekit.notebook.running import file_of_cell
from gamekit.teaching.constructs import constructs_in, listed
from gamekit.teaching.mistakes import explain_syntax
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.removed_names import why_gone
from gamekit.teaching.tracing.headless import RecordedHeadless
from gamekit.teaching.tracing.steps import step_through

# For a check that answers with a function.
MOST_QUESTIONS = 1000
COMPARISONS = ("lt", "le", "gt", "ge", "eq", "ne")

Answers = Iterable[object] | Callable[[str], object]


class Playable(Protocol):
    """What a check needs of `gamekit.Game`."""

    session: Session

    def headless(self, seed: int | None = None, *, record: bool = True) -> RecordedHeadless: ...


class Unmet(Exception):
    """Its arguments are what was expected and what was seen."""


class Missing(Unmet):
    """What the check needs is not there, perhaps only because its cell has not run yet."""


class NoGame(Exception):
    """The check needs the notebook's game, and cannot have it now."""


class Trial:
    """A `name` is that of a function, or a comment such as "# Ages" for the cell that has it.

    With none, it is the lines that the pupil has put in order.
    """

    def __init__(
        self, rules: LiveRules, game: Playable | None, undo: contextlib.ExitStack, record: bool
    ) -> None:
        self._record = record
        self._rules, self._game, self._undo = rules, game, undo
        self._is_told = False
        self._ordered = ""
        self.action = translate("I looked at your code.")
        self.names_read: set[str] = set()
        self.has_played = False
        # The latest call that needed no typing, as the values of `step_through(...)`.
        self.last_call = ""

    def play(self, seed: int = 1, game: str = "game") -> RecordedHeadless:
        """A fresh copy of the game. The one on the page is left alone."""
        chosen: Playable = self._own_game() if game == "game" else self.value(game)
        self._doing(translate("I started your game."))
        return chosen.headless(seed, record=self._record)

    def value(self, name: str) -> Any:
        """One of the notebook's names. The challenge is not met if there is none."""
        names = self._rules.namespace
        self.names_read.add(name)
        if name not in names:
            saw = translate("There is none yet. Did you run its cell?") + did_you_mean(name, names)
            gone = why_gone(name, names)
            wanted = translate("Something called {name}.", name=name)
            raise Unmet(wanted, gone.sentence) if gone else Missing(wanted, saw)
        return self._rules.kept.get(name, names[name])

    def run(self, name: str = "", *values: object, answers: Answers = (), seed: int = 1) -> Conversation:
        """Run a function or a cell to its end. `answers` are typed in turn, or come from a function."""
        if isinstance(answers, str):
            answers = [answers]
        typed = [] if callable(answers) else [*answers]
        waiting = iter(typed)

        def answer(said: str) -> object:
            if not callable(answers):
                return next(waiting, None)
            return answers(said) if next(asked) < MOST_QUESTIONS else None

        run, asked = Conversation(answer), itertools.count()
        given = [*map(brief, values)]
        call = f"{name}({', '.join(given)})"
        action = (
            translate("I called {call}.", call=call) if name.isidentifier() else translate("I ran your code.")
        )
        try:
            with (guard := self._guard()), self._program(name, values, run) as program:
                random.seed(seed)
                run.hold(guard, program, values)
        finally:
            listed = ", ".join(each or "⏎" for each in run.answers[:12]) + "…" * bool(run.answers[12:])
            self._doing(f"{action} {translate('I typed: {answers}', answers=listed)}" if listed else action)
            is_plain = name.isidentifier() and not run.questions
            self.last_call = ", ".join([name, *given]) if is_plain else ""
        count = len(run.answers)
        wanted = translate(
            "{n} question, and then the end.", "{n} questions, and then the end.", n=len(typed) or count
        )
        if not run.finished:
            raise Unmet(wanted, translate("It asked again: {question}", question=brief(run.questions[-1])))
        ended = translate("It ended after {n} question.", "It ended after {n} questions.", n=count)
        self.expect(count >= len(typed), wanted, ended)
        return run

    def call(self, name: str, *values: object) -> Any:
        """What one of the notebook's functions returns."""
        return self.run(name, *values).result

    def cases(
        self, name: str, right: Callable[..., object], cases: Iterable[object], in_place: bool = False
    ) -> None:
        """The function gives what `right` gives, in each case: a value, or a tuple of several.

        `in_place` judges what has become of the first value instead. The smallest failure is reported.
        """
        listed = [each if isinstance(each, tuple) else (each,) for each in cases]
        assert listed, "trial.cases was given no cases"
        for case in sorted(listed, key=_size):
            wanted, values = right(*copy.deepcopy(case)), copy.deepcopy(case)
            self._is_told = False
            run = self.run(name, *values)
            found = values[0] if in_place else run.result
            saw = brief(found)
            if found is None and run.printed:
                saw = translate(
                    "It printed {text}, but returned nothing. print only shows a value: use return.",
                    text=brief(run.printed.strip()),
                )
            elif found is None:
                saw = translate("It returned nothing.")
            is_near = (
                isinstance(found, float) and isinstance(wanted, int | float) and math.isclose(found, wanted)
            )
            self.expect(found == wanted or is_near, brief(wanted), saw)

    def steps(self, name: str, *values: object) -> int:
        """How many lines a call runs, as `step_through` counts them."""
        self.run(name, *copy.deepcopy(values))
        with self._guard():
            random.seed(1)
            return len(step_through(self.value(name), *values).steps)

    def comparisons(self, name: str, items: Iterable[Any], *values: object) -> int:
        """Call a function with a list, and count how often one of its items is compared."""
        items, counter = list(items), itertools.count()

        def compare(item: Any, sign: str, other: Any) -> object:
            next(counter)
            kind = type(item).__mro__[1]
            plain = [kind(each) if type(each) in counted.values() else each for each in (item, other)]
            return getattr(operator, sign)(*plain)

        signs = {f"__{sign}__": functools.partialmethod(compare, sign) for sign in COMPARISONS}
        counted: dict[type, type] = {
            kind: type(kind.__name__, (kind,), signs | {"__hash__": kind.__hash__})
            for kind in {*map(type, items)}
        }
        self.run(name, [counted[type(item)](item) for item in items], *values)
        return next(counter)

    def require(self, name: str, *words: str, because: str = "") -> None:
        """The code, or a function that it calls, uses one of these: "while", "%", "len", "recursion"."""
        wanted = translate("Code that uses {words}.", words=listed(words))
        self.expect(self._uses(name, words), f"{wanted} {because}".strip(), translate("Yours does not."))

    def forbid(self, name: str, *words: str, because: str = "") -> None:
        used = listed(self._uses(name, words))
        wanted = translate("Code without {words}.", words=used)
        self.expect(not used, f"{wanted} {because}".strip(), translate("Yours uses {words}.", words=used))

    def tell_subscribers(self, play: Headless) -> str:
        """Hand a copy's events so far to the functions given to `game.on`. Returns what they print."""
        printed: list[str] = []
        guard = self._guard(printed.append)
        for event, *values in play.events:
            for subscriber in self._own_game().session.subscribers.subscribers(str(event)):
                check_parameters(subscriber, ("value",) * len(values))
                with guard:
                    guard.call(subscriber, *values)
        return "".join(printed)

    def set(self, **settings: object) -> None:
        """Change settings until the check ends."""
        subscribers = self._game.session.subscribers.subscribers() if self._game else []
        for name, value in list(settings.items()):
            # A subscriber such as `mistakes.append` goes on holding the list that it came from.
            held = self.value(name)
            if type(held) is type(value) is list and any(
                getattr(each, "__self__", None) is held for each in subscribers
            ):
                held[:] = settings.pop(name)  # type: ignore[call-overload]
        self._undo.enter_context(trying(self._rules, settings))

    def did(self, action: str) -> None:
        """Say what the check is about to do, as in "I clicked the ball twice."."""
        self.action, self._is_told = action, True

    def expect(self, holds: object, expected: str, saw: str) -> None:
        if not holds:
            raise Unmet(expected, saw)

    def take_lines(self, source: str) -> None:
        """The functions among the pupil's ordered lines stand in for the notebook's, until the check ends."""
        self._ordered, tree = source, _tree_of(source)
        names, defined = self._rules.namespace, dict[str, Any]()
        tree.body = [
            node for node in tree.body if isinstance(node, ast.FunctionDef | ast.Import | ast.ImportFrom)
        ]
        exec(compile(tree, file_of_cell(source), "exec"), names, defined)
        self._undo.enter_context(restoring(names, defined.keys() - names.keys()))
        names.update(defined | names)
        self._undo.enter_context(self._rules.standing_in(defined))

    def _guard(self, on_print: Callable[[str], None] = lambda _printed: None) -> Guard:
        return Guard(self._rules.namespace, on_print, self._rules.kept)

    def _doing(self, action: str) -> None:
        if not self._is_told:
            self.action = action

    def _own_game(self) -> Playable:
        if not self._game:
            raise NoGame
        self.has_played = True
        return self._game

    def _source(self, name: str) -> str:
        if not name:
            return self._ordered
        comment = name.casefold().split()
        for cell in reversed(cells_of(self._rules.namespace).values()):
            if any(line.casefold().split() == comment for line in cell.source.splitlines()):
                return cell.source
        wanted = translate("A cell with the line: {comment}", comment=name)
        raise Missing(wanted, translate("There is none yet. Did you run its cell?"))

    @contextlib.contextmanager
    def _program(
        self, name: str, values: tuple[object, ...], run: Conversation
    ) -> Iterator[Callable[..., object]]:
        names = self._rules.namespace
        if name.isidentifier():
            yield self._function(name, len(values))
            return
        source = self._source(name)
        code, own = compile(_tree_of(source), file_of_cell(source), "exec"), defined_by(source)
        with restoring(names, own), hosted(show_card=lambda *_: True, show_game=lambda *_: True):
            # What an earlier run left would hide a name that is used before it is set.
            for each in own:
                if not name or len(definitions_of(names).values_of(each)) < 2:
                    names.pop(each, None)
            yield lambda: exec(code, names)
            run.names = {each: names[each] for each in own if each in names}

    def _function(self, name: str, count: int) -> Any:
        function = self.value(name)
        wanted = translate(
            "A function {name} with {n} parameter.",
            "A function {name} with {n} parameters.",
            name=name,
            n=count,
        )
        self.expect(callable(function), wanted, f"{name} = {brief(function)}")
        if inspect.isfunction(function):
            try:
                inspect.signature(function).bind(*range(count))
            except TypeError:
                raise Unmet(wanted, f"def {name}{inspect.signature(function)}:") from None
        return function

    def _uses(self, name: str, words: tuple[str, ...]) -> list[str]:
        self._is_told, self.action = False, translate("I looked at your code.")
        if name.isidentifier():
            self.value(name)
        tree = ast.parse(name) if name.isidentifier() else _tree_of(self._source(name))
        used = constructs_in(tree, GameCode(self._rules))
        return [word for word in words if word in used]


def _tree_of(source: str) -> ast.Module:
    try:
        tree = parse_cell(source)[1]
        compile(tree, "<cell>", "exec")  # Only this finds a `return` that is outside a function.
    except SyntaxError as error:
        raise Unmet(translate("Code that Python can read."), explain_syntax(error, source)) from None
    return tree


def _size(case: tuple[object, ...]) -> tuple[int, list[float]]:
    return len(repr(case)), [abs(each) for each in case if isinstance(each, int | float)]
