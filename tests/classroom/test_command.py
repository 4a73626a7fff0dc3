"""What the `gamekit` command does with its arguments."""

import json
import os
import signal
import subprocess
import sys

import nbformat
import pytest

from gamekit.classroom import lab, launching, lessons
from gamekit.cli import main
from tests.harness.commands import GAMEKIT

BALL = "notebooks/01_falling_ball.ipynb"


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """The arguments with which JupyterLab would have been opened."""
    calls = []
    monkeypatch.setattr(lab, "open_lab", lambda *arguments: calls.append(arguments))
    monkeypatch.chdir(tmp_path)
    return calls


def test_alone_it_lists_its_commands(capsys):
    assert main([]) == 0
    assert "{lab,copy,play,doctor,puzzle," in capsys.readouterr().out


def test_a_puzzle_is_made_and_its_exit_status_passed_on(tmp_path):
    (tmp_path / "words.txt").write_text("cat\ndog\n")
    make = ["puzzle", "make", str(tmp_path / "words.txt"), "-o", str(tmp_path / "pets.json")]
    assert main(make) == 0
    assert {word["t"] for word in json.loads((tmp_path / "pets.json").read_text())["words"]} == {"CAT", "DOG"}
    assert main(make) == 1


def test_lab_copies_the_lessons_and_stays_on_loopback(opened, tmp_path):
    assert main(["lab"]) == 0
    assert opened == [(tmp_path / "gamekit-lessons", launching.Listening("127.0.0.1", None, True), [])]
    assert (tmp_path / "gamekit-lessons" / BALL).is_file()


def test_a_port_is_not_taken_for_the_folder_and_other_options_go_to_jupyter(opened, tmp_path):
    main(["lab", "--port", "9000", "--no-browser", "--ServerApp.base_url=/a/", "mine"])
    listening = launching.Listening("127.0.0.1", 9000, False)
    assert opened == [(tmp_path / "mine", listening, ["--ServerApp.base_url=/a/"])]


def test_an_option_of_the_users_replaces_ours():
    assert launching.with_defaults(["--a=1", "--b=2"], ["--b=3"]) == ["--a=1", "--b=3"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["lab", "my", "lessons"], "unrecognised arguments: lessons"),
        (["lab", "--browser", "firefox"], "--name=value"),
        (["copy", "mine", "--force"], "unrecognised arguments: --force"),
        (["lab", "--port", "99999"], "from 1 to 65535"),
    ],
)
def test_bad_arguments_are_refused_before_anything_is_made(opened, tmp_path, arguments, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert cause in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_the_language_reaches_the_messages_and_the_kernels(opened, capsys):
    main(["lab", "--language", "pl"])
    assert os.environ["GAMEKIT_LANGUAGE"] == "pl"
    assert "Lekcje są w folderze" in capsys.readouterr().out


@pytest.mark.parametrize(
    "words", ["--language pl --help", "mark -h --language=pl", "--language pl puzzle make -h"]
)
def test_the_help_is_in_the_language_that_is_asked_for(words, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(words.split())
    said = capsys.readouterr().out
    assert said.startswith("użycie: gamekit") and "pokaż tę pomoc" in said
    assert not {"the", "show", "options:", "positional"} & {*said.split()}


def test_the_language_may_come_before_the_command(opened, capsys):
    assert main(["--language", "pl", "lab"]) == 0 and os.environ["GAMEKIT_LANGUAGE"] == "pl"
    assert main(["--language", "xx", "doctor"]) == 1
    assert "no catalogue for the language 'xx'" in capsys.readouterr().err


def test_a_teachers_own_language_is_found_beside_the_notebooks(opened, tmp_path, capsys):
    assert main(["lab", "mine", "--language", "de"]) == 1
    assert "Choose one of: en, pl" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
    catalogue = tmp_path / "mine/notebooks/locale/de/mine.po"
    catalogue.parent.mkdir(parents=True)
    catalogue.write_text('msgid "The lessons are in {folder}"\nmsgstr "Die Lektionen sind in {folder}"\n')
    assert main(["lab", "mine", "--language", "de"]) == 0
    assert "Die Lektionen" in capsys.readouterr().out


def test_an_unknown_language_in_the_environment_is_named(capsys):
    os.environ["GAMEKIT_LANGUAGE"] = "xx"
    assert main(["doctor"]) == 1
    assert capsys.readouterr().err.startswith("GAMEKIT_LANGUAGE: There is no catalogue for the language 'xx'")


def test_polish_letters_survive_a_pipe_to_which_windows_gives_a_western_code_page(tmp_path):
    variables = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [*GAMEKIT, "copy", tmp_path / "żółw"], env=variables, capture_output=True, check=True
    )
    assert str(tmp_path / "żółw") in done.stdout.decode()


# Presses Ctrl+C while the package is being loaded, and then starts the command in one of its two ways.
INTERRUPTING = """
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, about: about[:1] == ("gamekit.game",) and signal.raise_signal(signal.SIGINT))
"""


@pytest.mark.parametrize(
    "start",
    [
        "sys.argv = ['bin/gamekit']; import gamekit.cli",
        "sys.orig_argv = ['python', '-m', 'gamekit']; runpy.run_module('gamekit')",
    ],
)
def test_ctrl_c_at_start_up_gives_no_traceback(start):
    done = subprocess.run([sys.executable, "-c", INTERRUPTING + start], capture_output=True)
    # On Windows, the C library ends the program with 3.
    assert (done.returncode, done.stderr) == (3 if os.name == "nt" else -signal.SIGINT, b"")


def test_a_name_with_a_space_is_not_taken_for_two_folders(opened, tmp_path, capsys):
    assert main(["copy", "my", "lessons"]) == 1
    assert "quotes" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_server_on_every_address_tells_the_one_for_other_computers(monkeypatch, capsys):
    monkeypatch.setattr("socket.gethostname", lambda: "teacher")
    assert launching.announce("0.0.0.0", 8866, "/", "a b") == "http://127.0.0.1:8866/?token=a+b"
    assert "http://teacher:8866/?token=a+b" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "is missing"),
        (b"{", "cannot be read as a notebook"),
        (b"[]", "cannot be read as a notebook"),
        (b"{}", "cannot be read as a notebook"),
        (b"\xff\xfe", "cannot be read as a notebook"),
        (nbformat.writes(nbformat.v4.new_notebook()).encode(), "has no game"),
    ],
)
def test_play_names_a_lesson_that_it_cannot_serve(tmp_path, content, cause, capsys):
    lessons.copy_missing(tmp_path)
    (tmp_path / BALL).unlink()
    if content:
        (tmp_path / BALL).write_bytes(content)
    assert main(["play", str(tmp_path)]) == 1
    assert f"{tmp_path / BALL} {cause}" in capsys.readouterr().err
