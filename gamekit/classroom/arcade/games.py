"""The chosen projects as browser/games.js shows them. Their code runs only in sandboxes."""

import dataclasses
import hashlib
import json
from typing import Any, NamedTuple

from gamekit.classroom.arcade.anonymous import ClassNames
from gamekit.classroom.marking.class_work import ClassWork
from gamekit.classroom.marking.names import words_of
from gamekit.classroom.marking.problems import Unmarkable, in_words
from gamekit.classroom.marking.projects import Project
from gamekit.classroom.marking.rows import Row, listed
from gamekit.classroom.sandboxes import Sandboxes
from gamekit.errors import UserError
from gamekit.export.packed import as_elements, packed
from gamekit.language import translate

LARGEST_MB = 200


class Arcade(NamedTuple):
    """`elements` go at the end of the page. `lines` are for the teacher alone, and name the pupils."""

    elements: str
    rows: list[Row]
    lines: list[str]


def is_usually_chosen(row: Row) -> bool:
    return bool(row.project) and not (row.is_untouched or row.is_superseded)


def chosen_by_name(rows: list[Row], only: list[str], without: list[str]) -> list[Row]:
    """By whole words of a pupil's name, a game's title or a file's name.

    An earlier hand-in, or an untouched starter, goes in only if nothing else is meant.
    """
    words = {x: {*words_of(f"{x.pupil} {x.project.title} {x.file}")} for x in rows if x.project}
    if not words:
        raise UserError(translate("There is no game to put in the arcade."))

    def meant(name: str) -> list[Row]:
        if found := [row for row in words if set() < {*words_of(name)} <= words[row]]:
            return found
        known = listed([*dict.fromkeys(row.pupil for row in words)], len(words))
        sentence = translate("No project is known by “{name}”. These pupils have one: {known}")
        raise UserError(sentence.format(name=name, known=known))

    asked = {row for each in map(meant, only) for row in [*filter(is_usually_chosen, each)] or each}
    chosen = (asked or {*filter(is_usually_chosen, words)}).difference(*map(meant, without))
    return [row for row in words if row in chosen]


def entry_of(project: Project) -> dict[str, Any]:
    starter, lines = project.starter, [*project.compared()]
    origin = translate("Written with no starter")
    if starter:
        changed = sum(sign == "+" for sign, _ in lines)
        origin = translate("Starter: {title}\nLines changed: {n}", title=starter.title, n=changed)
    title = project.title or translate("A game")
    return {"title": title, "origin": origin, "lines": lines, "game": project.game}


async def pack_arcade(work: ClassWork, chosen: list[Row], shows_names: bool, sandboxes: Sandboxes) -> Arcade:
    names = None if shows_names else ClassNames(work.rows)
    rows = [_to_pack(row, work, names) for row in chosen]
    await sandboxes.for_each(rows, lambda row: work.run(row, sandboxes, moves=0))
    entries = {row: entry_of(row.project) for row in rows if row.project and row.project.game}
    left_out = [
        translate("Left out, since it does not start: {name}.", name=f"{row.pupil} ({row.file})")
        + "".join(f" {words}" for words in in_words(row.problems))
        for row in rows
        if row not in entries
    ]
    if not entries:
        raise UserError("\n".join([*left_out, translate("There is no game to put in the arcade.")]))
    # The register's order would tell whose each game is.
    order = [*entries] if shows_names else sorted(entries, key=lambda row: _digest(entries[row]["lines"]))
    text = json.dumps([entries[row] | {"author": row.pupil if shows_names else ""} for row in order])
    if len(text) > LARGEST_MB * 1_000_000:
        raise UserError(translate("These games come to more than {n} MB. Choose fewer.", n=LARGEST_MB))
    key = [f"{number}. {entries[row]['title']}: {row.pupil}" for number, row in enumerate(order, 1)]
    return Arcade(as_elements({"games": packed(text.encode())}), order, key + left_out)


def _to_pack(row: Row, work: ClassWork, names: ClassNames | None) -> Row:
    """A copy. A game that marking has packed already is kept, unless a name had to go."""
    assert row.project
    try:
        work.jobs.own_files(row)
    except Unmarkable as error:
        return dataclasses.replace(row, notebook=None, problems=[error.problem])
    copy = names.taken_out_of(row) if names else row
    assert copy.project
    is_same = (copy.notebook, copy.project.files) == (row.notebook, row.project.files)
    project = dataclasses.replace(copy.project, game=row.project.game if is_same else "")
    return dataclasses.replace(copy, project=project, problems=[])


def _digest(value: object) -> bytes:
    return hashlib.sha256(json.dumps(value).encode()).digest()
