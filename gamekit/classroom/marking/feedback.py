"""A page for each pupil, in that pupil's language. It needs no network, and prints."""

import contextlib
import re
from collections import defaultdict
from html import escape

from gamekit.classroom.marking.problems import in_words
from gamekit.classroom.marking.rows import Mark, Row
from gamekit.engine.palette import CORAL, MINT, SUN
from gamekit.language import current_language, set_language, translate
from gamekit.teaching.cards import GREY, card, line, table

SIGNATURE = '<!doctype html>\n<meta name="generator" content="gamekit mark">'
POLICY = "default-src 'none'; style-src 'unsafe-inline'"
STYLE = """
body { max-width: 680px; margin: 24px auto; padding: 0 16px; font: 16px/1.4 system-ui, sans-serif;
  color: #1b1f3b; overflow-wrap: anywhere; }
h1, h2 { margin-bottom: 4px; break-after: avoid; }
section > div { margin: 8px 0; break-inside: avoid; }
p { margin: 4px 0 12px; }
small { display: block; color: #555a75; }
@media print { body { margin: 0 auto; font-size: 11pt; } }
"""
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)


def pages(rows: list[Row]) -> dict[str, bytes]:
    """By file name."""
    by_pupil = defaultdict(list)
    for row in rows:
        by_pupil[row.pupil.casefold()].append(row)
    teachers, made = current_language(), dict[str, bytes]()
    by_language = defaultdict(list)
    for own in by_pupil.values():
        by_language[next((row.notebook.language for row in own if row.notebook), teachers)].append(own)
    try:
        for language, pupils in by_language.items():
            with contextlib.suppress(ValueError):
                set_language(language)
            for own in pupils:
                made[_free_name(own[0].pupil, {name.casefold() for name in made})] = _page(own).encode(
                    errors="replace"
                )
    finally:
        set_language(teachers)
    return made


def _free_name(pupil: str, taken: set[str]) -> str:
    """Fit for any system."""
    stem = re.sub(r"[^\w ()-]", "_", pupil.rstrip("."))[:60].strip(" -") or "_"
    stem += "_" * bool(_DEVICES.fullmatch(stem))
    names = (f"{stem} ({copy}).html" if copy > 1 else f"{stem}.html" for copy in range(1, len(taken) + 2))
    return next(name for name in names if name.casefold() not in taken)


def _page(rows: list[Row]) -> str:
    name = escape(rows[0].pupil)
    return (
        f'{SIGNATURE}\n<html lang="{escape(current_language())}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        f"<title>{name}</title>\n<style>{STYLE}</style>\n<h1>{name}</h1>\n"
        f"{''.join(map(_section, rows))}</html>\n"
    )


def _section(row: Row) -> str:
    title = row.lesson.title if row.lesson else row.found.place[-1]
    if row.lesson and row.marks:
        score = translate(
            "Challenges solved: {solved} of {all}", solved=row.solved, all=len(row.lesson.tasks)
        )
    else:
        score = translate("This could not be marked.")
    parts = [f"<h2>{escape(title)}</h2><p><b>{escape(score)}</b><small>{escape(row.file)}</small></p>"]
    if row.problems:
        parts.append(card("problems", CORAL, translate("Take note"), *map(line, in_words(row.problems))))
    for task in row.lesson.tasks if row.lesson else ():
        if any(each.kind == "check" and each.challenge == task.label for each in row.problems):
            values = {"number": task.label, "title": row.marks[task.label].title}
            parts.append(
                card(
                    "waiting",
                    GREY,
                    "○ " + translate("Challenge {number} cannot be checked: {title}", **values),
                )
            )
        elif mark := row.marks.get(task.label):
            parts.append(_card(task.label, mark.title or task.title, mark))
    return f"<section>{''.join(parts)}</section>\n"


def _card(label: str, title: str, mark: Mark) -> str:
    if mark.solved:
        return card(
            "solved", MINT, "✔ " + translate("Challenge {number} solved: {title}", number=label, title=title)
        )
    headings = translate("What I did"), translate("I expected"), translate("I saw"), translate("A hint")
    told = zip(headings, (mark.did, mark.expected, mark.saw, mark.hint), strict=True)
    headline = translate("Challenge {number} is not solved yet: {title}", number=label, title=title)
    return card("unsolved", SUN, f"○ {headline}", table(each for each in told if each[1]))
