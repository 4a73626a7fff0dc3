"""Pyodide, which is Python for a browser: fetched once, checked, and cut down to what a game needs."""

import contextlib
import hashlib
import io
import json
import os
import re
import subprocess
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from gamekit import files
from gamekit.errors import UserError
from gamekit.export.deno import ON_ITS_OWN, PYTHON, QUIET, deno_program, run_script
from gamekit.export.modules import KIT_FOLDERS
from gamekit.export.packed import packed
from gamekit.export.standard import LEFT_OUT
from gamekit.language import translate
from gamekit.places import KIT, visible

# The page gives it `createPyodideModule`, which is marked experimental. So try any other version first.
VERSION = "314.0.7"
# Of its files, as `_is_genuine` joins them.
SHA256 = "032dd14fc384bce5cf02fa4d6d3fd3b739c9784e69f071d23860668afd969a27"
ARCHIVE = f"pyodide-{VERSION}.tgz"
SECONDS_TO_FETCH = 120
STANDARD_LIBRARY = "/lib/python314.zip"

# The parts that a page takes as they are, and their files.
UNCUT = {"loader": "pyodide.mjs", "glue": "pyodide.asm.mjs", "wasm": "pyodide.asm.wasm"}
# The interpreter has these built in, and never reads their sources.
FROZEN = re.compile(
    r"(os|site|codecs|ntpath|posixpath|runpy|zipimport|_collections_abc|importlib/_boot.*)\.py"
)
IMPORT = re.compile(rb"^(?:import \S+|from (?!gamekit)\S+ import \w+)", re.MULTILINE)
# A start loads these too, though no line of the kit imports them.
INDIRECT = {
    "import colorsys, encodings.utf_16_be, encodings.utf_16_le, sysconfig; sysconfig.get_config_vars()"
}
HERE = Path(__file__).parent
# Several versions of gamekit may share a cache.
VERSIONS_KEPT = 10


class Runtime(NamedTuple):
    """`parts` are `packed`."""

    parts: dict[str, str]
    lock: str


def cache_folder() -> Path:
    return Path(os.environ.get("GAMEKIT_CACHE") or user_cache_path("notebook-gamekit", False)).absolute()


def package_files() -> dict[str, bytes]:
    """All of Pyodide's own files, by name. They are fetched unless the cache has them undamaged."""
    file = cache_folder() / ARCHIVE
    with contextlib.suppress(OSError, EOFError, tarfile.TarError, zlib.error):
        if _is_genuine(cached := _unpacked(file.read_bytes())):
            return cached
    content = _download()
    if not _is_genuine(fetched := _unpacked(content)):
        raise UserError(translate("The Pyodide that arrived is not the one expected, so it was thrown away."))
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        files.replace(file, content)
    except OSError as error:
        sentence = translate("Pyodide cannot be kept: {reason}. Set GAMEKIT_CACHE to a folder of yours.")
        raise UserError(sentence.format(reason=error)) from None
    return fetched


def runtime() -> Runtime:
    """Compiling and compressing it take seconds, so the result is cached too."""
    pyodide = package_files()
    kit = [*visible(KIT, "*.py"), *(file for top in KIT_FOLDERS for file in visible(KIT / top, "**/*.py"))]
    imports = sorted({line.decode() for file in kit for line in IMPORT.findall(file.read_bytes())} | INDIRECT)
    library = {
        name: file for name, file in unzipped(pyodide["python_stdlib.zip"]).items() if _is_needed(name)
    }
    parts = {part: pyodide[name] for part, name in UNCUT.items()}
    parts["library"] = zipped(compiled(library, STANDARD_LIBRARY, imports))
    made = _cached(
        "packed", zipped(parts), lambda: {name: packed(part).encode() for name, part in parts.items()}
    )
    return Runtime({name: part.decode() for name, part in made.items()}, empty_lock(pyodide))


def compiled(sources: dict[str, bytes], folder: str, imports: list[str]) -> dict[str, bytes]:
    """As precompile.py leaves them. Where Deno does not run they stay as they are, and start more slowly."""
    script = (HERE / "precompile.py").read_text("utf-8") + f"\nprecompile({folder!r}, {imports!r})"
    make = partial(run_in_pyodide, script, sources)
    try:
        return _cached(f"compiled-{Path(folder).stem}", script.encode() + zipped(sources), make)
    except (UserError, OSError):
        return sources


def run_in_pyodide(script: str, given: Mapping[str, bytes]) -> dict[str, bytes]:
    """The `script` must be our own. It reads given.zip, and writes made.zip."""
    beside = package_files() | {
        "start.mjs": (HERE / "in_pyodide.mjs").read_bytes(),
        "main.py": script.encode(),
        "given.zip": zipped(given),
    }
    with tempfile.TemporaryDirectory() as folder:
        done = run_script("start.mjs", beside, Path(folder))
        if done.returncode:
            reason = os.fsdecode(done.stderr).strip()[-500:]
            raise UserError(translate("The site's Python does not start:") + f"\n{reason}")
        return unzipped(Path(folder, "made.zip").read_bytes())


def empty_lock(pyodide: Mapping[str, bytes]) -> str:
    """Pyodide's list of the packages that it could fetch, with none in it."""
    return json.dumps({"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}})


def zipped(contents: Mapping[str, bytes], method: int = zipfile.ZIP_STORED) -> bytes:
    """Usually not compressed, because gzip does better on the whole than zip does on each file."""
    whole = io.BytesIO()
    with zipfile.ZipFile(whole, "w") as folder:
        for name, content in contents.items():
            folder.writestr(zipfile.ZipInfo(name), content, method)
    return whole.getvalue()


def unzipped(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def cache_file(kind: str, recipe: bytes) -> Path:
    return cache_folder() / f"{kind}-{hashlib.sha256(VERSION.encode() + recipe).hexdigest()[:12]}.bin"


def keep(file: Path, content: bytes) -> None:
    """Writes a `cache_file` if it can, and removes the oldest of its kind."""
    with contextlib.suppress(OSError):
        files.replace(file, content)
        kind = visible(file.parent, f"{file.name.rpartition('-')[0]}-*")
        for old in sorted(kind, key=os.path.getmtime)[:-VERSIONS_KEPT]:
            old.unlink()


def _cached(kind: str, recipe: bytes, make: Callable[[], dict[str, bytes]]) -> dict[str, bytes]:
    file = cache_file(kind, recipe)
    with contextlib.suppress(OSError, ValueError, zipfile.BadZipFile):
        return unzipped(file.read_bytes())
    keep(file, zipped(made := make()))
    return made


def _unpacked(archive: bytes) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(archive)) as package:
        return {Path(each.name).name: file.read() for each in package if (file := package.extractfile(each))}


def _is_genuine(pyodide: Mapping[str, bytes]) -> bool:
    digests = (name.encode() + hashlib.sha256(pyodide[name]).digest() for name in sorted(pyodide))
    return hashlib.sha256(b"".join(digests)).hexdigest() == SHA256


def _download() -> bytes:
    """As an archive. Deno heeds .npmrc and the proxy's variables, and runs none of a package's scripts."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # A school's proxy may have a certificate that only the system knows.
        settings = {"DENO_TLS_CA_STORE": "system,mozilla"} | os.environ | QUIET | {"DENO_DIR": folder}
        command = [deno_program(), "cache", *ON_ITS_OWN, "--quiet", f"npm:pyodide@{VERSION}"]
        try:
            done = subprocess.run(
                command, cwd=folder, env=settings, capture_output=True, timeout=SECONDS_TO_FETCH
            )
            for package in visible(Path(folder), f"npm/**/pyodide/{VERSION}") if not done.returncode else ():
                with tarfile.open(file := Path(folder, ARCHIVE), "w:gz", compresslevel=6) as archive:
                    archive.add(package, "package")
                return file.read_bytes()
            reason = os.fsdecode(done.stderr).strip().partition("\n")[0]
        except (OSError, subprocess.TimeoutExpired) as error:
            reason = type(error).__name__
    sentence = translate("Pyodide could not be fetched ({reason}). Once you are online, run:", reason=reason)
    raise UserError(f"{sentence}\n{PYTHON} -m gamekit fetch")


def _is_needed(path: str) -> bool:
    return path.partition("/")[0].removesuffix(".py") not in LEFT_OUT and not FROZEN.fullmatch(path)
