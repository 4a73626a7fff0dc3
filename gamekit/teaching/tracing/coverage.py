"""Why not? Which lines did not run in this round, and what kept each of them out."""

import ast
import functools
import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from gamekit.engine.errors import did_you_mean, plain
from gamekit.engine.values import brief
from gamekit.language import translate
from gamekit.notebook.trees import (
    Function,
    ancestors,
    first_line,
    function_around,
    is_called,
    is_stored,
    last_name,
    literal,
    name_of,
    nodes_of,
    parent,
    source_text,
)
from gamekit.teaching.evaluating import NUMBERS
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.wording import is_typo
from gamekit.teaching.tracing.history import History, Moment
from gamekit.teaching.tracing.syntax import (
    EXITS,
    branches_around,
    line_text,
    statements_before,
    statements_by_line,
    statements_of,
    tested_by,
)
from gamekit.teaching.tracing.tracer import Call, Tracer
from gamekit.teaching.tracing.values import SIMPLE, ValueText, as_code, as_text, peek, terms_of, unmarked

MOST_VALUES_LISTED = 4
MOST_VALUES_KEPT = 50


@dataclass(repr=False, eq=False)
class Reason:
    """`blocker` is a test, an exit or a function. `moment` is when it was last reached.

    The lower its `rank`, the more likely it is a mistake.
    """

    statement: ast.AST
    runs: int
    sentences: list[str]
    blocker: ast.AST | None = None
    moment: Moment | None = None
    rank: int = 2

    @property
    def is_suspect(self) -> bool:
        return self.rank < 2

    @property
    def blocked_by(self) -> str | None:
        if self.blocker is None or isinstance(self.blocker, Function):
            return name_of(self.blocker) if self.blocker else None
        is_test = isinstance(self.blocker, ast.If | ast.While)
        return source_text(tested_by(self.blocker)) if is_test else line_text(self.blocker)

    def __repr__(self) -> str:
        return unmarked(" ".join(self.sentences))


@dataclass
class _ValuesMet:
    """The values that one part of a test has had."""

    values: dict[Any, None] = field(default_factory=dict)
    ends: tuple[float, ...] = ()
    is_whole: bool = True

    def add(self, value: Any) -> None:
        if isinstance(value, list | tuple | set | frozenset) and len(value) <= MOST_VALUES_LISTED:
            value = ValueText(as_text(value)) if {*map(type, value)} <= {*SIMPLE} else value
        if type(value) not in (*SIMPLE, ValueText):
            self.is_whole = False
        elif value not in self.values:
            if len(self.values) < MOST_VALUES_KEPT:
                self.values[value] = None
            if type(value) in NUMBERS and not (self.ends and self.ends[0] <= value <= self.ends[1]):
                self.ends = min((value, *self.ends)), max((value, *self.ends))


@functools.lru_cache(maxsize=8192)
def _key(node: ast.AST) -> str:
    """The same for a line before and after its cell is edited."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and not function_around(node):
        return f"{name_of(parent(node) or node)}.{node.name}"
    function = function_around(node)
    alike = (
        (each for each in statements_of(function) if line_text(each) == line_text(node)) if function else ()
    )
    earlier = sum(first_line(each) < first_line(node) for each in alike)
    return f"{function and _key(function)} {line_text(node)} {earlier}"


class Coverage(Tracer):
    """`caveats` say how far back it goes, if that is not to the start of the round.

    `draw` counts once for each act. To save time it is left out once all of its lines have run, unless
    it is to be `exact`.
    """

    def __init__(self, history: History, exact: bool = False) -> None:
        super().__init__()
        self._history, self._exact = history, exact
        self.runs: Counter[str] = Counter()
        self.runs_in_draw: Counter[str] = Counter()
        self._met: dict[tuple[str, str], _ValuesMet] = {}
        self._last: dict[str, Moment] = {}
        self._drawing: set[Function] = set()
        self._moment = now = history.now
        self.caveats: list[str] = []
        began = history.start_of_round()
        played = [index for index in range(now.segment + 1) if history.segments[index].acts]
        history.go_to(Moment(max(played, default=now.segment)))
        self._find_functions()
        for index in range(now.segment, began.segment - 1 if began else -1, -1):
            self._play(index, began.acts if began and began.segment == index else -1)
            is_late = history.is_out_of_time and not (began and began.segment == index)
            if is_late or not (began or index):
                seconds = history.seconds_since(index)
                self.caveats.append(translate("This covers only the last {n:.0f} seconds.", n=seconds))
                break

    def before_statement(self, call: Call) -> None:
        statement, runs = call.statement, self.runs
        runs[key := _key(statement)] += 1
        if self._moment.is_drawing:
            self.runs_in_draw[key] += 1
            self._drawing.add(call.function)
        if (test := tested_by(statement)) and self._is_one_sided(statement, runs[key] - 1):
            if self._last.get(key, (-1,))[0] <= self._moment.segment:
                self._last[key] = Moment(*self._moment[:2], self.spans, self._moment.is_drawing)
            for term in terms_of(test):
                if (name := (key, source_text(term))) not in self._met:
                    self._met[name] = _ValuesMet()
                if self._met[name].is_whole:
                    self._met[name].add(peek(term, call.frame))

    def unrun(self) -> list[list[Reason]]:
        """The lines that did not run, in groups that have one cause, with the likeliest mistakes first."""
        groups: dict[object, list[Reason]] = {}
        for function in self._listed:
            for statement in statements_of(function):
                if not self.runs[_key(statement)]:
                    reason = self.reason(statement)
                    groups.setdefault(reason.blocker, []).append(reason)
        for blocker, group in groups.items():
            group.sort(key=lambda each: function_around(each.statement) is not function_around(blocker))  # type: ignore[arg-type]
        # A test that is seldom reached is about something that the player did, and may be asking about.
        return sorted(groups.values(), key=lambda group: (group[0].rank, self.runs[_key(group[0].blocker)]))

    def matching(self, line: str) -> list[ast.AST]:
        """Spaces, a comment and the kind of quotes do not matter."""

        def bare(text: str) -> str:
            return "".join(text.split()).replace("'", '"').rstrip(":")

        every = [[*itertools.chain(*map(statements_of, each))] for each in (self._played, self._others)]
        for statements in every:
            texts = ((each, line_text(each)) for each in statements)
            if found := [
                each for each, text in texts if bare(line) in (bare(text), bare(text.split(" #")[0]))
            ]:
                return found
        hint = did_you_mean(line.strip(), map(line_text, itertools.chain(*every)))
        raise plain(ValueError, translate("The game's rules have no line {line}.", line=brief(line)) + hint)

    def reason(self, statement: ast.AST, callers: tuple[ast.AST, ...] = ()) -> Reason:
        """For one that did not run."""
        function = function_around(statement)
        assert function
        own = statements_of(function)
        ran = [each for each in own if self.runs[_key(each)]]
        for node in (statement, *ancestors(statement)) if ran else ():
            above = parent(node)
            if earlier := [each for each in statements_before(node) if each in ran]:
                return self._left_early(statement, earlier[-1], ran)
            if above in ran:
                return self._blocked(statement, above, node in getattr(above, "orelse", ()))
        return self._never_called(statement, function, callers)

    def _is_one_sided(self, test: Any, runs: int) -> bool:
        """A test that has gone both ways keeps nothing out."""
        return not hasattr(test, "body") or self.runs[_key(test.body[0])] in (0, runs)

    def _find_functions(self) -> None:
        code = GameCode(rules := self._history.run.rules)
        self._played = [*dict.fromkeys(each for each in code.nodes if isinstance(each, ast.FunctionDef))]
        self._roles = {getattr(rule, "__name__", "") for rule in rules.functions.values()}
        self._nodes = nodes = [node for cell in code.cells for node in nodes_of(cell)]
        names = {*map(name_of, self._played)}
        self._others = [
            each for each in nodes if isinstance(each, ast.FunctionDef) and each.name not in names
        ]
        # A function that a cell uses for something else, such as a second game, is none of this game's.
        outside = {each.id for each in nodes if isinstance(each, ast.Name) and not function_around(each)}
        used = outside | {*map(name_of, code.used_by(map(rules.namespace.get, outside)))}
        unused = (each for each in self._others if each.name not in used)
        self._listed = self._played + [each for each in unused if isinstance(parent(each), ast.Module)]

    def _play(self, index: int, first: int) -> None:
        """From the act `first`, which begins the round. With -1, the whole segment is in it."""
        history, acts = self._history, self._history.segments[index].acts
        end = history.now.acts if index == history.now.segment else len(acts)
        undrawn = (each for function in self._drawing for each in statements_of(function))
        draws = self._exact or not self._drawing or not all(self.runs[_key(each)] for each in undrawn)
        is_text = not history.is_timed
        history.go_to(Moment(index, max(0, first)))
        for number in range(max(0, first), end):
            self._moment, self.spans = Moment(index, number), 0
            earlier = self.runs
            # A text game runs from its first line for each answer, so only its longest run counts.
            self.runs = Counter() if is_text else earlier
            history.perform(acts[number], self)
            if is_text:
                self.runs |= earlier
            if draws:
                self._moment, self.spans = Moment(index, number + 1, is_drawing=True), 0
                history.draw(self)

    def _left_early(self, statement: ast.AST, earlier: ast.AST, ran: list[ast.AST]) -> Reason:
        """`earlier` ran, but never came to its end."""
        function = function_around(statement)
        lines = statements_by_line(function)
        exits = [
            each for each in ast.walk(earlier) if isinstance(each, EXITS) and lines.get(each.lineno) in ran
        ]
        way_out = lines[max(exits, key=first_line).lineno] if exits else earlier
        branches = [each for each in branches_around(way_out) if earlier in (each[0], *ancestors(each[0]))]
        blocker, outcome = (way_out, True) if tested_by(way_out) or not branches else branches[-1]
        reason = self._blocked(statement, blocker, outcome)
        sentence = translate("{line} always came first.", line=as_code(line_text(way_out)))
        if not tested_by(blocker) or (
            blocker is not way_out and not self._is_one_sided(blocker, self.runs[_key(blocker)])
        ):
            reason.sentences = [sentence]
        elif blocker is not way_out:
            reason.sentences.append(sentence)
        return reason

    def _blocked(self, statement: ast.AST, blocker: ast.AST, outcome: bool) -> Reason:
        test, key = tested_by(blocker), _key(blocker)
        code = as_code(source_text(test)) if test else ""
        if isinstance(blocker, ast.For) and not outcome:
            sentence = translate("The loop over {test} had nothing to go through.", test=code)
        elif not isinstance(blocker, ast.If | ast.While):
            sentence = translate("{line} never led here.", line=as_code(line_text(blocker)))
        elif outcome:
            sentence = translate("{test} was always true.", test=code)
        else:
            sentence = translate("{test} was never true.", test=code)
        reason = Reason(statement, 0, [sentence], blocker, self._last.get(key))
        for term in {source_text(each): each for each in terms_of(test)}.values() if test else ():
            if (met := self._met.get((key, source_text(term)))) and met.is_whole and term is not test:
                wanted = [each for each in _compared_with(term, not outcome) if each not in met.values]
                wanted = wanted if len(met.values) < MOST_VALUES_KEPT else []
                reason.sentences.append(_was(source_text(term), met, wanted))
                if warning := next(
                    filter(None, (self._why_impossible(term, met, each) for each in wanted)), None
                ):
                    reason.sentences.append(warning)
                    reason.rank = 0
        return reason

    def _why_impossible(self, term: ast.AST, met: _ValuesMet, wanted: object) -> str | None:
        """A sign that the test cannot be met, however the game is played."""
        texts, written = [each for each in met.values if type(each) is str], as_code(as_text(wanted, 40))
        kinds = {type(each) is str for each in met.values if each not in (None, "")}
        if wanted not in (None, "") and kinds == {type(wanted) is not str}:
            return translate("Text is never equal to a number.")
        if not (isinstance(wanted, str) and self._is_never_set(wanted)):
            return None
        # A local name may hold a key or an answer, which the player sets.
        shared = {name for node in self._nodes if isinstance(node, ast.Global) for name in node.names}
        is_kept = isinstance(term, ast.Attribute | ast.Subscript) or last_name(term) in shared
        if (is_kept and not all(map(self._is_never_set, texts))) or any(is_typo(wanted, e) for e in texts):
            return translate("No line sets it to {value}. Is that spelt right?", value=written)
        return None

    def _is_never_set(self, text: str) -> bool:
        """Whether it is only ever compared with, as a misspelt one is."""
        same = (node for node in self._nodes if isinstance(node, ast.Constant) and node.value == text)
        return all(any(isinstance(each, ast.Compare) for each in ancestors(node)) for node in same)

    def _never_called(self, statement: ast.AST, function: Any, callers: tuple[ast.AST, ...]) -> Reason:
        name = as_code(function.name)
        never = translate("{name} was never called.", name=name)
        if function.name in self._roles:
            return Reason(statement, 0, [never], function, rank=3)
        uses = [*self._uses_of(function, (*callers, function))]
        for use, line in uses:
            if self.runs[_key(line)]:
                named = (
                    []
                    if is_called(use)
                    else [translate("{line} only names it.", line=as_code(line_text(line)))]
                )
                return Reason(statement, 0, [never, *named], function, rank=1 if parent(use) is line else 3)
        if not uses:
            sentence = translate("Nothing calls {name}, so its lines cannot run.", name=name)
            return Reason(statement, 0, [sentence], function, rank=1)
        reasons = [self.reason(line, (*callers, function)) for _, line in uses]
        reason = min(reasons, key=lambda each: isinstance(each.blocker, Function))
        reason.statement = statement
        return reason

    def _uses_of(self, function: Any, but_in: tuple[ast.AST, ...]) -> Iterator[tuple[ast.AST, ast.AST]]:
        """Each place that names it, with its statement. Making an object calls its `__init__`."""
        name = name_of(parent(function) or function) if function.name == "__init__" else function.name
        for user in (each for each in self._listed if each not in but_in):
            lines = statements_by_line(user)
            for node in ast.walk(user):
                if last_name(node) == name and not is_stored(node) and function_around(node) is user:
                    yield from [(node, lines[first_line(node)])] if first_line(node) in lines else []


def why_not(history: History, line: str) -> Reason:
    """If several lines have that text, their runs are added up."""
    if not isinstance(line, str):
        raise plain(TypeError, translate('Put a line of code in quotes, like why_not("world.lives -= 1").'))
    coverage = Coverage(history)
    statements = coverage.matching(line)
    runs, drawn = (sum(each[_key(s)] for s in statements) for each in (coverage.runs, coverage.runs_in_draw))
    if runs and runs == drawn:
        coverage = Coverage(history, exact=True)
        runs, drawn = sum(coverage.runs[_key(each)] for each in statements), 0
    sentence = translate("It ran {n} time.", "It ran {n} times.", n=runs - drawn)
    reason = Reason(statements[0], runs - drawn, [sentence]) if runs else coverage.reason(statements[0])
    reason.sentences += coverage.caveats
    return reason


def _compared_with(term: ast.AST, outcome: bool) -> list[object]:
    """The written values that `term` has to equal, for its comparison to have that outcome."""
    signs = (ast.Eq, ast.In) if outcome else (ast.NotEq, ast.NotIn)
    match parent(term):
        case ast.Compare(left, [sign], [right]) if isinstance(sign, signs):
            other = left if right is term else right
            written = getattr(other, "elts", ()) if isinstance(sign, ast.In | ast.NotIn) else [other]
            return [each for each in map(literal, written) if type(each) in SIMPLE]
    return []


def _was(name: str, met: _ValuesMet, wanted: list[object]) -> str:
    def either(values: Any) -> str:
        return translate(" or ").join(as_code(as_text(each, 40)) for each in values)

    are_numbers = all(type(each) in NUMBERS for each in met.values)
    if len(met.values) > MOST_VALUES_LISTED and are_numbers:
        values = translate("between {low} and {high}", low=either(met.ends[:1]), high=either(met.ends[1:]))
    else:
        more = "…" if len(met.values) > MOST_VALUES_LISTED else ""
        values = either(sorted(met.values) if are_numbers else [*met.values][:MOST_VALUES_LISTED]) + more
    if wanted:
        return translate(
            "{name} was {values}, never {wanted}.", name=as_code(name), values=values, wanted=either(wanted)
        )
    return translate("{name} was {values}.", name=as_code(name), values=values)
