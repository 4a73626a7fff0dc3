"""Refusals and notices, both written for a teacher or a pupil to read."""

import re
import warnings
from collections.abc import Collection

from gamekit.language import translate


class _SentenceAndOption(Exception):
    """`option` is how a command settles it. A form has controls for that, and shows only the `sentence`."""

    def __init__(self, sentence: str, option: str = "") -> None:
        super().__init__(f"{sentence} ({option})" if option else sentence)
        self.sentence = sentence


class PuzzleError(_SentenceAndOption, ValueError):
    """A puzzle, word list or request that cannot be used. The message names the cause."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines in place of a traceback.
        return [f"PuzzleError: {self}"]


class PuzzleNotice(_SentenceAndOption, UserWarning):
    """Something was repaired, merged or guessed, and the work went on."""


# Appended, so that a filter of the user's own still wins.
warnings.filterwarnings("always", category=PuzzleNotice, append=True)


def notice(sentence: str, option: str = "") -> None:
    """Warn with a PuzzleNotice, shown as the sentence alone: our file and line mean nothing to a pupil."""
    usual = warnings.formatwarning
    warnings.formatwarning = lambda message, *_, **__: f"{message}\n"
    try:
        warnings.warn(PuzzleNotice(sentence, option), stacklevel=2)
    finally:
        warnings.formatwarning = usual


def quoted(value: object, most: int = 60) -> str:
    """A user's value as it goes in a message: in quotes, short, and on one line."""
    text = "".join(char if char.isprintable() else " " for char in str(value)[: most + 1])
    return f'"{text[: most - 3]}..."' if len(text) > most else f'"{text}"'


def one_of(known: Collection[str], value: object, refusal: str) -> str:
    """The name that an option's value means, whatever its capitals. `refusal` has {name} and {known}."""
    for name in known:
        if name.lower() == str(value).strip().lower():
            return name
    raise PuzzleError(refusal.format(name=quoted(value), known=", ".join(known)))


def whole_number(name: str, value: object, least: int, most: int) -> int:
    """An option's value as a number in its range."""
    match = re.fullmatch(r"\s*(\d{1,9})(\.0+)?\s*", str(value))
    if not match or not least <= int(match[1]) <= most:
        raise PuzzleError(
            translate(
                '"{name}" must be a whole number from {least} to {most}, not {value}.',
                name=name,
                least=least,
                most=most,
                value=quoted(value),
            )
        )
    return int(match[1])
