"""Why? The line that changed a value, the tests that led there, and the input that began it."""

import ast
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gamekit.engine.errors import did_you_mean, plain
from gamekit.engine.history.timeline import Act
from gamekit.engine.inputs import Input
from gamekit.engine.stage import Timer
from gamekit.engine.values import brief
from gamekit.engine.world import World
from gamekit.language import translate
from gamekit.live.subscribers import PrintedLine
from gamekit.notebook.trees import MISSING, Function, last_name, name_of, source_text
from gamekit.teaching.tracing.history import History, Moment
from gamekit.teaching.tracing.syntax import branches_around, guards_before, line_text, tested_by
from gamekit.teaching.tracing.tracer import Call, Seen, Tracer
from gamekit.teaching.tracing.values import (
    SIMPLE,
    as_code,
    as_text,
    is_data,
    parts_of,
    path_to,
    peek,
    terms_of,
    unmarked,
)
from gamekit.teaching.tracing.watching import ENDING, MESSAGE, Watch, changes_in_act, changes_in_segment

LONGEST_SEEN = 26
MOST_PARTS_COMPARED = 2000
MOST_EARLIER_CHANGES_READ = 6


class Forgotten(LookupError):
    """A value has not changed since that segment began, and the search can go no further back."""

    def __init__(self, history: History, watch: Watch, segment: int) -> None:
        self.sentence = translate(
            "{name} has not changed in the last {n:.0f} seconds. I cannot look further back than that.",
            name=watch.name,
            n=history.seconds_since(segment),
        )
        super().__init__(self.sentence)


class StackLevel(NamedTuple):
    """One of the calls that led to a line, with what its tests had seen."""

    function: Function
    statement: ast.AST
    seen: dict[ast.AST, list[Seen]]


@dataclass(repr=False)
class Change:
    """`function` and `line` are empty for one that came from outside the game."""

    time: float
    is_timed: bool
    before: Any
    after: Any
    watch: Watch
    moment: Moment
    levels: list[StackLevel] = field(default_factory=list)
    is_first_value: bool = False
    began_by: str = ""
    # The timer that ran the line, and how many just like it were due after it.
    timer: tuple[Timer, int] | None = None

    @property
    def function(self) -> str:
        return name_of(self.levels[-1].function) if self.levels else ""

    @property
    def line(self) -> str:
        return line_text(self.levels[-1].statement) if self.levels else ""

    @property
    def conditions(self) -> list[tuple[str, bool]]:
        return [
            (source_text(branch.test), outcome)
            for level in self.levels
            for branch, outcome in branches_to(level.statement)
            if isinstance(branch, ast.If | ast.While)
        ]

    @property
    def when(self) -> str:
        return translate("At {time:.2f} s", time=self.time) if self.is_timed else translate("In this round")

    @property
    def sentence(self) -> str:
        name, before, after = self.difference()
        words = {"when": self.when, "name": as_code(name), "before": as_code(before), "after": as_code(after)}
        if name == ENDING:
            return translate("{when}, the round ended with {after}.", **words)
        if name == MESSAGE:
            return translate("{when}, the game said {after}.", **words)
        if self.is_first_value:
            return translate("{when}, {name} got its first value: {after}.", **words)
        return translate("{when}, {name} went from {before} to {after}.", **words)

    def difference(self) -> tuple[str, str, str]:
        """The name, and the texts before and after, of the smallest part that holds the whole change."""
        name, before, after = self.watch.name, self.before, self.after
        for _ in range(5):
            old, new = (
                dict(itertools.islice(parts_of(each), MOST_PARTS_COMPARED)) for each in (before, after)
            )
            changed = [
                step for step in old if old.keys() == new.keys() and self.watch.differ(old[step], new[step])
            ]
            if len(changed) != 1 and not (changed and as_text(before) == as_text(after)):
                break
            name, before, after = name + changed[0], old[changed[0]], new[changed[0]]
        is_container = all(isinstance(each, list | dict | set) for each in (before, after))
        if is_container and len(before) != len(after) and max(len(as_text(before)), len(as_text(after))) > 30:
            return f"len({name})", str(len(before)), str(len(after))
        write: Callable[[object], str] = brief if as_text(before) == as_text(after) else as_text
        return name, write(before), write(after)

    def __repr__(self) -> str:
        where = f"{self.function}: {self.line}" if self.levels else ""
        return unmarked("\n".join(filter(None, [self.sentence, where, self.began_by])))


def branches_to(statement: ast.AST) -> list[tuple[ast.AST, bool]]:
    """For a statement that did something. In `if hit: lives -= 1`, that means that its own test held."""
    is_one_line = isinstance(statement, ast.If) and statement.body[0].lineno == statement.lineno
    is_plain = not any(isinstance(each, ast.Call) for each in ast.walk(tested_by(statement) or statement))
    return branches_around(statement) + ([(statement, True)] if is_one_line and is_plain else [])


class _Explainer(Tracer):
    """Notes how things stood around one span."""

    def __init__(self, watch: Watch, span: int, world: World) -> None:
        super().__init__()
        self._watch, self._span, self._world = watch, span, world
        self.before = self.after = MISSING
        self.levels: list[StackLevel] = []
        self.rules_called = 0

    def after_span(self) -> None:
        self.rules_called += not self.stack and self.spans < self._span
        if self.spans == self._span - 1:
            self.before = self._watch.copy(self.stack)
        elif self.spans == self._span:
            self.after = self._watch.copy(self.stack)
            self.levels = [
                StackLevel(call.function, call.statement, self._named(call)) for call in self.stack
            ]

    def before_statement(self, call: Call) -> None:
        if self.spans <= self._span and (test := tested_by(call.statement)):
            values = {source_text(term): peek(term, call.frame) for term in terms_of(test)}
            call.seen[call.statement] = [
                Seen(name, as_text(value, LONGEST_SEEN), self.spans)
                for name, value in values.items()
                if is_data(value)
            ]

    def before_return(self, call: Call, value: object) -> None:
        caller = self.stack[-2] if len(self.stack) > 1 and self.spans <= self._span else None
        if caller and (test := tested_by(caller.statement)) and caller.statement in caller.seen:
            name = name_of(call.function)
            calls = [each for each in terms_of(test) if last_name(getattr(each, "func", None)) == name]
            if len(calls) == 1 and calls[0] is not test:
                caller.seen[caller.statement].append(
                    Seen(source_text(calls[0]), as_text(value, LONGEST_SEEN), self.spans)
                )

    def _named(self, call: Call) -> dict[ast.AST, list[Seen]]:
        """So that `me.y` leads on to why `world.me.y` was what it was."""

        def expression(name: str) -> str | None:
            root, _, rest = name.partition(".")
            if not all(part.isidentifier() for part in name.split(".")):
                return None
            if root not in call.frame.f_locals:
                return None if root.isupper() else name
            if (owner := call.frame.f_locals[root]) is self._world:
                return name.replace(root, "world", 1) if rest.partition(".")[0] in vars(owner) else None
            path = None if type(owner) in SIMPLE else path_to(owner, self._world)
            return path and name.replace(root, path, 1)

        return {
            branch: [each._replace(expression=expression(each.name)) for each in call.seen.get(branch, ())]
            for branch in guards_before(call.statement) | dict(branches_to(call.statement))
        }


def explain(history: History, watch: Watch, moment: Moment) -> Change:
    run = history.run
    history.go_to(moment)
    if not moment.is_drawing and moment.acts == len(history.segments[moment.segment].acts):
        before = watch.copy()
        history.go_to(Moment(moment.segment + 1))
        change = Change(history.seconds, history.is_timed, before, watch.copy(), watch, moment)
        change.began_by = (
            translate("No rule did that. It was set from outside the game, as by a cell or a slider.")
            if history.segments[moment.segment + 1].is_pinned
            else translate("I cannot tell which line did that, because the game plays differently each time.")
        )
        return change
    given, due = run.stage.given, [each for each in run.stage.timers if each.due <= run.stage.tick + 1]
    history.trace(moment, tracer := _Explainer(watch, moment.span, run.world))
    change = Change(
        history.seconds, history.is_timed, tracer.before, tracer.after, watch, moment, tracer.levels
    )
    change.is_first_value = tracer.before is MISSING
    act = None if moment.is_drawing else history.act_at(moment)
    if act == "tick" and 0 < tracer.rules_called <= len(due):
        timer, *others = due[tracer.rules_called - 1 :]
        change.timer = timer, sum(_identity(each) == _identity(timer) for each in others)
    elif act and history.is_timed:  # In a text game, each answer runs the earlier lines again.
        is_new_round = run.stage.given is not given
        change.began_by = _began_by("begin" if is_new_round else act, sorted(run.stage.steering.keys))
    return change


def changes(history: History, watch: Watch, start: Moment, is_backwards: bool = True) -> Iterator[Moment]:
    """Nearest first."""
    for index in (
        range(start.segment, -1, -1) if is_backwards else range(start.segment, len(history.segments))
    ):
        if history.is_out_of_time:
            raise Forgotten(history, watch, min(index + 1, start.segment)) if is_backwards else TimeoutError
        yield from changes_in_segment(history, watch, index, start, is_backwards)


def find_change(
    history: History, watch: Watch, start: Moment, is_backwards: bool = True, skip: int = 0
) -> Change | None:
    moment = next(itertools.islice(changes(history, watch, start, is_backwards), skip, None), None)
    return moment and explain(history, watch, moment)


def by_other_lines(history: History, change: Change, seconds: float) -> list[Change]:
    """The few changes before it, within the last `seconds`: the latest of each other line, nearest first."""
    watch, start = change.watch, change.moment
    recent = (index for index in range(start.segment, -1, -1) if history.seconds_since(index) <= seconds)
    moments = (each for index in recent for each in changes_in_segment(history, watch, index, start, True))
    latest = {(change.function, change.line): change}
    for moment in [*itertools.islice(moments, MOST_EARLIER_CHANGES_READ)]:
        other = explain(history, watch, moment)
        if other.levels and not other.is_first_value:
            latest.setdefault((other.function, other.line), other)
    return [*latest.values()][1:]


def last_change(history: History, expression: str, start: Moment) -> Change | None:
    """Raises `Forgotten` if there is none, and the round began before what is remembered."""
    run, (root, _, name) = history.run, str(expression).strip().partition(".")
    watch = Watch.of(expression, run)
    is_unknown = root == "world" and name.isidentifier() and watch.read() is MISSING
    used = (each for function in run.state.tracker.reach.functions for each in function.__code__.co_names)
    if is_unknown and expression not in (ENDING, MESSAGE) and name not in used:
        hint = did_you_mean(name, vars(run.world), "world.")
        raise plain(AttributeError, translate("The game has no {name}.", name=expression) + hint)
    if not ((change := find_change(history, watch, start)) or history.start_of_round()):
        raise Forgotten(history, watch, 0)
    return change


def why(history: History, expression: str) -> Change | None:
    """None if it is still as the round began."""
    with history.visiting():
        change, began = last_change(history, expression, history.now), history.start_of_round()
    if not change or (began and change.moment < began):
        return None
    if began and change.moment[:2] == began[:2] and change.is_first_value:
        return None
    change.before = None if change.before is MISSING else change.before
    return change


def why_timer(history: History, change: Change, timer: Timer, repeats: int) -> Change | None:
    """The call of `world.after` that set it."""

    def count(_stack: object) -> int:
        return sum(_identity(each) == _identity(timer) for each in history.run.stage.timers)

    watch = Watch(history.run, "world.after", count, lasting=False)
    return find_change(history, watch, change.moment._replace(span=0), skip=repeats)


def why_printed(history: History, line: PrintedLine, repeats: int) -> Change | None:
    """`repeats` is how many lines just like it were printed later on the same tick."""
    run, segments = history.run, history.segments

    def count(_stack: object) -> int:
        texts = (each.text for each in run.outputs if each[:2] == (line.tick, "print"))
        return sum(text.splitlines().count(line.ending) for text in texts)

    def moments() -> Iterator[Moment]:
        end = Moment(len(segments))
        for index in reversed(range(len(segments))):
            acts, first = segments[index].acts, segments[index].snapshot.stage.tick
            if line.tick is not None and first <= line.tick <= first + acts.count("tick"):
                yield from changes_in_segment(history, watch, index, end, is_backwards=True)
                ticks = [number for number, act in enumerate(acts) if act == "tick"] + [len(acts)]
                drawn.append(Moment(index, ticks[line.tick - first], is_drawing=True))
        for moment in drawn:
            yield from reversed(changes_in_act(history, watch, moment))

    watch = Watch(run, "print", count, lasting=False)
    drawn: list[Moment] = []
    found = list(itertools.islice(moments(), repeats + 1))
    return explain(history, watch, found[-1]) if found else None


def _identity(timer: Timer) -> tuple[object, ...]:
    return timer.due, timer.remainder, getattr(timer.then.action.function, "__qualname__", "")


def _began_by(act: Act, keys: list[str]) -> str:
    if act == "begin":
        return translate("That was at the start of the round.")
    if not isinstance(act, Input):
        held = " " + translate("Held down: {keys}.", keys=", ".join(map(as_code, keys))) if keys else ""
        return translate("It began in update, as time passed.") + held
    place = as_code(f"({act.mouse.x:.0f}, {act.mouse.y:.0f})")
    match act.kind:
        case "press":
            return translate("It began with a click at {place}.", place=place)
        case "move":
            return translate("It began with a drag to {place}.", place=place)
        case "key_down":
            return translate("It began with the key {key}.", key=as_code(as_text(act.key)))
        case "answer":
            return translate("It began with the answer {text}.", text=as_code(as_text(act.text)))
    return translate("It began when the mouse button was let go.")
