"""`gamekit mark`: runs pupils' notebooks afresh against the teacher's checks.

`finding` and `reading` take what arrived, and `rows` decides whose each file is and of which lesson or
project. The `marker` has one of the `jobs` run in a sandbox for each, and `tables` and `feedback` tell the
results. `class_work` joins them, for the command and for the teacher's page.
"""

from typing import NamedTuple

SUFFIXES = (".xlsx", ".csv")
FEEDBACK_ENDING = "-feedback"


class Limits(NamedTuple):
    """`seconds` is for one statement of a cell, or one check."""

    seconds: float = 10
    memory_mb: int = 1000
