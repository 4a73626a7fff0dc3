"""The checks for the falling ball's challenges. Each one plays a copy of the pupil's game."""

import math
from itertools import pairwise

from gamekit import translate
from gamekit.engine.headless import Headless
from gamekit.teaching import Challenges, Trial

challenges = Challenges()
check = challenges.check

LEFT, RIGHT = -1, 1
MOMENT = 1 / 60
SHORT_JUMP = 50
OUT_OF_REACH = 10_000
MOST_CLICKS = 60
BUILT_IN_PRAISE = ("Great shot!", "Well done!", "Brilliant!", "Out of here!")


def start_simple(trial: Trial) -> Headless:
    """A game of SIMPLE that points cannot end, and whose jumps fit on the screen."""
    trial.set(TARGET_SCORE=OUT_OF_REACH, JUMP=SHORT_JUMP)
    play = trial.play()
    play.click_button(translate(trial.value("VARIANTS")["zero"]["name"]))
    play.click_button(translate("START GAME"))
    return play


def tap(play: Headless, x: float, y: float, side: int, reach: float = 0.5) -> float:
    """Put the ball at (x, y), click `reach` radii to one `side` of its middle, and say how far it moved."""
    world = play.world
    world.x, world.y = x, y
    play.click(x + side * reach * world.radius, y)
    return float(world.x - x)


def knock_out(trial: Trial, play: Headless, y: float = 150) -> float:
    """Click the ball over the right edge at this height. Returns the points that it earned."""
    world = play.world
    before = world.score
    for _ in range(MOST_CLICKS):
        # The left half sends it right for a pupil who has added steering, and now and then for the others.
        tap(play, world.width - 1, y, LEFT)
        if world.y < 0 or world.score != before:
            return float(world.score - before)
    trial.expect(False, "A click can knock the ball off the side.", f"{MOST_CLICKS} clicks did not.")
    return 0


def let_fall(play: Headless) -> None:
    play.world.y = play.world.height + play.world.radius + 1
    play.wait(MOMENT)


@challenges.add(
    "Beach ball",
    "Take away the # and the space after it. Then change the number, and press Shift+Enter.",
    "The radius goes from the middle of the ball to its edge. That is only half of the width.",
    "What is half of 180? Write RADIUS = and then that number, with no quotes.",
)
def beach_ball(trial: Trial) -> None:
    trial.did("I started SIMPLE, and measured the ball.")
    width = 2 * start_simple(trial).world.radius
    trial.expect(math.isclose(width, 180), "A ball 180 pixels wide.", f"A ball {width:g} pixels wide.")


@challenges.add(
    "Your own cheers",
    "Add your cheers inside the [ ], with a comma between each cheer and the next.",
    'Words need quotes round them, like this: PRAISE = ["Great shot!", "Wow!", "Too easy!"]',
)
def own_cheers(trial: Trial) -> None:
    trial.did("I looked at PRAISE.")
    praise = trial.value("PRAISE")
    is_list = isinstance(praise, list | tuple) and all(isinstance(cheer, str) for cheer in praise)
    trial.expect(is_list and praise, "A list in [ ], with each cheer in quotes.", f"PRAISE is {praise!r}.")
    trial.did("I scored again and again, and read the cheers.")
    play, usual = start_simple(trial), {translate(cheer) for cheer in BUILT_IN_PRAISE}
    own: set[str] = set()
    for _ in range(15 * len(praise)):
        knock_out(trial, play)
        if play.message and play.message.strip() and play.message not in usual:
            own.add(play.message)
        if len(own) == 2:
            return
    saw = f"Only one: {min(own)}" if own else "Only the cheers that came with the game."
    trial.expect(False, "Two different cheers of your own.", saw)


@challenges.add(
    "Last-second save",
    "The gap after if needs a question about world.y. Keep the colon at the end.",
    "> means 'is more than'. For example, if world.x > 10: asks whether world.x is more than 10.",
    "Write: if world.y > 300:",
)
def last_second_save(trial: Trial) -> None:
    play = start_simple(trial)
    for y, wanted in (340, 2), (100, 1), (301, 2), (299, 1), (300, 1), (200, 1), (370, 2):
        trial.did(f"I knocked the ball off the side when world.y was {y}.")
        earned = knock_out(trial, play, y)
        trial.expect(earned == wanted, f"The score goes up by {wanted}.", f"It went up by {earned:g}.")


@challenges.add(
    "Skill, not luck",
    "You need a new if and else in place of the line with choice. Push their lines in by four more spaces.",
    "x grows to the right. So the click is on the left half when mouse.x < world.x",
    "Under that if, write jump(world, 1). Under its else, write jump(world, -1).",
)
def skill_not_luck(trial: Trial) -> None:
    play, words = start_simple(trial), {LEFT: "left", RIGHT: "right"}
    for x in 200, 320, 440:
        for reach in 0.1, 0.3, 0.6, 0.9:
            for side in LEFT, RIGHT:
                trial.did(f"I put the ball at x = {x}, and clicked its {words[side]} half.")
                moved = tap(play, x, 150, side, reach)
                saw = f"It jumped {words[RIGHT if moved > 0 else LEFT]}." if moved else "It did not move."
                trial.expect(moved * side < 0, f"It jumps {words[-side]}, every time.", saw)
    trial.did("I clicked beside the ball.")
    trial.expect(tap(play, 320, 150, LEFT, 1.2) == 0, "It does not move.", "It jumped.")


@challenges.add(
    "Lucky jump",
    "Think of a dice with four sides: randint(1, 4). One of its numbers is the lucky one.",
    "Ask if randint(1, 4) == 1: and change length only then.",
    "Under that if, pushed in by four more spaces, write: length = length * 2",
)
def lucky_jump(trial: Trial) -> None:
    # With this many clicks, chance alone stays well inside the limits, and one in three falls outside.
    clicks, least, most = 1200, 0.205, 0.295
    play, lucky = start_simple(trial), []
    usual = SHORT_JUMP * trial.value("VARIANTS")["zero"]["jump"]
    for count in range(1, clicks + 1):
        trial.did(f"I set JUMP to {SHORT_JUMP} for a moment, and measured {count} jumps in SIMPLE.")
        length = abs(tap(play, 320, 150, LEFT))
        lucky.append(math.isclose(length, 2 * usual))
        fits = lucky[-1] or math.isclose(length, usual)
        trial.expect(fits, f"Jumps of {usual:g} or {2 * usual:g} pixels.", f"A jump of {length:g} pixels.")
        if count == MOST_CLICKS:
            trial.expect(any(lucky), "Some jumps go twice as far.", "None did.")
    expected = f"About {clicks // 4} of them go twice as far."
    trial.expect(least < sum(lucky) / clicks < most, expected, f"{sum(lucky)} did.")
    twice_running = any(first and second for first, second in pairwise(lucky))
    trial.expect(twice_running, "Real luck, which sometimes strikes twice in a row.", "It never did.")


@challenges.add(
    "Three lives",
    "world.missed counts the misses. Work out a new variable from it: lives = 3 - world.missed",
    "If lives is more than 0, say how many are left and call new_ball(world). Else, finish the game.",
    'The message can be world.say(f"Lives left: {lives}"). The ending can be world.finish("Game over").',
)
def three_lives(trial: Trial) -> None:
    play = start_simple(trial)
    for lives, deed in (2, "I let one ball fall."), (1, "I let a ball fall, scored, and let another fall."):
        trial.did(deed)
        let_fall(play)
        trial.expect(play.ending is None, "The game goes on.", "It ended.")
        trial.expect(play.world.y < play.world.height / 2, "A new ball at the top.", "No new ball came.")
        saw = f"It said: {play.message}" if play.message else "No message."
        trial.expect(str(lives) in (play.message or ""), f"A message with {lives} in it.", saw)
        knock_out(trial, play)
    trial.did("I let three balls fall, and scored in between.")
    let_fall(play)
    trial.expect(play.ending is not None, "The game ends.", "It went on.")


@challenges.add(
    "The shrinking ball",
    "The points are in world.score. With 3 points, the radius should lose 10 * 3 pixels.",
    "First write: radius = radius - 10 * world.score",
    "Then add a condition: if radius is less than 20, set it to 20.",
)
def shrinking_ball(trial: Trial) -> None:
    # Two sizes, so that a number typed in place of RADIUS is noticed.
    for radius in 60, 85:
        trial.set(RADIUS=radius)
        play = start_simple(trial)
        full = radius * trial.value("VARIANTS")["zero"]["size"]
        for score in range(10):
            trial.did(f"I set RADIUS to {radius} for a moment, and played SIMPLE until my score was {score}.")
            if score:
                knock_out(trial, play)
            play.wait(MOMENT)
            wanted, seen = max(20, full - 10 * play.world.score), play.world.radius
            trial.expect(math.isclose(seen, wanted), f"A radius of {wanted:g}.", f"A radius of {seen:g}.")
