"""The hub's files agree with each other and with the course."""

import re

from gamekit.classroom.lessons import NOTEBOOKS, USUAL_FOLDER, course_files
from gamekit.classroom.selection import Selection
from tests.harness.cells import ROOT

README, DOCKERFILE, REQUIREMENTS = (
    (ROOT / "deploy" / name).read_text("utf-8") for name in ("README.md", "Dockerfile", "requirements.txt")
)


def test_the_image_the_chart_and_the_tests_have_one_hub():
    chart, series = re.search(r"chart (\S+) has JupyterHub (\d+\.\d+)", REQUIREMENTS).groups()
    assert f"\njupyterhub=={series}." in REQUIREMENTS
    assert "-r deploy/requirements.txt" in DOCKERFILE and not re.search(r"jupyterhub\W*=", DOCKERFILE, re.I)
    assert re.findall(r"--version (\S+)", README) == [chart]
    assert re.findall(r"JupyterHub (\d[\d.]*\d)", README) == [series]


def test_each_of_a_pupils_lessons_has_a_link():
    given = course_files(Selection(solutions=False), "en")
    lessons = sorted(name for name in given if re.fullmatch(rf"{NOTEBOOKS}/\d[^/]+\.ipynb", name))
    assert re.findall(rf"/hub/user-redirect/lab/tree/{USUAL_FOLDER}/(\S+)`", README) == lessons
