"""A lesson of plain programs, done with the mouse and the keyboard."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.harness import exercises
from tests.harness.asking import ask_why
from tests.harness.server import wait_until


def open_lesson(lab, *cells):
    lab.write(exercises.CHECKS + "\nfrom gamekit import TextGame", *cells, run=False)
    lab.command("notebook:run-all-cells")
    assert not lab.cell_errors


def predict_and_order(lab):
    page = lab.page
    open_lesson(lab, "challenge(3)", "challenge(4)  # Mine.")
    cell = lab.show_cell("challenge(3")
    expect(cell).to_contain_text("Only then will I run it")
    cell.get_by_label("What will it show?").fill("2\n4\n6")
    cell.get_by_role("button", name="Run it").click()
    expect(cell.get_by_role("row", name="It showed")).to_contain_text("0\n2\n4")
    expect(cell).to_contain_text("def example():")
    cell.get_by_label("What will it show?").fill("0 2 4")
    page.keyboard.press("Shift+Enter")
    expect(cell).to_contain_text("Challenge 3 solved")
    assert lab.sources[1] == 'challenge(3, "0 2 4")'

    cell = lab.show_cell("challenge(4)")
    lines = cell.locator(".gamekit-lines > div")
    for place, line in enumerate(exercises.COUNTDOWN.split("\n")):
        row = lines.get_by_text(line.strip(), exact=True)
        row.hover(position={"x": 10, "y": 10})
        page.mouse.down()
        box = lines.nth(place).bounding_box()
        page.mouse.move(row.bounding_box()["x"] + 10 + 36 * (place == 2), box["y"] + 10, steps=4)
        page.mouse.up()
        shown = "\n".join(
            lines.evaluate_all("rows => rows.map((row) => '    '.repeat(row.indent) + row.innerText)")
        )
        wait_until(lambda: shown in lab.sources[2] or "\n" not in lab.sources[2])  # noqa: B023
    lines.nth(3).press("Shift+ArrowRight")
    solved = f'challenge(4, """\n{exercises.COUNTDOWN}\n""")  # Mine.'
    wait_until(lambda: lab.sources[2] == solved, what=lambda: lab.sources[2])
    page.keyboard.press("Shift+ArrowUp")
    wait_until(lambda: lab.sources[2] != solved)
    page.keyboard.press("Control+z")
    expect(lines.nth(3)).to_have_text("n = n - 1")
    assert lab.sources[2] == solved
    cell.get_by_role("button", name="Check").click()
    expect(cell).to_contain_text("Challenge 4 solved")
    expect(cell.locator(".gamekit-count")).to_have_text("2/5")
    cell.get_by_role("button", name="Hand in").scroll_into_view_if_needed()

    cell.get_by_role("button", name="Hand in").click()
    page.get_by_label("Your first name and surname").fill("Ola Nowak")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert nbformat.read(download.value.path(), 4).cells[2].source == solved
    page.keyboard.press("Escape")
    assert not lab.page_errors


def talk(lab):
    open_lesson(lab, exercises.GUESS, "challenge(1)", "TextGame(lambda: guess(7)).beside()")
    player = lab.game_of("beside")
    field = player.root.locator(".gamekit-question input")
    expect(player.root.locator(".gamekit-count")).to_have_text("1/5")
    for answer in ("3", "5"):
        field.fill(answer)
        field.press("Enter")
        wait_until(lambda: answer in player.texts)  # noqa: B023
    lab.run_cell("def guess", replace=("No.", "Not that one."))
    wait_until(lambda: player.texts.count("Not that one.") == 2)
    field.press("Enter")
    expect(player.error).to_contain_text("int was given empty text")
    lab.run_cell("def guess", replace=('? ")', '? ") or 7'))
    player.wait_for_text("Tries: 3")
    player.control("Rewind").click()
    player.wait_for_state("paused")
    player.control("Step back").click()
    player.control("Step back").click()
    wait_until(lambda: "Tries: 3" not in player.texts and "3" in player.texts)
    field.fill("7")
    field.press("Enter")
    player.click_text("Play again")
    wait_until(lambda: player.texts == ["Your guess?"], what=lambda: player.texts)
    assert not lab.page_errors


def test_a_prediction_and_an_ordering_are_written_into_their_cells_and_handed_in(lab):
    predict_and_order(lab)


def test_a_plain_program_is_played_edited_and_rewound(lab):
    talk(lab)


@pytest.mark.slow
def test_these_and_asking_why_work_on_the_site(site_lab):
    lab = site_lab()
    # JupyterLab trips over a notebook that is closed while it lays out its toolbar.
    lab.wait_for_kernel()
    for visit in (predict_and_order, talk, ask_why):
        lab.close_notebooks()
        visit(lab)
