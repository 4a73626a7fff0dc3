"""The shape of every lesson, as a pupil gets it in each language."""

import ast
import io
import itertools
import re
import symtable
import tokenize
from collections import Counter

import nbformat
import pytest

from tests.harness.cells import NOTEBOOKS
from tests.harness.lessons import COURSE, LANGUAGES, source_of

MOST_WORDS = 1000
# About twelve, not counting empty ones.
MOST_LINES = 14
LESSONS = [file.stem for file in sorted(COURSE.glob("*.py")) if source_of(file.stem).challenges]


def tags(cell):
    return cell.metadata.get("tags", [])


def code_of(cells):
    return [cell for cell in cells if cell.cell_type == "code"]


def before_extras(cells):
    return list(itertools.takewhile(lambda cell: "extras" not in tags(cell), cells))


def words_in(markdown):
    shown = re.sub(r"<[^<>\n]+>|\]\([^)]*\)", " ", markdown)
    return [word for word in shown.split() if re.search(r"\w", word)]


def names_defined_by(source):
    symbols = symtable.symtable(source, "<cell>", "exec").get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}


def is_code(comment):
    text = comment.lstrip("# ")
    try:
        [statement] = ast.parse(text + " pass" * text.endswith(":")).body
    except (SyntaxError, ValueError):
        return False
    # A few plain words can be an expression, and words with a colon an annotation.
    return isinstance(getattr(statement, "value", None), ast.Call) or not isinstance(
        statement, ast.Expr | ast.AnnAssign
    )


@pytest.fixture(params=itertools.product(LANGUAGES, LESSONS), ids="-".join)
def pages(request):
    """The cells of a lesson, and those of its worked answers."""
    language, name = request.param
    top = NOTEBOOKS if language == "en" else NOTEBOOKS / language
    return [nbformat.read(top / place / f"{name}.ipynb", 4).cells for place in ("", "solutions")]


def test_the_measures_see_what_they_are_for():
    assert words_in('## A [b c](d.ipynb) <img alt="e f"> `x < 3` ★') == ["A", "[b", "c", "`x", "3`"]
    assert names_defined_by("import a\nfor b in c:\n    d = 1\ndef e():\n    f = 2") == {*"abde"}
    assert all(map(is_code, ["# SPEED = 5", "# if x > 1:", "#   jump(world)", "# return 1"]))
    assert not any(map(is_code, ["# sparks", "# in pixels", "# Drawing: menus", "# Challenge 1:", "#"]))


def test_it_is_short_and_marks_where_a_school_lesson_ends(pages):
    taught = before_extras(pages[0])
    prose = [cell for cell in taught if cell.cell_type == "markdown" and not cell.id.endswith("-began")]
    assert sum(len(words_in(cell.source)) for cell in prose) <= MOST_WORDS
    assert any("lesson-end" in tags(cell) for cell in taught)
    unfolded = [cell for cell in code_of(taught) if not cell.metadata.get("jupyter", {}).get("source_hidden")]
    assert code_of(taught)[0] not in unfolded, "The imports are folded."
    lines = {cell.id: len(re.findall(r"(?m)^ *\S", cell.source)) for cell in unfolded}
    assert {cell: count for cell, count in lines.items() if count > MOST_LINES} == {}


def test_every_name_is_defined_in_one_cell(pages):
    for cells in pages:
        homes = Counter(name for cell in code_of(cells) for name in names_defined_by(cell.source))
        assert [name for name, count in homes.items() if count > 1] == []


def test_its_code_is_plain_and_none_is_commented_out(pages):
    for cell in code_of(itertools.chain(*pages)):
        tokens = tokenize.generate_tokens(io.StringIO(cell.source).readline)
        alone = [
            each for each in tokens if each.type == tokenize.COMMENT and each.line.strip() == each.string
        ]
        assert [each.string for each in alone if is_code(each.string)] == []
        for node in ast.walk(ast.parse(cell.source)):
            assert not (getattr(node, "annotation", None) or getattr(node, "returns", None)), cell.id
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "translate":
                assert len(node.args) == 2, f"{cell.id}: only a plural needs translate"


@pytest.mark.parametrize("name", LESSONS)
def test_each_challenge_has_its_card_in_order(name):
    cards = [re.match(r"challenge\(\s*(\d+)", cell.source) for cell in code_of(source_of(name).cells)]
    assert [int(card[1]) for card in cards if card] == sorted(source_of(name).challenges)


def test_the_course_has_at_least_80_challenges():
    assert sum(len(source_of(name).challenges) for name in LESSONS) >= 80
