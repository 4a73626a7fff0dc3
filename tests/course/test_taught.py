"""The build's check that nothing is used before it is taught."""

import pytest

from course.build.notebook import Source
from course.build.taught import untaught

CHECKS = """from gamekit.teaching import Challenges
challenges = Challenges()
challenges.predict("Halves", "7 // 2")
challenges.order("Count", "x = 1\\nwhile x:\\n    x -= 1")(print)
"""


@pytest.fixture
def faults(tmp_path):
    """Each lesson is given as its cells, after a first step that shows `=`. Prose begins with #."""
    (tmp_path / "challenges").mkdir()
    (tmp_path / "challenges/own.py").write_text(CHECKS)

    def source(cells, needs):
        text = f"# %% [markdown]{needs}\n# # Title `=`\n\n# %%\nfrom challenges.own import challenge\n\n"
        for cell in ["# BEGIN ANSWER 9\nx = 1\n# END ANSWER", *cells]:
            is_prose = cell.startswith("# ") and "ANSWER" not in cell
            text += cell if cell.startswith("# %%") else f"# %%{' [markdown]' * is_prose}\n{cell}"
            text += "\n\n"
        (tmp_path / "lesson.py").write_text(text)
        return Source(tmp_path / "lesson.py")

    def check(*lessons, needs=""):
        sources = {f"0{n}": source(cells, needs * (n == len(lessons))) for n, cells in enumerate(lessons, 1)}
        return [fault.split("`")[-2] for fault in untaught(sources, tmp_path)]

    return check


@pytest.mark.parametrize(
    ("cell", "unknown"),
    [
        ("x = len(y) % 2", ["%", "len"]),
        ("x = y.upper()[1:]", ["a[sl:ice]", "an[index]", "upper"]),
        ('x = f"{y + 1}"', ["+", 'f"a {string}"']),
        ("# BEGIN ANSWER 8\nx = not y\n# INSTEAD\n# pass\n# END ANSWER", ["not", "pass"]),
        ("challenge(1)", ["//"]),
        ("challenge(2)", ["-=", "while"]),
        ('x = "while + len"  # or not', []),
        ("world.pop(1)", []),
        ('# %% tags=["folded"]\nx = len(y)', []),
    ],
)
def test_what_no_prose_has_shown_is_named(faults, cell, unknown):
    assert faults([cell]) == unknown


def test_prose_counts_in_the_same_step_or_an_earlier_one(faults):
    assert faults(["x = len(y)", "# `len(word)` counts."]) == []
    assert faults(["x = len(y)", "# ## Next\n# `len(word)` counts."]) == ["len"]
    assert faults(["# `if` and `else`", "x = 1 if y else 2"]) == ["a if conditional else expression"]


def test_a_lesson_has_what_all_earlier_ones_taught_unless_it_says_which_it_needs(faults):
    lessons = ["# `+`"], ["# `*`"], ["x = 1 + 2 * 3"]
    assert faults(*lessons) == []
    assert faults(*lessons, needs=" needs=[1]") == ["*"]
    with pytest.raises(ValueError, match="needs"):
        faults(*lessons, needs=" needs=[7]")
