"""Proves a lesson's challenges against its own cells and its worked answers."""

from tests.harness.cells import Cells, code_cells


def load_lesson(lesson):
    """The notebook's names after Run All. Cells that only show a tool at work are left out."""
    shown_only = (".sliders(", ".simulate(", "await ")
    sources = [cell.source for cell in code_cells(lesson)]
    return Cells(*(source for source in sources if not any(mark in source for mark in shown_only)))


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
    cells = load_lesson(lesson)
    for source in sources:
        cells.run(source)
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
    cells = load_lesson(lesson)
    for source in answers(lesson).values():
        cells.run(source)
    verdicts = [cells.check(number, cells.game) for number in answers(lesson)]
    assert len(verdicts) == len(cells.check.__self__) >= 6
    assert [verdict for verdict in verdicts if not verdict.passed] == []
