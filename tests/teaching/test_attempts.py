"""What counts as a try, and at which challenge, with the first lesson's own cells."""

import json
import re
import subprocess
import sys

import pytest

from gamekit.teaching import record as records
from gamekit.teaching.attempts import Attempts
from gamekit.teaching.record import RECORD, Record, TooNew, read_record, update_record
from gamekit.teaching.scoreboard import Scoreboard
from tests.harness.cells import Cells, code_cells

pytestmark = pytest.mark.usefixtures("in_notebooks")
BALL = "challenges.v3.falling_ball"


class Notebook:
    """A page and its kernel. Run All goes as far as the game."""

    def __init__(self, folder):
        self.file, self.now, self.batch = folder / RECORD, 1_000_000, 0
        self.sources = {}
        for cell in code_cells("01_falling_ball.ipynb"):
            self.sources[cell.id] = cell.source.replace("game.beside()", "")
            if "game" in cell.tags:
                break
        self.restart()

    def restart(self, name="01.ipynb"):
        self.names, self.board = Cells(), None
        self.attempts = Attempts(name, lambda change: update_record(self.file, change), lambda: self.now)

    def type(self, old, new):
        [cell] = [cell for cell, source in self.sources.items() if old in source]
        self.sources[cell] = self.sources[cell].replace(old, new)
        return cell

    def edit(self, old, new):
        self.run(self.type(old, new))

    def run_all(self):
        self.run(*self.sources)

    def run(self, *cells):
        self.batch, self.now = self.batch + 1, self.now + 60
        for cell in cells:
            source, error = self.sources[cell], None
            card = re.fullmatch(r"challenge\((\d+)\)", source)
            try:
                self.names.run("" if card else source, cell)
            except Exception as failure:
                error = failure
            challenges = self.names.challenge.__self__
            if card:
                self.board = self.board or Scoreboard(challenges, self.names)
                self.attempts.card_shown((BALL, int(card[1])), bool(challenges[int(card[1])].exercise))
            said = type(error).__name__ if error else ""
            self.attempts.cell_ran(cell, source, self.batch, said)
            if error:
                break
        if self.board:
            list(self.board.judge())
            self.attempts.judged(self.board.challenges, self.board.standings)

    def entry(self, number):
        return read_record(self.file).entry((BALL, number))

    @property
    def tries(self):
        return {
            number: each.tries for (_, number), each in read_record(self.file).entries.items() if each.tries
        }


@pytest.fixture
def page(tmp_path):
    page = Notebook(tmp_path)
    page.run_all()
    return page


def test_run_all_a_restart_and_an_unchanged_cell_are_no_tries_and_write_nothing(page):
    before = page.file.read_bytes(), page.file.stat().st_ino
    page.run_all()
    page.run("settings")
    page.edit("JUMP = 130", "# Mine\nJUMP  =  130")
    page.restart()
    page.run_all()
    assert page.tries == {}
    assert (page.file.read_bytes(), page.file.stat().st_ino) == before


def test_an_edit_is_a_try_at_the_card_below_it_and_no_other(page):
    page.edit("RADIUS = 60", "RADIUS = 100")
    first = page.now
    assert page.tries == {1: 1} and "200" in page.entry(1).saw
    page.edit("        win(world)", "        win(world)\n    world.same_verdict = 1")
    page.edit("RADIUS = 100", "RADIUS = 90")
    entry = page.entry(1)
    assert page.tries == {1: 2, 6: 1}
    assert (entry.solved, entry.since, entry.solved_at, entry.saw) == (True, first, page.now, "")
    page.edit("TARGET_SCORE = 5", "TARGET_SCORE = 6")
    assert page.tries == {1: 2, 6: 1}
    page.edit("RADIUS = 90", "RADIUS = 20")
    assert (page.entry(1).solved, page.entry(1).solved_at) == (False, entry.solved_at)


@pytest.mark.parametrize("is_restarted", [False, True])
def test_edit_then_run_all_is_one_try_at_each_challenge_that_was_edited(page, is_restarted):
    page.type("SPEED_UP = 10", "SPEED_UP = 15")
    page.type("points = 1", "points = 3")
    for _ in range(2):
        if is_restarted:
            page.restart()
        page.run_all()
        assert page.tries == {3: 1, 7: 1}


@pytest.mark.parametrize(("fault", "error"), [(" +", "SyntaxError"), (" + oops", "NameError")])
def test_a_cell_that_fails_is_one_try_and_undoes_nothing_else(page, fault, error):
    page.edit("RADIUS = 60", "RADIUS = 90")
    page.edit("SPEED_UP = 10", f"SPEED_UP = 10{fault}")
    page.run("speed")
    page.run_all()
    page.restart()
    page.run_all()
    assert (page.tries, page.entry(3).saw, page.entry(1).solved) == ({1: 1, 3: 1}, error, True)
    page.type(fault + "  #", "  #")
    page.run_all()
    assert page.tries == {1: 1, 3: 2} and error not in page.entry(3).saw


def test_an_edit_counts_for_each_unsolved_card_under_its_cell(tmp_path):
    page = Notebook(tmp_path)
    cells = list(page.sources.items())
    cells.insert(list(page.sources).index("challenge-1") + 1, ("second card", "challenge(4)"))
    page.sources = dict(cells)
    page.run_all()
    page.edit("RADIUS = 60", "RADIUS = 90")
    assert page.tries == {1: 1, 4: 1}
    page.edit("JUMP = 130", "JUMP = 100")
    assert page.tries == {1: 1, 4: 2}


def test_cells_that_are_run_one_by_one_or_out_of_order_keep_their_cards(tmp_path):
    page = Notebook(tmp_path)
    for cell in list(page.sources)[:3]:
        page.run(cell)
    page.edit("RADIUS = 60", "RADIUS = 70")
    page.run_all()
    page.run("speed")
    page.run("challenge-1")
    page.edit("SPEED_UP = 10", "SPEED_UP = 15")
    assert page.tries == {1: 1, 3: 1}


def test_an_edit_elsewhere_is_no_try_but_what_it_solves_is_recorded(page):
    page.edit("DRIFT = 60", "DRIFT = 70")
    page.edit("world.seconds = 0", "world.seconds = 1 / 0")
    page.edit("1 / 0", "0")
    page.sources["mine"] = "START_SPEED = 30\nSPEED_UP = 20"
    page.run("mine")
    assert (page.tries, page.entry(3).solved) == ({}, True)


def test_another_copy_of_the_lesson_makes_no_tries_and_a_long_pause_starts_the_clock_again(page):
    page.edit("RADIUS = 60", "RADIUS = 70")
    page.type("RADIUS = 70", "RADIUS = 60")
    page.restart("pl/01.ipynb")
    page.run_all()
    assert page.tries == {1: 1}
    page.now += 7 * 86400
    page.edit("RADIUS = 60", "RADIUS = 80")
    assert (page.tries, page.entry(1).since) == ({1: 2}, page.now)


def add_try(record):
    record.entry((BALL, 1)).count_try(5)


def test_a_damaged_record_is_put_aside_and_a_newer_one_is_left(tmp_path):
    file = tmp_path / RECORD
    file.write_text("{oops")
    update_record(file, add_try)
    assert (read_record(file).entry((BALL, 1)).tries, file.with_suffix(".damaged").read_text()) == (
        1,
        "{oops",
    )
    file.write_text('{"version": 2}')
    with pytest.raises(TooNew):
        update_record(file, add_try)
    assert json.loads(file.read_text()) == {"version": 2}


def test_a_lock_is_respected_until_it_is_old(tmp_path, monkeypatch):
    file = tmp_path / RECORD
    file.with_suffix(".lock").mkdir()
    monkeypatch.setattr(records, "SECONDS_TO_WAIT", 0)
    monkeypatch.setattr(records, "OLDEST_LOCK", 1000)
    with pytest.raises(OSError):
        update_record(file, add_try)
    monkeypatch.setattr(records, "OLDEST_LOCK", -1)
    update_record(file, add_try)
    assert [each.name for each in tmp_path.iterdir()] == [RECORD]


def test_kernels_that_write_at_once_lose_nothing(tmp_path):
    program = f"""
import pathlib, sys
from gamekit.teaching import record
record.SECONDS_TO_WAIT = 60
print(flush=True), input()
for _ in range(25):
    record.update_record(pathlib.Path(sys.argv[1]), lambda each: each.entry(({BALL!r}, 1)).count_try(5))
"""
    command = [sys.executable, "-c", program, tmp_path / RECORD]
    kernels = [subprocess.Popen(command, stdin=-1, stdout=-1, bufsize=0) for _ in range(3)]
    for step in (lambda each: each.stdout.readline(), lambda each: each.stdin.write(b"\n")):
        list(map(step, kernels))
    assert [(each.communicate(), each.returncode)[1] for each in kernels] == [0, 0, 0]
    assert read_record(tmp_path / RECORD).entry((BALL, 1)).tries == 75


def test_a_released_lessons_check_counts_a_try_when_its_verdict_changes(page):
    record = Record()
    attempts = Attempts("old.ipynb", lambda change: change(record))
    for radius, tries in [(60, 0), (60, 0), (70, 1), (70, 1), (90, 2), (90, 2)]:
        page.names["RADIUS"] = radius
        attempts.checked(("old", 1), page.board.challenges.check(1, page.names.game))
        assert (record.entry(("old", 1)).tries, record.entry(("old", 1)).solved) == (tries, radius == 90)
