"""The checks for Astronauts vs aliens. Each one plays a copy of the pupil's game."""

import itertools
import math
from collections.abc import Sequence

from gamekit import Thing, translate
from gamekit.teaching import Challenges, Headless, Rect, Trial, brief

from .part_one import expect_to_print, plain_color

challenges = Challenges()

Board = Sequence[str | None]

ASTRONAUT, ALIEN = "astronaut", "alien"
EVERYBODY = [None, ASTRONAUT, ALIEN]
USUAL = {"ZOOM": 1, "ROUND_SECONDS": 30, "CRATER_COUNT": 4, "CRATER_RADIUS": 30, "OCCUPANTS": EVERYBODY}


def new_round(trial: Trial, **settings: object) -> Headless:
    """A round with known settings, whatever the pupil's are."""
    trial.set(**USUAL | settings)
    play = trial.play()
    for index, crater in enumerate(play.world.craters):
        wanted = translate("A crater at each index. Only its .who changes.")
        trial.expect(isinstance(crater, Thing), wanted, f"world.craters[{index}] = {brief(crater)}")
    return play


def fill(play: Headless, board: Board) -> None:
    """A fixed board, so that a check does not depend on luck."""
    for crater, who in zip(play.world.craters, board, strict=False):
        crater.who = who


def places(play: Headless) -> list[tuple[float, float]]:
    return [(crater.x, crater.y) for crater in play.world.craters]


def occupants(play: Headless) -> list[str | None]:
    return [crater.who for crater in play.world.craters]


def written(board: Board) -> str:
    """As a pupil would type it."""
    return repr(list(board)).replace("'", '"')


def expect_count(trial: Trial, function: str, counted: Board) -> None:
    boards: list[Board] = [
        [ALIEN, ASTRONAUT, None, ALIEN, ALIEN],
        [None, ASTRONAUT, None, ASTRONAUT, None, ALIEN],
        [None, None, ASTRONAUT, None],
        [None, None, None, None],
    ]
    for board in boards:
        play = new_round(trial, CRATER_COUNT=len(board))
        fill(play, board)
        trial.did(
            translate("I called {name}. The craters' .who: {board}", name=function, board=written(board))
        )
        answer, wanted = trial.call(function, play.world), sum(who in counted for who in board)
        saw = translate("It returned nothing.") if answer is None else brief(answer)
        trial.expect(answer == wanted, str(wanted), saw)
        trial.expect(occupants(play) == board, translate("The same craters."), written(occupants(play)))


@challenges.add(
    translate("Half time"),
    translate("10 seconds must be half of the round. So how long is the whole round?"),
    translate("ROUND_SECONDS is the length of the whole round. Change it, and press Shift+Enter."),
)
def half_time(trial: Trial) -> None:
    trial.did(translate("I calculated when half of the time is gone."))
    seconds = trial.value("ROUND_SECONDS")
    is_number = isinstance(seconds, int | float)
    trial.expect(
        is_number,
        translate("One number, with no quotes. Decimals take a dot: 2.5"),
        f"ROUND_SECONDS = {seconds!r:.80}",
    )
    wanted, saw = (translate("After {n} s.", n=f"{each:g}") for each in (10, seconds / 2))
    trial.expect(math.isclose(seconds / 2, 10), wanted, saw)


@challenges.add(
    translate("Invasion"),
    translate("In a list of four items, how many must be aliens?"),
    translate("The same item can be in a list more than once. Put a comma between each two."),
)
def invasion(trial: Trial) -> None:
    trial.did(translate("I calculated the chances from your list."))
    listed = trial.value("OCCUPANTS")
    is_list = isinstance(listed, list | tuple) and listed
    trial.expect(is_list, translate("A list between [ and ]."), f"OCCUPANTS = {listed!r:.80}")
    for who in listed:
        trial.expect(who in EVERYBODY, translate('Only "alien", "astronaut" and None.'), written([who])[1:-1])
    wanted = [50, 25, 25]
    seen = [round(100 * listed.count(who) / len(listed)) for who in (ALIEN, ASTRONAUT, None)]
    expected, saw = (
        translate(
            "Aliens {aliens}%, astronauts {astronauts}%, empty {empty}%.", aliens=a, astronauts=b, empty=c
        )
        for a, b, c in (wanted, seen)
    )
    trial.expect(seen == wanted, expected, saw)


@challenges.add(
    translate("Lots of time"),
    translate("How do the red and the orange get their turn? What would yours ask?"),
    translate("Python stops at the first return that it comes to. Put your if above the last line."),
    translate("Fill in the gaps:\nif part_left ___ :\n    return ___"),
)
def lots_of_time(trial: Trial) -> None:
    play, percents, colors = (
        new_round(trial, ROUND_SECONDS=100),
        (100, 75.1, 74.9, 50.1, 49.9, 25.1, 24.9, 1),
        [],
    )
    trial.did(translate("I watched the bar for a whole round."))
    for percent in percents:
        play.world.time_used = 100 - percent
        bars = [
            shape for shape in play.shapes if isinstance(shape, Rect) and shape.y == trial.value("BAR_TOP")
        ]
        trial.expect(bars, translate("A bar at the top."), translate("No bar."))
        colors.append(plain_color(bars[-1].color))
    stretches = itertools.groupby(zip(colors, percents, strict=True), key=lambda pair: pair[0])
    saw = ", ".join(
        translate("{color} from {n}%", color=color, n=round(next(pairs)[1])) for color, pairs in stretches
    )
    wanted = translate("A new colour, then limegreen from 75%, orange from 50%, red from 25%")
    has_four = colors[::2] == colors[1::2] and len(set(colors)) == 4
    trial.expect(has_four and colors[2::2] == ["limegreen", "orange", "red"], wanted, saw)


challenges.predict(
    translate("Who is number 1?"),
    """
    crew = ["Ada", "Max", "Zoe"]
    print(crew[1])
    """,
    translate("Which index has the first item of a list?"),
)


@challenges.order(
    translate("Roll call"),
    """
    crew = ["Ada"]
    crew.append("Max")
    for name in crew:
        print(name)
    print("Start!")
    """,
    translate("Who must be in the list before the loop begins?"),
    translate("Which print runs once for each name? Only that one has an indent."),
)
def roll_call(trial: Trial) -> None:
    expect_to_print(trial, "Ada", "Max", "Start!")


@challenges.add(
    translate("Never alone"),
    translate("The third crater has the index 2. Which index has the first?"),
    translate("Add a line at the end, with an indent of 4 spaces. Use = to change who is in that crater."),
    translate("Fill in the gaps:\nworld.craters[ ___ ].who = ___"),
)
def never_alone(trial: Trial) -> None:
    for who in None, ALIEN:
        trial.did(
            translate("I set OCCUPANTS to {list} for a moment, and made new craters.", list=written([who]))
        )
        seen, wanted = occupants(new_round(trial, OCCUPANTS=[who])), [ASTRONAUT, who, who, who]
        trial.expect(seen == wanted, written(wanted), written(seen))


@challenges.add(
    translate("Extra air"),
    translate("To have more time left, must world.time_used go up or down?"),
    translate("Which lines run only for an astronaut? Yours goes with them, with the same indent."),
    translate("Fill in the gaps:\nworld.time_used ___ 0.5"),
)
def extra_air(trial: Trial) -> None:
    seconds, longest = 3, 8
    new_round(trial, ROUND_SECONDS=seconds)
    for deed, who, taps, bonus in (
        (translate("In a round of 3 seconds, I caught one astronaut."), ASTRONAUT, 1, 0.5),
        (translate("In a round of 3 seconds, I caught three astronauts."), ASTRONAUT, 3, 1.5),
        (translate("In a round of 3 seconds, I caught three aliens."), ALIEN, 3, 0),
    ):
        trial.did(deed)
        play = trial.play()
        play.wait(1.7)
        fill(play, [who] * 4)
        for place in places(play)[:taps]:
            play.click(*place)
        with play.run.guard:
            while not play.ending and play.world.time < longest:
                play.wait(1 / 60)
        wanted, saw = (
            translate("The round ends after {n} s.", n=f"{round(each, 1):g}")
            for each in (seconds + bonus, play.world.time)
        )
        saw = saw if play.ending else translate("No end after {n} s.", n=longest)
        trial.expect(abs(play.world.time - seconds - bonus) < 0.06, wanted, saw)


@challenges.add(
    translate("Radar"),
    translate("How would you count them by hand? What would you ask at each crater?"),
    translate(
        "You need three lines: a for, an if inside it, and a line inside that which changes total. "
        "Leave return after the loop."
    ),
    translate("Fill in the gaps:\nfor crater in ___ :\n    if crater.who == ___ :\n        total ___"),
)
def radar(trial: Trial) -> None:
    expect_count(trial, "count_aliens", [ALIEN])


@challenges.mend(
    translate("Too many points"),
    translate("Which lines run for an astronaut? Should they all?"),
    translate("The 2 points are only for when the answer to if is no. Which word says that?"),
    translate("Put else: above the last line, with 4 spaces. Then give the last line 8 spaces."),
    why="world.points",
)
def too_many_points(trial: Trial) -> None:
    play, wanted = new_round(trial), 0
    fill(play, board := [ASTRONAUT, ALIEN, ALIEN, ASTRONAUT])
    for caught, place in enumerate(places(play), 1):
        trial.did(translate("I caught these, in turn: {board}", board=written(board[:caught])))
        play.click(*place)
        wanted += 5 if board[caught - 1] == ASTRONAUT else 2
        expected, saw = (translate("Points: {n}.", n=n) for n in (wanted, play.world.points))
        trial.expect(play.world.points == wanted, expected, saw)


@challenges.add(
    translate("Hide and seek"),
    translate("Which line in step 6 picks who is in a crater? How can it run for every crater?"),
    translate(
        "At the end of update, ask world.every with an if. Put a loop over world.craters inside that if."
    ),
    translate("Fill in the gaps:\nif world.every( ___ ):\n    for crater in ___ :\n        crater.who = ___"),
)
def hide_and_seek(trial: Trial) -> None:
    play = new_round(trial, CRATER_COUNT=16)
    trial.did(translate("I watched the craters for 9 seconds, and did not click."))
    first_places, boards, moments = places(play), [occupants(play)], []
    # Each look falls between the moments that matter, so a change that is a tick early or late is fine.
    play.wait(0.25)
    for half_seconds in range(1, 18):
        play.wait(0.5)
        if occupants(play) != boards[-1]:
            boards.append(occupants(play))
            moments.append(half_seconds / 2)
    wanted, saw = (
        translate("A change at these seconds: {times}", times="; ".join(f"{moment:g}" for moment in each))
        for each in ([2, 4, 6, 8], moments)
    )
    trial.expect(moments == [2, 4, 6, 8], wanted, saw if moments else translate("Nothing changed."))
    wanted = translate("The craters stay where they are.")
    trial.expect(places(play) == first_places, wanted, translate("The craters moved."))
    # By chance, about one crater in 81 gets the same occupant four times running.
    changed = sum(len(set(history)) > 1 for history in zip(*boards, strict=True))
    wanted = translate("A new random pick for each crater.")
    trial.expect(changed >= 13, wanted, translate("Craters that changed: {n} of 16.", n=changed))
    is_mixed = all(len(set(board)) > 1 for board in boards)
    trial.expect(is_mixed, wanted, translate("All the craters held the same."))
    strangers = [who for board in boards for who in board if who not in EVERYBODY]
    trial.expect(
        not strangers, translate('Only "alien", "astronaut" and None.'), written(strangers[:1])[1:-1]
    )


@challenges.add(
    translate("Who is left?"),
    translate("Which function on this page already counts craters? What must yours ask instead?"),
    translate(
        "Delete pass. Start a total at 0, and loop over world.craters. After the loop, return the total."
    ),
)
def who_is_left(trial: Trial) -> None:
    expect_count(trial, "count_left", [ASTRONAUT, ALIEN])


@challenges.add(
    translate("No hands"),
    translate("What does count_left(world) return when the board is empty?"),
    translate("Add an if between catch and return, with the same indent as they have."),
    translate("Fill in the gaps:\nif count_left(world) ___ :\n    respawn( ___ )"),
)
def no_hands(trial: Trial) -> None:
    for board, order in itertools.product(
        ([ALIEN, None, ASTRONAUT, ASTRONAUT], [None, ASTRONAUT, ALIEN, ALIEN]), (1, -1)
    ):
        # A right count_left stands in, so that this mark does not depend on the last.
        play = new_round(trial, count_left=lambda world: sum(bool(each.who) for each in world.craters))
        fill(play, board)
        before = places(play)
        targets = [place for place, who in zip(before, board, strict=True) if who][::order]
        for caught, target in enumerate(targets, 1):
            trial.did(translate("I caught {n} of the 3 on the board.", n=caught))
            play.click(*target)
            play.wait(0.1)
            same, new = translate("The same craters."), translate("New craters.")
            if caught < len(targets):
                trial.expect(places(play) == before, same, new)
            else:
                trial.expect(places(play) != before, new, same)
        total = play.world.astronauts + play.world.aliens
        wanted, saw = (translate("On the counters: {n}", n=each) for each in (len(targets), total))
        trial.expect(total >= len(targets), wanted, saw)


challenge = challenges.show
check = challenges.check
