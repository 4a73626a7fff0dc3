"""The sandbox under a command: for each call, a Deno process of its own, with every permission off."""

import asyncio
import contextlib
import gzip
import json
import os
import subprocess
import zlib
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

import psutil

from gamekit.errors import UserError
from gamekit.export.deno import ON_ITS_OWN, QUIET, deno_program
from gamekit.export.runtime import UNCUT, cache_file, empty_lock, keep, package_files
from gamekit.export.sandbox import Reports, SandboxCall, SandboxReport
from gamekit.export.sandbox.kit import worker_script
from gamekit.export.sandbox.stopwatch import Stopwatch
from gamekit.language import translate

HERE = Path(__file__).parent
DENIED = ("read", "write", "net", "env", "sys", "run", "ffi", "import")
# Deno lets any program keep web storage in these. No folder can be made under a file.
NO_STORAGE = dict.fromkeys(("DENO_DIR", "TMPDIR", "TMP", "TEMP"), str(HERE / "in_deno.js/none"))
# Most calls are over before optimising would pay, so V8 waits thirty times as long as usual to do it.
LATE_OPTIMISING = {"DENO_V8_FLAGS": "--wasm-tiering-budget=400000000"}
SECONDS_BETWEEN_REPORTS = 0.1
LONGEST_LINE = 200_000
# What Deno takes beside Python's own memory, with room for the files that Python writes.
DENO_MB = 600


class DenoSandbox:
    """Each call starts from a snapshot that was taken before any call, so none leaves a trace in another."""

    def __init__(self, kit: bytes) -> None:
        """`kit` is a zip of all that a call can import, beside the standard library."""
        self._program, pyodide = deno_program(), package_files()
        self._lock = empty_lock(pyodide)
        self._parts = {part: pyodide[name] for part, name in UNCUT.items()} | {
            "library": pyodide["python_stdlib.zip"],
            "worker": worker_script().encode(),
            "kit": kit,
        }

    async def prepare(self, modules: Sequence[str]) -> None:
        """Must come first. Importing these `modules` takes seconds, so the snapshot is cached."""
        file = cache_file("snapshot", self._parts["kit"] + self._parts["worker"] + repr([*modules]).encode())
        try:
            self._parts["snapshot"] = gzip.decompress(file.read_bytes())
        except (OSError, EOFError, zlib.error):
            self._parts["snapshot"] = await self._new_snapshot(modules)
            keep(file, gzip.compress(self._parts["snapshot"], 1))

    async def __call__(self, call: SandboxCall) -> Reports:
        async with self._started(call=call._asdict()) as (pid, feed, output):
            watch = Stopwatch()
            while not output.at_eof():
                try:
                    line = await asyncio.wait_for(output.readline(), SECONDS_BETWEEN_REPORTS)
                except (asyncio.TimeoutError, ValueError):  # It told nothing, or too long a line.
                    line = b""
                with contextlib.suppress(psutil.Error):
                    process = psutil.Process(pid)
                    watch.look(sum(process.cpu_times()[:2]))
                    if process.memory_info().rss > (call.memory_mb + DENO_MB) * 1_000_000:
                        raise MemoryError
                sent = yield SandboxReport(watch.seconds, line.decode(errors="replace").strip())
                if sent is not None and not feed.is_closing():
                    feed.write(_with_size(sent.encode()))

    async def _new_snapshot(self, modules: Sequence[str]) -> bytes:
        async with self._started(modules=modules) as (_, _, output):
            snapshot = await output.read()
        if not snapshot.startswith(b"\0snp"):
            reason = snapshot.decode(errors="replace").strip()[-500:]
            raise UserError(translate("The sandbox does not start:") + f"\n{reason}")
        return snapshot

    @contextlib.asynccontextmanager
    async def _started(
        self, **request: object
    ) -> AsyncIterator[tuple[int, asyncio.StreamWriter, asyncio.StreamReader]]:
        """Gives the process's id, input and output. in_deno.js says how the request is laid out."""
        process = await asyncio.create_subprocess_exec(
            *(self._program, "run", *ON_ITS_OWN, "--no-prompt", "--no-remote", "--no-npm", "--quiet"),
            *(f"--deny-{permission}" for permission in DENIED),
            HERE / "in_deno.js",
            cwd=HERE,
            # Windows starts no program without SYSTEMROOT.
            env=QUIET
            | NO_STORAGE
            | LATE_OPTIMISING
            | {"HOME": str(HERE), "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            limit=LONGEST_LINE,
            # Ctrl+C is for the command, which would otherwise take it for a crash here.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert process.stdin and process.stdout
        try:
            sizes = {name: len(part) for name, part in self._parts.items()}
            head = json.dumps(request | {"lock": self._lock, "sizes": sizes}).encode()
            # If it has ended already, its output says why.
            with contextlib.suppress(ConnectionError):
                for part in (_with_size(head), *self._parts.values()):
                    process.stdin.write(part)
                    await process.stdin.drain()
            yield process.pid, process.stdin, process.stdout
        finally:
            # Not `process.kill`, which may collect a process that has just ended from under asyncio.
            if process.returncode is None:
                with contextlib.suppress(psutil.Error):
                    psutil.Process(process.pid).kill()
            process.stdin.close()
            await process.stdout.read()
            await process.wait()


def _with_size(message: bytes) -> bytes:
    return len(message).to_bytes(4, "big") + message
