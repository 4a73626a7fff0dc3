"""Answers for the lessons in which the pupil writes whole functions."""

import re
import textwrap

from tests.harness.classes import notebook_of
from tests.harness.lessons import assert_answers, built_cells, source_of
from tests.harness.marking import earned, row_marked


def written(lesson, function, body):
    """The edit that puts a body in place of a function's `pass`."""
    code = "\n".join(cell.source for cell in built_cells(lesson) if cell.cell_type == "code")
    [header] = re.findall(rf"def {function}\(.*\n", code)
    return f"{header}    pass", header + textwrap.indent(textwrap.dedent(body).strip(), "    ")


def assert_bodies(lesson, number, function, wrong, right, solved=()):
    wrong, right = ([written(lesson, function, body) for body in bodies] for bodies in (wrong, right))
    assert_answers(lesson, number, wrong, right, solved)


def on_card(number, answer):
    """The edit that gives a prediction, or lines in order."""
    return f"challenge({number})", f"challenge({number}, {answer!r})"


def assert_marked(lesson, some, wrong_edits):
    """A solved, an empty and a half-wrong hand-in earn what they should."""
    everything = source_of(lesson).challenges
    assert earned(row_marked(notebook_of(lesson, everything, "pl"))) == everything
    assert earned(row_marked(notebook_of(lesson))) == set()
    assert earned(row_marked(notebook_of(lesson, some, edits=wrong_edits))) == some
