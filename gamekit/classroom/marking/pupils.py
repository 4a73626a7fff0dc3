"""Whose each file is.

A pupil is who the platform says, or else whose folder it is. The name typed at Hand in is only a label,
unless the file lies loose among other pupils'. Files that may be two pupils' are kept apart.
"""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Literal, NamedTuple, TypeVar

from gamekit.classroom.marking.finding import Found
from gamekit.classroom.marking.names import (
    Likeness,
    PathNames,
    Place,
    account_in,
    count_people,
    likeness,
    words_of,
)
from gamekit.classroom.marking.problems import Problem
from gamekit.classroom.marking.reading import LONGEST_NAME, one_line
from gamekit.classroom.syllabus import shipped_names

# One or two other names may be a nickname or a classmate's file. More make it everybody's folder.
MOST_NAMES_IN_A_PUPILS_FOLDER = 2
Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


@dataclass(eq=False)
class Submission:
    """A file. The teacher may have `given` its pupil's name, and the pupil may have `typed` one.

    `identify` fills in the rest. No two pupils share a `pupil`. A loose file is in no pupil's folder.
    """

    found: Found
    given: str = ""
    typed: str = ""
    lesson: str = ""
    is_work: bool = True
    pupil: str = ""
    is_loose: bool = False
    notes: list[Problem] = field(default_factory=list)


class Owner(NamedTuple):
    """`key` is the identity. `detail` tells this pupil from another of the same name."""

    kind: Literal["given", "account", "login", "folder", "file"]
    key: Hashable
    name: str
    detail: str = ""


Owned = Iterator[tuple[Submission, Owner]]


def identify(files: list[Submission], lessons: list[str], top: Path) -> None:
    """The names of `lessons` are no pupil's. `top` names the pupil if it is one copy of the lessons."""
    owners = dict(_Sorter(PathNames([*shipped_names(), *lessons]), top).owners(files))
    pupils = {owners[own[0]]: own for own in grouped(files, lambda file: owners[file][:2]).values()}
    labels = {owner: one_line(_label(owner, pupils), LONGEST_NAME) for owner in pupils}
    # A loose picture must not make a namesake of the pupil for whom it is named.
    with_work = [owner for owner, own in pupils.items() if any(file.is_work for file in own)]
    for namesakes in grouped(pupils, lambda owner: labels[owner].casefold()).values():
        if len([each for each in namesakes if each.kind != "file" or each in with_work]) > 1:
            _tell_apart(namesakes, labels, pupils)
    uses = Counter[str]()
    for owner in dict.fromkeys([*with_work, *pupils]):
        label = labels[owner]
        while uses[label.casefold()]:
            uses[labels[owner].casefold()] += 1
            label = f"{labels[owner]} ({uses[labels[owner].casefold()]})"
        uses[label.casefold()] = 1
        for file in pupils[owner]:
            file.pupil, file.is_loose = label, owner.kind == "file"


def grouped(values: Iterable[Value], key: Callable[[Value], Key]) -> dict[Key, list[Value]]:
    groups = defaultdict(list)
    for value in values:
        groups[key(value)].append(value)
    return groups


class _Sorter:
    def __init__(self, names: PathNames, top: Path) -> None:
        self._names, self._top = names, next(filter(None, map(names.in_folder, reversed(top.parts))), "")
        # For each file, the folders that may be named for its pupil, below those that the whole class shares.
        self._folders: dict[Submission, Place] = {}

    def owners(self, files: list[Submission]) -> Owned:
        for given, own in grouped(files, lambda file: file.given).items():
            self._folders |= {file: self._names.folders(file.found.place) for file in own}
            shared = self._shared(own, is_class=not given)
            for file in own:
                below = self._folders[file][len(_common([shared, self._folders[file]])) :]
                self._folders[file] = (given, *below) if given else below
            yield from self._in_shared_folder(own, ())

    def _shared(self, files: list[Submission], is_class: bool) -> Place:
        """The folders that hold all the work. The last is left out if it is one pupil's."""
        work = [file for file in files if file.is_work] or files
        shared = _common([self._folders[file] for file in work])
        if not (is_class and shared) or any(self._folders[file] != shared for file in work):
            return shared
        is_nameless = not any(self._names.in_file(file.found.place[-1]) for file in work)
        has_neighbours = len(work) == 1 and any(self._folders[file] not in ((), shared) for file in files)
        is_one_pupils = is_nameless or has_neighbours or any(file.found.in_course for file in work)
        return shared[:-1] if is_one_pupils else shared

    def _in_shared_folder(self, files: list[Submission], folder: Place) -> Owned:
        for name, own in grouped(files, lambda file: self._next_folder(file, folder)).items():
            inner = (*folder, name)
            if name and own[0].given and not folder and self._is_one_pupils(own, inner):
                yield from ((file, Owner("given", name, name)) for file in own)
                continue
            yield from ((file, owner) for file in own if (owner := _by_account(file)))
            rest = [file for file in own if not _by_account(file)]
            if not name:
                yield from ((file, self._by_file(file, folder)) for file in rest)
            elif self._is_one_pupils(rest, inner):
                yield from ((file, Owner("folder", inner, name, "/".join(folder))) for file in rest)
            else:
                for file in rest:
                    if not (self._signature(file) or file.found.in_course):
                        file.notes = [Problem("shared folder", one_line(name, LONGEST_NAME))]
                yield from self._in_shared_folder(rest, inner)

    def _next_folder(self, file: Submission, folder: Place) -> str:
        return "".join(self._folders[file][len(folder) :][:1])

    def _signature(self, file: Submission) -> str:
        return file.typed or self._names.signature(file.found.place[-1])

    def _is_one_pupils(self, files: list[Submission], folder: Place) -> bool:
        work = [file for file in files if file.is_work]
        signatures = [*filter(None, map(self._signature, work))]
        people = count_people(signatures)
        accounts = {account.id for file in work if (account := account_in(file.found.place))}
        if people > MOST_NAMES_IN_A_PUPILS_FOLDER or len(accounts) > 1:
            return False
        has_own_lessons = any(file.found.in_course and not self._next_folder(file, folder) for file in work)
        if has_own_lessons or any(likeness(name, folder[-1]) for name in signatures):
            return True
        if people > 1 or not self._names.in_folder(folder[-1]):
            return False
        # One lesson under several names, as in ala.ipynb and ola.ipynb, or Ala/ and Ola/.
        return all(
            count_people(
                self._next_folder(file, folder) or file.typed or self._names.in_file(file.found.place[-1])
                for file in copies
            )
            <= 1
            for copies in grouped(work, lambda file: file.lesson).values()
        )

    def _by_file(self, file: Submission, folder: Place) -> Owner:
        place, where = file.found.place, "/".join(file.found.place[:-1])
        if file.found.in_course and not self._signature(file):
            # Two zips with no name may each hold a copy of the lessons.
            copy = tuple(part for part in place if part.lower().endswith(".zip"))
            name = "".join(folder[-1:] or copy[-1:]) or self._top or "notebooks"
            return Owner("folder", (*folder, *copy), name, "/".join(folder[:-1]))
        written = self._names.in_file(file.found.name)
        if file.typed and not self._names.has_lesson(place[-1]):
            written = ""
        # A platform may add the pupil's full name to that of the file, which has the typed one.
        words = dict.fromkeys(re.findall(r"[^\W_]+", f"{file.typed} {written}".casefold()))
        name = written or file.typed or PurePath(file.found.name).stem
        return Owner("file", (folder, *words) if words else place, name, where)


def _by_account(file: Submission) -> Owner | None:
    account = account_in(file.found.place)
    return account and Owner("account" if account.is_readable else "login", account, account.name, account.id)


def _label(owner: Owner, pupils: dict[Owner, list[Submission]]) -> str:
    """The fullest name that the pupil typed, unless a better one is known. A classmate's gets a note."""
    own_names = []
    for file in pupils[owner]:
        if file.typed and _is_a_classmates(file.typed, owner, pupils):
            file.notes.append(Problem("classmate", file.typed))
        elif file.typed:
            own_names.append(file.typed)
    typed = max(own_names, key=len, default="")
    is_shorter = {*words_of(typed)} < {*words_of(owner.name)}
    if not typed or owner.kind == "given" or (is_shorter and words_of(typed)):
        return owner.name
    if owner.kind == "account":
        return owner.name if likeness(typed, owner.name) else f"{owner.name} ({typed})"
    return typed


def _is_a_classmates(typed: str, owner: Owner, pupils: dict[Owner, list[Submission]]) -> bool:
    own = likeness(typed, owner.name)
    if own == Likeness.WHOLLY:
        return False
    for other, files in pupils.items():
        # A loose file may be this same pupil's.
        if other == owner or (other.kind == "file" and owner.kind != "file"):
            continue
        theirs = likeness(typed, other.name)
        # Many are called Kuba, but few share a surname too.
        typed_too = len(words_of(typed)) > 1 and any(words_of(typed) == words_of(x.typed) for x in files)
        if theirs == Likeness.WHOLLY or (typed_too and own == Likeness.NONE):
            return True
    return False


def _tell_apart(
    namesakes: list[Owner], labels: dict[Owner, str], pupils: dict[Owner, list[Submission]]
) -> None:
    """Only ids, or folders of different names, prove that they are different people."""
    folders = [owner.name.casefold() for owner in namesakes if owner.kind not in ("account", "login")]
    is_unsure = any(owner.kind == "file" for owner in namesakes) or len({*folders}) < len(folders)
    for owner in namesakes:
        label = labels[owner]
        is_named_so = owner.kind == "account" or owner.name.casefold() == label.casefold()
        if detail := one_line(owner.detail if is_named_so else owner.name, LONGEST_NAME):
            labels[owner] = f"{label} ({detail})"
        for file in pupils[owner] if is_unsure else ():
            file.notes.append(Problem("namesake", label))


def _common(places: list[Place]) -> Place:
    shared = itertools.takewhile(lambda parts: len({*parts}) == 1, zip(*places, strict=False))
    return tuple(parts[0] for parts in shared)
