"""Packs a project's game, takes its picture, and plays it at random."""

import contextlib
import json
from pathlib import Path

from gamekit.classroom.marking.problems import Problem
from gamekit.classroom.worker.job import Halted, Job, Reporter, as_base64
from gamekit.engine.errors import EndlessLoop
from gamekit.engine.random_play import play_at_random
from gamekit.errors import UserError
from gamekit.export.packing import Packer
from gamekit.export.source import Source
from gamekit.game import Game
from gamekit.notebook.program import Choice, run_program
from gamekit.notebook.running import main_names
from gamekit.stream.frames import FramePacker
from gamekit.teaching.mistakes import explain

# About half a minute of the game.
MOVES, MOVES_IN_A_STEP = 120, 10
# A sandbox's lines are short, so the game leaves in pieces. An empty one is the last.
PIECE = 150_000
FAULTS = (Exception, EndlessLoop, SystemExit)


async def try_project(job: Job, reporter: Reporter) -> None:
    try:
        if game := await _pack(job, reporter):
            _play(game, job.moves, reporter)
    except Halted as halt:
        reporter.problem(Problem(str(halt)))


async def _pack(job: Job, reporter: Reporter) -> Game | None:
    tagged = (n for n, cell in enumerate(job.cells) if "game" in cell.tags and "Game(" in cell.source)
    sources, choice = [cell.source for cell in job.cells], Choice(cell=next(tagged, None))
    reporter.begin("pack")
    try:
        archive = await Packer(Source(Path("game").absolute(), "", sources, choice), moves=0).pack()
        game: Game = await run_program(archive.cells, archive.name, main_names())
    except FAULTS as error:
        reporter.problem(Problem("error", str(error) if isinstance(error, UserError) else repr(error)))
        return None
    packed = json.dumps({"archive": as_base64(archive.written()), **_picture(game, reporter)})
    for start in range(0, len(packed) + PIECE, PIECE):
        reporter.tell("game", packed[start : start + PIECE])
    return game


def _play(game: Game, moves: int, reporter: Reporter) -> None:
    try:
        reporter.begin("start")
        play = game.headless(seed=0)
        for done in range(0, moves, MOVES_IN_A_STEP):
            reporter.begin(f"move {done}")
            play_at_random(play, MOVES_IN_A_STEP, seed=done)
        reporter.tell("survived")
    except Halted:
        raise
    except FAULTS as error:
        reporter.problem(Problem("random play", str(explain(error, game.session.rules))))


def _picture(game: Game, reporter: Reporter) -> dict[str, object]:
    """The fullest of its first moments. One with buttons may be a title screen, so others come first."""
    frames = [((False, 0), FramePacker().pack())]
    with contextlib.suppress(*FAULTS):
        reporter.begin("picture")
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
    return {"images": images, "buffers": [*map(as_base64, buffers)]}
