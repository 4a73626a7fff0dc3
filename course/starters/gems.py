# %% [markdown]
# # Gem hunt
#
# <img src="art/previews/gems.jpg" width="300" alt="">
#
# A whole game, with a title screen, three levels, music and a table of high scores. Walk with the arrow keys, collect every gem, and keep away from the bats. **Space** starts the game and pauses it.
#
# **To play, press Start, at the top** (or Run > Run All Cells). Then change a setting, and press **Shift+Enter**.

# %% tags=["rules"]
from gamekit import Game, Screen, World, pixels, tiles, translate

# %% [markdown]
# ## Settings

# %% tags=["rules", "began"]
SPEED = 190  # pixels a second
BAT_SPEED = 80
LIVES = 3
# A dash makes a note longer, and a dot is a rest.
TUNE = "A3 C4 E4 A4 G4 - E4 . F3 A3 C4 F4 E4 - C4 . G3 B3 D4 G4 F4 D4 B3 D4 E4 - G#3 B3 A3 - - ."

# %% [markdown]
# ## Pixel pictures
#
# Each letter is one pixel, and a dot is clear. Pictures in a list take turns. To paint one, run its cell and click its button under the cell.

# %% tags=["rules", "began"]
STAND = pixels("""
..yyyy..
.yywwyy.
.tkttkt.
.tttttt.
.bbbbbb.
t.bbbb.t
..b..b..
.nn..nn.
""")
STEP = pixels("""
..yyyy..
.yywwyy.
.tkttkt.
.tttttt.
tbbbbbbt
..bbbb..
.b....b.
nn....nn
""")

# %% tags=["rules", "began"]
WINGS_UP = pixels("""
r......r
rr.rr.rr
rrrrrrrr
.ryrryr.
..rrrr..
..w..w..
........
""")
WINGS_DOWN = pixels("""
........
...rr...
.rrrrrr.
rryrryrr
rrrrrrrr
r.w..w.r
r......r
""")
GEM = pixels("""
..........
..........
...cccc...
..cwwccb..
..cwcccb..
...cccb...
....cb....
..........
..........
""")

# %% [markdown]
# ## Levels
#
# In a map, `#` is a wall, `o` is a gem, `B` is a bat and `H` is the hero.

# %% tags=["rules", "began"]
CAVE = """
################
#..............#
#.H....o.....o.#
#....######....#
#..............#
#..............#
#....######....#
#.o.....o....o.#
#.............B#
################
"""
HALL = """
################
#......o......B#
#.H.##....##.o.#
#...##....##...#
#......o.......#
#..............#
#...##....##...#
#.o.##....##.o.#
#.......o.....B#
################
"""
VAULT = """
################
#B.....o......B#
#.o..##..##..o.#
#....#....#....#
#......H.......#
#....#....#....#
#.o..##..##..o.#
#..............#
#.......o.....B#
################
"""
LEVELS = [CAVE, HALL, VAULT]

# %% [markdown]
# ## How a round starts
#
# `world.page` says what is on the screen: `"title"`, `"play"` or `"pause"`.


# %% tags=["rules", "began"]
def start(world: World) -> None:
    world.page = "title"
    world.score = 0
    world.lives = LIVES
    world.level = 0
    next_level(world)


def next_level(world: World) -> None:
    world.map = LEVELS[world.level]
    world.level += 1
    world.bonus = 30  # it counts down, so be quick
    world.walls = tiles(world.map, "#", 40, "art/wall.svg")
    world.gems = tiles(world.map, "o", 40, GEM)
    take_places(world)


def take_places(world: World) -> None:
    world.bats = tiles(world.map, "B", 40, [WINGS_UP, WINGS_DOWN], fps=5, round=True)
    world.hero = tiles(world.map, "H", 40, STAND, round=True)[0]


# %% [markdown]
# ## The rules


# %% tags=["rules", "began"]
def play(world: World) -> None:
    world.page = "play"
    world.music(TUNE, 0.3, speed=6)


def key(world: World, name: str) -> None:
    if name == "space":
        if world.page == "play":
            world.page = "pause"
            world.music(None)
        else:
            play(world)


# %% tags=["rules", "began"]
def update(world: World, dt: float) -> None:
    if world.page == "play":
        world.bonus = max(0, world.bonus - dt)
        walk(world, dt)
        chase(world, dt)
        collect(world)


def walk(world: World, dt: float) -> None:
    hero = world.hero
    hero.vx = SPEED * world.axis("left", "right")
    hero.vy = SPEED * world.axis("up", "down")
    hero.look = STAND
    if hero.vx != 0 or hero.vy != 0:
        hero.look = [STAND, STEP]
    hero.move(dt, world.walls, edges="stop")


# %% tags=["rules", "began"]
def chase(world: World, dt: float) -> None:
    for bat in world.bats:
        bat.vx = 0
        bat.vy = 0
        bat.push(BAT_SPEED, bat.angle_to(world.hero))
        bat.move(dt)
        if bat.distance_to(world.hero) < 28:
            world.lives -= 1
            world.sound("hit")
            take_places(world)
    if world.lives <= 0:
        world.sound("lose")
        end(world, translate("Game over"))


def collect(world: World) -> None:
    gem = world.hero.touches(world.gems)
    if gem:
        world.gems.remove(gem)
        world.score += 10
        world.pop(gem.x, gem.y, "deepskyblue")
        world.sound("coin")
    if not world.gems:
        world.score += round(world.bonus)
        if world.level < len(LEVELS):
            world.sound("powerup")
            next_level(world)
        else:
            world.sound("win")
            end(world, translate("You win!"))


# %% [markdown]
# ## High scores


# %% tags=["rules", "began"]
def end(world: World, text: str) -> None:
    world.finish(text, translate(f"Score: {world.score}"))
    world.ask(translate("Your name, for the table:"), remember)


def remember(world: World, name: str) -> None:
    table = world.load("table", [])
    table.append([world.score, name])
    table.sort(reverse=True)
    world.save("table", table[:5])  # the best five


# %% [markdown]
# ## What you see


# %% tags=["rules", "began"]
def draw(world: World, screen: Screen) -> None:
    screen.fill("#14172e")
    if world.page == "title":
        draw_title(world, screen)
    else:
        screen.draw(world.walls, world.gems, world.hero, world.bats)
        screen.text(15, 420, "♥" * world.lives, "tomato", 30, align="left")
        screen.text(320, 420, translate(f"Level {world.level}"), "white")
        screen.text(625, 420, translate(f"Score: {world.score}"), "gold", align="right")
    if world.page == "pause":
        screen.rect(0, 0, 640, 440, "black", opacity=0.6)
        screen.button(220, 190, 200, 60, translate("GO ON"), play)


def draw_title(world: World, screen: Screen) -> None:
    screen.image(40, 150, 128, 128, STAND)
    screen.image(472, 150, 128, 112, WINGS_UP)
    screen.text(320, 60, translate("Gem hunt"), "deepskyblue", 56, width=600)
    screen.text(320, 130, translate("High scores"), "white", 26)
    y = 175
    for score, name in world.load("table", []):
        screen.text(210, y, name, "white", 22, align="left", width=160)
        screen.text(430, y, score, "gold", 22, align="right")
        y += 32
    screen.button(220, 350, 200, 60, translate("PLAY"), play)


# %% tags=["game"]
buttons = ["left", "up", "down", "right", "space"]  # for a touch screen
game = Game(start, draw, update=update, key=key, pad=buttons)
game.beside()

# %% [markdown]
# ## Three ideas
#
# 1. Paint a hero of your own, and write your own `TUNE`.
# 2. Draw a fourth map, and add it to `LEVELS`.
# 3. Make the bats faster on each level. Use `world.level` in `chase`.
#
# [All pictures and sounds](starters/my_game.ipynb) · [More games](00_start_here.ipynb)
