"""The starters, as they are built: each is plainly written, can be won and lost, and speaks its language."""

import ast
import contextlib
import re

import nbformat
import pytest

from gamekit.classroom.lessons import copy_missing
from gamekit.lessons.links import links_in
from tests.harness.cells import NOTEBOOKS, Cells, code_cells
from tests.starters.players import EXPERT, HUMAN, PLAYERS, Hands, Over, is_won, play_round, sources

each_starter = pytest.mark.parametrize("name", PLAYERS)
pytestmark = pytest.mark.usefixtures("in_notebooks")


@each_starter
def test_it_is_plain_python_with_settings_first_and_three_ideas(name):
    _, settings, *rest = (cell.source for cell in code_cells(f"starters/{name}.ipynb"))
    code = "\n".join([settings, *rest])
    assert not {*map(type, ast.walk(ast.parse(code)))} & {ast.NamedExpr, ast.IfExp, ast.comprehension}
    assert code.endswith("\ngame.beside()")
    assert len(re.findall(r"^[A-Z_]+ = ", settings, re.MULTILINE)) >= 2
    ideas = nbformat.read(NOTEBOOKS / f"starters/{name}.ipynb", 4).cells[-1].source
    assert re.findall(r"^\d", ideas, re.MULTILINE) == ["1", "2", "3"]


@each_starter
@pytest.mark.parametrize("folder", ["", pytest.param("pl/", marks=pytest.mark.slow)])
def test_a_good_player_wins_it_and_can_begin_again(name, folder, monkeypatch):
    monkeypatch.chdir(NOTEBOOKS / folder / "starters")
    play = play_round(name, Cells(*sources(name, folder)), seed=1, **EXPERT)
    assert is_won(name, play) and len(set(play.sounds)) >= 2
    assert bool(re.search("win|Score", play.ending)) == (not folder)
    play.wait(1.5)
    play.click(*play.buttons[0].center)
    play.wait(0.5)
    assert play.ending is None and play.world.time < 1 and play.shapes


@each_starter
def test_a_careless_player_loses_it(name):
    hands = Hands(Cells(*sources(name)), seed=2, **HUMAN)
    hands.cells.update(ROBOT=True)
    play, keys = hands.play, hands.cells.game.pad
    with contextlib.suppress(Over):
        while True:
            if play.question:
                play.answer("no idea")
            elif keys:
                if name == "platformer":
                    play.hold("right")
                play.key(hands.dice.choice(keys), 0.3)
            elif name != "clicker":
                play.click(hands.dice.uniform(0, 640), hands.dice.uniform(0, 440))
            hands.wait(0.2)
    assert play.ending and not is_won(name, play)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in PLAYERS if name != "clicker"])
def test_a_human_neither_always_wins_nor_dies_at_once(name):
    seen = set()
    for seed in range(20):
        play = play_round(name, Cells(*sources(name)), seed, **HUMAN)
        assert play.world.time > 4
        seen.add(is_won(name, play))
        if seed > 2 and len(seen) == 2:
            break
    assert seen == {True, False}


@pytest.mark.parametrize("name", ["clicker", "flappy"])
def test_the_best_score_outlasts_a_worse_round(name):
    play = play_round(name, Cells(*sources(name)), seed=1, **EXPERT)
    best = play.world.score
    play.wait(1.5)
    play.click(*play.buttons[0].center)
    play.click(220, 245)
    play.wait(31)
    assert play.ending and play.world.score < best
    assert f"Best: {best}" in " ".join(play.texts)


def test_the_gem_hunt_has_a_title_a_pause_levels_and_a_table_of_the_best_five():
    cells = Cells(*sources("gems"))
    play = cells.game.headless(1)
    play.wait(20)
    assert "Gem hunt" in play.texts and play.music is None and play.world.lives == 3
    play.click_button("PLAY")
    play.wait(1)
    assert play.music == cells.TUNE
    play.key("space")
    before = repr(play.world)
    play.key("right", 20)
    assert repr(play.world) == before and play.music is None
    play.click_button("GO ON")
    for level in (1, 2, 3):
        assert f"Level {level}" in play.texts
        play.world.gems.clear()
        play.wait(1 / 60)
    assert play.ending == "You win!\nScore: 89"
    for score, name in enumerate(["Ala", "Bo", "Cy", "Di", "Ed", "Żaneta"]):
        play.world.score = score
        play.answer(name)
        play.wait(1.5)
        play.click_button("RESTART")
        table = play.texts[2:-1]
        play.key("space")
        play.world.lives = 0
        play.wait(0.1)
    assert table == ["Żaneta", "5", "Ed", "4", "Di", "3", "Cy", "2", "Bo", "1"]


@pytest.mark.parametrize("name", [*PLAYERS, "my_game"])
def test_every_key_that_it_reads_is_on_its_pad(name):
    code = "\n".join(sources(name))
    read = {key for pair in re.findall(r'axis\("(\w+)", "(\w+)"', code) for key in pair}
    read |= set(re.findall(r'name == "(\w+)"', code))
    # In space, flying backwards is a keyboard's luxury.
    assert read - {*Cells(*sources(name)).game.pad} == ({"down"} if name == "asteroids" else set())


def test_the_start_page_shows_each_and_a_copy_has_each(tmp_path):
    copied = copy_missing(tmp_path).new
    links = links_in("\n".join(cell.source for cell in nbformat.read("00_start_here.ipynb", 4).cells))
    for name in PLAYERS:
        for file in (f"starters/{name}.ipynb", f"art/previews/{name}.jpg"):
            assert file in links and f"notebooks/{file}" in copied
