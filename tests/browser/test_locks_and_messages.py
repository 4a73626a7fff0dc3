"""One visit to each of lessons 9 and 10: play by hand, get a robot wrong, mend it, and watch it."""

from playwright.sync_api import expect

DIVISORS = "return [key for key in range(1, number) if number % key == 0]"


def card(lab, number):
    return lab.show_cell(f"challenge({number})").locator(".jp-OutputArea")


def test_a_lock_is_tried_by_hand_and_opened_by_a_robot(lab):
    player = lab.open("09_number_locks.ipynb")
    player.play()
    player.click(62, 286)
    player.click_text("OPEN")
    player.wait_for_text("does not fit.")

    lab.run_cell("def divisors", replace=("pass", DIVISORS))
    expect(card(lab, 4)).to_contain_text("[1, 2, 3]")
    lab.run_cell("def divisors", replace=("(1, number)", "(1, number + 1)"))
    expect(card(lab, 4)).to_contain_text("Challenge 4 solved")
    player.play()
    player.click_text("ROBOT")
    player.wait_for_text("digit_sum!")
    assert not lab.cell_errors
