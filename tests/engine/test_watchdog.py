"""A loop that never ends is stopped, whatever it catches."""

import sys
import textwrap

import pytest

from gamekit.engine import watchdog
from gamekit.engine.errors import EndlessLoop
from tests.harness.cells import Cells

RULES = """
import contextlib
from gamekit import Game
def work():
    for n in range(1000):
        n * n
def click(world, mouse):
{}
game = Game(lambda world: None, lambda world, screen: None, click=click)
"""
LOOPS = [
    "while True: pass",
    "while True:\n    try: world.x = 1\n    except Exception: pass",
    "while True:\n    try:\n        world.x = 1\n    except:\n        pass",
    "while True:\n    try:\n        work()\n    except:\n        continue",
    "while True:\n    try:\n        while True: work()\n    except: pass",
    "while True:\n    try:\n        try: work()\n        except: pass\n"
    "    except BaseException as e: world.e = e",
    "while True:\n    with contextlib.suppress(BaseException):\n        work()",
    "try:\n    while True: work()\nexcept:\n    return",
]


@pytest.mark.parametrize("has_alarm", [watchdog.HAS_ALARM, False], ids=["as on this system", "by tracing"])
@pytest.mark.parametrize("loop", LOOPS)
def test_an_endless_loop_is_stopped(loop, has_alarm, monkeypatch):
    monkeypatch.setattr(watchdog, "PATIENCE_SECONDS", 0.02)
    monkeypatch.setattr(watchdog, "ALARM_INTERVAL", 0.03)
    monkeypatch.setattr(watchdog, "HAS_ALARM", has_alarm)
    play, tracer = Cells(RULES.format(textwrap.indent(loop, "    "))).game.headless(), sys.gettrace()
    for _ in range(5):
        with pytest.raises(EndlessLoop):
            play.click(1, 1)
        assert (sys.gettrace(), sys.exc_info()[1]) == (tracer, None)
