"""The checks for the falling ball's challenges. Each one plays a copy of the pupil's game."""

import linecache
import math
import re
import tokenize
from itertools import pairwise

from gamekit import translate
from gamekit.teaching import Challenges, Circle, Headless, Trial

from .part_one import expect_to_print, restart

challenges = Challenges()

LEFT, RIGHT = -1, 1
TICK = 1 / 60
# Points cannot end this game, and its jumps fit on the screen.
CALM = {"TARGET_SCORE": 10_000, "RADIUS": 60, "JUMP": 50, "START_SPEED": 50, "SPEED_UP": 0}


def call(trial: Trial, play: Headless, name: str, *values: object) -> None:
    """Run a rule on the copy's world, with the copy's dice. It is far quicker than a click, which draws."""
    with play.run.guard:
        play.run.guard.call(trial.value(name), play.world, *values)


def start_simple(trial: Trial, *as_written: str) -> Headless:
    """A calm game of SIMPLE. The settings that are named keep the pupil's values."""
    trial.set(**{name: value for name, value in CALM.items() if name not in as_written})
    play = trial.play()
    call(trial, play, "start_game", "zero")
    return play


def expect_to_go_on(trial: Trial, play: Headless) -> None:
    trial.expect(play.ending is None, translate("The game goes on."), translate("The game ended."))


def expect_to_end(trial: Trial, play: Headless) -> None:
    trial.expect(play.ending is not None, translate("The game ends."), translate("The game went on."))


def win(trial: Trial) -> Headless:
    play = start_simple(trial)
    play.world.score = CALM["TARGET_SCORE"]
    play.wait(TICK)
    return play


def expect_to_lose(trial: Trial, play: Headless, won: Headless) -> None:
    # The first line of a win has the time in it, so only the last is compared.
    ending, winning = ((each.ending or "").splitlines()[-1:] for each in (play, won))
    trial.expect(ending != winning, translate("I lose."), translate("It ended just like a win."))


def tap(play: Headless, x: float, y: float, side: int, reach: float = 0.5) -> float:
    """Put the ball at (x, y), click `reach` radii to one `side` of its middle, and say how far it moved."""
    play.world.x, play.world.y = x, y
    play.click(x + side * reach * CALM["RADIUS"], y)
    return float(play.world.x - x)


def knock_out(trial: Trial, play: Headless, y: float = 150) -> float:
    """Send the ball over the right edge at this height. Returns the points that it earned."""
    world, before = play.world, play.world.score
    world.x, world.y = world.width - 1, y
    call(trial, play, "jump", RIGHT)
    return float(world.score - before)


def let_fall(play: Headless) -> None:
    play.world.y = 2 * play.world.height
    play.wait(TICK)


def texts_stuck_together(trial: Trial) -> str:
    """Python joins two texts that have no comma between them. Only the cell's source shows that."""
    file = getattr(getattr(trial.value("pick_cheer"), "__code__", None), "co_filename", "")
    tokens = tokenize.generate_tokens(iter(linecache.getlines(file)).__next__)
    code = (each for each in tokens if each.type not in (tokenize.NL, tokenize.COMMENT))
    stuck = (f"{a.string} {b.string}" for a, b in pairwise(code) if a.type == b.type == tokenize.STRING)
    return next(stuck, "")


@challenges.add(
    translate("Beach ball"),
    translate("The radius goes from the middle of the ball to its edge. How much of the width is that?"),
    translate("What is half of 180? Write that after RADIUS = and press Shift+Enter."),
)
def beach_ball(trial: Trial) -> None:
    trial.did(translate("I measured the SIMPLE ball."))
    circles = [shape for shape in start_simple(trial, "RADIUS").shapes if isinstance(shape, Circle)]
    width = 2 * max((circle.radius for circle in circles), default=0)
    wanted, saw = (translate("Width in pixels: {width}", width=f"{each:g}") for each in (180, width))
    trial.expect(math.isclose(width, 180), wanted, saw)


challenges.predict(
    translate("A sum"),
    """
    score = 3
    speed = 50 + 10 * score
    print(speed)
    """,
    translate("Which comes first: + or * ?"),
    translate("Put 3 in place of score. Work out 10 * 3, and then add 50."),
)


@challenges.add(
    translate("Slow start"),
    translate("What is the speed while the score is still 0?"),
    translate(
        "From 30 to 90, the speed must grow by 60. It does that in 3 equal steps. How big is one step?"
    ),
)
def slow_start(trial: Trial) -> None:
    play = start_simple(trial, "START_SPEED", "SPEED_UP")
    for score, speed in (0, 30), (3, 90):
        trial.did(translate("I measured the speed of the SIMPLE ball with a score of {n}.", n=score))
        play.world.score, play.world.y = score, 0
        play.wait(TICK)
        seen = play.world.y / TICK
        wanted, saw = (translate("Speed: {speed}", speed=f"{each:g}") for each in (speed, seen))
        trial.expect(math.isclose(seen, speed), wanted, saw)


@challenges.add(
    translate("Your own cheers"),
    translate("What is around each old cheer, and what comes after it?"),
    translate(
        "Click at the end of the last cheer's line, and press Enter. "
        "Write yours in quotes, with a comma after it."
    ),
)
def own_cheers(trial: Trial) -> None:
    trial.did(translate("I scored again and again, and read the cheers."))
    usual = {translate("Great shot!"), translate("Well done!"), translate("Brilliant!")}
    play, cheers, own = start_simple(trial), trial.value("PRAISE"), set[str]()
    is_list = isinstance(cheers, list | tuple)
    trial.expect(is_list, translate("A list between [ and ]."), f"PRAISE = {cheers!r:.80}")
    saw = translate("Two cheers are stuck together: {cheer}", cheer=(stuck := texts_stuck_together(trial)))
    trial.expect(not stuck, translate("A comma after each cheer."), saw)
    for _ in range(min(15 * len(cheers), 300)):
        knock_out(trial, play)
        if (cheer := (play.message or "").strip()) and cheer not in usual:
            own.add(cheer)
        if len(own) == 2:
            return
    saw = translate("Only one: {cheer}", cheer=min(own)) if own else translate("Only the old cheers.")
    trial.expect(False, translate("Two different cheers of your own."), saw)


@challenges.order(
    translate("Play on"),
    translate("""
score = 3
if score >= 5:
    print("You win!")
print("Play on!")
"""),
    translate("What must Python know before it can ask about score?"),
    translate(
        "Which print should run only when the answer is yes? That one goes under the if, with an indent."
    ),
)
def play_on(trial: Trial) -> None:
    expect_to_print(trial, translate("Play on!"))


@challenges.add(
    translate("Against the clock"),
    translate("Which two lines already end the game? How would yours differ?"),
    translate("Both ifs start with 4 spaces. The line under each if starts with 8. Do not forget the colon."),
    translate("Fill in the gaps:\nif world.seconds ___ :\n    world.finish( ___ )"),
)
def against_the_clock(trial: Trial) -> None:
    trial.did(translate("I played until I had all the points."))
    won = win(trial)
    expect_to_end(trial, won)
    play = start_simple(trial)
    for seconds in 1, 30, 59, 61:
        trial.did(translate("I played for {n} s, with no points.", n=seconds))
        play.world.seconds = seconds + (0.5 if seconds < 60 else -0.5)
        play.wait(2 * TICK)
        (expect_to_end if seconds > 60 else expect_to_go_on)(trial, play)
    expect_to_lose(trial, play, won)


@challenges.add(
    translate("Last-second save"),
    translate("Which variable says how much this ball is worth? Which line uses it?"),
    translate("Put your if between points = 1 and the line that adds points to the score."),
    translate("Fill in the gaps:\nif world.y ___ :\n    points = ___"),
)
def last_second_save(trial: Trial) -> None:
    play = start_simple(trial)
    for y, points in (340, 2), (100, 1), (301, 2), (299, 1), (300, 1), (200, 1), (370, 2):
        trial.did(translate("I knocked the ball off the side when world.y was {y}.", y=y))
        earned = knock_out(trial, play, y)
        wanted, saw = (translate("Points for this ball: {n}", n=f"{each:g}") for each in (points, earned))
        trial.expect(earned == points, wanted, saw)
        trial.expect(play.world.y < 50, translate("A new ball at the top."), translate("No new ball came."))


challenges.predict(
    translate("If or else"),
    """
    score = 4
    if score == 5:
        score = 0
    else:
        score = score + 2
    print(score)
    """,
    translate("Is score the same as 5?"),
    translate("The answer is no, so Python skips the line under if. What does the line under else do?"),
)


@challenges.mend(
    translate("In a row"),
    translate("Which variable should a miss put back to 0? Which one does it put back?"),
    translate("Look in count_miss. The points in a row are in world.streak. Change one word."),
    why="world.best",
)
def in_a_row(trial: Trial) -> None:
    play, world_has = start_simple(trial), "world.streak = {}, world.best = {}".format
    for deed, scores, streak, best in (
        (translate("I scored a point."), True, 1, 1),
        (translate("I scored two points."), True, 2, 2),
        (translate("I scored two points, and let a ball fall."), False, 0, 2),
        (translate("I scored two points, let a ball fall, and scored again."), True, 1, 2),
    ):
        trial.did(deed)
        if scores:
            knock_out(trial, play)
        else:
            let_fall(play)
        seen = play.world.streak, play.world.best
        trial.expect(seen == (streak, best), world_has(streak, best), world_has(*seen))


@challenges.add(
    translate("Lucky jump"),
    translate("How many sides has a dice that shows its lucky number one time in four?"),
    translate("Add an if under the line that starts with length. Under your if, give length a new value."),
    translate("Fill in the gaps:\nif randint(1, ___ ) == 1:\n    length = length ___"),
)
def lucky_jump(trial: Trial) -> None:
    # With this many jumps, chance alone stays inside the limits, and one in three or in five falls outside.
    jumps, least, most = 4000, 0.225, 0.28
    play = start_simple(trial)
    trial.set(ouch=lambda _world: None)  # Sparks would take most of the time.
    trial.did(translate("I set JUMP to {n} for a moment, and measured many jumps.", n=CALM["JUMP"]))
    saw = translate("They were all the same.")
    trial.expect(len(set(long_jumps(trial, play, 60))) == 2, translate("Some jumps go twice as far."), saw)
    lucky = long_jumps(trial, play, jumps)
    share = sum(lucky) / jumps
    wanted, saw = (translate("About {n} long jumps in 100.", n=round(100 * each)) for each in (1 / 4, share))
    trial.expect(least < share < most, wanted, saw)
    twice_running = any(first and second for first, second in pairwise(lucky))
    wanted = translate("Real luck: sometimes two long jumps in a row.")
    trial.expect(twice_running, wanted, translate("That never happened."))
    trial.did(translate("I measured the jumps of the MEDIUM ball, whose usual jump is shorter than JUMP."))
    call(trial, play, "start_game", "one")
    long_jumps(trial, play, 60)


def long_jumps(trial: Trial, play: Headless, jumps: int) -> list[bool]:
    """For each jump, whether it went twice as far as usual. Any other length fails the check."""
    usual, lucky = CALM["JUMP"] * trial.value("VARIANTS")[play.world.variant]["jump"], []
    with play.run.guard:
        for count in range(jumps):
            direction, play.world.x = (LEFT, RIGHT)[count % 2], 320
            call(trial, play, "jump", direction)
            length = (play.world.x - 320) * direction
            lucky.append(math.isclose(length, 2 * usual))
            if not (lucky[-1] or math.isclose(length, usual)):
                wanted = translate("Jumps of {short} or {long}.", short=f"{usual:g}", long=f"{2 * usual:g}")
                trial.expect(False, wanted, translate("A jump of {length}.", length=f"{length:g}"))
    return lucky


@challenges.add(
    translate("Skill, not luck"),
    translate("x grows to the right. For a click on the left half, which is smaller: mouse.x or world.x?"),
    translate(
        "Take out the line with choice. "
        "In its place, set direction with a new if and else, which start with 8 spaces."
    ),
    translate("Fill in the gaps:\nif mouse.x ___ world.x:\n    direction = ___\nelse:\n    direction = ___"),
)
def skill_not_luck(trial: Trial) -> None:
    play = start_simple(trial)
    deeds = {
        LEFT: translate("I clicked the left half of the ball a few times."),
        RIGHT: translate("I clicked the right half of the ball a few times."),
    }
    wanted = {LEFT: translate("It always jumps right."), RIGHT: translate("It always jumps left.")}
    for side in LEFT, RIGHT:
        trial.did(deeds[side])
        for x in 200, 320, 440:
            for reach in 0.05, 0.4, 0.7:
                moved = tap(play, x, 150, side, reach)
                saw = translate("It jumped right.") if moved > 0 else translate("It jumped left.")
                trial.expect(moved * side < 0, wanted[side], saw if moved else translate("It did not move."))
    trial.did(translate("I clicked next to the ball."))
    for side in LEFT, RIGHT:
        moved = tap(play, 320, 150, side, 1.5)
        trial.expect(not moved, translate("The ball stays where it is."), translate("It jumped."))


@challenges.add(
    translate("Three lives"),
    translate("You begin with 3 lives. How many are left when world.missed is 1? And when it is 2?"),
    translate(
        "After world.missed goes up, work that out in a new variable, lives. "
        "Put {lives} in the text for splat, and f before its quotes."
    ),
    translate("Then end with an if. Fill in the gaps:\nif lives ___ :\n    world.finish( ___ )"),
)
def three_lives(trial: Trial) -> None:
    play = start_simple(trial)
    lose_three_lives(trial, play, "")
    expect_to_lose(trial, play, win(trial))
    restart(play)
    call(trial, play, "start_game", "zero")
    lose_three_lives(trial, play, translate("I lost, and began a second game.") + " ")


def lose_three_lives(trial: Trial, play: Headless, earlier: str) -> None:
    deeds = translate("I let one ball fall."), translate("I let a ball fall, scored, and let another fall.")
    last_text = None
    for lives, deed in zip((2, 1), deeds, strict=True):
        trial.did(earlier + deed)
        let_fall(play)
        expect_to_go_on(trial, play)
        trial.expect(play.world.y < 50, translate("A new ball at the top."), translate("No new ball came."))
        says_it = str(lives) in re.findall(r"-?\d+", play.message or "")
        saw = translate("The text was: {text}", text=play.message) if play.message else translate("No text.")
        trial.expect(says_it, translate("A text with the number {n} in it.", n=lives), saw)
        trial.expect(play.message != last_text, translate("A text that changes with each miss."), saw)
        last_text = play.message
        knock_out(trial, play)
    trial.did(earlier + translate("I let three balls fall, and scored in between."))
    let_fall(play)
    expect_to_end(trial, play)


challenge = challenges.show
check = challenges.check
