"""The course's build: what is committed is current, and a source comes out as its writer meant."""

import json
import posixpath
import re
import subprocess
import sys

import nbformat
import pytest
from babel.messages import pofile

from course.build.catalogue import Catalogue
from course.build.notebook import Source
from course.build.tree import Build
from gamekit.classroom import launching, lessons
from gamekit.cli import main
from gamekit.lessons.links import links_in
from gamekit.notebook.reading import read_notebook

LESSON = '''# %% [markdown]
# # Stars
#
# `=`
#
# <!-- languages -->
#
# ![A map](art/map.svg) ![A star](art/star.svg)

# %% tags=["rules"]
from collections.abc import Callable

from gamekit import Game, Screen, World, translate

from challenges.stars import verdict

# %% tags=["rules"]
# BEGIN ANSWER 1
SPEED: int = 9  # fast
# INSTEAD
# SPEED = 1  # slow
# END ANSWER


# %% tags=["rules", "folded"]
def start(world: World, then: Callable[[], None] | None = None) -> None:
    """Begin."""
    world.stars = 2  # type: ignore[misc]
    if world.stars:
        # BEGIN ANSWER 2
        world.stars += 3
        # END ANSWER
        world.name = "star"


def draw(world: World, screen: Screen) -> None:
    screen.image(0, 0, 9, 9, "art/star.svg")
    screen.text(0, 0, translate(f"Speed: {SPEED}"), "gold")
    screen.text(0, 0, translate("{n} star", "{n} stars", n=world.stars))


# %% tags=["game"]
game = Game(start, draw)
print(game.headless().texts, verdict())
'''
CHALLENGE = 'from gamekit import translate\n\ndef verdict():\n    return translate("Good {who}", who="Ola")\n'
SVG = '<svg xmlns="http://www.w3.org/2000/svg">{}</svg>'
GERMAN = {
    "Speed: {SPEED}": 'Das "Tempo": {SPEED}',
    "{n} star": ("{n} Stern", "{n} Sterne"),
    "Good {who}": "Gut {who}",
    "up & away": "auf & <davon>",
    "slow": "langsam",
    "Begin.": "Anfang.",
}


def build(root):
    built = Build(root)
    for file in built.stale():
        write(file, built.files[file])
    return built


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")


def edit(file, old, new):
    assert old in file.read_text("utf-8")
    write(file, file.read_text("utf-8").replace(old, new))


def cells(file):
    return {cell.id: cell for cell in nbformat.read(file, 4).cells}


@pytest.fixture
def root(tmp_path):
    """A course of one lesson, which gains German from a catalogue alone."""
    write(tmp_path / "course/01_stars.py", LESSON)
    write(tmp_path / "notebooks/challenges/stars.py", CHALLENGE)
    write(tmp_path / "notebooks/art/map.svg", SVG.format("<text>up &amp; away</text><text>7</text>"))
    write(tmp_path / "notebooks/art/star.svg", SVG.format("<g/>"))
    write(catalogue := tmp_path / "course/locale/de.po", "")
    assert any("not translated: 'slow'" in fault for fault in build(tmp_path).faults)
    with catalogue.open("rb") as file:
        messages = pofile.read_po(file)
    for message in list(messages)[1:]:
        message.string = GERMAN.get(message.id[0] if message.pluralizable else message.id, message.id)
    with catalogue.open("wb") as file:
        pofile.write_po(file, messages)
    assert build(tmp_path).faults == []
    return tmp_path


def test_the_committed_course_is_built_and_translated():
    built = Build()
    assert (built.faults, built.stale(), built.left_over()) == ([], [], []), "Run: python -m course.build"


def test_a_pupil_gets_plain_starting_code_and_can_see_it_again(root):
    lesson = cells(root / "notebooks/de/01_stars.ipynb")
    assert list(lesson.values())[1].source == (
        'from gamekit import Game, set_language, translate\n\nset_language("de")\n\n'
        "from challenges.stars import verdict"
    )
    assert lesson["SPEED"].source == "SPEED = 1  # langsam"
    assert "```python\nSPEED = 1  # langsam\n```" in lesson["SPEED-began"].source
    assert lesson["start"].source.startswith(
        'def start(world, then=None):\n    """Anfang."""\n    world.stars = 2\n'
        '    if world.stars:\n        world.name = "star"\n\n\ndef draw(world, screen):'
    )
    assert lesson["start"].metadata == {"tags": ["rules"], "jupyter": {"source_hidden": True}}
    assert lesson.keys() == cells(root / "notebooks/01_stars.ipynb").keys()


@pytest.mark.parametrize(
    ("page", "printed"),
    [
        ("01_stars.ipynb", "['Speed: 1', '2 stars'] Good Ola"),
        ("de/solutions/01_stars.ipynb", """['Das "Tempo": 9', '5 Sterne'] Gut Ola"""),
    ],
)
def test_a_page_runs_where_it_lies(root, page, printed):
    file = root / "notebooks" / page
    code = "\n".join(cell.source for cell in cells(file).values() if cell.cell_type == "code")
    command = [sys.executable, "-c", f"import ipykernel\n{code}"]
    assert subprocess.check_output(command, cwd=file.parent, text=True).strip() == printed


def test_links_lead_to_the_languages_own_file_or_else_the_shared_one(root):
    solution = cells(root / "notebooks/de/solutions/01_stars.ipynb")
    assert links_in(solution["solved"].source) == ["../01_stars.ipynb"]
    assert links_in(solution["stars"].source) == [
        "../../solutions/01_stars.ipynb",
        "../art/map.svg",
        "../../art/star.svg",
    ]
    assert "<text>auf &amp; &lt;davon&gt;</text><text>7<" in (root / "notebooks/de/art/map.svg").read_text()


def test_challenges_can_be_solved_one_at_a_time(root):
    page = Source(root / "course/01_stars.py").notebook(Catalogue("en"), solved={2})
    code = "\n".join(cell.source for cell in page.cells if cell.cell_type == "code")
    assert "SPEED = 1" in code and "        # Challenge 2:\n        world.stars += 3" in code


def test_a_source_without_answers_has_no_solution(root):
    write(root / "course/01_stars.py", re.sub(r".*# (BEGIN|END|INSTEAD).*\n", "", LESSON))
    built = build(root)
    assert not [file for file in built.files if "solutions" in file.parts[-2:]]
    assert root / "notebooks/de/solutions/01_stars.ipynb" in built.left_over()


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("course/locale/de.po", "Gut {who}", "Gut {wer}", "its {values} differ"),
        ("course/locale/de.po", 'msgstr "![A map](art/map', 'msgstr "![A map](art/karte', "its links differ"),
        ("course/01_stars.py", "![A star](art/star", "![A star](art/sun", "art/sun.svg, which is not there"),
        ("course/01_stars.py", "Speed: {", "The speed: {", "fuzzy"),
    ],
)
def test_a_fault_is_named_and_no_translation_is_lost(root, file, old, new, fault):
    edit(root / file, old, new)
    assert fault in "\n".join(build(root).faults)
    assert "Tempo" in (root / "course/locale/de.po").read_text("utf-8")


@pytest.mark.parametrize(("old", "new"), [("# END ANSWER\n\n", "\n"), ('f"Speed: {SPEED}"', "SPEED")])
def test_a_source_that_cannot_be_built_is_named(root, old, new):
    edit(root / "course/01_stars.py", old, new)
    with pytest.raises(ValueError, match=r"01_stars.*(BEGIN ANSWER 1|translate\(SPEED\))"):
        Build(root)


def test_a_catalogue_with_a_merge_conflict_is_named(root):
    edit(root / "course/locale/de.po", 'msgid "slow"', '<<<<<<< ours\nmsgid "slow"')
    with pytest.raises(ValueError, match=r"de\.po cannot be read"):
        Build(root)


def test_a_third_language_is_copied_to_the_usual_paths_and_plays(root, tmp_path_factory, monkeypatch):
    monkeypatch.setattr(lessons, "ORIGINALS", root)
    monkeypatch.setattr(launching, "ORIGINALS", root)
    monkeypatch.setenv("GAMEKIT_LANGUAGE", "en")
    copy = tmp_path_factory.mktemp("copy") / "notebooks"
    assert main(["copy", str(copy.parent), "--language", "de"]) == 0
    assert "# langsam" in cells(copy / "01_stars.ipynb")["SPEED"].source
    assert "# slow" in cells(copy / "en/01_stars.ipynb")["SPEED"].source
    assert "davon" in (copy / "art/map.svg").read_text("utf-8")
    script = "\n".join(cell.source for cell in read_notebook(copy / "solutions/01_stars.ipynb").code_cells)
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=copy, text=True)
    assert printed == """['Das "Tempo": 9', '5 Sterne'] Gut Ola\n"""


@pytest.mark.parametrize(("language", "other"), [("en", "pl"), ("pl", "en")])
def test_a_copy_has_its_language_at_the_top_for_good_and_every_link_holds(
    tmp_path, monkeypatch, language, other
):
    monkeypatch.setenv("GAMEKIT_LANGUAGE", "en")
    assert main(["copy", str(tmp_path), "--language", language]) == 0
    files = sorted(tmp_path.rglob("*"))
    assert main(["copy", str(tmp_path), "--language", other]) == 0
    assert sorted(tmp_path.rglob("*")) == files
    for folder, code in (("", language), (other, other)):
        page = (tmp_path / "notebooks" / folder / "00_start_here.ipynb").read_text("utf-8")
        assert f"set_language({json.dumps(json.dumps(code))[1:-1]})" in page
    for file in tmp_path.rglob("*.ipynb"):
        prose = "\n".join(cell.source for cell in cells(file).values() if cell.cell_type == "markdown")
        for link in links_in(prose):
            assert posixpath.exists(file.parent / link), (file, link)
