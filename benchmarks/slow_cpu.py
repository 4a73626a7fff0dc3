"""Slows all of a browser. DevTools' own throttling leaves workers at full speed. It needs Linux."""

import contextlib
import multiprocessing
import os
import signal
import time
from collections.abc import Iterator
from multiprocessing.synchronize import Event

import psutil

# Short beside a refresh of the screen.
SECONDS_AT_WORK = 0.001


@contextlib.contextmanager
def slowed(times: float) -> Iterator[None]:
    """The browser that this process started is stopped for all but one part in `times`."""
    started = psutil.Process().children(recursive=True)
    [group] = {os.getpgid(each.pid) for each in started if "chrom" in each.name()} - {os.getpgid(0)}
    context = multiprocessing.get_context("fork")
    done = context.Event()
    brake = context.Process(target=_stop_and_go, args=(group, times, done))
    brake.start()
    try:
        yield
    finally:
        done.set()
        brake.join()


def _stop_and_go(group: int, times: float, done: Event) -> None:
    try:
        while times > 1 and not done.is_set():
            began = time.perf_counter()
            os.killpg(group, signal.SIGCONT)
            time.sleep(SECONDS_AT_WORK)
            os.killpg(group, signal.SIGSTOP)
            # A busy browser delays this process, and so may have had longer.
            time.sleep((times - 1) * (time.perf_counter() - began))
    finally:
        os.killpg(group, signal.SIGCONT)
