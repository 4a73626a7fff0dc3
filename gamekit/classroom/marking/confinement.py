"""Keeps a pupil's accidents inside one process and one folder. It is no defence against an attack."""

import contextlib
import math
import os
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

STEPS_IN_A_NOTEBOOK = 10
MOST_DISK_MB = 200
# Others may hold a token or a password.
KEPT_VARIABLES = ("PATH", "SYSTEMROOT", "COMSPEC", "LANG", "LC_ALL", "LC_CTYPE", "GAMEKIT_LOCALE")
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_TRUNC | os.O_CREAT
# How many of each event's first values are paths.
_CHANGES = {"open": 1, "os.remove": 1, "os.rmdir": 1, "os.mkdir": 1, "os.truncate": 1, "os.chmod": 1}
_CHANGES |= {"os.utime": 1, "os.rename": 2, "shutil.rmtree": 1}


class Limits(NamedTuple):
    """`seconds` is for one statement of a cell, or one check."""

    seconds: float = 10
    memory_mb: int = 1000

    @property
    def seconds_in_all(self) -> float:
        return self.seconds * STEPS_IN_A_NOTEBOOK


def confine(folder: Path, limits: Limits) -> None:
    """The pool watches time, memory and disk on every system. The limits that are set here act sooner."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    for name in os.environ.keys() - KEPT_VARIABLES:
        del os.environ[name]
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(folder)))
    # Each of NumPy's threads reserves memory, and a chart must open no window.
    os.environ.update(OPENBLAS_NUM_THREADS="1", MPLBACKEND="Agg")
    tempfile.tempdir, sys.dont_write_bytecode = None, True
    if sys.platform != "win32":
        import resource

        # A group of its own does not hear the teacher's Ctrl+C, and can be ended as one.
        os.setsid()
        for kind, most in (
            (resource.RLIMIT_DATA, limits.memory_mb * 1_000_000 if sys.platform == "linux" else -1),
            (resource.RLIMIT_FSIZE, MOST_DISK_MB * 1_000_000),
            # In case the pool itself is killed.
            (resource.RLIMIT_CPU, math.ceil(2 * limits.seconds_in_all)),
            (resource.RLIMIT_CORE, 0),
        ):
            with contextlib.suppress(ValueError, OSError, OverflowError):
                resource.setrlimit(kind, (most, most))


def keep_writing_inside(folder: Path) -> None:
    """A cell may name a file by its full path, which on a hub leads to the pupil's real work."""
    inside, nowhere = os.path.join(os.path.realpath(folder), ""), os.path.realpath(os.devnull)

    def hear(event: str, values: tuple[Any, ...]) -> None:
        if event in _CHANGES and (event != "open" or values[2] & _WRITING):
            for path in values[: _CHANGES[event]]:
                real = "" if isinstance(path, int) else os.path.realpath(os.fsdecode(path))
                if real not in ("", nowhere) and not os.path.join(real, "").startswith(inside):
                    raise PermissionError(f"outside the folder for marking: {os.fsdecode(path)}")

    sys.addaudithook(hear)
