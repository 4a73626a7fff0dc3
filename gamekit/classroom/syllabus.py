"""Which challenges each lesson has. This imports a folder's checks, so never give it a pupil's folder."""

import contextlib
import functools
import importlib
import re
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gamekit.errors import UserError
from gamekit.language import ENGLISH, current_language, language_restored, set_language, translate
from gamekit.lessons.originals import NOTEBOOKS, ORIGINALS, in_language, lessons_in
from gamekit.lessons.selection import SOLUTIONS, number_of
from gamekit.notebook.reading import Notebook, read_notebook
from gamekit.places import visible, working_in
from gamekit.teaching.challenges import Challenges, label_apart
from gamekit.teaching.check_faults import CHECKS
from gamekit.teaching.record import Key

# By lines, so that a cell which Python cannot read still counts.
_IMPORT = re.compile(rf"^[ \t]*(?:from|import) +({CHECKS}[\w.]*)(?: +import +(\w+))?", re.MULTILINE)


class Task(NamedTuple):
    """One challenge. Its `label` is as on its card: "3", or "bonus 1"."""

    module: str
    number: int
    title: str
    label: str

    @property
    def key(self) -> Key:
        return self.module, self.number


class Lesson(NamedTuple):
    name: str
    file: Path
    title: str
    tasks: list[Task]


def read_syllabus(folder: Path = ORIGINALS) -> list[Lesson]:
    """Every notebook that has challenges, in the language in use. A second copy of one is left out."""
    notebooks = folder.absolute() / NOTEBOOKS
    if not (notebooks / CHECKS).is_dir():
        raise UserError(translate("{folder} is not a copy of the lessons.", folder=folder))
    found: dict[tuple[Task, ...], Lesson] = {}
    with importing_from(notebooks):
        for name, (first, *translations) in _editions(notebooks).items():
            file = notebooks / in_language(notebooks, first.relative_to(notebooks).as_posix())
            code = [text for each in (first, *translations) for text in _code(each)]
            tasks = _tasks(imported_checks(code), notebooks)
            # A copy may be older than the challenges that were added to its lesson.
            if tasks and not any({*tasks} <= {*known} for known in found):
                found[tuple(tasks)] = Lesson(name, file, _title(file), tasks)
        # Another folder may hold pupils' hand-ins, so a notebook there with a lesson's checks is only a copy.
        for file in _elsewhere(notebooks):
            modules: list[str] = []
            with contextlib.suppress(UserError):
                modules = imported_checks(_code(file))
            is_copy = any(known[0].module in modules for known in found)
            if not is_copy and (tasks := _tasks(modules, notebooks)):
                own = notebooks / in_language(notebooks, file.relative_to(notebooks).as_posix())
                found[tuple(tasks)] = Lesson(file.stem, own, _title(own), tasks)
    return sorted(found.values(), key=lambda lesson: lesson.name)


def copy_around(folder: Path) -> Path:
    """A teacher may name a copy of the lessons by its notebooks/."""
    return folder.parent if folder.name == NOTEBOOKS and (folder / CHECKS).is_dir() else folder


def in_edition(module: str, edition: int) -> str:
    """The name that a module of the course's checks has in that edition. A teacher's own has only one."""
    return re.sub(rf"^{CHECKS}\.v\d+\.", f"{CHECKS}.v{edition}.", module)


def tasks_in(module: str, folder: Path) -> list[Task]:
    with importing_from(notebooks := folder.absolute() / NOTEBOOKS):
        return _tasks([module], notebooks)


def imported_checks(cells: list[str]) -> list[str]:
    """What these cells may import from challenges/, in order. Not every name is a module."""
    lines = (line.groups() for cell in cells for line in _IMPORT.finditer(cell))
    return list(
        dict.fromkeys(name for top, part in lines for name in (top, f"{top}.{part}")[: 1 + bool(part)])
    )


@functools.cache
def shipped_names() -> frozenset[str]:
    """Those of the course's own notebooks, without their endings."""
    return frozenset(file.stem for file in lessons_in())


def lesson_folders(notebooks: Path) -> list[Path]:
    """`notebooks` itself, and the folder that each other language may have."""
    return [
        notebooks,
        notebooks / ENGLISH,
        *(notebooks / each.name for each in visible(notebooks / "locale")),
    ]


def _editions(notebooks: Path) -> dict[str, list[Path]]:
    """Each lesson's files, in all languages, the topmost first. A lesson comes before its copies."""
    by_name: dict[str, list[Path]] = {}
    for folder in lesson_folders(notebooks):
        for file in visible(folder, "*.ipynb"):
            by_name.setdefault(file.stem, []).append(file)
    # Copying lengthens a name, as in "Kopia bounce" and "bounce-Copy1".
    names = sorted(by_name, key=lambda name: (name not in shipped_names(), len(name), name))
    return {name: by_name[name] for name in names}


def _elsewhere(notebooks: Path) -> Iterator[Path]:
    folders = lesson_folders(notebooks)
    for file in sorted(visible(notebooks, "**/*.ipynb"), key=lambda file: (len(file.parts), file.stem)):
        if file.parent not in folders and SOLUTIONS not in file.relative_to(notebooks).parts:
            yield file


def _read(file: Path) -> Notebook:
    try:
        return read_notebook(file)
    except UserError:
        if number_of(file.name) is None:
            return Notebook([], {})  # Somebody's scratch work.
        raise


def _code(file: Path) -> list[str]:
    return [cell.source for cell in _read(file).code_cells]


def _title(file: Path) -> str:
    return _read(file).title or file.stem


def _tasks(modules: list[str], notebooks: Path) -> list[Task]:
    tasks: list[Task] = []
    for challenges in label_apart(each for module in modules for each in _challenges_of(module, notebooks)):
        tasks += [Task(challenges.name, n, challenges[n].title, challenges.label(n)) for n in challenges]
    return tasks


def _challenges_of(module: str, notebooks: Path) -> list[Challenges]:
    file = notebooks.joinpath(*module.split(".")).with_suffix(".py")
    if not file.is_file():
        return []
    try:
        names = vars(importlib.import_module(module))
    except Exception as error:
        lines = [
            each.lineno for each in traceback.extract_tb(error.__traceback__) if each.filename == str(file)
        ]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        sentence = translate("The checks in {file} have a mistake, in line {line}:", file=file, line=line)
        raise UserError(f"{sentence} {type(error).__name__}: {error}") from None
    return [each for each in names.values() if isinstance(each, Challenges) and each.name == module][:1]


@contextlib.contextmanager
def importing_from(notebooks: Path) -> Iterator[None]:
    """Afresh, as the files are now, and with the catalogues that lie beside them."""

    def ours() -> list[str]:
        return [name for name in sys.modules if name.partition(".")[0] == CHECKS]

    earlier = {name: sys.modules.pop(name) for name in ours()}
    path = sys.path
    sys.path = [str(notebooks), *path]
    importlib.invalidate_caches()
    try:
        with language_restored(), working_in(notebooks):
            with contextlib.suppress(ValueError):
                set_language(current_language())
            yield
    finally:
        sys.path = path
        for name in ours():
            del sys.modules[name]
        sys.modules.update(earlier)
