"""The teacher's guides in Polish name real buttons, and their examples work."""

import re
import textwrap

import pytest

from gamekit import set_language
from tests.harness.cells import ROOT, Cells

GUIDES = sorted((ROOT / "docs/pl").glob("*.md"))
ANSWERS = """
from gamekit import Game
def najwieksza(liczby):
    wynik = liczby[0]
    for liczba in liczby:
        if liczba > wynik:
            wynik = liczba
    return wynik
def podwoj():
    print(int(input()) * 2)
def start(world):
    world.lives = 3
game = Game(start, lambda world, screen: None)
"""


@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.name)
def test_each_button_that_a_guide_names_is_in_the_catalogues(page):
    polish = "".join(file.read_text("utf-8") for file in ROOT.glob("gamekit/locale/pl/*.po"))
    bold = re.findall(r"\*\*(.+?)\*\*", page.read_text("utf-8"), re.DOTALL)
    # Other words in bold end in punctuation. Start is the same in both languages.
    buttons = [name for each in bold if each[-1] not in ".,:" for name in each.split(" > ")]
    assert [name for name in buttons if f'"{name}"' not in polish and name != "Start"] == []


def test_the_examples_of_challenges_can_be_solved():
    page = (ROOT / "docs/pl/challenges.md").read_text("utf-8")
    header, _, *examples = map(textwrap.dedent, re.findall(r"(?ms)```python\n(.*?)^ *```", page))
    set_language("pl")
    checks = Cells(header, *examples).challenges
    solved, wrong = Cells(ANSWERS), Cells(ANSWERS.replace(">", "<").replace("* 2", "").replace("3", "2"))
    assert len(checks) == 5
    assert [checks.check(number, solved).passed for number in (1, 2, 5)] == [True] * 3
    assert [checks.check(number, wrong).passed for number in (1, 2, 5)] == [False] * 3
