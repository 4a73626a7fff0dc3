"""What the sdist and the wheel carry."""

import tarfile
import zipfile

from gamekit.classroom.lessons import copy_missing
from tests.harness.installs import build, copy_project


def test_both_carry_every_lesson_file_and_no_leftovers(tmp_path):
    project = copy_project(tmp_path / "project")
    for leftover in ("notebooks/.ipynb_checkpoints/a.ipynb", "gamekit-lessons/notebooks/mine.ipynb"):
        (project / leftover).parent.mkdir(parents=True, exist_ok=True)
        (project / leftover).write_text("{}")
    wheel = build(project, tmp_path / "dist")
    with zipfile.ZipFile(wheel) as packed, tarfile.open(next(wheel.parent.glob("*.tar.gz"))) as source:
        in_wheel, in_sdist = packed.namelist(), [name.partition("/")[2] for name in source.getnames()]
    lessons = set(copy_missing(tmp_path / "copy").new)
    assert {
        name.removeprefix("gamekit/lessons/")
        for name in in_wheel
        if name.count("/") > 2 and "/lessons/" in name
    } == lessons
    assert lessons <= set(in_sdist)
    assert not [name for name in in_sdist if "checkpoints" in name or "gamekit-lessons" in name]
    code = [name for name in in_wheel if ".dist-info/" not in name and "/labextensions/gamekit/" not in name]
    assert {name.partition("/")[0] for name in code} == {"gamekit"}
    assert "gamekit/classroom/jupyter/voila/templates/gamekit/index.html.j2" in in_wheel
