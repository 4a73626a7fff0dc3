"""What a game imports: the pupil's own modules go with it, and a library that a page lacks is refused."""

import ast
import importlib
import importlib.util
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from gamekit.errors import UserError
from gamekit.export.standard import LEFT_OUT, is_in_a_page
from gamekit.language import translate
from gamekit.notebook.statements import statements_of
from gamekit.places import search_path

KIT_FOLDERS = ("engine", "live", "notebook", "stream", "teaching", "wordsearch")
CHECKS = "challenges"


def own_modules(cells: Iterable[str]) -> dict[str, str]:
    """The text of each, by its path from the notebook's folder."""
    found: dict[str, str] = {}
    waiting = [(source, "") for source in cells]
    while waiting:
        for module, is_certain in imports(*waiting.pop()):
            own = dict(_files_of(module))
            for path in own.keys() - found.keys():
                found[path] = _text_of(own[path])
                waiting.append((found[path], path.rpartition("/")[0].replace("/", ".")))
            if is_certain and not own and not _is_there(module):
                raise cannot_go(module)
    return dict(sorted(found.items()))


def cannot_go(library: str) -> UserError:
    sentence = translate(
        "The game uses {name}, which cannot go into the file. "
        "It can have gamekit, your own .py files, and most of Python's own modules.",
        name=library,
    )
    return UserError(sentence)


def imports(source: str, package: str = "") -> Iterator[tuple[str, bool]]:
    """Each module, and whether it surely is one. In `from a import b`, a.b only may be."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from ((each.name, True) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            module = importlib.util.resolve_name(module, package) if package else module
            yield module, module != package
            yield from ((f"{module}.{each.name}", False) for each in node.names)


def starred_names(module: str) -> set[str]:
    """What `from module import *` brings. Nothing, for a library that is not Python's own."""
    if own := [file for _, file in _files_of(module)]:
        return {name for each in statements_of(_text_of(own[-1]), 0) for name in each.binds}
    is_known = module.partition(".")[0] in {"gamekit", *sys.stdlib_module_names} - LEFT_OUT
    try:
        names = vars(importlib.import_module(module)) if is_known else {}
    except ImportError:
        return set()
    return {*names.get("__all__", [name for name in names if not name.startswith("_")])}


def _is_there(module: str) -> bool:
    top, room, *_ = *module.split("."), ""
    return (
        room in ("", "game", "language", "places", *KIT_FOLDERS) if top == "gamekit" else is_in_a_page(module)
    )


def _files_of(module: str) -> Iterator[tuple[str, Path]]:
    """Its file, after those of the packages that it is in."""
    parts = module.split(".")
    if parts[0] in ("", "gamekit", CHECKS):
        return
    for depth in range(1, len(parts) + 1):
        stem = "/".join(parts[:depth])
        paths = [
            (path, top / path) for top in search_path() for path in (f"{stem}/__init__.py", f"{stem}.py")
        ]
        yield from [(path, file) for path, file in paths if file.is_file()][:1]


def _text_of(file: Path) -> str:
    try:
        text = importlib.util.decode_source(file.read_bytes())
        ast.parse(text)
    except (OSError, SyntaxError, ValueError) as error:
        raise UserError(
            translate("{file} cannot be read as Python: {reason}", file=file, reason=error)
        ) from None
    return text
