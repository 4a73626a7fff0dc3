"""What a file's or folder's name says of a pupil, and whether two names may be one person's."""

import functools
import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from pathlib import PurePath
from typing import NamedTuple

from gamekit.classroom.marking.course import name_pattern

Place = tuple[str, ...]

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_")
# The ids of a pupil and of a file, but not a date and a time.
_CANVAS = re.compile(r"(?:(?P<name>.*?)_)??(?:LATE_|late_)?(?!20\d{6}_\d{6}_)(?P<id>\d{3,})_\d{3,}_")
_ANONYMOUS = ("", "late", "anon", "participant", "uczestnik")
# Those of the lessons, of a home, of a drop folder, of Teams and of nbgrader.
_NOBODYS_FOLDER = re.compile(
    r"notebooks|starters|(gamekit-|new-)?lessons|en|pl|lekcje|(lesson|lekcja|version|wersja|v) ?\d+"
    r"|documents|downloads|desktop|dokumenty|pobrane|pulpit|drop|hand[- ]?ins|submissions|prace|oddane"
    r"|submitted|(submitted|working) files|student work|(przesłane|robocze) pliki|pliki (przesłane|robocze)",
    re.IGNORECASE,
)
# What copying, downloading and another try add. Any other number may be the pupil's, from the register.
_NOBODYS_WORDS = re.compile(
    r"\(\d+\)|(?<![^\W_])((kopia|copy) \d$|kopia( pliku)?|copy( of)?\d*|fresh|untitled\d*"
    r"|old|new|final|v\d+|poprawione)(?![^\W_])",
    re.IGNORECASE,
)
# As `with_project_marked` leaves it. No file's name has this letter.
_PROJECT = re.compile("\0.*\0")


class Account(NamedTuple):
    """A pupil, as a learning platform knows them. Canvas gives no readable name, only "nowakala"."""

    id: str
    name: str
    is_readable: bool
    # A pupil's own file may look like one from Canvas, so those ids hold only within their folder.
    within: Place


class Likeness(IntEnum):
    NONE = 0
    PARTLY = 1
    WHOLLY = 2


class PathNames:
    """Reads the names in a path, less those of the `lessons`."""

    def __init__(self, lessons: Iterable[str]) -> None:
        self._lessons = [*map(name_pattern, sorted(lessons, key=len, reverse=True)), _PROJECT]

    def folders(self, place: Place) -> Place:
        """Those of a file's folders and zips that may be named for a pupil."""
        return tuple(filter(None, map(self.in_folder, place[:-1])))

    def in_folder(self, name: str) -> str:
        copy = ""
        if name.lower().endswith(".zip"):
            # "work.zip" and "work (1).zip" may well be two pupils'.
            name, copy = self.in_file(name), "".join(re.findall(r" ?\(\d+\)", name))
        name = name.strip()
        is_nobodys = _NOBODYS_FOLDER.fullmatch(name) or any(each.fullmatch(name) for each in self._lessons)
        return "" if is_nobodys or not name else name + copy

    def in_file(self, name: str) -> str:
        """As in Google Classroom's "Ala Nowak - 01_falling_ball.ipynb"."""
        name = re.sub(r"(?i)\.ipynb.*", "", name) if ".ipynb" in name.lower() else PurePath(name).stem
        for lesson in self._lessons:
            name = re.sub(rf"(?i){lesson.pattern}([- ]\d$)?", " ", name)
        words = _NOBODYS_WORDS.sub(" ", name).replace("_", " ").split()
        return " ".join(word for word in words if word.strip("-–—")).strip(" -–—,").lstrip(". ")

    def signature(self, name: str) -> str:
        """A name that stands before the lesson's, where the Hand in button puts it."""
        pupil, _, rest = name.partition(" - ")
        return self.in_file(f"{pupil}.ipynb") if any(each.match(rest) for each in self._lessons) else ""

    def has_lesson(self, name: str) -> bool:
        return any(each.search(name) for each in self._lessons)


def with_project_marked(place: Place, project: str) -> Place:
    """A pupil names a project. Once marked in a file's name, that counts as a lesson's name does."""
    pattern = rf"(?i)^(.*)(?<![^\W_])({re.escape(project)})(?![^\W_])(?=.*\.ipynb)"
    return (*place[:-1], re.sub(pattern, "\\1\0\\2\0", place[-1])) if project else place


def account_in(place: Place) -> Account | None:
    """The outermost counts: a pupil chooses the names inside it."""
    for depth, part in enumerate(place):
        if found := _MOODLE.match(part) or _CANVAS.match(part):
            name, is_moodle = (found["name"] or "").strip(), found.re is _MOODLE
            is_anonymous = name.lower() in _ANONYMOUS
            name = f"{name} {found['id']}".strip() if is_anonymous else name
            return Account(found["id"], name, is_moodle or is_anonymous, () if is_moodle else place[:depth])
    return None


@functools.lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """In small letters with no accents, as a login has them."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("ł", "l"))
    return tuple(re.findall(r"[^\W_]+", "".join(each for each in letters if not unicodedata.combining(each))))


def likeness(typed: str, name: str) -> Likeness:
    """The name "Ala Nowak" is wholly in "Nowak Ala" or "nowakala", and partly in "Ala" or "anowak"."""
    own, other = words_of(typed), words_of(name)
    if not (own and other):
        return Likeness.NONE
    if {*own} <= {*other} or "".join(other) in ("".join(own), "".join(own[::-1])):
        return Likeness.WHOLLY
    has_surname = len(own) > 1 and len(own[-1]) > 2 and own[-1] in "".join(other)
    return Likeness.PARTLY if has_surname or {*other} <= {*own} else Likeness.NONE


def count_people(names: Iterable[str]) -> int:
    """The names "Ala" and "Ala Nowak" are one, but "Ala Kot" is another."""
    distinct = {frozenset(words_of(name)) for name in names if name}
    return sum(not any(words < other for other in distinct) for words in distinct)
