# %% [markdown] needs=[7]
# # Giraffe sort
#
# <img src="art/preview-giraffes.png" width="190" align="right" style="margin-left: 12px" alt="Eight giraffes of different heights stand in a row">
#
# Line the giraffes up for their photo, from shortest to tallest. Then write three robots that sort, and let them race. You need what [Treasure hunt](07_treasure_hunt.ipynb) teaches, so do that first.
#
# **Press Start, at the top** (or Run > Run All Cells). Click the game. Then click two giraffes to swap them. How few swaps do you need?

# %% tags=["rules", "folded"] id="imports"
# Tools for the game. You can skip this.
from collections.abc import Callable
from contextlib import suppress
from math import pi, sin
from random import randrange, sample
from typing import Any

from gamekit import Game, Mouse, Screen, World, palette, step_through, translate

from challenges.v3.giraffe_sort import challenge

# %% [markdown]
# ## 1. Places in a list
#
# The game keeps the heights in a list called `row`. Each place has a number: its **index**. Indexes start at **0**. You can see them under the giraffes.
#
# `row[0]` is the first item. `len(row)` is the number of items. `row[2] = 50` puts 50 at index 2, in place of what was there.
#
# **Challenge 1 ★** What will this code print?

# %%
challenge(1, "20 4 30")

# %% [markdown]
# ## 2. Swap two giraffes
#
# `swap` has three **parameters**. The call `swap(row, 0, 2)` gives them three **arguments**, in order: `a` is 0, and `b` is 2.
# It changes the list itself, so it needs no `return`.
#
# **Challenge 2 ★★** This `swap` loses a giraffe! Go through the steps below to see where. Then mend it. Your robots will need it.


# %% tags=["rules"]
def swap(row: list[int], a: int, b: int) -> None:
    # BEGIN ANSWER 2
    spare = row[a]
    row[a] = row[b]
    row[b] = spare
    # INSTEAD
    # row[a] = row[b]
    # row[b] = row[a]
    # END ANSWER


# %%
step_through(swap, [50, 20, 30], 0, 2)

# %%
challenge(2)

# %% [markdown]
# ## 3. Who is the tallest?
#
# A computer can compare only two numbers at a time. So it remembers the best one **so far**, and looks at the others in turn.
# `for height in row:` runs its indented lines once for each item.
#
# **Challenge 3 ★★** Put the lines in order, so that `tallest` returns the largest height.

# %%
challenge(
    3,
    """
def tallest(row):
    best = row[0]
    for height in row:
        if height > best:
            best = height
    return best
""",
)

# %% [markdown]
# ## 4. Where is the shortest?
#
# To swap a giraffe, you need its index. `range` counts for you. `range(3)` gives 0, 1 and 2. `range(5, 8)` gives 5, 6 and 7: it stops **before** 8.
#
# **Challenge 4 ★** What will this code print?

# %%
challenge(4, "2 60 3 30")

# %% [markdown]
# **Challenge 5 ★★** Return the **index** of the shortest giraffe. Look only from index `first` to the end. So `shortest([10, 60, 30], 1)` returns 2.
#
# It is much like `tallest`, but `best` holds an index. Begin with `best = first`.


# %% tags=["rules"]
def shortest(row: list[int], first: int) -> int:
    # BEGIN ANSWER 5
    best = first
    for i in range(first + 1, len(row)):
        if row[i] < row[best]:
            best = i
    return best
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(5)

# %% [markdown]
# ## 5. Selection sort
#
# <img src="art/sort-selection.svg" width="480" alt="Three steps. The shortest of the unsorted bars is swapped to the front of them.">
#
# **Challenge 6 ★★** Write this algorithm, with your functions `shortest` and `swap`. Then press **SELECTION** in the game.
#
# For each index `i` of the row:
#
# 1. Find the index of the shortest giraffe from `i` to the end. Keep it in `best`.
# 2. Swap the giraffes at `i` and `best`.


# %% tags=["rules"]
def selection_sort(row: list[int]) -> None:
    # BEGIN ANSWER 6
    for i in range(len(row)):
        best = shortest(row, i)
        swap(row, i, best)
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(6)

# %% [markdown] tags=["core-end"]
# **✔ That was the main part.** If you still have time, go on.
#
# **Challenge 7 ★★** Return `True` if the row is in order. Return `False` if any giraffe is taller than the next one.


# %%
def is_sorted(row: list[int]) -> bool:
    # BEGIN ANSWER 7
    for i in range(len(row) - 1):  # noqa: SIM110
        if row[i] > row[i + 1]:
            return False
    return True
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(7)

# %% [markdown]
# **Challenge 8 ★★** Return how much taller the tallest giraffe is than the shortest. Leave the row as it is. Write your own loop, like the one in challenge 3.


# %%
def spread(row: list[int]) -> int:
    # BEGIN ANSWER 8
    smallest = row[0]
    largest = row[0]
    for height in row:
        if height < smallest:
            smallest = height
        if height > largest:
            largest = height
    return largest - smallest
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(8)

# %% [markdown] tags=["lesson-end"]
# ---
#
# **⏰ The first 45 minutes end here.** Press **My work > Save my work** (or File > Download). For your teacher, press **Hand in**.
# Next time, press **Start**.
#
# ---

# %% [markdown]
# ## 6. A loop in a loop
#
# Loops can be **nested**: one inside another. For each turn of the outer loop, the inner loop runs from start to end.
#
# **Challenge 9 ★** What will this code print?

# %%
challenge(9, "10 11 12 20 21 22")

# %% [markdown]
# ## 7. Bubble sort
#
# <img src="art/sort-bubble.svg" width="480" alt="Three steps. Neighbours are swapped, and the tallest bar moves towards the end.">
#
# Walk along the row, and swap any **neighbours** that are the wrong way round. One walk carries the tallest giraffe to the end, like a rising bubble.
#
# **Challenge 10 ★★** Write this algorithm. Then press **BUBBLE**.
#
# - Repeat `len(row)` times, with `for walk in range(len(row))`:
#     - For each index `i` but the last:
#         - If `row[i]` is more than `row[i + 1]`, swap them.


# %% tags=["rules"]
def bubble_sort(row: list[int]) -> None:
    # BEGIN ANSWER 10
    for walk in range(len(row)):  # noqa: B007
        for i in range(len(row) - 1):
            if row[i] > row[i + 1]:
                swap(row, i, i + 1)
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(10)

# %% [markdown]
# ## 8. Insertion sort
#
# <img src="art/sort-insertion.svg" width="480" alt="Three steps. A short bar moves left through the sorted bars, until it fits.">
#
# This is how people sort cards. Take the next one, and move it left until it fits.
#
# **Challenge 11 ★★★** Write this algorithm. Then press **INSERTION**.
#
# - For each index `i`, from 1 to the last:
#     - Set `place` to `i`.
#     - While `place` is more than 0, **and** the giraffe on its left is taller:
#         - Swap the two, and take 1 from `place`.


# %% tags=["rules"]
def insertion_sort(row: list[int]) -> None:
    # BEGIN ANSWER 11
    for i in range(1, len(row)):
        place = i
        while place > 0 and row[place - 1] > row[place]:
            swap(row, place - 1, place)
            place = place - 1
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(11)

# %% [markdown]
# ## 9. The race
#
# Press **RACE**. Each comparison and each swap takes one step. Try all three kinds of row. Who swaps least? Who wins when the row is nearly sorted?
#
# <details><summary>Answer</summary>
#
# No robot swaps less than selection sort, but it makes just as many comparisons on an easy row. Insertion sort wins on a nearly sorted row, because each giraffe soon fits.
#
# </details>
#
# **Challenge 12 ★★** This code counts the comparisons of selection sort, for 5 giraffes. What will it print?

# %%
challenge(12, "10")

# %% [markdown] tags=["core-end"]
# For 10 giraffes it is 45, and for 20 it is 190. Twice the giraffes take about **four times** the work.
#
# **✔ That was the main part.** If you still have time, go on.
#
# **Challenge 13 ★★** Turn the row round, so that the last giraffe comes first. Use swaps.


# %%
def turn_round(row: list[int]) -> None:
    # BEGIN ANSWER 13
    left = 0
    right = len(row) - 1
    while left < right:
        swap(row, left, right)
        left = left + 1
        right = right - 1
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(13)

# %% [markdown]
# **Challenge 14 ★★★** Write a bubble sort that **stops** after a walk with no swaps. To race it, make `bubble_sort` call it.


# %% tags=["rules"]
def smart_bubble_sort(row: list[int]) -> None:
    # BEGIN ANSWER 14
    swapped = True
    while swapped:
        swapped = False
        for i in range(len(row) - 1):
            if row[i] > row[i + 1]:
                swap(row, i, i + 1)
                swapped = True
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(14)

# %% [markdown]
# **Challenge 15 ★★★** Why sort at all? A sorted row can be searched by **halving**, like the treasure island.
# Return the index of `height` in a sorted row, or -1 if it is not there.


# %%
def find(row: list[int], height: int) -> int:
    # BEGIN ANSWER 15
    low = 0
    high = len(row) - 1
    while low <= high:
        middle = (low + high) // 2
        if row[middle] == height:
            return middle
        elif row[middle] < height:
            low = middle + 1
        else:
            high = middle - 1
    return -1
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(15)

# %% [markdown] tags=["lesson-end"]
# ---
#
# **⏰ The second 45 minutes end here.** Press **My work > Save my work**. For your teacher, press **Hand in**.
#
# Still stuck after all the hints? See the [answers](solutions/08_giraffe_sort.ipynb).
#
# Next game: [Number locks](09_number_locks.ipynb)
#
# You now know enough to enter [the robot league](12_robot_league.ipynb).
#
# ---
#
# ## The rest of the game
#
# You do not need to read this code. To look inside, click a grey line.

# %% tags=["rules", "folded"]
# Sorting by hand
GIRAFFES = 8  # from 2 to 16
RACERS = 12  # the giraffes in each lane of a race, from 2 to 16
HEIGHTS = range(10, 90, 5)


def start(world: World) -> None:
    world.first_row = mixed_row(GIRAFFES)
    world.page, world.row, world.before = "you", list(world.first_row), world.first_row
    world.picked, world.swaps, world.clock = [], 0, 0


def mixed_row(count: int) -> list[int]:
    row = sample(HEIGHTS, count)
    return row[::-1] if row == sorted(row) else row


def click(world: World, mouse: Mouse) -> None:
    place = int((mouse.x - 16) // (608 / len(world.row)))
    if world.page != "you" or world.row == sorted(world.row):
        return
    if not (0 <= place < len(world.row) and 60 < mouse.y < 384):
        return
    world.sound("click")
    if not world.picked:
        world.picked = [world.row[place]]
    elif world.picked == [world.row[place]]:
        world.picked = []
    else:
        swap_by_hand(world, world.row.index(world.picked[0]), place)


# %% tags=["rules", "folded"]
# A swap by hand, and the fewest that would do
def swap_by_hand(world: World, a: int, b: int) -> None:
    world.before, world.picked, world.clock = list(world.row), [], 0
    world.row[a], world.row[b] = world.row[b], world.row[a]
    world.swaps = world.swaps + 1
    world.sound("jump")
    if world.row == sorted(world.row):
        world.sound("win")
        for x in [120, 320, 520]:
            world.pop(x, 130, palette.CORAL)


def fewest_swaps(heights: list[int]) -> int:
    row, swaps = list(heights), 0
    for place, height in enumerate(sorted(row)):
        if row[place] != height:
            row[row.index(height)], row[place] = row[place], height
            swaps = swaps + 1
    return swaps


# %% tags=["rules", "folded"]
# A robot sorts at once. Its list takes a picture at each comparison and each swap.
class StopRobot(BaseException):
    pass


def film_of(robot: Callable[..., None], heights: list[int]) -> list[Any]:
    film: list[Any] = [(tuple(heights), (), 0, 0)]  # the row, who is compared, comparisons, swaps

    def take_picture(pair: tuple[int, ...] = ()) -> None:
        now = tuple(int(height) for height in row if isinstance(height, int))
        before, _, comparisons, swaps = film[-1]
        if pair or now != before:
            film.append((now, pair, comparisons + bool(pair), swaps + (now != before)))
        if len(film) > 1500:
            raise StopRobot

    def compare(a: Any, b: Any) -> float:
        take_picture((int(a), b + 0))
        return float(a - b)

    signs = {"__lt__": lambda a, b: compare(a, b) < 0, "__le__": lambda a, b: compare(a, b) <= 0}
    signs |= {"__gt__": lambda a, b: compare(a, b) > 0, "__ge__": lambda a, b: compare(a, b) >= 0}

    class Row(list[Any]):
        def __setitem__(self, index: Any, value: Any) -> None:
            super().__setitem__(index, value)
            if set(self) == set(heights):  # not in the middle of a swap
                take_picture()

    row = Row(map(type("Height", (int,), signs), heights))
    with suppress(StopRobot):
        robot(row)
        take_picture()
    return film


# %% tags=["rules", "folded"]
# Watching one robot, or a race
NAMES = [translate("SELECTION"), translate("BUBBLE"), translate("INSERTION")]
KINDS = [translate("MIXED"), translate("NEARLY SORTED"), translate("BACKWARDS")]
COLORS = [palette.CORAL, palette.SKY, palette.MINT]


def send_robot(world: World, number: int) -> None:
    robot = [selection_sort, bubble_sort, insertion_sort][number]
    world.page, world.clock, world.films = "robot", 0, [film_of(robot, world.first_row)]


def start_race(world: World, kind: int) -> None:
    row = mixed_row(RACERS)
    if kind > 0:
        row.sort(reverse=kind == 2)
    if kind == 1:
        place = randrange(max(1, RACERS - 2))
        row[place : place + 3] = reversed(row[place : place + 3])
    world.page, world.clock, world.kind = "race", 0, kind
    world.films = [film_of(robot, row) for robot in [selection_sort, bubble_sort, insertion_sort]]


def update(world: World, dt: float) -> None:
    step = int(world.clock)
    world.clock = world.clock + dt * (16 if world.page == "race" else 3)  # steps a second
    if world.page != "you" and int(world.clock) > step:
        for film in world.films:
            if step + 1 == len(film):
                world.sound("win" if has_sorted(film) else "wrong")
            elif step + 1 < len(film) and world.page == "robot":
                world.sound("click" if film[step + 1][1] else "jump")


def has_sorted(film: list[Any]) -> bool:
    return list(film[-1][0]) == sorted(film[0][0])


# %% tags=["rules", "folded"]
# Drawing the game
def draw(world: World, screen: Screen) -> None:
    screen.image(0, 0, 640, 440, "art/savanna.svg")
    if world.page == "race":
        draw_race(world, screen)
    elif world.page == "robot":
        film, step = world.films[0], min(int(world.clock), len(world.films[0]) - 1)
        row, pair, _, _ = film[step]
        draw_row(screen, film[max(0, step - 1)][0], row, pair, world.clock - step)
        draw_banner(screen, report(film, int(world.clock)), world.clock >= len(film))
    else:
        draw_row(screen, world.before, world.row, world.picked, world.clock)
        words = translate(f"Shortest on the left! Swaps: {world.swaps}")
        if world.row == sorted(world.row):
            words = translate(
                f"Smile! Swaps: {world.swaps}. Fewest possible: {fewest_swaps(world.first_row)}"
            )
        draw_banner(screen, words, True)
    screen.button(6, 392, 96, 42, translate("NEW"), start)
    for number, name in enumerate(NAMES):
        screen.button(108 + 142 * number, 392, 136, 42, name, send_robot, number, color=COLORS[number])
    screen.button(534, 392, 100, 42, translate("RACE"), start_race, 0, color=palette.PAPER)


def draw_banner(screen: Screen, words: str, announce: bool) -> None:
    screen.rect(30, 10, 580, 42, palette.INK, corner=21)
    screen.text(320, 31, words, palette.PAPER, 22, width=550, announce=announce)


def report(film: list[Any], step: int) -> str:
    _, _, comparisons, swaps = film[min(step, len(film) - 1)]
    if len(film) == 1:
        return translate("Write this robot first!")
    counts = translate(f"Comparisons: {comparisons}   Swaps: {swaps}")
    if step < len(film):
        return counts
    return f"{counts}   " + (translate("Sorted!") if has_sorted(film) else translate("Not sorted."))


# %% tags=["rules", "folded"]
# Drawing the giraffes
def draw_row(screen: Screen, before: Any, row: Any, lit: Any, progress: float) -> None:
    room = 608 / max(1, len(row))
    progress = 1 if screen.reduced_motion else min(1, progress)
    for place, height in enumerate(row):
        has_moved = height in before and height not in before[place : place + 1]
        way = before.index(height) - place if has_moved else 0
        x = 16 + room * (place + 0.5 + way * (1 - progress))
        if height in lit:
            screen.rect(x - room / 2 + 1, 58, room - 2, 304, "white", corner=14, opacity=0.6)
        draw_giraffe(screen, x, 356 - 22 * has_moved * sin(pi * progress), height, min(1, room / 72))
        screen.text(16 + room * (place + 0.5), 375, f"[{place}]", palette.PAPER, 17)


def draw_giraffe(screen: Screen, x: float, ground: float, height: int, size: float) -> None:
    top, back = ground - 70 - 2.2 * height, ground - 56 * size
    screen.rect(x - 10 * size, top, 20 * size, back - top, palette.SUN, outline=palette.INK, thickness=2.5)
    for spot in range(int((back - top) / 20)):
        screen.circle(x + (-3, 3)[spot % 2] * size, back - 16 - 20 * spot, 4.5 * size, "#c4734f")
    screen.image(x - 35 * size, ground - 70 * size, 70 * size, 70 * size, "art/giraffe-body.svg")
    screen.image(x - 33 * size, top - 46 * size, 66 * size, 66 * size, "art/giraffe-head.svg")
    screen.text(x, ground - 41 * size, str(height), palette.INK, 22 * size)


# %% tags=["rules", "folded"]
# Drawing the race
def draw_race(world: World, screen: Screen) -> None:
    for kind, name in enumerate(KINDS):
        color = palette.SUN if kind == world.kind else palette.PAPER
        screen.button(10 + 210 * kind, 6, 200, 40, name, start_race, kind, color=color)
    for lane, film in enumerate(world.films):
        top, step = 54 + 111 * lane, int(world.clock)
        row, pair, _, _ = film[min(step, len(film) - 1)]
        screen.rect(10, top, 620, 106, palette.INK, corner=14)
        screen.text(22, top + 17, NAMES[lane], COLORS[lane], 18, align="left", width=130)
        words, is_over = report(film, step), step >= len(film)
        screen.text(618, top + 17, words, palette.PAPER, 17, align="right", width=450, announce=is_over)
        for place, height in enumerate(row):
            x, tall = 22 + 510 * (place + 0.5) / len(row), 2 + 0.6 * height
            color = palette.PAPER if height in pair and not is_over else COLORS[lane]
            screen.rect(x - 6, top + 100 - tall, 12, tall, color)
            screen.image(x - 13, top + 80 - tall, 26, 26, "art/giraffe-head.svg")
        if is_over and has_sorted(film):
            rank = 1 + sum(has_sorted(other) and len(other) < len(film) for other in world.films)
            screen.circle(580, top + 66, 28, palette.SUN if rank == 1 else palette.PAPER)
            screen.text(580, top + 66, str(rank), palette.INK, 32)


# %% tags=["game"]
game = Game(start, draw, update=update, click=click)
game.beside()

# %% [markdown] tags=["extras"]
# ---
#
# # Extras
#
# ## Watch your robot, line by line
#
# When your `bubble_sort` is written, run the last cell again. Go through its steps. Can you tell the next swap before it happens?
# Then put `selection_sort` or `insertion_sort` in its place.


# %% tags=["folded"]
# Drawing one step
def draw_step(values: dict[str, Any], screen: Screen) -> None:
    screen.image(0, 0, 640, 240, "art/savanna.svg", crop=True)
    for place, height in enumerate(values["row"]):
        x = 640 * (place + 0.5) / len(values["row"])
        draw_giraffe(screen, x, 212, height, 1)
        screen.text(x, 226, f"[{place}]", palette.INK, 17)


# %% id="watch-steps"
step_through(bubble_sort, [30, 40, 10, 20], draw=draw_step)
