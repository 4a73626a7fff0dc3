"""The pages for Why not?, and the part of it that an answer to Why? shows."""

import functools

from gamekit.display.inspector.markup import code, listing, sentence
from gamekit.display.inspector.navigation import Navigation
from gamekit.display.inspector.widget import Page
from gamekit.language import translate
from gamekit.notebook.trees import Function, first_line, function_around, name_of
from gamekit.teaching.cards import Markup, tag
from gamekit.teaching.tracing.coverage import Coverage, Reason, why_not
from gamekit.teaching.tracing.history import after
from gamekit.teaching.tracing.syntax import line_text, would_change, would_test

MOST_LINES_IN_A_CARD = 2
MOST_CARDS_IN_AN_ANSWER = 3


class UnrunPages(Navigation):
    """A card stands for the lines that one cause kept from running."""

    @functools.cached_property
    def _found(self) -> tuple[list[list[Reason]], list[str]]:
        coverage = Coverage(self.history)
        return coverage.unrun(), coverage.caveats

    def why_not_button(self, expression: str = "") -> Markup:
        """The way to the list, in which the lines about `expression` come first."""
        go, label = functools.partial(self._open_list, expression), tag("b", translate("Why not?"))
        prompt = None if expression else tag("span", translate("Nothing happens?"))
        return self.links.button("why not", go, prompt, label, kind="pill.why-not")

    def _open_list(self, expression: str = "") -> None:
        (groups, _), first = self._found, self.unrun_about(expression)
        count, shown = sum(map(len, groups)), {group[0].blocker for group in first}
        groups = first + [group for group in groups if group[0].blocker not in shown]
        hint = translate(
            "{n} line did not run in this round.", "{n} lines did not run in this round.", n=count
        )
        title = tag("span.hint", hint if count else translate("Every line has run in this round."))
        self.open(lambda: Page("unrun", self.bar(title), self._cards(groups)))

    def cards_about(self, groups: list[list[Reason]], unchanged: str) -> tuple[Markup | None, Markup | None]:
        """Those that are more likely to help than the line that changed it, and the others.

        `unchanged` is the value's name, if it is still as the round began.
        """
        groups = groups[:MOST_CARDS_IN_AN_ANSWER]
        urgent = [
            group for group in groups if group[0].is_suspect or would_change(group[0].statement, unchanged)
        ]
        others = [group for group in groups if group not in urgent]
        return self._cards(urgent) if urgent else None, self._cards(others, len(urgent)) if others else None

    def why_not(self, line: str) -> None:
        self._open_cause([why_not(self.history, line)])

    def _open_cause(self, group: list[Reason]) -> None:
        reason, moment = group[0], group[0].moment
        marks = {} if isinstance(reason.blocker, Function | None) else {reason.blocker: "marked"}
        marks |= {each.statement: "marked" if each.runs else "not-run" for each in group}
        functions = dict.fromkeys(filter(None, map(function_around, marks)))
        notes = {each.statement: [_did_not_run()] for each in group if not each.runs}
        parts = [listing(each, self.names, marks, notes) for each in functions]
        body = tag("div.answer", sentence(" ".join(reason.sentences), "p.lead"), tag("div.listing", *parts))
        still = self.still(after(moment)) if moment else None
        self.open(
            lambda: Page("answer", self.bar(moment and self.steps_button(moment)), body, still),
            moment and after(moment),
        )

    def unrun_about(self, expression: str) -> list[list[Reason]]:
        """The lines that would have changed it, and those that a test of it kept out."""
        found = []
        for group in self._found[0] if expression else ():
            changing = [each for each in group if would_change(each.statement, expression)]
            if changing or would_test(group[0].blocker, expression):
                found.append(changing + [each for each in group if each not in changing])
        return found

    def _cards(self, groups: list[list[Reason]], first: int = 0) -> Markup:
        cards = (self._card(number, group) for number, group in enumerate(groups, first))
        return tag("div.cards", *map(sentence, self._found[1]), *cards)

    def _card(self, number: int, group: list[Reason]) -> Markup:
        shown = sorted((each.statement for each in group[:MOST_LINES_IN_A_CARD]), key=first_line)
        lines = [code(line_text(statement).split("\n")[0]) for statement in shown]
        owners = dict.fromkeys(name_of(function_around(each.statement) or each.statement) for each in group)
        where = translate(
            "{n} line in {function}", "{n} lines in {function}", n=len(group), function=", ".join(owners)
        )
        return self.links.button(
            f"unrun {number}",
            functools.partial(self._open_cause, group),
            sentence(" ".join(group[0].sentences), "span"),
            tag("span.unrun", *lines, _did_not_run(), tag("small", where)),
            kind="cause.suspect" if group[0].is_suspect else "cause",
        )


def _did_not_run() -> Markup:
    return tag("span.false", translate("did not run"))
