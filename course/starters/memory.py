# %% [markdown]
# # Memory
#
# <img src="art/previews/memory.jpg" width="300" alt="">
#
# **Click** or **tap** two cards to turn them over. Find all the pairs. Each wrong pair costs a heart.
#
# **To play, press Start, at the top** (or Run > Run All Cells). Then change a setting, and press **Shift+Enter**.

# %% tags=["rules"]
from random import shuffle

from gamekit import Game, Mouse, Screen, Thing, World, translate

# %% [markdown]
# ## Settings

# %% tags=["rules", "began"]
PICTURES = ["fox", "owl", "ufo", "ghost", "bird", "apple", "star", "cookie", "crab"]
COLUMNS = 6
LIVES = 10
BACK = "art/card.svg"

# %% [markdown]
# ## How a round starts


# %% tags=["rules", "began"]
def start(world: World) -> None:
    names = PICTURES * 2
    shuffle(names)
    world.cards = []
    world.open = []
    world.found = []
    world.lives = LIVES
    size = 600 / COLUMNS
    for number, name in enumerate(names):
        x = 20 + size * (number % COLUMNS + 0.5)
        y = 90 + size * (number // COLUMNS + 0.5)
        world.cards.append(Thing(x, y, size - 8, look=BACK, name=name))


# %% [markdown]
# ## The rules


# %% tags=["rules", "began"]
def click(world: World, mouse: Mouse) -> None:
    for card in world.cards:
        if card.touches(mouse) and card.look == BACK and len(world.open) < 2:
            card.look = f"art/{card.name}.svg"
            world.open.append(card)
            world.sound("click")
            if len(world.open) == 2:
                compare(world, world.open[0], world.open[1])


# %% tags=["rules", "began"]
def compare(world: World, first: Thing, second: Thing) -> None:
    if first.name != second.name:
        world.after(0.9, turn_back)  # seconds to look at a wrong pair
        return
    world.found = world.found + world.open
    world.open = []
    world.pop(second.x, second.y)
    world.sound("correct")
    if len(world.found) == len(world.cards):
        world.sound("win")
        world.finish(translate("You win!"), icon="art/trophy.svg")


def turn_back(world: World) -> None:
    for card in world.open:
        card.look = BACK
    world.open = []
    world.lives -= 1
    if world.lives <= 0:
        world.sound("lose")
        world.finish(translate("Game over"))


# %% [markdown]
# ## What you see


# %% tags=["rules", "began"]
def draw(world: World, screen: Screen) -> None:
    screen.image(0, 0, 640, 440, "art/stage.svg")
    for card in world.open + world.found:
        screen.circle(card.x, card.y, card.width / 2 + 2, "gold")
    screen.draw(world.cards)
    screen.text(320, 48, "♥" * world.lives, "tomato", 40, width=600)


# %% tags=["game"]
game = Game(start, draw, click=click)
game.beside()

# %% [markdown]
# ## Three ideas
#
# 1. Choose other `PICTURES`, such as `"slime"` or `"bunny"`. For more cards, try `COLUMNS = 8`.
# 2. Give a heart back for each pair that you find.
# 3. Show every card for three seconds at the start. Use `world.after`.
#
# [All pictures and sounds](starters/my_game.ipynb) · [More games](00_start_here.ipynb)
