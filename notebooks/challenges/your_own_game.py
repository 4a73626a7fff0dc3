"""The checks for the challenges in 05_your_own_game.ipynb."""

from collections import Counter
from typing import Any

from gamekit.engine.headless import Headless
from gamekit.teaching import Challenges, Trial

challenges = Challenges()
check = challenges.check

MOMENT = 0.05
# Longer than the shield of the last challenge.
SECONDS_BETWEEN_ROCKS = 3.5


def empty_sky(trial: Trial) -> Headless:
    """A round at a known pace, in which only what a check drops will fall."""
    trial.set(THINGS_PER_SECOND=0, ROCKET_SPEED=400, FALL_SPEED=150, SIZE=60, SECONDS_TO_DOUBLE=1000)
    play = trial.play()
    play.world.x, play.world.y = play.world.width / 2, play.world.height - 60
    return play


def drop(trial: Trial, play: Headless, kind: str, x: float, y: float) -> dict[str, Any]:
    # Made by the pupil's own function, which may give things more values than the lesson does.
    thing: dict[str, Any] = trial.call("new_thing", play.world)
    thing.update(kind=kind, x=x, y=y, speed=150)
    play.world.things.append(thing)
    return thing


def drop_on_rocket(trial: Trial, play: Headless, kind: str) -> None:
    drop(trial, play, kind, play.world.x, play.world.y)
    play.wait(MOMENT)
    play.world.things.clear()


def movement(change: float, backwards: str, forwards: str) -> str:
    return "It does not move." if abs(change) < 1 else f"It goes {backwards if change < 0 else forwards}."


@challenges.add(
    "A kinder game",
    "A line that begins with # does nothing. Take away the # and the space after it.",
    "Each rock costs one life. How many lives last for five rocks?",
)
def kinder_game(trial: Trial) -> None:
    play = empty_sky(trial)
    trial.did("I flew into one rock after another.")
    rocks = 0
    while not play.ending and rocks < 6:
        drop_on_rocket(trial, play, "rock")
        rocks += 1
        play.wait(SECONDS_BETWEEN_ROCKS)
    saw = f"It ended at rock number {rocks}." if play.ending else f"It had not ended after {rocks} rocks."
    trial.expect(play.ending and rocks == 5, "The game ends at rock number 5.", saw)


@challenges.add(
    "A and D",
    'Keys have small letters for names: "a" and "d".',
    "Join two questions with or. Each must be a whole question, with its own: in world.keys",
    'The first is: if "left" in world.keys or "a" in world.keys:',
)
def a_and_d(trial: Trial) -> None:
    for key, wanted in (
        ("a", "It goes left."),
        ("d", "It goes right."),
        ("left", "It goes left."),
        ("right", "It goes right."),
        ("x", "It does not move."),
    ):
        play = empty_sky(trial)
        trial.did(f'I held the key "{key}", and watched the rocket.')
        before = play.world.x
        play.key(key, 0.2)
        saw = movement(play.world.x - before, "left", "right")
        trial.expect(saw == wanted, wanted, saw)


@challenges.add(
    "Round the back",
    "Keep both if lines. Change only what happens under them.",
    "The left edge is at x = 0, and the right edge is at x = world.width.",
)
def round_the_back(trial: Trial) -> None:
    for key, other in (("left", "right"), ("right", "left")):
        play = empty_sky(trial)
        trial.did(f'I started in the middle, and held "{key}" until well after the rocket reached the edge.')
        width = play.world.width
        # Half the width to the edge, and a quarter more.
        play.key(key, 0.75 * width / trial.value("ROCKET_SPEED"))
        x = play.world.x if key == "left" else width - play.world.x
        trial.expect(
            0.55 * width < x < 0.99 * width,
            f"The rocket comes back at the {other} edge, and flies on.",
            f"It was at x = {play.world.x:.0f}, on a screen from 0 to {width}.",
        )


@challenges.add(
    "Up and down",
    'Ask: if "up" in world.keys: and then change world.y by ROCKET_SPEED * dt.',
    "y is 0 at the top, so flying up makes it smaller.",
    "To stop at the edges, keep world.y between 0 and world.height, as keep_on_screen did for world.x.",
)
def up_and_down(trial: Trial) -> None:
    for key, wanted in (("up", "It goes up."), ("down", "It goes down."), ("x", "It does not move.")):
        play = empty_sky(trial)
        trial.did(f'I held the key "{key}", and watched the height of the rocket.')
        play.world.y = before = play.world.height / 2
        play.key(key, 0.2)
        saw = movement(play.world.y - before, "up", "down")
        trial.expect(saw == wanted, wanted, saw)
    for key, edge in (("up", "top"), ("down", "bottom")):
        play = empty_sky(trial)
        trial.did(f'I held the key "{key}" for 5 seconds.')
        play.key(key, 5)
        # A rocket that stops by asking first may overshoot by one step.
        height, step = play.world.height, 10
        heights = []
        for _ in range(3):
            play.key(key, 0.1)
            heights.append(play.world.y)
        trial.expect(
            -step <= min(heights) and max(heights) <= height + step and max(heights) - min(heights) <= step,
            f"The rocket stops at the {edge} edge.",
            f"It flew on to y = {play.world.y:.0f}, on a screen from 0 to {height}.",
        )
    play = empty_sky(trial)
    trial.did('I held the key "left".')
    before = play.world.x
    play.key("left", 0.2)
    trial.expect(
        play.world.x < before, "It still goes left.", movement(play.world.x - before, "left", "right")
    )


@challenges.add(
    "Hearts",
    'Put "heart" in KINDS. To make it rare, put the other two in several times.',
    'Give touch a third if, for thing["kind"] == "heart".',
    "Under that if: world.lives += 1",
)
def hearts(trial: Trial) -> None:
    play = empty_sky(trial)
    trial.set(THINGS_PER_SECOND=60)
    seen: Counter[str] = Counter()
    # One new thing comes on every tick. Looking stops once the answer is plain, to keep Run All quick.
    for batch in range(1, 6):
        trial.did(f"I watched {600 * batch} things fall.")
        with play.run.guard:
            for _ in range(600):
                play.wait(1 / 60)
                seen.update(thing["kind"] for thing in play.world.things)
                play.world.things.clear()
        if seen["heart"]:
            break
    trial.expect(
        0 < seen["heart"] < 0.8 * min(seen["star"], seen["rock"]),
        "Some hearts, but clearly fewer than stars and fewer than rocks.",
        f"Hearts: {seen['heart']}. Stars: {seen['star']}. Rocks: {seen['rock']}.",
    )
    for kind, lives in (("heart", 3), ("star", 2), ("rock", 1)):
        trial.set(LIVES=3)
        play = empty_sky(trial)
        trial.did(f"With 2 lives left, I flew into a {kind}.")
        play.world.lives = 2
        drop_on_rocket(trial, play, kind)
        trial.expect(play.world.lives == lives, f"Lives: {lives}", f"Lives: {play.world.lives}")


@challenges.add(
    "Rocks that hunt",
    'First ask whether thing["kind"] is "rock".',
    'If thing["x"] is less than world.x, the rock is to the left of the rocket, and must go right.',
    'Going right is: thing["x"] += 40 * dt',
)
def rocks_that_hunt(trial: Trial) -> None:
    # The rocket is off centre, so that drifting to the middle of the screen is not enough.
    for kind, rocket_x, x, wanted in (
        ("rock", 560, 380, "It goes right."),
        ("rock", 80, 260, "It goes left."),
        ("star", 560, 380, "It does not move."),
        ("star", 80, 260, "It does not move."),
    ):
        play = empty_sky(trial)
        trial.did(f"I dropped a {kind} to the {'left' if x < rocket_x else 'right'} of the rocket.")
        play.world.x = rocket_x
        thing = drop(trial, play, kind, x, 0)
        play.wait(1)
        saw = movement(thing["x"] - x, "left", "right")
        still, straight = "It does not move.", "It falls straight."
        trial.expect(saw == wanted, wanted.replace(still, straight), saw.replace(still, straight))
        trial.expect(thing["y"] > 50, "It still falls.", "It stayed at the top.")


@challenges.add(
    "Shield",
    "Remember when the shield ends. In start_score: world.safe_until = 0",
    "At the top of hit_rock, return at once if world.time is less than world.safe_until.",
    "When a rock does cost a life: world.safe_until = world.time + 2",
)
def shield(trial: Trial) -> None:
    trial.set(LIVES=5)
    play = empty_sky(trial)
    moments = []
    for moment, lives in ((5, 4), (5.5, 4), (6.7, 4), (7.3, 3), (8.5, 3), (9.7, 2)):
        moments.append(f"{moment:g}")
        trial.did(f"I began with 5 lives, and hit a rock at each of these seconds: {', '.join(moments)}.")
        play.wait(moment - play.world.time)
        drop_on_rocket(trial, play, "rock")
        trial.expect(play.world.lives == lives, f"Lives: {lives}", f"Lives: {play.world.lives}")
