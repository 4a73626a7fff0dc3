"""The project as Windows' git and macOS leave it on a disk."""

import json
import shutil
import sys

import pytest

from tests.harness.cells import ROOT
from tests.harness.installs import commit_all, copy_project, run

# The start of an AppleDouble file.
APPLE_DOUBLE = b"\0\5\x16\7\0\2\0\0Mac OS X        \xff\xfe"
# Run in a copy of the project. It prints what must not depend on how that was copied.
DESCRIBE = """
import json, pathlib, zipfile, io
import gamekit
from gamekit.classroom.teacher_page.kits import page_kit
from gamekit.export.game_archive import digest
from gamekit.export.link import shipped_files
from gamekit.lessons.selection import fingerprint
from gamekit.site.contents import read_course
from gamekit.stream.page import page_script

here = pathlib.Path.cwd()
assert pathlib.Path(gamekit.__file__).is_relative_to(here)
gamekit.set_language("pl")
lessons = read_course(here, "pl", True).files
print(json.dumps({
    "polish": gamekit.translate("Full screen"),
    "digests": {name: digest(content) for name, content in shipped_files().items()},
    "lessons": {name: fingerprint(name, content) for name, content in lessons.items()},
    "script": page_script(),
    "kit": zipfile.ZipFile(io.BytesIO(page_kit(here))).namelist(),
}))
"""


@pytest.mark.skipif(not shutil.which("git"), reason="there is no git")
def test_a_clone_keeps_its_line_ends_though_git_is_set_to_change_them(tmp_path):
    project = tmp_path / "project"
    shutil.copytree(ROOT / "puzzles", project)
    shutil.copy(ROOT / ".gitattributes", project)
    run("git", "-c", "core.autocrlf=true", "clone", commit_all(project), tmp_path / "clone")
    cloned = [file.read_bytes() for file in (tmp_path / "clone").glob("*.json")]
    assert cloned and not any(b"\r" in content for content in cloned)


@pytest.mark.slow
def test_a_copy_with_crlf_and_a_hidden_twin_of_each_file_is_the_same_project(tmp_path):
    project = copy_project(tmp_path / "project")
    for file in [*project.rglob("*")]:
        file.with_name(f"._{file.name}").write_bytes(APPLE_DOUBLE)
        if file.is_file() and b"\0" not in (content := file.read_bytes()):
            file.write_bytes(content.replace(b"\n", b"\r\n"))
    found, clean = (json.loads(run(sys.executable, "-c", DESCRIBE, cwd=each)) for each in (project, ROOT))
    assert found == clean and found["polish"] == "Pełny ekran"
