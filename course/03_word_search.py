# %% [markdown]
# # Word search
#
# <img src="art/preview-words.png" width="260" alt="A grid of letters with some words marked">
#
# Find the hidden words. Then change the game, and learn how Python works with text.
#
# **Press Start, at the top** (or Run > Run All Cells). Drag along a word, or click its first letter and then its last.

# %% tags=["rules", "folded"] id="imports"
# Tools for the game. You can skip this.
from math import atan2, degrees
from random import choice, random
from textwrap import shorten, wrap
from typing import Any

from gamekit import Game, Mouse, Screen, World, palette, translate
from gamekit.wordsearch import DIRECTIONS, Puzzle, Word, load, loads  # noqa: F401

from challenges.v3.word_search import challenge

# %% [markdown]
# ## Make the letters big
#
# Change `50` to `75`, and press **Shift+Enter**. Look at the game! Or use the slider under it. Which size do you like best?

# %% tags=["rules", "began"]
LETTER_SIZE = 50
HINTS = 3  # how many times HINT helps you
ALERT_SECONDS = 1.3  # how long a message stays
LINES_PER_PAGE = 15  # a longer list of words gets more pages

# %% [markdown]
# ## Step 1: pictures and colours
#
# Text in quotes is a **string**. The two strings below are the names of pictures. `MARKERS` has the colours for the words that you find.
#
# **Challenge 1 ★** Give the board a new picture: `"art/space.svg"`, `"art/sky.svg"` or `"art/meadow.svg"`.
#
# For a picture of your own, click the folder icon on the left, and drag your file into the list. Then write its name, like `"cat.jpg"`.

# %% tags=["rules"]
# BEGIN ANSWER 1
BOARD_IMAGE = "art/space.svg"  # behind the game
# INSTEAD
# BOARD_IMAGE = "art/board.svg"  # behind the game
# END ANSWER
ALERT_IMAGE = "art/alert.svg"  # behind a message
MARKERS = [palette.MINT, palette.SKY, palette.CORAL, palette.VIOLET]

# %%
challenge(1)

# %% [markdown]
# ## Step 2: count the letters
#
# `good_news` makes the message for a word that you find, and `return` gives it to the game. In a string with `f` before it, Python puts a value in place of each `{}`.
#
# **Challenge 2 ★** Make the message also say how many letters the word has. `len(word)` counts them: put it inside the quotes, in its own `{}`. Then find a word, to see it.


# %% tags=["rules"]
def good_news(word: str) -> str:
    # BEGIN ANSWER 2
    return translate(f"You found {word}! Letters: {len(word)}")
    # INSTEAD
    # return translate(f"You found {word}!")
    # END ANSWER


# %%
challenge(2)

# %% [markdown]
# ## Step 3: first and last
#
# Each letter has a number: its **index**. Python counts from 0, and a minus counts from the end.
#
# <img src="art/words-index.svg" width="460" alt="The letters of ZEBRA have the indexes 0 to 4. From the end, they are -1 to -5.">
#
# **Challenge 3 ★** What will this code print? `+` joins two strings.

# %%
challenge(3, "OT")

# %% [markdown]
# ## Step 4: a hint
#
# A **list** is counted in the same way. `squares` is the list of the squares that a word is on.
# Press **HINT** in the game: it puts a ring on the first one. **Restart** gives you more hints.
#
# **Challenge 4 ★** Put the ring on the **last** letter of the word.


# %% tags=["rules"]
def hint_square(squares: list[Any]) -> Any:
    # BEGIN ANSWER 4
    return squares[-1]
    # INSTEAD
    # return squares[0]
    # END ANSWER


# %%
challenge(4)

# %% [markdown]
# ## Step 5: backwards
#
# `text[::-1]` is `text` backwards, so `"ARBEZ"` becomes `"ZEBRA"`. The game tries each string in the list that `readings` returns.
# Drag along a word from its end. The game accepts it!
#
# **Challenge 5 ★★** Make the game harder. A word should count only from its first letter to its last.


# %% tags=["rules"]
def readings(text: str) -> list[str]:
    # BEGIN ANSWER 5
    return [text]
    # INSTEAD
    # return [text, text[::-1]]
    # END ANSWER


# %%
challenge(5)

# %% [markdown] tags=["core-end"]
# **✔ That was the main part.** If you still have time, go on.

# %% [markdown]
# ## Step 6: the grid
#
# The grid is a list of strings, one for each row. `x` counts across, and `y` counts down.
# Click a letter in the game, and read its `(x, y)` under the grid.
#
# <img src="art/words-rows.svg" width="460" alt="A grid of three rows. rows[1] is XUFO, and rows[1][3] is O.">
#
# The game asks `square_color` for the colour of each square. `y % 2` is what is left when you divide `y` by 2.
#
# **Challenge 6 ★★** Paint stripes. Use `if` to give rows 0, 2, 4 and so on another colour, such as `"lightblue"`. For those rows, `y % 2 == 0` is true.


# %% tags=["rules"]
def square_color(x: int, y: int) -> str:
    color = "floralwhite"
    # BEGIN ANSWER 6
    if y % 2 == 0:
        color = "lightblue"
    # END ANSWER
    return color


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
# ## Step 7: letter by letter
#
# A `for` loop can go through a string, one letter at a time. `in` also asks whether something is in a string or a list: `"A" in "CAT"` is true.
#
# **Challenge 7 ★★** Put the lines in order, so that they count the vowels in BANANA, and print only **3**.

# %%
challenge(
    7,
    """
total = 0
for letter in "BANANA":
    if letter in "AEIOU":
        total += 1
print(total)
""",
)

# %% [markdown]
# ## Right or wrong?
#
# `judge` reads the letters that you chose. `world.missing` holds the words that are still hidden, and `world.found` holds the others.
# `elif` means "or else, if".
#
# Find a word, and then choose it again. Which line makes the message that you see? Change its words.


# %% tags=["rules", "began"]
def judge(world: World, squares: list[Any]) -> None:
    text = spell(world.letters, squares)
    for word in readings(text):
        if word in world.missing:
            correct(world, word, squares)
            return
    if text in world.found or text[::-1] in world.found:
        alert(world, translate("You have that one already"), "art/star.svg")
    elif len(text) > 1:
        wrong(world, text)


# %% [markdown]
# ## Step 8: points
#
# The game calls `correct` when you find a word. `world.points` begins at 0, and shows in the game when you have some.
#
# **Challenge 8 ★★** Give one point for each letter of the word. `world.points += 1` would give just one.


# %% tags=["rules"]
def correct(world: World, word: str, squares: list[Any]) -> None:
    cross_off(world, word, squares)
    note_longest(world, word)
    # give the points here
    # BEGIN ANSWER 8
    world.points += len(word)
    # END ANSWER
    world.report("correct", word)
    if len(world.missing) == 0:
        win(world)


# %%
challenge(8)

# %% [markdown]
# ## Step 9: three mistakes
#
# The game calls `wrong` when your letters are not on the list. It counts those mistakes.
#
# **Challenge 9 ★★** End the round at the third mistake. `world.finish("Game over")` ends it.


# %% tags=["rules"]
def wrong(world: World, text: str) -> None:
    alert(world, translate("Not on the list"), "art/cross.svg")
    world.sound("wrong")
    world.report("wrong", text)
    world.mistakes += 1
    # BEGIN ANSWER 9
    if world.mistakes >= 3:
        world.finish(translate("Game over"))
    # END ANSWER


# %%
challenge(9)

# %% [markdown]
# ## Step 10: find the bug
#
# The game should remember the **longest** word that you have found. But this cell has a bug.

# %% tags=["rules"] id="longest"
SHOW_LONGEST = False


def note_longest(world: World, word: str) -> None:
    # BEGIN ANSWER 10
    if len(word) > len(world.longest):
        world.longest = word
    # INSTEAD
    # if word > world.longest:
    #     world.longest = word
    # END ANSWER


# %% [markdown]
# **Challenge 10 ★★** Mend the bug.
#
# 1. Change `False` to `True`, and run the cell.
# 2. Press **Restart**. Find RABBIT, and then ZEBRA. Which word is shown under the grid?
# 3. Ask the game **why**. Press **Why?**, and click the value of `world.longest` in the table.

# %%
challenge(10)

# %% [markdown] tags=["core-end"]
# **✔ That was the main part.** If you still have time, go on.

# %% [markdown]
# ## Step 11: a puzzle is a file
#
# `load` reads a puzzle from a file. In the cell's last line, change `animals` to `space` or `python`.
# Press **Shift+Enter**, then **Restart** under the game.
#
# `MY_FILE` shows what is in such a file. Text like this is called **JSON**. A dot becomes a random letter. For each word, `x` and `y` are the place of its first letter,
# `l` (a small L) is its length, and `t` is its text. `d` is its direction, in a yellow circle here. The pair of numbers by each arrow shows how `x` and `y` change at each letter.
#
# <img src="art/words-directions.svg" width="300" alt="0 is down, 1 down and right, 2 right, 3 up and right, 4 up, 5 up and left, 6 left, 7 down and left.">
#
# **Challenge 11 ★★★** UFO is in the letters of `MY_FILE` too. Add it to `"words"`. To play it, make the last line `PUZZLE = loads(MY_FILE)` (`loads`, with an s).

# %% tags=["rules"]
# BEGIN ANSWER 11
MY_FILE = """{
  "letters": ["ROBOT",
              "..F..",
              ".U..."],
  "words": [
    {"x": 0, "y": 0, "d": 2, "l": 5, "t": "ROBOT"},
    {"x": 1, "y": 2, "d": 3, "l": 3, "t": "UFO"}
  ]
}"""
# INSTEAD
# MY_FILE = """{
#   "letters": ["ROBOT",
#               "..F..",
#               ".U..."],
#   "words": [
#     {"x": 0, "y": 0, "d": 2, "l": 5, "t": "ROBOT"}
#   ]
# }"""
# END ANSWER

PUZZLE = load(translate("../puzzles/animals.json"))

# %%
challenge(11)

# %% [markdown]
# ## The rest of the game
#
# You can skip these folded cells. Click one to look inside. There is one more step after them.

# %% tags=["rules", "folded"]
# How a round starts


def word_search(puzzle: Puzzle | None = None) -> Game:
    def begin(world: World) -> None:
        start(world, puzzle or PUZZLE)

    return Game(begin, draw, click=click, drag=drag, drop=drop, key=key)


def start(world: World, puzzle: Puzzle) -> None:
    world.puzzle = puzzle.filled(seed=random())  # each dot becomes a letter
    world.letters = world.puzzle.letters
    world.missing = {word.text: word for word in puzzle.words}
    world.found = {}  # each found word, with its squares
    world.hinted = []  # the squares that hints have shown
    world.first = world.cursor = world.pressed = None  # no square is chosen yet
    world.points = world.mistakes = world.page = 0
    world.longest = ""
    world.uses_keys = False
    world.size = min(64, 396 / puzzle.width, 380 / puzzle.height)  # of a square


# %% tags=["rules", "folded"]
# Messages, sounds and sparks


def cross_off(world: World, word: str, squares: list[Any]) -> None:
    message = good_news(world.missing[word].label)
    alert(world, message, "art/tick.svg")
    world.sound("correct")
    sparks(world, squares)
    world.found[word] = squares
    del world.missing[word]


def win(world: World) -> None:
    title, message = translate("You found them all!"), world.puzzle.message
    world.sound("win")
    world.finish(title, message, background=ALERT_IMAGE, icon="art/trophy.svg")
    world.report("all found")


def sparks(world: World, squares: list[Any]) -> None:
    x, y = middle(world, *squares[-1])
    world.pop(x, y, "tomato")


def alert(world: World, text: str, icon: str) -> None:
    in_top_half = world.cursor and world.cursor[1] < world.puzzle.height / 2
    y = 385 if in_top_half else 55
    world.say(text, ALERT_SECONDS, y=y, background=ALERT_IMAGE, icon=icon)


# %% tags=["rules", "folded"]
# Squares and letters


def letter_at(rows: list[str], x: int, y: int) -> str:
    on_grid = 0 <= y < len(rows) and 0 <= x < len(rows[y])
    return rows[y][x] if on_grid else " "


def spell(rows: list[str], squares: list[Any]) -> str:
    return "".join(letter_at(rows, x, y) for x, y in squares)


def squares_between(rows: list[str], first: Any, last: Any) -> list[Any]:
    x, y = first
    across, down = last[0] - x, last[1] - y
    # Nobody drags in a straight line, so take the nearest direction.
    dx, dy = DIRECTIONS[round(degrees(atan2(across, down)) / 45) % 8]
    steps = round((across * dx + down * dy) / (dx * dx + dy * dy))
    squares = [first]
    while len(squares) <= steps and letter_at(rows, x + dx, y + dy) != " ":
        x, y = x + dx, y + dy
        squares.append((x, y))
    return squares


def middle(world: World, x: int, y: int) -> tuple[float, float]:
    across = x - (world.puzzle.width - 1) / 2
    down = y - (world.puzzle.height - 1) / 2
    return 218 + across * world.size, 210 + down * world.size


def place_of(world: World, mouse: Mouse) -> tuple[float, float]:
    left, top = middle(world, 0, 0)
    return (mouse.x - left) / world.size, (mouse.y - top) / world.size


# %% tags=["rules", "folded"]
# The mouse and a finger


def choose(world: World) -> None:
    if world.first:
        judge(world, squares_between(world.letters, world.first, world.cursor))
        world.first = world.pressed = None
    elif letter_at(world.letters, *world.cursor) != " ":
        world.first = world.cursor


def click(world: World, mouse: Mouse) -> None:
    x, y = map(round, place_of(world, mouse))
    on_a_letter = letter_at(world.letters, x, y) != " "
    world.pressed = world.cursor = (x, y) if on_a_letter else None
    world.first = world.first if on_a_letter else None
    world.uses_keys = False


def drag(world: World, mouse: Mouse) -> None:
    if world.pressed:
        place = place_of(world, mouse)
        world.cursor = squares_between(world.letters, world.pressed, place)[-1]
        if world.cursor != world.pressed:
            world.first = world.pressed


def drop(world: World, mouse: Mouse) -> None:
    if world.pressed:
        drag(world, mouse)
        choose(world)
        world.cursor, world.pressed = world.first, None


# %% tags=["rules", "folded"]
# The keyboard


def key(world: World, name: str) -> None:
    arrows = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
    actions = {"space": choose, "enter": choose, "h": hint, "m": turn_page}
    x, y = world.cursor = world.cursor or (0, 0)
    world.uses_keys = True
    if name in arrows:
        dx, dy = arrows[name]
        world.cursor = (x + dx) % world.puzzle.width, (y + dy) % world.puzzle.height
    elif name in actions:
        actions[name](world)
    elif name == "backspace":
        world.first = None


# %% tags=["rules", "folded"]
# Hints


def hint(world: World) -> None:
    if len(world.hinted) >= HINTS:
        world.say(translate("No hints left"))
        return
    squares = [hint_square(list(word.cells)) for word in world.missing.values()]
    new = [square for square in squares if square not in world.hinted]
    world.first, world.cursor = None, choice(new or squares)
    if new:  # to see an old hint again is free
        world.hinted.append(world.cursor)
    world.sound("beep")
    world.ripple(*middle(world, *world.cursor), "tomato")
    alert(world, translate("Look at the ring"), "art/star.svg")


# %% tags=["rules", "folded"]
# The pages of the list of words


def turn_page(world: World) -> None:
    world.page += 1


def lines_of(puzzle: Puzzle, word: Word) -> list[str]:
    entry = word.clue if puzzle.show_clues and word.clue else word.label
    if len(entry) <= 19:
        return [entry]
    return wrap(entry, max(19, len(entry) // 12), break_long_words=False)


def pages_of(puzzle: Puzzle) -> list[Any]:
    page: list[Any] = []
    pages = [page]
    for word in puzzle.words:
        lines = lines_of(puzzle, word)
        used = sum(len(each) for _, each in page)
        if used and used + len(lines) > LINES_PER_PAGE:
            page = []
            pages.append(page)
        page.append((word.text, lines))
    return pages


# %% tags=["rules", "folded"]
# What you see


def draw(world: World, screen: Screen) -> None:
    chosen = []
    if world.cursor:
        first = world.first or world.cursor
        chosen = squares_between(world.letters, first, world.cursor)
    screen.image(0, 0, screen.width, screen.height, BOARD_IMAGE, crop=True)
    draw_grid(world, screen, chosen)
    pages = pages_of(world.puzzle)
    page = world.page % len(pages)
    draw_list(world, screen, pages[page])
    draw_labels(world, screen, chosen)
    left = max(0, HINTS - len(world.hinted))
    width = 120 if len(pages) > 1 else 186
    screen.button(440, 388, width, 36, translate(f"HINT ({left})"), hint)
    if len(pages) > 1:
        screen.button(566, 388, 60, 36, f"{page + 1}/{len(pages)} ›", turn_page)


# %% tags=["rules", "folded"]
# Drawing the grid


def draw_grid(world: World, screen: Screen, chosen: list[Any]) -> None:
    size, rows = world.size, world.letters
    squares = [(x, y) for y, row in enumerate(rows) for x in range(len(row))]
    places = {(x, y): middle(world, x, y) for x, y in squares if rows[y][x] != " "}
    paper = size + 12
    for x, y in places.values():
        screen.rect(x - paper / 2, y - paper / 2, paper, paper, "floralwhite", corner=6)
    for square, (x, y) in places.items():
        color = square_color(*square)
        if color != "floralwhite":
            screen.rect(x - size / 2, y - size / 2, size + 0.5, size + 0.5, color)
    for word, line in world.found.items():
        ends = *places[line[0]], *places[line[-1]]
        screen.line(*ends, marker_of(world, word), size * 0.8, opacity=0.6)
    if world.first:
        ends = *places[chosen[0]], *places[chosen[-1]]
        screen.line(*ends, palette.INK, size * 0.95)
        screen.line(*ends, palette.SUN, size * 0.83)
    if world.cursor:
        x, y = middle(world, *world.cursor)
        screen.circle(x, y, size * 0.48, "transparent", outline=palette.INK)
    height = 3 + size * LETTER_SIZE / 100
    for (column, row), (x, y) in places.items():
        screen.text(x, y, rows[row][column], palette.INK, height)


def marker_of(world: World, word: str) -> str:
    return MARKERS[list(world.found).index(word) % len(MARKERS)]


# %% tags=["rules", "folded"]
# Drawing the list of words


def draw_list(world: World, screen: Screen, page: list[Any]) -> None:
    top, height = 72.0, min(30, 310 / sum(len(lines) for _, lines in page))
    for word, lines in page:
        found = word in world.found
        color = marker_of(world, word) if found else "floralwhite"
        screen.rect(440, top, 186, len(lines) * height - 3, color, corner=8)
        for line in lines:
            y, size = top + height / 2 - 1, min(18, height * 0.75)
            screen.text(533, y, line, size=size, width=174, announce=not found)
            if found:
                screen.line(448, y, 618, y, palette.INK, 2)
            top += height


# %% tags=["rules", "folded"]
# Drawing the title and the line under the grid


def draw_labels(world: World, screen: Screen, chosen: list[Any]) -> None:
    def label(x: int, y: int, text: str, width: int) -> None:
        screen.text(x, y, text, "white", 18, width=width, outline=palette.INK, announce=True)

    title = shorten(world.puzzle.title, 26, placeholder="…") or translate("Word search")
    screen.text(533, 26, title, palette.SUN, 24, width=186, outline=palette.INK)
    found, total = len(world.found), len(world.puzzle.words)
    label(533, 54, translate(f"Found: {found} of {total}"), 186)
    status = translate("Drag along a word, or tap both its ends")
    if chosen:
        status = f"{spell(world.letters, chosen)}   {world.cursor}"
        if world.uses_keys and not world.first:
            status += "   " + translate("Press Space on each end")
    elif SHOW_LONGEST and world.longest:
        status = translate(f"Longest: {world.longest}   Points: {world.points}")
    elif world.points:
        status = translate(f"Points: {world.points}")
    label(218, 423, status, 400)


# %% [markdown]
# ## Step 12: events
#
# The game **reports** three **events**: `"correct"`, `"wrong"` and `"all found"`. `game.on` tells it which of your functions to run for each one.
# What you `print` there appears under the game.
#
# <img src="art/words-on.svg" width="540" alt="The three events are correct, wrong and all found. Each runs the function that was given to game.on.">
#
# **Challenge 12 ★★★** Print the letters of each mistake. At the top of the cell, write a function `oops(letters)`. Then add a second `game.on` line. Give it the event, and then `oops` with no brackets.


# %% id="game" tags=["game"]
# BEGIN ANSWER 12
def oops(letters: str) -> None:
    print(letters)


# END ANSWER
def hooray() -> None:
    print(translate("Hooray!"))


game = word_search()
game.beside()
game.on("all found", hooray)
# BEGIN ANSWER 12
game.on("wrong", oops)
# END ANSWER

# %%
challenge(12)

# %% [markdown] tags=["lesson-end"]
# ---
#
# 🔔 **The second 45 minutes end here.** Press **My work > Save my work**. For your teacher, press **Hand in**.
#
# You can compare it with [the answers](solutions/03_word_search.ipynb).
#
# Next, [make a puzzle](04_make_a_puzzle.ipynb) to print, or build [your own game](05_your_own_game.ipynb).
#
# ---

# %% [markdown] tags=["extras"]
# ## Extra: sliders
#
# This cell makes the slider under the game. Add `"HINTS"` to it, after a comma.

# %%
game.sliders("LETTER_SIZE")

# %% [markdown]
# ## Extra: a puzzle for a friend
#
# `generate` hides your words for you. Put your own in the list. This is a second game: it has its own `world` and its own events.

# %% id="second" tags=["began"]
from gamekit.wordsearch import generate

MY_WORDS = ["pizza", "mango", "kiwi", translate("pancake")]


def well_done(word: str) -> None:
    print(translate("Well done:"), word)


second = word_search(generate(MY_WORDS, title=translate("Lunch")))
second.on("correct", well_done)
second

# %% [markdown]
# ## Extra: play with no mouse
#
# | Key | What it does |
# |:--|:--|
# | **←** **↑** **↓** **→** | moves the ring |
# | **Space** or **Enter** | chooses one end of a word |
# | **Backspace** | cancels that choice |
# | **H** | gives a hint |
# | **M** | shows more of a long list |
# | **Escape** | goes back to the notebook |
