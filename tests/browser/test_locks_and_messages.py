"""One visit to each of lessons 9 and 10: play by hand, get a robot wrong, mend it, and watch it."""

from playwright.sync_api import expect

from tests.harness.player import Player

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


def test_a_secret_is_counted_and_the_wheel_is_turned(lab):
    lab.open("10_secret_messages.ipynb", run=False)
    lab.command("notebook:run-all-cells")
    player = Player(lab.page.locator(".gamekit-panel .gamekit"))
    expect(lab.page.get_by_role("heading", name="Secret messages")).to_be_in_viewport()
    lab.look_elsewhere()
    player.play()
    player.drag((156, 62), (156, 262))
    player.wait_for_text("13")
    player.click_text("COUNT")
    player.wait_for_text("I need your function count_letters!")

    lab.run_cell("def count_letters", replace=("pass", "return {sign: text.count(sign) for sign in text}"))
    expect(card(lab, 5)).to_contain_text("A BA")
    lab.run_cell("def count_letters", replace=("in text}", "in ALPHABET}"))
    expect(card(lab, 5)).to_contain_text("Challenge 5 solved")
    player.play()
    player.click_text("WORDS")
    player.wait_for_text("0 / 5")
    assert not lab.cell_errors
