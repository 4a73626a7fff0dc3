"""One visit to everything that asks why, for a server and for the site."""

from playwright.sync_api import expect

from tests.harness import games
from tests.harness.server import wait_until

CLICK = games.CLICK + '        world.misses += 1\n        print("<i>wide</i>")'
SORT = """
from gamekit import step_through

def sort(numbers):
    for end in range(len(numbers) - 1, 0, -1):
        for i in range(end):
            if numbers[i] > numbers[i + 1]:
                numbers[i], numbers[i + 1] = numbers[i + 1], numbers[i]
        print("pass", end, numbers)
    return numbers

def bars(values, screen):
    for place, number in enumerate(values["numbers"]):
        screen.rect(170 + 100 * place, 230, 90, -70 * number, "tomato")

step_through(sort, [3, 1, 2], draw=bars)
"""


def ask_why(lab, keep_picture=lambda name: None):
    lab.write(*games.BALL[:3], CLICK, games.DRAW, games.GAME + ".beside()", "asked = None", SORT)
    player = lab.game()
    inspector = player.root.locator(".gamekit-inspector")
    marked = inspector.locator(".gamekit-marked")

    def press(label):
        inspector.get_by_role("button", name=label).click()

    player.play()
    games.wait_for_motion(player)
    player.click(5, 395)
    player.wait_for_text("2 missed")
    player.control("Pause").click()
    expect(player.root.get_by_text("Rewind to ask why")).to_be_visible()
    keep_picture("why-paused")
    player.printed.get_by_text("<i>wide</i>").click()
    expect(marked).to_contain_text('print("<i>wide</i>")')
    tick = lab.evaluate("game.session.timeline.tick")
    keep_picture("why-printed")

    press("Back")
    inspector.get_by_role("row", name="world.misses").get_by_role("button").click()
    expect(inspector).to_contain_text("world.misses went from 1 to 2")
    expect(marked).to_be_in_viewport(ratio=0.99)
    expect(inspector.locator(".gamekit-lead")).to_be_in_viewport(ratio=0.99)
    press("Why not?")
    expect(inspector.locator(".gamekit-cause").first).to_contain_text("world.hits += 1")
    press("Back")
    press("Earlier")
    expect(inspector).to_contain_text("went from 0 to 1")
    press("Line by line")
    press("Step back")
    expect(marked).to_contain_text("if mouse.distance_to")
    player.overlay.click(position={"x": 42, "y": 9})
    expect(marked).to_contain_text("screen.text(90, 20")
    lab.run_cell("asked", "game.why_not('world.hits += 1')")
    expect(inspector).to_contain_text("< RADIUS was never true")
    assert lab.evaluate("game.session.timeline.tick") == tick
    player.control("Play").click()
    expect(inspector).to_be_hidden()
    player.wait_for_text("2 missed")

    cell = lab.show_cell("def sort")
    cell.get_by_role("button", name="Play steps").click()
    expect(cell.locator(".gamekit-output")).to_contain_text("pass 2")
    cell.get_by_role("slider").press("End")
    expect(cell.locator(".gamekit-done")).to_contain_text("gives back [1, 2, 3]")
    heights = "canvas => canvas.drawn.rects.map((each) => -each.height)"
    wait_until(lambda: cell.locator("canvas").evaluate(heights) == [70, 140, 210])
    keep_picture("why-sort")
    assert not lab.page_errors
