"""The checks for the treasure hunt. They type into the pupil's programs, and send their robots digging."""

import re

from gamekit import translate
from gamekit.teaching import Challenges, Conversation, Trial, brief

challenges = Challenges()

SQUARES = range(1, 101)


def said(text: str) -> str:
    return text.strip() or translate("It printed nothing.")


def numbers_in(text: str) -> list[int]:
    return [int(each) for each in re.findall(r"\d+", text)]


def right_hint(guess: int, secret: int) -> str:
    return "found" if guess == secret else "higher" if secret > guess else "lower"


def told_hint(guess: int, secret: int) -> str:
    """In the lesson's language, since a player reads it. A robot's `dig` answers in English."""
    words = {"higher": translate("higher"), "lower": translate("lower"), "found": translate("found")}
    return words[right_hint(guess, secret)]


def points(reply: str, way: str) -> bool:
    """Whether it plainly sends the player that way. One word may mean either in a longer sentence."""
    up, down = translate("more, too low, too small"), translate("less, too high, too big")
    lines = [line.strip(" .!") for line in reply.lower().splitlines()]
    signs = [way, *(up if way == "higher" else down).split(", ")]
    return any(sign in line if " " in sign else sign == line for sign in signs for line in lines)


def expect_hints(trial: Trial, run: Conversation, secret: int) -> None:
    """In any words, so long as a low guess and a high one are never told the same."""
    told: dict[str, str] = {}
    for answer, reply in zip(run.answers[:-1], run.replies, strict=False):
        right = right_hint(int(answer), secret)
        hint = told_hint(int(answer), secret)
        wanted = translate("After {guess}, a hint such as: {hint}", guess=answer, hint=hint)
        opposite = "lower" if right == "higher" else "higher"
        trial.expect(points(reply, right) or not points(reply, opposite), wanted, said(reply))
        trial.expect(told.setdefault(re.sub(r"\d+", "", reply), right) == right, wanted, said(reply))


def hunt(trial: Trial, robot: str, treasure: int) -> list[int]:
    """The squares that the robot digs. The last one is the treasure's."""
    digs: list[int] = []

    def dig(square: int) -> str:
        wanted = translate("A whole number from 1 to 100.")
        trial.expect(square in SQUARES, wanted, f"dig({brief(square)})")
        digs.append(square)
        trial.expect(treasure not in digs[:-1], translate("The robot stops at the treasure."), dug(digs))
        trial.expect(len(digs) <= 300, translate("The robot finds the treasure."), dug(digs))
        return right_hint(square, treasure)

    trial.did(translate("I hid the treasure under square {square}.", square=treasure))
    trial.run(robot, dig)
    trial.expect(treasure in digs, translate("The robot finds the treasure."), dug(digs))
    return digs


def dug(digs: list[int]) -> str:
    listed = ", ".join(map(str, digs[:12])) + "…" * (len(digs) > 12)
    return translate("It dug: {squares}", squares=listed) if digs else translate("It did not dig.")


challenges.predict(
    translate("Add or join?"),
    """
    print(2 + 3)
    print("2" + "3")
    """,
    translate("Which values are in quotes? What does + do with those?"),
)


@challenges.add(
    translate("Greet the player"),
    translate("Which function asks a question? Where will you keep the answer?"),
    translate("Copy the two lines about the pet, and change their words. Do not forget the f."),
)
def greets(trial: Trial) -> None:
    for name in ["Ola", "Max"]:
        printed = trial.run("greet", answers=[name]).printed
        wanted = translate("A greeting with {name} in it.", name=name)
        trial.expect(name.lower() in printed.lower() and printed.strip() != name, wanted, said(printed))


@challenges.mend(
    translate("The parrot's share"),
    translate("What type does coins have? What type does the minus need?"),
    translate("Put int( ) around the whole input(...)."),
)
def shares_gold(trial: Trial) -> None:
    try:
        trial.run("share_gold", answers=[25])
    except ValueError:
        saw = translate("ValueError: int got words, not a number. It needs the answer that input returns.")
        trial.expect(False, translate("I keep {coins} coins.", coins=15), saw)
    # Numbers that are printed every time, such as the parrot's 10, are no total.
    few, many = ({*trial.run("share_gold", answers=[coins]).numbers} for coins in [25, 140])
    for coins in [25, 140]:
        run = trial.run("share_gold", answers=[coins])
        wanted = translate("I keep {coins} coins.", coins=coins - 10)
        trial.expect({*run.numbers} - (few & many) - {coins} == {coins - 10}, wanted, said(run.printed))


@challenges.add(
    translate("Higher or lower?"),
    translate("The guess is 20 and the secret is 50. Which way must the player go?"),
    translate("Use return, not print. Follow the shape of size. Begin with: if secret > guess:"),
)
def gives_hints(trial: Trial) -> None:
    right = right_hint if trial.call("hint", 20, 50) == "higher" else told_hint
    trial.cases("hint", right, [(20, 50), (80, 50), (50, 50), (49, 50), (12, 11), (99, 100), (100, 100)])


@challenges.order(
    translate("Count down"),
    """
    print("Start!")
    n = n - 1
    while n > 0:
    n = 3
    print(n)
    """,
    translate("What must n be before the loop? Which lines happen three times?"),
    translate("Two lines go inside the loop, so they need an indent. The last line has none."),
)
def counts_down(trial: Trial) -> None:
    printed = " ".join(trial.run().printed.split())
    trial.expect(printed == "3 2 1 Start!", "3 2 1 Start!", said(printed))


@challenges.add(
    translate("Your own guessing game"),
    translate("Is challenge 4 solved? In the password program, what is the guess, and what is the secret?"),
    translate("You need guess = int(input(...)) twice: before the loop, and inside it."),
    translate("The loop begins with while guess != secret: and the last print comes after it."),
)
def plays_until_found(trial: Trial) -> None:
    for typed in [[20, 80, 50], [9, 100, 30, 70, 45, 64, 61, 66, 63], [42]]:
        run = trial.run("guessing_game", typed[-1], answers=typed)
        expect_hints(trial, run, typed[-1])
        wanted = translate("At the end, the number of tries: {tries}.", tries=len(typed))
        trial.expect(len(typed) in numbers_in(run.replies[-1]), wanted, said(run.replies[-1]))


@challenges.add(
    translate("Hot, warm or cold"),
    translate("How far is 48 from 50? And 52? What does guess - secret give for each?"),
    translate("Work out the distance first, so that it is never below 0. Then test for hot before warm."),
)
def tells_warmth(trial: Trial) -> None:
    def right(guess: int, secret: int) -> str:
        return "hot" if abs(guess - secret) <= 3 else "warm" if abs(guess - secret) <= 10 else "cold"

    steps = [0, 3, -3, 4, -4, 10, -10, 11, -11]
    trial.cases("warmth", right, [(secret + step, secret) for secret in [50, 23] for step in steps])


challenges.predict(
    translate("True or False?"),
    """
    n = 120
    print(n > 0 and n < 101)
    print(n < 1 or n > 100)
    print(not n == 50)
    """,
    translate("Is each side True or False on its own? Work that out first."),
)


@challenges.add(
    translate("Stay on the island"),
    translate("Can a number be less than 1 and more than 100 at once? So which word joins the two tests?"),
    translate("Ask before the loop, and again inside it. The return comes after the loop."),
)
def asks_for_a_square(trial: Trial) -> None:
    for typed in [[40], [0, 1], [101, 100], [500, -3, 200, 7]]:
        result = trial.run("ask_square", answers=typed).result
        wanted = translate("It returns the number {number}.", number=typed[-1])
        trial.expect(result == typed[-1], wanted, translate("It returned {value}.", value=brief(result)))


@challenges.add(
    translate("Linear search"),
    translate("What must the robot remember? How does that change after each dig?"),
    translate('Start with square = 1. The loop goes on while dig(square) != "found".'),
)
def searches_in_turn(trial: Trial) -> None:
    for treasure in [4, 1, 37, 100]:
        digs = hunt(trial, "linear_robot", treasure)
        wanted = translate("One dig in each square, from 1 to {square}.", square=treasure)
        trial.expect(digs == [*range(1, treasure + 1)], wanted, dug(digs))


challenges.predict(
    translate("Where is the middle?"),
    """
    low = 1
    high = 100
    middle = (low + high) // 2
    print(middle)
    low = middle + 1
    print((low + high) // 2)
    """,
    translate("What is half of 101, rounded down? What is low after that?"),
)


@challenges.add(
    translate("Binary search"),
    translate("Which steps happen once, and which for every dig? Where must the middle be worked out?"),
    translate("Call dig only once in the loop: answer = dig(middle). Then test answer with if and elif."),
    translate("The loop's first line is: middle = (low + high) // 2"),
)
def searches_by_halving(trial: Trial) -> None:
    for treasure in [68, *SQUARES]:
        digs = hunt(trial, "halving_robot", treasure)
        trial.expect(len(digs) <= 7, translate("At most 7 digs."), dug(digs))


@challenges.add(
    translate("Only seven tries"),
    translate("Which two things must both be true for the game to go on?"),
    translate("Join them with and. After the loop, use if to tell a win from a loss."),
)
def stops_after_seven(trial: Trial) -> None:
    wrong = [20, 80, 30, 70, 40, 60, 45]
    expect_hints(trial, trial.run("hard_game", 53, answers=[20, 80, 53]), 53)
    lost = trial.run("hard_game", 53, answers=wrong).replies[-1]
    trial.expect(53 in numbers_in(lost), translate("It tells me the secret."), said(lost))
    won = trial.run("hard_game", 53, answers=[*wrong[:6], 53]).replies[-1]
    is_a_loss = won.strip().splitlines()[-1:] == lost.strip().splitlines()[-1:] and won.strip() in lost
    trial.expect(not is_a_loss, translate("I win with my last try."), said(won))


@challenges.add(
    translate("A million squares"),
    translate("100, 50, 25... How does it go on? How many steps does it take to reach 0?"),
    translate("While squares is more than 0, halve it and count one dig."),
)
def counts_halvings(trial: Trial) -> None:
    trial.cases("most_digs", int.bit_length, [1, 2, 3, 7, 8, 100, 128, 1000, 1_000_000])


challenge = challenges.show
