"""The painter in JupyterLab, on the gem hunt: by mouse and keyboard, and by finger."""

from playwright.sync_api import expect

from tests.harness.browser import TABLET
from tests.harness.server import wait_until
from tests.harness.visits import keep_picture


class Sheet:
    def __init__(self, lab, name, word="Paint"):
        self.lab, self.name = lab, name
        lab.show_cell(f"{name} =").get_by_role("button", name=f"{word} {name}").click()
        self.root = lab.page.get_by_role("dialog", name=f"{word} {name}")
        self.grid = self.root.get_by_role("application")
        expect(self.grid).to_be_focused()

    @property
    def rows(self):
        source = next(each for each in self.lab.sources if f"{self.name} =" in each)
        return source.partition(f"{self.name} =")[2].split('"""')[1].split()

    def at(self, column, row):
        box = self.grid.bounding_box()
        size = box["height"] / len(self.rows)
        return {"x": box["x"] + (column + 0.5) * size, "y": box["y"] + (row + 0.5) * size}

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()


def paint_the_gem_hunt(lab):
    def wait_for_hero(first_row):
        wait_until(lambda: sheet.rows[0] == first_row, what=lambda: sheet.rows)
        wait_until(lambda: lab.evaluate(f"game.world.hero.look == pixels({sheet.rows})"))

    player, page = lab.open("starters/gems.ipynb"), lab.page
    player.play()
    keep_picture(page, "paint-title")
    page.keyboard.press("Space")
    player.wait_for_text("Level 1")
    page.keyboard.press("Escape")
    sheet = Sheet(lab, "STAND")
    sheet.press("r")
    page.mouse.move(**sheet.at(0, 0))
    page.mouse.down()
    page.mouse.move(**sheet.at(3, 0))
    page.mouse.up()
    wait_for_hero("rrrryy..")
    for key in ("ArrowRight", "g", "Shift+ArrowRight", "ArrowLeft", "Delete"):
        page.keyboard.press(key)
    wait_for_hero("rrrr.g..")
    sheet.press("Columns +")
    wait_for_hero("rrrr.g...")
    keep_picture(page, "paint-picture")
    page.keyboard.press("Control+z")
    wait_for_hero("rrrr.g..")
    assert lab.evaluate("game.world.page") == "play" and player.notices.all_inner_texts() == []
    page.keyboard.press("Escape")
    expect(sheet.root).to_have_count(0)

    sheet = Sheet(lab, "CAVE")
    sheet.press("o")
    page.mouse.click(**sheet.at(1, 1))
    wait_until(lambda: lab.evaluate("len(game.world.gems)") == 6)
    keep_picture(page, "paint-map")
    sheet.press("Undo")
    wait_until(lambda: sheet.rows[1] == "#..............#" and lab.evaluate("len(game.world.gems)") == 5)
    assert (lab.cell_errors, lab.page_errors) == ([], [])
    return sheet


def test_a_hero_and_a_map_are_painted_and_the_game_follows(lab):
    sheet = paint_the_gem_hunt(lab)
    # To its end, since the server refuses to stop a kernel that is restarting.
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(sheet.root).to_have_count(0)


def test_a_finger_paints(lab_on):
    lab = lab_on(TABLET)
    lab.open("pl/starters/gems.ipynb")
    sheet = Sheet(lab, "HALL", "Maluj")
    sheet.press("Gumka")
    finger = lab.page.context.new_cdp_session(lab.page)
    for kind, points in ("Start", [sheet.at(1, 0)]), ("Move", [sheet.at(4, 0)]), ("End", []):
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    wait_until(lambda: lab.evaluate("LEVELS[1].split()[0]") == "#....###########")
    keep_picture(lab.page, "paint-tablet")
