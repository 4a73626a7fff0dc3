"""The lesson that docs/teacher/challenges.md describes, with its checks taken from that page."""

import re
import textwrap

from tests.harness.cells import ROOT

_BLOCKS = re.findall(
    r"^ *```python\n(.*?)^ *```", (ROOT / "docs/teacher/challenges.md").read_text("utf-8"), re.S | re.M
)
HEAD, IMPORTS, *EXAMPLES, GAME_EXAMPLE = map(textwrap.dedent, _BLOCKS)
CHECKS = "\n\n".join([HEAD, *EXAMPLES])

GUESS = """def guess(secret):
    tries = 1
    while int(input("Your guess? ")) != secret:
        print("No.")
        tries += 1
    print("Tries:", tries)"""
SORT = """def bubble_sort(a):
    for end in range(len(a) - 1, 0, -1):
        for i in range(end):
            if a[i] > a[i + 1]:
                a[i], a[i + 1] = a[i + 1], a[i]
    return a"""
LARGEST = """def largest(numbers):
    best = 0
    for number in numbers:
        if number > best:
            best = number
    return best"""
COUNTDOWN = 'n = 3\nwhile n > 0:\n    print(n)\n    n = n - 1\nprint("Go!")'


def lesson(guess, sort, prediction, order, largest):
    cards = [
        f"challenge({n}, {answer!r})" if answer else f"challenge({n})"
        for n, answer in [(3, prediction), (4, order)]
    ]
    return [IMPORTS, guess, "challenge(1)", sort, "challenge(2)", *cards, largest, "challenge(5)"]


EMPTY = lesson("def guess(secret):\n    pass", "def bubble_sort(a):\n    pass", "", "", LARGEST)
RIGHT = lesson(GUESS, SORT, "0 2 4", COUNTDOWN, LARGEST.replace("best = 0", "best = numbers[0]"))
WRONG = lesson(
    GUESS.replace('int(input("Your guess? "))', "input()"),
    "def bubble_sort(a):\n    return sorted(a)",
    "2 4 6",
    COUNTDOWN.replace("    n = n", "n = n"),
    LARGEST.replace("best = 0", "best = -1"),
)
