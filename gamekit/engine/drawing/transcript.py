"""Draws a text game's conversation: the program on the left, and the player's answers on the right."""

import itertools
import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from gamekit.engine.conversation import Utterance
from gamekit.engine.drawing.overlays import LETTER_WIDTH
from gamekit.engine.drawing.screen import Screen
from gamekit.engine.palette import INK, PAPER, SKY, SUN
from gamekit.engine.run import restart
from gamekit.engine.world import World
from gamekit.language import translate

# Low, to leave room under it for the text field and an error.
SIZE = (600, 340)
TEXT_SIZE, ROW_HEIGHT, MARGIN = 20, 27, 14
ROWS = 10
LETTERS = 50
RIGHT = SIZE[0] - MARGIN


class TranscriptRow(NamedTuple):
    kind: str
    text: str


def rows_of(parts: Iterable[Utterance]) -> tuple[TranscriptRow, ...]:
    rows = []
    for kind, alike in itertools.groupby(parts, lambda part: part.kind):
        text = "".join(part.text for part in alike)
        for line in text.splitlines() or [""] * (kind == "answer"):
            rows += [TranscriptRow(kind, piece) for piece in textwrap.wrap(line, LETTERS) or [""]]
    return tuple(rows)


def draw_transcript(world: World, screen: Screen) -> None:
    """`world.scrolled` is the number of rows that are hidden below."""
    screen.fill(INK)
    end = len(world.rows) - world.scrolled
    news = max((place for place, row in enumerate(world.rows) if row.kind == "answer"), default=-1)
    for line, place in enumerate(range(max(0, end - ROWS), end)):
        (kind, text), y = world.rows[place], MARGIN + (line + 0.5) * ROW_HEIGHT
        if kind == "answer":
            width = min(len(text) * TEXT_SIZE * LETTER_WIDTH + 28, RIGHT - MARGIN)
            screen.rect(RIGHT - width, y - 13, width, 26, SUN, corner=13)
            screen.text(RIGHT - width / 2, y, text, INK, TEXT_SIZE, width=width - 12)
        else:
            color, room = SKY if kind == "question" else PAPER, RIGHT - MARGIN
            screen.text(MARGIN, y, text, color, TEXT_SIZE, align="left", width=room, announce=place > news)
    y = SIZE[1] - 52
    if world.finished:
        screen.button(MARGIN, y, 220, 40, translate("Play again"), restart)
    if end > ROWS:
        screen.button(RIGHT - 112, y, 52, 40, "↑", _scroll, min(ROWS - 1, end - ROWS), color=SKY)
    if world.scrolled:
        screen.button(RIGHT - 52, y, 52, 40, "↓", _scroll, -min(ROWS - 1, world.scrolled), color=SKY)


def _scroll(world: World, rows: int) -> None:
    world.scrolled += rows
