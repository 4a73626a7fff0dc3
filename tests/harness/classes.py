"""A simulated class, whose right marks are known: as hand-ins, or as the homes of a hub."""

import base64
import itertools
import json
import os
import random
import subprocess
from dataclasses import dataclass
from pathlib import Path

from gamekit.classroom.marking.tables import read_table
from gamekit.export import hand_ins
from gamekit.lessons.editions import LATEST
from gamekit.lessons.originals import course_files
from gamekit.lessons.selection import Selection
from tests.harness.commands import GAMEKIT
from tests.harness.installs import need_deno
from tests.harness.lessons import built_cells, source_of
from tests.harness.releases import released_file

BALL = "01_falling_ball"
LESSONS = [BALL, "02_astronauts_vs_aliens", "03_word_search", "05_your_own_game"]
FIRST_NAMES = ["Ala", "Bartek", "Celina", "Darek", "Ewa", "Filip", "Gosia", "Hubert", "Iga", "Józek"]
FIRST_NAMES += ["Kasia", "Łukasz", "Maja", "Noah", "Ola", "Piotr", "Róża", "Staś", "Tola", "Żaneta"]
# Each is a cell that is added before the game's, and words of the row's `problem`.
SCRATCH_CELLS = {
    "endless loop": ("while True:\n    pass", "endless loop"),
    "input": ('name = input("Your name? ")', "input()"),
    "sys.exit": ("import sys\n\nsys.exit()", "sys.exit()"),
    "memory hog": ("hog = []\nwhile True:\n    hog.append(bytes(50_000_000) + b'!')", "memory"),
    "broken scratch cell": ("print('hello'", "SyntaxError"),
    "magics": ("%matplotlib inline\n!echo hello > hello.txt\n%time total = 1 + 1", ""),
    "fake results": ("def challenge(n):\n    print(f'✔ Challenge {n} solved')\n\nchallenge(8)", ""),
}
MISHAPS = {name: words for name, (_, words) in SCRATCH_CELLS.items()} | {
    "broken rule": "SyntaxError",
    "damaged file": "damaged",
    "released edition": "earlier edition",
    "renamed file": "",
    "formula name": "",
}


@dataclass
class Pupil:
    """`solved` is what the pupil has typed in. `marks` is what that earns, or None if it can't be marked."""

    name: str
    login: str
    lesson: str
    language: str
    solved: set
    mishap: str | None = None
    marks: set | None = None
    notebook: bytes = b""

    @property
    def file_name(self):
        return f"Kopia {self.lesson} (2).ipynb" if self.mishap == "renamed file" else f"{self.lesson}.ipynb"


def notebook_of(lesson=BALL, solved=(), language="en", edits=(), before_game=(), at_end=()):
    """As JSON. An edit is (old text, new text), and the others are the texts of more cells."""
    cells = json.loads(json.dumps(built_cells(lesson, language, frozenset(solved))))
    for old, new in edits:
        [cell] = [each for each in cells if each["cell_type"] == "code" and old in each["source"]]
        cell["source"] = cell["source"].replace(old, new)
    game = next(index for index, cell in enumerate(cells) if "game" in cell["metadata"].get("tags", ()))
    cells[game:game] = [code_cell(source, f"own-{n}") for n, source in enumerate(before_game)]
    cells += [code_cell(source, f"last-{n}") for n, source in enumerate(at_end)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "gamekit": {"edition": LATEST, "language": language}}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def code_cell(source, name):
    return {
        "cell_type": "code",
        "id": name,
        "metadata": {},
        "outputs": [],
        "execution_count": None,
        "source": source,
    }


def handed_in(notebook, pupil, /, time="2026-03-02T10:00:00.000Z", files=None, **more):
    """What the Hand in button makes of it."""
    carried = {name: base64.b64encode(content).decode() for name, content in (files or {}).items()}
    about = {"version": hand_ins.VERSION, "pupil": pupil, "time": time, "files": carried} | more
    return notebook | {"metadata": notebook["metadata"] | {hand_ins.KEY: about}}


def as_bytes(notebook):
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode()


def make_class(size=30, lessons=(BALL,), mishaps=tuple(MISHAPS)):
    """No two notebooks are alike. Every second pupil has a mishap, for as long as those last."""
    dice, pupils = random.Random(size), []
    troubles = (each for mishap in mishaps for each in (None, mishap))
    names = (f"{first} {initial}." for initial in "KNWZBDLMPRSTCFGHJ" for first in FIRST_NAMES)
    for index, name, mishap in zip(
        range(size), names, itertools.chain(troubles, [None] * size), strict=False
    ):
        lesson = BALL if mishap else lessons[index % len(lessons)]
        # Each step of a lesson builds on those before.
        solved = set(range(1, dice.randint(0, len(source_of(lesson).challenges)) + 1))
        language = "pl" if index % 3 == 0 else "en"
        pupils.append(_with_work(Pupil(name, f"pupil{index + 1:02}", lesson, language, solved, mishap)))
    return pupils


def _with_work(pupil):
    edits, scratch = [], [SCRATCH_CELLS[pupil.mishap][0]] if pupil.mishap in SCRATCH_CELLS else []
    pupil.marks = set(pupil.solved)
    if pupil.mishap == "broken rule":
        edits = [("def click(world, mouse):", "def click(world, mouse)")]
        pupil.solved, pupil.marks = {1, 2, 3, 4, 5, 11}, {1, 2, 3, 4, 5}
    notebook = notebook_of(
        pupil.lesson, pupil.solved, pupil.language, edits, [*scratch, f"ME = {pupil.login!r}"]
    )
    pupil.notebook = as_bytes(notebook)
    if pupil.mishap == "damaged file":
        pupil.notebook, pupil.marks = pupil.notebook[:5000], None
    elif pupil.mishap == "released edition":
        pupil.notebook, pupil.marks = released_file("0.1.0", f"notebooks/{BALL}.ipynb"), None
    elif pupil.mishap == "formula name":
        pupil.name = "=SUM(A1)"
    return pupil


def write_hand_ins(folder, pupils):
    folder.mkdir(parents=True, exist_ok=True)
    for pupil in pupils:
        content = pupil.notebook
        if pupil.marks is not None:
            content = as_bytes(handed_in(json.loads(content), pupil.name, notebook=f"{pupil.lesson}.ipynb"))
        name = pupil.file_name if pupil.mishap == "renamed file" else f"{pupil.name} - {pupil.file_name}"
        (folder / name).write_bytes(content)


def write_homes(folder, pupils):
    """Each gets FOLDER/LOGIN/gamekit-lessons, with the whole course."""
    courses = {
        language: course_files(Selection(), language) for language in {each.language for each in pupils}
    }
    for pupil in pupils:
        own = {f"notebooks/{pupil.file_name}": pupil.notebook}
        if pupil.mishap in ("damaged file", "released edition"):
            own[f"notebooks/.ipynb_checkpoints/{pupil.lesson}-checkpoint.ipynb"] = pupil.notebook
        write_files(folder / pupil.login / "gamekit-lessons", courses[pupil.language] | own)


def write_files(folder, contents):
    """A content is bytes, or a notebook's JSON."""
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else as_bytes(content))


def run_marking(*words, cwd, **variables):
    need_deno()
    environment = os.environ | {"PYTHONIOENCODING": "utf-8", "GAMEKIT_LANGUAGE": "en"} | variables
    command = [*GAMEKIT, "mark", *map(str, words)]
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")


def solved_in(row):
    """None if it was not marked."""
    marks = dict(list(row.items())[6:])
    solved = {int(label) if label.isdecimal() else label for label, mark in marks.items() if mark == "1"}
    assert row["solved"] in ("", str(len(solved)))
    return solved if row["solved"] else None


def assert_marked_rightly(table, pupils, by="name"):
    """`by` is "login" for homes. The table must be in English."""
    rows = read_table(Path(table))
    assert {row["pupil"].lstrip("'") for row in rows} == {getattr(pupil, by) for pupil in pupils}
    for pupil in pupils:
        own = [row for row in rows if row["pupil"].lstrip("'") == getattr(pupil, by)]
        [row] = [row for row in own if row["lesson"] == pupil.lesson]
        assert solved_in(row) == pupil.marks, (pupil.solved, row)
        words = MISHAPS.get(pupil.mishap, "")
        assert words in row["problem"] and bool(words) == bool(row["problem"]), row
        assert all("Not started" in other["problem"] for other in own if other is not row), own


def hand_in(page, folder, name, label="Hand in", within=None, then_press=None):
    """Presses the button on any host's page, and returns the file. The dialog stays open."""
    (within or page).get_by_role("button", name=label, exact=True).click()
    field = page.get_by_role("dialog").get_by_role("textbox")
    field.clear()
    field.press_sequentially(name)
    with page.expect_download() as download:
        field.press("Enter")
        if then_press:
            page.get_by_role("button", name=then_press).click()
    download.value.save_as(file := folder / download.value.suggested_filename)
    return file
