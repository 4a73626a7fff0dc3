"""How much time and memory a notebook may take."""

from typing import NamedTuple

STEPS_IN_A_NOTEBOOK = 10


class Limits(NamedTuple):
    """`seconds` is for one statement of a cell, or one check."""

    seconds: float = 10
    memory_mb: int = 1000

    @property
    def seconds_in_all(self) -> float:
        return self.seconds * STEPS_IN_A_NOTEBOOK
