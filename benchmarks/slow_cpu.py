"""Slows all of a browser. DevTools' own throttling leaves workers at full speed. It needs Linux."""

import contextlib
import multiprocessing
import os
import signal
import statistics
import time
from collections.abc import Iterator
from multiprocessing.synchronize import Event

import psutil
from playwright.sync_api import Page

# Short beside a refresh of the screen.
SECONDS_AT_WORK = 0.002
CORRECTIONS = 3
COUNT_IN_A_WORKER = """() => new Promise((done) => {
    const count = "let n = 0; for (const end = Date.now() + 700; Date.now() < end; ) n++; postMessage(n)";
    new Worker(URL.createObjectURL(new Blob([count]))).onmessage = ({ data }) => done(data);
})"""


def calibrated(page: Page, wanted: float) -> tuple[float, float]:
    """The `pause` that makes a worker `wanted` times slower, and how many times slower it then was."""

    def times_slower(pause: float) -> float:
        with slowed(pause):
            slow = statistics.median(page.evaluate(COUNT_IN_A_WORKER) for _ in range(2))
        return full_speed / slow

    full_speed, pause = max(page.evaluate(COUNT_IN_A_WORKER) for _ in range(3)), wanted - 1
    # Stopping and waking a process costs it time too, and how much depends on the machine.
    for _ in range(CORRECTIONS):
        pause *= (wanted - 1) / max(times_slower(pause) - 1, 1)
    return pause, times_slower(pause)


@contextlib.contextmanager
def slowed(pause: float) -> Iterator[None]:
    """The browser that this process started is stopped for `pause` times as long as it runs."""
    started = psutil.Process().children(recursive=True)
    [group] = {os.getpgid(each.pid) for each in started if "chrom" in each.name()} - {os.getpgid(0)}
    context = multiprocessing.get_context("fork")
    done = context.Event()
    brake = context.Process(target=_stop_and_go, args=(group, pause, done))
    brake.start()
    try:
        yield
    finally:
        done.set()
        brake.join()


def _stop_and_go(group: int, pause: float, done: Event) -> None:
    try:
        while pause and not done.is_set():
            began = time.perf_counter()
            os.killpg(group, signal.SIGCONT)
            time.sleep(SECONDS_AT_WORK)
            os.killpg(group, signal.SIGSTOP)
            # A busy browser delays this process, and so may have had longer.
            time.sleep(pause * (time.perf_counter() - began))
    finally:
        os.killpg(group, signal.SIGCONT)
