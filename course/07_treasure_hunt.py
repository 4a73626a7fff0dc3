# %% [markdown] needs=[1]
# # Treasure hunt
#
# <img src="art/preview-treasure.png" width="190" align="right" style="margin-left: 12px" alt="A parrot beside an island of 100 squares">
#
# The treasure is under one of 100 squares. Can you find it in 7 digs? Then write your own guessing game, and a robot that always wins.
#
# **Press Start, at the top** (or Run > Run All Cells). Click the game, and dig. The parrot will help you.

# %% tags=["rules", "folded"] id="imports"
# Tools for the game. You can skip this.
from collections.abc import Callable
from contextlib import suppress
from random import randint

from gamekit import Game, Mouse, Screen, TextGame, World, palette, translate

from challenges.v3.treasure_hunt import challenge

# %% [markdown]
# ## 1. Text or number?
#
# `print(7)` shows 7. Every value has a **type**. `7` is a whole number: an `int`. `"7"` is text: a **string**, or `str`.
# `+` adds numbers, but it joins strings.
#
# **Challenge 1 ★** What will this code print?

# %%
challenge(1, "5 23")

# %% [markdown]
# ## 2. Your first function
#
# `input` asks a question, and returns what the player types. `pass` means "do nothing": replace it with your own lines.
# Keep the 4 spaces before each line: the **indent**.
#
# ```python
# pet = input("What is your pet? ")
# print(f"I like your {pet}!")
# ```
#
# **Challenge 2 ★** Ask for the player's **name**. Then print a greeting with that name in it. Run the cell, and try it in the dark box.


# %%
def greet() -> None:
    # BEGIN ANSWER 2
    name = input(translate("What is your name? "))
    print(translate(f"Ahoy, {name}!"))
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(2)

# %% id="play-greet"
TextGame(greet)

# %% [markdown]
# ## 3. Read the error
#
# When Python cannot go on, it shows a **traceback**. Read it from the bottom. The last line says **what** went wrong. The arrow shows **where**.
#
# ```text
# Cell In[4], line 3, in share_gold()
#       2     coins = input(...)
# ----> 3     left = coins - 10
# TypeError: unsupported operand type(s) for -: 'str' and 'int'
# ```
#
# So Python cannot take an `int` away from a `str`. `input` always returns a string. `int` turns a string into a number: `age = int(input("Age? "))`.
#
# **Challenge 3 ★** That traceback came from the function below. Mend it.


# %%
def share_gold() -> None:
    # BEGIN ANSWER 3
    coins = int(input(translate("How many coins have you found? ")))
    # INSTEAD
    # coins = input(translate("How many coins have you found? "))
    # END ANSWER
    left = coins - 10
    print(translate(f"The parrot takes 10. You keep {left}."))


# %%
challenge(3)

# %% [markdown]
# ## 4. Three answers
#
# `elif` means "else, if". Python tries the conditions from the top, and stops at the first that is true.
#
# ```python
# def size(coins):
#     if coins > 50:
#         return "big"
#     elif coins > 0:
#         return "small"
#     else:
#         return "empty"
# ```
#
# `coins` is a **parameter**. The call `size(20)` gives it the **argument** 20, and **returns** `"small"`.
#
# **Challenge 4 ★★** Return `"higher"` if the secret is more than the guess, `"lower"` if it is less, and otherwise `"found"`.


# %%
def hint(guess: int, secret: int) -> str:
    # BEGIN ANSWER 4
    if secret > guess:
        return translate("higher")
    elif secret < guess:
        return translate("lower")
    else:
        return translate("found")
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(4)

# %% [markdown]
# ## 5. Again and again
#
# `while` is a **loop**. It repeats its indented lines for as long as its condition holds. `!=` means "is not the same as".
#
# ```python
# word = input("Password? ")
# while word != "parrot":
#     print("Wrong!")
#     word = input("Password? ")
# print("Come in.")
# ```
#
# **Challenge 5 ★★** Put the lines in order, so that they print 3, 2, 1 and Start!

# %%
challenge(
    5,
    """
n = 3
while n > 0:
    print(n)
    n = n - 1
print("Start!")
""",
)

# %% [markdown]
# ## 6. Your own guessing game
#
# **Challenge 6 ★★★** Write the game. It is much like the password.
#
# 1. Ask for a `guess`, and turn it into a number with `int`. Set `tries` to 1.
# 2. While `guess` is not `secret`: print `hint(guess, secret)`, ask again, and add 1 to `tries`.
# 3. At the end, print the number of tries.


# %%
def guessing_game(secret: int) -> None:
    # BEGIN ANSWER 6
    guess = int(input(translate("Your guess? ")))
    tries = 1
    while guess != secret:
        print(hint(guess, secret))
        guess = int(input(translate("Your guess? ")))
        tries = tries + 1
    print(translate(f"You found it! Tries: {tries}"))
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(6)


# %%
def play_guessing_game() -> None:
    print(translate("I am thinking of a number from 1 to 100."))
    guessing_game(randint(1, 100))


TextGame(play_guessing_game)

# %% [markdown] tags=["core-end"]
# Let a friend play your game!
#
# **✔ That was the main part.** If you still have time, go on.
#
# **Challenge 7 ★★** Return `"hot"` if the guess is at most **3** away from the secret, `"warm"` if at most **10**, and otherwise `"cold"`.


# %%
def warmth(guess: int, secret: int) -> str:
    # BEGIN ANSWER 7
    distance = guess - secret
    if distance < 0:
        distance = secret - guess
    if distance <= 3:
        return "hot"
    elif distance <= 10:
        return "warm"
    else:
        return "cold"
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(7)

# %% [markdown] tags=["lesson-end"]
# ---
#
# **⏰ The first 45 minutes end here.** Press **My work > Save my work** (or File > Download). For your teacher, press **Hand in**.
# Next time, press **Start**.
#
# ---

# %% [markdown]
# ## 7. And, or, not
#
# A condition is `True` or `False`. That type is called `bool`. `and` is true when **both** sides are true.
# `or` is true when **at least one** is. `not` turns `True` into `False`, and back.
#
# **Challenge 8 ★** What will this code print?

# %%
challenge(8, "False True True")

# %% [markdown]
# **Challenge 9 ★★** Ask for the number of a square. While the number is less than 1 **or** more than 100, ask again. Then **return** the number.


# %%
def ask_square() -> int:
    # BEGIN ANSWER 9
    square = int(input(translate("Which square? ")))
    while square < 1 or square > 100:
        print(translate("That is in the sea!"))
        square = int(input(translate("Which square? ")))
    return square
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(9)

# %% [markdown]
# ## 8. A robot digs
#
# An **algorithm** is a list of exact steps that solves a problem. The simplest way to find something is **linear search**: try every place in turn.
#
# The game hands your robot a spade: the function `dig`. `dig(40)` digs square 40, and returns `"higher"`, `"lower"` or `"found"`.
#
# **Challenge 10 ★★** Use a `while` loop to dig squares 1, 2, 3 and so on. Stop when `dig` returns `"found"`. Then press **ROBOT 1** in the game.


# %% tags=["rules"]
def linear_robot(dig: Callable[[int], str]) -> None:
    # BEGIN ANSWER 10
    square = 1
    while dig(square) != "found":
        square = square + 1
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(10)

# %% [markdown]
# ## 9. Cut it in half
#
# <img src="art/treasure-halving.svg" width="460" alt="The treasure is at 68. Digs at 50, 75 and 62 each leave half of the squares. The fourth dig finds it.">
#
# Dig in the **middle**, and one answer floods half of the squares. That is **binary search**, or halving.
# `/` divides, and gives a `float`: `7 / 2` is `3.5`. `//` divides and rounds down: `7 // 2` is `3`.
#
# **Challenge 11 ★** What will this code print?

# %%
challenge(11, "50 75")

# %% [markdown]
# **Challenge 12 ★★★** Write this algorithm. Then press **ROBOT 2**.
#
# 1. Set `low` to 1, `high` to 100, and `answer` to `""`.
# 2. While the answer is not `"found"`:
#     - Work out the `middle`, as in challenge 11. Dig there, and keep what `dig` returns in `answer`.
#     - If it is `"higher"`, set `low` to `middle + 1`.
#     - If it is `"lower"`, set `high` to `middle - 1`.


# %% tags=["rules"]
def halving_robot(dig: Callable[[int], str]) -> None:
    # BEGIN ANSWER 12
    low = 1
    high = 100
    answer = ""
    while answer != "found":
        middle = (low + high) // 2
        answer = dig(middle)
        if answer == "higher":
            low = middle + 1
        elif answer == "lower":
            high = middle - 1
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(12)

# %% [markdown] tags=["core-end"]
# Press **CHART**. Both robots now try all 100 hiding places. Which one needs fewer digs? Does the other ever win?
#
# <details><summary>Answer</summary>
#
# Linear search needs up to 100 digs. Halving never needs more than 7. Linear search wins only when the treasure is under one of the first few squares.
#
# </details>
#
# **✔ That was the main part.** If you still have time, go on.
#
# **Challenge 13 ★★★** Write a harder guessing game. It ends after **7** wrong guesses, and then prints the secret. A winner gets different words.


# %%
def hard_game(secret: int) -> None:
    # BEGIN ANSWER 13
    guess = int(input(translate("Your guess? ")))
    tries = 1
    while guess != secret and tries < 7:
        print(hint(guess, secret))
        guess = int(input(translate("Your guess? ")))
        tries = tries + 1
    if guess == secret:
        print(translate("You win!"))
    else:
        print(translate(f"You lose. It was {secret}."))
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(13)

# %% [markdown]
# To play it, call `hard_game` in `play_guessing_game`, in step 6.
#
# **Challenge 14 ★★★** After each dig, at most `squares // 2` squares are left. Return how many digs it takes until **none** are left.
# Then run the cell under it: how many is that for a million squares?


# %%
def most_digs(squares: int) -> int:
    # BEGIN ANSWER 14
    digs = 0
    while squares > 0:
        squares = squares // 2
        digs = digs + 1
    return digs
    # INSTEAD
    # pass
    # END ANSWER


# %% id="a-million"
print(most_digs(1000000))

# %%
challenge(14)

# %% [markdown] tags=["lesson-end"]
# ---
#
# **⏰ The second 45 minutes end here.** Press **My work > Save my work**. For your teacher, press **Hand in**.
#
# Still stuck after all the hints? See the [answers](solutions/07_treasure_hunt.ipynb).
#
# Next game: [Giraffe sort](08_giraffe_sort.ipynb)
#
# ---
#
# ## The rest of the game
#
# You do not need to read this code. To look inside, click a grey line.

# %% tags=["rules", "folded"]
# Digging by hand
MOST_DIGS = 7  # for you: a robot may dig for longer
LEFT, TOP, WIDE, TALL = 22, 22, 38, 35  # the island's corner, and the size of a square


def start(world: World) -> None:
    world.treasure = randint(1, 100)
    begin_hunt(world, "you", [])


def begin_hunt(world: World, page: str, plan: list[int]) -> None:
    world.page, world.plan, world.wait = page, plan, 0
    world.digs, world.low, world.high, world.over = [], 1, 100, False
    world.words = translate("Where is\nmy treasure?")


def middle_of(square: int) -> tuple[float, float]:
    row, column = divmod(square - 1, 10)
    return LEFT + (column + 0.5) * WIDE, TOP + (row + 0.5) * TALL


def click(world: World, mouse: Mouse) -> None:
    column, row = int((mouse.x - LEFT) // WIDE), int((mouse.y - TOP) // TALL)
    square = 10 * row + column + 1
    if world.page == "you" and not world.over and 0 <= column < 10 and world.low <= square <= world.high:
        dig_square(world, square)
        if len(world.digs) >= MOST_DIGS and not world.over:
            end_hunt(world, translate(f"Too late!\nIt was at {world.treasure}."), "lose")


def end_hunt(world: World, words: str, sound: str) -> None:
    world.over, world.words = True, words
    world.sound(sound)


# %% tags=["rules", "folded"]
# One dig, and the parrot's answer
def dig_square(world: World, square: int) -> None:
    world.digs.append(square)
    x, y = middle_of(square)
    if square == world.treasure:
        world.pop(x, y, palette.SUN)
        end_hunt(world, translate("Gold!\nYou found it!"), "win")
        return
    world.ripple(x, y)
    world.sound("pop")
    if square < world.treasure:
        world.low = max(world.low, square + 1)
        world.words = translate(f"Higher\nthan {square}!")
    else:
        world.high = min(world.high, square - 1)
        world.words = translate(f"Lower\nthan {square}!")


# %% tags=["rules", "folded"]
# A robot hunts at once. Then the game shows its digs, one by one.
class StopRobot(BaseException):
    pass


def digs_of(robot: Callable[..., None], treasure: int) -> list[int]:
    digs: list[int] = []

    def dig(square: int) -> str:
        digs.append(square)
        if square not in range(1, 101) or len(digs) > 100:
            raise StopRobot
        if square == treasure:
            return "found"
        return "higher" if treasure > square else "lower"

    with suppress(StopRobot):
        robot(dig)
    return digs


def send_robot(world: World, number: int) -> None:
    robot = linear_robot if number == 1 else halving_robot
    begin_hunt(world, "robot", digs_of(robot, world.treasure))


def open_chart(world: World) -> None:
    world.page, world.counts = "chart", []
    for robot in [linear_robot, halving_robot]:
        hunts = {treasure: digs_of(robot, treasure) for treasure in range(1, 101)}
        world.counts.append({place: digs.index(place) + 1 for place, digs in hunts.items() if place in digs})


# %% tags=["rules", "folded"]
# Watching a robot
def update(world: World, dt: float) -> None:
    if world.page != "robot" or world.over:
        return
    world.wait = world.wait - dt
    if world.wait > 0:
        return
    world.wait = min(0.9, 7 / max(1, len(world.plan)))  # a long hunt is shown faster
    rest = world.plan[len(world.digs) :]
    if not world.plan:
        end_hunt(world, translate("Write this\nrobot first!"), "wrong")
    elif not rest or len(world.digs) == 100:
        end_hunt(world, translate("The robot\nfound nothing."), "lose")
    elif rest[0] not in range(1, 101):
        end_hunt(world, translate(f"There is no\nsquare {rest[0]!r}."), "wrong")
    else:
        dig_square(world, int(rest[0]))


# %% tags=["rules", "folded"]
# Drawing the island
def draw(world: World, screen: Screen) -> None:
    screen.image(0, 0, 640, 440, "art/island.svg")
    if world.page == "chart":
        draw_chart(world, screen)
    else:
        draw_squares(world, screen)
        draw_parrot(world, screen)
    screen.button(10, 390, 170, 42, translate("NEW GAME"), start)
    screen.button(188, 390, 142, 42, "ROBOT 1", send_robot, 1, color=palette.CORAL)
    screen.button(338, 390, 142, 42, "ROBOT 2", send_robot, 2, color=palette.MINT)
    screen.button(488, 390, 142, 42, translate("CHART"), open_chart, color=palette.PAPER)


def draw_squares(world: World, screen: Screen) -> None:
    for square in range(1, 101):
        x, y = middle_of(square)
        is_dry = world.low <= square <= world.high
        color, ink = ("#ffe9b0", palette.INK) if is_dry else ("#1d6fb0", "#d5efff")
        screen.rect(x - WIDE / 2 + 1, y - TALL / 2 + 1, WIDE - 2, TALL - 2, color, corner=7)
        if square in world.digs:
            screen.circle(x, y, 15, palette.INK)
        screen.text(x, y, str(square), palette.SUN if square in world.digs else ink, 16)
    if world.page == "robot" and world.digs and not world.over:
        x, y = middle_of(world.digs[-1])
        screen.image(x + 6, y - 34, 42, 42, "art/robot.svg")
    if world.over and (world.page == "you" or world.treasure in world.digs):
        x, y = middle_of(world.treasure)
        screen.image(x - 28, y - 30, 56, 56, "art/chest.svg")


# %% tags=["rules", "folded"]
# Drawing the parrot, and the plot of the digs
def draw_parrot(world: World, screen: Screen) -> None:
    screen.polygon([(520, 80), (552, 80), (548, 104)], palette.PAPER)
    screen.rect(428, 12, 202, 72, palette.PAPER, corner=18)
    screen.text(529, 35, world.words, palette.INK, 22, width=186, announce=True)
    screen.image(500, 92, 124, 124, "art/parrot.svg")
    screen.rect(428, 218, 202, 162, palette.INK, corner=14)
    count = f"{len(world.digs)} / {MOST_DIGS}" if world.page == "you" else len(world.digs)
    screen.text(529, 238, translate(f"Digs: {count}"), palette.SUN, 20, width=186)
    for square in [1, 50, 100]:
        screen.text(466, 366 - square, str(square), palette.SKY, 13, align="right")
        screen.line(472, 366 - square, 620, 366 - square, palette.NIGHT, 2)
    gap = 136 / max(6, len(world.digs) - 1)
    points = [(478 + gap * turn, 366 - square) for turn, square in enumerate(world.digs)]
    for (x1, y1), (x2, y2) in zip(points, points[1:], strict=False):  # noqa: RUF007
        screen.line(x1, y1, x2, y2, palette.PAPER, 2)
    for x, y in points:
        screen.circle(x, y, 4, palette.SUN)


# %% tags=["rules", "folded"]
# Drawing the chart: a dot for each treasure that was found
def draw_chart(world: World, screen: Screen) -> None:
    screen.rect(10, 10, 620, 372, palette.INK, corner=14)
    for value in [1, 25, 50, 75, 100]:
        screen.line(66, 330 - 2.2 * value, 610, 330 - 2.2 * value, palette.NIGHT, 2)
        screen.text(56, 330 - 2.2 * value, str(value), palette.SKY, 15, align="right")
        screen.text(64 + 5.4 * value, 345, str(value), palette.SKY, 15)
    screen.text(24, 88, translate("Digs"), palette.PAPER, 16, align="left")
    screen.text(336, 366, translate("Where the treasure is"), palette.PAPER, 16)
    for number, counts, color in [(1, world.counts[0], palette.CORAL), (2, world.counts[1], palette.MINT)]:
        for treasure, digs in counts.items():
            screen.circle(64 + 5.4 * treasure, 330 - 2.2 * digs, 2.6, color)
        most = max(counts.values(), default=0)
        words = translate(f"Robot {number} found {len(counts)} of 100. Most digs: {most}")
        screen.text(320, 6 + 27 * number, words, color, 19, width=590, announce=True)


# %% tags=["game"]
game = Game(start, draw, update=update, click=click)
game.beside()
