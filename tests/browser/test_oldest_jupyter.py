"""The tests marked `core`, on a school hub's older Jupyter, where widget callbacks use another thread."""

import os
import re
import sys

import pytest

from tests.harness.cells import ROOT
from tests.harness.installs import Environment, copy_project, run

pytestmark = pytest.mark.slow

OLDEST = ("jupyterlab==4.4.9", "ipykernel==7.0.1")


def test_the_core_passes_on_jupyterlab_4_4_with_ipykernel_7_0(browser, tmp_path):
    environment = Environment(tmp_path / "old").create(copy_project(tmp_path / "project"), *OLDEST)
    variables = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    variables["GAMEKIT_TEST_PYTHON"] = environment.program("python")
    # This kernel can hang by itself until gamekit is imported, which a lesson does in its first cell.
    (tmp_path / "first.py").write_text(f"import gamekit\nopen({str(tmp_path / 'imported')!r}, 'w').close()")
    variables["PYTHONSTARTUP"] = str(tmp_path / "first.py")
    options = [
        "--timeout=120",
        "-m",
        "core",
        "-q",
        "--tb=short",
        "-p",
        "no:cacheprovider",
        f"--basetemp={tmp_path / 'runs'}",
    ]
    report = run(sys.executable, "-m", "pytest", "tests/browser", *options, cwd=ROOT, env=variables)
    assert int(re.search(r"(\d+) passed", report)[1]) >= 10 and "skipped" not in report
    assert (tmp_path / "imported").exists()
    logs = [log.read_text("utf-8") for log in tmp_path.glob("runs/*/server.log")]
    assert logs and all(str(environment.folder) in log for log in logs)
