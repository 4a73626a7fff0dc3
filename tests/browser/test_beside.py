"""The panel beside the notebook, errors that are out of sight, and what a cell's second run replaces."""

import pytest
from playwright.sync_api import expect

from tests.harness import games
from tests.harness.browser import PHONE
from tests.harness.games import ball_of, wait_for_motion
from tests.harness.lab import NOTEBOOK
from tests.harness.server import wait_until
from tests.harness.visits import in_polish, keep_picture

BESIDE = (*games.BALL[:-1], games.GAME + ".beside()")
FAR = ["\n".join(["pass"] * 12)] * 12
ASLEEP = "To bring this back, open the Run menu and choose Run All Cells."
LIVE_WIDGETS = "len(__import__('ipywidgets').widgets.widget._instances)"


def active_source(lab):
    return lab.page.evaluate(f"{NOTEBOOK}.content.activeCell.model.sharedModel.getSource()")


def follow_to_cell(lab, way, text):
    """One click, and the cursor is on the line with `text`."""
    way.get_by_role("button", name="Show the cell").click()
    expect(lab.page.locator(".jp-Cell.jp-mod-active .cm-line", has_text=text)).to_be_in_viewport()
    cursor = f"{NOTEBOOK}.content.activeCell.editor.getCursorPosition().line"
    wait_until(lambda: text in active_source(lab).splitlines()[lab.page.evaluate(cursor)])


@pytest.mark.core
def test_the_game_stays_beside_the_code_with_its_sliders_and_errors(lab):
    twenty_lines = "\n".join(f"line_{n} = {n}" for n in range(20))
    sliders = "game.sliders(RADIUS=(10, 150))", "game.sliders('RADIUS', 'SPEED')"
    player = lab.write(*BESIDE, *sliders, twenty_lines, "runs = globals().get('runs', 0) + 1", *FAR)
    page, panel, games_on_page = lab.page, lab.page.locator(".gamekit-panel"), lab.page.locator(".gamekit")
    player.play()
    place = player.canvas.bounding_box()
    expect(lab.show_cell(sliders[0])).to_contain_text("The sliders are under the game")
    code = lab.show_cell("line_0").locator(".cm-editor")
    code.scroll_into_view_if_needed()
    for whole in (code, player.canvas, player.control("Rewind")):
        expect(whole).to_be_in_viewport(ratio=0.99)
    assert code.bounding_box()["x"] + code.bounding_box()["width"] < place["x"]
    assert player.canvas.bounding_box() == place and player.state == "playing"
    expect(games_on_page).to_have_count(1)

    expect(panel.locator(".gamekit-sliders .widget-slider label")).to_have_text(["RADIUS", "SPEED"])
    panel.get_by_role("slider").first.press("End")
    wait_until(lambda: ball_of(player).radius == 90)
    for radius, speed in ("40", "2.5"), ("200", "300"):
        lab.run_cell("SPEED =", f"SPEED = {speed}\nRADIUS = {radius}")
        expect(panel.locator(".gamekit-sliders .widget-readout")).to_have_text([radius, speed])

    lab.evaluate("setattr(game.world, 'rows', [[n] for n in range(20)])")
    player.control("Rewind").click()
    table = panel.locator(".gamekit-scroller")
    table.get_by_role("button", name="world.rows").click()
    expect(table).to_contain_text("[19]")
    scrolled, before = table.evaluate("table => (table.scrollBy(0, 10), table.scrollTop)"), table.inner_text()
    player.control("Step").click()
    wait_until(lambda: table.inner_text() != before)
    assert table.evaluate("table => table.scrollTop") == scrolled > 0
    player.control("Rewind").click()

    lab.show_cell("runs =").locator(".cm-line").click()
    player.click(5, 5)
    page.keyboard.press("Shift+Enter")
    wait_until(lambda: lab.evaluate("runs") == 2)
    widgets = lab.evaluate(LIVE_WIDGETS)
    player.click(5, 5)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu-item[data-command="runmenu:run-all"]').click()
    wait_until(lambda: lab.evaluate("runs") == 3)
    player.wait_for_state("ready")
    expect(games_on_page).to_have_count(1)
    assert lab.evaluate(LIVE_WIDGETS) <= widgets + 2  # The game's cell may call the reader this time.

    lab.run_cell("def draw", replace=("RADIUS,", "RADUIS,"))
    expect(player.error).to_contain_text("RADUIS")
    keep_picture(page, "beside-error")
    follow_to_cell(lab, panel, "RADUIS")
    panel.get_by_role("button", name="Close the panel").click()
    expect(page.locator(".gamekit-banner")).to_contain_text("RADUIS")
    lab.run_cell("def draw", games.DRAW)
    expect(page.locator(".gamekit-banner")).to_have_count(0)
    lab.show_cell("Game(").get_by_role("button", name="Show the game").click()
    player.play()
    wait_for_motion(player)
    assert lab.page_errors == []


@pytest.mark.core
def test_an_error_far_away_is_seen_and_its_cell_is_one_click_away(lab):
    player = lab.write(*games.BALL[:-1], *FAR, games.GAME, *FAR, "first = 1\nlast = 2", *FAR)
    banner = lab.page.locator(".gamekit-banner")
    start = lab.show_cell("SPEED =")
    lab.run_cell("def draw", replace=("RADIUS,", "RADUIS,"))
    expect(banner).to_contain_text("Python does not know the name RADUIS")
    expect(start).to_be_in_viewport()
    keep_picture(lab.page, "banner")
    follow_to_cell(lab, banner, "RADUIS")
    lab.run_cell("def draw", games.DRAW)
    expect(banner).to_have_count(0)

    broken = lab.sources.index("first = 1\nlast = 2")
    edit = f"([index, text]) => {NOTEBOOK}.content.widgets[index].model.sharedModel.setSource(text)"
    lab.page.evaluate(edit, [broken, "\n\nfirst = 1\nlast = = 2"])
    lab.command("notebook:run-all-cells")
    expect(banner).to_contain_text("SyntaxError")
    keep_picture(lab.page, "banner-syntax")
    follow_to_cell(lab, banner, "last = = 2")
    lab.page.wait_for_timeout(600)  # A new game would call its reader three times in this while.
    expect(player.canvas).not_to_be_in_viewport()
    lab.run_cell(broken, "last = 2")
    lab.show_cell(0)
    expect(banner).to_have_count(0)


def test_the_sliders_copy_of_a_game_works_and_passes_to_the_cells_next_game(lab):
    first = lab.write(*games.BALL, *FAR[:4], "game.sliders('RADIUS')")
    first.play()
    copy = lab.game_of("sliders")
    first.wait_for_state("paused")
    copy.control("Play").click()
    copy.wait_for_state("playing")
    wait_for_motion(copy)

    lab.run_cell("Game(", replace=("600, 400", "600, 300"))
    wait_until(lambda: copy.canvas.evaluate("canvas => canvas.drawn?.size?.[1]") == 300)
    copy.root.get_by_role("slider").press("End")
    wait_until(lambda: ball_of(copy).radius == 90)
    copy.control("Play").click()
    wait_for_motion(copy)

    lab.run_cell("Game(", "pass")
    expect(lab.show_cell("sliders")).to_contain_text("Run this cell to show it again")


@pytest.mark.core
def test_the_panel_comes_back_after_a_reload_and_a_new_kernel_asks_for_run_all(lab):
    polish = "import gamekit\ngamekit.set_language('pl')"
    lab.write(polish, *BESIDE, "import ipywidgets\nipywidgets.Button()", *FAR).play()
    line = lab.page.get_by_text(in_polish(ASLEEP))
    expect(line).to_be_hidden()
    lab.reload()
    player = lab.game()
    player.play()
    wait_for_motion(player)
    expect(line).to_be_hidden()

    name = lab.save()
    lab.close_notebooks()
    expect(lab.page.locator(".gamekit-panel")).to_have_count(0)
    lab.open(name, run=False)
    lab.show_cell("Game(")
    expect(line).to_be_visible()
    expect(lab.page.get_by_text("model not found")).to_have_count(2)
    expect(lab.page.locator(':text("model not found"):visible')).to_have_count(0)
    keep_picture(lab.page, "asleep")
    lab.run_all().play()
    expect(line).to_be_hidden()

    lab.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    lab.wait_for_kernel()
    lab.run_all()
    expect(lab.page.locator(".gamekit")).to_have_count(1)


def test_a_phone_has_the_game_in_its_cell_even_with_no_abort_signal_any(new_lab):
    lab = new_lab(**PHONE)
    lab.page.context.add_init_script("delete AbortSignal.any")
    lab.page.evaluate("delete AbortSignal.any")
    player = lab.write(*BESIDE, "game.sliders('RADIUS')")
    expect(lab.page.locator(".gamekit-panel")).to_be_hidden()
    player.play()
    wait_for_motion(player)
    keep_picture(lab.page, "beside-phone")
    lab.reload()
    player = lab.game_of("sliders")
    player.root.get_by_role("slider").press("End")
    wait_until(lambda: ball_of(player).radius == 90)

    lab.page.set_viewport_size({"width": 1100, "height": 700})
    expect(lab.page.locator(".gamekit-panel canvas")).to_be_visible()
    expect(lab.page.locator(".gamekit")).to_have_count(1)
