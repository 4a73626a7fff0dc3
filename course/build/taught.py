"""Finds Python that a lesson uses before its prose, or that of a lesson which it needs, has shown it."""

import ast
import builtins
import contextlib
import importlib
import itertools
import keyword
import re
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from course.build import answers, code
from course.build.catalogue import Catalogue
from course.build.notebook import Source
from gamekit.classroom.syllabus import imported_checks, importing_from
from gamekit.language import ENGLISH
from gamekit.teaching.exercises import Ordering

# Each with an example, which is how a fault names it.
_FORMS: dict[type[ast.AST], str] = {
    ast.List: "[a, list]",
    ast.Tuple: "a, tuple",
    ast.Dict: "{a: dictionary}",
    ast.Set: "{a, set}",
    ast.Subscript: "an[index]",
    ast.Slice: "a[sl:ice]",
    ast.JoinedStr: 'f"a {string}"',
    ast.IfExp: "a if conditional else expression",
    ast.comprehension: "[a for comprehension in items]",
}
_METHODS = {name for kind in (str, list, dict) for name in dir(kind)}
_TEXT_OR_COMMENT = re.compile(r'''""".*?"""|"[^"\n]*"|'[^'\n]*'|#[^\n]*''', re.DOTALL)
_WORD_OR_SIGN = re.compile(r"\w+|:=|(?:\*\*|//|[-+*/%<>=!])=?")
_SHOWN = re.compile(r"```\w*\n(.*?)```|`([^`]+)`", re.DOTALL)
# Pupils are told that they need not read these.
_UNREAD = {"folded", "game"}
_ENGLISH = Catalogue(ENGLISH)


def untaught(sources: dict[str, Source], notebooks: Path) -> list[str]:
    """`sources` are by their files' names. One with no challenges is no lesson."""
    faults: list[str] = []
    known_after: dict[int, set[str]] = {}
    for name, source in sorted(sources.items()):
        if not (source.challenges and name[:2].isdecimal()):
            continue
        needs = source.cells[0].metadata.get("needs", [*known_after])
        if not {*needs} <= {*known_after}:
            raise ValueError(f"The source of {name} needs {needs}, but only {[*known_after]} come before it")
        known = known_after[int(name[:2])] = set[str]().union(*(known_after[each] for each in needs))
        for heading, shown, used in _steps(source, notebooks):
            known |= shown
            faults += [
                f"{name}, “{heading}”: no prose has shown `{each}` yet" for each in sorted(used - known)
            ]
            known |= used
    return faults


def _steps(source: Source, notebooks: Path) -> Iterator[tuple[str, set[str], set[str]]]:
    """Each step's heading, what its prose shows, and what its code uses, solved or not."""
    cells = list(itertools.takewhile(lambda cell: "extras" not in _tags(cell), source.cells))
    imports, *others = (cell for cell in cells if cell.cell_type == "code")
    exercises = _exercises(imports.source, notebooks)
    heading, shown, used = "", set[str](), set[str]()
    for cell in cells:
        if cell.cell_type == "markdown":
            if found := re.search(r"(?m)^#+ (.*)", cell.source):
                yield heading, shown, used
                heading, shown, used = found[1], set(), set()
            for example in map("".join, _SHOWN.findall(cell.source)):
                shown |= _words_and_signs(example) | _used_by(example)
        elif card := re.match(r"challenge\(\s*(\d+)", cell.source):
            used |= _used_by(exercises.get(int(card[1]), ""))
        elif cell in others and not _UNREAD & _tags(cell):
            for solved in (), source.challenges:
                used |= _used_by(code.for_pupils(answers.choose(cell.source, solved), _ENGLISH))
    yield heading, shown, used


def _tags(cell: NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", ()))


def _exercises(imports: str, notebooks: Path) -> dict[int, str]:
    """The code of each prediction and ordering, which only the file of checks has."""
    files = {name: notebooks / f"{name.replace('.', '/')}.py" for name in imported_checks([imports])}
    with importing_from(notebooks):
        modules = [importlib.import_module(name) for name, file in files.items() if file.is_file()]
    checks = [each.challenges for each in modules if hasattr(each, "challenges")]
    exercises = {number: each[number].exercise for each in checks for number in each}
    return {
        number: "\n".join(each.lines) if isinstance(each, Ordering) else each.code
        for number, each in exercises.items()
        if each
    }


def _used_by(program: str) -> set[str]:
    found = {
        each for each in _words_and_signs(program) if keyword.iskeyword(each) or not re.match(r"\w", each)
    }
    for node in _nodes(program):
        match node:
            case ast.Call(ast.Name(name)) if hasattr(builtins, name):
                found.add(name)
            # The world's own pop and the screen's own text are not a list's or a string's.
            case ast.Call(ast.Attribute(ast.Name("world" | "screen"))):
                pass
            case ast.Call(ast.Attribute(attr=name)) if name in _METHODS:
                found.add(name)
            case ast.FormattedValue(value):
                found |= _used_by(ast.unparse(value))
            case _ if type(node) in _FORMS:
                found.add(_FORMS[type(node)])
    return found


def _words_and_signs(program: str) -> set[str]:
    return set(_WORD_OR_SIGN.findall(_TEXT_OR_COMMENT.sub("", program)))


def _nodes(program: str) -> Iterator[ast.AST]:
    """Line by line if it must be, since an example or an ordering's lines need not make a program."""
    try:
        yield from ast.walk(ast.parse(program))
    except SyntaxError:
        for line in map(str.strip, program.splitlines()):
            with contextlib.suppress(SyntaxError):
                yield from ast.walk(ast.parse(re.sub("^elif", "if", line) + " pass" * line.endswith(":")))
