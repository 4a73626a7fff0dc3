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
