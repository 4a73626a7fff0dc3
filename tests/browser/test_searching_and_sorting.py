"""One visit to each of lessons 7 and 8: play by hand, get a robot wrong, mend it, and watch it."""

from playwright.sync_api import expect

from tests.harness.player import Player

LINEAR = 'square = 1\n    while dig(square) != "found":\n        square = square + 1'
BUBBLE = """for walk in row:
        for i in range(len(row) - 1):
            if row[i] > row[i + 1]:
                swap(row, i, i + 1)"""


def card(lab, number):
    return lab.show_cell(f"challenge({number})").locator(".jp-OutputArea")


def test_the_treasure_is_hunted_by_hand_and_by_a_robot(lab):
    lab.open("07_treasure_hunt.ipynb", run=False)
    lab.command("notebook:run-all-cells")
    player = Player(lab.page.locator(".gamekit-panel .gamekit"))
    expect(lab.page.get_by_role("heading", name="Treasure hunt")).to_be_in_viewport()
    lab.look_elsewhere()
    player.play()
    player.click(383, 179)
    player.wait_for_text("Digs: 1 / 7")

    lab.run_cell("def greet", replace=("pass", 'print("Ahoy, " + input("Name? "))'))
    expect(card(lab, 2)).to_contain_text("Challenge 2 solved")
    talk = lab.game_of("TextGame(greet)")
    expect(lab.page.locator(".gamekit-hand-in")).to_have_count(1)
    field = talk.root.locator(".gamekit-question input")
    field.fill("Ola")
    field.press("Enter")
    talk.wait_for_text("Ahoy, Ola")

    lab.run_cell("def linear_robot", replace=("pass", "dig(1)"))
    expect(card(lab, 10)).to_contain_text("It dug: 1")
    lab.run_cell("def linear_robot", replace=("dig(1)", LINEAR))
    expect(card(lab, 10)).to_contain_text("Challenge 10 solved")
    player.play()
    player.click_text("CHART")
    player.wait_for_text("Robot 1 found 100 of 100")
    assert not lab.cell_errors


def test_the_giraffes_are_swapped_by_hand_and_by_a_robot(lab):
    player = lab.open("08_giraffe_sort.ipynb")
    player.play()
    player.click(54, 300)
    player.click(130, 300)
    player.wait_for_text("Swaps: 1")

    lab.run_cell("def bubble_sort", replace=("pass", BUBBLE))
    expect(card(lab, 10)).to_contain_text("[10, 10]")
    lab.run_cell("def swap(", "def swap(row, a, b):\n    row[a], row[b] = row[b], row[a]")
    expect(card(lab, 10)).to_contain_text("Challenge 10 solved")
    player.play()
    player.click_text("RACE")
    player.wait_for_text("Comparisons: ")
    assert not lab.cell_errors
