"""`gamekit mark` for a kernel, which must not wait and has no threads."""

import contextlib
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import psutil

from gamekit.classroom.marking import feedback_folder
from gamekit.language import current_language

_PROGRESS = re.compile(r"\[(\d+)/(\d+)\]")


class State(NamedTuple):
    """`lines` are all that was printed but the progress. `status` is None until the command ends."""

    done: int
    total: int
    lines: list[str]
    status: int | None


class BackgroundMarking:
    """`source` is a folder or a zip, or each pupil's folders by name. `only` names one lesson."""

    def __init__(
        self, source: Path | Mapping[str, Iterable[Path]], output: Path, *, lessons: Path,
        force: bool = False, only: str | None = None,
    ) -> None:  # fmt: skip
        self.feedback = feedback_folder(output)
        words = [f"--output={output}", f"--lessons={lessons}", f"--language={current_language()}"]
        words += ["--force"] * force + [f"--only={only}"] * bool(only)
        if isinstance(source, Path):
            words.append(str(source.absolute()))
        else:
            # With a space before it, no name can pass for an option.
            pairs = ((f" {name}", str(folder.absolute())) for name, own in source.items() for folder in own)
            words += [word for pair in pairs for word in ("--pupil", *pair)]
        self._folder = tempfile.TemporaryDirectory(prefix="gamekit-", ignore_cleanup_errors=True)
        self._log = Path(self._folder.name) / "log"
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-m", "gamekit", "mark", *words],
                env=os.environ | {"PYTHONIOENCODING": "utf-8"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def poll(self) -> State:
        status = self._process.poll()
        lines = self._log.read_text("utf-8", "replace").splitlines()
        done, total = [(0, 0), *(found.groups() for found in map(_PROGRESS.match, lines) if found)][-1]
        return State(int(done), int(total), [line for line in lines if not _PROGRESS.match(line)], status)

    def stop(self) -> None:
        # Windows ends a process without letting it end its workers.
        if sys.platform == "win32" and self._process.poll() is None:
            with contextlib.suppress(psutil.Error):
                for worker in psutil.Process(self._process.pid).children(recursive=True):
                    worker.kill()
        self._process.terminate()
