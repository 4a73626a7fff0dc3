"""The checks for the word search. They play a puzzle of their own, whose words need no translation."""

import re
import warnings
from typing import Any, cast

from gamekit import translate
from gamekit.teaching import Challenges, Headless, Image, Trial, brief
from gamekit.wordsearch import Puzzle, PuzzleError, PuzzleNotice, Word, loads
from gamekit.wordsearch.reading import pasted_json

from .part_one import expect_to_print, plain_color, restart

# The notice that UFO was moved to its place in MY_FILE would answer challenge 11. All others are shown.
warnings.filterwarnings("ignore", r".*\bUFO\b.* d=\d.* x=1, y=2, d=3\b", PuzzleNotice)

challenges = Challenges()

ROBOT, UFO, ZEBRA = Word(0, 0, 2, "ROBOT"), Word(1, 2, 3, "UFO"), Word(5, 0, 0, "ZEBRA")
TAXI = Word(0, 4, 2, "TAXI")
PUZZLE = Puzzle(("ROBOTZ", "QXFZQE", "XUQXZB", "QZXQXR", "TAXIQA"), (ROBOT, UFO, ZEBRA, TAXI))
MISTAKES = Word(0, 3, 2, "QZX"), Word(4, 1, 0, "QZXQ"), Word(0, 1, 2, "QX")


def begin(trial: Trial) -> Headless:
    trial.set(PUZZLE=PUZZLE)
    return trial.play()


def select(trial: Trial, play: Headless, word: Word, backwards: bool = False) -> None:
    ends = [trial.call("middle", play.world, *word.cells[index]) for index in (0, -1)]
    first, last = reversed(ends) if backwards else ends
    play.press(*first)
    play.release(*last)


@challenges.add(
    translate("A new picture"),
    translate("Which line names the picture behind the game?"),
    translate("Change only the word board. Keep art/, .svg and the quotes. Then press Shift+Enter."),
)
def a_new_picture(trial: Trial) -> None:
    pictures = [shape.file.path for shape in begin(trial).shapes if isinstance(shape, Image)]
    expected = translate("The board has a new picture.")
    trial.expect("art/board.svg" not in pictures, expected, translate("It has the old one."))


@challenges.add(
    translate("How many letters?"),
    translate("How does the word get into the message? Could a number get in the same way?"),
    translate("Add a second pair of curly brackets, before the last quote. Count the letters inside them."),
)
def how_many_letters(trial: Trial) -> None:
    play = begin(trial)
    for word in (ROBOT, UFO):
        trial.did(translate("In my own puzzle, I found {word}.", word=word.text))
        given = trial.call("good_news", word.text)
        expected = translate("good_news returns one string, with the number inside its quotes.")
        trial.expect(isinstance(given, str), expected, translate("It returns {value}.", value=brief(given)))
        select(trial, play, word)
        message, length = play.message or "", len(word.text)
        expected = translate("A message with {word} and the number {n}.", word=word.text, n=length)
        holds = word.text in message.upper() and str(length) in re.findall(r"\d+", message)
        trial.expect(holds, expected, translate("“{text}”", text=message))


challenges.predict(
    translate("Two letters"),
    """
    word = "ROBOT"
    print(word[1] + word[-1])
    """,
    translate("Which letter has the index 0? Which comes after it?"),
    translate("-1 is always the last letter."),
)


@challenges.add(
    translate("The last letter"),
    translate("Words have different lengths. Which index is always the last letter?"),
    translate("Look at the numbers under the letters in the picture in step 3. Change the number in [ ]."),
)
def the_last_letter(trial: Trial) -> None:
    for word in (ROBOT, UFO):
        trial.did(translate("In my own puzzle, I asked for a hint about {word}.", word=word.text))
        square = trial.call("hint_square", list(word.cells))
        saw = translate("It is not on a letter of that word.")
        if square in word.cells:
            saw = translate("It is on {letter}.", letter=word.text[word.cells.index(square)])
        expected = translate("The ring is on {letter}, the last letter.", letter=word.text[-1])
        trial.expect(square == word.cells[-1], expected, saw)


@challenges.add(
    translate("One way only"),
    translate("The list has two strings, with a comma between them. Which one is backwards?"),
    translate("Delete that string and the comma. Keep the [ ] around the other: it must still be a list."),
)
def one_way_only(trial: Trial) -> None:
    counts, does_not = translate("The word counts."), translate("The word does not count.")
    given = trial.call("readings", ROBOT.text)
    expected = translate("readings returns a list, between [ and ].")
    trial.expect(not isinstance(given, str), expected, translate("It returns {value}.", value=brief(given)))
    play = begin(trial)
    trial.did(translate("In my own puzzle, I chose {word} from its end to its start.", word=ROBOT.text))
    select(trial, play, ROBOT, backwards=True)
    trial.expect(not play.world.found, does_not, counts)
    play = begin(trial)
    for word in (UFO, ZEBRA):
        trial.did(translate("In my own puzzle, I chose {word} from its start to its end.", word=word.text))
        select(trial, play, word)
        trial.expect(word.text in play.world.found, counts, does_not)


@challenges.add(
    translate("Stripes"),
    translate("Which variable does the function return? When should it get another value?"),
    translate("Add two lines above return: an if, and under it a line that changes color."),
    translate("Fill in the gaps:\nif ___ == 0:\n    color = ___"),
)
def stripes(trial: Trial) -> None:
    trial.did(translate("I looked at the colour of each square."))
    colors = [[trial.call("square_color", x, y) for x in range(4)] for y in range(10)]
    expected = translate("square_color returns a colour for every row.")
    for y, row in enumerate(colors):
        saw = translate("For row {y} it returns nothing. Begin return color after only 4 spaces.", y=y)
        trial.expect(None not in row, expected, saw)
    _ = begin(trial).shapes  # Drawing shows a bad colour on the pupil's own line.
    rows = [set(map(plain_color, row)) for row in colors]
    expected = translate("Each row has one colour, from left to right.")
    trial.expect(all(len(row) == 1 for row in rows), expected, translate("One row has different colours."))
    for y in range(len(rows) - 1):
        saw = translate("Rows {first} and {second} have the same colour.", first=y, second=y + 1)
        trial.expect(rows[y] != rows[y + 1], translate("Each row is different from the next."), saw)


@challenges.order(
    translate("Count the vowels"),
    """
    total = 0
    for letter in "BANANA":
        if letter in "AEIOU":
            total += 1
    print(total)
    """,
    translate("Which lines run only once? Which run for each letter?"),
    translate("The if is inside the loop. The line that adds 1 is inside the if, so it has two indents."),
)
def count_the_vowels(trial: Trial) -> None:
    expect_to_print(trial, "3")


@challenges.add(
    translate("A point for each letter"),
    translate("How did you count the letters of a word in step 2?"),
    translate("Add a line under the comment about points, with the same indent. Use += in it."),
)
def a_point_for_each_letter(trial: Trial) -> None:
    play, before = begin(trial), 0
    for word in (ROBOT, UFO):
        trial.did(
            translate("Points so far: {n}. Then I found {word} in my own puzzle.", n=before, word=word.text)
        )
        select(trial, play, word)
        before += len(word.text)
        expected, saw = (translate("Points: {n}.", n=n) for n in (before, play.world.points))
        trial.expect(play.world.points == before, expected, saw)


@challenges.add(
    translate("Three mistakes"),
    translate("Which variable counts the mistakes? What is its value after the third?"),
    translate("Add an if at the end of the cell, with an indent of 4 spaces."),
    translate("Fill in the gaps:\nif world.mistakes ___ :\n    world.finish( ___ )"),
)
def three_mistakes(trial: Trial) -> None:
    goes_on, ends = translate("The round goes on."), translate("The round ends.")
    play = begin(trial)
    for earlier in "", translate("I lost, and began a second game.") + " ":
        select(trial, play, UFO)
        for number, mistake in enumerate(MISTAKES, 1):
            trial.did(earlier + translate("I made mistake number {n}.", n=number))
            select(trial, play, mistake)
            if number < len(MISTAKES):
                trial.expect(play.ending is None, goes_on, ends)
        trial.expect(play.ending is not None, ends, goes_on)
        restart(play)


@challenges.mend(
    translate("The longest word"),
    translate("Python says that ZEBRA is more than RABBIT. In which kind of list does ZEBRA come later?"),
    translate(
        "> compares two strings by the alphabet. Compare their lengths instead. "
        "Step 2 shows how to count letters."
    ),
    translate("Fill in the gaps:\nif len( ___ ) > len( ___ ):"),
    why="world.longest",
)
def the_longest_word(trial: Trial) -> None:
    for words in (UFO, ROBOT, TAXI), (TAXI, UFO, ZEBRA):
        play, found = begin(trial), []
        for word in words:
            found.append(word.text)
            trial.did(translate("In my own puzzle, I found these, in turn: {words}.", words=", ".join(found)))
            select(trial, play, word)
            wanted, saw = (
                f"world.longest = {brief(each)}" for each in (max(found, key=len), play.world.longest)
            )
            trial.expect(play.world.longest == max(found, key=len), wanted, saw)


@challenges.add(
    translate("Add the UFO"),
    translate("In which column and row is the U, if you count both from 0? Those are x and y."),
    translate('Copy the line with "t": "ROBOT", and paste it below. Put a comma after the first of the two.'),
    translate("UFO goes up and to the right. Find that arrow in the picture: its yellow number is d."),
)
def add_the_ufo(trial: Trial) -> None:
    trial.did(translate("I read MY_FILE."))
    text = trial.value("MY_FILE")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", PuzzleNotice)
        try:
            words = {word.text: word for word in loads(text).words}
            written = cast(dict[str, Any], pasted_json.parse(text))["words"]
        except PuzzleError as fault:
            return trial.expect(False, translate("A puzzle that I can read."), str(fault))
    saw = translate("It has: {words}.", words=", ".join(words))
    trial.expect({"ROBOT", "UFO"} <= set(words), translate("The list has ROBOT and UFO."), saw)
    # `loads` moves a word to where the grid spells it, so compare that with what was written.
    expected = translate("x, y, d and l fit each word.")
    for item in written:
        if word := words.get(str(item.get("t")).strip().upper()):
            x, y, d = (int(float(item[name])) for name in "xyd")
            saw = translate("{word} does not begin at x={x}, y={y}.", word=word.text, x=x, y=y)
            trial.expect((x, y) == (word.x, word.y), expected, saw)
            saw = translate("{word} does not go in the direction d={d}.", word=word.text, d=d)
            trial.expect(d == word.direction, expected, saw)


@challenges.add(
    translate("Print the mistakes"),
    translate("Which event in the picture is a mistake? Which line joins hooray to its event?"),
    translate("Copy the two lines of hooray. Call the copy oops(letters), and make it print letters."),
    translate("Add a second line with game.on. Put no ( ) after oops there: the game will call it later."),
    translate("Fill in the gaps:\ngame.on( ___ , oops)"),
)
def print_the_mistakes(trial: Trial) -> None:
    for mistake in MISTAKES[1:]:
        play = begin(trial)
        trial.did(translate("I chose {letters}, which is not on the list.", letters=mistake.text))
        select(trial, play, mistake)
        printed = trial.tell_subscribers(play).strip()
        silence = translate('Nothing was printed. The events are "correct", "wrong" and "all found".')
        saw = translate("“{text}”", text=printed) if printed else silence
        expected = translate("A function that was given to game.on prints {letters}.", letters=mistake.text)
        trial.expect(mistake.text in "".join(printed.upper().split()), expected, saw)


challenge = challenges.show
check = challenges.check
