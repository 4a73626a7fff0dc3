"""A function that another process calls."""

import os
from functools import partial

import pytest

from gamekit.errors import UserError
from gamekit.export.subprocess_job import SubprocessJob
from tests.harness.server import wait_until


def test_it_runs_in_its_folder_and_a_crash_is_named(tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit")
    assert SubprocessJob(os.getcwd, tmp_path).wait(60) == str(tmp_path.resolve())
    with pytest.raises(UserError, match="ValueError: invalid literal"):
        SubprocessJob(partial(int, "x")).wait(60)


def test_its_progress_can_be_read_while_it_runs_and_it_can_be_stopped():
    job = SubprocessJob(partial(exec, "print('[1/2] żółw'); import time; time.sleep(99)"))
    wait_until(lambda: job.output == "[1/2] żółw\n")
    assert job.is_running
    with pytest.raises(TimeoutError):
        job.wait(0)
    assert not job.is_running
