"""Challenges' cards and marks, in a lesson whose game is made near its end."""

import pytest
from playwright.sync_api import expect

from tests.harness.lab import KERNEL, NOTEBOOK
from tests.harness.lessons import built_cells

CHECKS = """
from gamekit.teaching import Challenges

challenges = Challenges()
challenge = challenges.show

@challenges.add("A big ball", "Look at SIZE.")
def big(trial):
    size = trial.play().world.size
    trial.expect(size == 90, "A size of 90.", f"A size of {size}.")

@challenges.add("A <b>red</b> ball", "Look at COLOR.")
def red(trial):
    return trial.value("COLOR") == "red"
"""
RULES = """
def start(world):
    world.size = SIZE

def draw(world, screen):
    screen.circle(320, 220, world.size, COLOR)
"""
LONG = "pass" + "\n#" * 40


@pytest.mark.core
def test_cards_and_marks_follow_every_edit(lab):
    page = lab.page
    cells = "SIZE = 60", "challenge(1)", LONG, 'COLOR = "gold"', "challenge(2)", LONG, RULES
    game = "game = Game(start, draw)\ngame.beside()"
    (lab.server.files / "notebooks/two_checks.py").write_text(CHECKS)
    imports = "from gamekit import Game\nfrom two_checks import challenge"
    lab.write(imports, *cells, game, "game.sliders(SIZE=(10, 90))", *[LONG] * 6, run=False)
    lab.command("notebook:run-all-cells")
    marks, cheer = page.locator(".gamekit-panel .gamekit-mark"), page.locator(".gamekit-cheer")
    first = page.locator('.jp-Cell[data-windowed-list-index="2"]')
    expect(marks.first).to_have_attribute("data-state", "unsolved")
    expect(page.locator('.jp-Cell[data-windowed-list-index="0"]')).to_be_in_viewport()
    expect(page.locator(".gamekit-panel canvas")).to_be_in_viewport(ratio=1)

    marks.last.click()
    expect(page.get_by_text("not solved yet: A <b>red</b> ball")).to_be_in_viewport()
    marks.first.click()
    expect(first).to_be_in_viewport()
    first.get_by_text("Show a hint").click()
    lab.run_cell("SIZE = 60", "SIZE = 70")
    expect(first).to_contain_text("A size of 70.")
    expect(first.get_by_text("Look at SIZE.")).to_be_visible()

    lab.run_cell("SIZE = 70", "SIZE = 90")
    expect(cheer).to_contain_text("Challenge 1 solved")
    expect(marks).to_have_text(["✓", "2"])
    expect(cheer).to_have_count(0)
    lab.run_cell("SIZE = 90", "SIZE = 90 +")
    expect(first).to_contain_text("The cell with SIZE has an error")
    lab.run_cell("SIZE = 90", "SIZE = 90")
    expect(marks).to_have_text(["✓", "2"])
    assert not cheer.count()

    page.locator(".gamekit-panel .noUi-handle:visible").press("ArrowLeft")
    expect(first).to_contain_text("A size of 89.")
    lab.command("notebook:run-all-cells")
    expect(marks).to_have_text(["✓", "2"])
    assert not cheer.count()

    (lab.server.files / "notebooks/bonus.py").write_text(CHECKS)
    lab.run_cell("game.sliders", "import bonus\nbonus.challenge(2)")
    lab.run_cell("game.beside")
    expect(page.locator(".gamekit-panel .gamekit-group")).to_have_text(["", "bonus"])
    expect(lab.show_cell("import bonus")).to_contain_text("Challenge bonus 2 is not solved yet")
    lab.show_cell("challenge(1)")

    assert "solved" not in (lab.server.files / "notebooks" / lab.save()).read_text("utf-8")
    expect(first.locator(".gamekit-solved")).to_be_visible()
    page.evaluate(f"{KERNEL}.restart()")
    expect(page.locator(".gamekit-solved:visible, .gamekit-mark:visible")).to_have_count(0)
    assert lab.page_errors == []


def change_cells(lab, text, command):
    lab.show_cell(text)
    index = next(index for index, source in enumerate(lab.sources) if source.startswith(text))
    lab.page.evaluate(f"index => {NOTEBOOK}.content.activeCellIndex = index", index)
    lab.command(f"notebook:{command}")


@pytest.mark.slow
def test_the_marks_follow_misspelt_deleted_and_mended_cells_of_a_lesson(lab):
    page = lab.page
    cells = [
        cell.source
        for cell in built_cells("01_falling_ball", solved=frozenset(range(1, 13)))
        if _counts(cell)
    ]
    lab.write(*(source.replace("JUMP = 130", "JUMP = 130 +") for source in cells), run=False)
    count, error = (
        page.locator(".gamekit-panel .gamekit-count"),
        page.locator(".gamekit-panel .gamekit-error"),
    )
    lab.command("notebook:run-all-cells")
    expect(page.locator(".gamekit-syntax")).to_have_count(1)
    lab.show_cell("JUMP = 130")
    lab.run_cell("JUMP = 130", replace=("130 +", "130"))
    expect(count).to_have_text("12/12", timeout=30_000)
    expect(page.get_by_text("Challenge 1 solved").first).to_be_in_viewport()

    lab.run_cell("RADIUS = 90", replace=("RADIUS = 90", "RADUIS = 40"))
    for place in error, page.locator(".gamekit-syntax"), page.locator(".gamekit-card").first:
        expect(place).to_contain_text("Its cell now has RADUIS. Did you mean RADIUS?")
    expect(count).to_have_text("3/12")  # Predictions and the ordering need no game.
    lab.run_cell("RADUIS", replace=("RADUIS = 40", "RADIUS = 90"))
    expect(count).to_have_text("12/12")

    change_cells(lab, "def click", "delete-cell")
    expect(error).to_contain_text("No cell defines click any more.")
    expect(count).to_have_text("3/12")  # Predictions and the ordering need no game.
    lab.command("notebook:undo-cell-action")
    expect(count).to_have_text("12/12")
    # JupyterLab still lists that cell as deleted, with each cell of this.
    lab.command("notebook:run-all-cells")
    assert not lab.cell_errors
    expect(count).to_have_text("12/12")

    lab.run_cell("def click", replace=("def click", "def clcik"))
    lab.command("notebook:run-all-cells")
    expect(count).to_have_count(0)
    lab.show_cell("def clcik")
    lab.run_cell("def clcik", replace=("def clcik", "def click"))
    expect(count).to_have_text("12/12")
    assert lab.page_errors == []


def _counts(cell):
    is_card = cell.source.startswith("challenge(")
    return cell.cell_type == "code" and (is_card or {"rules", "game"} & {*cell.metadata.get("tags", ())})
