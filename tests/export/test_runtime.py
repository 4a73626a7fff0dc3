"""Fetching Pyodide."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import run
from gamekit.errors import UserError
from gamekit.export import runtime
from tests.harness.classes import write_files


@pytest.fixture
def deno(tmp_path, monkeypatch):
    """An empty cache, and a Deno that fetches `deno.files`, or fails if there are none."""

    def fetch(_command, env, **_options):
        fake.calls += 1
        write_files(Path(env["DENO_DIR"], "npm/registry/pyodide", runtime.VERSION), fake.files)
        return subprocess.CompletedProcess([], int(not fake.files), b"", b"error: dns error\nmore")

    fake = SimpleNamespace(files=runtime.package_files(), calls=0)
    monkeypatch.setenv("GAMEKIT_CACHE", str(tmp_path))
    monkeypatch.setattr(subprocess, "run", fetch)
    return fake


def test_it_is_fetched_once_and_again_only_if_the_cache_is_damaged(deno, tmp_path):
    assert runtime.package_files() == runtime.package_files() == deno.files and deno.calls == 1
    (tmp_path / runtime.ARCHIVE).write_bytes((tmp_path / runtime.ARCHIVE).read_bytes()[:-5000])
    assert runtime.package_files() == deno.files and deno.calls == 2


@pytest.mark.parametrize(
    ("files", "message"),
    [({"pyodide.mjs": b"other"}, "not the one expected"), ({}, "(?s)dns.*-m gamekit fetch")],
)
def test_a_wrong_or_failed_download_is_refused_and_not_kept(deno, tmp_path, files, message):
    deno.files = files
    with pytest.raises(UserError, match=message):
        runtime.package_files()
    assert list(tmp_path.iterdir()) == []


def test_where_deno_does_not_run_a_page_gets_sources_and_they_are_not_cached(deno, tmp_path, monkeypatch):
    runtime.package_files()
    monkeypatch.setitem(sys.modules, "deno", None)
    assert runtime.compiled({"a.py": b"x = 1"}, "/bundle", []) == {"a.py": b"x = 1"}
    assert [file.name for file in tmp_path.iterdir()] == [runtime.ARCHIVE]


def test_without_deno_the_message_gives_the_command(deno, monkeypatch):
    monkeypatch.setitem(sys.modules, "deno", None)
    with pytest.raises(UserError, match="-m pip install deno"):
        runtime.package_files()


def test_the_games_open_though_pyodide_cannot_be_fetched(tmp_path, monkeypatch):
    ran = []
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run, "install", lambda _target: None)
    monkeypatch.setattr(run, "python", lambda *words: ran.append(words[-1]) or int(words[-1] == "fetch"))
    assert (run.main([]), run.main([])) == (0, 0)
    assert ran[-3:] == ["fetch", "lab", "lab"]
