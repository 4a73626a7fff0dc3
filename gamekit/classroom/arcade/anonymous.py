"""Takes the class's names out of a project before it runs, so its picture and its game have none either.

A name becomes a run of one letter, the same wherever it stands. So variables and files are still found.
"""

import builtins
import dataclasses
import itertools
import math
import random
import re
from collections.abc import Iterable
from keyword import kwlist

from gamekit.classroom.arcade.metadata import without_metadata
from gamekit.classroom.marking.course import shipped_starters
from gamekit.classroom.marking.names import words_of
from gamekit.classroom.marking.projects import Project
from gamekit.classroom.marking.rows import Row
from gamekit.engine.drawing.screen import Screen
from gamekit.engine.things import Thing
from gamekit.engine.values import COLOR_NAMES
from gamekit.engine.world import World
from gamekit.lessons.originals import NOTEBOOKS, ORIGINALS
from gamekit.notebook.drawings import drawing_calls, drawings_in
from gamekit.places import visible

# Not the n of \n, and with any accents that are written apart.
WORD = re.compile(r"((?:\\[nt]|(?:[^\W\d_][\u0300-\u036f]*)+))")
# Polish declines names, as in "gra Kasi" and "od Bartka". These have no accents, as in `words_of`.
ENDINGS = ("", "a", "e", "i", "o", "u", "y", "ie", "em", "iem", "owi", "ej", "ow", "ego", "emu", "s")
# A name this long is seldom part of another word, so it is known in a login such as anowak too.
DISTINCTIVE, MOST_ADDED = 5, 2
STAND_INS = "xyzqvwkjhgfpnmlcbd"


class ClassNames:
    def __init__(self, rows: Iterable[Row]) -> None:
        """Every pupil's count in every game, since a tester is thanked by name."""
        starters, pictures = (
            shipped_starters(),
            [file.stem for file in visible(ORIGINALS / NOTEBOOKS / "art")],
        )
        labels = {name for row in rows for name in (row.pupil, row.typed_name)}
        labels -= {each.name for each in starters}
        people = [[word for word in words_of(re.sub(r"\d", " ", name)) if word[1:]] for name in labels]
        self._words = {word for words in people for word in words}
        self._joined = {"".join(pair) for words in people for pair in itertools.permutations(words, 2)}
        stems = {re.sub(r"i?e(?=[kcl]$)|[aeioy]$", "", word) for word in self._words if word[2:]}
        self._declined = {stem + end for stem in stems | self._words for end in ENDINGS if (stem + end)[2:]}
        # A pupil may be called Max or Green, and the game must still find max() and "green".
        owners = (builtins, math, random, str, list, dict, World, Thing, Screen)
        texts = [*kwlist, *COLOR_NAMES, *pictures, *(name for owner in owners for name in dir(owner))]
        texts += [text for each in starters for text in (each.title, *each.code)]
        self._code_words = {word for text in texts for word in WORD.findall(re.sub("#.*", "", text))}

    def taken_out_of(self, row: Row) -> Row:
        """A copy. Its project's files must have been read."""
        assert row.notebook and row.project
        hider, project = _Hider(self), row.project
        cells = [cell._replace(source=hider.code(cell.source)) for cell in row.notebook.cells]
        notebook = row.notebook._replace(cells=cells)
        # A starter may be the teacher's own, or a pupil's game that the teacher has kept.
        if starter := project.starter:
            starter = starter._replace(
                title=hider.text(starter.title), code=(*map(hider.code, starter.code),)
            )
        files = {
            hider.text(name): without_metadata(name, content, hider.code)
            for name, content in (project.files or {}).items()
        }
        hidden = Project("", hider.text(project.title), notebook.code, starter, files)
        return dataclasses.replace(row, notebook=notebook, project=hidden)

    def is_full_name(self, first: str, second: str) -> bool:
        return _plain(first + second) in self._joined

    def is_name(self, word: str) -> bool:
        plain = _plain(word)
        if word in self._code_words or (word.lower() in self._code_words and not word.istitle()):
            return False
        if plain in self._joined or (plain in self._words and (word.istitle() or len(plain) > 2)):
            return True
        if word.lower() in self._code_words:
            return plain in self._words
        long = {plain[added:] for added in range(MOST_ADDED + 1) if len(plain) - added >= DISTINCTIVE}
        return bool(long & self._declined) or (not word.islower() and plain in self._declined)


class _Hider:
    """Each project has stand-ins of its own, so one game tells nothing of another."""

    def __init__(self, names: ClassNames) -> None:
        self._names, self._numbers = names, dict[str, int]()

    def code(self, source: str) -> str:
        """A picture's letters may spell a name by chance."""
        drawings = drawings_in(source, drawing_calls([source])).values()
        texts = [each.literal for each in drawings if each.call]
        drawn = {line for text in texts for line in range(text.lineno + 1, text.end_lineno or 0)}
        lines = enumerate(source.split("\n"), 1)
        return "\n".join(line if number in drawn else self.text(line) for number, line in lines)

    def text(self, text: str) -> str:
        parts = WORD.split(text)
        paired = {
            place
            for first in range(1, len(parts) - 2, 2)
            if parts[first + 1] in " _-" and self._names.is_full_name(parts[first], parts[first + 2])
            for place in (first, first + 2)
        }
        for place in range(1, len(parts), 2):
            parts[place] = self._stand_in(parts[place]) if place in paired else self._word(parts[place])
        return "".join(parts)

    def _word(self, word: str) -> str:
        if self._names.is_name(word):
            return self._stand_in(word)
        humps = [n for n in range(1, len(word)) if word[n].isupper() and word[n - 1].islower()]
        parts = [word[start:end] for start, end in itertools.pairwise([0, *humps, len(word)])]
        return "".join(map(self._word, parts)) if humps else word

    def _stand_in(self, word: str) -> str:
        rounds, index = divmod(self._numbers.setdefault(word.lower(), len(self._numbers)), len(STAND_INS))
        letter = STAND_INS[index]
        return "".join(letter.upper() if each.isupper() else letter for each in word) + "x" * rounds


def _plain(word: str) -> str:
    return "".join(words_of(word))
