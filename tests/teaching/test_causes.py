"""Each kind of beginner's mistake is told its cause, and code that is right is left in peace."""

# Each case is one line of a table.
# ruff: noqa: E501

import logging
import re

import pytest

import gamekit
from gamekit.engine.inputs import Input, Mouse
from gamekit.engine.rules import Rules
from gamekit.notebook.cells import cell_of_file
from gamekit.places import working_in
from gamekit.teaching import mistakes
from gamekit.teaching.mistakes import explain, explain_syntax, notices
from tests.harness.cells import NOTEBOOKS, Cells, code_cells

HEADS = {
    "start": "start(world)",
    "update": "update(world, dt)",
    "click": "click(world, mouse)",
    "key": "key(world, name)",
    "draw": "draw(world, screen)",
}
FIRST_VALUES = """world.score, world.x, world.bricks = 0, 50, [{"x": 1, "y": 2}]
    world.me, world.rocks = Thing(50, 50), [Thing(9, 9, hits=0)]"""
GAME = "game = Game(start, draw, update=update, click=click, key=key)"


@pytest.fixture(autouse=True)
def no_recogniser_fails(caplog, in_notebooks):
    caplog.set_level(logging.DEBUG, "gamekit")
    yield
    assert [record.exc_info for record in caplog.get_records("call")] == []


def played(written):
    """`written` is parts like "draw: line; line", joined by " | ". A part with no rule is a cell."""
    bodies, cells = dict.fromkeys(HEADS, "pass") | {"draw": "print(world.score, world.x)"}, []
    for part in written.split(" | "):
        rule, _, body = part.partition(": ")
        if rule in HEADS:
            bodies[rule] += "\n    " + body.replace("; ", "\n    ")
        else:
            cells.append(part)
    bodies["start"] = bodies["start"].replace("pass", FIRST_VALUES, 1)
    rules = [f"def {HEADS[rule]}:\n    {body}" for rule, body in bodies.items()]
    last = [] if "Game(" in written else [GAME]
    session = Cells("from gamekit import Game, Thing", *rules, *cells, *last).game.session
    session.timeline.apply(Input("press", Mouse(1, 1)))
    session.timeline.apply(Input("key_down", key="a"))
    session.timeline.go_to(2)
    session.timeline.picture(reduced_motion=False)
    session.settle(session.timeline.tick)
    return session


def told(written):
    session = played(written)
    return str(explain(session.error, session.rules)) if session.error else "\n".join(notices(session))


def rows(text):
    return [tuple(row.replace("¶", "\n").split(" ⇒ ")) for row in text.strip().splitlines() if row]


ERRORS = r"""
update: world.x = random.randint(1, 5) ⇒ top of the cell: import random
update: world.x = randint(1, 5) ⇒ from random import randint
update: world.x = sqrt(pi) ⇒ from math import sqrt
start: world.walls = tiles("#", "#") ⇒ from gamekit import tiles
from random import random | update: random.randint(1, 5) ⇒ from random import randint
click: screen.fill("red") ⇒ Only draw gets screen. Change the world here
click: world.x = screen.width ⇒ write world.width
click: world.x += dt ⇒ Only update gets dt.
update: world.x = mouse.x ⇒ Only click gets mouse. Here, write world.mouse
update: if name == "left": pass ⇒ "left" in world.keys
def fall(world):¶    world.x += dt | update: fall(world) ⇒ def fall(world, dt), and give it dt
def fall():¶    world.x += 1 | update: fall() ⇒ def fall(world), and give it world
draw: screen.fill(red) ⇒ Put it in quotes: "red"
draw: screen.image(0, 0, 9, 9, ufo.png) ⇒ Put it in quotes: "ufo.png"
update: if left in world.keys: pass ⇒ Put it in quotes: "left"
click: world.sound(coin) ⇒ Put it in quotes: "coin"
draw: for coin in world.rocks: pass | click: world.sound(coin) ⇒ Put it in quotes: "coin"
draw: circle(1, 2, 3) ⇒ Did you mean screen.circle?
draw: screen.fill(SKY) ⇒ Did you mean palette.SKY?
update: world.on = true ⇒ Did you mean True?
start: lives = 3 | update: print(lives) ⇒ It lives only inside start. Write world.lives
start: rock = Thing(1, 1) | draw: for rock in world.rocks: pass | update: rock.x = 1 ⇒ needs a loop here: for rock in world.rocks:
start: size = 3 | draw: for size in range(3): pass | update: print(size) ⇒ It lives only inside start.
click: total += 1 ⇒ Give it a first value, higher up
start: lives = 3 | click: lives -= 1 ⇒ as it changes, put it in the world
start: world.who = "alien" | update: print(world.who == alien) ⇒ Put it in quotes: "alien"
SIZES = {"width2": 1} | update: print(width2) ⇒ name width2. Check its spelling, or give it a value first.
update: fall(world) ⇒ If another cell defines it
key: Thing(1, 1); shot.vy = -250 ⇒ in line 3: shot = Thing(...)
key: rock.vy = -250 ⇒ name rock. Check its spelling, or give it a value first.
key: rock = world.rocks[0]; remove(rock) ⇒ world.rocks.remove(rock)
THEMES = {"moon": 1, "garden": 2} | key: THEMES["księżyc"] ⇒ It has: 'moon', 'garden'.
key: row = [30]; for i in row: row[i] ⇒ Did you mean for i in range(len(row))?
key: input(int("Age? ")) ⇒ write int(input(...))
key: append(5) ⇒ my_list.append(5)
key: print(["Wow!", Cool]) ⇒ Put it in quotes: "Cool"
key: world.score += {len(name)} ⇒ with f before its quotes. Here, write len(name).
update: world.x -= 0,5 ⇒ Write 0.5, with a dot
SIZE = 9,5 | update: size = SIZE * 1; world.x = -size ⇒ Write 9.5, with a dot
click: score += 1 ⇒ Did you mean world.score?
click: if world.x < 0: way = 1; world.x += way ⇒ the line that sets it has not run
start: world.best = max(world.best, 0) ⇒ world.best = world.load("best", 0)
start: world.y = world.top; world.top = 1 ⇒ Set it before this line
start: if world.x < 0: world.top = 1 | update: print(world.top) ⇒ Give it a first value in start
start: lives = 3 | update: world.lives -= 1 ⇒ lives = 3¶AttributeError: The world has no lives. Here, write world.lives.
start: world.lievs = 3 | update: print(world.lives) ⇒ Did you mean world.lievs?
update: world.score2 += 1 ⇒ Give it a first value in start.
update: world.x += world.dt ⇒ Did you mean dt?
draw: world.circle(1, 2, 3) ⇒ Did you mean screen.circle?
draw: screen.text(1, 2, screen.score) ⇒ Did you mean world.score?
draw: screen.clear() ⇒ Did you mean screen.fill?
click: world.game_over() ⇒ Did you mean world.finish?
click: world.soud("pop") ⇒ Did you mean world.sound?
update: for brick in world.bricks: print(brick.x) ⇒ brick is a dictionary. Write brick["x"].
update: for brick in world.bricks: brick.y = 5 ⇒ Write brick["y"].
update: print(world.bricks[0]["X"]) ⇒ Did you mean x?
update: world.me["x"] += 1 ⇒ not a dictionary. Write world.me.x.
update: world.rocks.x += 1 ⇒ for item in world.rocks:
update: world.bricks["x"] += 1 ⇒ for item in world.bricks:
update: world.rocks.push(1) ⇒ Did you mean world.rocks.append?
update: print(world.rocks.length) ⇒ len(world.rocks)
update: world.me.tuoches(world.rocks) ⇒ world.me has no tuoches. Did you mean world.me.touches?
update: world.me.lives -= 1 ⇒ Thing(..., lives=0)
update: world.me.move() ⇒ world.me.move(dt, walls)
start: world.ufo = Thing("red") ⇒ Thing(x, y, width, height, look)
draw: screen.draw("art/star.svg") ⇒ should be a Thing
update: if world.keys.left: pass ⇒ "left" in world.keys
update: if world.keys["up"]: pass ⇒ "up" in world.keys
update: if world.keys("up"): pass ⇒ "up" in world.keys
update: world.axis("Left", "right") ⇒ No key is called "Left". Did you mean "left"?
draw: screen.text(9, 9, "Score: " + 5) ⇒ Write f"Score: {5}".
draw: screen.text(9, 9, "Score: " + world.score + "!") ⇒ Write f"Score: {world.score}!".
draw: screen.text(9, 9, world.score + " points") ⇒ Write f"{world.score} points".
start: world.typed = str(1) | update: print(world.typed > 3) ⇒ Did you mean int(world.typed)?
def double(n):¶    n * 2 | update: world.x = double(2) + 1 ⇒ double gives nothing back
def double(n):¶    print(n) | update: world.x = double(2) | draw: screen.circle(world.x, 1, 1) ⇒ def double(n):¶TypeError: double gives nothing back
def rock():¶    made = Thing(1, 1) | update: new = rock(); new.x = 5 ⇒ rock gives nothing back
def rock():¶    made = Thing(1, 1) | start: world.ufo = rock() | draw: screen.draw(world.ufo) ⇒ rock gives nothing back
def rock():¶    made = Thing(1, 1) | start: world.rocks.append(rock()) | update: for each in world.rocks: each.x += 1 ⇒ rock gives nothing back
def sign(n):¶    if n < 0:¶        return -1 | update: world.x += sign(5) ⇒ needs a return for every case
update: world.rocks = world.rocks.append(1); len(world.rocks) ⇒ Write only world.rocks.append(1).
update: hit = world.me.touches([]); hit.x = 0 ⇒ ask first: if hit:
start: world.finish = 600 | click: world.finish("Won") ⇒ world.finish = 600¶TypeError: world.finish is a ready-made function
draw: screen.fill = "red"; screen.fill("blue") ⇒ screen.fill is a ready-made function
update: print(world.time()) ⇒ Write it without ( ).
update: world.x = 2(world.x + 1) ⇒ To multiply
update: max = 5; max(1, 2) ⇒ Your variable max hides the function
import random | update: random() ⇒ Did you mean random.random()?
from random import random | update: world.x = random * 5 ⇒ random is a function. To run it
def jump(world, height): pass | click: jump(5) ⇒ jump(world, height)
class Ufo:¶    def fly(dt): pass | update: ufo = Ufo(); ufo.fly(dt) ⇒ def fly(self, dt):
draw: screen.circle((1, 2), 3, "red") ⇒ screen.circle(x, y, radius, color)
draw: screen.rect("red", 1, 2, 3, 4) ⇒ screen.rect(x, y, width, height, color)
draw: screen.fill(255, 0, 0) ⇒ screen.fill((255, 0, 0))
update: for n in range(world.width / 40): pass ⇒ This needs a whole number
update: for n in 5:;     pass ⇒ range(5)
update: for rock in world.rocks:;     world.rocks[rock].x = 1 ⇒ rock is already the item
start: world.at = (1, 2) | update: world.at[0] += 1 ⇒ Use [ ].
update: world.rocks.remove(world.me) ⇒ if world.me in world.rocks:
update: rock = world.rocks[0]; world.rocks.remove(rock); world.rocks.remove(rock) ⇒ if rock in world.rocks:
update: rock = world.rocks[0]; rock.remove() ⇒ remove it from its list
update: word = "UFO"; world.say(f"Found {word}! " + len(word)) ⇒ f"Found {word}! {len(word)}"
update: word = "UFO"; world.say(word + len(word)) ⇒ f"{word}{len(word)}"
update: tempo = 1 + world.time * 0,1; world.me.move(dt * tempo) ⇒ 1 + world.time * 0.1, with a dot
update: tempo = 1 + 0,1 * world.time; world.me.move(dt * tempo) ⇒ 1 + 0.1 * world.time, with a dot
from random import choice | start: world.cards = [] | click: choice(world.cards) ⇒ world.cards is empty
from random import randint | click: randint(5, -5) ⇒ smaller number first
from gamekit import tiles | click: tiles("#.#", "H")[0] ⇒ One of your maps has no "H"
click: for each in world.bricks[0]: del world.bricks[0][each] ⇒ Loop over a copy
click: world.say(f"{10**5000}") ⇒ A number has grown too large.
click: {}[10**5000] ⇒ nothing under 1e+5000
draw: screen.text(9, 9, "Score:", world.score) ⇒ screen.text(9, 9, f"Score: {world.score}")
click: world.say("You have", world.score, "points") ⇒ world.say(f"You have {world.score} points")
click: if mouse.button == left: pass ⇒ Put it in quotes: "left"
update: World.x += 1 ⇒ Did you mean world?
update: world.x = dt ^ 2 ⇒ write ** and not ^
update: world.rocks.append[1] ⇒ world.rocks.append(1)
update: world.rocks += Thing(1, 1) ⇒ world.rocks.append(Thing(1, 1))
from random import choice | update: choice("red", "blue") ⇒ choice(["red", "blue"])
update: world.x, world.y = 0 ⇒ like x, y = 0, 0
draw: world.me.draw() ⇒ screen.draw(world.me)
start: world.ufo = Thing(1, 1, look="alien") ⇒ Did you mean "art/alien.svg"?
game = Game(draw, start) ⇒ Game got draw in the place of start. Write Game(start, draw).
update: world.x += 1 | game = Game(start, update) ⇒ Write Game(start, draw, update=update).
"""

BAD_VALUES = r"""
COLORS = ["gold", "hotpnik"] | draw: for color in COLORS: screen.fill(color) ⇒ COLORS = ["gold", "hotpnik"]
SKY = 1¶COLORS = [¶    "gold",¶    "hotpnik",¶] | def ball(screen, c): screen.fill(c) | start: world.c = COLORS[1] | draw: ball(screen, world.c) ⇒ "hotpnik",
click: world.color = "rde" | start: world.color = "red" | draw: screen.fill(world.color) ⇒ world.color = "rde"
SKY = (1, 2, 3, 4) | draw: screen.fill(SKY) ⇒ SKY = (1, 2, 3, 4)
LOOKS = {"ufo": "art/alein.svg"} | draw: screen.image(0, 0, 9, 9, LOOKS["ufo"]) ⇒ LOOKS = {"ufo": "art/alein.svg"}
KINDS = ["star", "rokc"] | draw: for kind in KINDS: screen.image(0, 0, 9, 9, f"art/{kind}.svg") ⇒ KINDS = ["star", "rokc"]
KINDS = ["star"] | draw: for kind in KINDS: screen.image(0, 0, 9, 9, f"art/{kind}.png") ⇒ for kind in KINDS: screen.image(0, 0, 9, 9, f"art/{kind}.png")
LOOK = "hotpnik" | start: world.ufo = Thing(1, 1, look=LOOK) ⇒ LOOK = "hotpnik"
click: world.me.look = "hotpnik" | draw: screen.draw(world.me) ⇒ world.me.look = "hotpnik"
click: world.me.vx = "5" | update: world.me.move(dt) ⇒ world.me.vx = "5"
RADIUS = "60" | draw: screen.circle(1, 1, RADIUS) ⇒ RADIUS = "60"
SPEED = "60" | update: world.x += SPEED * dt ⇒ SPEED = "60"
SPEED = 1,5 | update: world.x += SPEED * dt ⇒ SPEED = 1,5
RADIUS = 1,5 | draw: screen.circle(1, 1, RADIUS) ⇒ RADIUS = 1,5
NOISE = "cion" | click: world.sound(NOISE) ⇒ NOISE = "cion"
LEFT = "Left" | update: world.axis(LEFT, "right") ⇒ LEFT = "Left"
SPEED = None | update: world.x += SPEED * dt ⇒ SPEED = None
SPEED = "fast" | update: world.me.vx = world.axis("a", "d") * SPEED; world.me.move(dt) ⇒ SPEED = "fast"
SIZE = [4] | update: world.x = min(SIZE, 90) ⇒ SIZE = [4]
STEPS = 0 | update: world.x = 1 / (2 * STEPS) ⇒ STEPS = 0
COUNT = 2.5 | update: range(COUNT) ⇒ COUNT = 2.5
from random import choice | WORDS = [] | update: choice(WORDS) ⇒ WORDS = []
OTHER = "bleu" | draw: print(OTHER); screen.fill("bleu") ⇒ screen.fill("bleu")
"""

SILENT = r"""
update: if "Left" in world.keys: pass ⇒ In update, line 3 of its cell: No key is called "Left". Did you mean "left"?
update: if "ArrowLeft" not in world.keys: pass ⇒ Did you mean "left"?
update: if " " in world.keys: pass ⇒ Did you mean "space"?
update: held = world.keys; print("W" in held) ⇒ Did you mean "w"?
key: if name == "Space": pass ⇒ Did you mean "space"?
key: if name == 1: pass ⇒ Did you mean "1"?
key: if name in ["a", "K_UP"]: pass ⇒ Did you mean "up"?
key: if name == "spacja": pass ⇒ Did you mean "space"?
key: if name == "jump": pass ⇒ Keys have names like
key: if name == "escape": pass ⇒ cannot use the key "escape"
JUMP = "Up" | update: print(JUMP in world.keys) ⇒ In the cell with JUMP, line 1: No key is called "Up".
WAYS = {"Up": 1, "down": -1} | key: if name in WAYS: pass ⇒ Did you mean "up"?
def steer(w, k):¶    if k == "A": pass | key: steer(world, name) ⇒ In steer, line 2
update: if world.keys == "left": pass ⇒ "left" in world.keys
click: if mouse.button == 1: pass ⇒ "left" or "right", not 1
def updat(world, dt): pass ⇒ The game never calls updat. Did you mean def update(world, dt)?
def Draw(world, screen): pass ⇒ def draw(world, screen)
def on_click(world, mouse): pass ⇒ def click(world, mouse)
def on_mouse_up(pos): pass ⇒ Then add drop=drop to Game(...).
def keyPressed(): pass ⇒ def key(world, name)
start: def drag(world, mouse):;     pass ⇒ drag is inside start
game = Game(start, draw, update=update, click=key, key=click) ⇒ Game got key in the place of click
click: world.scroe = world.score + 1 ⇒ Nothing uses world.scroe. Did you mean world.score?
click: world.X = 5 ⇒ Did you mean world.x?
click: world.me.xv = 5 ⇒ Did you mean world.me.vx?
click: for rock in world.rocks: rock.color = "red" ⇒ Did you mean rock.look?
start: world.ufo = Thing(1, 1, color="red") ⇒ Nothing uses color. Did you mean look?
draw: screen.fill = "red" ⇒ screen.fill is a function. Call it, with no = sign: screen.fill(color)
draw: screen.background = "red" ⇒ Nothing uses screen.background.
click: world.finish = True ⇒ world.finish is a function.
start: world.keys = [] | update: print("left" in world.keys) ⇒ The game keeps world.keys up to date
start: world.time = 0 | update: print(world.time > 5) ⇒ The game keeps world.time up to date
start: world.finish = 600 | update: if world.x > world.finish: world.finish("Won") ⇒ world.finish is a ready-made function
start: world.sound = True | click: if world.x < 0: world.sound("pop") ⇒ world.sound is a ready-made function
draw: screen.fill((1.0, 0.5, 0.2)) ⇒ Did you mean (255, 128, 51)?
from random import random | start: world.c = random(), 0, random() | draw: screen.circle(1, 1, 1, world.c) ⇒ (randint(0, 255), 0, randint(0, 255))
click: world.score + 1 ⇒ Did you mean world.score += 1?
click: world.score == 0 ⇒ Did you mean world.score = 0?
click: world.score =+ 1 ⇒ Did you mean world.score += 1?
click: world.finish ⇒ To run it, add ( )
def jump(world): pass | click: jump ⇒ jump is a function
update: if world.me.touches: pass ⇒ world.me.touches is a function
key: if name == "left" or "a": pass ⇒ Write name == "left" or name == "a".
update: if "a" or "left" in world.keys: pass ⇒ Write "a" in world.keys or "left" in world.keys.
click: score = world.score + 1 ⇒ score is forgotten when click ends. Did you mean world.score?
draw: screen.text(9, 9, "Score: {world.score}") ⇒ f"Score: {world.score}"
draw: screen.text(9, 9, "world.score") ⇒ Write world.score, with no quotes.
key: if key == "left": pass ⇒ write name == "left"
def click(world, mouse): pass¶def click(world, mouse): pass ⇒ def click twice
SPEED = 5 | click: SPEED = 10 ⇒ keep it in the world
update: world.me.vx = 1; vy = 2 ⇒ vy is forgotten when update ends. Did you mean world.me.vy?
def left(world): return 0 | click: if left == 0: pass ⇒ Did you mean left(world)?
"""

RIGHT = r"""
update: print("shift" in world.keys, "ż" in world.keys, "+" in world.keys, "7" in world.keys)
key: if name in ("w", "W") or name == "a" or name == "A": pass
key: if name.upper() == "W" or name in "WASD".lower() or name in "0123456789": pass
key: name = name.upper(); print(name == "W")
def greet(name): print(name == "Ola") | click: greet("Ola")
start: world.last = None | key: world.last = name | update: print(world.last == "a", world.last == None)
start: world.keys = [] | click: world.keys.append("Gold") | update: print("Gold" in world.keys)
start: world.keys = 0 | click: world.keys += 1
start: world.time = 0 | update: world.time += dt
start: world.time = 30 | update: world.time = world.time - dt
start: world.width = 2000 | update: print(world.width)
start: world.finish = 600 | update: print(world.x > world.finish)
start: world.sound = True | click: world.sound = not world.sound
start: world.sound, world.every, world.mouse = "on", 3, None
start: world.mouse = None | click: world.mouse = mouse | update: print(world.mouse)
start: world.mouse = {"x": 1} | update: world.mouse["x"] += 1
def beep(): pass | start: world.sound = beep | click: world.sound()
start: world.scores = [] | click: world.scores = [1]
click: world.score2, world.y, world.old_x = 1, 2, 3
click: world.store = 1 | def aim(world): return world.store
def star(world): pass | def step(n): pass | def my_update(world, dt): pass | def update2(world, dt): pass
def on_click(world, mouse): pass | game = Game(start, draw, update=update, click=on_click, drag=click, key=key)
start: world.ufo = Thing(1, 1, color="red") | draw: screen.fill(world.ufo.color)
start: world.c = (0.5, 0.5, 1.0) | draw: screen.fill((0, 0, 0)); screen.fill([255 * part for part in world.c])
draw: screen.fill((0.9 * world.time, 0.5 * world.time, 0))
draw: screen.circle(1, 1, 1); screen.fill("rgba(0, 0, 0, 0.5)")
draw: screen.circle(1, 1, 1); if world.score: screen.fill("red")
start: world.typed = "" | key: world.typed += name; print(world.typed == "10")
draw: screen.text(9, 9, "Score: {world.score}".format(world=world))
key: for key in world.keys: print(key == "a")
update: vy = 2; world.me.vy = vy
BEST = 0 | click: global BEST; BEST = 5
click: x = mouse.x; print(x); world.score = +1
"""

UNREADABLE = r"""
x = 1¶LOOK = "art\ufo.svg" ⇒ Line 2 has a \ in a text
def start(world)¶    pass ⇒ Line 1 needs a colon
if x > 1  # big: very¶    pass¶else¶    pass ⇒ Line 1 needs a colon
if x:¶    pass¶else¶    pass ⇒ Line 3 needs a colon
for n in range(3);¶    pass ⇒ Line 1 needs a colon
def start(world):¶    x = 1¶     y = 2 ⇒ Line 3 starts in the wrong place. Spaces at its start: 5. It needs 4.
def start(world):¶    x = 1¶   y = 2 ⇒ Line 3 starts in the wrong place. Spaces at its start: 3. It needs 4.
def start(world):¶     x = 1¶    y = 2 ⇒ Line 2 starts in the wrong place. Spaces at its start: 5. It needs 4.
def start(world):¶   x = 1¶    y = 2 ⇒ Line 2 starts in the wrong place
A = 1¶ B = 2 ⇒ Line 2 starts in the wrong place. Spaces at its start: 1. It needs 0.
def start(world):¶¶x = 1 ⇒ Line 1 ends with a colon
def start(world):¶    # later ⇒ Line 1 ends with a colon
x = 1¶if x: ⇒ Line 2 ends with a colon
if x:¶        a = 1¶	b = 2 ⇒ mixes tabs and spaces
if x = 5:¶    pass ⇒ write == and not =
if x => 5:¶    pass ⇒ change “=>” to “>=”
if x && y:¶    pass ⇒ change “&&” to “and”
score = = 2 ⇒ change “= =” to “=”
if x > 1 and < 9:¶    pass ⇒ like x > 1 and x < 9
def f():¶   if x:¶        a = 1¶    b = 2 ⇒ Line 2 starts in the wrong place. Spaces at its start: 3. It needs 4.
ifx > 1:¶    pass ⇒ a space after if
print(1)¶world.x 5 ⇒ Line 2 needs an =
x++ ⇒ += 1
if x:¶    pass¶else if y:¶    pass ⇒ elif
if x:¶    pass¶else y > 1:¶    pass ⇒ elif
if x:¶    pass¶    else:¶        pass ⇒ else must start right under its if
If x:¶    pass ⇒ change “If” to “if”
whlie x:¶    pass ⇒ while
start(world):¶    pass ⇒ needs def
def start:¶    pass ⇒ needs ( )
def f():¶    jump(world):¶    pass ⇒ should not end with a colon
print("it's (" ¶x = 1 ⇒ Line 1 opens a (, but its ) is missing.
x = [1, (2, 3]¶y = 1 ⇒ Line 1 opens a (
print(1)) ⇒ a ) too many
x = "red ⇒ a text with no end
x = "red' ⇒ a text with no end
x = „red” ⇒ curly quotes
x = 5 – 1 ⇒ does not know: –
screen.circle(1, 2 3) ⇒ Line 1 needs a comma
x = max("a" b) ⇒ Line 1 needs a comma
def f(word):¶    return f"You found {word}!" len(word) ⇒ Line 2 has a value outside the quotes
def f(word):¶    return f"You found {word}!" {len(word)} ⇒ Line 2 has a value outside the quotes
news = len(word) " letters" ⇒ Line 1 has a value outside the quotes
x = {¶    "a": 1¶    "b": 2,¶} ⇒ Line 2 needs a comma
x = [¶    "Wow!",¶    Nice one¶    Cool¶] ⇒ Line 3: text needs quotes, like "Nice one"
x = [¶    "Wow!",¶    nice one,¶] ⇒ Line 3: text needs quotes, like "nice one"
x = ["Wow!", Not bad] ⇒ like "Not bad"
world.finish(Za późno!) ⇒ like "Za późno!"
screen.circle(x y, 3) ⇒ Line 1 needs a comma
x = [¶    RED¶    BLUE,¶] ⇒ Line 2 needs a comma
my score = 5 ⇒ cannot have a space
x = 2y ⇒ To multiply
class = 5 ⇒ keeps the word class
def f():¶    pass¶return 5 ⇒ return is not inside
Game(start, draw, update=update, click) ⇒ like click=click
x = * ⇒ Python cannot read line 1
"""


@pytest.mark.parametrize(("written", "said"), rows(ERRORS))
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_an_error_names_its_cause(written, said):
    session = played(written)
    mistake = str(explain(session.error, session.rules))
    assert said in mistake and "Restart" not in mistake


@pytest.mark.parametrize(("written", "line"), rows(BAD_VALUES))
def test_a_bad_value_is_shown_where_it_is_written(written, line):
    session = played(written)
    mistake = explain(session.error, session.rules)
    cell = cell_of_file(session.rules.namespace, mistake.place.filename)
    assert mistake.line == line == cell.source.splitlines()[mistake.place.line - 1].strip()


@pytest.mark.parametrize(
    ("source", "is_outside"),
    [
        ("def miss(world):\n    pass\nworld.x = 1", True),
        ("def miss(world):\n    lives = 1\nstep = 2\nif lives == 0:\n    pass", True),
        ("def miss(world):\n    pass\nprint(lives)", False),
        ("def start(world):\n    pass\ngame = Game(start, lambda world, screen: 0)\nprint(world.x)", False),
        ("world.x = 1", False),
    ],
)
def test_a_line_that_has_slipped_out_of_its_function_is_told_so(source, is_outside):
    cells = Cells("from gamekit import Game")
    with pytest.raises(NameError) as caught:
        cells.run(source)
    assert ("outside the function" in explain(caught.value, Rules.of_no_game(cells)).sentence) == is_outside


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("def catch(world):\n    pass\nworld.x = 1", "Put 4 spaces in front."),
        ("def catch(world):\n    if world.x:\n        pass\nworld.x = 1", "Put 8 spaces in front if"),
        ("print(size)\nsize += 1\nsize = 2", "Line 3 makes it, but too late."),
        ("greet()\ndef greet(): pass", "Line 2 makes it, but too late."),
    ],
)
def test_a_line_outside_any_function_is_told_where_it_belongs(source, said):
    cells = Cells()
    with pytest.raises(NameError) as caught:
        cells.run(source)
    mistake = str(explain(caught.value, Rules.of_no_game(cells)))
    assert said in mistake and mistake.startswith("In line ")


def test_a_bad_value_that_has_been_mended_is_no_longer_pointed_at():
    cells = Cells("from gamekit import Game", "def start(world): world.color = COLORS[0]")
    cells.run('COLORS = ["gold"]', cell="old")
    cells.run('COLORS = ["hotpnik"]', cell="settings")
    cells.run("def draw(world, screen): screen.fill(world.color)\ngame = Game(start, draw)")
    session = cells.game.session
    session.timeline.picture(reduced_motion=False)
    error = session.error
    assert explain(error, session.rules).where == "In the cell with COLORS, line 1:"
    cells.run('COLORS = ["hotpink"]', cell="settings")
    assert explain(error, session.rules).where == "In draw, line 1 of its cell:"


@pytest.mark.parametrize(("written", "said"), rows(SILENT))
def test_code_that_does_nothing_runs_on_with_a_notice(written, said):
    session = played(written)
    assert session.error is None
    assert said in "\n".join(notices(session))


@pytest.mark.parametrize("written", RIGHT.strip().splitlines())
def test_code_that_is_meant_gets_no_notice(written):
    assert told(written) == ""


def test_a_notice_goes_once_its_cell_is_mended_and_costs_nothing_until_then(monkeypatch):
    cells = Cells("from gamekit import Game", "def start(world): pass", "def draw(world, screen): pass")
    cells.run("def drow(world, screen): pass", cell="edited")
    cells.run("game = Game(start, draw)")
    session = cells.game.session
    (notice,) = notices(session)
    with monkeypatch.context() as patched:
        patched.delattr(mistakes, "GameCode")
        assert notices(session) == [notice]
    cells.run("def draw(world, screen): pass", cell="edited")
    assert notices(session) == []


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("start, draw, update", "Write Game(start, draw, update=update)."),
        ("start, update, draw, key", "Write Game(start, draw, update=update, key=key)."),
        ("start, draw, lambda world, mouse: 0, (9, 9)", "click=<lambda>, size=(640, 440)"),
        ("start, draw, on_click=click", "Game has no on_click. Did you mean click?"),
        ("start, draw, updte=update", "Did you mean update?"),
        ("start, draw, width=800", "Did you mean size=(640, 440)?"),
        ("start, draw, title='Mine'", "It has: update, click"),
        ("start, draw, pad=['ArrowLeft']", 'Did you mean "left"?'),
    ],
)
def test_a_wrong_call_of_game_is_told_what_to_write(call, said):
    with pytest.raises((TypeError, ValueError), match=re.escape(said)):
        played(f"Game({call})")


def syntax_sentence(source):
    with pytest.raises(SyntaxError) as caught:
        compile(source + "\n", "cell", "exec")
    return explain_syntax(caught.value, source + "\n")


@pytest.mark.parametrize(("source", "said"), rows(UNREADABLE))
def test_a_cell_that_python_cannot_read_gets_one_sentence(source, said):
    assert said in syntax_sentence(source)


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_every_case_is_told_in_polish_too(polish):
    sentences = [told(written).split("\n")[-1] for written, _ in rows(ERRORS) + rows(SILENT)]
    sentences += [syntax_sentence(source) for source, _ in rows(UNREADABLE)]
    english = re.compile(r"\b(the|is|it|has|mean|write|line|needs)\b", re.IGNORECASE)
    assert [each for each in sentences if not each or english.search(each)] == []


def cells_to_run(file):
    """A notebook of answers first runs its lesson."""
    for cell in code_cells(file):
        if lesson := re.search(r"^%run (\S+)", cell.source, re.MULTILINE):
            above = (folder / lesson[1].removeprefix("../") for folder in (NOTEBOOKS / file).parents[1:])
            yield from cells_to_run(next(filter(lambda each: each.exists(), above)))
        elif not re.search(r"\.(sliders|simulate)\(|await |asyncio|^%", cell.source, re.MULTILINE):
            yield re.sub(r"\.beside\(\)$", "", re.sub(r"(?m)^check\(.*\)$", "", cell.source))


SHIPPED = [
    file.relative_to(NOTEBOOKS).as_posix()
    for file in sorted(NOTEBOOKS.rglob("*.ipynb"))
    if ".ipynb_checkpoints" not in file.parts and re.search(r"Game\(|%run", file.read_text("utf-8"))
]


@pytest.mark.slow
@pytest.mark.parametrize("file", SHIPPED)
def test_no_shipped_game_gets_a_notice_after_any_cell(file, monkeypatch):
    cells, made, make = Cells(), [], gamekit.Game.__init__
    monkeypatch.setattr(gamekit.Game, "__init__", lambda *a, **k: made.append(a[0]) or make(*a, **k))
    try:
        with working_in((NOTEBOOKS / file).parent):
            for source in cells_to_run(file):
                cells.run(source)
                for game in made:
                    game.session.rules.follow_edits()
                    assert notices(game.session) == game.session.notices(), source
            for game in made:
                game.session.take_code_edits()
            assert made and notices(made[-1].session) == []
    finally:
        gamekit.set_language(None)
