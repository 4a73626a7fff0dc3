# %% [markdown]
# # Falling ball
#
# <img src="art/preview-ball.png" width="190" align="right" style="margin-left: 12px" alt="A ball with a face flies across an evening sky">
#
# Click the ball to knock it off the side before it lands. Then change the rules of the game!
#
# **Press Start, at the top** (or Run > Run All Cells). Then click the game, pick SIMPLE, and press START GAME.

# %% tags=["rules", "folded"] id="imports"
# Tools for the game. You can skip this.
from math import dist, sin
from random import choice, randint, uniform
from typing import Any

from gamekit import Game, Mouse, Screen, World, palette, translate

from challenges.v3.falling_ball import challenge

# %% [markdown]
# ## 1. Change a number
#
# The grey box below is a **cell** with Python code. Click in it, and change `60` to `100`.
# Hold **Shift** and press **Enter** to run the cell. Look at the ball!

# %% tags=["rules"] id="settings"
# BEGIN ANSWER 1
RADIUS = 90  # from the middle of the ball to its edge
# INSTEAD
# RADIUS = 60  # from the middle of the ball to its edge
# END ANSWER
JUMP = 130  # how far a click moves the ball
TARGET_SCORE = 5  # points that win the game

# %% [markdown]
# `RADIUS` is a **variable**: a name for the value after `=`. Python skips the words after `#`.
# Sizes are in **pixels**, the small dots on your screen.
#
# The **slider** under the game changes `JUMP` while you play. Try it! **Keep** writes its number in the cell.
#
# **Challenge 1 ★** Make the SIMPLE ball exactly **180 pixels wide**, from side to side.
# Change the cell above, and run it. The card below checks your game for you.

# %%
challenge(1)

# %% [markdown]
# ## 2. Think like Python
#
# Python runs lines from top to bottom. `=` is an **assignment**: it gives a variable a value. `print` shows a value.
# `+` adds, `-` takes away, and `*` means "times". As in maths, `*` comes before `+`.
#
# **Challenge 2 ★** What will this code print? Type your answer in the card.

# %%
challenge(2, "80")

# %% [markdown]
# ## 3. Faster and faster
#
# The game does that same sum with your score, which is `world.score`. `world` holds all that the game remembers.
#
# `def` gives the sum a name. That makes a **function**. `return` gives its answer back to the game.

# %% tags=["rules"] id="speed"
# BEGIN ANSWER 3
START_SPEED = 30  # pixels a second
SPEED_UP = 20  # extra speed for each point
# INSTEAD
# START_SPEED = 50  # pixels a second
# SPEED_UP = 10  # extra speed for each point
# END ANSWER


def ball_speed(world: World) -> float:
    speed: float = START_SPEED + SPEED_UP * world.score
    return speed


# %% [markdown]
# **Challenge 3 ★** Make `START_SPEED` **30**. Then find the `SPEED_UP` that gives a speed of **90** at 3 points.
# Try a number, run the cell, and read the card.

# %%
challenge(3)

# %% [markdown]
# ## 4. Your own words
#
# Text goes in quotes: `"Wow!"`. A **list** holds many **items**, with commas between them: `["Wow!", "Yes!"]`.
# When you score, the game says something nice: a cheer. `choice` picks it from the list `PRAISE`, at random.

# %% tags=["rules"] id="praise"
PRAISE = [
    translate("Great shot!"),
    translate("Well done!"),
    translate("Brilliant!"),
    # BEGIN ANSWER 4
    translate("Wow!"),
    translate("Too easy!"),
    # END ANSWER
]


def pick_cheer() -> str:
    return choice(PRAISE)


# %% [markdown]
# **Challenge 4 ★** Add **two cheers of your own** to the list. Then play, and see them.

# %%
challenge(4)

# %% [markdown]
# ## 5. If
#
# An `if` **statement** asks a question: a **condition**. Its line ends with `:`. The lines under it have an **indent**:
# four more spaces. They run only when the answer is yes.
#
# `>` means "more than", and `<` means "less than". `>=` means "at least", and `<=` means "at most".
#
# **Challenge 5 ★** Put the lines in order. 3 points are too few to win, so they must print only **Play on!**
# Drag a line to the right to indent it.

# %%
challenge(
    5,
    translate("""
score = 3
if score >= 5:
    print("You win!")
print("Play on!")
"""),
)

# %% [markdown] tags=["core-end"]
# **✔ That was the main part.** If you still have time, go on.

# %% [markdown]
# ## 6. Against the clock
#
# This is the game's own `if`. It asks whether you have won.


# %% tags=["rules"]
def check_end(world: World) -> None:
    if world.score >= TARGET_SCORE:
        win(world)
    # BEGIN ANSWER 6
    if world.seconds > 60:
        world.finish(translate("Too slow!"))
    # END ANSWER


# %% [markdown]
# **Challenge 6 ★★** Add a second `if` at the end. When `world.seconds` is **more than 60**,
# end the game with `world.finish("Too slow!")`. Both `if` lines must start with 4 spaces. **Backspace** takes away extra ones.
#
# Made a mistake? Everybody does. **Ctrl+Z** takes back your typing, and "How this cell began" shows the first version.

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
# ## 7. Where is the ball?
#
# <img src="art/ball-xy.svg" width="300" alt="x goes from 0 on the left to 640 on the right. y goes from 0 at the top to 440 at the bottom.">
#
# `world.x` and `world.y` are the ball's **coordinates**. `world.y` counts from the **top**, so it grows as the ball falls.
# The game **calls** the function `score_ball` when the ball goes off the side.


# %% tags=["rules"]
def score_ball(world: World) -> None:
    points = 1
    # BEGIN ANSWER 7
    if world.y > 300:
        points = 2
    # END ANSWER
    world.score = world.score + points
    celebrate(world, points)  # sparks and a cheer
    new_ball(world)


# %% [markdown]
# **Challenge 7 ★★** Give **2 points** for a ball that goes out when `world.y` is **more than 300**.
# Other balls still give 1, so keep `points = 1`, and write under it. Step 5 shows how to write an `if`.

# %%
challenge(7)

# %% [markdown]
# ## 8. Yes or no
#
# `==` asks "are these the same?". The lines under `else` run when the answer to `if` is no.
#
# **Challenge 8 ★** What will this code print?

# %%
challenge(8, "6")

# %% [markdown]
# ## 9. Find the bug
#
# A **bug** is a mistake in a program. This cell counts your points in a row, and it has one.
#
# `True` means yes, and `False` means no. In a text with `f` before it, `{ }` puts in a value: `f"Best: {world.best}"`.

# %% tags=["rules"] id="streak"
SHOW_STREAK = False


def count_point(world: World) -> None:
    world.streak = world.streak + 1
    if world.streak > world.best:
        world.best = world.streak


def count_miss(world: World) -> None:
    # BEGIN ANSWER 9
    world.streak = 0
    # INSTEAD
    # world.best = 0
    # END ANSWER


def streak_text(world: World) -> str:
    return translate(f"In a row: {world.streak}   Best: {world.best}")


# %% [markdown]
# **Challenge 9 ★★** After a miss, "In a row" must be 0, and "Best" must stay. Mend the bug.
#
# 1. Change `False` to `True`, and run the cell.
# 2. Score a point, and then let a ball fall. What goes wrong?
# 3. Ask the game **why**. Press **Rewind**, and click the value of `world.best` in the table.

# %%
challenge(9)

# %% [markdown]
# ## 10. Roll the dice
#
# `randint(1, 6)` gives a random number from 1 to 6, like a dice. So `if randint(1, 6) == 6:` says yes about one time in six.
# With `or` between two conditions, one yes is enough.


# %% tags=["rules"]
def jump(world: World, direction: int) -> None:
    ouch(world)  # a face and a sound
    length = usual_jump(world)  # in SIMPLE, this is JUMP
    # BEGIN ANSWER 10
    if randint(1, 4) == 4:
        length = length * 2
    # END ANSWER
    world.x = world.x + direction * length
    if world.x < 0 or world.x > world.width:  # off the side?
        score_ball(world)


# %% [markdown]
# **Challenge 10 ★★** At random, about **one jump in four** must go **twice as far**. Change its `length` before the ball moves.

# %%
challenge(10)

# %% [markdown] tags=["core-end"]
# **✔ That was the main part.** If you still have time, go on.

# %% [markdown]
# ## 11. Left or right?
#
# The game calls `click` each time you click.
# For now, the `direction` of a jump is just luck. It is a number: `-1` is left, and `1` is right.


# %% tags=["rules"]
def click(world: World, mouse: Mouse) -> None:
    if is_on_ball(world, mouse):
        # BEGIN ANSWER 11
        if mouse.x < world.x:  # noqa: SIM108
            direction = 1
        else:
            direction = -1
        # INSTEAD
        # direction = choice([-1, 1])  # -1 left, 1 right
        # END ANSWER
        jump(world, direction)
    else:
        world.ripple(mouse.x, mouse.y)  # just a ring


# %% [markdown]
# **Challenge 11 ★★★** Let the player aim. A click on the **left** half of the ball sends it **right**.
# A click on the **right** half sends it **left**. The click is at `mouse.x`, and the middle of the ball is at `world.x`.

# %%
challenge(11)

# %% [markdown]
# ## 12. Three lives
#
# The game calls `miss` when the ball falls past the bottom. `world.missed` counts those balls.
# Step 9 shows how to put a number into a text.


# %% tags=["rules"]
def miss(world: World) -> None:
    world.missed = world.missed + 1
    # BEGIN ANSWER 12
    lives = 3 - world.missed
    splat(world, translate(f"Lives left: {lives}"))
    if lives == 0:
        world.finish(translate("No lives left!"))
    # INSTEAD
    # splat(world, translate("You missed it!"))  # shows this text
    # END ANSWER
    new_ball(world)


# %% [markdown]
# **Challenge 12 ★★★** The player has three lives. After a miss, the text says how many are left, as a number: **2**, then **1**.
# Work it out from `world.missed`.
# The **third** miss ends the game, with `world.finish("No lives left!")`.

# %%
challenge(12)

# %% [markdown] tags=["lesson-end"]
# ---
#
# **⏰ The second 45 minutes end here.** Let a friend play your game! Press **My work > Save my work**. For your teacher, press **Hand in**.
#
# Still stuck after all the hints? See the [answers](solutions/01_falling_ball.ipynb).
#
# Finished? Try the extras at the end
# of this page, or the next game: [Astronauts vs aliens](02_astronauts_vs_aliens.ipynb).
#
# ---
#
# ## The rest of the game
#
# You do not need to read this code. To look inside, click a grey line.

# %% tags=["rules", "folded", "began"] id="variants"
# The three balls, and more settings
COLORS = [palette.MINT, palette.SUN, palette.CORAL, palette.SKY, palette.VIOLET]
DRIFT = 60  # MEDIUM's sideways speed
SWERVE = 170  # CRAZY's top sideways speed
PULSE = 0.3  # how much CRAZY grows and shrinks, from 0 to 0.9
GROUND = 384  # how far down the ground is

# A size of 0.5 means half of RADIUS. Speed and jump work the same way.
VARIANTS: dict[str, dict[str, Any]] = {
    "zero": {"name": translate("SIMPLE"), "size": 1, "speed": 1, "jump": 1},
    "one": {"name": translate("MEDIUM"), "size": 0.75, "speed": 1.35, "jump": 0.8},
    "two": {"name": translate("CRAZY"), "size": 0.6, "speed": 1.6, "jump": 0.65},
}
FACES = {"zero": "art/face-happy.svg", "one": "art/face-cheeky.svg", "two": "art/face-crazy.svg"}
ABOUT = {
    "zero": translate("Big, and\nfalls straight"),
    "one": translate("Small, quick,\nmoves sideways"),
    "two": translate("Turns, grows\nand shrinks!"),
}


# %% tags=["rules", "folded"]
# Starting: the menu, then "get ready", then play
def start(world: World) -> None:
    world.page = "menu"
    world.score = 0
    world.missed = 0
    world.streak = 0
    world.best = 0
    world.seconds = 0
    world.color = None


def get_ready(world: World, variant: str) -> None:
    world.page = "ready"
    world.variant = variant


def start_game(world: World, variant: str) -> None:
    world.page = "playing"
    world.variant = variant
    new_ball(world)
    world.y = 0


def new_ball(world: World) -> None:
    other_colors = [color for color in COLORS if color != world.color]
    world.color = choice(other_colors or COLORS)
    world.x = world.width / 2 + randint(-60, 60)
    world.y = -ball_radius(world)
    world.heading = choice([-1, 1])
    world.ouch = 0


# %% tags=["rules", "folded", "began"]
# The ball's size and its jump
def ball_radius(world: World) -> float:
    radius: float = RADIUS * VARIANTS[world.variant]["size"]
    if world.variant == "two":
        radius = radius * (1 + PULSE * sin(5 * world.seconds))  # sin swings between -1 and 1
    return radius


def is_on_ball(world: World, mouse: Mouse) -> bool:
    if world.page != "playing":
        return False
    return mouse.distance_to(world.x, world.y) < ball_radius(world)


def usual_jump(world: World) -> float:
    length: float = JUMP * VARIANTS[world.variant]["jump"]
    if world.variant == "two":
        length = length * uniform(0.5, 1.5)
    return length


# %% tags=["rules", "folded"]
# Falling: update runs 60 times a second
def update(world: World, dt: float) -> None:
    if world.page == "playing":
        world.seconds = world.seconds + dt  # dt is 1/60 of a second
        world.ouch = max(0, world.ouch - dt)
        world.y = world.y + ball_speed(world) * VARIANTS[world.variant]["speed"] * dt
        if world.variant == "one":
            slide(world, world.heading * DRIFT * dt)
        if world.variant == "two":
            slide(world, world.heading * SWERVE * sin(3 * world.seconds) * dt)
        if world.y - ball_radius(world) > GROUND:
            count_miss(world)
            miss(world)
        check_end(world)


def slide(world: World, step: float) -> None:
    radius = ball_radius(world)
    hits_left = step < 0 and world.x + step < radius
    hits_right = step > 0 and world.x + step > world.width - radius
    if hits_left or hits_right:
        world.heading = -world.heading  # only a click can take the ball off the side
    else:
        world.x = world.x + step


# %% tags=["rules", "folded", "began"]
# Sparks, sounds and messages
def ouch(world: World) -> None:
    world.pop(world.x, world.y, world.color)
    world.sound("pop")
    world.old_x = world.x
    world.ouch = 0.5  # seconds of making a face


def celebrate(world: World, points: int) -> None:
    count_point(world)
    edge = 30 if world.x < 0 else world.width - 30
    world.pop(edge, world.y, palette.SUN, f"+{points}")
    world.sound("coin")
    world.say(pick_cheer(), y=GROUND - 50, icon="art/star.svg")


def splat(world: World, text: str) -> None:
    world.pop(world.x, GROUND, world.color)
    world.sound("wrong")
    world.say(text, y=GROUND - 50, icon="art/cross.svg")


def win(world: World) -> None:
    world.x, world.y = 70, GROUND - 50  # the ball comes to see the cup
    title = translate(f"You won in {round(world.seconds)} s!")
    reason = translate(
        "You reached the target: {n} point.", "You reached the target: {n} points.", n=TARGET_SCORE
    )
    buttons = {translate("START GAME"): (start_game, world.variant), translate("MENU"): None}
    world.sound("win")
    world.finish(title, reason, buttons=buttons, icon="art/trophy.svg")


# %% tags=["rules", "folded"]
# Drawing the game, from back to front
def draw(world: World, screen: Screen) -> None:
    if world.page == "menu":
        draw_menu(screen)
        return
    screen.image(0, 0, screen.width, GROUND, "art/sky.svg")
    screen.image(0, 0, 44, GROUND, "art/exit.svg")
    screen.image(screen.width - 44, 0, 44, GROUND, "art/exit.svg", angle=180)
    radius, face = ball_radius(world), FACES.get(world.variant, FACES["zero"])
    if world.page == "ready":
        draw_ball(screen, 320, max(95, radius), radius, palette.CORAL, face)
        how = translate("Click each falling ball\nto knock it off the side!")
        screen.text(320, 228, how, palette.PAPER, outline=palette.INK)
        screen.button(205, 285, 230, 60, translate("START GAME"), start_game, world.variant)
    else:
        if world.ouch > 0:
            face = "art/face-ouch.svg"
        if world.ouch > 0 and not screen.reduced_motion:
            screen.line(world.old_x, world.y, world.x, world.y, world.color, radius, opacity=world.ouch)
        draw_ball(screen, world.x, world.y, radius, world.color, face)
    draw_score(world, screen)


def draw_ball(screen: Screen, x: float, y: float, radius: float, color: str, face: str) -> None:
    screen.circle(x, y, radius, color)
    screen.image(x - radius, y - radius, 2 * radius, 2 * radius, face)


# %% tags=["rules", "folded"]
# Drawing the score and the menu
def draw_score(world: World, screen: Screen) -> None:
    screen.rect(0, GROUND, screen.width, screen.height - GROUND, palette.INK)
    screen.button(12, GROUND + 6, 100, 40, translate("MENU"), start, color=palette.SKY)
    screen.text(160, GROUND + 27, f"{int(world.seconds)} s", palette.PAPER, 20)
    text = translate(f"Score: {world.score} / {TARGET_SCORE}")
    screen.text(320, GROUND + 27, text, palette.SUN, 28, announce=True)
    screen.text(625, GROUND + 27, VARIANTS[world.variant]["name"], palette.SKY, align="right")
    if SHOW_STREAK:
        screen.text(320, 22, streak_text(world), palette.PAPER, 22, outline=palette.INK)


def draw_menu(screen: Screen) -> None:
    screen.image(0, 0, screen.width, screen.height, "art/sky.svg")
    room = 600 / len(VARIANTS)
    for place, (variant, look) in enumerate(VARIANTS.items()):
        x = 20 + room * (place + 0.5)
        radius = 0.75 * min(RADIUS, 90) * look["size"]
        screen.button(
            x - room / 2 + 8, 150, room - 16, 256, look["name"], get_ready, variant, color=palette.PAPER
        )
        face = FACES.get(variant, FACES["zero"])
        draw_ball(screen, x, 254 - radius, radius, COLORS[place % len(COLORS)], face)
        screen.text(x, 326, ABOUT.get(variant, ""), palette.NIGHT, 20, width=room - 30)
    screen.text(320, 55, translate("FALLING BALL"), palette.SUN, 52, outline=palette.INK)
    screen.text(320, 108, translate("Pick your ball"), palette.PAPER, outline=palette.INK, announce=True)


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
# This cell makes the slider under the game. Add `"TARGET_SCORE"` or `"DRIFT"` to it, after a comma.

# %%
game.sliders("JUMP")

# %% [markdown]
# ## Go back in time
#
# Play for a few seconds. Press **Rewind** under the game, and drag **Time**. The table shows every variable in `world`
# at that moment. Which ones change when you hit the ball? Press **Rewind** again to close it.
#
# ## The same clicks, new rules
#
# Play a game. Then move the `JUMP` slider. Would the very same clicks still win?
# Run this cell to see.

# %%
game.replay()

# %% [markdown]
# ## Let a robot play
#
# The robot clicks three times a second, and its hand shakes a little. `aim` tells it where to click.

# %%
ROBOT_PLAYS = "zero"  # "zero" SIMPLE, "one" MEDIUM, "two" CRAZY


def aim(world: World) -> Any:
    if world.page == "menu":
        return VARIANTS[ROBOT_PLAYS]["name"]
    if world.page == "ready":
        return translate("START GAME")
    if 0 < world.y < GROUND - 50:
        return world.x, world.y
    return None  # wait for the next ball


def percent_scored(world: World) -> float:
    balls = max(1, world.score + world.missed)
    return 100 * world.score / balls  # type: ignore[no-any-return]


# %% [markdown]
# Now it plays one game with a long jump, and one with a short one. Each dot is one game, and shows what percent of the
# balls it scored. One game may be luck, so change `rounds=1` to `rounds=6`. Why are the dots not all the same?
#
# Put `RADIUS=[60, 30]` in place of `JUMP=[130, 80]`. What matters more to the robot: the jump or the size?

# %%
game.simulate(aim, percent_scored, rounds=1, JUMP=[130, 80])

# %% [markdown]
# <details><summary>Answer</summary>
#
# The jumps are random, so each game is different. The jump matters much more. Two random jumps often undo each other,
# so half the `JUMP` needs about four times as many clicks.
#
# </details>
#
# ## Make it yours
#
# These ideas change the grey lines under "The rest of the game".
#
# - **Your colours.** Put `"gold"`, `"lime"` and `"hotpink"` in `COLORS`.
# - **A new face.** Put `"art/alien.svg"` in `FACES`.
# - **New sounds.** In `ouch`, try `"boom"` or `"laser"`.
# - **A fourth ball.** Add a line for `"three"` to `VARIANTS`. The menu makes room for it.
# - **A shrinking ball.** In `ball_radius`, take away 5 pixels for each point.
# - **A bonus star.** Knock the ball into a star for an extra point. Let's build this one together.
#
# ### A bonus star, step by step
#
# For any new idea, ask three questions. **What must the game remember?** Where the star is.


# %%
def move_star(world: World) -> None:
    world.star_x = world.width - world.star_x  # swap sides
    world.star_y = randint(120, 320)


def star_start(world: World) -> None:
    start(world)  # all that the usual game does
    world.star_x = choice([100, 540])
    move_star(world)


# %% [markdown]
# **What must it decide?** If the ball touches the star. `dist` gives the distance between two places.


# %%
def star_update(world: World, dt: float) -> None:
    if world.page == "playing":
        star = world.star_x, world.star_y
        if dist((world.x, world.y), star) < ball_radius(world):
            world.score = world.score + 1
            world.pop(world.x, world.y, "gold", "+1")
            world.sound("powerup")
            move_star(world)
    update(world, dt)


# %% [markdown]
# **What must the player see?** The star, on top of the usual picture. Give the new rules to `Game`, and play!


# %%
def star_draw(world: World, screen: Screen) -> None:
    draw(world, screen)
    if world.page == "playing":
        x, y = world.star_x - 24, world.star_y - 24
        screen.image(x, y, 48, 48, "art/star.svg")


# %%
star_game = Game(star_start, star_draw, update=star_update, click=click)
star_game

# %% [markdown]
# Next game: [Astronauts vs aliens](02_astronauts_vs_aliens.ipynb)
