"""run.py, with its child processes only noted."""

import sys
from types import SimpleNamespace
from unittest import mock

import pytest

import run


@pytest.fixture
def ran(tmp_path, monkeypatch):
    commands = []
    (tmp_path / "python").touch()
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(run, "mark_of", lambda target: tmp_path / f"installed-{target}-mark")
    monkeypatch.setattr(run, "python", lambda *words: commands.append(words) or 0)
    return commands


def on_windows(monkeypatch, letters, long_paths):
    registry = mock.MagicMock()
    registry.QueryValueEx.side_effect = [FileNotFoundError if long_paths is None else (long_paths, 4)]
    monkeypatch.setitem(sys.modules, "winreg", registry)
    monkeypatch.setattr(
        run, "sys", SimpleNamespace(platform="win32", exit=sys.exit, version_info=sys.version_info)
    )
    monkeypatch.setattr(run, "ROOT", run.Path("x" * letters))


@pytest.mark.parametrize("arguments", [[], ["site"], ["test"]])
@pytest.mark.parametrize("long_paths", [0, None])
def test_on_windows_too_long_a_path_is_named_before_anything_is_done(ran, monkeypatch, arguments, long_paths):
    on_windows(monkeypatch, 98, long_paths)
    with pytest.raises(SystemExit, match=r"(?s)has 98 characters.*Move it to a shorter one"):
        run.main(arguments)
    assert ran == []


@pytest.mark.parametrize(("letters", "long_paths"), [(97, 0), (200, 1)])
def test_a_path_that_windows_can_take_is_set_up(ran, monkeypatch, letters, long_paths):
    on_windows(monkeypatch, letters, long_paths)
    assert run.main([]) == 0
    assert ran[-1] == ("-m", "gamekit", "lab")


def test_site_installs_its_extra_once_and_serves(ran):
    for _ in range(2):
        run.main(["site", "--no-solutions"])
    assert [words[-1] for words in ran if "install" in words] == [".[web]"]
    assert ran[-1] == ("-m", "gamekit", "site", str(run.ROOT / "gamekit-site"), "--serve", "--no-solutions")


@pytest.mark.parametrize("words", [["--language", "pl"], ["site", "--language=PL"], []])
def test_its_messages_are_in_the_language_that_was_asked_for(ran, monkeypatch, capsys, words):
    monkeypatch.setenv("GAMEKIT_LANGUAGE", "en" if words else "pl")
    monkeypatch.setattr(sys, "argv", ["run.py", *words])
    run.main(words)
    assert capsys.readouterr().out.startswith("Instaluję w folderze .venv.")
    on_windows(monkeypatch, 98, 0)
    with pytest.raises(SystemExit, match=r"za długa \(znaków: 98\)"):
        run.main(["test"])
