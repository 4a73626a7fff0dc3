# %% [markdown]
# # Your own game
#
# <img src="art/preview-rocket.png" width="260" alt="A rocket in space, under falling stars and rocks">
#
# This game has only a rocket and stars. You will add rocks, sounds and a laser.
#
# **Press Start, at the top** (or Run > Run All Cells). Click the game, and catch stars with **←** and **→**.

# %% tags=["rules", "folded"] id="imports"
# Tools for the game. You can skip this.
from random import randint

from gamekit import Game, Screen, Thing, World, palette, translate

from challenges.v3.your_own_game import challenge

# %% [markdown]
# ## Make it rain stars
#
# Change `0.7` to `0`, and press **Shift+Enter**. Click the game each time you want to steer. Then put `0.7` back.
# The slider under the game changes how fast things fall.

# %% tags=["rules", "began"]
STAR_EVERY = 0.7  # seconds between two stars
FALL_SPEED = 150  # pixels a second
MY_SPEED = 400  # how fast you fly
LIVES = 3  # how many you have at the start

# %% [markdown]
# ## Step 1: a thing
#
# `start` begins each round. It puts all that the game must remember in `world`.
#
# You are a `Thing`, called `world.me`. The values in its brackets are **arguments**: `x`, `y`, its size, and its `look`, which is a picture.
#
# <img src="art/screen-coordinates.svg" width="440" alt="0, 0 is the top left corner. x grows to the right, and y grows downwards.">
#
# **Challenge 1 ★** Choose your `look`: change `"art/rocket.svg"` to `"art/ufo.svg"`, `"art/bird.svg"` or `"art/ghost.svg"`.
# Press **Shift+Enter**, then **Restart** under the game.


# %% tags=["rules"]
def start(world: World) -> None:
    # BEGIN ANSWER 1
    world.me = Thing(320, 380, 60, look="art/ufo.svg")
    # INSTEAD
    # world.me = Thing(320, 380, 60, look="art/rocket.svg")
    # END ANSWER
    world.stars = []  # an empty list
    world.rocks = []
    world.shots = []
    world.score = 0
    world.lives = LIVES
    world.next_life = 5


# %%
challenge(1)

# %% [markdown]
# ## Step 2: catch a star
#
# `touches` finds the star that you touch. The lines under `if` run only when there is one. They all have the same indent.
# `remove` takes an item out of a list.
#
# **Challenge 2 ★** Play a sound when you catch a star. `world.sound("coin")` plays one. Try `"pop"` and `"powerup"` too.


# %% tags=["rules"]
def catch_stars(world: World) -> None:
    star = world.me.touches(world.stars)
    if star:
        world.stars.remove(star)
        world.score += 1
        world.pop(star.x, star.y, "gold")  # sparks
        # BEGIN ANSWER 2
        world.sound("coin")
        # END ANSWER


# %%
challenge(2)

# %% [markdown]
# ## Step 3: speed
#
# `vx` is a thing's speed to the right, and `vy` is its speed down, in pixels a second. `move(2)` moves it for 2 seconds.
#
# **Challenge 3 ★** What will this code print? `round` makes it a whole number.

# %%
challenge(3, "200")

# %% [markdown]
# ## Step 4: steer
#
# `world.axis` is -1 while you hold its first key, and 1 while you hold its second. With no key it is 0.
#
# **Challenge 4 ★** Add a line that sets `vy`, so that you fly up and down too. Those keys are called `"up"` and `"down"`.


# %% tags=["rules"]
def steer(world: World, dt: float) -> None:
    world.me.vx = MY_SPEED * world.axis("left", "right")
    # BEGIN ANSWER 4
    world.me.vy = MY_SPEED * world.axis("up", "down")
    # END ANSWER
    world.me.move(dt, edges="stop")  # stay on the screen


# %%
challenge(4)

# %% [markdown]
# ## Step 5: new things
#
# `world.every(2)` is true once every 2 seconds. `randint` picks a random number, and `append` adds a thing to a list.
#
# **Challenge 5 ★★** Keep the stars, and add a second `if`. It must make a rock fall every second, each from a random place. Its picture is `"art/rock.svg"`, and its list is `world.rocks`.


# %% tags=["rules"]
def add_things(world: World) -> None:
    if world.every(STAR_EVERY):
        x = randint(20, 620)
        star = Thing(x, -30, 44, look="art/star.svg")
        star.vy = FALL_SPEED
        world.stars.append(star)
    # BEGIN ANSWER 5
    if world.every(1):
        x = randint(20, 620)
        rock = Thing(x, -30, 44, look="art/rock.svg")
        rock.vy = FALL_SPEED
        world.rocks.append(rock)
    # END ANSWER


# %%
challenge(5)

# %% [markdown] tags=["core-end"]
# **✔ That was the main part.** If you still have time, go on.

# %% [markdown]
# ## Step 6: a way to lose
#
# A rock from step 5 takes one life. But you can keep playing with 0 lives, or even -5!
#
# **Challenge 6 ★★** End the round when no lives are left. `world.finish("Crash!")` ends it.


# %% tags=["rules"]
def hit_rocks(world: World) -> None:
    rock = world.me.touches(world.rocks)
    if rock:
        world.rocks.remove(rock)
        world.lives -= 1
        world.pop(rock.x, rock.y, "tomato", translate("Ouch!"))
        world.sound("hit")
    # BEGIN ANSWER 6
    if world.lives <= 0:
        world.finish(translate("Crash!"))
    # END ANSWER


# %%
challenge(6)

# %% [markdown] tags=["lesson-end"]
# ---
#
# 🔔 **The first 45 minutes end here.** Let a friend play your game. Press **My work > Save my work** (or File > Download). For your teacher, press **Hand in**.
# Next time, press **Start**.
#
# ---

# %% [markdown]
# ## Step 7: make a shot
#
# A new thing needs three steps: make it, give it a speed, and add it to a list. A plan in steps like this is an **algorithm**.
#
# **Challenge 7 ★** Put the lines in order. The shot must fly up from 380, so that they print **130**.

# %%
challenge(
    7,
    """
shots = []
shot = Thing(320, 380, 10, 30)
shot.vy = -250
shots.append(shot)
shots[0].move(1)
print(round(shot.y))
""",
)

# %% [markdown]
# ## Step 8: shoot
#
# The game calls `key` once each time you press a key. **Space** makes the sound of a laser, but nothing comes out.
#
# **Challenge 8 ★★** Make **Space** fire a shot. Make it, give it a speed, and add it to the list `world.shots`.
# `shot = Thing(world.me.x, world.me.y, 10, 30, look="art/laser.svg")` makes one where you are, and calls it `shot`.


# %% tags=["rules"]
def key(world: World, name: str) -> None:
    if name == "space":
        world.sound("laser")
        # BEGIN ANSWER 8
        x, y = world.me.x, world.me.y
        shot = Thing(x, y, 10, 30, look="art/laser.svg")
        shot.vy = -500
        world.shots.append(shot)
        # END ANSWER


# %%
challenge(8)

# %% [markdown]
# ## Step 9: break the rocks
#
# `for` looks at the shots one by one, in a `copy` of the list. A shot that touches a rock makes a ring, and keeps flying.
#
# **Challenge 9 ★★** When a shot hits a rock, both should disappear. Add sparks and `world.sound("boom")` if you like.


# %% tags=["rules"]
def break_rocks(world: World) -> None:
    for shot in world.shots.copy():  # a copy, so that you can remove shots
        rock = shot.touches(world.rocks)
        if rock:
            world.ripple(rock.x, rock.y)  # a ring
            # BEGIN ANSWER 9
            world.rocks.remove(rock)
            world.shots.remove(shot)
            world.sound("boom")
            # END ANSWER


# %%
challenge(9)

# %% [markdown]
# ## Step 10: find the bug
#
# You should get one extra life for **every 5 stars**: at 5, at 10, at 15. `world.next_life` is the score that earns the next one. But this cell has a bug.

# %% tags=["rules"] id="extra-life"
EXTRA_LIVES = False


def extra_life(world: World) -> None:
    if EXTRA_LIVES and world.score >= world.next_life:
        world.lives += 1
        # BEGIN ANSWER 10
        world.next_life += 5
        # INSTEAD
        # world.next_life = 5
        # END ANSWER


# %% [markdown]
# **Challenge 10 ★★** Mend the bug.
#
# 1. Change `False` to `True`, and run the cell.
# 2. Press **Restart**, and catch 5 stars. Watch your lives!
# 3. Ask the game **why**. Press **Rewind**, and click the value of `world.lives` in the table.

# %%
challenge(10)

# %% [markdown] tags=["core-end"]
# **✔ That was the main part.** If you still have time, go on.

# %% [markdown]
# ## Step 11: faster and faster
#
# `dt` is a very short time. With `tempo = 2`, things move for twice that time, so they go twice as fast. `world.time` counts the seconds of this round.
#
# **Challenge 11 ★★★** Change the line `tempo = 1`. Use `world.time`, so that `tempo` starts at 1 and grows slowly. After 30 seconds, it must be more than 1.


# %% tags=["rules"]
def move_things(world: World, dt: float) -> None:
    # BEGIN ANSWER 11
    tempo = 1 + world.time / 30
    # INSTEAD
    # tempo = 1
    # END ANSWER
    move_all(world, dt * tempo)


# %%
challenge(11)

# %% [markdown]
# ## All together
#
# `update` calls your functions 60 times a second. Then `draw` paints the `screen`, from back to front.
#
# In `draw`, change `"art/space.svg"` to `"art/sky.svg"` or `"art/meadow.svg"`.


# %% tags=["rules", "began"]
def update(world: World, dt: float) -> None:
    steer(world, dt)
    add_things(world)
    move_things(world, dt)
    catch_stars(world)
    hit_rocks(world)
    break_rocks(world)
    extra_life(world)


# %% tags=["rules", "began"]
def draw(world: World, screen: Screen) -> None:
    screen.image(0, 0, 640, 440, "art/space.svg")
    screen.draw(world.stars, world.rocks, world.shots)
    screen.draw(world.me)
    draw_score(world, screen)


# %% [markdown]
# ## Now make your own
#
# Answer three questions. **What does the player do? How do they score? How does it end?**
#
# Give this a period of its own, if you can. Open [My game](starters/my_game.ipynb), which is almost empty. Add a few lines, play, and add a few more.
#
# Or change one of these, or [another small game](00_start_here.ipynb):
#
# <div>
# <a href="starters/flappy.ipynb"><img src="art/previews/flappy.jpg" width="150" alt="Flappy"></a>
# <a href="starters/platformer.ipynb"><img src="art/previews/platformer.jpg" width="150" alt="Platformer"></a>
# <a href="starters/snake.ipynb"><img src="art/previews/snake.jpg" width="150" alt="Snake"></a>
# </div>

# %% [markdown] tags=["lesson-end"]
# ---
#
# 🔔 **The second 45 minutes end here.** Press **My work > Save my work**. For your teacher, press **Hand in**.
#
# You can compare your game with [the answers](solutions/05_your_own_game.ipynb).
#
# ---

# %% [markdown]
# ## The rest of the game
#
# The folded cells move the things and paint the score. Click one to look inside.
# `Game` joins it all together, and `pad` gives a touch screen its buttons.


# %% tags=["rules", "folded"]
def move_all(world: World, seconds: float) -> None:
    for things in [world.stars, world.rocks, world.shots]:
        for thing in things.copy():
            thing.move(seconds)
            if thing.y < -200 or thing.y > 540:
                things.remove(thing)  # it has left the screen


# %% tags=["rules", "folded"]
def draw_score(world: World, screen: Screen) -> None:
    stars = translate(f"Stars: {world.score}")
    lives = translate(f"Lives: {world.lives}")
    draw_badge(screen, 10, "art/star.svg", stars)
    draw_badge(screen, 440, "art/heart.svg", lives)


def draw_badge(screen: Screen, x: float, icon: str, text: str) -> None:
    screen.rect(x, 12, 190, 46, palette.INK, outline=palette.VIOLET, corner=23)
    screen.image(x + 10, 19, 32, 32, icon)
    screen.text(x + 48, 35, text, palette.PAPER, align="left", width=130, announce=True)


# %% tags=["game"]
pad = ["left", "up", "down", "right", "space"]
game = Game(start, draw, update=update, key=key, pad=pad)
game.beside()

# %% [markdown] tags=["extras"]
# ## Extra: sliders
#
# This cell makes the slider under the game. Add `"MY_SPEED"` to it, after a comma.

# %%
game.sliders("FALL_SPEED")

# %% [markdown]
# ## Extra: names that you can use

# %% [markdown] id="reference"
# <details><summary><b>Show the list</b></summary>
#
# | You write | It runs |
# |:--|:--|
# | `start(world)` | when a round begins |
# | `update(world, dt)` | 60 times a second |
# | `draw(world, screen)` | for each picture; it only paints |
# | `key(world, name)` | when a key goes down: `"a"`, `"left"`, `"space"`… |
# | `click(world, mouse)`, `drag(world, mouse)`, `drop(world, mouse)` | when you press, move and let go, at `mouse.x`, `mouse.y` |
#
# Give each one to `Game`, like this: `Game(start, draw, click=click)`.
#
# | Things | Meaning |
# |:--|:--|
# | `Thing(x, y, width, height, look)` | a new thing; `look` is a picture, a colour or an emoji |
# | `thing.touches(other)` | does it touch a thing, a list of things, or the mouse? |
# | `thing.move(dt, walls)` | move by `vx` and `vy`, and stop at walls; try `bounce=True` or `edges="wrap"` |
# | `thing.push(speed, angle)` | add speed; 0 degrees is up |
# | `thing.distance_to(other)`, `thing.angle_to(other)` | how far away another thing is, and which way |
# | `thing.fps` | pictures a second, when `look` is a list of them |
# | `tiles(text, letter, size, look)` | one thing for each `letter` in the text; import it from `gamekit` |
#
# | The world | Meaning |
# |:--|:--|
# | `world.time`, `world.keys`, `world.mouse` | seconds of this round, keys that are down, and where the mouse is |
# | `world.width`, `world.height` | the size of the game |
# | `world.axis(less, more)` | -1, 0 or 1, from two keys |
# | `world.every(seconds)` | true once in that time |
# | `world.after(seconds, function)` | run a function later |
# | `world.sound(name)` | a sound, or a note such as `"C4"` |
# | `world.music(tune)` | play a tune again and again, such as `'C4 E4 G4'` |
# | `world.say(text)` | a short message |
# | `world.pop(x, y, color, text)`, `world.ripple(x, y)` | sparks, and a ring |
# | `world.ask(question, function)` | let the player type an answer |
# | `world.save(name, value)`, `world.load(name, default)` | keep a best score, and read it again |
# | `world.report(event)` | tell the functions given to `game.on(event, function)` |
# | `world.finish(text)` | end the round |
#
# | The screen | It paints |
# |:--|:--|
# | `screen.draw(things)` | things, or lists of them |
# | `screen.fill(color)` | the whole screen, in a colour such as `"navy"` |
# | `screen.text(x, y, text, color, size)` | words |
# | `screen.image(x, y, width, height, file)` | a picture |
# | `screen.rect(x, y, width, height, color)` | a box |
# | `screen.circle(x, y, radius, color)`, `screen.ellipse(x, y, width, height, color)` | a circle, and an oval |
# | `screen.line(x1, y1, x2, y2, color)`, `screen.polygon(points, color)` | a line, and a shape with corners |
# | `screen.button(x, y, width, height, label, action)` | a button that runs `action(world)` |
# | `screen.camera(x, y)` | what follows, with that point in the middle |
#
# [My game](starters/my_game.ipynb) shows all the pictures and plays all the sounds.
#
# </details>

# %% [markdown]
# ## Extra: what is underneath
#
# `Game` is made from three libraries. **ipycanvas** paints, **ipyevents** hears the mouse, and **asyncio** waits between pictures.
# Here we use them without `Game`. Click the ball under the cell with a mouse.

# %% id="underneath"
import asyncio

from ipycanvas import Canvas, hold_canvas
from ipyevents import Event

canvas = Canvas(width=400, height=100)
turn = asyncio.Lock()
loop = asyncio.get_running_loop()


def paint(canvas: Canvas, x: float) -> None:
    with hold_canvas():  # send the whole picture at once
        canvas.fill_style = "midnightblue"
        canvas.fill_rect(0, 0, 400, 100)
        canvas.fill_style = "gold"
        canvas.fill_circle(x, 50, 20)


async def roll(canvas: Canvas) -> None:
    if not turn.locked():  # one roll at a time
        async with turn:
            for x in range(30, 371, 5):  # move
                paint(canvas, x)  # paint
                await asyncio.sleep(1 / 30)  # wait


def clicked(event: object) -> None:
    asyncio.run_coroutine_threadsafe(roll(canvas), loop)


clicks = Event(source=canvas, watched_events=["click"])
clicks.on_dom_event(clicked)
paint(canvas, 30)
canvas

# %% [markdown]
# Every game is that loop: move, paint, wait.
