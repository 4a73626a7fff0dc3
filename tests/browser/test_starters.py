"""Each starter in JupyterLab: in English with a mouse and a keyboard, and in Polish with fingers alone."""

import pytest
from playwright.sync_api import expect

from tests.harness.browser import LAPTOP, TABLET
from tests.harness.server import wait_until
from tests.harness.visits import keep_picture

# What the player does: holds keys, presses a place or types. Then what must come true of the world.
MOVES = {
    "pong": (["w", "down"], "w.red.y < 200 and w.blue.y > 240"),
    "snake": (["up"], "w.snake[0].angle == 0"),
    "breakout": ((200, 300), "abs(w.bat.x - 200) < 3 and len(w.bricks) < 32"),
    "flappy": ((300, 300), "w.flying"),
    "invaders": (["left", "space"], "w.ship.x < 300 and bool(w.shots or len(w.aliens) < 32)"),
    "asteroids": (["up", "right"], "w.ship.angle > 20 and w.ship.y != 220"),
    "platformer": (["right"], "w.me.coins == 2"),
    "maze": (["left"], "len(w.carrots) < 13 and w.me.x < 300"),
    "memory": ((70, 140), "w.open == w.cards[:1]"),
    "quiz": ("{answer}", "w.score == 1"),
    "clicker": ((220, 245), "w.score >= 1"),
    "gems": (["space", "right"], "w.page == 'play' and w.score >= 10"),
    "my_game": (["up", "left"], "w.me.x < 300 and w.me.y < 200"),
}
KEYS = {"left": "ArrowLeft", "right": "ArrowRight", "up": "ArrowUp", "down": "ArrowDown", "space": "Space"}

on_each_device = pytest.mark.parametrize(
    ("device", "folder"), [(LAPTOP, ""), (TABLET, "pl/")], ids=["laptop", "tablet"]
)


def hold(player, keys, by_touch):
    """Returns the function that lets them go."""
    page = player.page
    if not by_touch:
        for key in keys:
            page.keyboard.down(KEYS.get(key, key))
        return lambda: [page.keyboard.up(KEYS.get(key, key)) for key in keys]
    points = []
    for key in keys:
        expect(button := page.locator(f"[data-key={key}]")).to_be_in_viewport(ratio=1)
        box = button.bounding_box()
        points.append({"id": len(points), "x": box["x"] + 20, "y": box["y"] + 20})
    fingers = page.context.new_cdp_session(page)
    fingers.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
    return lambda: fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("name", MOVES)
@on_each_device
def test_a_starter_answers_its_controls(lab_on, device, folder, name):
    lab, by_touch = lab_on(device), device is TABLET
    move, outcome = MOVES[name]
    player = lab.open(f"{folder}starters/{name}.ipynb")
    player.play()
    let_go = None
    if isinstance(move, list):
        let_go = hold(player, move, by_touch)
    elif isinstance(move, tuple):
        player.click(*move)
    else:
        expect(field := lab.page.locator(".gamekit-question input")).to_be_in_viewport()
        field.fill(move.format(answer=lab.evaluate("game.world.answer").upper()))
        field.press("Enter")
    wait_until(lambda: lab.evaluate(f"(lambda w: {outcome})(game.world)"), what=lambda: f"{name}: {outcome}")
    keep_picture(lab.page, f"starter-{name}-{'tablet' if by_touch else 'laptop'}")
    if let_go:
        let_go()
    assert (player.error.count(), player.notices.all_inner_texts(), lab.page_errors) == (0, [], []), name


@on_each_device
def test_the_start_page_shows_them_all(lab_on, device, folder):
    lab = lab_on(device)
    lab.open(f"{folder}00_start_here.ipynb", run=False)
    pictures = lab.page.locator("a[href*='starters/'] img[src*='previews/']")
    expect(pictures).to_have_count(len(MOVES) - 1)
    pictures.last.scroll_into_view_if_needed()
    wait_until(lambda: pictures.evaluate_all("all => all.every((each) => each.naturalWidth)"))
    keep_picture(lab.page, f"starters-gallery-{folder[:2] or 'en'}")
