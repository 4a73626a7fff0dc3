"""`gamekit play`, with no browser."""

import sys

from tests.harness.commands import Running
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


def test_an_idle_server_hears_a_ctrl_c_that_does_not_wake_it(tmp_path):
    with Running(
        tmp_path, sys.executable, "-c", DEAF, "play", "--no-browser", f"--port={free_port()}"
    ) as play:
        (tmp_path / "stop").touch()
        wait_until(lambda: play.process.poll() is not None, 30)
        assert play.process.returncode == 0
