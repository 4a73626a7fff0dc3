"""Answers that are marked in place: a source holds the solved code, and the starting code as comments."""

import re
from collections.abc import Container

_ANSWER = re.compile(
    r"^(?P<indent> *)# BEGIN ANSWER (?P<number>\d+)\n"
    r"(?P<solved>(?:(?! *# (?:BEGIN|END) ANSWER).*\n)*?)"
    r"(?: *# INSTEAD\n(?P<start>(?: *#.*\n)*?))?"
    r" *# END ANSWER\n",
    re.MULTILINE,
)
# A card's cell that holds a prediction, or lines in order.
_ANSWERED_CARD = re.compile(r"\Achallenge\(\s*(?P<number>\d+),.*\)\s*\Z", re.DOTALL)
_MARK = re.compile(r"# *(BEGIN ANSWER|INSTEAD|END ANSWER).*")


def numbers_in(code: str) -> set[int]:
    """The challenges that are solved by editing this code."""
    answers = [*_ANSWER.finditer(code + "\n"), *_ANSWERED_CARD.finditer(code)]
    return {int(answer["number"]) for answer in answers}


def is_card(code: str) -> bool:
    return bool(_ANSWERED_CARD.match(code))


def choose(code: str, solved: Container[int]) -> str:
    """The code with those challenges solved, and the others as they begin."""

    def one(answer: re.Match[str]) -> str:
        if int(answer["number"]) in solved:
            return f"{answer['indent']}# Challenge {answer['number']}:\n{answer['solved']}"
        return re.sub(r"(?m)^( *)# ?", r"\1", answer["start"] or "")

    if (card := _ANSWERED_CARD.match(code)) and int(card["number"]) not in solved:
        return f"challenge({card['number']})"
    chosen = _ANSWER.sub(one, code + "\n")
    if stray := _MARK.search(chosen):
        raise ValueError(f"“{stray[0]}” is not part of BEGIN ANSWER n, INSTEAD and comments, END ANSWER")
    return chosen.strip("\n")
