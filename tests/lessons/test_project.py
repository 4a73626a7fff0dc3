"""The project's guide: its code, put where it says, turns My game into a whole game."""

import re

import pytest

from course.build.rubric import rubric_in
from gamekit import pixels
from gamekit.cli import main
from tests.harness.lessons import LANGUAGES, Lesson, built_cells

pytestmark = pytest.mark.usefixtures("in_notebooks")
GUIDE = "11_your_project"
ENDINGS = {"en": ("You win!", "Game over"), "pl": ("Wygrywasz!", "Koniec gry")}


class Pupil(Lesson):
    """Follows the guide in My game. Each step is played, so none may rely on a later one."""

    def __init__(self, language):
        super().__init__("starters/my_game", language=language)
        self.guide = {cell.id: cell.source for cell in built_cells(GUIDE, language)}

    def code_of(self, step):
        return re.findall(r"```python\n(.*?)\n```", self.guide[step], re.DOTALL)

    def put(self, cell, code):
        self.sources[cell] = code
        self.run_again(cell)

    def add(self, cell, code):
        self.put(cell, self.sources[cell] + "".join(f"\n    {line}" for line in code.splitlines()))

    def add_rule(self, step):
        things, drawing, rule, call = self.code_of(step)
        self.add("start", things)
        self.add("draw", drawing)
        self.put(step, rule)
        self.add("update", call)

    def add_levels(self):
        maps, start, drawing, move, collect = self.code_of("levels")
        self.put("maps", maps)
        self.put("start", start)
        self.add("draw", drawing)
        self.edit('world.me.move(dt, edges="stop")', move)
        self.put("winning", collect)

    def walk(self, *keys_and_seconds):
        play = self.game.headless()
        for key, seconds in keys_and_seconds:
            play.hold(key)
            play.wait(seconds)
            play.let_go(key)
        return play


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_step_leaves_a_game_that_plays(language):
    pupil, (won, lost) = Pupil(language), ENDINGS[language]
    pupil.add_rule("winning")
    assert pupil.walk(("down", 0.4), ("left", 0.9), ("up", 2)).ending == won
    pupil.add_rule("losing")
    assert pupil.walk(("down", 0.4), ("left", 0.9), ("up", 2)).ending == won
    assert pupil.walk(("up", 0.2), ("left", 1)).ending == lost

    pupil.add_levels()
    across = [("right", 2.2), ("down", 1.1)]
    second = pupil.walk(*across)
    assert second.world.level == 2 and second.ending is None and second.texts[0].endswith(" 2")
    assert pupil.walk(*across, ("up", 1), *across, ("up", 1), *across).ending == won
    pupil.edit('LEVEL_1 = """\n################\n#H..', 'LEVEL_1 = """\n################\n#H.X')
    assert pupil.walk(("right", 1)).ending == lost

    [blank] = pupil.code_of("hero")
    pupil.edit(re.search("HERO = .*", pupil.sources["SPEED"])[0], blank)
    assert pupil.walk(("down", 0.1)).world.me.look == pixels("")
    frames, music = pupil.code_of("animation")
    pupil.edit(blank, f'STAND = pixels("r.")\nSTEP = pixels(".r")\n{frames}')
    pupil.add("start", music)
    play = pupil.walk(("down", 1.3), ("right", 2.2))
    assert play.world.level == 2 and play.world.me.look == [pixels("r."), pixels(".r")] and play.music


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rubric_comes_before_the_first_step(language):
    rubric = built_cells(GUIDE, language)[1].source
    assert all(words in rubric for each in rubric_in(language) for words in (each.heading, *each.levels))
    assert ("Playable game" in rubric) == (language == "en")


def test_it_is_handed_out_with_the_starters(tmp_path):
    assert main(["copy", str(tmp_path), "--lesson", "project"]) == 0
    assert [file.stem for file in tmp_path.glob("notebooks/*.ipynb")] == [GUIDE]
    assert {"my_game", "gems", "platformer"} <= {file.stem for file in tmp_path.glob("notebooks/starters/*")}
