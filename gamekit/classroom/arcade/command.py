"""`gamekit arcade`, from the hand-ins to the file."""

import asyncio
import os
from pathlib import Path
from typing import NamedTuple

from gamekit import files
from gamekit.classroom.arcade.games import is_usually_chosen, pack_arcade
from gamekit.classroom.arcade.page import empty_arcade
from gamekit.classroom.marking import command
from gamekit.classroom.marking.names import words_of
from gamekit.classroom.marking.rows import Row, listed
from gamekit.errors import UserError
from gamekit.export.bundle import bundle
from gamekit.export.packed import as_elements, packed
from gamekit.export.runtime import runtime
from gamekit.language import catalogue_files, translate
from gamekit.lessons.originals import NOTEBOOKS
from gamekit.places import working_in


class ArcadeChoice(NamedTuple):
    """Each of `only` and `without` is whole words of a pupil's name, a game's title or a file's name."""

    only: list[str]
    without: list[str]
    shows_names: bool


def build_arcade(
    folders: list[Path], lessons: Path, choice: ArcadeChoice, output: Path, force: bool, at_once: int | None
) -> None:
    if os.path.lexists(output) and not force:
        raise files.name_taken(output)
    with command.class_work([("", folder) for folder in folders], lessons, None, output) as work:
        chosen, sandbox = _chosen(work.rows, choice), command.ready_sandbox()
        cores, show = at_once or command.cores(), command.show_progress
        arcade = asyncio.run(pack_arcade(work, chosen, choice.shows_names, sandbox, cores, show))
    notebooks = [row.notebook for row in arcade.rows if row.notebook]
    with working_in(work.course.folder / NOTEBOOKS):
        catalogues = {each.language: catalogue_files(each.language.lower()) for each in notebooks}
        kit = bundle((text for each in notebooks for text in each.sources), catalogues, is_for_any_game=True)
    python = runtime()
    page = empty_arcade(python.lock) + as_elements(python.parts | {"bundle": packed(kit)}) + arcade.elements
    files.save(output, page.encode(), force)
    print(*arcade.lines, translate("The arcade is in {file}", file=output), sep="\n")


def _chosen(rows: list[Row], choice: ArcadeChoice) -> list[Row]:
    """An earlier hand-in, or an untouched starter, goes in only if nothing else is meant."""
    projects = [row for row in rows if row.project]
    if not projects:
        raise UserError(translate("There is no game to put in the arcade."))

    def meant(words: str) -> list[Row]:
        wanted = {*words_of(words)}
        found = [
            row
            for row in projects
            if row.project and wanted and wanted <= {*words_of(f"{row.pupil} {row.project.title} {row.file}")}
        ]
        if not found:
            known = listed([*dict.fromkeys(row.pupil for row in projects)], len(projects))
            sentence = translate("No project is known by “{name}”. These pupils have one: {known}")
            raise UserError(sentence.format(name=words, known=known))
        return found

    asked = {row for each in map(meant, choice.only) for row in [*filter(is_usually_chosen, each)] or each}
    chosen = (asked or {*filter(is_usually_chosen, projects)}).difference(*map(meant, choice.without))
    return [row for row in projects if row in chosen]
