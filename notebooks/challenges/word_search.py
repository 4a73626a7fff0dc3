"""The checks for the word search's challenges. They play puzzles of their own, whatever the settings say."""

import warnings

from gamekit.engine.headless import Headless
from gamekit.teaching import Challenges, Trial
from gamekit.wordsearch import Puzzle, PuzzleNotice, Word, loads

challenges = Challenges()
check = challenges.check

# One word in each direction.
ZOO = Puzzle(
    letters=(
        "CAMELQZH",
        "OWQZXQEZ",
        "WZOQZNQK",
        "QXZLQZXA",
        "ZQTZFXQY",
        "XAQZQGZX",
        "RZXQZQIZ",
        "LAESQZXP",
    ),
    words=(
        Word(0, 0, 2, "CAMEL"),
        Word(0, 0, 0, "COW"),
        Word(1, 1, 1, "WOLF"),
        Word(0, 6, 3, "RAT"),
        Word(7, 4, 4, "YAK"),
        Word(7, 7, 5, "PIG"),
        Word(3, 7, 6, "SEAL"),
        Word(7, 0, 7, "HEN"),
    ),
)
CAMEL, COW, WOLF = ZOO.words[:3]
NONSENSE = Word(0, 3, 2, "QXZ")


def begin(trial: Trial, puzzle: Puzzle = ZOO) -> Headless:
    trial.set(PUZZLE=puzzle)
    return trial.play()


def select(trial: Trial, play: Headless, cells: tuple[tuple[int, int], ...]) -> None:
    first, last = (trial.call("middle", play.world, *cell) for cell in (cells[0], cells[-1]))
    play.press(*first)
    play.move(*last)
    play.release(*last)


def found(play: Headless) -> list[str]:
    return list(play.world.found)


@challenges.add(
    "One way only",
    "readings returns a list of two strings. Which of them is the backwards one?",
    "It should still return a list, with just one string in it: [text]. Run its cell after you change it.",
)
def one_way_only(trial: Trial) -> None:
    for word in ZOO.words:
        play = begin(trial)
        trial.did(f"I dragged along {word.text}, from its last letter to its first.")
        select(trial, play, word.cells[::-1])
        trial.expect(not found(play), "It does not count.", f"{word.text} was crossed off.")
        play = begin(trial)
        trial.did(f"I dragged along {word.text}, from its first letter to its last.")
        select(trial, play, word.cells)
        trial.expect(found(play) == [word.text], f"{word.text} is crossed off.", "It did not count.")


@challenges.add(
    "Add the owl",
    "Copy the line for CAT. Put a comma between the two lines.",
    "x and y are the column and the row of the O, counting from 0.",
    "OWL runs up and to the right. Look up that direction's number in the picture of the eight directions.",
)
def add_the_owl(trial: Trial) -> None:
    trial.did("I read owl_file as a puzzle.")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", PuzzleNotice)
        puzzle = loads(trial.value("owl_file"))
    repairs = " ".join(str(each.message) for each in caught if each.category is PuzzleNotice)
    trial.expect(not repairs, "Nothing needs a repair.", repairs)
    words = {word.text: word for word in puzzle.words}
    trial.expect({"CAT", "OWL"} <= words.keys(), "The list has CAT and OWL.", f"It has {', '.join(words)}.")
    trial.did("I played your puzzle, and dragged along OWL.")
    play = begin(trial, puzzle)
    select(trial, play, words["OWL"].cells)
    trial.expect(found(play) == ["OWL"], "OWL is crossed off.", "It did not count.")


@challenges.add(
    "Read a column",
    "Go through the rows with: for row in letters:",
    "row[x] is that row's letter in column x. Add it to the end of text with +=.",
)
def read_a_column(trial: Trial) -> None:
    for letters in (["CATS", "XOWL", "PIWZ"], ["HB", "OE", "RA", "SR", "ES"]):
        for x, column in enumerate(zip(*letters, strict=True)):
            trial.did(f"I called column({letters}, {x}).")
            answer = trial.call("column", list(letters), x)
            trial.expect(answer == "".join(column), repr("".join(column)), repr(answer))


@challenges.add(
    "Collect the mistakes",
    "mistakes.append(letters) adds to the list. Put it in remember, in place of pass.",
    'The event is called "wrong". See how the second game subscribes sigh, and do the same for game.',
)
def collect_the_mistakes(trial: Trial) -> None:
    trial.set(mistakes=[])
    for word in (NONSENSE, CAMEL, Word(4, 2, 0, "ZQ")):
        # A round for each, since a game with lives may end at the first mistake.
        play = begin(trial)
        select(trial, play, word.cells)
        trial.tell_subscribers(play)
    trial.did("I emptied mistakes. Then I selected QXZ (wrong), CAMEL (correct) and ZQ (wrong).")
    mistakes = trial.value("mistakes")
    trial.expect(mistakes == ["QXZ", "ZQ"], "mistakes is ['QXZ', 'ZQ'].", f"mistakes is {mistakes!r}.")


@challenges.add(
    "A point for each letter",
    "In start, add the line: world.points = 0",
    "In correct, word is the word that was found, and len(word) is its number of letters.",
    "Add to the points with +=. Run both cells after you change them.",
)
def a_point_for_each_letter(trial: Trial) -> None:
    play = begin(trial)

    def expect_points(points: int) -> None:
        has = getattr(play.world, "points", None)
        saw = "There is no world.points." if has is None else f"world.points is {has!r}."
        trial.expect(has == points, f"world.points is {points}.", saw)

    expect_points(0)
    for word, points, deed in (
        (CAMEL, 5, "I found CAMEL."),
        (COW, 8, "I found CAMEL, then COW."),
        (COW, 8, "I found CAMEL and COW, then selected COW again."),
        (NONSENSE, 8, "I found CAMEL and COW, then made a wrong selection."),
    ):
        trial.did(deed)
        select(trial, play, word.cells)
        expect_points(points)


@challenges.add(
    "Three lives",
    "The game must remember how many lives are left. In start, add: world.lives = LIVES",
    "wrong is called once for each wrong selection. Take a life away there.",
    "Then, still in wrong: if world.lives == 0, finish the round.",
)
def three_lives(trial: Trial) -> None:
    for lives in (3, 5):
        trial.set(LIVES=lives)
        play = begin(trial)
        trial.did(f"With LIVES = {lives}, I found CAMEL, COW and WOLF, and selected COW again.")
        for word in (CAMEL, COW, WOLF, COW):
            select(trial, play, word.cells)
        trial.expect(not play.ending, "The round goes on.", "It ended.")
        for count in range(1, lives + 1):
            trial.did(f"With LIVES = {lives}, I found three words and made wrong selection number {count}.")
            select(trial, play, NONSENSE.cells)
            if count < lives:
                trial.expect(not play.ending, "The round goes on.", "It ended.")
        trial.expect(play.ending, "The round ends.", "It went on.")
        left = trial.value("LIVES")
        trial.expect(left == lives, f"LIVES is still {lives}, for the next round.", f"LIVES is {left!r}.")


@challenges.add(
    "A robot that solves it",
    "Add a third loop inside the other two: for dx, dy in DIRECTIONS:",
    "Letter number step is in the cell (x + step * dx, y + step * dy).",
    "Make cells a list of those, for each step in range(len(word)).",
)
def a_robot_that_solves_it(trial: Trial) -> None:
    play = begin(trial)
    for word in ZOO.words:
        trial.did(f"I called find({list(ZOO.letters)}, {word.text!r}).")
        answer = trial.call("find", list(ZOO.letters), word.text)
        cells = as_cells(answer)
        trial.expect(cells == word.cells, repr(list(word.cells)), repr(answer))
        select(trial, play, cells)
    trial.did("I dragged along every word that your robot found.")
    trial.expect(play.ending, "The puzzle is solved.", f"Only these counted: {found(play)}.")
    # A negative index reads from the far edge, which would spell SAC here.
    for absent in ("DOG", "SAC", "CATS"):
        letters = ["ASXC", "CATX"]
        trial.did(f"I called find({letters}, {absent!r}).")
        answer = trial.call("find", letters, absent)
        trial.expect(answer is None, "None, because the grid does not spell it.", repr(answer))


def as_cells(answer: object) -> tuple[tuple[int, int], ...]:
    """Lists and tuples are equally good."""
    if isinstance(answer, list | tuple) and all(isinstance(cell, list | tuple) for cell in answer):
        return tuple(map(tuple, answer))
    return ()
