"""Errors and bad values show beside the game, and a corrected cell plays on."""

import pytest
from playwright.sync_api import expect

from tests.harness import games
from tests.harness.games import ball_of, wait_for_motion

pytestmark = pytest.mark.slow


def test_an_error_freezes_the_frame_and_play_goes_on_from_it_once_fixed(lab):
    faulty = games.UPDATE + "    if world.time > 0.5:\n        world.x = world.hist"
    player = lab.write(games.SETTINGS, games.START, faulty, games.CLICK, games.DRAW, games.GAME)
    player.play()
    player.wait_for_state("failed")
    for part in ("AttributeError", "In update, line 4", "world.x = world.hist", "Did you mean world.hits?"):
        expect(player.error).to_contain_text(part)
    assert "gamekit" not in player.error.inner_text()
    assert ball_of(player).y == pytest.approx(150, abs=5)
    lab.run_cell("def update", games.UPDATE)
    expect(player.error).to_have_count(0)
    wait_for_motion(player)
    assert lab.evaluate("game.world.time") > 0.5


@pytest.mark.core
def test_an_endless_loop_is_stopped_and_pointed_at(lab):
    endless = "def click(world, mouse):\n    while world.hits < 1:\n        world.misses += 1"
    player = lab.write("work = 'kept'", *games.BALL[:3], endless, *games.BALL[4:])
    player.play()
    player.click(10, 300)
    expect(player.error).to_contain_text("Does a loop here never end?")
    expect(player.error).to_contain_text("In click")
    assert lab.evaluate("(work, game.world.misses)") == ("kept", 0)
    lab.run_cell("def click", games.CLICK)
    player.play()
    player.click(10, 300)
    player.wait_for_text("1 missed")


BAD_VALUES = {
    "screen.circle(float('nan'), 9, 9)": "x should be an ordinary number, but it is nan",
    "screen.line(0, 0, 9, float('inf'))": "y2 should be an ordinary number, but it is inf",
    "screen.circle(9, 9, -4)": "radius is -4",
    "screen.fill('tomatoe')": "Did you mean tomato?",
    "screen.image(0, 0, 9, 9, 'art/alein.svg')": "Did you mean art/alien.svg?",
    "screen.image(0, 0, 9, 9, 'broken.png')": "broken.png cannot be read",
    "screen.text(9, 9, '<b>x</b>', '<img src=x>')": "'<img src=x>' is not a colour",
}


def test_each_bad_value_is_named_and_drawing_survives_it(lab, server):
    (server.files / "notebooks/broken.png").write_bytes(b"\x89PNG\r\n\x1a\n and then nothing")
    player = lab.write(*games.BALL)
    player.play()
    for line, named in BAD_VALUES.items():
        lab.run_cell("def draw", f"{games.DRAW}    {line}")
        expect(player.root.locator(".gamekit-side")).to_contain_text(named)
        lab.run_cell("def draw", games.DRAW)
        expect(player.error.or_(player.notices)).to_have_count(0)
        player.play()
        wait_for_motion(player)


def test_numpy_numbers_odd_colours_and_all_three_image_kinds_are_drawn(lab):
    files = """
        import numpy
        from PIL import Image
        Image.new("RGB", (8, 8), (0, 0, 255)).save("blue.png")
        Image.new("RGB", (8, 8), (0, 255, 0)).save("green.jpg")
        svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><circle r="2" fill="red"/></svg>'
        print(svg, file=open("red.svg", "w"), flush=True)
    """
    draw = """
        def draw(world, screen):
            screen.circle(numpy.int64(50), numpy.float32(50), numpy.uint8(40), "beige")
            screen.rect(190, 90, -80, -80, (numpy.int64(10), 20, 30))
            screen.line(550, 20, 550, 80, "#408060", 20)
            for place, name in enumerate(["blue.png", "green.jpg", "red.svg"]):
                screen.image(210 + 100 * place, 10, 80, 80, name)
    """
    player = lab.write(files, games.START, draw, "Game(start, draw, size=(600, 100))")
    colours = player.canvas.evaluate(
        """canvas => [0, 1, 2, 3, 4, 5].map(place =>
            [...canvas.getContext("2d").getImageData(50 + 100 * place, 50, 1, 1).data].slice(0, 3))"""
    )
    wanted = [245, 245, 220], [10, 20, 30], [0, 0, 255], [0, 255, 0], [255, 0, 0], [64, 128, 96]
    assert colours == [pytest.approx(each, abs=3) for each in wanted]


def test_print_shows_beside_the_game_and_a_flood_is_capped(lab):
    noisy = games.UPDATE + "    for n in range(50):\n        print('<b>line</b>', n)"
    player = lab.write(games.SETTINGS, games.START, noisy, games.CLICK, games.DRAW, games.GAME)
    player.play()
    expect(player.root).to_contain_text("the last 200 lines")
    expect(player.printed).to_contain_text("<b>line</b> 49")
    assert len(player.printed.inner_text().splitlines()) == 200
    wait_for_motion(player)


def test_cells_run_out_of_order_and_a_forgotten_click_are_explained(lab):
    player = lab.write(*games.BALL[1:5], "Game(start, draw, update=update)", "pass")
    expect(player.error).to_contain_text("NameError")
    expect(player.error).to_contain_text("If another cell defines it, run that cell.")
    expect(player.notices).to_contain_text("Add click=click to Game(...)")
    lab.run_cell("pass", games.SETTINGS)
    expect(player.error).to_have_count(0)
    player.play()
    wait_for_motion(player)


def test_a_cell_that_python_cannot_read_and_a_key_that_cannot_occur_are_explained(lab):
    steering = games.UPDATE + '    if "Left" in world.keys:\n        world.x -= 1'
    player = lab.write(games.SETTINGS, games.START, steering, *games.BALL[3:], "pass")
    expect(player.notices).to_contain_text('No key is called "Left". Did you mean "left"?')
    lab.run_cell("def update", replace=('"Left"', '"left"'))
    expect(player.notices).to_have_count(0)
    lab.run_cell("def click", replace=("else:", "else"))
    expect(lab.show_cell("def click")).to_contain_text("Line 4 needs a colon (:) at its end.")
    lab.run_cell("SPEED =", games.SETTINGS + "\nCOLORS = [gold]")
    expect(lab.show_cell("SPEED =").locator(".gamekit-syntax")).to_contain_text('Put it in quotes: "gold"')
    lab.run_cell("pass", "import gamekit\ngamekit.set_language('pl')")
    lab.run_cell("def click", games.CLICK.replace("    else:", "     else:"))
    expect(lab.show_cell("def click").locator(".gamekit-syntax")).to_contain_text("Linijka 4 ma złe wcięcie.")
