"""Predictions and orderings. The pupil's answer to one is the second value in its card's cell."""

import ast
import builtins
import hashlib
import random
import re
import textwrap
import unicodedata
from typing import Any

from gamekit.engine.conversation import Conversation
from gamekit.engine.guard.isolation import Guard
from gamekit.engine.history.state import leaving_no_trace
from gamekit.engine.rules import Rules
from gamekit.language import translate
from gamekit.notebook.cells import Names, close_with_this_cell
from gamekit.notebook.definitions import defined_by, statements_in
from gamekit.notebook.running import file_of_cell
from gamekit.teaching.tracing.steps import StepThrough, step_through
from gamekit.teaching.trial import Missing, Trial

_QUOTES = re.compile("[\"'`‘’‚“”„«»]")


def tidied(code: str) -> str:
    return textwrap.dedent(code.expandtabs(4)).strip("\n").rstrip()


def keep_answer(names: Names, key: tuple[str, int], answer: object) -> None:
    """Until the running cell is run again or deleted."""
    entry = key, tidied(str(answer))
    answers = names.setdefault("_gamekit_answers", [])
    answers.append(entry)
    close_with_this_cell(lambda: answers.remove(entry))


def answer_to(names: Names, key: tuple[str, int]) -> str:
    """An empty copy of a card's cell takes no answer away."""
    return next(
        (text for each, text in reversed(names.get("_gamekit_answers", ())) if each == key and text), ""
    )


class Prediction:
    """Of what `code` prints, and of its last line's value if that has one, as a cell would show them."""

    def __init__(self, code: str) -> None:
        self.code = tidied(code)
        self._tree = ast.parse(self.code)

    @property
    def outer_names(self) -> list[str]:
        """The notebook's names that it needs. It sees no others, so a pupil's `max = 3` changes nothing."""
        used = {name for each in statements_in(self.code) for name in each.uses}
        return sorted(used - {*defined_by(self.code), *vars(builtins)})

    def steps(self, names: Names) -> StepThrough | None:
        """Only a function can be stepped through, so the code becomes one. Its last value is returned."""
        lines, last = self.code.split("\n"), self._tree.body[-1]
        if isinstance(last, ast.Expr) and "print" not in lines[last.lineno - 1] and not last.col_offset:
            lines[last.lineno - 1] = f"return {lines[last.lineno - 1]}"
        shared = {
            name for node in ast.walk(self._tree) if isinstance(node, ast.Global) for name in node.names
        }
        lines[:0] = [f"global {name}" for name in sorted(shared)]
        source = "def example():\n" + textwrap.indent("\n".join(lines), "    ")
        if not names.keys() >= {*self.outer_names}:
            return None
        own = {name: names[name] for name in self.outer_names}
        with leaving_no_trace(Rules.of_no_game(names), own.values()), Guard(own, lambda _printed: None):
            random.seed(1)
            exec(compile(source, file_of_cell(source), "exec"), own)
            return step_through(own["example"])

    def judge(self, trial: Trial, answer: str) -> None:
        _require_answer(trial, answer, translate("Say what this code will show. Only then will I run it."))
        trial.did(translate("I ran the code."))
        shown = self._outcome({name: trial.value(name) for name in self.outer_names})
        said, right = (_words(_QUOTES.sub("", each)) for each in (answer, shown))
        trial.expect(said == right, shown.rstrip(), f"{answer}\n{_near_miss(said, right)}".strip())

    def _outcome(self, names: Names) -> str:
        *rest, last = self._tree.body
        file, value = file_of_cell(self.code), last.value if isinstance(last, ast.Expr) else None

        def program() -> Any:
            random.seed(1)
            exec(compile(ast.Module(rest if value else [*rest, last], []), file, "exec"), names)
            return eval(compile(ast.Expression(value), file, "eval"), names) if value else None

        run = Conversation(lambda _said: None)
        run.hold(Guard(names, lambda _printed: None), program)
        return run.printed + ("" if run.result is None and run.printed else repr(run.result))


class Ordering:
    def __init__(self, code: str) -> None:
        written = [line.strip() for line in code.splitlines() if line.strip()]
        # The same for every pupil, and never the order in which they were written.
        self.lines = sorted(written, key=lambda line: hashlib.sha256(line.encode()).digest())
        if self.lines == written:
            self.lines = [*written[1:], written[0]]

    def arranged(self, answer: str) -> str:
        """Every line once: first as the answer has them, and then any that it lacks."""
        unused, kept = self.lines[:], []
        for line in answer.splitlines():
            if given := next((each for each in unused if _words(each) == _words(line)), None):
                unused.remove(given)
                kept.append(line[: len(line) - len(line.lstrip())] + given)
        return "\n".join([*kept, *unused])

    def judge(self, trial: Trial, answer: str) -> None:
        wanted = translate("These lines, in an order that works.")
        _require_answer(trial, answer, translate("Put the lines in order, and set their indents."))
        unused = [_words(line) for line in self.lines]
        for line in filter(str.strip, answer.splitlines()):
            saw = translate("This is not one of the lines, or is there too often: {line}", line=line.strip())
            trial.expect(_words(line) in unused, wanted, saw)
            unused.remove(_words(line))
        for line in self.lines:
            trial.expect(
                _words(line) not in unused, wanted, translate("This line is missing: {line}", line=line)
            )
        trial.take_lines(answer)


def _near_miss(said: list[str], right: list[str]) -> str:
    """Why a prediction that may mean the right thing does not count."""
    lowered = [*map(str.lower, said)]
    if lowered == [*map(str.lower, right)]:
        return translate("Only the capital letters differ. To Python, a and A are two different letters.")
    if [word for word in said if word not in (",", ";")] == right:
        return translate("The values are right, but Python shows no commas here. Put spaces between them.")
    if {"True", "False"} & {*right} and not {"true", "false"} & {*lowered}:
        return translate("Python shows yes as True, and no as False. Write those words.")
    return ""


def _require_answer(trial: Trial, answer: str, task: str) -> None:
    if not answer:
        trial.did("")
        raise Missing("", task)


def _words(text: str) -> list[str]:
    """Spaces count only between two words or numbers."""
    return re.findall(r"\w+|\S", unicodedata.normalize("NFC", text))
