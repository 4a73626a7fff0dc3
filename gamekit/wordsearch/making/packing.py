"""Finds a place for every word.

A roomy grid gets one pass that scatters the words evenly over the directions. If that fails, each word
goes where it shares most letters, and the search then lifts a few neighbours at a time and puts them
back with the words still waiting, keeping any result that is not much worse. The longer a word waits
the more it counts, so the awkward words get in, and those left over are the easiest to place.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from gamekit.wordsearch.board import BLANK, Board, is_diagonal, spread
from gamekit.wordsearch.making.message import harmless_length, stretches
from gamekit.wordsearch.making.seeds import SeededRandom
from gamekit.wordsearch.making.unwanted import few, is_part, rude_runs, word_runs

DIAGONAL_PERCENT = 30
SCATTER_UP_TO_PERCENT = 75
CROSSING_CHANCE = 0.5

# Scores are whole numbers, since sums of fractions differ between versions of Python.
LETTER_POINTS = 100
SHARED_LETTER_POINTS = 400
# Every so many rounds, a waiting word gains points and every word's gains fade.
PATIENCE_ROUNDS = 10
WAITING_POINTS = 300
FADE_PERCENT = 5
FEWEST_LIFTED, MOST_LIFTED = 4, 8
# Moves to break up a message: in all, and in a row that gain nothing.
MESSAGE_MOVES, IDLE_MOVES = 3000, 400
MOST_MOVED = 3
# Words met inside other words, beyond one for each step of the search.
MOST_OVERLAPS = 5000

_Snapshot = tuple[Board, dict[int, int], list[tuple[int, ...]], list[int], int, int]


@dataclass(frozen=True)
class Piece:
    """A word to place. It counts twice when the list has it backwards too, and the two share cells."""

    text: str
    directions: tuple[int, ...]
    count: int = 1


class _TooManyOverlaps(Exception):
    """Words such as AAA and AAAA lie inside each other in too many ways to search."""


class GridPacker:
    def __init__(
        self,
        rows: Sequence[str],
        pieces: Sequence[Piece],
        message: str,
        unwanted: tuple[str, ...],
        chance: SeededRandom,
    ) -> None:
        self.board = Board(rows)
        self.placed: dict[int, int] = {}
        self.words_have_fitted = False
        self._pieces, self._message, self._unwanted, self.chance = pieces, message, unwanted, chance
        self._lines = lines = self.board.lines
        self._texts = [piece.text for piece in pieces]
        self._cells = self.board.blanks()
        self._users: list[tuple[int, ...]] = [()] * len(self.board.cells)
        self._shared = 0
        self._urgency = [0] * len(pieces)
        self._per_direction = [0] * 8
        self._steps = self._overlaps = 0
        self._moves_left = MESSAGE_MOVES

        headings = {ways: sum(lines.heading[way] for way in ways) for ways in {p.directions for p in pieces}}
        room = {length: self.board.room_for(BLANK * length) for length in set(map(len, self._texts))}
        self._allowed = [room[len(piece.text)] & headings[piece.directions] for piece in pieces]
        self._diagonals = sum(lines.heading[1::2])
        # What a piece costs when it lies straight. One that cannot lie diagonally costs nothing.
        self._straight_cost = [
            piece.count if allowed & self._diagonals else 0
            for piece, allowed in zip(pieces, self._allowed, strict=True)
        ]
        wanted = -(-DIAGONAL_PERCENT * sum(piece.count for piece in pieces) // 100)
        invited = any(is_diagonal(way) for ways in headings for way in ways)
        self.short_of_diagonals = invited and sum(self._straight_cost) < wanted
        self._straight_left = max(0, sum(self._straight_cost) - wanted)

        both_ways = " ".join(self._texts) + " " + " ".join(self._texts)[::-1]
        self._nested: list[list[int]] = [[] for _ in pieces]
        for inner, text in enumerate(self._texts):
            if both_ways.count(text) > 1:
                for outer, other in enumerate(self._texts):
                    if outer != inner and (text in other or text in other[::-1]):
                        self._nested[inner].append(outer)
                        self._nested[outer].append(inner)

    def too_long(self) -> list[int]:
        """The pieces that have no place even on the empty grid."""
        return [piece for piece, allowed in enumerate(self._allowed) if not allowed]

    def waiting(self) -> list[int]:
        return [piece for piece in range(len(self._pieces)) if piece not in self.placed]

    def pack(self, effort: int) -> bool:
        """Place every word, and the message. The limit is in steps, so that any machine gets one result."""
        try:
            return self._search(effort)
        except _TooManyOverlaps:
            return False

    def _search(self, effort: int) -> bool:
        letters = sum(map(len, self._texts)) + len(self._message)
        if 100 * letters <= SCATTER_UP_TO_PERCENT * len(self._cells):
            for _ in range(3):
                self._add(self.waiting(), tight=False)
                self._lift_accidents()
                if self._finish():
                    return True
            for piece in list(self.placed):
                self._lift(piece)
        # A step takes longer on a larger grid, and a few words have few arrangements to try.
        limit = effort * 500 // (500 + len(self._users)) * min(len(self._pieces), 20) // 20
        rounds = 0
        while self._steps < limit:
            rounds += 1
            if rounds % PATIENCE_ROUNDS == 0:
                self._grow_urgency()
            before, lowest = self._snapshot(), self._score() - self._tolerance()
            self._add(self._lift_some(), tight=True)
            if len(self.placed) == len(self._pieces) and self._has_room_for_message():
                self._lift_accidents()
                if self._finish():
                    return True
            elif self._score() < lowest:
                self._restore(before)
        return False

    def _grow_urgency(self) -> None:
        self._urgency = [points * (100 - FADE_PERCENT) // 100 for points in self._urgency]
        for piece in self.waiting():
            self._urgency[piece] += WAITING_POINTS

    def _tolerance(self) -> int:
        """How much worse a result may be and still be kept: mostly nothing, rarely a lot."""
        tolerance = 0
        while self.chance.random() < 0.4:
            tolerance += LETTER_POINTS
        return tolerance

    def _score(self) -> int:
        """Words left out count against. Shared letters count for, since they make room for the rest."""
        missing = sum(
            LETTER_POINTS * len(self._texts[piece]) + self._urgency[piece] for piece in self.waiting()
        )
        return SHARED_LETTER_POINTS * self._shared - missing

    def _snapshot(self) -> _Snapshot:
        self._steps += 2 + len(self._pieces) // 30
        return (
            self.board.copy(),
            self.placed.copy(),
            self._users.copy(),
            self._per_direction.copy(),
            self._straight_left,
            self._shared,
        )

    def _restore(self, snapshot: _Snapshot) -> None:
        self.board, self.placed, self._users, self._per_direction, self._straight_left, self._shared = (
            snapshot
        )

    def _run(self, piece: int) -> list[int]:
        return self._lines.run(self.placed[piece], len(self._texts[piece]))

    def _put(self, piece: int, position: int) -> None:
        self.placed[piece] = position
        users = self._users
        for cell, letter in zip(self._run(piece), self._texts[piece], strict=True):
            if users[cell]:
                self._shared += 1
            else:
                self.board.put(cell, letter)
            users[cell] += (piece,)
        self._count(piece, 1)

    def _lift(self, piece: int) -> None:
        users = self._users
        for cell in self._run(piece):
            if len(users[cell]) > 1:
                self._shared -= 1
                users[cell] = tuple([other for other in users[cell] if other != piece])
            else:
                users[cell] = ()
                self.board.put(cell, BLANK)
        self._count(piece, -1)
        del self.placed[piece]

    def _count(self, piece: int, change: int) -> None:
        self._steps += 1
        direction = self._lines.direction(self.placed[piece])
        self._per_direction[direction] += change
        if not is_diagonal(direction):
            self._straight_left -= change * self._straight_cost[piece]

    def _lift_some(self) -> list[int]:
        """Lift a few words near one cell. Gives the words to try next."""
        waiting = self.chance.shuffled(self.waiting())
        if not self.placed:
            return waiting
        below, centre = self.chance.below, self.chance.pick(self._cells)
        count = FEWEST_LIFTED + below(MOST_LIFTED - FEWEST_LIFTED + 1)
        lifted: list[int] = []
        for probe in range(4 * count):
            reach = 2 + probe // 6
            dx, dy = below(2 * reach + 1) - reach, below(2 * reach + 1) - reach
            cell = centre + dx + dy * self._lines.stride
            if 0 <= cell < len(self._users) and self._users[cell]:
                lifted.append(self.chance.pick(self._users[cell]))
                self._lift(lifted[-1])
                if len(lifted) == count:
                    break
        return waiting[:10] + lifted

    def _add(self, pieces: Iterable[int], tight: bool) -> None:
        """Place those that fit, mostly the longest first."""
        random = self.chance.random
        for piece in sorted(pieces, key=lambda piece: 4 * random() - len(self._texts[piece])):
            self._steps += 1
            text, room = self._texts[piece], self._room(piece)
            while room:
                position = self._tightest(text, room) if tight else self._scattered(text, room)
                if not self._is_nested(piece, position):
                    self._put(piece, position)
                    break
                room ^= 1 << position
                self._count_overlap()

    def _room(self, piece: int) -> int:
        room = self.board.room_for(self._texts[piece]) & self._allowed[piece]
        return room & self._diagonals if self._straight_cost[piece] > self._straight_left else room

    def _tightest(self, text: str, room: int) -> int:
        return self._any_of(self._least_used(self.board.crossings(text, room)[-1]))

    def _scattered(self, text: str, room: int) -> int:
        room = self._least_used(room)
        if self.chance.random() < CROSSING_CHANCE:
            room = self.board.crossings(text, room)[:2][-1]
        return self._any_of(room)

    def _least_used(self, room: int) -> int:
        """The part of `room` that lies in the direction with the fewest words so far."""
        random, used = self.chance.random, self._per_direction
        parts = [
            (used[direction] + random(), part)
            for direction, heading in enumerate(self._lines.heading)
            if (part := room & heading)
        ]
        return min(parts)[1]

    def _any_of(self, room: int) -> int:
        """One of the positions, each as likely as the next, found by halving."""
        above = self.chance.below(room.bit_count())
        low, high = 0, room.bit_length() - 1
        while above and low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if (room >> middle).bit_count() > above else (low, middle - 1)
        return high

    def _is_nested(self, piece: int, position: int) -> bool:
        """Whether one word would lie inside another. KOT needs a place of its own outside KOTEK."""
        if not self._nested[piece]:
            return False
        cells = set(self._lines.run(position, len(self._texts[piece])))
        others = (set(self._run(other)) for other in self._nested[piece] if other in self.placed)
        return any(cells <= other or other <= cells for other in others)

    def _accidents(self, board: Board, message_cells: Sequence[int] = ()) -> list[list[int]]:
        """Rude words and second copies, apart from those inside one of the teacher's own words."""
        self._steps += 10 + len(self._texts) // 5
        known = [1 << self.placed[piece] if piece in self.placed else 0 for piece in range(len(self._texts))]
        rude = (run for run in rude_runs(board, self._unwanted) if not is_part(run, message_cells))
        runs = chain(rude, word_runs(board, self._texts, known))
        return few(run for run in runs if not self._is_inside_a_word(run))

    def _is_inside_a_word(self, run: list[int]) -> bool:
        if inside := any(is_part(run, self._run(piece)) for piece in self._users[run[0]]):
            self._count_overlap()
        return inside

    def _count_overlap(self) -> None:
        self._overlaps += 1
        if self._overlaps > MOST_OVERLAPS + self._steps:
            raise _TooManyOverlaps

    def _lift_accidents(self) -> None:
        while accidents := self._accidents(self.board):
            for run in accidents:
                if all(self._users[cell] for cell in run):
                    self._lift_one_of(run)

    def _lift_one_of(self, cells: list[int]) -> None:
        crossing = [piece for cell in cells for piece in self._users[cell]]
        self._lift(self.chance.pick(crossing or list(self.placed)))

    def _has_room_for_message(self) -> bool:
        """Asked once every word has a place."""
        self.words_have_fitted = True
        return self.board.cells.count(BLANK) >= len(self._message)

    def _exposed(self) -> list[int]:
        """The message's cells that stand in stretches long enough to read. A longer one counts for more."""
        groups = stretches(self._cells, set(self.board.blanks()), len(self._message))
        harmless = harmless_length(len(self._message))
        return [cell for group in groups for cell in group * (len(group) - harmless)]

    def _break_up_message(self) -> None:
        """Move a word across the message, and a few others anywhere. Undo each move that shows more of it."""
        exposed, steps, idle = self._exposed(), self._steps, 0
        while exposed and idle < IDLE_MOVES and self._moves_left:
            idle, self._moves_left = idle + 1, self._moves_left - 1
            before, cell = self._snapshot(), self.chance.pick(exposed)
            piece, *others = self.chance.shuffled(self.placed)[: 1 + self.chance.below(MOST_MOVED)]
            for each in (piece, *others):
                self._lift(each)
            room = self._room(piece) & spread(self._lines.bits_of(cell), len(self._texts[piece]))
            if room and not self._is_nested(piece, position := self._any_of(self._least_used(room))):
                self._put(piece, position)
                self._add(others, tight=False)
            fits = not self.waiting() and self._has_room_for_message()
            if fits and len(now := self._exposed()) <= len(exposed) and not self._accidents(self.board):
                exposed, idle = now, idle if len(now) == len(exposed) else 0
            else:
                self._restore(before)
        # These moves have a limit of their own, so that they never cost a puzzle that would fit.
        self._steps = steps

    def _finish(self) -> bool:
        """If every word is placed, write the message in the first cells left over."""
        if len(self.placed) < len(self._pieces) or not self._has_room_for_message():
            return False
        if not self._message:
            return True
        self._break_up_message()
        cells = self.board.blanks()[: len(self._message)]
        board = self.board.copy()
        for cell, letter in zip(cells, self._message, strict=True):
            board.put(cell, letter)
        if accidents := self._accidents(board, cells):
            self._lift_one_of(accidents[0])
            return False
        self.board = board
        return True
