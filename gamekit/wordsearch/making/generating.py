"""From a list of words to a puzzle: checks the request, finds a size, and says what to do when none fits."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gamekit.language import current_language, translate
from gamekit.wordsearch import limits
from gamekit.wordsearch.alphabets import ALPHABETS, capitals, grid_letters, guess_language, language_code
from gamekit.wordsearch.board import BLANK, opposite
from gamekit.wordsearch.entries import (
    WordEntry,
    Words,
    as_entries,
    by_letters,
    limited_text,
    listed,
    too_long_for_any_grid,
    words_to_avoid,
)
from gamekit.wordsearch.errors import PuzzleError, notice, one_of, quoted, whole_number
from gamekit.wordsearch.making.directions import Directions, allowed_directions
from gamekit.wordsearch.making.filling import fill
from gamekit.wordsearch.making.packing import GridPacker, Piece
from gamekit.wordsearch.making.seeds import Seed, SeededRandom, new_seed
from gamekit.wordsearch.making.shapes import SHAPES, drawn_shape, named_shape
from gamekit.wordsearch.making.unwanted import unwanted_words
from gamekit.wordsearch.puzzle import Puzzle, Word
from gamekit.wordsearch.reading.decoding import Bytes
from gamekit.wordsearch.reading.lists import read_words
from gamekit.wordsearch.remarks import report

# Steps of search: for a size that was asked for, and for one that we are free to pass over.
FULL_EFFORT = 600_000
BRIEF_EFFORT = 25_000
# How many letters there may be for every 100 cells: in an automatic size, and in one given as advice.
ROOMY_PERCENT = 60
ADVISED_PERCENT = 95
SMALLEST_AUTOMATIC_SIDE = 6
SIZES_TRIED = 6
ARRANGEMENTS_TRIED = 20
# With more letters than this for every 100 cells, advice comes after only a brief search.
HOPELESS_PERCENT = 160
# Other seeds are tried only below this, where they have a fair chance.
RETRY_PERCENT = 125
SEEDS_TRIED = 6

Grid = tuple[str, ...]


def generate(
    words: Words | Bytes | os.PathLike[str],
    *,
    width: int | None = None,
    height: int | None = None,
    seed: Seed = None,
    difficulty: str = "hard",
    directions: Directions | None = None,
    shape: str | Sequence[str] = "rectangle",
    title: str = "",
    message: str = "",
    show_clues: bool = False,
    language: str | None = None,
    sample: int | None = None,
    avoid: str | Iterable[str] = (),
    retry: bool = False,
) -> Puzzle:
    """A puzzle that hides every word exactly once. The same arguments and seed give the same puzzle.

    `words` holds words or (word, clue) pairs, or is anything that read_words() reads.
    A side that is left out is chosen to suit the words. `directions` overrides `difficulty`.
    `shape` is one of SHAPES, or rows drawn with # for each cell.
    `message` goes in the first leftover cells. `sample` takes that many words at random.
    `avoid` adds to the rude words that must not appear by chance.
    With no seed, or with `retry`, other seeds are tried if the words do not fit. See the puzzle's `seed`.
    """
    if isinstance(words, str | Bytes | os.PathLike):
        words = read_words(words)
    entries = as_entries(words)
    title, message = limited_text(str(title or "")), limited_text(str(message or ""))
    language = language_code(language) if language else _language_of(entries, message)
    hideable = by_letters(entries, language)
    seeds = _seeds(seed, retry)
    if message and not grid_letters(message, language):
        raise PuzzleError(translate("The message {text} has no letters to hide.", text=quoted(message)))
    phrases = re.split("[,;\n]", avoid) if isinstance(avoid, str) else avoid or ()
    request = _PuzzleRequest(
        entries=_chosen(hideable, sample, seeds[0]),
        directions=allowed_directions(difficulty, directions),
        message=capitals(message, language),
        avoid=words_to_avoid(list(phrases), language),
        language=language,
        seed=seeds[0],
    )
    others = (replace(request, entries=_chosen(hideable, sample, other), seed=other) for other in seeds[1:])
    sampled = len(request.entries) < len(hideable)
    puzzle = _fitted([request, *others], shape, _side("width", width), _side("height", height), sampled)
    puzzle = replace(puzzle, title=title, show_clues=bool(show_clues))
    report(puzzle, request.directions)
    return puzzle


def _seeds(seed: Seed, retry: bool) -> list[Seed]:
    first = new_seed() if seed is None else seed
    chance, more = SeededRandom(first), SEEDS_TRIED - 1 if retry or seed is None else 0
    return [first, *(str(chance.below(1_000_000)) for _ in range(more))]


def rearranged(puzzle: Puzzle, count: int, seed: Seed) -> list[Puzzle]:
    """The puzzle, then others with its words, shape and directions, no two alike."""
    grid = tuple(re.sub(r"\S", BLANK, row) for row in puzzle.letters)
    entries = {word.text: WordEntry(word.label, word.clue) for word in puzzle.words}
    # GOD runs backwards only because DOG is listed before it.
    leading = {min(word.text, word.text[::-1]): word for word in reversed(puzzle.words)}
    directions = tuple(sorted({word.direction for word in leading.values()}))
    request = _PuzzleRequest(entries, directions, puzzle.message, puzzle.avoid, puzzle.language, seed)
    found = [puzzle.filled(seed)]
    while len(found) < count:
        other = _unlike(found, request, grid)
        found.append(replace(other, title=puzzle.title, show_clues=puzzle.show_clues))
    return found


def _unlike(found: list[Puzzle], request: "_PuzzleRequest", grid: Grid) -> Puzzle:
    """A new arrangement, with few answers where the pupil next along has them."""

    def likeness(other: Puzzle) -> tuple[int, bool]:
        """Two or three words have few arrangements, so a repeat in other filler is the last resort."""
        shared = len(set(other.words) & set(found[-1].words))
        return max(0, shared - len(other.words) // 4), any(other.words == earlier.words for earlier in found)

    candidates, failures = [], 0
    for attempt in range(ARRANGEMENTS_TRIED):
        other = replace(request, seed=f"{request.seed}/{len(found)}/{attempt}").attempt(grid, FULL_EFFORT)[0]
        if other is None:
            failures += 1
            if failures == 3:
                break
        elif all(other.letters != earlier.letters for earlier in found):
            candidates.append(other)
            if not any(likeness(other)):
                break
    if not candidates:
        raise PuzzleError(
            translate("The grid is too tight to give every pupil a different one. Make it larger.")
        )
    return min(candidates, key=likeness)


@dataclass(frozen=True)
class _PuzzleRequest:
    """Everything about a puzzle but its grid."""

    entries: dict[str, WordEntry]
    directions: tuple[int, ...]
    message: str
    avoid: tuple[str, ...]
    language: str
    seed: Seed

    @cached_property
    def pieces(self) -> list[Piece]:
        """DOG spells GOD wherever it lies, so the two are one piece."""
        both_ways = tuple(way for way in self.directions if opposite(way) in self.directions)
        pieces: dict[str, Piece] = {}
        for text in self.entries:
            if text[::-1] in pieces:
                pieces[text[::-1]] = Piece(text[::-1], both_ways or self.directions, count=2)
            else:
                pieces[text] = Piece(text, self.directions)
        return list(pieces.values())

    @cached_property
    def letters(self) -> int:
        return sum(len(piece.text) for piece in self.pieces) + len(grid_letters(self.message))

    def packer(self, grid: Grid) -> GridPacker:
        # Each grid starts from the seed afresh, so a size given as advice works when it is asked for.
        unwanted = unwanted_words(self.language, self.avoid)
        return GridPacker(grid, self.pieces, grid_letters(self.message), unwanted, SeededRandom(self.seed))

    def attempt(self, grid: Grid, effort: int) -> tuple[Puzzle | None, GridPacker]:
        packer = self.packer(grid)
        return self.solve(packer, effort), packer

    def solve(self, packer: GridPacker, effort: int) -> Puzzle | None:
        if packer.too_long() or not packer.pack(effort):
            return None
        board = packer.board
        if not fill(board, list(self.entries), self.avoid, self.language, packer.chance):
            return None
        places = {}
        for index, piece in enumerate(self.pieces):
            x, y, direction = places[piece.text] = board.lines.place(packer.placed[index], len(piece.text))
            if piece.count == 2:
                places[piece.text[::-1]] = (*Word(x, y, direction, piece.text).cells[-1], opposite(direction))
        words = tuple(Word(*places[text], text, *entry) for text, entry in self.entries.items())
        return Puzzle(
            board.rows(),
            words,
            language=self.language,
            message=self.message,
            avoid=self.avoid,
            seed=self.seed,
        )


def _language_of(entries: list[WordEntry], message: str) -> str:
    text = "".join([message, *(entry.word for entry in entries)])
    language = guess_language([text])
    # Many Polish words have no Polish letter, and a Q or an X would stand out among them.
    own, letters = current_language(), set(filter(str.isalpha, capitals(text)))
    if language in ("en", "") and own != "en" and set() < letters <= set(ALPHABETS.get(own, "")):
        from babel import Locale  # A kernel that only plays need not load it.

        guess = translate("The language of the words was taken to be {name}. If it is not, choose another.")
        notice(guess.format(name=Locale(own).display_name), "--alphabet")
        return own
    if not language and "i" in text and "ç" in text.lower():
        notice(translate("Each i became I. If the words are Turkish, choose the alphabet tr, to get İ."))
    return language


def _side(name: str, value: object) -> int | None:
    return None if value is None else whole_number(name, value, 1, limits.SIDE)


def _chosen(entries: dict[str, WordEntry], sample: int | None, seed: Seed) -> dict[str, WordEntry]:
    if not entries:
        raise PuzzleError(translate("There are no words in the list."))
    if sample is not None:
        kept = set(SeededRandom(seed).shuffled(entries)[: whole_number("sample", sample, 1, limits.WORDS)])
        entries = {text: entry for text, entry in entries.items() if text in kept}
    if len(entries) > limits.WORDS:
        raise PuzzleError(
            translate(
                "A puzzle holds at most {limit} words, and the list has {count}. Take a sample of them.",
                limit=limits.WORDS,
                count=len(entries),
            ),
            "--sample",
        )
    if too_long := [entry.word for text, entry in entries.items() if len(text) > limits.SIDE]:
        raise PuzzleError(too_long_for_any_grid(too_long))
    return entries


def _fitted(
    requests: list[_PuzzleRequest],
    shape: str | Sequence[str],
    width: int | None,
    height: int | None,
    sampled: bool,
) -> Puzzle:
    """The first of these that fits the grid asked for, or else a refusal that names a grid that would do."""
    if not isinstance(shape, str) or "\n" in shape:
        name, grid = None, drawn_shape(shape)
        if (width or len(grid[0]), height or len(grid)) != (len(grid[0]), len(grid)):
            raise PuzzleError(translate("A drawn shape sets its own size. Leave out the width and height."))
    else:
        name = one_of(SHAPES, shape, translate("There is no shape called {name}. Choose from: {known}."))
        grid = named_shape(name, width or limits.SIDE, height or limits.SIDE)
    for request in requests:
        sizes = _grids(name, width, height) if name and not (width and height) else ()
        if puzzle := _first_that_fits(request, sizes, ROOMY_PERCENT):
            return puzzle
        percent = 100 * request.letters / max(1, _cells(grid))
        hopeless = percent > HOPELESS_PERCENT and request.letters > 100
        puzzle, packer = request.attempt(grid, BRIEF_EFFORT if hopeless else FULL_EFFORT)
        if puzzle:
            return puzzle
        # Another sample may lack the word that is too long.
        by_luck = percent <= RETRY_PERCENT and (sampled or not packer.too_long())
        if not by_luck:
            break
    other_seed = [translate("Another seed may fit.")] if len(requests) == 1 and by_luck else []
    advice = _larger_grid(request, name, grid)
    fewer = translate("Use fewer or shorter words, more directions, or fewer words to avoid.")
    sentences = [_fault(request, packer, grid), *other_seed, advice or fewer]
    raise PuzzleError(" ".join(sentences), "" if advice else "--sample")


def _cells(grid: Grid) -> int:
    return sum(row.count(BLANK) for row in grid)


def _grids(shape: str, width: int | None, height: int | None) -> Iterator[Grid]:
    for side in range(SMALLEST_AUTOMATIC_SIDE, limits.SIDE + 1):
        yield named_shape(shape, width or side, height or side)


def _first_that_fits(request: _PuzzleRequest, grids: Iterable[Grid], percent: int) -> Puzzle | None:
    """The puzzle in the first of these growing grids that is roomy enough. A failure asks for more room."""
    wanted = 100 * request.letters // percent
    tried = 0
    for grid in grids:
        if _cells(grid) < wanted:
            continue
        packer = request.packer(grid)
        # A square that grows will make room for diagonals. A strip never will.
        cramped = packer.short_of_diagonals and len(grid) == len(grid[0]) < limits.SIDE
        if packer.too_long() or cramped:
            continue
        if puzzle := request.solve(packer, BRIEF_EFFORT):
            return puzzle
        tried += 1
        if tried == SIZES_TRIED:
            break
        wanted = _cells(grid) * (10 + tried) // 10
    return None


def _fault(request: _PuzzleRequest, packer: GridPacker, grid: Grid) -> str:
    def names(pieces: list[int]) -> str:
        return listed(request.entries[request.pieces[piece].text].word for piece in pieces)

    size = f"{len(grid[0])}×{len(grid)}"
    if too_long := packer.too_long():
        return translate("Too long for this {size} grid: {words}.", size=size, words=names(too_long))
    if (waiting := packer.waiting()) and not (request.message and packer.words_have_fitted):
        return translate(
            "No room was found in this {size} grid for: {words}.", size=size, words=names(waiting)
        )
    if request.message:
        return translate("The words leave no room for the message in this {size} grid.", size=size)
    return translate("This {size} grid cannot be filled without spelling an extra word.", size=size)


def _larger_grid(request: _PuzzleRequest, shape: str | None, grid: Grid) -> str:
    """Advice of a size that has been tried and works, if there is one."""
    width, height = len(grid[0]), len(grid)
    larger = (
        named_shape(shape or "rectangle", max(width, side), max(height, side))
        for side in range(min(width, height) + bool(shape), limits.SIDE + 1)
    )
    puzzle = _first_that_fits(request, larger, ADVISED_PERCENT)
    largest = named_shape(shape or "rectangle", limits.SIDE, limits.SIDE)
    if not puzzle and grid != largest and request.letters <= _cells(largest):
        puzzle = request.attempt(largest, FULL_EFFORT)[0]
    if not puzzle:
        return ""
    size = f"{puzzle.width}×{puzzle.height}"
    if shape:
        return translate("A size of {size} would do.", size=size)
    return translate("Draw a larger shape. A rectangle of {size} would do.", size=size)
