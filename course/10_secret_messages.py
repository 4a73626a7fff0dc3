# %% [markdown] needs=[9]
# # Secret messages
#
# <img src="art/preview-secrets.png" width="190" align="right" style="margin-left: 12px" alt="A cipher wheel with two rings of letters, beside a secret message">
#
# You have caught a spy's message. Can you read it? Then write robots that crack ciphers, and find hidden words.
#
# **Press Start, at the top** (or Run > Run All Cells). Click the game. Turn the wheel until the message makes sense, and press **READ**.

# %% tags=["rules", "folded"] id="imports"
# Tools for the game. You can skip this.
import math
from random import choice, randint, randrange, sample
from string import ascii_uppercase
from textwrap import fill
from typing import Any

from gamekit import Game, Mouse, Screen, TextGame, World, palette, translate

from challenges.v3.secret_messages import challenge

# %% [markdown]
# ## 1. Letters have indexes
#
# A string has indexes, like a list. It also has **methods**: functions that you call with a dot.
# `"Spy".upper()` returns `"SPY"`. `"SPY".find("P")` returns that letter's index, which is 1.
#
# **Challenge 1 ★** What will this code print?

# %%
challenge(1, "C 2 F")

# %% [markdown]
# ## 2. Caesar's cipher
#
# A **cipher** hides a message. Caesar's cipher moves each letter along the alphabet. The **key** says how far. After Z comes A again.
#
# <img src="art/secrets-caesar.svg" width="420" alt="With key 3, A becomes D and B becomes E. X becomes A, Y becomes B, and Z becomes C.">
#
# `letter in ALPHABET` is true for A to Z. Spaces and other signs stay as they are.
#
# **Challenge 2 ★★** `shift("A", 3)` works, but `shift("Z", 3)` fails. Mend it.

# %% tags=["rules"]
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def shift(letter: str, key: int) -> str:
    if letter in ALPHABET:
        # BEGIN ANSWER 2
        place = (ALPHABET.find(letter) + key) % 26
        # INSTEAD
        # place = ALPHABET.find(letter) + key
        # END ANSWER
        return ALPHABET[place]
    return letter


# %%
challenge(2)

# %% [markdown]
# **Challenge 3 ★★** Write this algorithm, which **encrypts** a text. Then make a secret for a friend, in the dark box.
#
# 1. Set `secret` to the empty string, `""`.
# 2. For each `letter` in `text.upper()`: shift it, and join it to the end of `secret` with `+`.
# 3. Return `secret`.


# %% tags=["rules"]
def encrypt(text: str, key: int) -> str:
    # BEGIN ANSWER 3
    secret = ""
    for letter in text.upper():
        secret = secret + shift(letter, key)
    return secret
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(3)


# %%
def write_secret() -> None:
    text = input(translate("Your message? "))
    key = int(input(translate("Your key, from 1 to 25? ")))
    print(encrypt(text, key))


TextGame(write_secret)

# %% [markdown]
# ## 3. Count the letters
#
# A **dictionary** keeps values under names. `{}` is an empty one. `counts["A"] = 1` keeps 1 under `"A"`, and `counts["A"]` reads it back.
# `"A" in counts` asks whether it is there yet.
#
# **Challenge 4 ★** What will this code print?

# %%
challenge(4, "3 1 False")

# %% [markdown]
# **Challenge 5 ★★** Return a dictionary that counts each letter. So `"A BA"` gives `{"A": 2, "B": 1}`. Then press **COUNT** in the game.
#
# Set `counts` to `{}`. For each `letter` in `text`: if it is in `counts`, add 1 to `counts[letter]`. Otherwise, if it is in `ALPHABET`, set `counts[letter]` to 1.


# %% tags=["rules"]
def count_letters(text: str) -> dict[str, int]:
    # BEGIN ANSWER 5
    counts: dict[str, int] = {}
    for letter in text:
        if letter in counts:
            counts[letter] = counts[letter] + 1
        elif letter in ALPHABET:
            counts[letter] = 1
    return counts
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(5)

# %% [markdown]
# ## 4. Crack it
#
# In English, the most common letter is usually E. If a secret is full of H, then H is probably E, and the key is 3. That is **frequency analysis**.
#
# **Challenge 6 ★★★** Return the key, from 0 to 25. `usual` is the language's most common letter. Then press **ROBOT**.
#
# 1. Set `counts` to `count_letters(secret)`, `best` to `""`, and `most` to 0.
# 2. Loop with `for letter in counts:`. If `counts[letter]` is more than `most`, keep it in `most`, and the letter in `best`.
# 3. Find `best` and `usual` in `ALPHABET`. Subtract the second index from the first. Return that, `% 26`.


# %% tags=["rules"]
def crack(secret: str, usual: str) -> int:
    # BEGIN ANSWER 6
    counts = count_letters(secret)
    best = ""
    most = 0
    for letter in counts:
        if counts[letter] > most:
            best = letter
            most = counts[letter]
    return (ALPHABET.find(best) - ALPHABET.find(usual)) % 26
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(6)

# %% [markdown] tags=["core-end"]
# Press **HARD**, then **ROBOT** and **COUNT**. Why is your robot fooled?
#
# <details><summary>Answer</summary>
#
# In this message, another letter is the most common. Counting works best on long texts.
#
# </details>
#
# **✔ That was the main part.** If you still have time, go on.
#
# **Challenge 7 ★** **Decrypt** a secret: return the text that was encrypted with this key. One line is enough.


# %%
def decrypt(secret: str, key: int) -> str:
    # BEGIN ANSWER 7
    return encrypt(secret, 26 - key)
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(7)

# %% [markdown]
# **Challenge 8 ★★★** A codebook is a dictionary of words, such as `{"GOLD": "SOUP"}`. Return the text with those words replaced.
# `text.split()` makes a list of its words. `" ".join(words)` joins them again.


# %%
def use_codebook(text: str, codebook: dict[str, str]) -> str:
    # BEGIN ANSWER 8
    words = []
    for word in text.split():
        if word in codebook:
            words.append(codebook[word])
        else:
            words.append(word)
    return " ".join(words)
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
# ## 5. Slices
#
# Press **WORDS** in the game. Find a few words: drag along each, or click its two ends. How do your eyes search?
#
# A **slice** is a piece of a string. `text[2:5]` has the letters at indexes 2, 3 and 4. Like `range`, it stops **before** 5.
#
# **Challenge 9 ★** What will this code print?

# %%
challenge(9, "SP PY YS")

# %% [markdown]
# ## 6. Search for a pattern
#
# A **pattern** is the text that you are looking for. Slide it along, one index at a time, and compare it with the slice there.
#
# <img src="art/secrets-pattern.svg" width="420" alt="SPY slides along XSSPYO. It does not fit at index 0 or 1. It fits at index 2.">
#
# **Challenge 10 ★★** Put the lines in order, so that `count_pattern` returns how often the pattern is in the text.

# %%
challenge(
    10,
    """
def count_pattern(text, pattern):
    count = 0
    for i in range(len(text)):
        if text[i:i + len(pattern)] == pattern:
            count = count + 1
    return count
""",
)

# %% [markdown]
# **Challenge 11 ★★** Return the **first index** at which the pattern fits, or -1 if there is none. That is what `find` does. Write your own!


# %% tags=["rules"]
def find_pattern(text: str, pattern: str) -> int:
    # BEGIN ANSWER 11
    for i in range(len(text)):
        if text[i : i + len(pattern)] == pattern:
            return i
    return -1
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(11)

# %% [markdown]
# ## 7. Rows and columns
#
# The grid is a list of strings, called `rows`. The letter at the **coordinates** x, y is `rows[y][x]`: first the row, then the place in it.
#
# **Challenge 12 ★★** Return column `x` as a string, from top to bottom. So `column(["AB", "CD"], 1)` returns `"BD"`. Loop with `for row in rows:`.


# %% tags=["rules"]
def column(rows: list[str], x: int) -> str:
    # BEGIN ANSWER 12
    letters = ""
    for row in rows:
        letters = letters + row[x]
    return letters
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(12)

# %% [markdown]
# ## 8. The word search robot
#
# The robot says where a word begins, and which way it goes. `[x, y, 1, 0]` means across, and `[x, y, 0, 1]` means down.
#
# **Challenge 13 ★★★** Write this algorithm, with your two functions. Then press **WORDS** and **ROBOT**, and watch it read.
#
# 1. For each `y` in `range(len(rows))`: set `x` to `find_pattern(rows[y], word)`. If `x` is not -1, return `[x, y, 1, 0]`.
# 2. For each index `x` of `rows[0]`: search that column, and keep the answer in `y`. If `y` is not -1, return `[x, y, 0, 1]`.
# 3. If it is nowhere, return `[]`.


# %% tags=["rules"]
def find_word(rows: list[str], word: str) -> list[int]:
    # BEGIN ANSWER 13
    for y in range(len(rows)):
        x = find_pattern(rows[y], word)
        if x != -1:
            return [x, y, 1, 0]
    for x in range(len(rows[0])):
        y = find_pattern(column(rows, x), word)
        if y != -1:
            return [x, y, 0, 1]
    return []
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(13)

# %% [markdown] tags=["core-end"]
# **✔ That was the main part.** If you still have time, go on.
#
# **Challenge 14 ★★** Every **HARD** secret has the word AGENT in it. Try all 26 keys. Return the one with which the encrypted `word` is in the secret, or else -1.
# Then press **CIPHER**, **HARD** and **ROBOT**.


# %% tags=["rules"]
def crack_with_word(secret: str, word: str) -> int:
    # BEGIN ANSWER 14
    for key in range(26):
        if encrypt(word, key) in secret:
            return key
    return -1
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(14)

# %% [markdown]
# ## 9. Eight directions
#
# **HARD** words also go backwards, up and diagonally. At each letter, x changes by `dx`, and y by `dy`. Each of those is -1, 0 or 1.
#
# **Challenge 15 ★★★** Return `True` if the grid spells the word from x, y in that direction. Return `False` if a letter is wrong, or off the grid, which may be any size.


# %% tags=["rules"]
def spells(rows: list[str], word: str, x: int, y: int, dx: int, dy: int) -> bool:
    # BEGIN ANSWER 15
    for letter in word:
        if y < 0 or y >= len(rows) or x < 0 or x >= len(rows[0]):
            return False
        if rows[y][x] != letter:
            return False
        x = x + dx
        y = y + dy
    return True
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(15)

# %% [markdown]
# **Challenge 16 ★★★** Try every square, in every direction. Return `[x, y, dx, dy]`, or else `[]`. Then press **WORDS**, **HARD** and **ROBOT**.


# %% tags=["rules"]
def find_anywhere(rows: list[str], word: str) -> list[int]:
    # BEGIN ANSWER 16
    for y in range(len(rows)):
        for x in range(len(rows[0])):
            for dx in [-1, 0, 1]:
                for dy in [-1, 0, 1]:
                    if (dx != 0 or dy != 0) and spells(rows, word, x, y, dx, dy):
                        return [x, y, dx, dy]
    return []
    # INSTEAD
    # pass
    # END ANSWER


# %%
challenge(16)

# %% [markdown] tags=["lesson-end"]
# ---
#
# **⏰ The second 45 minutes end here.** Press **My work > Save my work**. For your teacher, press **Hand in**.
#
# Still stuck after all the hints? See the [answers](solutions/10_secret_messages.ipynb).
#
# Next: [Your project](11_your_project.ipynb)
#
# ---
#
# ## The rest of the game
#
# You do not need to read this code. To look inside, click a grey line.


# %% tags=["rules", "folded"]
# The spy's messages and words. No peeking!
COMMON_LETTERS = translate("ETAOIN")  # the most common comes first
MESSAGES = [
    translate("MEET ME BY THE GREEN TREE AT SEVEN"),
    translate("THE SECRET KEY IS UNDER THE RED STONE"),
    translate("THREE GEESE HAVE SEEN THE QUEEN"),
    translate("WE NEED MORE CHEESE BEFORE THE WEEKEND"),
    translate("THE ELEPHANT KEEPS THE JEWELS HERE"),
]
HARD_MESSAGES = [
    translate("AGENT ADA HAS A MAP AND A BAG"),
    translate("OUR AGENT IS HIDING IN A BIG PINK SHIP"),
]
SPY_WORDS = translate("SPY AGENT CODE MASK RADIO CLUE KEY MAP").split()


# %% tags=["rules", "folded"]
# A new message, or a new grid
def start(world: World) -> None:
    new_puzzle(world, "cipher", False)


def new_puzzle(world: World, page: str, hard: bool) -> None:
    world.page, world.hard, world.robot, world.won = page, hard, False, False
    world.turn, world.goal, world.grip, world.counts = 0.0, 0, None, {}
    world.found, world.first, world.pressed, world.looks, world.shown = {}, None, None, [], 0
    if page == "cipher":
        world.key = randint(3, 23)
        world.secret = turned(choice(HARD_MESSAGES if hard else MESSAGES), world.key)
    else:
        world.words = sample(SPY_WORDS, 5)
        world.rows = hide_words(world.words, hard)


def turned(text: str, key: int) -> str:
    return "".join(chr(65 + (ord(sign) - 65 + key) % 26) if "A" <= sign <= "Z" else sign for sign in text)


def hide_words(words: list[str], hard: bool) -> list[str]:
    ways = [(1, 1), (1, -1), (-1, 1), (-1, -1), (-1, 0), (0, -1)] if hard else [(1, 0), (0, 1)]
    grid: dict[tuple[int, int], str] = {}
    for word in words:
        for _ in range(200):
            x, y, (dx, dy) = randrange(8), randrange(8), choice(ways)
            path = {(x + i * dx, y + i * dy): letter for i, letter in enumerate(word)}
            if all(0 <= min(at) <= max(at) < 8 and grid.get(at, path[at]) == path[at] for at in path):
                grid.update(path)
                break
        else:
            return hide_words(words, hard)  # the earlier words left no room
    return ["".join(grid.get((x, y)) or choice(ascii_uppercase) for x in range(8)) for y in range(8)]


# %% tags=["rules", "folded"]
# The mouse: it turns the wheel, and marks words
def click(world: World, mouse: Mouse) -> None:
    if world.robot or world.won:
        return
    if world.page == "words":
        world.pressed = square_at(mouse)
    elif mouse.distance_to(156, 162) < 148:
        world.grip = notch_at(mouse) - world.turn


def drag(world: World, mouse: Mouse) -> None:
    if world.grip is not None:
        world.turn = notch_at(mouse) - world.grip
        world.goal = round(world.turn)


def drop(world: World, mouse: Mouse) -> None:
    first, last = world.pressed, square_at(mouse)
    world.grip, world.pressed = None, None
    if first and first == last:
        first = world.first
        world.first = None if first else last
    if first and last and first != last:
        world.first = None
        mark_word(world, first, last)


def notch_at(mouse: Mouse) -> float:
    return math.atan2(mouse.x - 156, 162 - mouse.y) / math.tau * 26


def square_at(mouse: Mouse) -> tuple[int, int] | None:
    x, y = int((mouse.x - 20) // 44), int((mouse.y - 20) // 44)
    return (x, y) if 0 <= x < 8 and 0 <= y < 8 else None


# %% tags=["rules", "folded"]
# The buttons by the wheel
def turn_wheel(world: World, notches: int) -> None:
    if not (world.robot or world.won):
        world.goal = world.goal + notches
        world.sound("click")


def read_message(world: World) -> None:
    world.robot = False
    if world.goal % 26 == world.key:
        win(world, translate(f"Cracked! The key is {world.key}."))
    else:
        refuse(world, translate("That makes no sense yet."))


def count_secret(world: World) -> None:
    counts: Any = count_letters(world.secret)
    if isinstance(counts, dict) and all(isinstance(count, int) for count in counts.values()):
        world.counts = dict(counts)
    else:
        ask_for(world, "count_letters")


# %% tags=["rules", "folded"]
# What the game says
def win(world: World, words: str) -> None:
    world.won, world.robot = True, False
    world.say(words, 3, y=300)
    world.sound("win")


def refuse(world: World, words: str) -> None:
    world.robot = False
    world.say(words, 3, y=300)
    world.sound("wrong")


def ask_for(world: World, name: str) -> None:
    refuse(world, translate(f"I need your function {name}!"))


# %% tags=["rules", "folded"]
# Judging a word
def middle_of(square: tuple[int, int]) -> tuple[int, int]:
    return 42 + 44 * square[0], 42 + 44 * square[1]


def mark_word(world: World, first: tuple[int, int], last: tuple[int, int]) -> None:
    across, down = last[0] - first[0], last[1] - first[1]
    steps, letters = max(abs(across), abs(down), 1), ""
    if across % steps == 0 and down % steps == 0:
        path = [(first[0] + i * across // steps, first[1] + i * down // steps) for i in range(steps + 1)]
        letters = "".join(world.rows[y][x] for x, y in path if 0 <= x < 8 and 0 <= y < 8)
    word = letters if letters in world.words else letters[::-1]
    if word not in world.words or len(word) != steps + 1:
        refuse(world, translate("That is not on the list."))
    elif word not in world.found:
        world.found[word] = first, last
        world.pop(*middle_of(last), palette.SUN)
        world.sound("correct")
        if len(world.found) == len(world.words):
            win(world, translate("All five are found!"))


# %% tags=["rules", "folded"]
# The robot sees only the secret. For a hard one, it tries your extra function first.
def send_robot(world: World) -> None:
    world.robot, world.won, world.grip = True, False, None
    if world.page == "words":
        world.found, world.first = {}, None
        search_next(world)
        return
    key: Any = crack_with_word(world.secret, "AGENT") if world.hard else None
    if key is None:
        key = crack(world.secret, COMMON_LETTERS[0])
    if isinstance(key, int):
        world.turn, world.goal = 0.0, key % 26
    else:
        ask_for(world, "crack")


def update(world: World, dt: float) -> None:
    if world.grip is None:
        world.turn = world.turn + max(-9 * dt, min(9 * dt, world.goal - world.turn))
    if world.robot and world.page == "cipher" and abs(world.goal - world.turn) < 0.01:
        read_message(world)
    elif world.robot and world.page == "words":
        world.shown = world.shown + dt * max(25, len(world.looks) / 3)  # a long search is shown faster
        if world.shown >= len(world.looks):
            end_search(world)


# %% tags=["rules", "folded"]
# The robot sees only the grid and a word. Each row notes which of its letters are read.
def watched(row: str, y: int, looks: list[Any]) -> str:
    class Row(str):
        def __getitem__(self, index: Any) -> str:
            letters = row[index]
            places = range(8)[index] if isinstance(index, slice) else [index % 8]
            look = min(places, default=7), max(places, default=7), y
            if look not in looks[-1:] and len(looks) < 2000:
                looks.append(look)
            return letters

    return Row(row)


def search_next(world: World) -> None:
    world.word = next(word for word in world.words if word not in world.found)
    world.looks, world.shown, world.place = [], 0, []
    rows = [watched(row, y, world.looks) for y, row in enumerate(world.rows)]
    place: Any = find_anywhere(rows, world.word) if world.hard else None
    if place is None:
        place = find_word(rows, world.word)
    if place is None and not world.looks:
        ask_for(world, "find_word")
    is_place = isinstance(place, list | tuple) and [type(number) for number in place] == [int] * 4
    world.place = list(place) if is_place else []


# %% tags=["rules", "folded"]
# What the robot found
def end_search(world: World) -> None:
    if world.place:
        x, y, dx, dy = world.place
        steps = len(world.word) - 1
        if abs(dx) <= 1 and abs(dy) <= 1:
            mark_word(world, (x, y), (x + steps * dx, y + steps * dy))
    if world.word not in world.found:
        refuse(world, translate(f"The robot cannot find {world.word}."))
    elif not world.won:
        search_next(world)


# %% tags=["rules", "folded"]
# Drawing the desk and the wheel
def draw(world: World, screen: Screen) -> None:
    screen.image(0, 0, 640, 440, "art/spy-desk.svg")
    if world.page == "cipher":
        draw_wheel(world, screen)
        draw_message(world, screen)
    else:
        draw_grid(world, screen)
        draw_word_list(world, screen)
    screen.button(10, 390, 149, 42, translate("CIPHER"), new_puzzle, "cipher", False, color=palette.PAPER)
    screen.button(167, 390, 149, 42, translate("WORDS"), new_puzzle, "words", False, color=palette.PAPER)
    screen.button(324, 390, 149, 42, translate("HARD"), new_puzzle, world.page, True, color=palette.CORAL)
    screen.button(481, 390, 149, 42, "ROBOT", send_robot, color=palette.MINT)


def draw_wheel(world: World, screen: Screen) -> None:
    screen.image(6, 12, 300, 300, "art/cipher-ring.svg")
    screen.image(46, 52, 220, 220, "art/cipher-disc.svg", angle=world.turn * 360 / 26)
    for place, letter in enumerate(ascii_uppercase):
        for radius, notch in [(127, place), (91, place + world.turn)]:
            angle = notch * math.tau / 26
            screen.text(
                156 + radius * math.sin(angle), 162 - radius * math.cos(angle), letter, palette.INK, 17
            )
    screen.text(156, 140, translate("Key"), palette.PAPER, 17)
    screen.text(156, 174, str(round(world.turn) % 26), palette.SUN, 40)
    screen.button(14, 328, 62, 46, "-1", turn_wheel, -1, color=palette.SKY)
    screen.button(84, 328, 144, 46, translate("READ"), read_message)
    screen.button(236, 328, 62, 46, "+1", turn_wheel, 1, color=palette.SKY)
    if world.robot:
        screen.image(4, 4, 56, 56, "art/robot.svg")


# %% tags=["rules", "folded"]
# Drawing the message, and the chart of its letters
def draw_message(world: World, screen: Screen) -> None:
    screen.rect(318, 12, 312, 88, palette.CORAL, corner=12, outline=palette.INK, thickness=3)
    screen.text(474, 42, fill(world.secret, 21), palette.INK, 21, width=292)
    screen.rect(
        318,
        108,
        312,
        88,
        palette.MINT if world.won else palette.SUN,
        corner=12,
        outline=palette.INK,
        thickness=3,
    )
    plain = fill(turned(world.secret, -round(world.turn)), 21)
    screen.text(474, 138, plain, palette.INK, 21, width=292, announce=not world.robot)
    screen.rect(318, 204, 312, 172, palette.INK, corner=12)
    screen.button(401, 212, 146, 38, translate("COUNT"), count_secret, color=palette.SKY)
    if not world.counts:
        screen.image(419, 260, 110, 110, "art/spy.svg")
        return
    most = max(1, *world.counts.values())
    for place, letter in enumerate(ascii_uppercase):
        x, count = 330 + 11.5 * place, max(0, world.counts.get(letter, 0))
        height = 78 * count / most
        screen.rect(
            x - 4.5, 350 - height, 9, height, palette.CORAL if count == most else palette.SKY, corner=3
        )
        screen.text(x, 362, letter, palette.PAPER, 12)
        if count:
            screen.text(x, 340 - height, str(count), palette.PAPER, 12)


# %% tags=["rules", "folded"]
# Drawing the word search
MARKERS = [palette.SUN, palette.MINT, palette.SKY, palette.CORAL, palette.VIOLET]


def draw_marker(screen: Screen, first: tuple[int, int], last: tuple[int, int], color: str) -> None:
    screen.line(*middle_of(first), *middle_of(last), color, 34)
    for end in [first, last]:
        screen.circle(*middle_of(end), 17, color)


def draw_grid(world: World, screen: Screen) -> None:
    screen.rect(12, 12, 368, 368, palette.PAPER, corner=14, outline=palette.INK, thickness=3)
    for word, (first, last) in world.found.items():
        draw_marker(screen, first, last, MARKERS[world.words.index(word)])
    held = world.pressed or world.first
    if held:
        draw_marker(screen, held, square_at(world.mouse) or held, "#c9cfe8")
    for y, row in enumerate(world.rows):
        for x, letter in enumerate(row):
            screen.text(*middle_of((x, y)), letter, palette.INK, 24)
    if world.robot and world.shown < len(world.looks):
        left, right, y = world.looks[int(world.shown)]
        screen.rect(
            20 + 44 * left, 20 + 44 * y, 44 * (right - left + 1), 44, palette.CORAL, corner=12, opacity=0.5
        )
        screen.image(48 + 44 * right, 44 * y, 36, 36, "art/robot.svg")


# %% tags=["rules", "folded"]
# Drawing the list of words
def draw_word_list(world: World, screen: Screen) -> None:
    screen.rect(394, 12, 236, 240, palette.INK, corner=14)
    for place, word in enumerate(world.words):
        color = MARKERS[place] if word in world.found else palette.NIGHT
        edge = palette.PAPER if world.robot and word == world.word else None
        screen.rect(406, 23 + 45 * place, 212, 38, color, corner=19, outline=edge, thickness=3)
        screen.text(512, 42 + 45 * place, word, palette.INK if word in world.found else palette.PAPER, 22)
    screen.image(400, 260, 120, 120, "art/robot.svg" if world.robot else "art/spy.svg")
    screen.text(574, 320, f"{len(world.found)} / 5", palette.SUN, 32, outline=palette.INK, announce=True)


# %% tags=["game"]
game = Game(start, draw, update=update, click=click, drag=drag, drop=drop)
game.beside()
