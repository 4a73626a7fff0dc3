# %% [markdown]
# # Quiz
#
# <img src="art/previews/quiz.jpg" width="300" alt="">
#
# **Type** your answer and press **Enter**. Capital letters do not matter.
#
# **To play, press Start, at the top** (or Run > Run All Cells). Then change a setting, and press **Shift+Enter**.

# %% tags=["rules"]
from random import shuffle

from gamekit import Game, Screen, World, translate

# %% [markdown]
# ## Settings

# %% tags=["rules", "began"]
LIVES = 3
# Each line has a picture, a question and its answer.
QUESTIONS = [
    ("hedgehog", translate("What is this animal called?"), translate("hedgehog")),
    ("rocket", translate("Which planet is the biggest?"), translate("Jupiter")),
    ("crab", translate("How many legs has a spider? Type a number."), "8"),
    ("robot", translate("In Python, what is 2 + 3 * 4?"), "14"),
    ("star", translate("Which star is nearest to the Earth? The…"), translate("Sun")),
    ("flag", translate("What is the capital of France?"), translate("Paris")),
    ("cookie", translate("How many minutes are in an hour and a half?"), "90"),
]

# %% [markdown]
# ## How a round starts


# %% tags=["rules", "began"]
def start(world: World) -> None:
    world.questions = QUESTIONS[:]
    shuffle(world.questions)
    world.score = 0
    world.lives = LIVES
    next_question(world)


# %% [markdown]
# ## The rules


# %% tags=["rules", "began"]
def next_question(world: World) -> None:
    if world.lives <= 0:
        world.sound("lose")
        world.finish(translate("Game over"), translate(f"Score: {world.score}"))
    elif world.questions:
        world.picture, world.question, world.answer = world.questions.pop()
        world.ask(translate("Your answer:"), check)
    else:
        world.sound("win")
        world.finish(translate("You win!"), translate(f"Score: {world.score}"))


# %% tags=["rules", "began"]
def check(world: World, text: str) -> None:
    if text.lower().strip(" .!") == world.answer.lower():
        world.score += 1
        world.sound("correct")
        world.pop(320, 170, text="+1")
        world.say(translate("Right!"), y=250, icon="art/tick.svg")
    else:
        world.lives -= 1
        world.sound("wrong")
        world.say(translate(f"The answer is: {world.answer}"), y=250, icon="art/cross.svg")
    world.after(1.6, next_question)


# %% [markdown]
# ## What you see


# %% tags=["rules", "began"]
def draw(world: World, screen: Screen) -> None:
    screen.image(0, 0, 640, 440, "art/stage.svg")
    screen.circle(320, 170, 115, "white", opacity=0.2)
    screen.image(230, 80, 180, 180, f"art/{world.picture}.svg")
    screen.text(320, 330, world.question, "white", 30, width=600, announce=True)
    screen.text(15, 22, "♥" * world.lives, "tomato", 30, align="left")
    screen.text(625, 24, translate(f"Score: {world.score}"), "gold", align="right")


# %% tags=["game"]
game = Game(start, draw)
game.beside()

# %% [markdown]
# ## Three ideas
#
# 1. Write your own `QUESTIONS`, about something that you love.
# 2. Give more points for a quick answer. `world.time` counts the seconds.
# 3. Allow more than one right answer: keep them in a list, and test with `in`.
#
# [All pictures and sounds](starters/my_game.ipynb) · [More games](00_start_here.ipynb)
