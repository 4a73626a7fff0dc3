"""From what was filled in to a puzzle, by the same calls as `gamekit puzzle make`."""

import contextlib
import re
import secrets
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from gamekit.language import translate
from gamekit.wordsearch import Puzzle, PuzzleNotice, generate, limits, read_words
from gamekit.wordsearch.errors import notice, whole_number
from gamekit.wordsearch.making.shapes import parse_size

OWN_DIRECTIONS = "own"
LONGEST_SIDE_FOR_A_SCREEN = 25
LONGEST_FILE_NAME = 40


class Upload(NamedTuple):
    name: str
    data: bytes


def new_seed() -> str:
    return str(secrets.randbelow(1_000_000))


@dataclass(frozen=True)
class Choices:
    """An empty text leaves that choice to the library. An upload is used in place of the typed words."""

    words: str = ""
    upload: Upload | None = None
    column: str = ""
    clue_column: str = ""
    separator: str = ""
    header: bool | None = None
    sheet: str = ""
    encoding: str = ""
    sample: str = ""
    title: str = ""
    size: str = ""
    difficulty: str = "hard"
    directions: tuple[int, ...] = (0, 2)
    shape: str = "rectangle"
    message: str = ""
    show_clues: bool = False
    language: str = ""
    avoid: str = ""
    seed: str = field(default_factory=new_seed)

    @property
    def has_words(self) -> bool:
        return bool(self.upload or self.words.strip())


def make_puzzle(choices: Choices) -> Puzzle:
    """Notices are warnings, and a refusal is a PuzzleError."""
    width, height = parse_size(choices.size)
    # Typed words go as bytes, because a string that looks like a file's name would be opened.
    name, data = choices.upload or ("", choices.words.encode(errors="replace"))
    words = read_words(
        data,
        name=name,
        column=_given(choices.column),
        clue_column=_given(choices.clue_column),
        separator=choices.separator or None,
        header=choices.header,
        sheet=_given(choices.sheet),
        encoding=_given(choices.encoding) if choices.upload else None,
    )
    own_directions = choices.difficulty == OWN_DIRECTIONS
    sample = _given(choices.sample)
    puzzle = generate(
        words,
        width=width,
        height=height,
        seed=choices.seed.strip(),
        difficulty="hard" if own_directions else choices.difficulty,
        directions=choices.directions if own_directions else None,
        shape=choices.shape,
        title=choices.title,
        message=choices.message,
        show_clues=choices.show_clues,
        language=_given(choices.language),
        sample=None if sample is None else whole_number("sample", sample, 1, limits.WORDS),
        avoid=choices.avoid,
    )
    if max(puzzle.width, puzzle.height) > LONGEST_SIDE_FOR_A_SCREEN:
        notice(translate("A grid this large has tiny letters on a screen. It is better printed."))
    return puzzle


def file_name(puzzle: Puzzle, suffix: str) -> str:
    """The title as a name that any system accepts."""
    words = re.findall(r"\w+", puzzle.title) or translate("Word search").split()
    return "-".join(words).lower()[:LONGEST_FILE_NAME] + suffix


@contextlib.contextmanager
def gathering(notices: list[str]) -> Iterator[None]:
    """Add each notice to the list, even if a refusal follows: it may be what explains the refusal."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", PuzzleNotice)
        try:
            yield
        finally:
            notices += [str(each.message) for each in caught if each.category is PuzzleNotice]


def _given(text: str) -> str | None:
    return text.strip() or None
