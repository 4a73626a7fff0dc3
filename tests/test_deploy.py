"""The hub's files agree with each other."""

import re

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
