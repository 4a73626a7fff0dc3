"""A project is a game with no challenges. This has what can be told of one without running it."""

import ast
import contextlib
import difflib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple

from gamekit.classroom.marking.reading import LONGEST_NAME, NotebookToMark, one_line
from gamekit.language import translate
from gamekit.lessons.rubric import MAX_POINTS, criteria
from gamekit.notebook.magics import parse_cell
from gamekit.notebook.names import called_name

MOST_LINES = 10_000
STATEMENTS = {
    "if": (ast.If, ast.IfExp),
    "and/or": (ast.BoolOp,),
    "for": (ast.For, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
    "while": (ast.While,),
    "def": (ast.FunctionDef,),
    "return": (ast.Return,),
    "class": (ast.ClassDef,),
    "list": (ast.List, ast.ListComp),
    "dict": (ast.Dict, ast.DictComp),
}
CALLS = ("pixels", "tiles", "sound", "music")
MAKES_A_GAME = re.compile(r"\b(Text)?Game *\(")


class Starter(NamedTuple):
    """In one language and edition. `ids` are those of all its cells, and `code` is as a notebook's."""

    name: str
    title: str
    ids: frozenset[str]
    code: tuple[str, ...]

    @classmethod
    def of(cls, name: str, notebook: NotebookToMark) -> "Starter":
        ids = frozenset(cell.id for cell in (*notebook.cells, *notebook.text_cells) if cell.id)
        return cls(name, notebook.title, ids, notebook.code)


@dataclass(eq=False)
class Project:
    """`name` is its notebook's, with no ending. `points` are the teacher's, by the keys of the rubric.

    `files` are its own, once they have been read. A sandbox gives the `game`, which only the arcade's script
    reads, and says whether it `survives` random play.
    """

    name: str
    title: str
    code: tuple[str, ...]
    starter: Starter | None
    files: dict[str, bytes] | None = None
    game: str = ""
    survives: bool = False
    points: dict[str, int | str] = field(default_factory=dict)

    @property
    def is_untouched(self) -> bool:
        return self.starter is not None and self.code == self.starter.code

    @property
    def valid_points(self) -> dict[str, int]:
        """A teacher may have typed anything in a workbook."""
        return {key: int(n) for key, n in self.points.items() if n in range(MAX_POINTS + 1)}

    @property
    def total(self) -> int | None:
        """None until every criterion has its points."""
        return sum(self.valid_points.values()) if len(self.valid_points) == len(criteria()) else None

    @property
    def sources(self) -> list[str]:
        files = sorted((self.files or {}).items())
        modules = (
            f"# {name}\n{text.decode(errors='replace')}" for name, text in files if name.endswith(".py")
        )
        return [*self.code, *modules]

    def compared(self) -> Iterator[tuple[str, str]]:
        """Each line after its sign: + if it is new or changed, - if only the starter has it, or a space."""
        old, new = _lines(self.starter.code if self.starter else ()), _lines(self.sources)
        for kind, first, end, own_first, own_end in difflib.SequenceMatcher(
            lambda line: not line, old, new, autojunk=False
        ).get_opcodes():
            yield from (("-", line) for line in old[first:end] if line and kind != "equal")
            yield from (("+" if line and kind != "equal" else " ", line) for line in new[own_first:own_end])

    def evidence(self) -> dict[str, str | int]:
        """By the columns of the marks."""
        played = translate("no error") if self.survives else translate("crashes")
        return {
            "starter": (self.starter.title or self.starter.name) if self.starter else translate("no starter"),
            "lines_changed": sum(sign == "+" for sign, _ in self.compared()),
            "python_used": self._constructs(),
            "random_keys_test": played if self.game else translate("does not start"),
        }

    def _constructs(self) -> str:
        """Those that begin in the pupil's own lines."""
        own, counts = {line for sign, line in self.compared() if sign == "+"}, Counter[str]()
        for source in self.sources:
            with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                text, tree = parse_cell(source)
                numbers = {number for number, line in enumerate(text.split("\n"), 1) if line.rstrip() in own}
                for node in (node for node in ast.walk(tree) if getattr(node, "lineno", 0) in numbers):
                    counts.update(word for word, kinds in STATEMENTS.items() if isinstance(node, kinds))
                    counts.update({called_name(node)} & {*CALLS} if isinstance(node, ast.Call) else ())
        return ", ".join(f"{word} ×{counts[word]}" for word in (*STATEMENTS, *CALLS) if counts[word])


def evidence_headings() -> dict[str, str]:
    return {
        "starter": translate("starter"),
        "lines_changed": translate("lines changed"),
        "python_used": translate("Python used in them"),
        "random_keys_test": translate("test with random keys"),
    }


def project_in(notebook: NotebookToMark, file_name: str, starters: Iterable[Starter]) -> Project | None:
    """None if it neither makes a game nor comes from a starter."""
    own = Starter.of(PurePath(notebook.name or re.sub(r" ?\(\d+\)", "", file_name)).stem, notebook)
    lines = {*_lines(own.code)}

    def likeness(starter: Starter) -> tuple[bool, float, float]:
        """Cells keep their ids however they are rewritten. Code that was pasted has only its lines."""
        theirs = {*_lines(starter.code)} - {""}
        by_ids = len(own.ids & starter.ids) / (len(starter.ids) or 1)
        by_lines = len(lines & theirs) / (len(theirs) or 1)
        return own.code == starter.code, by_ids + by_lines if max(by_ids, by_lines) > 0.5 else 0, by_lines

    best = max(starters, key=likeness, default=None)
    starter = best if best and likeness(best)[1] else None
    if not (starter or any(map(MAKES_A_GAME.search, own.code))):
        return None
    return Project(own.name, one_line(own.title, LONGEST_NAME), own.code, starter)


def _lines(sources: Iterable[str]) -> list[str]:
    return [line.rstrip() for line in "\n\n".join(sources).splitlines()[:MOST_LINES]]
