"""What a sandbox is given, and how it tells of its work."""

import base64
import json
from collections.abc import Callable
from typing import NamedTuple

from gamekit.classroom.marking.problems import Problem
from gamekit.notebook.reading import Cell

# Deep enough for the ../../ of a notebook in pl/.
WORKING_FOLDER = "home/lessons/notebooks"
LONGEST_TEXT = 2000


class Job(NamedTuple):
    """`files`, by their paths, and the compiled `catalogues` are in base64.

    A lesson has `tasks`, as (module, number, label). A league's entry has the name of its `robot`. Anything
    else is a project, and is played with so many random `moves`. `halted` says how steps ended earlier tries.
    """

    cells: list[Cell]
    files: dict[str, str]
    language: str
    catalogues: list[str]
    starting_cells: tuple[Cell, ...] = ()
    tasks: tuple[tuple[str, int, str], ...] = ()
    robot: str = ""
    moves: int = 0
    halted: tuple[tuple[str, str], ...] = ()

    @classmethod
    def from_json(cls, text: str) -> "Job":
        job = cls(*json.loads(text))
        cells, starting_cells = ([Cell(*x) for x in each] for each in (job.cells, job.starting_cells))
        return job._replace(cells=cells, starting_cells=tuple(starting_cells))


class Halted(Exception):
    """A step ended its sandbox, or did so in an earlier try. The argument is the kind of problem."""


class Reporter:
    def __init__(self, job: Job, tell: Callable[[str], None]) -> None:
        self._halted, self._tell = dict(job.halted), tell
        # The pupil's code shares the json module.
        self._encode = json.JSONEncoder().encode

    def begin(self, step: str) -> None:
        """Comes before any of the pupil's code."""
        if step in self._halted:
            raise Halted(self._halted[step])
        self.tell("step", step)

    def problem(self, problem: Problem) -> None:
        self.tell("problem", *(text[:LONGEST_TEXT] for text in problem))

    def tell(self, *message: object) -> None:
        self._tell(self._encode(message))


def as_base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
