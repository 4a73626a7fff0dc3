"""A loop that never ends is stopped, whatever it catches."""

import json
import sys
import textwrap

import pytest

from gamekit.engine.errors import EndlessLoop
from gamekit.engine.guard import alarms, watchdog
from tests.harness.cells import Cells
from tests.harness.pyodide import run_on_pyodide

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
    "def tree(n): return n and tree(n - 1) + tree(n - 1)\ntree(99)",
    "sum(n for n in range(10**9))",
]


@pytest.mark.parametrize("route", ["as on this system", "with no signal", "by tracing"])
@pytest.mark.parametrize("loop", LOOPS)
def test_an_endless_loop_is_stopped(loop, route, monkeypatch):
    monkeypatch.setattr(watchdog, "PATIENCE_SECONDS", 0.02)
    monkeypatch.setattr(alarms, "SIGNAL_INTERVAL", 0.03)
    if route == "with no signal":
        monkeypatch.setattr(alarms, "HAS_SIGNAL", False)
    elif route == "by tracing":
        monkeypatch.setattr(watchdog, "alarm", lambda ring: None)
    play, tracer = Cells(RULES.format(textwrap.indent(loop, "    "))).game.headless(), sys.gettrace()
    for _ in range(5):
        with pytest.raises(EndlessLoop):
            play.click(1, 1)
        assert (sys.gettrace(), sys.exc_info()[1]) == (tracer, None)


ON_PYODIDE = """
import json, sys
from gamekit.engine.guard import alarms
from gamekit.engine.guard import watchdog
from gamekit.engine.errors import EndlessLoop
watchdog.PATIENCE_SECONDS = 0.1
stopped = 0
for source in json.loads(SOURCES):
    names = {}
    exec(source, names)
    play = names["game"].headless()
    for _ in range(3):
        try:
            play.click(1, 1)
        except EndlessLoop:
            stopped += sys.gettrace() is None and sys.exc_info()[1].__context__ is None
print(stopped, sys.monitoring.get_tool(alarms.TOOL))
"""


@pytest.mark.slow
def test_pyodide_stops_them_without_tracing(tmp_path):
    sources = json.dumps([RULES.format(textwrap.indent(loop, "    ")) for loop in LOOPS])
    printed = run_on_pyodide(f"SOURCES = {sources!r}{ON_PYODIDE}", tmp_path)
    assert printed.split() == [str(3 * len(LOOPS)), alarms.__name__]


def test_stopping_again_keeps_the_tracer_which_python_may_be_about_to_call():
    dog, tracers = watchdog.Watchdog({}), []

    def stop_twice():
        for _ in range(2):
            dog.abort(EndlessLoop())
            tracers.append(sys.gettrace())

    with pytest.raises(EndlessLoop):
        dog.call(stop_twice)
    assert tracers[0] is tracers[1] is not None
