"""From what was filled in to a puzzle, by the same calls as `gamekit puzzle make`."""

import contextlib
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from gamekit.language import translate
from gamekit.wordsearch import Puzzle, PuzzleNotice, generate, limits, read_list
from gamekit.wordsearch.errors import notice, whole_number
from gamekit.wordsearch.making.seeds import new_seed
from gamekit.wordsearch.making.shapes import parse_size
from gamekit.wordsearch.reading.word_list import WordList
from gamekit.wordsearch.remarks import report_hidden_clues

OWN_DIRECTIONS = "own"
LONGEST_SIDE_FOR_A_SCREEN = 25
LONGEST_FILE_NAME = 40


class Upload(NamedTuple):
    name: str
    data: bytes


class ListSource(NamedTuple):
    """A list, and how to read it. An upload is used in place of the typed words."""

    words: str = ""
    upload: Upload | None = None
    column: str = ""
    clue_column: str = ""
    separator: str = ""
    header: bool | None = None
    sheet: str = ""
    encoding: str = ""
    # Each row whose tick was changed, and whether it has one now.
    ticks: tuple[tuple[str, bool], ...] = ()

    @property
    def has_words(self) -> bool:
        return bool(self.upload or self.words.strip())


class OutputChoices(NamedTuple):
    """How the puzzle is shown and printed. These do not change the puzzle."""

    paper: str = "A4"
    copies: int = 1
    key: bool = True
    answers: bool = False


@dataclass(frozen=True)
class Choices:
    """An empty text leaves that choice to the library."""

    source: ListSource = field(default_factory=ListSource)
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
    seed_was_typed: bool = False
    output: OutputChoices = field(default_factory=OutputChoices)


def read_source(source: ListSource) -> WordList:
    """Notices are warnings, and a refusal is a PuzzleError."""
    # Typed words go as bytes, because a string that looks like a file's name would be opened.
    name, data = source.upload or ("", source.words.encode(errors="replace"))
    return read_list(
        data,
        name=name,
        column=_given(source.column),
        clue_column=_given(source.clue_column),
        separator=source.separator or None,
        header=source.header,
        sheet=_given(source.sheet),
        encoding=_given(source.encoding) if source.upload else None,
        keep=[row for row, used in source.ticks if used],
        skip=[row for row, used in source.ticks if not used],
    )


def make_puzzle(words: WordList, choices: Choices) -> Puzzle:
    entries = words.entries()
    width, height = parse_size(choices.size)
    own_directions = choices.difficulty == OWN_DIRECTIONS
    sample = _given(choices.sample)
    puzzle = generate(
        entries,
        width=width,
        height=height,
        seed=_given(choices.seed),
        retry=not choices.seed_was_typed,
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
    report_hidden_clues(puzzle)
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
            notices += [each.message.sentence for each in caught if isinstance(each.message, PuzzleNotice)]


def _given(text: str) -> str | None:
    return text.strip() or None
