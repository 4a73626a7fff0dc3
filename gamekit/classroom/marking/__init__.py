"""`gamekit mark`: runs pupils' notebooks afresh against the teacher's checks.

`finding` and `reading` take what arrived, and `rows` decides whose each file is and of which lesson or
project. The `marker` gives one of the `jobs` to a `worker` in a sandbox for each, and `tables` and `feedback`
tell the results. `class_work` joins them, for the `command` and for the teacher's page.
"""

from pathlib import Path

SUFFIXES = (".csv", ".xlsx")
FEEDBACK_ENDING = "-feedback"


def feedback_folder(table: Path) -> Path:
    return table.with_name(table.stem + FEEDBACK_ENDING)
