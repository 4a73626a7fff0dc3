"""What a game imports: the pupil's own modules go with it, and a library that a page lacks is refused."""

import ast
import contextlib
import importlib.util
from collections.abc import Iterable, Iterator
from pathlib import Path

from gamekit.errors import UserError
from gamekit.export.standard import is_in_a_page
from gamekit.language import translate
from gamekit.notebook.magics import readable_trees
from gamekit.notebook.names import called_name
from gamekit.notebook.program import CHECKS
from gamekit.places import search_path

KIT_FOLDERS = ("engine", "league", "live", "notebook", "stream", "teaching", "wordsearch")


def own_modules(cells: Iterable[str]) -> dict[str, str]:
    """The text of each, by its path from the notebook's folder."""
    return _follow_imports(cells)[0]


def missing_library(cells: Iterable[str]) -> str | None:
    """One that the cells or their modules import, and that a page does not have."""
    return next((module for module in _follow_imports(cells)[1] if not _is_there(module)), None)


def _follow_imports(cells: Iterable[str]) -> tuple[dict[str, str], list[str]]:
    found: dict[str, str] = {}
    libraries = []
    waiting = [(source, "") for source in cells]
    while waiting:
        for module, is_certain in imports(*waiting.pop()):
            own = dict(_files_of(module))
            for path in own.keys() - found.keys():
                found[path] = _text_of(own[path])
                waiting.append((found[path], path.rpartition("/")[0].replace("/", ".")))
            if is_certain and not own:
                libraries.append(module)
    return dict(sorted(found.items())), libraries


def cannot_go(library: str) -> UserError:
    sentence = translate(
        "The game uses {name}, which cannot go into the file. "
        "It can have gamekit, your own .py files, and most of Python's own modules.",
        name=library,
    )
    return UserError(sentence)


def imports(source: str, package: str = "") -> Iterator[tuple[str, bool]]:
    """Each module, and whether it surely is one. In `from a import b`, a.b only may be."""
    if "import" not in source:
        return
    for node in (node for tree in readable_trees(source) for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            yield from ((each.name, True) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            with contextlib.suppress(ImportError):
                module = importlib.util.resolve_name(module, package)
            yield module, module != package
            yield from ((f"{module}.{each.name}", False) for each in node.names)
        elif isinstance(node, ast.Call) and called_name(node) in ("import_module", "__import__"):
            yield from ((str(each.value), True) for each in node.args[:1] if isinstance(each, ast.Constant))


def _is_there(module: str) -> bool:
    top, package, *_ = *module.split("."), ""
    return (
        package in ("", "game", "language", "places", *KIT_FOLDERS)
        if top == "gamekit"
        else is_in_a_page(module)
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
    """One that Python cannot read is reported when it is imported."""
    try:
        return importlib.util.decode_source(file.read_bytes())
    except (OSError, SyntaxError, ValueError):
        return ""
