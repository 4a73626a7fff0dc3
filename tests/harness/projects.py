"""Pupils' projects, made from the starters."""

import json

from tests.harness.cells import NOTEBOOKS
from tests.harness.classes import FIRST_NAMES, code_cell, handed_in, write_files

STARTERS = sorted(file.stem for file in (NOTEBOOKS / "starters").glob("*.ipynb"))
FROM_NOTHING = """from gamekit import Game

def begin(w):
    w.clicks = 0

def paint(w, s):
    s.fill("teal")
    s.text(320, 200, f"Clicks: {w.clicks}", "white", 50)

def count(w, mouse):
    w.clicks += 1

Game(begin, paint, click=count)"""


def project_of(starter="my_game", edits=(), title=None, language="en", more=()):
    """As JSON. An edit is (old code, new code), and `more` are cells that come before the game's."""
    folder = NOTEBOOKS if language == "en" else NOTEBOOKS / language
    notebook = json.loads((folder / f"starters/{starter}.ipynb").read_bytes())
    cells = notebook["cells"]
    for cell in cells:
        cell["source"] = "".join(cell["source"])
    for old, new in edits:
        [cell] = [each for each in cells if each["cell_type"] == "code" and old in each["source"]]
        cell["source"] = cell["source"].replace(old, new)
    if title:
        cells[0]["source"] = f"# {title}"
    game = next(index for index, cell in enumerate(cells) if "game" in cell["metadata"].get("tags", ()))
    cells[game:game] = [code_cell(source, f"own-{n}") for n, source in enumerate(more)]
    return notebook


def plain_notebook(*sources):
    cells = [code_cell(source, f"cell-{n}") for n, source in enumerate(sources)]
    return {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}


def hand_in_of(notebook, pupil, name="my_game", **more):
    """By its file's name, for `write_files`."""
    return {f"{pupil} - {name}.ipynb": handed_in(notebook, pupil, notebook=f"{name}.ipynb", **more)}


def write_projects(folder, size):
    """Of every starter in turn, in both languages. Each has its pupil's name in its code."""
    for index in range(size):
        name = f"{FIRST_NAMES[index % len(FIRST_NAMES)]} {('Nowak', 'Wójcik')[index // len(FIRST_NAMES) % 2]}"
        starter, language = STARTERS[index % len(STARTERS)], "pl" if index % 3 == 0 else "en"
        notebook = project_of(starter, language=language, more=[f"AUTHOR = {name!r}"])
        write_files(folder, hand_in_of(notebook, name, starter))
