# %% [markdown]
# # The robot league
#
# <img src="art/robot.svg" width="110" align="right" style="margin-left: 12px" alt="A robot">
#
# Write a robot that digs for gold. Beat the Snail, the Fox and the Owl. Then hand it in, and race the whole class! You need [Treasure hunt](07_treasure_hunt.ipynb), and the lists of [Giraffe sort](08_giraffe_sort.ipynb).
#
# **Press Start, at the top** (or Run > Run All Cells). Click the game, and press **RACE**.
#
# ## The rules
#
# - A beach has squares 1 to 100. **Five chests** are hidden under it. Each holds 1 to 9 coins.
# - In each turn, your robot names a square. It hops towards it, **at most 10 squares**, and digs where it lands.
# - Each dig says "higher" or "lower" for **all five** chests.
# - When a chest is found, you get its coins, and a new chest is hidden.
# - A round has 60 turns. The most coins in 10 rounds wins.

# %% tags=["rules", "folded"] id="imports"
# Tools for the game. You can skip this.
from random import randint
from typing import Any

from gamekit import Screen, World, palette, translate
from gamekit.league import League

# %% tags=["rules", "folded"]
# The rules, in Python. The league uses your teacher's copy of them.
CHESTS = 5
HOP = 10


def start(world: World) -> None:
    world.score, world.here, world.before, world.found = 0, 50, 50, 0
    world.places, world.coins, world.lows, world.highs = [[0] * CHESTS for _ in range(4)]
    for chest in range(CHESTS):
        hide(world, chest)


def hide(world: World, chest: int) -> None:
    world.places[chest], world.coins[chest] = randint(1, 100), randint(1, 9)
    world.lows[chest], world.highs[chest] = 1, 100


# %% tags=["rules", "folded"]
# One turn: what a robot sees, where it may dig, and what happens then.
def see(world: World) -> dict[str, Any]:
    return {"here": world.here, "lows": world.lows, "highs": world.highs, "coins": world.coins}


def moves(world: World) -> range:
    return range(1, 101)


def move(world: World, square: int) -> None:
    world.before, world.found = world.here, 0
    world.here = max(world.here - HOP, min(world.here + HOP, square))
    for chest in range(CHESTS):
        if world.places[chest] > world.here:
            world.lows[chest] = max(world.lows[chest], world.here + 1)
        elif world.places[chest] < world.here:
            world.highs[chest] = min(world.highs[chest], world.here - 1)
        else:
            world.found = world.found + world.coins[chest]
            hide(world, chest)
    world.score = world.score + world.found


# %% tags=["rules", "folded"]
# Drawing one robot's beach. You can see the chests, but the robot cannot.
COLORS = [palette.CORAL, palette.SUN, palette.MINT, palette.SKY, palette.VIOLET]


def x_of(square: float) -> float:
    return 28 + 4.7 * square


def draw(world: World, screen: Screen) -> None:
    screen.fill("#bfe9ff")
    screen.rect(0, 44, 520, 86, "#5b3d2e")
    screen.rect(0, 42, 520, 7, "#ffe9b0")
    for chest in range(CHESTS):
        y, color = 50 + 79 * (chest + 0.5) / CHESTS, COLORS[chest % len(COLORS)]
        screen.text(13, y, world.coins[chest], color, 15)
        screen.line(x_of(world.lows[chest]), y, x_of(world.highs[chest]), y, color, 10)
        screen.image(x_of(world.places[chest]) - 10, y - 11, 20, 20, "art/chest.svg")
    hop = min(1, 2 * world.progress)
    x = x_of(world.before + (world.here - world.before) * hop)
    if hop == 1:
        screen.line(x, 44, x, 127, palette.PAPER, 3)
    if world.found:
        side = x_of(world.here) + (52 if world.here < 80 else -52)
        screen.text(side, 26 - 8 * hop, f"+{world.found}", palette.SUN, 32, outline=palette.INK)
    screen.image(x - 19, 7 - 28 * hop * (1 - hop), 38, 38, "art/robot.svg")


# %% tags=["rules", "folded"]
# The three rivals. Try your own ideas before you look!
def snail(here: int, lows: list[int], highs: list[int], coins: list[int]) -> int:
    return (lows[0] + highs[0]) // 2


def fox(here: int, lows: list[int], highs: list[int], coins: list[int]) -> int:
    best = coins.index(max(coins))
    return (lows[best] + highs[best]) // 2


def owl(here: int, lows: list[int], highs: list[int], coins: list[int]) -> int:
    left = [highs[i] - lows[i] for i in range(len(coins))]
    best = left.index(min(left))
    return (lows[best] + highs[best]) // 2


RIVALS = {translate("Snail"): snail, translate("Fox"): fox, translate("Owl"): owl}
league = League(start, see, moves, move, draw, robot="gold_robot", rivals=RIVALS, size=(520, 130))

# %% [markdown]
# ## Your robot
#
# The game calls `gold_robot` once in each turn. It needs no `while` loop: it only **returns** the next square.
#
# | It is given | For example | That means |
# |:--|:--|:--|
# | `here` | `50` | The robot stands on square 50. |
# | `lows` | `[51, 1, 1, 41, 1]` | Chest 0 is on square 51 or higher… |
# | `highs` | `[100, 39, 39, 49, 100]` | …and on square 100 or lower. Chest 3 is between 41 and 49. |
# | `coins` | `[2, 9, 4, 7, 1]` | Chest 1 holds 9 coins. |
#
# This robot uses linear search on chest 0. Make it better, and run the cell. The table shows its new score.


# %% tags=["game"]
def gold_robot(here: int, lows: list[int], highs: list[int], coins: list[int]) -> int:
    chest = 0
    return lows[chest]


game = league.practice(gold_robot)
game.beside()

# %% [markdown]
# ## Ideas
#
# 1. **Catch the Snail.** Dig in the middle, between `lows[chest]` and `highs[chest]`, as in binary search. `lows` and `highs` are lists, so each needs its `[chest]`. Divide with `//`, to get a whole number.
# 2. **Catch the Fox.** Go for the chest with the most coins. Finding its index is much like `shortest` in Giraffe sort.
# 3. **Catch the Owl.** A chest with few squares left is found soon. Which has the fewest?
# 4. **Beat them all.** The Owl thinks neither of coins nor of how far it has to hop. Can you weigh them all?
#
# A robot that crashes, never answers, or returns something that is not a square gets 0 for that round. The reason appears under its cell. So does the beginning of what it prints.
#
# ## Enter the league
#
# Press **Hand in**, beside the game, and give the file to your teacher.
#
# Practice always has the same 10 rounds. The league has 10 new ones, the same for everybody. So a robot that has learnt the places by heart gains nothing!
