"""A name goes with the text that defined it."""

import pytest

from gamekit.notebook.cells import delete_cells
from gamekit.teaching.mistakes import explain, notices
from tests.harness import games
from tests.harness.cells import Cells
from tests.harness.link import Link


def told(link):
    return str(explain(link.session.error, link.session.rules))


@pytest.mark.parametrize(
    ("cell", "name", "typed"),
    [(0, "RADIUS", "RADUIS"), (0, "RADIUS", "radius"), (2, "update", "updaet"), (3, "click", "clcik")],
)
def test_a_misspelt_name_stops_the_game_at_its_own_line_until_it_is_mended(cell, name, typed):
    with Link(*games.BALL) as link:
        link.wait(30)
        link.edit(cell, games.BALL[cell].replace(name, typed))
        link.wait(30)
        assert f"In the cell with {typed}, line 2:" in told(link)
        assert told(link).endswith(f"Its cell now has {typed}. Did you mean {name}?")
        assert notices(link.session) == []
        link.tell("restart")
        assert name in told(link)
        link.edit(cell, games.BALL[cell])
        link.play()
        link.wait(30)
        assert (link.session.error, notices(link.session)) == (None, [])


def test_a_deleted_cell_takes_its_rule_with_it():
    with Link(*games.BALL) as link:
        delete_cells(link.cells, [3, "never run"])
        link.tell("edited")
        assert "No cell defines click any more. To get its cell back" in told(link)


def test_a_name_that_the_game_has_not_needed_yet_gets_a_notice_and_no_rewind_brings_it_back():
    with Link(
        "STEP = 1", *games.BALL[:3], "def click(world, mouse): world.hits += STEP", *games.BALL[4:]
    ) as link:
        link.wait(100)
        link.edit(0, "pass")
        link.rewind(0.2)
        link.play()
        link.wait(10)
        assert "STEP" not in link.cells
        assert notices(link.session)[0].startswith("No cell defines STEP any more.")


def test_a_name_goes_back_to_what_another_cell_or_a_star_import_gave_it():
    cells = Cells("from math import *", "SIZE = 1")
    cells.run("SIZE, pi, mine = 2, 3, 4", "scratch")
    cells.run("pass", "scratch")
    assert (cells.SIZE, round(cells.pi, 2), "mine" in cells) == (1, 3.14, False)


def test_new_text_cannot_lean_on_the_old_but_a_cell_that_fails_keeps_its_names():
    cells = Cells()
    cells.run("SIZE = 60", "settings")
    for _ in range(2):
        with pytest.raises(NameError):
            cells.run("SIZE += 30", "settings")
        assert cells.SIZE == 60
    cells.run("WIDTH = 1", "settings")
    assert "SIZE" not in cells


def test_a_cell_that_changes_another_cells_name_can_be_run_again():
    cells = Cells("count = 0", "count += 1", "count += 1")
    assert cells.count == 2
