"""Proves a lesson's challenges against its own cells and its worked answers."""

import re

from tests.harness.cells import Cells, code_cells


def load_lesson(lesson, typed=None, into=None):
    """The notebook's names after Run All. Cells that only show a tool at work are left out.

    `typed` has, by a challenge's number, what the pupil has put in that challenge's cell.
    """
    cells = Cells() if into is None else into
    for cell in code_cells(lesson):
        number = re.search(r"^check\((\d+), game\)", cell.source, re.MULTILINE)
        if not any(mark in cell.source for mark in (".sliders(", ".simulate(", "await ")):
            cells.run((typed or {}).get(number and int(number[1]), cell.source), cell.id)
    return cells


def answers(lesson):
    """The worked answer's source for each challenge's number."""
    return {
        int(tag.removeprefix("answer-")): cell.source
        for cell in code_cells(f"solutions/{lesson}")
        for tag in cell.metadata.get("tags", [])
        if tag.startswith("answer-")
    }


def changed(source, old, new):
    assert old in source
    return source.replace(old, new)


def changed_answer(lesson, number, old, new):
    """A worked answer with one edit, and without the line that checks it."""
    return changed(answers(lesson)[number].replace(f"check({number}, game)", ""), old, new)


def verdict_after(lesson, number, *sources):
    cells = load_lesson(lesson, {number: "\n".join(sources)})
    return cells.check(number, cells.game)


def assert_challenge(lesson, number, wrong, right=()):
    """`wrong` and `right` are what a pupil might type into a cell."""
    assert wrong, "Give at least one plausible wrong answer."
    for source in ["", *wrong]:
        verdict = verdict_after(lesson, number, source)
        assert not verdict.passed, f"This passed:\n{source or 'the untouched notebook'}"
        assert verdict.did and verdict.expected and verdict.saw and verdict.challenge.hints
    for source in [answers(lesson)[number], *right]:
        verdict = verdict_after(lesson, number, source)
        assert verdict.passed, f"{verdict}\n{source}"


def assert_answers_work_together(lesson):
    """Each in its own cell, after Run All and after another."""
    cells = Cells()
    for _ in range(2):
        load_lesson(lesson, answers(lesson), into=cells)
        verdicts = [cells.check(number, cells.game) for number in answers(lesson)]
        assert len(verdicts) == len(cells.check.__self__) >= 6
        assert [verdict for verdict in verdicts if not verdict.passed] == []
