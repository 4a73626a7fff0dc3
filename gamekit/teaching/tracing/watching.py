"""Finds the moments at which a value changed."""

import ast
import builtins
import copy
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from gamekit.engine.errors import did_you_mean, plain, suggest
from gamekit.engine.history.fingerprints import fingerprint
from gamekit.engine.history.reach import ATOMS, Reach
from gamekit.engine.history.snapshots import Group, changes_since
from gamekit.engine.run import Run
from gamekit.engine.values import brief
from gamekit.language import translate
from gamekit.notebook.names import global_names
from gamekit.notebook.trees import MISSING
from gamekit.teaching.tracing.history import History, Moment
from gamekit.teaching.tracing.tracer import Call, Tracer
from gamekit.teaching.tracing.values import as_text

MEMBERS_PER_GROUP = 20
# Anything larger is compared after each tick, and line by line only in a tick that changed it.
MOST_VALUES_COMPARED_EACH_LINE = 60
ENDING, MESSAGE = "world.finish", "world.say"

Reader = Callable[[Sequence[Call]], object]


class Watch:
    """`read` gives the value. One that is not `lasting` begins afresh in each act, as a local name does."""

    def __init__(self, run: Run, name: str, read: Reader, lasting: bool = True) -> None:
        self.name, self.lasting = name, lasting
        self._run, self._read = run, read
        self._value: object = MISSING
        self._groups: list[Group] = []

    @classmethod
    def of(cls, expression: str, run: Run) -> "Watch":
        """Raises an error that a pupil can read, unless `expression` is code that the game could run."""
        if expression in (ENDING, MESSAGE):
            field = "dialog" if expression == ENDING else "message"
            return cls(run, expression, lambda _: getattr(getattr(run.stage, field), "text", MISSING))
        try:
            code = compile(str.strip(expression), "<why>", "eval")
        except (SyntaxError, TypeError, ValueError):
            sentence = translate(
                'Put the name of a value in quotes, like why("world.score"), not {value}.',
                value=brief(expression),
            )
            raise plain(ValueError, sentence) from None
        namespace, world, reach = run.rules.namespace, {"world": run.world}, run.state.tracker.reach
        names = global_names(code) - {"world"} - reach.names
        codes = [function.__code__ for function in reach.functions]
        owners = {each for each in codes if names & {*each.co_varnames, *each.co_cellvars}}
        local_names = (name for each in codes for name in each.co_varnames + each.co_cellvars)
        known = {*namespace, *vars(builtins), *local_names}
        for name in names - known:
            hint = suggest(f"world.{name}") if name in vars(run.world) else did_you_mean(name, known)
            raise plain(NameError, translate("The game has no {name}.", name=name) + hint)

        def read_local(stack: Sequence[Call]) -> object:
            frames = (call.frame for call in stack if call.frame.f_code in owners)
            return eval(code, namespace, {**world, **next(frames).f_locals})

        read: Reader = read_local if owners else lambda _: eval(code, namespace, world)
        return cls(run, expression.strip(), read, lasting=not owners)

    @property
    def is_large(self) -> bool:
        return sum(len(group.record.values) for group in self._groups) > MOST_VALUES_COMPARED_EACH_LINE

    def read(self, stack: Sequence[Call] = ()) -> object:
        try:
            return self._read(stack)
        except Exception:
            return MISSING

    def copy(self, stack: Sequence[Call] = ()) -> object:
        value, world = self.read(stack), self._run.world
        try:
            return copy.deepcopy(
                value, {id(MISSING): MISSING} | ({} if value is world else {id(world): world})
            )
        except Exception:
            return as_text(value)

    def reset(self, stack: Sequence[Call] = ()) -> None:
        self._value, self._groups = self.read(stack), []
        if type(self._value) not in ATOMS:
            reach = Reach(self._run.rules.namespace, follows_globals=False)
            if self._value is not self._run.world:
                reach.pass_over(self._run.world)
            for kind, members in reach.explore([self._value]):
                for start in range(0, len(members), MEMBERS_PER_GROUP):
                    self._groups.append(group := Group(kind, members[start : start + MEMBERS_PER_GROUP]))
                    group.note(group.read())

    def has_changed(self, stack: Sequence[Call] = ()) -> bool:
        """Since it was last asked."""
        value = self.read(stack)
        if value is self._value and not self._groups:
            return False
        touched = {group: group.record for group in self._groups if group.read() is not group.record}
        pairs = [change[1:] for change in changes_since(touched)]
        pairs += [] if value is self._value else [(self._value, value)]
        is_changed = any(self.differ(*pair) for pair in pairs)
        if value is self._value and {*map(type, itertools.chain(*pairs))} <= ATOMS:
            for group in touched:
                group.note(group.read())
        else:
            self.reset(stack)
        return is_changed

    def differ(self, one: Any, other: Any) -> bool:
        if type(one) in ATOMS and type(other) in ATOMS:
            return bool(one != other and (one == one or other == other))  # NaN differs from itself.
        return self.fingerprint(one) != self.fingerprint(other)

    def fingerprint(self, value: object) -> bytes:
        return fingerprint(value, self._run.state.tracker.reach)


class _ChangeFinder(Tracer):
    def __init__(self, watch: Watch) -> None:
        super().__init__()
        self._watch = watch
        self.found: list[int] = []

    def after_span(self) -> None:
        stack = self.stack
        if not (self._watch.has_changed(stack) and stack):
            return
        # A parameter gets its first value from no statement.
        if self._watch.lasting or not isinstance(stack[-1].statement, ast.FunctionDef):
            self.found.append(self.spans)

    def before_return(self, call: Call, value: object) -> None:
        if not self._watch.lasting:
            self._watch.reset(self.stack[:-1])


def changes_in_act(history: History, watch: Watch, moment: Moment) -> list[Moment]:
    history.go_to(moment)
    watch.reset()
    history.trace(moment, finder := _ChangeFinder(watch))
    return [moment._replace(span=span) for span in finder.found]


def changes_in_segment(
    history: History, watch: Watch, index: int, start: Moment, is_backwards: bool
) -> Iterator[Moment]:
    """Those beyond `start`, nearest first. One that is past the last act came from outside the game."""
    acts, candidates = history.segments[index].acts, []
    history.go_to(Moment(index))
    watch.reset()
    finder, is_large = _ChangeFinder(watch), watch.is_large
    for number, act in enumerate(acts):
        given = history.run.stage.given
        history.perform(act, None if is_large else finder)
        # A new round may give a value the very same contents.
        if finder.found or (is_large and (watch.has_changed() or history.run.stage.given is not given)):
            candidates.append(number)
            finder.found.clear()
            is_large = watch.is_large
    later = history.segments[index + 1 : index + 2]
    if watch.lasting and later and "begin" not in later[0].acts[:1]:
        before = watch.fingerprint(watch.read())
        history.go_to(Moment(index + 1))
        candidates += [len(acts)] if watch.fingerprint(watch.read()) != before else []
    direction = -1 if is_backwards else 1
    for number in candidates[::direction]:
        if (index, number) <= start[:2] if is_backwards else (index, number) >= start[:2]:
            moment = Moment(index, number)
            found = changes_in_act(history, watch, moment) if number < len(acts) else [moment]
            yield from (
                each for each in found[::direction] if (each < start if is_backwards else each > start)
            )
