"""Inside the sandbox: packs a project's game, takes its picture, and plays it at random."""

import base64
import contextlib
import json
from collections.abc import Callable
from pathlib import Path

from gamekit.classroom.marking.cells import Halted
from gamekit.classroom.marking.problems import Problem
from gamekit.engine.errors import EndlessLoop
from gamekit.engine.random_play import play_at_random
from gamekit.errors import UserError
from gamekit.export.packing import Packer
from gamekit.export.source import Source
from gamekit.game import Game
from gamekit.notebook.program import Choice, run_program
from gamekit.notebook.reading import Cell
from gamekit.notebook.running import main_names
from gamekit.stream.frames import FramePacker
from gamekit.teaching.mistakes import explain

# About half a minute of the game.
MOVES, MOVES_IN_A_STEP = 120, 10
# A sandbox's lines are short, so the game leaves in pieces. An empty one is the last.
PIECE = 150_000
FAULTS = (Exception, EndlessLoop, SystemExit)


async def try_project(
    cells: list[Cell], moves: int, begin: Callable[[str], None], tell: Callable[..., None]
) -> Problem | None:
    """`begin(step)` comes before any of the pupil's code, and may raise Halted."""
    tagged = (number for number, cell in enumerate(cells) if "game" in cell.tags and "Game(" in cell.source)
    sources, choice = [cell.source for cell in cells], Choice(cell=next(tagged, None))
    try:
        begin("pack")
        archive = await Packer(Source(Path("game").absolute(), "", sources, choice), moves=0).pack()
        game: Game = await run_program(archive.cells, archive.name, main_names())
    except Halted as halt:
        return Problem(str(halt))
    except FAULTS as error:
        return Problem("error", str(error) if isinstance(error, UserError) else repr(error))
    packed = json.dumps({"archive": _as_text(archive.written()), **_picture(game, begin)})
    for start in range(0, len(packed) + PIECE, PIECE):
        tell("game", packed[start : start + PIECE])
    try:
        begin("start")
        play = game.headless(seed=0)
        for done in range(0, moves, MOVES_IN_A_STEP):
            begin(f"move {done}")
            play_at_random(play, MOVES_IN_A_STEP, seed=done)
    except Halted as halt:
        return Problem(str(halt))
    except FAULTS as error:
        return Problem("random play", str(explain(error, game.session.rules)))
    tell("survived")
    return None


def _picture(game: Game, begin: Callable[[str], None]) -> dict[str, object]:
    """The fullest of its first moments. One with buttons may be a title screen, so others come first."""
    frames = [((False, 0), FramePacker().pack())]
    with contextlib.suppress(*FAULTS):
        begin("picture")
        play = game.headless(seed=0)
        for key in ("space", "enter", "up"):
            play.wait(0.7)
            if play.ending is None:
                (packer := FramePacker()).add(picture := play.run.picture(), play.run.stage)
                frames.append(((not picture.buttons, len(picture.shapes)), packer.pack()))
            if play.buttons:
                play.click(*play.buttons[0].center)
            else:
                play.key(key)
    _, (images, buffers) = max(frames, key=lambda frame: frame[0])
    return {"images": images, "buffers": [*map(_as_text, buffers)]}


def _as_text(content: bytes) -> str:
    return base64.b64encode(content).decode()
