"""The table of a game's values, and the pages that answer Why? and What is this?"""

import contextlib
import functools
import itertools
import re
from collections.abc import Callable

from gamekit.display.inspector.markup import call_stack, sentence
from gamekit.display.inspector.table import game_values, rows_of, table
from gamekit.display.inspector.unrun import UnrunPages
from gamekit.display.inspector.widget import Page
from gamekit.engine.palette import INK, SUN
from gamekit.engine.shapes import FIXED, Rect
from gamekit.language import translate
from gamekit.live.subscribers import PrintedLine
from gamekit.notebook.trees import first_line
from gamekit.teaching.cards import Markup, tag
from gamekit.teaching.tracing.changes import (
    Change,
    Forgotten,
    by_other_lines,
    explain,
    find_change,
    last_change,
    why_printed,
    why_timer,
)
from gamekit.teaching.tracing.history import History, Moment, after
from gamekit.teaching.tracing.picking import pick
from gamekit.teaching.tracing.values import as_code, as_text
from gamekit.teaching.tracing.watching import ENDING, MESSAGE, Watch, changes_in_act

MOST_CHANGES_LISTED = 4
# Other lines, and those that did not run, take searches of their own. After a long one they wait for a press.
LONGEST_SEARCH_BEFORE_ANOTHER = 20


class Answers(UnrunPages):
    """Each public method goes to a page. `opened` has the table's open lists, which outlast a moment."""

    def __init__(self, history: History, opened: dict[str, int]) -> None:
        super().__init__(history)
        self._opened = opened

    def values(self) -> None:
        history, opened = self.history, self._opened

        def page() -> Page:
            earlier = rows_of(game_values(history, history.just_before()), opened)
            rows = rows_of(game_values(history, history.now), opened)
            caption = (
                translate("The world after {seconds:.2f} seconds", seconds=history.seconds)
                if history.is_timed
                else translate("The variables now")
            )
            hint = tag("span.hint", translate("Click a value, or something in the picture."))
            bar = tag("span", tag("b", translate("Why?")), hint, self.why_not_button())
            return Page(
                "values", bar, table(rows, earlier, caption, self.links, self.why, opened.__setitem__)
            )

        self.pages = [(page, history.now)]

    def why(self, expression: str, start: Moment | None = None) -> None:
        try:
            change = last_change(self.history, expression, start or self.history.now)
        except Forgotten as forgotten:
            return self.say(forgotten.sentence)
        if not change:
            return self.say(translate("No line has changed {name} in this round.", name=as_code(expression)))
        self._explain(change, is_unchanged=change.is_first_value and not start and expression != ENDING)

    def printed(self, line: PrintedLine, repeats: int) -> None:
        if not (change := why_printed(self.history, line, repeats)):
            return self.say(translate("The moment at which that was printed is no longer remembered."))
        lead = translate(
            "{when}, this line printed {text}.", when=change.when, text=as_code(as_text(str(line)))
        )
        self._explain(change, lead)

    def what_is(self, across: float, down: float) -> None:
        """At those fractions of the picture that is on show."""
        history, run = self.history, self.history.run
        moment = self.pages[-1][1]._replace(span=0, is_drawing=True)
        start = moment._replace(is_drawing=False)
        if not (picked := pick(history, moment, across * run.stage.width, down * run.stage.height)):
            return self.say(translate("No line drew anything there."))
        if not picked.moment:
            return self.why(ENDING if run.stage.dialog else MESSAGE, start)
        change = explain(history, Watch(run, "", lambda _: None), picked.moment)
        values = {path: Watch.of(path, run).read for path in picked.paths}
        still, opened = self.still(moment), dict.fromkeys(picked.paths, 20)
        still.picture.look_from(FIXED)
        still.picture.marks += (Rect(*picked.box, "transparent", *edge, 6) for edge in ((INK, 11), (SUN, 6)))
        aliases = self._aliases(picked.paths[0] if picked.paths else "", start)

        def page() -> Page:
            history.go_to(start)
            rows = rows_of({path: read() for path, read in values.items()}, opened)
            is_thing = len(rows) == 1 and rows[0].parts
            lead = translate("This is {name}.", name=as_code(rows[0].path)) + " " if is_thing else ""
            if is_thing:
                rows = [each._replace(label=each.label[1:].strip("]")) for each in rows[0].parts]
            why = functools.partial(self.why, start=start)
            body = tag(
                "div.answer",
                sentence(lead + translate("The marked line drew it."), "p.lead"),
                aliases(),
                table(rows, rows, "", self.links, why, opened.__setitem__) if rows else None,
                call_stack(change, self.names, self.links, self.why, calls_up=picked.calls_up),
            )
            return Page("answer", self.bar(self.steps_button(change.moment)), body, still)

        del self.pages[1:]
        self.open(page, start)

    def _explain(self, change: Change, lead: str = "", is_unchanged: bool = False) -> None:
        history, watch, moment = self.history, change.watch, change.moment
        together = (
            changes_in_act(history, watch, moment._replace(span=0))
            if change.levels and watch.lasting and not lead
            else []
        )
        first = max(0, together.index(moment) + 1 - MOST_CHANGES_LISTED) if moment in together else 0
        said, others = translate("Before that:"), list[Change]()
        if len(together) > 1:
            said = translate("{n} change at once:", "{n} changes at once:", n=len(together))
            others = [explain(history, watch, each) for each in together[first : first + MOST_CHANGES_LISTED]]
        elif together:
            others = by_other_lines(history, change, LONGEST_SEARCH_BEFORE_ANOTHER)[:MOST_CHANGES_LISTED]
        setter = why_timer(history, change, *change.timer) if change.timer else None
        shown = after(moment) if change.levels else Moment(moment.segment + 1, is_drawing=True)
        still, ends = self.still(shown), dict[bool, str]()
        aliases = self._aliases("" if lead else watch.name, shown._replace(is_drawing=False))
        is_recent = history.seconds_since(moment.segment) <= LONGEST_SEARCH_BEFORE_ANOTHER
        unrun = self.unrun_about(watch.name) if is_recent and not lead else []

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
                self.why_not_button(watch.name),
            ]
            bar = self.bar(*([] if lead else moves), self.steps_button(moment) if change.levels else None)
            urgent, more = self.cards_about(unrun, watch.name if is_unchanged else "")
            since = [translate("It has not changed since.")] * is_unchanged
            outcome = "" if lead else "{1} → {2}".format(*change.difference())
            body = tag(
                "div.answer",
                sentence(lead or change.sentence, "p.lead"),
                self._timer(setter)
                if change.timer
                else sentence(" ".join([change.began_by, *since, *ends.values()])),
                aliases(),
                self._others(said, change, others) if others else None,
                urgent,
                call_stack(change, self.names, self.links, self.why, outcome),
                more,
            )
            return Page("answer", bar, body, still)

        self.open(page, shown)

    def _replace(self, change: Change) -> None:
        self._explain(change)
        del self.pages[-2]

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
        with contextlib.suppress(Forgotten):
            cause = find_change(self.history, Watch.of(" is ".join(names), self.history.run), moment)
            if cause and cause.levels:
                made = translate(
                    "The line {line} in {function} made them so.",
                    line=as_code(cause.line),
                    function=cause.function,
                )
                return functools.partial(self._cause, "aliases", f"{text} {made}", cause, text)
        return lambda: sentence(text)

    def _cause(self, key: str, text: str, cause: Change, lead: str) -> Markup:
        """A sentence about another line, and the way to it."""
        go = functools.partial(self._explain, cause, lead)
        way = self.links.button(key, go, translate("Show that line"), kind="seen")
        return tag("p", sentence(f"{text} ", "span"), way)

    def _others(self, said: str, change: Change, others: list[Change]) -> Markup:
        def link(number: int, other: Change) -> Markup:
            values = "{1} → {2}".format(*other.difference())
            line = first_line(other.levels[-1].statement)
            where = translate("{function}, line {line}", function=other.function, line=line)
            go = None if other.moment == change.moment else functools.partial(self._replace, other)
            return self.links.button(f"change {number}", go, tag("b", values), f" {where}", kind="also")

        return tag("p.together", said, *map(link, itertools.count(), others))


def _two_names(expression: str, world: dict[str, object]) -> tuple[str, str] | None:
    """That of the expression's list or thing, and another that it has in the world."""
    own = re.match(r"world\.(\w+)", expression)
    value = world.get(own[1]) if own else None
    if not (own and (isinstance(value, list | dict | set) or hasattr(value, "__dict__"))):
        return None
    others = (name for name, each in world.items() if each is value and name != own[1])
    return next(((own[0], f"world.{name}") for name in others if name.isidentifier()), None)
