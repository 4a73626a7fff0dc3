"""Puts a site in a folder. It replaces and removes only what an earlier build wrote there."""

import contextlib
import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path

from gamekit import files
from gamekit.errors import UserError
from gamekit.language import translate

RECORD = ".gamekit-site.json"
VERSION = 1
# A folder with only these in it looks empty to its owner.
UNSEEN = frozenset({".git", ".DS_Store", "Thumbs.db", "desktop.ini"})

Digests = dict[str, list[str]]


def earlier_site(folder: Path) -> Digests:
    """What earlier builds wrote to each file. Any folder but a site's or an empty one is refused."""
    try:
        if not os.path.lexists(folder) or all(map(_is_unseen, os.listdir(folder))):
            return {}
        record = json.loads((folder / RECORD).read_bytes())
        if record["version"] > VERSION:
            raise UserError(
                translate("A newer gamekit built {folder}. Choose another folder.", folder=folder)
            )
        return {name: [*digests] for name, digests in record["files"].items()}
    except PermissionError as error:
        raise UserError(
            translate("Cannot read {file}: {reason}", file=folder, reason=error.strerror)
        ) from None
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        sentence = translate("{folder} is neither an empty folder nor an earlier site. Choose a new folder.")
        raise UserError(sentence.format(folder=folder)) from None


def place(site: Mapping[str, bytes], folder: Path) -> None:
    earlier = earlier_site(folder)
    wanted = {name: [_digest(content)] for name, content in site.items()}
    either = {name: [*earlier.get(name, ()), *wanted.get(name, ())] for name in earlier | wanted}
    try:
        found = {name: _digest((folder / name).read_bytes()) for name in either if (folder / name).is_file()}
        if changed := [name for name in wanted if name in found and found[name] not in either[name]]:
            sentence = translate("{file} was changed by hand. Move it out of the site, and build again.")
            raise UserError(sentence.format(file=folder / changed[0]))
        folder.mkdir(parents=True, exist_ok=True)
        # If this build is cut short, the next one knows both the old files and the new for its own.
        _record(folder, either)
        for name, content in site.items():
            # A file that keeps its date stays in the pupils' caches.
            if [found.get(name)] != wanted[name]:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                files.replace(folder / name, content)
        for name in found.keys() - wanted.keys():
            if found[name] in earlier[name] and (folder / name).resolve().is_relative_to(folder.resolve()):
                (folder / name).unlink()
                with contextlib.suppress(OSError):
                    os.removedirs((folder / name).parent)
        _record(folder, wanted)
    except files.WriteError:
        raise
    except OSError as error:
        sentence = translate("Cannot write {file}: {reason}", file=error.filename, reason=error.strerror)
        raise UserError(sentence) from None


def _is_unseen(name: str) -> bool:
    return name in UNSEEN or name.startswith("._")


def _record(folder: Path, digests: Digests) -> None:
    files.replace(folder / RECORD, json.dumps({"version": VERSION, "files": digests}).encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
