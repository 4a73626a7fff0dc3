"""What went wrong with a hand-in. It is put into words late: teacher and pupil may differ in language."""

from collections.abc import Iterable
from typing import NamedTuple

from gamekit.language import translate


class Problem(NamedTuple):
    """It may lie in a `cell`, known by its first line, or in the check of a `challenge`."""

    kind: str
    detail: str = ""
    cell: str = ""
    challenge: str = ""


class Unmarkable(Exception):
    def __init__(self, kind: str, detail: object = "") -> None:
        self.problem = Problem(kind, str(detail))


def in_words(problems: Iterable[Problem]) -> list[str]:
    """Challenges that met the same problem share a sentence."""
    challenges: dict[Problem, list[str]] = {}
    for problem in problems:
        challenges.setdefault(problem._replace(challenge=""), []).append(problem.challenge)
    sentences = []
    for problem, labels in challenges.items():
        place = translate("The cell “{line}”:", line=problem.cell) if problem.cell else ""
        if any(labels):
            listed = ", ".join(filter(None, labels))
            one, many = (
                translate("Challenge {label}:", label=listed),
                translate("Challenges {labels}:", labels=listed),
            )
            place = one if len(labels) == 1 else many
        sentences.append(f"{place} {sentence(problem)}".strip())
    return sentences


def sentence(problem: Problem) -> str:
    wording = {
        "damaged": translate("The file is damaged, and cannot be read as a notebook."),
        "damaged zip": translate("The zip is damaged or has a password, and cannot be unpacked."),
        "unreadable": translate("It cannot be read: {detail}."),
        "special": translate("It is a link or a device, not an ordinary file, so it was not opened."),
        "large": translate("It is too large: the limit is {detail} MB."),
        "crowded": translate("It holds too many files, or too deep: some were not looked at."),
        "climbs": translate("Its path leads out of the zip, so it was not unpacked."),
        "stray": translate("No lesson or project was found here, only: {detail}."),
        "empty": translate("Nothing was handed in: the folder or zip is empty."),
        "classmate": translate("It was handed in under a classmate's name: {detail}."),
        "namesake": translate(
            "Other work is also named {detail}. It may be another pupil's, so it was kept apart."
        ),
        "shared folder": translate(
            "The folder {detail} may hold the work of several pupils, so this was kept apart from the rest."
        ),
        "released": translate("This lesson is of the earlier edition (0.1), which has other challenges."),
        "newer": translate("A newer gamekit made this file. Update gamekit to mark it."),
        "not taught": translate("The teacher's copy of the lessons has no {detail}."),
        "unasked": translate(
            "{detail} was not marked: the teacher's copy of this lesson does not import it."
        ),
        "untouched": translate("Not started: the code is as it was handed out."),
        "answers": translate("The code is that of the worked answers, unchanged."),
        "latest": translate("The latest of {detail} hand-ins."),
        "earlier": translate("Not the latest hand-in: that is {detail}."),
        "left out": translate("These files are missing from the hand-in: {detail}."),
        "error": "{detail}",
        "endless": translate("It ran for too long, and was stopped. Is there an endless loop?"),
        "input": translate("It calls input(), and nobody is there to type."),
        "exit": translate("It calls sys.exit() or exit()."),
        "memory": translate("It took too much memory, and was stopped."),
        "import": translate(
            "It imports {detail}, but marking has only gamekit and Python's standard library."
        ),
        "no file": translate("The file {detail} is missing, so an empty one took its place."),
        "wrong kind": translate("It is a Markdown or raw cell, and was read as code."),
        "missing": translate("It is missing, so it was taken from the lesson as it was handed out."),
        "undefined": translate(
            "It no longer defines {detail}, so that was taken from the lesson as it was handed out."
        ),
        "crash": translate("It made Python end or crash."),
        "random play": translate("A test with random keys and clicks met an error: {detail}"),
        "no game": translate("The notebook makes no game called game."),
        "out of time": translate("The time for this notebook ran out before it could be checked."),
        "check": translate("The teacher's check is at fault, not the pupil's code: {detail}"),
        "failed": translate("Marking could not start: {detail}"),
    }
    return wording.get(problem.kind, "{detail}").format(detail=problem.detail)
