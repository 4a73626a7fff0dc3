# %% [markdown]
# # Astronauts vs aliens
#
# <img src="art/preview-astronauts.png" width="190" align="right" style="margin-left: 12px" alt="Astronauts and aliens look out of craters on the moon">
#
# Click the astronauts and aliens to catch them before the time is up. RESPAWN gives you new craters (the round holes).
#
# **Press Start, at the top** (or Run > Run All Cells). Then click the game. Can you catch 50?

# %% tags=["rules", "folded"] id="imports"
# Tools for the game. You can skip this.
from math import ceil, dist, sqrt
from random import choice, sample, uniform
from typing import Any

from gamekit import Game, Mouse, Screen, Thing, World, palette, translate

from challenges.v3.astronauts import challenge

# %% [markdown]
# ## 1. Change a number
#
# Change `ZOOM` from `1` to `2`, and press **Shift+Enter**. Look at the game! Then choose the size that you like.

# %% tags=["rules"] id="settings"
ZOOM = 1  # how big the pictures are
# BEGIN ANSWER 1
ROUND_SECONDS = 20  # how long a round is
# INSTEAD
# ROUND_SECONDS = 30  # how long a round is
# END ANSWER
CRATER_COUNT = 9  # 4 or more
CRATER_RADIUS = 39  # in pixels
THEME = "moon"  # or "garden"

# %% [markdown]
# Try the other settings too, and the sliders under the game. After you change the craters, press **Restart** to see them.
#
# **Challenge 1 ★** The bar at the top turns orange when half of the time is gone. Make that happen after exactly **10 seconds**.

# %%
challenge(1)

# %% [markdown]
# ## 2. Who is in the crater?
#
# A **list** holds many **items** between `[` and `]`. For each crater, the game picks one item from this list.
# Each item has the same chance. `None` means nobody.

# %% tags=["rules"] id="occupants"
# BEGIN ANSWER 2
OCCUPANTS = [None, "astronaut", "alien", "alien"]
# INSTEAD
# OCCUPANTS = [None, "astronaut", "alien"]
# END ANSWER

# %% [markdown]
# **Challenge 2 ★** Change the list, so that **exactly one half** of its items are `"alien"`. **A quarter** must be `"astronaut"`,
# and **a quarter** must be `None`. Press RESPAWN to see it.

# %%
challenge(2)

# %% [markdown]
# ## 3. The time bar
#
# `part_left` says how much time is left: 1 at the start, `1 / 2` in the middle, and 0 at the end. `/` divides.
#
# <img src="art/bar-colors.svg" width="480" alt="The bar is red from 0 to a quarter, orange from a quarter to a half, and green from a half to 1">
#
# `part_left` is a **parameter**: the game gives it a value each time that it calls the function.
# A function stops at the first `return` that it comes to.


# %% tags=["rules"]
def bar_color(part_left: float) -> str:
    if part_left < 1 / 4:
        return "red"
    if part_left < 1 / 2:
        return "orange"
    # BEGIN ANSWER 3
    if part_left > 3 / 4:
        return "blue"
    # END ANSWER
    return "limegreen"


# %% [markdown]
# **Challenge 3 ★★** Make the bar `"blue"`, or another new colour, while **more than 3 / 4** of the time is left. Keep the three old colours.

# %%
challenge(3)

# %% [markdown]
# ## 4. Count from 0
#
# Each item in a list has a number: its **index**. Indexes start at **0**, so `world.craters[2]` is the third crater.
# Each crater has its own `.who`:
#
# <img src="art/crater-boxes.svg" width="480" alt="Four craters, at indexes 0 to 3 of world.craters. Their .who is: alien, None, astronaut, alien. A loop visits them from left to right.">
#
# **Challenge 4 ★** What will this code print?

# %%
challenge(4, "Max")

# %% [markdown]
# ## 5. A loop
#
# `for` makes a **loop**. After `for name in crew:`, the indented lines run once for each item of the list `crew`.
# Each time, `name` is the next item. `append` adds an item to the end of a list.
#
# **Challenge 5 ★★** Put the lines in order, so that they print **Ada**, then **Max**, then **Start!**

# %%
challenge(
    5,
    """
crew = ["Ada"]
crew.append("Max")
for name in crew:
    print(name)
print("Start!")
""",
)

# %% [markdown] tags=["core-end"]
# **✔ That was the main part.** If you still have time, go on.

# %% [markdown]
# ## 6. A list of craters
#
# This loop makes a crater at each place, and adds it to the list `world.craters`.


# %% tags=["rules"]
def respawn(world: World) -> None:
    places = random_places(world)
    world.craters = []  # an empty list
    for place in places:
        crater = new_crater(world, place)
        crater.who = choice(OCCUPANTS)  # who is in it
        world.craters.append(crater)
    # BEGIN ANSWER 6
    world.craters[0].who = "astronaut"
    # END ANSWER


# %% [markdown]
# **Challenge 6 ★★** After the loop, add a line that puts an `"astronaut"` in the **first** crater of the list. Then no new board is ever empty.
# Start it with 4 spaces, like `for`. To help you: `world.craters[2].who` says who is in the third crater.

# %%
challenge(6)

# %% [markdown] tags=["lesson-end"]
# ---
#
# **⏰ The first 45 minutes end here.** Press **My work > Save my work** (or File > Download). For your teacher, press **Hand in**.
# Next time, press **Start**.
#
# ---

# %% [markdown]
# ## 7. What the game remembers
#
# All that a game remembers is its **state**. It is in `world`. `start` sets it up, and `catch` changes it.
# `+= 1` adds 1 to a variable, and `-= 1` takes 1 away.


# %% tags=["rules"]
def start(world: World) -> None:
    world.astronauts = 0
    world.aliens = 0
    world.time_used = 0  # in seconds
    world.points = 0
    respawn(world)


# %% tags=["rules"]
def catch(world: World, crater: Thing) -> None:
    sparks(world, crater)
    give_points(world, crater.who)
    if crater.who == "astronaut":
        world.astronauts += 1
        # BEGIN ANSWER 7
        world.time_used -= 0.5
        # END ANSWER
    else:
        world.aliens += 1
    crater.who = None  # so nobody counts twice


# %% [markdown]
# **Challenge 7 ★★** Each **astronaut** that you catch makes the round **half a second** longer. Aliens give no time.
# In Python, a half is `0.5`.
# The round ends when `world.time_used` gets to `ROUND_SECONDS`. Leave `ROUND_SECONDS` as it is.

# %%
challenge(7)

# %% [markdown]
# ## 8. Your own loop
#
# The game has a radar, but it does not work yet. It appears next to RESPAWN when `count_aliens` returns more than 0.
#
# To look into every crater, start a loop with `for crater in world.craters:`. Inside the loop, `crater.who` is
# `"alien"`, `"astronaut"` or `None`.


# %% tags=["rules"]
def count_aliens(world: World) -> int:
    total = 0
    # BEGIN ANSWER 8
    for crater in world.craters:
        if crater.who == "alien":
            total += 1
    # END ANSWER
    return total


# %% [markdown]
# **Challenge 8 ★★** Write a loop above `return`. It must add 1 to `total` for **each alien** that is in a crater now.

# %%
challenge(8)

# %% [markdown]
# ## 9. Find the bug
#
# An astronaut should give **5** points, and an alien **2**. But this cell has a bug.

# %% tags=["rules"] id="points"
SHOW_POINTS = False


def give_points(world: World, who: str) -> None:
    if who == "astronaut":
        world.points += 5
    # BEGIN ANSWER 9
    else:
        world.points += 2
    # INSTEAD
    # world.points += 2
    # END ANSWER


# %% [markdown]
# **Challenge 9 ★★** Mend the bug.
#
# 1. Change `False` to `True`, and run the cell.
# 2. Press **Restart**, and catch one astronaut. How many points do you get?
# 3. Ask the game **why**. Press **Rewind**, and click the value of `world.points` in the table.

# %%
challenge(9)

# %% [markdown] tags=["core-end"]
# **✔ That was the main part.** If you still have time, go on.

# %% [markdown]
# ## 10. The clock
#
# The game calls `update` 60 times a second. `dt` is the time since the last call. All these small steps add up to a round.
#
# In `update`, the question `if world.every(5):` says yes once every 5 seconds.


# %% tags=["rules"]
def update(world: World, dt: float) -> None:
    world.time_used += dt
    if world.time_used >= ROUND_SECONDS:
        time_is_up(world)
    # BEGIN ANSWER 10
    if world.every(2):
        for crater in world.craters:
            crater.who = choice(OCCUPANTS)
    # END ANSWER


# %% [markdown]
# **Challenge 10 ★★★** **Every 2 seconds**, pick again who is in each crater, at random. The craters must stay where they are.

# %%
challenge(10)

# %% [markdown]
# ## 11. Your own function
#
# `pass` does nothing. It only keeps the place of the lines that you will write.
#
# `if crater.who:` says yes for an astronaut or an alien, and no for `None`.


# %% tags=["rules"]
def count_left(world: World) -> Any:
    # BEGIN ANSWER 11
    total = 0
    for crater in world.craters:
        if crater.who:
            total += 1
    return total
    # INSTEAD
    # pass
    # END ANSWER


# %% [markdown]
# **Challenge 11 ★★★** Write the function. It must return how many craters have **somebody** in them.

# %%
challenge(11)

# %% [markdown]
# ## 12. A click
#
# `click` asks each crater in turn: is somebody in you, `and` is the mouse on you?


# %% tags=["rules"]
def click(world: World, mouse: Mouse) -> None:
    for crater in world.craters:
        if crater.who and crater.touches(mouse):
            catch(world, crater)
            # BEGIN ANSWER 12
            if count_left(world) == 0:
                respawn(world)
            # END ANSWER
            return  # stop looking
    world.ripple(mouse.x, mouse.y)  # just a ring


# %% [markdown]
# **Challenge 12 ★★★** When **nobody is left** on the board after a catch, the game must make new craters for you.
# Your `count_left(world)` counts who is left, so solve challenge 11 first. `respawn(world)` makes new craters.

# %%
challenge(12)

# %% [markdown] tags=["lesson-end"]
# ---
#
# **⏰ The second 45 minutes end here.** Let a friend play your game! Press **My work > Save my work**. For your teacher, press **Hand in**.
#
# Still stuck after all the hints? See the [answers](solutions/02_astronauts_vs_aliens.ipynb).
#
# Finished? Try the extras at the end
# of this page, or the next game: [Word search](03_word_search.ipynb).
#
# ---
#
# ## The rest of the game
#
# You do not need to read this code. To look inside, click a grey line.

# %% tags=["rules", "folded", "began"] id="themes"
# Themes: pictures, names and colours
THEMES: dict[str, dict[str, Any]] = {
    "moon": {
        "astronaut": {"name": translate("Astronauts"), "picture": "art/astronaut.svg", "color": palette.SKY},
        "alien": {"name": translate("Aliens"), "picture": "art/alien.svg", "color": palette.MINT},
        "backdrop": "art/space.svg",
        "board": "art/moon.svg",
        "crater": "darkgrey",
    },
    "garden": {
        "astronaut": {"name": translate("Bunnies"), "picture": "art/bunny.svg", "color": "pink"},
        "alien": {"name": translate("Hedgehogs"), "picture": "art/hedgehog.svg", "color": "orange"},
        "backdrop": "art/garden.svg",
        "board": "art/meadow.svg",
        "crater": "burlywood",
    },
}


def look_of(who: str) -> Any:
    if who not in ("astronaut", "alien"):
        raise ValueError(translate(f'A crater can hold "astronaut", "alien" or None, but not {who!r}.'))
    return THEMES[THEME][who]


# %% tags=["rules", "folded", "began"]
# A new crater, sparks, and the end of a round
def new_crater(world: World, place: tuple[float, float]) -> Thing:
    x, y = place
    return Thing(x, y, 2 * CRATER_RADIUS, round=True, who=None, made_at=world.time)


def sparks(world: World, crater: Thing) -> None:
    text = "" if SHOW_POINTS else "+1"  # one more on a counter, which is not one point
    world.pop(crater.x, crater.y, look_of(crater.who)["color"], text)
    world.sound("coin" if crater.who == "astronaut" else "laser")


def counter(world: World, who: str) -> str:
    number = world.astronauts if who == "astronaut" else world.aliens
    return f"{look_of(who)['name']}: {number}"


def time_is_up(world: World) -> None:
    both = counter(world, "astronaut") + "\n" + counter(world, "alien")
    world.sound("win")
    world.finish(translate("Time is up!"), both, icon="art/trophy.svg")


# %% tags=["rules", "folded"] id="draw"
# Drawing the screen: bar, board, counters, button
MARGIN = 20
BAR_TOP, BAR_HEIGHT = 12, 22
BOARD_TOP = 44
PANEL_HEIGHT = 116  # the counters and the button


def board_size(world: World) -> tuple[float, float]:
    return world.width - 2 * MARGIN, world.height - BOARD_TOP - PANEL_HEIGHT


def draw(world: World, screen: Screen) -> None:
    middle, theme = screen.width / 2, THEMES[THEME]
    board_width, board_height = board_size(world)
    screen.image(0, 0, screen.width, screen.height, theme["backdrop"])
    screen.image(MARGIN, BOARD_TOP, board_width, board_height, theme["board"])
    for crater in world.craters:
        draw_crater(screen, crater, theme["crater"])
    for crater in world.craters:
        if crater.who:
            draw_character(world, screen, crater)
    draw_counter(world, screen, "astronaut", MARGIN)
    draw_counter(world, screen, "alien", middle + MARGIN)
    screen.button(middle - 130, screen.height - 55, 260, 44, translate("RESPAWN"), respawn)
    draw_points(world, screen)
    draw_radar(world, screen)
    draw_bar(world, screen)


# %% tags=["rules", "folded"]
# Drawing the bar and the craters
def draw_bar(world: World, screen: Screen) -> None:
    seconds_left = max(0, ROUND_SECONDS - world.time_used)
    part_left = min(1, seconds_left / ROUND_SECONDS) if ROUND_SECONDS > 0 else 0
    width = screen.width - 2 * MARGIN
    screen.rect(MARGIN, BAR_TOP, width, BAR_HEIGHT, palette.INK, outline=palette.PAPER, corner=8)
    screen.rect(MARGIN, BAR_TOP, width * part_left, BAR_HEIGHT, bar_color(part_left), corner=8)
    middle = BAR_TOP + BAR_HEIGHT / 2
    screen.text(screen.width / 2, middle, ceil(seconds_left), palette.PAPER, 20, outline=palette.INK)


def draw_crater(screen: Screen, crater: Thing, color: str) -> None:
    x, y, radius, rim = crater.x, crater.y, crater.width / 2, 4
    screen.circle(x, y, radius - rim / 2, color, outline="black", thickness=rim)
    screen.circle(x, y, 0.75 * radius, palette.INK, opacity=0.45)  # the hole
    screen.circle(x, y + 0.12 * radius, 0.62 * radius, color, opacity=0.45)  # light on its floor


def draw_character(world: World, screen: Screen, crater: Thing) -> None:
    grown = min(1, 0.7 + 2 * (world.time - crater.made_at))  # new ones pop up
    size = 0.85 * crater.width * ZOOM * (1 if screen.reduced_motion else grown)
    screen.image(crater.x - size / 2, crater.y - size / 2, size, size, look_of(crater.who)["picture"])


# %% tags=["rules", "folded"]
# Drawing the counters, the points and the radar
def draw_counter(world: World, screen: Screen, who: str, x: float) -> None:
    y, width = screen.height - PANEL_HEIGHT + 30, screen.width / 2 - 2 * MARGIN
    screen.rect(x, y - 21, width, 42, palette.INK, outline=look_of(who)["color"], corner=21)
    screen.image(x + 12, y - 18, 36, 36, look_of(who)["picture"])
    screen.text(x + 58, y, counter(world, who), palette.PAPER, align="left", width=width - 70, announce=True)


def draw_points(world: World, screen: Screen) -> None:
    if SHOW_POINTS:
        text = translate(f"Points: {world.points}")
        screen.text(MARGIN, screen.height - 33, text, palette.SUN, align="left", outline=palette.INK)


def draw_radar(world: World, screen: Screen) -> None:
    total = count_aliens(world)
    if total:
        x, y, color = screen.width - MARGIN, screen.height - 33, look_of("alien")["color"]
        screen.text(x, y, translate(f"Radar: {total}"), color, align="right", outline=palette.INK)


# %% tags=["rules", "folded"]
# Finding room for the craters: pack the board
def limits(world: World) -> tuple[float, float, float, float]:
    # How far the middle of a crater may go: left, right, top and bottom.
    width, height = board_size(world)
    left, top = MARGIN + CRATER_RADIUS, BOARD_TOP + CRATER_RADIUS
    return left, MARGIN + width - CRATER_RADIUS, top, BOARD_TOP + height - CRATER_RADIUS


def honeycomb(world: World, rows: int) -> list[tuple[float, float]]:
    left, right, top, bottom = limits(world)
    diameter = 2 * CRATER_RADIUS
    down = (bottom - top) / (rows - 1)
    aside = sqrt(max(0, diameter**2 - down**2))  # Pythagoras: every second row moves aside to fit
    places, furthest = [], 1.0
    for row in range(rows):
        x = aside * (row % 2)
        while left + x <= right and top <= bottom:
            places.append((x, row * down))
            furthest = max(furthest, x)
            x += max(diameter, 2 * aside)
    stretch = (right - left) / furthest  # share out the free room, so that the craters can move
    return [(left + x * stretch, top + y) for x, y in places]


# %% tags=["rules", "folded"]
# Finding room for the craters: pick and shake
def pick_places(world: World) -> list[tuple[float, float]]:
    if CRATER_COUNT < 4 or CRATER_RADIUS < 15:
        raise ValueError(translate("CRATER_COUNT must be 4 or more, and CRATER_RADIUS 15 or more."))
    _, height = board_size(world)
    most_rows = max(2, int(height / CRATER_RADIUS) - 1)
    tightest = max([honeycomb(world, rows) for rows in range(2, most_rows + 1)], key=len)
    if len(tightest) < CRATER_COUNT:
        raise ValueError(translate(f"CRATER_COUNT is too big. At this size I can fit {len(tightest)}."))
    return sample(tightest, CRATER_COUNT)


def is_free(world: World, x: float, y: float, others: list[tuple[float, float]]) -> bool:
    left, right, top, bottom = limits(world)
    on_board = left <= x <= right and top <= y <= bottom
    return on_board and all(dist((x, y), other) >= 2 * CRATER_RADIUS for other in others)


def random_places(world: World) -> list[tuple[float, float]]:
    places = pick_places(world)
    for reach in [200, 60, 20, 6, 2, 1] * 4:  # big moves, then small ones, four times
        for _ in range(CRATER_COUNT):
            x, y = places.pop(0)
            new_x, new_y = x + uniform(-reach, reach), y + uniform(-reach, reach)
            if is_free(world, new_x, new_y, places):
                x, y = new_x, new_y
            places.append((x, y))
    return places


# %% tags=["game"]
game = Game(start, draw, update=update, click=click)
game.beside()

# %% [markdown] tags=["extras"]
# ---
#
# # Extras
#
# ## Sliders
#
# This cell makes the sliders under the game. The numbers in brackets are the two ends of a slider.

# %%
game.sliders("ZOOM", CRATER_COUNT=(4, 20))

# %% [markdown]
# ## Go back in time
#
# Play for ten seconds. Press **Rewind** under the game, drag **Time**, and watch the table. What changes all the time?
# What changes only when you catch somebody? Why is the colour of the bar not there?
#
# <details><summary>Answer</summary>
#
# `world.time_used` changes all the time. Only a catch changes a counter, or the points. The game calculates the colour
# from `world.time_used`, so it does not need to remember it.
#
# </details>
#
# ## The same clicks, new rules
#
# Play a round to its end. Then move the `CRATER_COUNT` slider. How many would the very same clicks
# catch on that board? Guess, and run this cell to see.

# %%
game.replay()

# %% [markdown]
# ## Let a robot play
#
# The robot clicks three times a second, and its hand shakes a little. `aim` tells it where to click.


# %%
def aim(world: World) -> Any:
    for crater in world.craters:
        if crater.who:
            return crater.x, crater.y
    return translate("RESPAWN")


def total_caught(world: World) -> Any:
    return world.astronauts + world.aliens


# %% [markdown]
# Now it plays with 4 craters, and then with 12. Each dot is what it caught in 15 seconds. Do more craters help it? Why?
#
# Do small craters make the game harder? Put `CRATER_RADIUS=[39, 15]` in place of `CRATER_COUNT=[4, 12]`.
# Then add `, error=12` after it, to make the hand shake more.

# %%
game.simulate(aim, total_caught, rounds=4, seconds=15, CRATER_COUNT=[4, 12])

# %% [markdown]
# <details><summary>Answer</summary>
#
# They help until you solve challenge 12: with 4 craters, it spends more clicks on RESPAWN. After that, they hardly matter.
# Small craters are harder only for a hand that shakes a lot.
#
# </details>
#
# ## How the craters find room
#
# `random_places` packs the board with circles, as close as they fit. It picks some of them. Then it shakes
# them, but never lets two overlap.
#
# <img src="art/crater-places.svg" width="520" alt="Three steps: pack the board with circles, pick a few of them, then shake those to random places">
#
# How many craters fit? Set `CRATER_COUNT = 100`, and press RESPAWN. The game tells you. Try that many!
#
# ## Make it yours
#
# - **Your own theme.** In `THEMES`, copy `"garden"` and give the copy a new name. Try `"art/fox.svg"` and `"art/ghost.svg"`,
#   or put your own pictures in the `art` folder.
# - **Your own sounds.** In `sparks`, try `"jump"` or `"boom"`.
# - **Shrinking craters.** In `update`, make each `crater.width` and `crater.height` a little smaller, down to 30.
#
# Next game: [Word search](03_word_search.ipynb)
