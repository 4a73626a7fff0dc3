"""The kit's rubric, for the project lesson and the pack."""

import contextlib

from gamekit.language import ENGLISH, language_restored, set_language
from gamekit.lessons.rubric import MAX_POINTS, Criterion, criteria


def rubric_in(language: str) -> list[Criterion]:
    """In English if the course has this language and the kit has not."""
    with language_restored():
        set_language(ENGLISH)
        with contextlib.suppress(ValueError):
            set_language(language)
        return criteria()


def rubric_table(language: str) -> str:
    """As Markdown, with a column for each number of points."""
    rows = [["", *map(str, range(MAX_POINTS + 1))], [":--"] * (MAX_POINTS + 2)]
    rows += [[f"**{each.heading}**", *each.levels] for each in rubric_in(language)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
