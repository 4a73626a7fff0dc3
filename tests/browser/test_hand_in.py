"""The Hand in button, and the marks that its file gets."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from gamekit.classroom.marking.tables import read_table
from gamekit.export.hand_ins import KEY
from tests.harness.classes import hand_in, notebook_of, run_marking, solved_in, write_files
from tests.harness.lab import NOTEBOOK
from tests.harness.server import wait_until
from tests.harness.visits import keep_picture

COVERS_TEXT = """(button) => {
    const [box, range] = [button.getBoundingClientRect(), new Range()];
    const texts = document.createTreeWalker(document.querySelector(".gamekit-error"), NodeFilter.SHOW_TEXT);
    const meets = (line) => line.right > box.left && line.top < box.bottom;
    while (texts.nextNode()) {
        range.selectNode(texts.currentNode);
        if ([...range.getClientRects()].some(meets)) return true;
    }
}"""
OWN_PICTURE = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>'


def type_without_running(lab, old, new):
    [index] = [index for index, source in enumerate(lab.sources) if old in source and "```" not in source]
    change = f"([index, text]) => {NOTEBOOK}.content.widgets[index].model.sharedModel.setSource(text)"
    lab.page.evaluate(change, [index, lab.sources[index].replace(old, new)])


def test_a_hand_in_has_the_page_as_it_stands_and_the_files_that_it_needs(lab, tmp_path):
    notebooks = lab.server.files / "notebooks"
    edits = [('"art/board.svg"', '"art/mój.svg"'), ("puzzles/animals.json", "puzzles/own.json")]
    puzzle = (notebooks / "../puzzles/space.json").read_bytes()
    own = {"words.ipynb": notebook_of("03_word_search", {2}, edits=edits), "art/mój.svg": OWN_PICTURE}
    write_files(notebooks, own | {"../puzzles/own.json": puzzle})
    lab.open("words.ipynb")
    type_without_running(lab, "return squares[0]", "return squares[-1]")
    keep_picture(lab.page, "hand-in-button")
    file = hand_in(lab.page, tmp_path / "in", "  Żaneta  <b>O'Hara</b> ")
    expect(lab.page.get_by_role("dialog")).to_contain_text("Żaneta _b_O'Hara__b_ - words.ipynb is in your")
    keep_picture(lab.page, "hand-in-dialog")
    lab.page.keyboard.press("Escape")

    notebook = nbformat.read(file, 4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    assert {"art/mój.svg", "../puzzles/own.json"} <= notebook.metadata[KEY]["files"].keys()
    assert run_marking("in", "-o", "marks.csv", cwd=tmp_path).returncode == 0
    [row] = read_table(tmp_path / "marks.csv")
    assert (row["pupil"], row["lesson"], row["problem"]) == ("Żaneta <b>O'Hara</b>", "03_word_search", "")
    assert solved_in(row) == {1, 2, 4}

    lab.page.get_by_role("button", name="Hand in").click()
    expect(lab.page.get_by_label("Your first name and surname")).to_have_value(row["pupil"])
    lab.page.keyboard.press("Escape")
    assert not lab.page_errors


@pytest.mark.slow
def test_work_is_handed_in_past_a_broken_cell_and_a_stuck_kernel(lab, tmp_path):
    broken = notebook_of("05_your_own_game", {1}, "pl", [("def steer(world, dt):", "def steer(world, dt)")])
    write_files(lab.server.files / "notebooks", {"broken.ipynb": broken})
    lab.open("broken.ipynb", run=False)
    lab.command("notebook:run-all-cells")
    lab.show_cell("def steer")
    first = hand_in(lab.page, tmp_path, "Ola", label="Oddaj mimo to")
    assert "art/heart.svg" in json.loads(first.read_bytes())["metadata"][KEY]["files"]
    lab.page.keyboard.press("Escape")
    keep_picture(lab.page, "hand-in-broken-cell")

    lab.run_cell("def steer", replace=("def steer(world, dt)", "def steer(world, dt):"))
    lab.run_all()
    expect(lab.page.get_by_role("button", name="Oddaj")).to_have_count(1)
    lab.run_cell("def steer", replace=("MY_SPEED", "MY_SPED"))
    lab.game().click(320, 220)
    expect(lab.game().error).to_be_visible()
    keep_picture(lab.page, "hand-in-polish")
    lab.run_cell("def steer", "while True:\n    pass", wait=False)
    second = hand_in(lab.page, tmp_path, "Ela", label="Oddaj", then_press="Pobierz sam kod")
    assert "while True:\\n    pass" in second.read_text("utf-8")
    expect(lab.page.get_by_role("dialog")).to_contain_text("Python nie odpowiedział")
    lab.page.keyboard.press("Escape")
    lab.command("notebook:interrupt-kernel")


@pytest.mark.slow
def test_work_is_handed_in_after_an_endless_loop_is_stopped(lab, tmp_path):
    loop = "open('began', 'w').close()\nwhile True:\n    pass"
    write_files(notebooks := lab.server.files / "notebooks", {"loop.ipynb": notebook_of(before_game=[loop])})
    lab.open("loop.ipynb", run=False)
    lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    wait_until((notebooks / "began").exists, 120)
    lab.command("notebook:interrupt-kernel")
    lab.show_cell("open('began'")
    assert "open('began'" in hand_in(lab.page, tmp_path, "Ola", label="Hand in anyway").read_text("utf-8")
    lab.page.keyboard.press("Escape")


@pytest.mark.slow
def test_no_button_covers_an_error_or_the_rewind_table(lab):
    player = lab.open("pl/01_falling_ball.ipynb")
    player.control("Cofnij czas").click()
    panel = lab.page.locator(".gamekit-panel")
    expect(panel.locator(".gamekit-world")).to_contain_text("world.page")
    row = panel.locator(".gamekit-world tr").first.bounding_box()
    button = panel.get_by_role("button", name="Oddaj").bounding_box()
    assert button["y"] + button["height"] <= row["y"]
    lab.run_cell("def update", "def update(world, dt):\n    world.no_such_value += 1")
    player.control("Graj").click()
    button = panel.get_by_role("button", name="Pokaż komórkę")
    button.click(trial=True)
    keep_picture(lab.page, "hand-in-error")
    assert not button.evaluate(COVERS_TEXT)


def test_a_game_with_no_challenges_is_handed_in_with_its_files(lab, tmp_path):
    notebooks = lab.server.files / "notebooks"
    project = json.loads((notebooks / "starters/my_game.ipynb").read_bytes())
    [settings] = [cell for cell in project["cells"] if "".join(cell["source"]).startswith("SPEED")]
    settings["source"] = 'SPEED = oops\nHERO = "mój.svg"'
    write_files(notebooks, {"project.ipynb": project, "mój.svg": OWN_PICTURE})
    lab.open("project.ipynb", run=False)
    lab.command("notebook:run-all-cells")
    lab.show_cell("SPEED = oops")
    expect(lab.page.get_by_role("button", name="Hand in anyway")).to_be_visible()
    lab.run_cell("SPEED = oops", replace=("oops", "200"))
    lab.run_all()
    expect(lab.page.get_by_role("button", name="Hand in anyway")).to_have_count(0)
    keep_picture(lab.page, "hand-in-project")
    assert "mój.svg" in json.loads(hand_in(lab.page, tmp_path, "Ola").read_bytes())["metadata"][KEY]["files"]
    lab.page.keyboard.press("Escape")
