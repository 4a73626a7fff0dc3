"""Runs a lesson as it is built from course/, with a pupil's edits, and proves its challenges.

An edit is (old text, new text). Work in the lessons' folder: use the `in_notebooks` fixture.
"""

import functools
import re
import sys

from course.build.catalogue import Catalogue
from course.build.notebook import Source
from gamekit.host import hosted
from tests.harness.cells import ROOT, Cells

COURSE = ROOT / "course"
LANGUAGES = ["en", *sorted(file.stem for file in COURSE.glob("locale/*.po"))]
_SHOWS_A_TOOL = re.compile(r"\.(sliders|simulate|replay)\(|\bawait |^%", re.MULTILINE)


@functools.cache
def source_of(name):
    return Source((COURSE / name).with_suffix(".py"))


@functools.cache
def _catalogue(language):
    return Catalogue(language, None if language == "en" else COURSE / f"locale/{language}.po")


@functools.cache
def built_cells(name, language="en", solved=frozenset()):
    return source_of(name).notebook(_catalogue(language), solved).cells


class Lesson(Cells):
    """A lesson's names after Run All, as in Lesson("01_falling_ball", ("RADIUS = 60", "RADIUS = 90")).

    `solved` has challenges' numbers, or is "all". Cells that only show a tool at work are left out.
    """

    def __init__(self, name, *edits, solved=(), language="en"):
        super().__init__()
        solved = source_of(name).challenges if solved == "all" else solved
        cells = built_cells(name, language, frozenset(solved))
        self.sources = {cell.id: cell.source for cell in cells if cell.cell_type == "code"}
        for edit in edits:
            self._type(*edit)
        # A checks' module translates its titles and hints as it is imported.
        for module in [module for module in sys.modules if module.startswith("challenges.v3.")]:
            del sys.modules[module]
        self.run_all()

    def run_all(self):
        for cell in self.sources:
            self.run_again(cell)

    def run_again(self, cell):
        """`cell` is a key of `sources`."""
        if not _SHOWS_A_TOOL.search(self.sources[cell]):
            with hosted(show_card=lambda *_: True, show_game=lambda *_: True):
                self.run(self.sources[cell], cell)

    def edit(self, old, new):
        """Change one cell, and run only that."""
        self.run_again(self._type(old, new))

    @property
    def challenges(self):
        return self.challenge.__self__

    def verdict(self, number):
        return self.challenges.check(number, self)

    def solved(self):
        return {number for number in range(1, len(self.challenges) + 1) if self.verdict(number).passed}

    def _type(self, old, new):
        holders = [cell for cell, source in self.sources.items() for _ in range(source.count(old))]
        assert len(holders) == 1, f"{old!r} should be in the lesson once, but is in {holders}"
        self.sources[holders[0]] = self.sources[holders[0]].replace(old, new)
        return holders[0]


def assert_answers(name, number, wrong, right=(), solved=(), language="en"):
    """The challenge begins unsolved, its worked answer and the `right` ones pass, and the `wrong` fail.

    An answer is an edit or a list of edits. It is typed into the lesson as it begins or, if only that has
    its (first) old text, into the worked answer. The challenges in `solved` are solved throughout.
    """

    def verdict(answer, is_worked=False):
        edits = answer if isinstance(answer, list) else [answer]
        start = [cell for cell in built_cells(name, language, frozenset(solved)) if cell.cell_type == "code"]
        is_worked = is_worked or (edits and not any(edits[0][0] in cell.source for cell in start))
        done = {*solved, number} if is_worked else solved
        return Lesson(name, *edits, solved=done, language=language).verdict(number)

    assert wrong, "Give at least one plausible wrong answer."
    for answer in [[], *wrong]:
        failed = verdict(answer)
        assert not failed.passed, f"This passed: {answer or 'the untouched lesson'}"
        is_unanswered = failed.challenge.exercise and not answer
        assert failed.saw and failed.hints and (is_unanswered or (failed.did and failed.expected))
    assert (worked := verdict([], is_worked=True)).passed, f"The worked answer fails:\n{worked}"
    for answer in right:
        assert (passed := verdict(answer)).passed, f"{passed}\n{answer}"


def assert_solved_together(name, language="en"):
    """None is solved at first. With every worked answer all are, also once the cells have run in reverse."""
    assert Lesson(name, language=language).solved() == set()
    lesson = Lesson(name, solved="all", language=language)
    numbers = range(1, len(lesson.challenges) + 1)
    assert source_of(name).challenges == set(numbers)
    assert [verdict for verdict in map(lesson.verdict, numbers) if not verdict.passed] == []
    for cell in reversed(lesson.sources):
        lesson.run_again(cell)
    assert [verdict for verdict in map(lesson.verdict, numbers) if not verdict.passed] == []


def said(number, *answers):
    """The edits that give each of these answers to a prediction or an ordering."""
    return [(f"challenge({number})", f"challenge({number}, {answer!r})") for answer in answers]
