"""Has a function called by another process, which can be stopped, and is waited for without a thread."""

import asyncio
import contextlib
import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Generic, TypeVar

from gamekit.errors import UserError
from gamekit.language import current_language, translate

Answer = TypeVar("Answer")

SECONDS_BETWEEN_LOOKS = 0.05
# With -m, a pupil's random.py would be taken for Python's own before the work began.
START = "import sys; sys.path.remove(''); from gamekit.export.subprocess_job import main; main(sys.argv[1])"


class Errand(Generic[Answer]):
    """The `job` and its answer are pickled. A UserError there is raised here."""

    def __init__(self, job: Callable[[], Answer], folder: Path, seconds: int) -> None:
        self._job, self._folder, self._seconds = job, folder, seconds
        self._answer: Answer

    def wait(self) -> Answer:
        with contextlib.closing(self._run()) as looks:
            for _ in looks:
                time.sleep(SECONDS_BETWEEN_LOOKS)
        return self._answer

    async def finished(self) -> Answer:
        """asyncio's own subprocesses need a kind of loop that a kernel on Windows does not have."""
        with contextlib.closing(self._run()) as looks:
            for _ in looks:
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
        return self._answer

    def _run(self) -> Generator[None, None, None]:
        settings = {"GAMEKIT_LANGUAGE": current_language(), "PYTHONSAFEPATH": ""}
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as errors:
            letter = Path(folder, "letter")
            letter.write_bytes(pickle.dumps(self._job))
            process = subprocess.Popen(
                [sys.executable, "-c", START, letter],
                cwd=self._folder,
                env=os.environ | settings,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
            )
            deadline = time.monotonic() + self._seconds
            try:
                while process.poll() is None:
                    if time.monotonic() > deadline:
                        sentence = translate(
                            "The game's cells were still running after {n} seconds. Does a loop never end?"
                        )
                        raise UserError(sentence.format(n=self._seconds))
                    yield
            finally:
                process.kill()
                process.wait()
            answer = pickle.loads(letter.read_bytes())
            if callable(answer):
                errors.seek(0)
                last_words = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise UserError(translate("The game stops with an error:") + f"\n{last_words}")
        if isinstance(answer, UserError):
            raise answer
        self._answer = answer


def main(letter: str) -> None:
    """The file holds a job, and is given the answer in its place."""
    try:
        answer = pickle.loads(Path(letter).read_bytes())()
    except UserError as refusal:
        answer = refusal
    Path(letter).write_bytes(pickle.dumps(answer))
