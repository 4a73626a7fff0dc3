"""Questions on paper. No answer is written down: each comes from running the question's code."""

import ast
import contextlib
import io
from dataclasses import dataclass, field
from typing import Any

from gamekit.teaching.exercises import Ordering

# A trace has a point for each row.
POINTS = {"order": 3, "mend": 3, "write": 5}


@dataclass
class Question:
    """`code` is right and prints `output`. The pupil sees `shown`, which for a bug prints `faulty_output`."""

    kind: str
    code: str
    shown: str
    output: list[str]
    aim: str = ""
    lesson: int = 0
    columns: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    faulty_output: list[str] = field(default_factory=list)
    faulty_line: int = 0

    @property
    def points(self) -> int:
        return len(self.rows) if self.kind == "trace" else POINTS[self.kind]


def question(entry: dict[str, Any]) -> Question:
    """An entry has its code under its kind: trace, order, mend or write."""
    kind = next(each for each in ("trace", *POINTS) if each in entry)
    code = entry[kind].rstrip()
    made = Question(kind, code, code, printed_by(code), entry.get("aim", ""), entry.get("lesson", 0))
    if kind == "trace":
        made.columns = _columns(code)
        exec(code, {"print": lambda *values: made.rows.append([*map(str, values)])})
    elif kind == "order":
        made.shown = "\n".join(Ordering(code).lines)
    elif kind == "mend":
        _plant(made, *entry["bug"])
    else:
        made.shown = code.partition("\n")[0]
        made.rows = [[call, *printed_by(f"{code}\nprint(repr({call}))")] for call in entry["calls"]]
    return made


def printed_by(code: str) -> list[str]:
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(code, {})
    return printed.getvalue().splitlines()


def _columns(code: str) -> list[str]:
    calls = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call))
    headings = {tuple(map(ast.unparse, call.args)) for call in calls if ast.unparse(call.func) == "print"}
    if len(headings) != 1:
        raise ValueError(f"Every print of a trace must have the same arguments:\n{code}")
    return [*headings.pop()]


def _plant(made: Question, right: str, wrong: str) -> None:
    if made.code.count(right) != 1:
        raise ValueError(f"“{right}” must stand exactly once in:\n{made.code}")
    made.shown = made.code.replace(right, wrong)
    made.faulty_line = made.code.partition(right)[0].count("\n") + 1
    made.faulty_output = printed_by(made.shown)
    if made.faulty_output == made.output:
        raise ValueError(f"The bug “{wrong}” changes nothing that this prints:\n{made.code}")
