"""Hands a teacher's own copy of the lessons to pupils' folders.

Such a copy may also hold marks, hand-ins and the teacher's answers. So only what is known to belong goes.
"""

import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from gamekit import files
from gamekit.classroom import lessons
from gamekit.classroom.solved import solved_in
from gamekit.classroom.syllabus import copy_around, imported_checks, read_syllabus
from gamekit.errors import UserError
from gamekit.export import hand_ins
from gamekit.language import translate
from gamekit.lessons.links import links_in, target_of
from gamekit.lessons.originals import NOTEBOOKS, course_files, held_in, names_in
from gamekit.lessons.selection import (
    RECEIVED_FILE,
    SELECTION_FILE,
    TEACHERS_NOTEBOOK,
    Selection,
    fingerprint,
    is_answer,
    only,
    received_in,
    remember_received,
)
from gamekit.notebook.reading import Notebook, parse_notebook, read_bytes, read_notebook
from gamekit.notebook.writing import clean_copy
from gamekit.places import find, working_in

# Checks, translations, pictures and puzzles go whether or not a lesson names them.
_MATERIAL = re.compile(
    rf"{NOTEBOOKS}/(challenges/.+\.py|locale/.+\.po|(\w+/)?art/.+)|puzzles/.+\.json", re.IGNORECASE
)


class Handout:
    """`wanted` are lessons, as `--lesson` names them. A `language` must be that of the `source`."""

    def __init__(self, source: Path, solutions: bool, wanted: list[str], language: str | None = None) -> None:
        self.source = copy_around(source)
        lessons.refuse_first_edition(self.source)
        self._syllabus = read_syllabus(self.source)
        self._solutions, self._wanted = solutions, wanted
        held = held_in(self.source)
        self._language = held.language if held else language or ""
        self._refuse_other_language(self.source, self._language, language)
        if TEACHERS_NOTEBOOK in lessons.numbers_of(wanted, self.source):
            raise UserError(translate("Notebook 06 is the teacher's, and is not handed out."))
        self._originals = course_files(Selection(), self._language)
        self._untouched = {name: fingerprint(name, content) for name, content in self._originals.items()}
        self._names = names_in(self.source)
        self._notebooks = dict(self._read_lessons())
        self._needs = {name: self._named_by(name) for name in self._notebooks}
        self._chosen: dict[Selection, dict[str, bytes]] = {}
        self._given: set[str] = set()

    def give_to(self, folder: Path) -> lessons.Copied:
        """A file is replaced only if it is still the original, or still as it was last handed out."""
        lessons.refuse_to_nest(folder, self.source)
        lessons.refuse_first_edition(folder)
        if held := held_in(folder):
            self._refuse_other_language(folder, held.language, self._language)
        selection = lessons.selection_for(folder, self._solutions, self._wanted, self.source)
        if selection not in self._chosen:
            self._chosen[selection] = self._files_of(selection)
        chosen, received = self._chosen[selection], received_in(folder)
        _refuse_links_out(folder, [SELECTION_FILE, RECEIVED_FILE, *chosen])
        copied = lessons.Copied(answers=lessons.answers_despite(folder, selection))
        lessons.begin(folder, selection)
        for name, content in chosen.items():
            ours, theirs = fingerprint(name, content), lessons.fingerprint_in(folder, name)
            if lessons.create(folder / name, content):
                copied.new.append(name)
            elif theirs not in (ours, received.get(name), self._untouched.get(name)):
                copied.changed.append(name)
                continue
            elif theirs != ours:
                files.replace(folder / name, content)
                copied.updated.append(name)
            received[name] = ours
        remember_received(folder, received)
        self._given.update(chosen)
        return copied

    def notes(self) -> Iterator[str]:
        """What the teacher should know about all that has been handed out."""
        if own := sorted(self._given - self._originals.keys()):
            yield translate("Your own files that were handed out: {names}", names=", ".join(own))
        known = {*self._originals, *self._notebooks}.union(*self._needs.values())
        left = (name for name in self._names if name not in known and not _MATERIAL.fullmatch(name))
        # A folder of hand-ins is named once.
        if names := ", ".join(dict.fromkeys("/".join(name.split("/")[:2]) for name in left)):
            sentence = translate(
                "Not handed out, since they are no lessons and no lesson names them: {names}"
            )
            yield sentence.format(names=names)
        for name in sorted(self._given & self._notebooks.keys()):
            code = _code(self._notebooks[name])
            is_edited = name not in self._originals or code != _code(parse_notebook(self._originals[name]))
            if is_edited and imported_checks(code) and not is_answer(name):
                yield from self._about_answers_in(name)

    def _about_answers_in(self, name: str) -> Iterator[str]:
        solved = solved_in(self.source / name)
        labels = {task.key: task.label for each in self._syllabus for task in each.tasks}
        if solved is None:
            sentence = translate("{file} could not be played. See for yourself whether it has answers in it.")
            yield sentence.format(file=name)
        elif solved:
            yield translate(
                "{file} is already partly solved: {challenges}. "
                "Undo those answers, save, and hand it out again.",
                file=name,
                challenges=", ".join(labels.get(key, str(key[1])) for key in solved),
            )

    def _read_lessons(self) -> Iterator[tuple[str, Notebook]]:
        """The course's notebooks and the teacher's own, but no second copy of one, hand-in or class grid."""
        places = {posixpath.dirname(name) for name in self._originals if name.endswith(".ipynb")}
        taught = {lesson.file for lesson in self._syllabus}
        for name in self._names:
            file = self.source / name
            is_in_place = posixpath.dirname(name) in places or file.absolute() in taught
            if file.suffix != ".ipynb" or not is_in_place or file.name.startswith("Untitled"):
                continue
            notebook = read_notebook(file)
            code = _code(notebook)
            is_copy = imported_checks(code) and file.name not in {each.name for each in taught}
            is_private = hand_ins.KEY in notebook.metadata or any("class_grid" in cell for cell in code)
            if not is_private and (name in self._originals or is_answer(name) or not is_copy):
                yield name, notebook

    def _named_by(self, name: str) -> set[str]:
        """The files that a notebook's code opens or imports, and those that its text shows or links to."""
        notebook, top = self._notebooks[name], self.source.resolve()
        with working_in((self.source / name).parent):
            needed = hand_ins.needed_files(_code(notebook))
            paths = [os.path.abspath(find(each)) for each in (*needed.files, *needed.left_out)]
        named = {Path(path).relative_to(top).as_posix() for path in paths if Path(path).is_relative_to(top)}
        prose = (cell.source for cell in notebook.cells if cell.kind == "markdown")
        named |= {target_of(unquote(link), name) for text in prose for link in links_in(text)}
        return {each for each in named if not each.endswith(".ipynb")}

    def _files_of(self, selection: Selection) -> dict[str, bytes]:
        notebooks = {name for name in self._notebooks if selection.has(name)}
        needed = notebooks.union(*(self._needs[name] for name in notebooks))

        def is_wanted(name: str) -> bool:
            is_material = name in needed or bool(_MATERIAL.fullmatch(name))
            return is_material and (selection.solutions or not is_answer(name))

        found = {name: read_bytes(self.source / name) if is_wanted(name) else b"" for name in self._names}
        # Links to a lesson that the teacher has deleted go too.
        chosen = only(self._originals | found, lambda name: name in found and is_wanted(name))
        return {name: clean_copy(each) if name in notebooks else each for name, each in chosen.items()}

    @staticmethod
    def _refuse_other_language(folder: Path, language: str, wanted: str | None) -> None:
        """The teacher's changes are in one language, and these pupils would open the other."""
        if wanted and language != wanted.strip().lower():
            sentence = translate(
                "{folder} has its lessons in another language ({language}), so nothing was copied."
            )
            raise UserError(sentence.format(folder=folder, language=language))


def _code(notebook: Notebook) -> list[str]:
    return [cell.source for cell in notebook.code_cells]


def _refuse_links_out(folder: Path, names: list[str]) -> None:
    """The teacher may write where the pupil may not."""
    inside = os.path.realpath(folder)

    def leads_out(path: Path) -> bool:
        return not Path(os.path.realpath(folder / path)).is_relative_to(inside)

    for name in map(Path, names):
        if leads_out(name):
            # Not by `is_symlink`, which is false for Windows' junctions.
            link = folder / next(filter(leads_out, reversed(name.parents)), name)
            sentence = translate(
                "{path} is a link that leads out of the folder, so nothing was copied there."
            )
            raise UserError(sentence.format(path=link))
