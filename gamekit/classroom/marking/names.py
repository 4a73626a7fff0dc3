"""Whose a file is, from the ways in which platforms, hubs and pupils name folders and files."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from gamekit.classroom.marking.course import name_pattern

Place = tuple[str, ...]

_MOODLE = re.compile(r"(.+?)_\d+_assignsubmission_")
# Those of the lessons, of Teams and of nbgrader.
_NOBODYS_FOLDER = re.compile(
    r"notebooks|(gamekit|new)-lessons|[a-z]{2}(?<=en|pl)|submitted|(submitted|working) files|student work"
    r"|(przesłane|robocze) pliki|pliki (przesłane|robocze)|(version|wersja) \d+",
    re.IGNORECASE,
)
# What Canvas, copying and downloading add. Any other number may be the pupil's, from the register.
_NOBODYS_WORDS = re.compile(
    r"(_late)?_\d{3,}_\d{3,}_|\(\d+\)"
    r"|(?<![^\W_])((kopia|copy) \d$|kopia( pliku)?|copy( of)?\d*|fresh|untitled\d*)(?![^\W_])",
    re.IGNORECASE,
)


class Names:
    """`places` are those of all the class's notebooks. The folders that they all share are nobody's."""

    def __init__(self, places: Sequence[Place], lessons: Iterable[str], top: str) -> None:
        self._lessons = [name_pattern(name) for name in sorted(lessons, key=len, reverse=True)]
        self._shared = _common([place[:-1] for place in places])
        self._top = top
        signed = {(place[:-1], self._signature(place[-1]).casefold()) for place in places}
        pupils_in = Counter(folder for folder, name in signed if name)
        self._classes = {folder for folder, pupils in pupils_in.items() if pupils > 1}
        self._is_one_pupil = not any(self.by_folder(place) or self.by_file(place[-1]) for place in places)

    def of(self, place: Place, in_course: bool) -> str:
        if place[:-1] in self._classes:
            return self.by_file(place[-1]) or PurePath(place[-1]).stem
        # Loose files with no names in them are not all one pupil's.
        folders = [self._top] * in_course + [*self._shared] * (in_course or self._is_one_pupil)
        by_shared_folder = next(filter(None, map(self._in_folder, reversed(folders))), "")
        return (
            self.by_folder(place) or by_shared_folder or self.by_file(place[-1]) or PurePath(place[-1]).stem
        )

    def by_folder(self, place: Place) -> str:
        if moodle := next(filter(None, map(_MOODLE.match, place)), None):
            return moodle[1].strip()
        depth = len(_common([self._shared, place[:-1]]))
        return next(filter(None, map(self._in_folder, place[depth:-1])), "")

    def by_file(self, name: str) -> str:
        """As in Google Classroom's "Ala Nowak - 01_falling_ball.ipynb"."""
        name = re.sub(r"(?i)\.ipynb.*", "", name) if ".ipynb" in name.lower() else PurePath(name).stem
        for lesson in self._lessons:
            name = re.sub(rf"(?i){lesson.pattern}([- ]\d$)?", " ", name)
        return " ".join(_NOBODYS_WORDS.sub(" ", name).replace("_", " ").split()).strip(" -–—,").lstrip(". ")

    def _signature(self, name: str) -> str:
        """A name that stands before the lesson's, where the Hand in button puts it."""
        pupil, _, rest = name.partition(" - ")
        return self.by_file(f"{pupil}.ipynb") if any(each.match(rest) for each in self._lessons) else ""

    def _in_folder(self, name: str) -> str:
        if name.lower().endswith(".zip"):
            name = self.by_file(name)
        is_nobodys = _NOBODYS_FOLDER.fullmatch(name) or any(each.fullmatch(name) for each in self._lessons)
        return "" if is_nobodys else name


def _common(places: Sequence[Place]) -> Place:
    shared = itertools.takewhile(lambda parts: len({*parts}) == 1, zip(*places, strict=False))
    return tuple(parts[0] for parts in shared)
