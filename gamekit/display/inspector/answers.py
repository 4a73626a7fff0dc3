"""The pages that answer a question about a game."""

import ast
import functools
import itertools
import re
from collections.abc import Callable, Iterator
from typing import Any

from gamekit.display.inspector.markup import Links, Markup, code, listing, sentence, tag
from gamekit.display.inspector.stepper import step_body, step_count
from gamekit.display.inspector.table import game_values, rows_of, table
from gamekit.display.inspector.widget import Page, Still
from gamekit.engine.palette import INK, SUN
from gamekit.engine.shapes import FIXED, Picture, Rect
from gamekit.engine.stage import SECONDS_PER_TICK
from gamekit.language import translate
from gamekit.live.subscribers import PrintedLine
from gamekit.notebook.names import CHANGING_CALLS
from gamekit.notebook.trees import Function, function_around, is_stored, last_name, parent
from gamekit.teaching.tracing.changes import (
    Change,
    Forgotten,
    branches_to,
    checked_watch,
    explain,
    find_change,
    why_printed,
    why_same,
    why_timer,
)
from gamekit.teaching.tracing.coverage import Coverage, Reason, why_not
from gamekit.teaching.tracing.history import History, Moment, after
from gamekit.teaching.tracing.picking import pick
from gamekit.teaching.tracing.steps import steps_around
from gamekit.teaching.tracing.syntax import (
    EXITS,
    first_line,
    guards_before,
    line_text,
    lines_of,
    name_of,
    tested_by,
)
from gamekit.teaching.tracing.tracer import Seen
from gamekit.teaching.tracing.values import as_code, as_text
from gamekit.teaching.tracing.watching import ENDING, MESSAGE, Watch, changes_in_act

LINES_AROUND = 2
MOST_CHANGES_LISTED = 4
MOST_LINES_IN_A_CARD = 2


class Answers:
    """Each public method goes to a page, during a visit to the history. `page` is the one on show.

    `opened` has the table's open lists, which outlast a moment.
    """

    def __init__(self, history: History, opened: dict[str, int]) -> None:
        self.history, self.links, self._opened = history, Links(), opened
        self._names = history.run.rules.namespace
        self._trail: list[tuple[Callable[[], Page], Moment]] = []
        self._step, self._is_at_unrun = 0, False

    @property
    def page(self) -> Page:
        self.links.clear()
        return self._trail[-1][0]()

    @property
    def is_at_table(self) -> bool:
        return len(self._trail) == 1 and not self._is_at_unrun

    def values(self) -> None:
        history, opened, self._is_at_unrun = self.history, self._opened, False

        def page() -> Page:
            earlier = rows_of(game_values(history, history.just_before()), opened)
            rows, seconds = rows_of(game_values(history, history.now), opened), self._seconds()
            caption = translate("The world after {seconds:.2f} seconds", seconds=seconds)
            body = table(rows, earlier, caption, self.links, self.why, opened.__setitem__)
            return Page("values", self._tabs(translate("Click a value, or something in the picture.")), body)

        self._trail = [(page, history.now)]

    def why(self, expression: str, start: Moment | None = None) -> None:
        watch = checked_watch(self.history, expression)
        try:
            if not (change := find_change(self.history, watch, start or self.history.now)):
                if not self.history.start_of_round():
                    raise Forgotten(self.history, watch, 0)
                return self.say(
                    translate("No line has changed {name} in this round.", name=as_code(expression))
                )
        except Forgotten as forgotten:
            return self.say(forgotten.sentence)
        self._explain(change, is_unchanged=change.is_first_value and not start and expression != ENDING)

    def printed(self, line: PrintedLine, twins: int) -> None:
        if not (change := why_printed(self.history, line, twins)):
            return self.say(translate("The moment at which that was printed is no longer remembered."))
        lead = translate(
            "At {time:.2f} s, this line printed {text}.", time=change.time, text=as_code(as_text(str(line)))
        )
        self._explain(change, lead)

    def what_is(self, across: float, down: float) -> None:
        """At those fractions of the picture that is on show."""
        history, run = self.history, self.history.run
        moment = self._trail[-1][1]._replace(span=0, is_drawing=True)
        start = moment._replace(is_drawing=False)
        if not (picked := pick(history, moment, across * run.stage.width, down * run.stage.height)):
            return self.say(translate("No line drew anything there."))
        if not picked.moment:
            return self.why(ENDING if run.stage.dialog else MESSAGE, start)
        change = explain(history, Watch(run, "", lambda _: None), picked.moment)
        values = {path: Watch.of(path, run).read for path in picked.paths}
        still, opened = self._still(moment), dict.fromkeys(picked.paths, 20)
        still.picture.look_from(FIXED)
        still.picture.marks += (Rect(*picked.box, "transparent", *edge, 6) for edge in ((INK, 11), (SUN, 6)))
        aliases = self._aliases(picked.paths[0] if picked.paths else "", start)

        def page() -> Page:
            history.go_to(start)
            rows = rows_of({path: read() for path, read in values.items()}, opened)
            is_thing = len(rows) == 1 and rows[0].parts
            lead = translate("This is {name}.", name=as_code(rows[0].path)) + " " if is_thing else ""
            rows = (
                [each._replace(label=each.label[1:].strip("]")) for each in rows[0].parts]
                if is_thing
                else rows
            )
            why = functools.partial(self.why, start=start)
            body = tag(
                "div.answer",
                sentence(lead + translate("The marked line drew it."), "p.lead"),
                aliases(),
                table(rows, rows, "", self.links, why, opened.__setitem__) if rows else None,
                self._path(change, calls_up=picked.calls_up),
            )
            return Page("answer", self._bar(self._to_steps(change.moment)), body, still)

        del self._trail[1:]
        self._trail.append((page, start))

    def unrun(self) -> None:
        coverage = Coverage(self.history)
        groups, self._is_at_unrun = coverage.unrun(), True
        count = sum(map(len, groups))
        hint = translate(
            "{n} line did not run in this round.", "{n} lines did not run in this round.", n=count
        )

        def page() -> Page:
            bar = self._tabs(hint if count else translate("Every line has run in this round."))
            return Page("unrun", bar, self._cards(groups, coverage.caveats))

        self._trail = [(page, self.history.now)]

    def why_not(self, line: str) -> None:
        self._blocked([why_not(self.history, line)[0]])

    def say(self, text: str) -> None:
        self._trail.append((lambda: Page("answer", self._bar(), sentence(text, "p.lead")), self.history.now))

    def step_to(self, index: int) -> None:
        self._step = index

    def _explain(self, change: Change, lead: str = "", is_unchanged: bool = False) -> None:
        history, watch, moment = self.history, change.watch, change.moment
        together = (
            changes_in_act(history, watch, moment._replace(span=0))
            if change.levels and watch.lasting and not lead
            else []
        )
        first = max(0, together.index(moment) + 1 - MOST_CHANGES_LISTED) if moment in together else 0
        others = [explain(history, watch, each) for each in together[first : first + MOST_CHANGES_LISTED]]
        setter = why_timer(history, change, *change.timer) if change.timer else None
        shown = after(moment) if change.levels else Moment(moment.segment + 1, is_drawing=True)
        still, ends = self._still(shown), dict[bool, str]()
        aliases = self._aliases("" if lead else watch.name, shown._replace(is_drawing=False))

        def go(is_backwards: bool) -> None:
            try:
                found = find_change(history, watch, moment, is_backwards)
            except (Forgotten, TimeoutError):
                found = None
            if found:
                self._replace(found)
            elif is_backwards:
                ends[True] = translate("No earlier change is remembered.")
            else:
                ends[False] = translate("That is the last change.")

        def page() -> Page:
            earlier, later = (None if way in ends else functools.partial(go, way) for way in (True, False))
            moves = [
                self.links.button("earlier", earlier, "◀ ", translate("Earlier")),
                self.links.button("later", later, translate("Later"), " ▶"),
            ]
            bar = self._bar(*([] if lead else moves), self._to_steps(moment) if change.levels else None)
            ask = functools.partial(self._why_unchanged, watch.name)
            unchanged = self.links.button("unchanged", ask, translate("Why not?"), kind="pill.main")
            body = tag(
                "div.answer",
                sentence(lead or change.sentence, "p.lead"),
                self._timer(setter)
                if change.timer
                else sentence(" ".join([change.began_by, *ends.values()])),
                aliases(),
                tag("p", translate("It has not changed since."), " ", unchanged) if is_unchanged else None,
                self._together(change, others, len(together)) if len(together) > 1 else None,
                self._path(change, "" if lead else "{1} → {2}".format(*change.difference())),
            )
            return Page("answer", bar, body, still)

        self._trail.append((page, shown))

    def _why_unchanged(self, expression: str) -> None:
        """The lines that would have changed it."""
        name, coverage = re.findall(r"[^\W\d]\w*", expression)[-1], Coverage(self.history)

        def would_change(reason: Reason) -> bool:
            nodes = () if tested_by(reason.statement) else ast.walk(reason.statement)
            uses = (node for node in nodes if last_name(node) == name)
            return any(is_stored(use) or last_name(parent(use)) in CHANGING_CALLS for use in uses)

        groups = [found for group in coverage.unrun() if (found := [*filter(would_change, group)])]
        if not groups:
            return self.say(
                translate("No line that sets {name} was kept from running.", name=as_code(expression))
            )
        lead = translate("These lines would change {name}, but did not run.", name=as_code(expression))
        texts = [lead, *coverage.caveats]
        self._trail.append((lambda: Page("unrun", self._bar(), self._cards(groups, texts)), self.history.now))

    def _cards(self, groups: list[list[Reason]], texts: list[str]) -> Markup:
        def card(number: int, group: list[Reason]) -> Markup:
            lines = [code(line_text(each.statement).split("\n")[0]) for each in group[:MOST_LINES_IN_A_CARD]]
            where = translate(
                "{n} line in {function}", "{n} lines in {function}", n=len(group), function=_owners(group)
            )
            parts = (
                sentence(" ".join(group[0].sentences), "span"),
                tag("span.unrun", *lines, tag("small", where)),
            )
            kind = "cause.suspect" if group[0].rank < 2 else "cause"
            return self.links.button(f"unrun {number}", lambda: self._blocked(group), *parts, kind=kind)

        return tag("div.cards", *map(sentence, texts), *itertools.starmap(card, enumerate(groups)))

    def _replace(self, change: Change) -> None:
        self._explain(change)
        del self._trail[-2]

    def _timer(self, setter: Change | None) -> Markup:
        if not setter:
            return sentence(translate("A timer ran it."))
        text = translate(
            "A timer ran it. The timer was set at {time:.2f} s by {line}.",
            line=as_code(setter.line),
            time=setter.time,
        )
        lead = translate("At {time:.2f} s, this line set the timer.", time=setter.time)
        return self._cause("timer", text, setter, lead)

    def _aliases(self, expression: str, moment: Moment) -> Callable[[], Markup | None]:
        """A line that names one of them changes the other, which a beginner does not expect."""
        self.history.go_to(moment)
        if not (names := _two_names(expression, vars(self.history.run.world))):
            return lambda: None
        one, other = map(as_code, names)
        text = translate("{one} and {other} are two names for the same thing.", one=one, other=other)
        if not (cause := why_same(self.history, *names, moment)):
            return lambda: sentence(text)
        made = translate(
            "The line {line} in {function} made them so.", line=as_code(cause.line), function=cause.function
        )
        return lambda: self._cause("aliases", f"{text} {made}", cause, text)

    def _cause(self, key: str, text: str, cause: Change, lead: str) -> Markup:
        """A sentence about another line, and the way to it."""
        go = functools.partial(self._explain, cause, lead)
        way = self.links.button(key, go, translate("Show that line"), kind="seen")
        return tag("p", sentence(f"{text} ", "span"), way)

    def _together(self, change: Change, others: list[Change], count: int) -> Markup:
        def link(other: Change) -> Markup:
            values = "{1} → {2}".format(*other.difference())
            where = translate(
                "{function}, line {line}",
                function=other.function,
                line=first_line(other.levels[-1].statement),
            )
            go = None if other.moment == change.moment else functools.partial(self._replace, other)
            return self.links.button(
                f"change {other.moment.span}", go, tag("b", values), f" {where}", kind="also"
            )

        said = translate("{n} change at once:", "{n} changes at once:", n=count)
        return tag("p.together", said, *map(link, others))

    def _path(self, change: Change, outcome: str = "", calls_up: int = 0) -> Markup | None:
        """The calls that led to the line, each with its tests and what they saw."""

        def notes(seen: list[Seen], branch: ast.AST, held: bool) -> Iterator[Markup]:
            if isinstance(branch, ast.If | ast.While):
                yield tag("span.true" if held else "span.false", str(held))
            for name, text, span, expression in seen:
                start = change.moment._replace(span=0 if change.moment.is_drawing else span, is_drawing=False)
                ask = functools.partial(self.why, expression, start) if expression else None
                yield self.links.button(f"seen {span} {name}", ask, f"{name} = ", tag("b", text), kind="seen")

        functions, marked = [], len(change.levels) - 1 - calls_up
        for depth, level in [*enumerate(change.levels)][-6 - calls_up :]:
            is_marked = depth == marked
            guards, branches = guards_before(level.statement), dict(branches_to(level.statement))
            tests = (guards | branches).items()
            noted = {each: [*notes(level.seen.get(each, []), each, held)] for each, held in tests}
            if is_marked and outcome:
                noted.setdefault(level.statement, []).append(tag("span.outcome", outcome))
            only = _near(level.statement, LINES_AROUND * is_marked).union(
                *itertools.starmap(_way, branches.items()), *itertools.starmap(_way_out, guards.items())
            )
            marks = {level.statement: "marked" if is_marked else "calling"}
            functions.append(listing(level.function, self._names, marks, noted, only))
        return tag("div.listing", *functions) if functions else None

    def _blocked(self, group: list[Reason]) -> None:
        reason, moment = group[0], group[0].moment
        marks = {} if isinstance(reason.blocker, Function | None) else {reason.blocker: "marked"}
        marks |= {each.statement: "marked" if each.runs else "not-run" for each in group}
        functions = dict.fromkeys(filter(None, map(function_around, marks)))
        still = self._still(after(moment)) if moment else None

        def page() -> Page:
            notes = {
                each.statement: [tag("span.false", translate("did not run"))]
                for each in group
                if not each.runs
            }
            parts = [listing(each, self._names, marks, notes) for each in functions]
            body = tag(
                "div.answer", sentence(" ".join(reason.sentences), "p.lead"), tag("div.listing", *parts)
            )
            return Page("answer", self._bar(self._to_steps(moment) if moment else None), body, still)

        self._trail.append((page, after(moment) if moment else self.history.now))

    def _to_steps(self, moment: Moment) -> Markup:
        def open_steps() -> None:
            steps, printed = steps_around(self.history, moment)
            self._step = max((n for n, step in enumerate(steps) if step.span <= moment.span), default=0)
            while self._step and steps[self._step].is_return:  # The line went on after a call.
                depth = steps[self._step].depth
                self._step = max((n for n in range(self._step) if steps[n].depth < depth), default=0)
            still = self._still(after(moment))

            def page() -> Page:
                index = min(self._step, len(steps) - 1)
                body = step_body(steps, index, printed, self._names)
                return Page("answer", self._bar(step_count(index, steps)), body, still, (index, len(steps)))

            self._trail += [(page, after(moment))] if steps else []

        return self.links.button("steps", open_steps, translate("Line by line"), kind="pill.main")

    def _bar(self, *more: Markup | None) -> Markup:
        return tag("span", self.links.button("back", self._trail.pop, "← ", translate("Back")), *more)

    def _tabs(self, hint: str) -> Markup:
        tabs = {translate("Why?"): self.values, translate("Why not?"): self.unrun}
        buttons = (
            self.links.button(
                label, go, label, kind="tab", aria_pressed=str(bool(number) == self._is_at_unrun).lower()
            )
            for number, (label, go) in enumerate(tabs.items())
        )
        return tag("span", *buttons, tag("span.hint", hint))

    def _still(self, moment: Moment) -> Still:
        self.history.go_to(moment)
        self.history.draw(onto=(picture := Picture()))
        return Still(picture, self.history.run.stage, f"{self._seconds():.2f} s")

    def _seconds(self) -> float:
        return self.history.run.stage.round_tick * SECONDS_PER_TICK


def _near(statement: ast.AST, margin: int) -> set[int]:
    return {*range(min(lines_of(statement)) - margin, max(lines_of(statement)) + margin + 1)}


def _way(branch: Any, held: bool) -> set[int]:
    """A test's lines, and the `else:` that it led to."""
    first = branch.orelse[0] if not held else None
    is_else = first and not line_text(first).startswith("elif")
    return {*lines_of(branch), *([first_line(first) - 1] if is_else else [])}


def _way_out(guard: Any, held: bool) -> set[int]:
    """A guard's test, and the `return` or the like that was passed by."""
    exits = (each for each in (guard.orelse if held else guard.body) if isinstance(each, EXITS))
    return _way(guard, not held) | {*lines_of(next(exits))}


def _two_names(expression: str, world: dict[str, object]) -> tuple[str, str] | None:
    """That of the expression's list or thing, and another that it has in the world."""
    own = re.match(r"world\.(\w+)", expression)
    value = world.get(own[1]) if own else None
    if not (own and (isinstance(value, list | dict | set) or hasattr(value, "__dict__"))):
        return None
    others = (name for name, each in world.items() if each is value and name != own[1])
    return next(((own[0], f"world.{name}") for name in others if name.isidentifier()), None)


def _owners(group: list[Reason]) -> str:
    return ", ".join(
        dict.fromkeys(name_of(function_around(each.statement) or each.statement) for each in group)
    )
