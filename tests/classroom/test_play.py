"""`gamekit play`, with no browser."""

import subprocess
import sys

from tests.harness.commands import Running
from tests.harness.exports import notebook
from tests.harness.server import free_port, wait_until

# As on Windows, Ctrl+C is noted but does not wake a loop that is waiting.
DEAF = """
import _thread, pathlib, signal, sys, threading, time
from gamekit.cli import main

def press_ctrl_c():
    while not pathlib.Path("stop").exists():
        time.sleep(0.1)
    _thread.interrupt_main()

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=press_ctrl_c, daemon=True).start()
main(sys.argv[1:])
"""


PLAYER = """
import asyncio, sys
from gamekit.classroom.own_game import game_in
from gamekit.export import time_limit

time_limit.SECONDS_FOR_A_STATEMENT = 0.5
print(asyncio.run(game_in("mine.ipynb", ".")).headless().world.lives, "nbformat" in sys.modules)
"""


def test_a_players_kernel_goes_past_an_endless_cell_and_loads_no_slow_library(tmp_path):
    rules = "def start(world):\n    world.lives = LIVES\ndef draw(world, screen):\n    pass"
    cells = "from gamekit import Game", rules, "while 1 < 2:\n    print()", "LIVES = 3", "Game(start, draw)"
    notebook(tmp_path / "mine.ipynb", "", *cells)
    assert subprocess.check_output([sys.executable, "-c", PLAYER], cwd=tmp_path, text=True) == "3 False\n"


def test_an_idle_server_hears_a_ctrl_c_that_does_not_wake_it(tmp_path):
    with Running(
        tmp_path, sys.executable, "-c", DEAF, "play", "--no-browser", f"--port={free_port()}"
    ) as play:
        (tmp_path / "stop").touch()
        wait_until(lambda: play.process.poll() is not None, 30)
        assert play.process.returncode == 0
