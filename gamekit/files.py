"""The one way in which gamekit writes a file: whole, or not at all.

The content goes to a hidden draft beside the file, and gets the file's name only once it is on the disk.
So neither an interrupt, a full disk nor a power cut leaves a part that could pass for someone's work.
"""

import contextlib
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from gamekit.errors import UserError
from gamekit.language import translate

BYTES_IN_A_PIECE = 2**16
TRIES_ON_WINDOWS = 10
SECONDS_BETWEEN_TRIES = 0.02
HTML = (".html", ".htm")


class WriteError(UserError, OSError):
    """A file could not be written, and is as it was. The message names the file and the cause."""


def create(file: Path, content: bytes) -> bool:
    """Write a new file in a folder that exists. False, with nothing changed, if the name is taken."""
    if os.path.lexists(file):
        return False
    with explained(file), _draft(file, content) as draft:
        try:
            # Unlike renaming, this fails if the name was taken meanwhile.
            os.link(draft, file)
        except (OSError, AttributeError):
            if os.path.lexists(file):
                return False
            # Memory sticks, some network drives and Pyodide have no hard links.
            draft.rename(file)
    return True


def replace(file: Path, content: bytes) -> None:
    """Write a file whether or not it exists. It keeps its permissions, and a link to it stays a link."""
    target = Path(os.path.realpath(file))
    if os.path.exists(target) and not os.path.isfile(target):
        raise _failure(file, translate("it is not an ordinary file"))
    with explained(file), _draft(target, content) as draft:
        # Windows refuses while another program, such as the class grid or a virus scanner, reads the file.
        for _ in range(TRIES_ON_WINDOWS if os.name == "nt" else 0):
            with contextlib.suppress(PermissionError):
                draft.replace(target)
                return
            time.sleep(SECONDS_BETWEEN_TRIES)
        draft.replace(target)


def save(file: Path, content: bytes, force: bool) -> None:
    """For a command's result, which replaces a file only with --force."""
    if force:
        replace(file, content)
    elif not create(file, content):
        raise name_taken(file)


def read_at_most(file: Path, most: int) -> bytes:
    """In pieces, since `read(most)` sets that much memory aside for even the smallest file."""
    content = bytearray()
    with file.open("rb") as stream:
        while piece := stream.read(min(BYTES_IN_A_PIECE, most - len(content))):
            content += piece
    return bytes(content)


def check_output(file: Path, endings: tuple[str, str], force: bool) -> None:
    """Finds what is in the way of `save`, before any work is done."""
    if file.suffix.lower() not in endings:
        sentence = translate("{file} must end in {one} or {other}.")
        raise WriteError(sentence.format(file=file, one=endings[0], other=endings[1]))
    if os.path.lexists(file) and not force:
        raise name_taken(file)
    if os.path.isdir(file) or not os.access(file.parent, os.W_OK | os.X_OK):
        raise WriteError(translate("{file} cannot be written. Is its folder there, and yours?", file=file))


def with_unix_line_ends(content: bytes) -> bytes:
    """For digests, since git and editors on Windows change line ends. As for git, text has no NUL."""
    return content if b"\0" in content else content.replace(b"\r\n", b"\n")


def name_taken(file: Path) -> WriteError:
    return WriteError(translate("{file} exists. Choose another name, or add --force.", file=file))


@contextlib.contextmanager
def _draft(file: Path, content: bytes) -> Iterator[Path]:
    draft = file.parent / f".gamekit-{secrets.token_hex(8)}"
    old = file.stat() if file.is_file() else None
    try:
        # A private file's new content is never readable by others, even for a moment.
        draft.touch(0o600 if old else 0o666, exist_ok=False)
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if old:
            # Not every system has owners and modes, or lets us set them.
            with contextlib.suppress(OSError, AttributeError):
                os.chown(draft, -1, old.st_gid)
                os.chown(draft, old.st_uid, -1)
            with contextlib.suppress(OSError):
                shutil.copymode(file, draft)
        yield draft
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


@contextlib.contextmanager
def explained(file: Path) -> Iterator[None]:
    """Any OSError inside becomes a WriteError."""
    try:
        yield
    except WriteError:
        raise
    except OSError as error:
        raise _failure(file, error.strerror) from error


def _failure(file: Path, reason: object) -> WriteError:
    return WriteError(translate("Cannot write {file}: {reason}", file=file, reason=reason))
