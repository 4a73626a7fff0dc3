"""The files that marking writes. Nothing is run here."""

import errno
import itertools
import os
from pathlib import Path

import pytest

from gamekit.classroom.marking import tables
from gamekit.classroom.marking.feedback import SIGNATURE
from gamekit.classroom.marking.outputs import Outputs
from gamekit.errors import UserError
from tests.harness.classes import write_files

OLD, NEW = (f"{SIGNATURE}{age}".encode() for age in ("old", "new"))
EARLIER = {
    "marks.csv": b"old",
    "marks-feedback/Ala.html": OLD,
    "marks-feedback/Ela.html": OLD,
    "marks-feedback/notes.txt": b"mine",
}


def contents_of(folder):
    return {x.relative_to(folder).as_posix(): x.is_file() and x.read_bytes() for x in folder.rglob("*")}


@pytest.mark.parametrize("earlier", [{}, EARLIER], ids=["first", "again"])
@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()], ids=repr)
def test_a_failure_at_any_step_leaves_the_earlier_results_whole(tmp_path, monkeypatch, earlier, failure):
    write_files(tmp_path, earlier)
    before, steps_left = contents_of(tmp_path), 0

    def failing(step):
        def take(*values):
            nonlocal steps_left
            if (steps_left := steps_left - 1) == 0:
                raise failure
            return step(*values)

        return take

    for owner, name in (Path, "write_bytes"), (Path, "rename"), (os, "fsync"):
        monkeypatch.setattr(owner, name, failing(getattr(owner, name)))
    for step in itertools.count(1):
        steps_left = step
        try:
            Outputs(tmp_path / "marks.csv", force=True).write(b"new", {"Ala.html": NEW, "Ola.html": NEW})
            break
        except (UserError, KeyboardInterrupt) as error:
            assert error is failure or "No space left" in str(error)
            assert contents_of(tmp_path) == before
    assert step > 5
    assert contents_of(tmp_path) == {
        "marks.csv": b"new",
        "marks-feedback": False,
        "marks-feedback/Ala.html": NEW,
        "marks-feedback/Ola.html": NEW,
    } | {name: content for name, content in earlier.items() if content == b"mine"}


@pytest.mark.parametrize(
    ("suffix", "headings"),
    [(".xlsx", "uczeń lekcja rozwiązane na uwagi plik 1"), (".csv", "pupil lesson solved of problem file 1")],
)
def test_in_polish_only_a_workbooks_headings_are_polish(tmp_path, polish, suffix, headings):
    table = [[*tables.COLUMNS, "1"], ["file", "lesson", 1, 8, None, "a.ipynb", 1]]
    (file := tmp_path / f"marks{suffix}").write_bytes(tables.table_file(table, suffix))
    values = ["file", "lesson", "1", "8", "", "a.ipynb", "1"]
    assert tables.read_table(file) == [dict(zip(headings.split(), values, strict=True))]
