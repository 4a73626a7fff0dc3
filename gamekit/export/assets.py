"""The pictures, sounds and data that a game's code names, as paths from the working folder."""

import ast
import glob
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from gamekit.engine import sounds
from gamekit.engine.drawing.images import IMAGE_SUFFIXES, load_image
from gamekit.errors import UserError
from gamekit.files import read_at_most
from gamekit.language import translate
from gamekit.notebook.magics import readable_trees
from gamekit.notebook.names import called_name
from gamekit.places import find, search_path

MEDIA = (*IMAGE_SUFFIXES, *sounds.SUFFIXES)
DATA = (".json", ".txt", ".csv", ".tsv", ".toml")
READERS = frozenset({"open", "load", "read_text", "read_bytes", "read_list", "read_words"})
LARGEST_TOTAL_MB = 30
LONGEST_NAME = 250
# It stands for the part of a name that is worked out as the game runs.
HOLE = "\0"


def named_files(sources: Iterable[str]) -> set[str]:
    """A hole, as in f"art/{name}.svg", takes a number, or any text that the code or its data has.

    A picture or sound that is named in full is among them even if it is missing.
    """
    nodes = [node for source in sources for tree in readable_trees(source) for node in ast.walk(tree)]
    calls = {called_name(node) for node in nodes if isinstance(node, ast.Call)}
    suffixes = MEDIA + DATA if calls & READERS else MEDIA
    settings = _settings(nodes)
    spelt = {node: _spelling(node, settings) for node in nodes if isinstance(node, ast.expr)}
    pieces = {piece for node, text in spelt.items() if text != HOLE for piece in _pieces(node)}
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    names = {text for node, text in spelt.items() if node not in pieces and node not in docstrings}
    names = {name for name in names if len(name) <= LONGEST_NAME and "\n" not in name}
    whole = {name for name in names if HOLE not in name and Path(name).suffix.lower() in suffixes}
    opened = [
        (called_name(node), spelt[node.args[0]])
        for node in nodes
        if isinstance(node, ast.Call) and node.args and spelt[node.args[0]] in names
    ]
    openers = ("open", "Path") if calls & {"read_text", "read_bytes"} else ("open",)
    whole |= {name for call, name in opened if call in openers and HOLE not in name}
    found = {name for name in whole if os.path.isfile(find(name))}
    found |= {file for call, name in opened if HOLE not in name for file in _listed(call, name)}
    texts = {
        text for node, text in spelt.items() if isinstance(node, ast.Constant) and node not in docstrings
    }
    words = _words(texts, found, is_split="split" in calls)
    for pattern in (name for name in names if HOLE in name and re.search("[./]", name)):
        found |= {name for name in _matches(pattern, words) if name.lower().endswith(suffixes)}
    missing = {name for name in whole if not any(each.endswith(name) for each in found)}
    return found | {name for name in missing if name.lower().endswith(MEDIA) and not re.search("[*{%]", name)}


def contents(names: Iterable[str]) -> dict[str, bytes]:
    """A photograph goes as the browser would get it: made smaller, and without the camera's notes."""
    found: dict[str, bytes] = {}
    for name in sorted(names):
        try:
            found[name] = _content(name)
        except (OSError, ValueError) as error:
            raise UserError(str(error)) from None
        if sum(map(len, found.values())) > LARGEST_TOTAL_MB * 1_000_000:
            sentence = translate("With {name}, the game's files come to more than {n} MB.")
            raise UserError(sentence.format(name=name, n=LARGEST_TOTAL_MB))
    return found


def name_of(file: Path) -> str:
    tops = [folder.resolve() for folder in search_path()]
    top = next((top for top in tops if file.is_relative_to(top)), tops[-1])
    return Path(os.path.relpath(file, top)).as_posix()


def _listed(call: str, name: str) -> list[str]:
    """The game may pick any of these. Of the notebook's own folder, it gets only pictures and sounds."""
    pattern = {"glob": name, "listdir": f"{glob.escape(name)}/*"}.get(call, "")
    files = [Path(each) for each in glob.glob(pattern) if os.path.isfile(each)]
    return [
        file.as_posix()
        for file in files
        if file.suffix.lower() in (MEDIA + DATA if file.parts[1:] else MEDIA)
    ]


def _content(name: str) -> bytes:
    if name.lower().endswith(IMAGE_SUFFIXES):
        return load_image(name).data
    if name.lower().endswith(sounds.SUFFIXES):
        return sounds.load_sound(name).data
    return read_at_most(find(name), LARGEST_TOTAL_MB * 1_000_000 + 1)


def _settings(nodes: list[ast.AST]) -> dict[str, str]:
    """The names that are only ever given one text, such as a folder's."""
    stores = Counter(
        node.arg if isinstance(node, ast.arg) else node.id
        for node in nodes
        if isinstance(node, ast.arg) or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    )
    return {
        target.id: _spelling(node.value, {})
        for node in nodes
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name) and stores[target.id] == 1
    }


def _pieces(node: ast.AST) -> list[ast.expr]:
    """What a text is put together from, in any of the usual ways."""
    match node:
        case ast.JoinedStr(values=values):
            return values
        case ast.FormattedValue(value=value) | ast.Call(func=ast.Attribute(attr="format", value=value)):
            return [value]
        case ast.BinOp(op=ast.Add() | ast.Div()):
            return [node.left, node.right]
        case ast.BinOp(op=ast.Mod()):
            return [node.left]
        case ast.Call() if ast.unparse(node.func).endswith(("Path", "path.join")):
            return node.args
    return []


def _spelling(node: ast.AST, settings: dict[str, str]) -> str:
    pieces = [_spelling(piece, settings) for piece in _pieces(node)]
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.Name(id=name):
            return settings.get(name, HOLE)
        case _ if set(pieces) <= {HOLE}:
            return HOLE
        case ast.BinOp(op=ast.Mod()) | ast.Call(func=ast.Attribute(attr="format")):
            return re.sub(r"%\d*[sd]|\{[^{}]*\}", HOLE, pieces[0])
        case ast.BinOp(op=ast.Div()) | ast.Call():
            return "/".join(pieces)
    return "".join(pieces)


def _words(texts: set[str], files: set[str], is_split: bool) -> set[str]:
    readable = [name for name in files if name.lower().endswith(DATA) and os.access(find(name), os.R_OK)]
    data = [_content(name).decode(errors="replace") for name in readable]
    words = {word for text in [*data, *(texts if is_split else ())] for word in re.findall(r"[\w.-]+", text)}
    # A drawn map names its tiles by single letters.
    letters = {letter for text in texts if "\n" in text for letter in text}
    return {word.lower() for word in texts | words | letters if len(word) <= LONGEST_NAME}


def _matches(pattern: str, words: set[str]) -> Iterator[str]:
    fixed = pattern.split(HOLE)
    hole = "(?:" + "|".join([r"\d+", *map(re.escape, words)]) + ")"
    wanted = None
    for top in search_path():
        for name in glob.iglob(re.sub(f"{HOLE}+", "*", glob.escape(pattern)), root_dir=top):
            wanted = wanted or re.compile(hole.join(map(re.escape, fixed)), re.IGNORECASE)
            if wanted.fullmatch(name := name.replace(os.sep, "/")) and (top / name).is_file():
                yield name
