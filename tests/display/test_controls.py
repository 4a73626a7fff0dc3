import html
import re

import numpy

from gamekit.display.controls import _world_table
from tests.harness import games
from tests.harness.cells import Cells


def test_the_world_table_has_a_row_for_each_thing_in_a_list_and_short_numbers():
    world = Cells(*games.BALL).game.world
    world.speed = numpy.float64(2 / 3)
    world.things = [{"x": index / 3, "name": "<b>"} for index in range(21)]
    rows = dict(
        re.findall(r">world\.(.*?)</th><td>(.*?)</td>", _world_table(world, 0).replace("&#x27;", "'"))
    )
    assert rows["things[1]"] == "{'name': '&lt;b&gt;', 'x': 0.33}"
    assert rows["things[20:]"] == "[{'name': '&lt;b&gt;', 'x': 6.67}]"
    assert rows["speed"] == "0.67"
    assert rows["hits"] == "0"


def test_the_world_table_shows_a_thing_whole_and_only_the_first_of_many():
    world = Cells(games.SCROLLER).game.world
    world.me.motto, world.me.lives = "<b>" * 15, 3
    rows = dict(re.findall(r">world\.(.*?)</th><td>([^<]*)</td>", _world_table(world, 0)))
    assert html.unescape(rows["me"]) == (
        f"Thing(x=10000, y=300, width=40, look='🦔', vx=200, round=True, motto='{'<b>' * 15}', lives=3)"
    )
    assert list(rows) == ["me", "walls[0]", "walls[1]", "walls[2]", "walls[3]", "walls[4:1500]"]
