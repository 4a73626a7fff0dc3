"""A pupil practises and hands in, and the teacher's page plays the class's league."""

import pytest
from playwright.sync_api import expect

from tests.harness.classes import hand_in
from tests.harness.game_links import PlayerInFrame
from tests.harness.league import LEAGUE, robot_notebook, write_robots
from tests.harness.player import Player
from tests.harness.visits import keep_picture, offline_page

pytestmark = pytest.mark.slow

SLOWLY = {"timeout": 240_000}
HAS_NO_LOSS = """document.querySelector(".gamekit-panel .gamekit canvas")?.drawn?.texts
    .every(({ text }) => !text.startsWith("lost"))"""


def test_a_robot_is_practised_handed_in_and_raced(lab, browser, site, tmp_path):
    player = lab.open(f"{LEAGUE}.ipynb")
    player.wait_for_text("Your robot")
    lab.run_cell("def gold_robot", replace=("lows[chest]", "(lows[chest] + highs[chest]) / 2"))
    expect(lab.show_cell("def gold_robot")).to_contain_text("50.5, which is not one of the moves", **SLOWLY)
    keep_picture(lab.page, "league-practice")
    lab.run_cell("def gold_robot", replace=(") / 2", ") // 2"))
    lab.page.wait_for_function(HAS_NO_LOSS, **SLOWLY)
    player = Player(lab.page.locator(".gamekit-panel .gamekit"))
    player.play()
    player.click_text("RACE")
    player.wait_for_text("Round")
    expect(player.notices).to_have_count(0)
    (folder := tmp_path / "7a").mkdir()
    hand_in(lab.page, folder, "Ala Nowak")
    assert not lab.cell_errors

    write_robots(folder, {"Olek": robot_notebook("return int('<b>far</b>')")})
    with offline_page(browser) as page:
        page.goto(f"{site.url}teacher/")
        section = page.locator("#league")
        section.get_by_label("Choose files").set_input_files([*folder.iterdir()])
        section.get_by_text("why rounds were lost").click(**SLOWLY)
        rows = {row[1]: row[2:] for row in (x.split("\t") for x in section.locator("tr").all_inner_texts())}
        assert {*rows} == {"Ala Nowak", "Olek", "Snail", "Fox", "Owl"}
        assert rows["Ala Nowak"][0] == rows["Snail"][0] and "<b>far</b>" in rows["Olek"][1]

        section.locator("iframe").scroll_into_view_if_needed()
        race = PlayerInFrame(section)
        race.play()
        race.wait_for_text("Ala Nowak")
        keep_picture(page, "league-race")
        race.click_text("TABLE")
        race.wait_for_text(rows["Owl"][0])
        keep_picture(page, "league-table")
        assert site.missing == []
