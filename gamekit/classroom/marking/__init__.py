"""`gamekit mark`: runs pupils' notebooks afresh against the teacher's checks.

`finding` and `reading` take what arrived, `rows` decides whose each file is and of which lesson, the `pool`
runs a `worker` for each, and `tables` and `feedback` tell the results. `command` joins them.
"""

from pathlib import Path

from gamekit.language import translate

SUFFIXES = (".csv", ".xlsx")
FEEDBACK_ENDING = "-feedback"


def warning() -> str:
    return translate(
        "Marking runs the pupils' code with your rights: it can read and change whatever you can. "
        "To be safe, use a spare account."
    )


def feedback_folder(table: Path) -> Path:
    return table.with_name(table.stem + FEEDBACK_ENDING)
