"""Sound, the pad, the text field and the full screen, on a page with nothing of Jupyter."""

import pytest
from playwright.sync_api import expect

from tests.harness.bare import bare_game
from tests.harness.browser import SIDEWAYS_PHONE, TABLET, new_page
from tests.harness.server import wait_until

GAME = """
from gamekit import Game

def start(world):
    world.name, world.clicks = "nobody", []

def update(world, dt):
    pass

def greet(world, text):
    world.name = text

def click(world, mouse):
    world.clicks.append((round(mouse.x, -1), round(mouse.y, -1)))
    world.sound("C4")

def key(world, name):
    if name == "q":
        world.ask("Your <b>name</b>?", greet)
    if name == "e":
        world.finish("The end")
        world.ask("Who won?", lambda world, text: world.say(f"Bravo, {text}", 60))

def draw(world, screen):
    screen.text(320, 200, f"{world.name} holds {sorted(world.keys)}")
    screen.text(320, 240, f"after {len(world.clicks)} {world.clicks[-1:]}")

game = Game(start, draw, update=update, click=click, key=key, pad=["left", "right", "space", "q"])
"""
NOTE_SOUNDS = """
window.sounded = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
  sounded.push(Math.round(this.buffer.duration * 100) / 100);
  start.call(this);
};
"""


def wait_for_output(page):
    wait_until(lambda: page.evaluate("gamekitSound.context?.state") == "running")


def middle_of(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_a_laptop_has_sound_a_remembered_mute_shift_and_a_sign_that_covers_nothing(browser):
    with new_page(browser) as page:
        page.add_init_script(NOTE_SOUNDS)
        with bare_game(page, GAME) as player:
            expect(page.locator(".gamekit-pad")).to_be_hidden()
            player.play()
            wait_for_output(page)
            player.click(100, 100)
            assert wait_until(lambda: page.evaluate("sounded")) == [0.4]
            page.get_by_role("button", name="Turn the sound off").click()
            page.keyboard.down("Shift")
            player.click(100, 100)
            player.wait_for_text("holds ['shift'] after 2")
            page.keyboard.up("Shift")
            assert page.evaluate("sounded") == [0.4]

            page.keyboard.press("Escape")
            sign, picture = page.get_by_text("Paused").bounding_box(), player.canvas.bounding_box()
            assert sign["y"] >= picture["y"] + picture["height"]
            page.reload()
            expect(page.get_by_role("button", name="Turn the sound on")).to_be_visible()


@pytest.mark.slow
def test_a_tablet_holds_two_keys_and_types_polish_in_a_quiet_room_with_no_storage(browser, monkeypatch):
    monkeypatch.setenv("GAMEKIT_SOUND", "off")
    with new_page(browser, **TABLET) as page:
        page.add_init_script(NOTE_SOUNDS)
        with bare_game(page, GAME, sandboxed=True) as player:
            assert page.evaluate("(() => { try { localStorage } catch { return 'throws' } })()") == "throws"
            fingers = page.context.new_cdp_session(page)

            def touch(kind, *keys):
                places = [middle_of(page.locator(f"[data-key={key}]")) for key in keys]
                points = [{"id": number, **place} for number, place in enumerate(places)]
                fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

            touch("touchStart", "left", "space")
            player.wait_for_text("holds ['left', 'space']")
            touch("touchMove", "right", "space")
            player.wait_for_text("holds ['right', 'space']")
            touch("touchEnd")
            player.click(100, 100)
            player.wait_for_text("holds [] after 1")
            page.get_by_role("button", name="Turn the sound on").tap()
            wait_for_output(page)
            player.click(100, 100)
            player.wait_for_text("after 2")
            assert wait_until(lambda: page.evaluate("sounded")) == [0.4]

            page.locator("[data-key=q]").tap()
            field = page.get_by_label("Your <b>name</b>?")
            expect(field).to_be_focused()
            page.keyboard.press("Enter")
            page.keyboard.type("Żółć Gęślą ")
            page.keyboard.press("Enter")
            player.wait_for_text("Żółć Gęślą holds []")
            expect(field).to_be_hidden()
            expect(player.overlay).to_be_focused()

            page.keyboard.press("e")
            expect(page.get_by_label("Who won?")).to_be_focused()
            page.keyboard.type("Ola")
            page.keyboard.press("Enter")
            player.wait_for_text("Bravo, Ola")
            assert "The end" in player.texts


@pytest.mark.slow
@pytest.mark.parametrize("browser_fills", [True, False], ids=["android", "iphone"])
def test_on_a_phone_held_sideways_the_game_fills_the_screen(browser, browser_fills):
    with new_page(browser, **SIDEWAYS_PHONE) as page:
        if not browser_fills:
            page.add_init_script("delete Element.prototype.requestFullscreen")
        with bare_game(page, GAME) as player:
            player.overlay.tap()
            wait_until(lambda: player.overlay.bounding_box()["height"] == pytest.approx(390, abs=1))
            wait_until(lambda: page.evaluate("!!document.fullscreenElement") == browser_fills)
            page.touchscreen.tap(750 / 2, 390 / 2)
            wait_until(
                lambda: "(320.0, 220.0)" in str(page.locator(".gamekit-copy").evaluate("c => c.drawn"))
            )
            expect(page.locator("[data-key=left]")).to_be_in_viewport(ratio=1)
            page.get_by_role("button", name="Leave full screen").tap()
            player.wait_for_state("paused")
            player.play()
            expect(page.get_by_role("button", name="Full screen", exact=True)).to_be_attached()
