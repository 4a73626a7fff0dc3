"""The painter's half in the kernel: what it finds in a cell, what it writes, and how a game follows."""

import pytest

from gamekit import pixels
from gamekit.display.paint import Painter
from gamekit.errors import UserError
from tests.harness.cells import NOTEBOOKS, Cells
from tests.harness.link import Link

ART = 'ONE, TWO = pixels("r"), pixels("r")\nWALK = [pixels("r"), pixels("g")]\nLEVEL = "#."'
GAME = """
from gamekit import Game, Thing, tiles

def start(world):
    world.things = [Thing(50, 50, look=look) for look in (ONE, TWO, WALK)]
    world.walls = tiles(LEVEL, "#")

def update(world, dt):
    pass

def draw(world, screen):
    screen.draw(world.things)

game = Game(start, draw, update=update)
"""


def painter(*others):
    names = Cells()
    for number, source in enumerate(["from gamekit import pixels, tiles", *others]):
        names.run(source, number)
    return Painter("cell", names)


def test_it_finds_pictures_and_maps_and_no_other_text():
    source = '''
HELP = """
Use the arrow keys to walk.
Collect all of the gems!
"""
BLANK = pixels("")
SHAPE = "rr"
LEVELS = ["""
#..
###""", """
# o #
#####"""]
def start(world):
    """#.#
    #.#"""
    world.me = Thing(0, 0, look=pixels(text="xY", colors={"x": GOLD}))
    world.name = f"""#.#
#.#{pixels(SHAPE)}"""
'''
    found = painter("GOLD = 'gold'").read({"cell": source})
    assert {label: (each["isMap"], each["rows"]) for label, each in found.items()} == {
        "BLANK": (False, [""]),
        "SHAPE": (False, ["rr"]),
        "LEVELS 1": (True, ["#..", "###"]),
        "LEVELS 2": (True, ["# o #", "#####"]),
        "start": (False, ["xY"]),
    }
    brushes = dict(found["start"]["brushes"])
    assert brushes["x"] == {"color": "gold"} and brushes["Y"] == brushes["y"]


@pytest.mark.parametrize(
    ("given", "offered"), [("'r'", "k"), ("'#'", "#"), ("'#k'", "#k"), ("'r', {'#': 'gold'}", "k#")]
)
def test_black_is_offered_once(given, offered):
    brushes = dict(painter().read({"cell": f"HERO = pixels({given})"})["HERO"]["brushes"])
    assert "".join(letter for letter in brushes if letter in "k#") == offered


def test_a_maps_brushes_look_like_its_tiles_and_nothing_is_called_to_find_out():
    rules = f"""
STAR = {str(NOTEBOOKS / "art/star.svg")!r}
def start(world):
    tiles(world.map, "#", 40, "red"), tiles(world.map, "*", look=[STAR, "red"])
    tiles(world.map, ".", 9, "🍒")
    tiles(world.map, "?", look=exit()), tiles(world.map, "!", look="gone.png")
"""
    found = painter(rules).read({"cell": 'MAP = """\n#.x\n###\n"""'})["MAP"]
    brushes = dict(found["brushes"])
    assert brushes.pop("*")["image"].startswith("data:image/svg+xml;base64,") and found["blank"] == " "
    assert brushes == {"#": {"color": "red"}, ".": {"text": "🍒"}, "?": {}, "!": {}, "x": {}}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('"""\nr.\n.g\n"""', '"""\nbb\n.b\n"""'),
        ("'''\n    r.\n    .g\n  '''", '"""\n    bb\n    .b\n  """'),
        ('"""r.\n.g"""', '"""bb\n.b"""'),
        ('""', '"""\nbb\n.b\n"""'),
    ],
)
def test_it_rewrites_only_the_drawing_and_keeps_its_layout(before, after):
    cell = "# żółw 🐢\nŻ = pixels({}, None)  # mine\nB = pixels('r')"
    assert painter().write({"cell": cell.format(before)}, {"Ż": ["bb", ".b"]}) == {"cell": cell.format(after)}


def test_any_letter_can_be_written_and_a_broken_cell_is_left_alone():
    rows = ['"""\\', '🍒.\\"']
    written = painter().write({"cell": 'MAP = "#.\\n.#"'}, {"MAP": rows})["cell"]
    assert Cells(written).MAP.split() == rows
    with pytest.raises(UserError, match="cannot find MAP"):
        painter().write({"cell": written + "("}, {"MAP": rows})


def test_a_round_goes_on_with_a_new_picture_and_starts_again_for_a_new_map():
    with Link("from gamekit import pixels", ART, GAME) as link:
        link.wait(60)
        link.edit(1, art := ART.replace('pixels("r")\nWALK = [', 'pixels("b")\nWALK = [pixels("y"), '))
        link.tell("restart_for_edits")
        red, world = pixels("r"), link.cells.game.world
        assert [each.look for each in world.things] == [red, pixels("b"), [pixels("y"), red, pixels("g")]]
        assert world.time >= 1 and link.session.notices() == []
        assert link.rewind(0).things[1].look == red
        link.play()
        link.wait(60)
        link.edit(1, art.replace("#.", "##"))
        link.tell("restart_for_edits")
        assert len(world.walls) == 2 and world.time < 1 and link.session.notices() == []
