"""The one way to have another Python process call a function. It can be stopped, and needs no thread."""

import asyncio
import contextlib
import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from gamekit.errors import UserError
from gamekit.language import current_language, translate

Result = TypeVar("Result")

SECONDS_BETWEEN_POLLS = 0.05
SECONDS_TO_STOP = 2
# With -m, a pupil's random.py would be taken for Python's own before the work began.
START = "import sys; sys.path.remove(''); from gamekit.export.subprocess_job import main; main(sys.argv[1])"


class SubprocessJob(Generic[Result]):
    """Starts at once, in the language in use. The `function` and its result are pickled.

    Either `wait`, `await finished()`, or poll `is_running` and `output` and then ask for the `result`.
    """

    def __init__(self, function: Callable[[], Result], folder: Path | None = None) -> None:
        self._temporary = tempfile.TemporaryDirectory(prefix="gamekit-", ignore_cleanup_errors=True)
        self._files = Path(self._temporary.name)
        (self._files / "function").write_bytes(pickle.dumps(function))
        settings = {"GAMEKIT_LANGUAGE": current_language(), "PYTHONSAFEPATH": "", "PYTHONIOENCODING": "utf-8"}
        with (self._files / "output").open("wb") as output:
            self._process = subprocess.Popen(
                [sys.executable, "-u", "-c", START, self._files],
                cwd=folder,
                env=os.environ | settings,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    @property
    def output(self) -> str:
        """All that it has printed so far, which is how it tells its progress."""
        return (self._files / "output").read_text("utf-8", "replace")

    def result(self) -> Result:
        """Once it has ended. A UserError there is raised here, and so is one for any other failure."""
        if not (self._files / "result").exists():
            last_line = self.output.strip().rpartition("\n")[2]
            raise UserError(translate("Python stopped with an error:") + f"\n{last_line}")
        result: Result = pickle.loads((self._files / "result").read_bytes())
        if isinstance(result, UserError):
            raise result
        return result

    def stop(self) -> None:
        """It gets a moment to end its own children and remove its files."""
        if sys.platform == "win32" and self.is_running:
            import psutil  # A browser has none.

            # Windows gives it no such moment.
            with contextlib.suppress(psutil.Error):
                for child in psutil.Process(self._process.pid).children(recursive=True):
                    child.kill()
        self._process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(SECONDS_TO_STOP)
        self._process.kill()
        self._process.wait()

    def wait(self, seconds: float) -> Result:
        """The result, or a TimeoutError. Either way the process is ended and its files are removed."""
        try:
            self._process.wait(seconds)
            return self.result()
        except subprocess.TimeoutExpired:
            raise TimeoutError from None
        finally:
            self._close()

    async def finished(self, seconds: float) -> Result:
        """The same. asyncio's own subprocesses need a kind of loop that a kernel on Windows does not have."""
        deadline = time.monotonic() + seconds
        try:
            while self.is_running:
                if time.monotonic() > deadline:
                    raise TimeoutError
                await asyncio.sleep(SECONDS_BETWEEN_POLLS)
            return self.result()
        finally:
            self._close()

    def _close(self) -> None:
        self.stop()
        self._temporary.cleanup()


def main(folder: str) -> None:
    try:
        result = pickle.loads(Path(folder, "function").read_bytes())()
    except UserError as error:
        result = error
    Path(folder, "result").write_bytes(pickle.dumps(result))
