"""A puzzle, and its file format."""

import json
from dataclasses import dataclass, field, replace

from gamekit.language import translate
from gamekit.wordsearch.alphabets import guess_language
from gamekit.wordsearch.board import BLANK, DIRECTIONS, Board
from gamekit.wordsearch.errors import notice
from gamekit.wordsearch.making.filling import fill
from gamekit.wordsearch.making.seeds import Seed, SeededRandom


@dataclass(frozen=True)
class Word:
    """A hidden word. `text` is its letters in the grid, and `label` is the phrase as it was listed."""

    x: int
    y: int
    direction: int
    text: str
    label: str = ""
    clue: str = ""

    def __post_init__(self) -> None:
        if not self.label:
            object.__setattr__(self, "label", self.text)

    @property
    def cells(self) -> tuple[tuple[int, int], ...]:
        """The (x, y) of each letter, first to last."""
        dx, dy = DIRECTIONS[self.direction]
        return tuple((self.x + step * dx, self.y + step * dy) for step in range(len(self.text)))

    def __deepcopy__(self, memo: object) -> "Word":
        return self


@dataclass(frozen=True)
class Puzzle:
    """A grid and its words. In `letters`, a dot is yet to be filled and a space is outside the shape."""

    letters: tuple[str, ...]
    words: tuple[Word, ...]
    title: str = ""
    language: str = ""
    show_clues: bool = False
    message: str = ""
    avoid: tuple[str, ...] = ()
    # The one with which generate() made it. A file does not keep it.
    seed: Seed = field(default=None, compare=False, repr=False)

    @property
    def width(self) -> int:
        return len(self.letters[0])

    @property
    def height(self) -> int:
        return len(self.letters)

    def filled(self, seed: Seed = None) -> "Puzzle":
        """This puzzle with letters for its dots, spelling no rude word and no second copy of a word."""
        if not any(BLANK in row for row in self.letters):
            return self
        board = Board(self.letters)
        if not fill(board, [word.text for word in self.words], self.avoid, self.language, SeededRandom(seed)):
            notice(translate("The dots could not be filled without spelling an extra word."))
        return replace(self, letters=board.rows())

    def to_json(self) -> str:
        """The puzzle file: one row or word to a line, and only the optional fields that say something."""
        optional = {
            "title": self.title,
            "language": self.language if self.language != guess_language(self.letters) else "",
            "show_clues": self.show_clues,
            "message": self.message,
            "avoid": self.avoid,
        }
        fields = [f'  "{name}": {_json(value)}' for name, value in optional.items() if value]
        for name, items in (("letters", self.letters), ("words", [_fields(word) for word in self.words])):
            fields.append(f'  "{name}": [\n' + ",\n".join(f"    {_json(item)}" for item in items) + "\n  ]")
        return "{\n" + ",\n".join(fields) + "\n}\n"

    def __str__(self) -> str:
        grid = [" ".join(row).rstrip() for row in self.letters]
        return "\n".join([*([self.title] if self.title else []), *grid])

    def __deepcopy__(self, memo: object) -> "Puzzle":
        # Asking why copies a game's values at every step, and a puzzle never changes.
        return self


def _fields(word: Word) -> dict[str, object]:
    fields = {"x": word.x, "y": word.y, "d": word.direction, "l": len(word.text), "t": word.text}
    optional = {"label": word.label if word.label != word.text else "", "clue": word.clue}
    return fields | {name: value for name, value in optional.items() if value}


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
