"""The word search lesson in real JupyterLab, solved from what is on the canvas."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.harness.browser import PHONE, TABLET
from tests.harness.cells import NOTEBOOKS, ROOT
from tests.harness.contrast import faint_texts
from tests.maker.solver import Sight

LESSON = "03_word_search.ipynb"
SETTINGS, GAME, SECOND = "PUZZLE = load(", "game = word_search()", "second = word_search("
SAMPLE = ["JABŁKO", "JAJO", "KAMIEŃ", "SSAK", "PIES", "KOT", "KURA", "KOŃ", "KURZ", "GRUSZKA"]
ANIMALS = ["RABBIT", "TURTLE", "ZEBRA", "MONKEY", "PARROT", "WHALE", "OTTER", "CAMEL"]
IN_PYTHON = "[word.text for word in second.world.puzzle.words]"


def in_view(player):
    player.overlay.scroll_into_view_if_needed()
    player.wait_for_text("Found: 0")
    return Sight(player.picture.texts)


@pytest.mark.quick
def test_the_pasted_puzzle_is_repaired_with_notices_and_solved_by_right_drag(lab):
    shutil.copy(ROOT / "tests/wordsearch/data/puzzle-as-pasted.json", lab.server.files / "puzzles")
    # A copy, so that an autosave cannot pass these edits on to other tests.
    lesson = (NOTEBOOKS / LESSON).read_text("utf-8").replace("animals.json", "puzzle-as-pasted.json")
    (lab.server.files / "notebooks/pasted.ipynb").write_text(lesson, "utf-8")
    lab.open("pasted.ipynb")
    notices = lab.show_cell(SETTINGS).locator(".jp-OutputArea")
    expect(notices).to_contain_text("GRUSZKA is not at x=0, y=0")
    expect(notices).not_to_contain_text(".py")
    player = lab.game_of(GAME)
    sight = in_view(player)
    player.press(*sight.point(0, 8), "right")
    player.move(*sight.point(3, 8))
    player.wait_for_text("GRUS   (3, 8)")
    player.release("right")
    player.wait_for_text("Not on the list")
    for word in SAMPLE:
        player.drag(*sight.ends(word), "right")
    player.wait_for_text("You found them all!")
    expect(player.voice).to_contain_text("Found: 10 of 10")
    assert faint_texts(player) == {}
    assert lab.page.locator(".lm-Menu").count() == 0

    lab.run_cell(SETTINGS, replace=("puzzle-as-pasted.json", "missing.json"))
    fault = lab.show_cell(SETTINGS).locator(".jp-OutputArea")
    expect(fault).to_contain_text('There is no file called "../puzzles/missing.json"')
    expect(fault).not_to_contain_text("Traceback")


def test_two_puzzles_on_a_page_are_solved_apart_by_keyboard_and_by_two_clicks(lab):
    expect(lab.open(LESSON).overlay).to_be_in_viewport()
    first = lab.game_of(GAME)
    sight = in_view(first)
    keys = [name.title() if name == "space" else f"Arrow{name.title()}" for name in sight.keys(ANIMALS)]
    # The first word is left half selected while the other game is played.
    pause = keys.index("Space") + 1
    first.overlay.focus()
    for key in keys[:pause]:
        lab.page.keyboard.press(key)

    second = lab.game_of(SECOND)
    sight, words = in_view(second), lab.evaluate(IN_PYTHON)
    assert not set(words) & set(ANIMALS)
    second.drag(sight.point(0, 0), sight.point(1, 0))
    for word in [words[0], *words]:
        for end in sight.ends(word):
            second.click(*end)
    second.wait_for_text("You found them all!")

    lab.show_cell(GAME)
    in_view(first)
    first.overlay.focus()
    for key in keys[pause:]:
        lab.page.keyboard.press(key)
    first.wait_for_dialog("You found them all!")
    lab.page.keyboard.press("Enter")
    first.wait_for_text("Found: 0 of 8")
    lab.show_cell(SECOND)
    expect(second.printed).to_have_text("\n".join(f"Well done: {word}" for word in words))
    expect(first.printed).to_have_text("Hooray!")
    assert f"Found: {len(words)} of {len(words)}" in second.texts


@pytest.mark.parametrize("device", [PHONE, TABLET], ids=["phone", "tablet"])
def test_it_is_solved_by_touch(lab_on, device):
    lab = lab_on(device)
    lab.open_game_of(LESSON)
    player = lab.game_of(GAME)
    sight = in_view(player)
    player.click_text("HINT")
    player.wait_for_text("HINT (2)")
    for end in sight.ends(ANIMALS[0]):
        player.click(*end)
    for word in ANIMALS[1:]:
        player.drag(*sight.ends(word))
    player.wait_for_text("You found them all!")
