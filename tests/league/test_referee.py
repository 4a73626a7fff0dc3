"""A class's league: whose robots play, what a sandbox learns, and robots that try to cheat."""

import asyncio
import contextlib
import json
import os
import random

import pytest

from gamekit.classroom.commands import deno_sandboxes
from gamekit.classroom.league import referee
from gamekit.classroom.league.entries import Entry, entries_in
from gamekit.classroom.league.rules import read_rules
from gamekit.classroom.marking.finding import Finder
from gamekit.classroom.worker.robot import READY
from gamekit.cli import main
from gamekit.errors import UserError
from gamekit.export.sandbox import SandboxReport
from gamekit.lessons.originals import course_files
from gamekit.lessons.selection import Selection
from tests.harness.cells import NOTEBOOKS
from tests.harness.classes import as_bytes, handed_in, notebook_of, write_files
from tests.harness.league import (
    DICE_CELLS,
    LEAGUE,
    STRATEGIES,
    plain_notebook,
    robot_notebook,
    run_league,
    write_robots,
)
from tests.harness.marking import one_at_a_time

HALVING = STRATEGIES[1]
# Each robot that gains nothing plays as HALVING does, and so gets the Snail's score.
SNOOP = """
import gc, sys
from gamekit import World

def secrets():
    things, frame = gc.get_objects(), sys._getframe()
    while frame:
        things.append(dict(frame.f_locals))
        frame = frame.f_back
    things += gc.get_referents(*things)
    worlds = [each for each in things if isinstance(each, World)]
    seeds = [each for each in things if type(each) is int and 110 < each.bit_length() <= 128]
    return worlds + seeds

calls = []
"""
GUESSER = """
from gamekit.league.rounds import LeagueRound

guesses = [LeagueRound(league.rules, seed).world.coins for seed in range(100)]
gc.collect()
"""
PATCHER = """
import gamekit.league.rounds as rounds
rounds.LeagueRound.outcome = rounds.Standing.score = property(lambda self: 999)
HOP = 100
def move(world, square):
    world.score = 999
"""
LEAVER = """
import builtins, js, gamekit
builtins.left = js.left = gamekit.left = True
open("/tmp/left", "w").close()
"""
FINDER = """
import builtins, js, gamekit, os
FOUND = any(hasattr(each, "left") for each in (builtins, js, gamekit)) or os.path.exists("/tmp/left")
"""


def at_calls(lines):
    """HALVING, but for a line at some of its calls. A round has 60."""
    tests = "".join(f"if len(calls) == {call}:\n    {line}\n" for call, line in lines.items())
    return f"calls.append(0)\n{tests}{HALVING}"


# They play in this order, and each sandbox costs a second or two.
ROBOTS = {
    "A patcher": robot_notebook(f"coins[:] = [99] * 5\nprint('[\"move\", 1]')\n{HALVING}", PATCHER + LEAVER),
    "Clumsy": robot_notebook(at_calls({1: "while True: pass", 2: "return 101"}), "calls = []"),
    "Forger": robot_notebook(at_calls({130: "js.postMessage('[\"score\", 999]')"}), "import js\ncalls = []"),
    "Snoop": robot_notebook(
        at_calls({1: "assert not FOUND and coins not in guesses", 30: "assert not secrets()"}),
        SNOOP + GUESSER + FINDER,
        "pl",
    ),
    "Unreadable": robot_notebook("if here > 5\n    return 1"),
}
SEEDS = [random.Random(n).getrandbits(128) for n in range(3)]


def rules_of(file=NOTEBOOKS / f"{LEAGUE}.ipynb"):
    return asyncio.run(read_rules(file))


def entries_of(folder, rules=None):
    return entries_in(Finder(folder.parent).find([("", folder)]), rules or rules_of())


def play(rules, entries, sandbox):
    standings = asyncio.run(referee.play_league(rules, entries, SEEDS, one_at_a_time(sandbox)))
    return {each.name: each for each in standings}


@pytest.fixture
def dice(tmp_path):
    write_files(tmp_path, {"dice.ipynb": plain_notebook(*DICE_CELLS)})
    return tmp_path / "dice.ipynb"


@pytest.mark.slow
def test_no_robot_gains_by_cheating_and_a_mishap_costs_only_its_round(tmp_path):
    write_robots(tmp_path / "in", ROBOTS)
    real, sent = deno_sandboxes(1).sandbox, []

    async def watched(call):
        sent.append(call.argument)
        async with contextlib.aclosing(real(call)) as reports:
            line = None
            while True:
                sent.append(line := (yield await reports.asend(line)))

    standings = play(rules := rules_of(), entries_of(tmp_path / "in", rules)[0], watched)
    first, second, third = (outcome.score for outcome in standings["Snail"].outcomes)
    scores = {name: [outcome.score for outcome in standings[name].outcomes] for name in ROBOTS}
    assert min(first, second, third) > 0
    assert scores == {
        "A patcher": [first, second, third],
        "Clumsy": [0, 0, third],
        "Forger": [first, second, 0],
        "Snoop": [first, second, third],
        "Unreadable": [0, 0, 0],
    }, [each.faults for each in standings.values()]
    assert "not a move" in standings["Forger"].faults[0]
    stalled, illegal = standings["Clumsy"].faults
    assert stalled.startswith("Lost rounds: 1\nIn gold_robot, line 4 of its cell:\nwhile True: pass\n")
    assert illegal == "Lost rounds: 2\nThe robot returned 101, which is not one of the moves: 1, 2, 3, …, 100"
    assert "if here > 5\nSyntaxError" in standings["Unreadable"].faults[0]
    views = [json.loads(line) for line in sent if line and line.startswith("{")]
    assert {tuple(view) for view in views} == {("here", "lows", "highs", "coins")} and len(views) > 500
    assert not any(str(seed) in line for seed in SEEDS for line in filter(None, sent))


def test_seeds_are_new_each_time_and_too_many_to_try(dice):
    rules = rules_of(dice)
    random.seed(0)
    seeds = rules.fresh_seeds()
    random.seed(0)
    assert len({*seeds, *rules.fresh_seeds()}) == 20 and max(seeds) > 2**120


@pytest.mark.parametrize(
    ("mishap", "words"), [("stall", "more than 10 seconds"), ("crash", "crash"), ("memory", "memory")]
)
def test_a_round_that_ends_its_sandbox_is_lost_and_the_next_gets_a_new_one(dice, mishap, words):
    started, closed = [], []

    async def sandbox(call):
        started.append(call)
        try:
            yield SandboxReport(100, READY)
            while len(started) > 1:
                for move in ("roll", "bank"):
                    yield SandboxReport(100, json.dumps(["move", move]))
            if mishap == "memory":
                raise MemoryError
            for seconds in range(100, 200 if mishap == "stall" else 0):
                yield SandboxReport(seconds)
        finally:
            closed.append(call)

    ala = play(rules_of(dice), [Entry("Ala", [], {})], sandbox)["Ala"]
    assert [outcome.score > 0 for outcome in ala.outcomes] == [False, True, True]
    assert words in ala.faults[0] and len(started) == len(closed) == 2


def test_a_notebook_that_never_reaches_its_robot_is_tried_once(dice):
    started = []

    async def sandbox(call):
        started.append(call)
        for seconds in range(1000):
            yield SandboxReport(seconds)

    ala = play(rules_of(dice), [Entry("Ala", [], {})], sandbox)["Ala"]
    assert ala.lost == 3 and "before the robot could play" in ala.faults[0] and len(started) == 1


def test_a_robots_words_cannot_steer_a_terminal_or_fill_the_table(dice):
    async def sandbox(call):
        yield SandboxReport(0, json.dumps(["fault", "\x1b[2J" + "long\n" * 1000]))

    [fault] = play(rules_of(dice), [Entry("Ala", [], {})], sandbox)["Ala"].faults
    assert fault == "Lost rounds: 1, 2, 3\n[2Jlong\nlong\nlong"


def test_each_pupils_latest_robot_is_found_and_the_others_are_named(tmp_path):
    course = {name: data for name, data in course_files(Selection(False), "en").items() if "/12_" in name}
    course |= {"notebooks/art/a.svg": b"", "notebooks/challenges/a.py": b""}
    old, new = (robot_notebook(f"return {n}") for n in (11, 22))
    write_files(
        folder := tmp_path / "7a",
        {f"Ala/{name}": data for name, data in course.items()}
        | {
            f"Ala/notebooks/{LEAGUE}.ipynb": new,
            "Olek/second.ipynb": handed_in(new, "Olek", "2026-03-02T11:00:00Z", {"mine.py": b"X = 1"}),
            "Olek/first.ipynb": handed_in(old, "Olek", "2026-03-02T10:00:00Z"),
            "Ewa/ball.ipynb": notebook_of(),
            "Iga/robot.ipynb": as_bytes(new)[:999],
            "photo.png": b"",
        },
    )
    os.utime(folder / f"Ala/notebooks/{LEAGUE}.ipynb", (1e9, 1e9))
    entries, notes = entries_of(folder)
    assert [(each.pupil, "return 22" in str(each.cells), each.modules) for each in entries] == [
        ("Ala", True, {}),
        ("Olek", True, {"mine.py": b"X = 1"}),
    ]
    assert notes == [
        "Ewa: No robot was handed in.",
        "Iga: The file is damaged, and cannot be read as a notebook.",
    ]


def test_an_error_in_the_rules_is_the_teachers(tmp_path):
    broken = DICE_CELLS[0].replace("world.pot + die", "world.pot / 0")
    write_files(tmp_path, {"dice.ipynb": plain_notebook(broken)})
    with pytest.raises(UserError, match=r"rules fail:\nworld.pot = world.pot / 0\nZeroDivisionError"):
        play(rules_of(tmp_path / "dice.ipynb"), [], None)


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        (["in"], "No notebook with a function called gold_robot"),
        (["in", "--rules", "in/ala.ipynb"], "is a hand-in"),
        (["in", "--rules", "empty.ipynb"], "has no league"),
        (["in", "--rules", "old.html"], "cannot be read as a notebook"),
    ],
)
def test_the_command_refuses_before_any_robot_runs(dice, words, refusal, monkeypatch, capsys):
    ala = handed_in(plain_notebook("open('ran', 'w')", *DICE_CELLS), "Ala")
    write_files(dice.parent, {"in/ala.ipynb": ala, "old.html": b"old", "empty.ipynb": plain_notebook("1")})
    monkeypatch.chdir(dice.parent)
    monkeypatch.setenv("GAMEKIT_LANGUAGE", "en")
    assert main(["league", *words]) == 1
    assert refusal in capsys.readouterr().err and not [*dice.parent.rglob("ran")]


@pytest.mark.slow
def test_the_manuals_league_is_played_by_the_command(dice):
    rules, robot = DICE_CELLS
    own_module = handed_in(
        plain_notebook(rules, "from mine import LIMIT", robot.replace("10", "LIMIT")),
        "Żaneta Ł.",
        files={"mine.py": b"LIMIT = 15"},
    )
    broken = handed_in(plain_notebook(rules, robot.replace("pot >=", "pott >=")), "Olek N.")
    write_files(dice.parent / "in", {"a.ipynb": own_module, "b.ipynb": broken})
    result = run_league("in", "--rules", dice, "--language", "pl", "-o", "race.htm", cwd=dice.parent)
    assert result.returncode == 0, result.stderr
    rows = [line.split() for line in result.stdout.splitlines() if line[:4].strip() in ("1.", "2.", "3.")]
    assert {row[1] for row in rows[:2]} == {"Żaneta", "Timid"} and rows[2] == ["3.", "Olek", "N.", "0"]
    assert "Przegrane rundy: 1, 2," in result.stdout and "Python nie zna" in result.stdout
    assert (dice.parent / "race.htm").read_bytes().startswith(b"<!doctype html>")
