"""The checks for the challenges in 02_astronauts_vs_aliens.ipynb."""

import copy
import itertools
import math
from collections import Counter
from typing import Any

from gamekit import palette
from gamekit.engine.headless import Headless
from gamekit.engine.shapes import Rect
from gamekit.teaching import Challenges, Trial

Crater = dict[str, Any]

challenges = Challenges()
check = challenges.check

EVERYBODY = [None, "astronaut", "alien"]
# Fixed boards, so that a check never depends on luck.
BOARDS: list[list[str | None]] = [
    ["astronaut", "alien", None, "alien", "alien", "astronaut"],
    [None, "astronaut", None, "astronaut", None, "alien"],
    [None, None, None, None, None, None],
]


def new_round(trial: Trial, board: list[str | None] | None = None, seconds: float = 30) -> Headless:
    """A round with known settings, and with `board` in its craters if that is given."""
    trial.set(ROUND_SECONDS=seconds, CRATER_COUNT=len(board) if board else 16, CRATER_RADIUS=30)
    play = trial.play()
    for crater, who in zip(play.world.craters, board or [], strict=False):
        crater["who"] = who
    return play


def places(play: Headless) -> list[tuple[float, float]]:
    return [(crater["x"], crater["y"]) for crater in play.world.craters]


def occupants(play: Headless) -> list[str | None]:
    return [crater["who"] for crater in play.world.craters]


@challenges.add(
    "Invasion",
    "The same thing may be in a list more than once.",
    "In a list of four things, each has a chance of one quarter. How many should be aliens?",
)
def invasion(trial: Trial) -> None:
    trial.set(CRATER_COUNT=4, CRATER_RADIUS=30)
    seen: Counter[str | None] = Counter()
    wanted = {"alien": 1 / 2, "astronaut": 1 / 4, None: 1 / 4}
    # A plain miss shows on a few boards, which keeps Run All quick. A near miss takes many.
    for seeds, tolerance in ((range(50), 0.13), (range(50, 500), 0.04)):
        trial.did(f"I started {seeds.stop} rounds, and looked into every crater.")
        for seed in seeds:
            seen.update(occupants(trial.play(seed)))
        share = {who: seen[who] / seen.total() for who in wanted}
        trial.expect(
            all(abs(share[who] - wanted[who]) <= tolerance for who in wanted),
            "About 50% aliens, 25% astronauts and 25% empty.",
            f"{share['alien']:.0%} aliens, {share['astronaut']:.0%} astronauts and {share[None]:.0%} empty.",
        )


@challenges.add(
    "Head count",
    "Begin the loop with: for crater in craters:",
    'Inside the loop, compare crater["who"] with who. Use == to compare.',
    "When they match, do total += 1. Keep the return outside the loop.",
)
def head_count(trial: Trial) -> None:
    for board in BOARDS:
        craters = new_round(trial, board).world.craters
        for who in ("alien", "astronaut"):
            trial.did(f"I called count(craters, {who!r}) on craters that hold {board}.")
            answer = trial.call("count", copy.deepcopy(craters), who)
            trial.expect(answer == board.count(who), f"{board.count(who)}", f"{answer!r}")


@challenges.add(
    "No hands",
    "The moment to look is just after catch(world, crater), before the return.",
    "Count who is left with a second loop, or with your count function from challenge 2.",
    'if count(world.craters, "alien") + count(world.craters, "astronaut") == 0: then respawn.',
)
def no_hands(trial: Trial) -> None:
    for board in (["alien", None, "astronaut", "astronaut"], ["astronaut", "alien", "alien", None]):
        for order in (1, -1):
            play = new_round(trial, list(board))
            before = places(play)
            targets = [place for place, who in zip(before, board, strict=True) if who][::order]
            for caught, target in enumerate(targets, 1):
                trial.did(f"I caught {caught} of the {len(targets)} characters on the board.")
                play.click(*target)
                play.wait(0.1)
                if caught < len(targets):
                    trial.expect(places(play) == before, "The same craters.", "New craters, too early.")
            trial.expect(places(play) != before, "New craters.", "The same craters.")
            total = sum(play.world.caught.values())
            trial.expect(total >= len(targets), f"{len(targets)} on the counters.", f"{total} on them.")


def color_of_bar(trial: Trial, play: Headless) -> str:
    top = trial.value("BAR_TOP")
    bars = [s for s in play.shapes if isinstance(s, Rect) and s.y == top and s.color != palette.INK]
    trial.expect(bars, "A time bar at the top.", "No bar.")
    return bars[-1].color


@challenges.add(
    "Plenty of time",
    "Add one more if, with its own return. Three quarters is 3 / 4.",
    "Python stops at the first return that it reaches. Put your if above the last line.",
    "The line is: if share_left > 3 / 4:",
)
def plenty_of_time(trial: Trial) -> None:
    seconds, percents = 10, (98, 77, 73, 52, 48, 27, 23, 2)
    play = new_round(trial, seconds=seconds)
    trial.did("I watched the bar for a whole round.")
    colors = []
    for earlier, percent in itertools.pairwise((100, *percents)):
        play.wait(seconds * (earlier - percent) / 100)
        colors.append(color_of_bar(trial, play))
    stretches = itertools.groupby(zip(colors, percents, strict=True), key=lambda pair: pair[0])
    saw = ", ".join(f"{color} with {next(pairs)[1]}% left" for color, pairs in stretches)
    trial.expect(
        colors[::2] == colors[1::2] and len(set(colors)) == 4,
        "Four different colours, changing with 75%, 50% and 25% left.",
        f"It was {saw}.",
    )


def seconds_until_the_end(play: Headless, longest: float) -> float:
    while not play.ending and play.world.time < longest:
        play.wait(0.05)
    return float(play.world.time)


@challenges.add(
    "Extra oxygen",
    "The round ends when world.time_used reaches ROUND_SECONDS. Which of the two is state?",
    'Inside catch, ask: if who == "astronaut":',
    "To give time back, make world.time_used smaller.",
)
def extra_oxygen(trial: Trial) -> None:
    seconds, longest = 3, 8
    for who, taps, bonus in (("astronaut", 1, 0.5), ("astronaut", 3, 1.5), ("alien", 3, 0)):
        trial.did(f"In a round of {seconds} seconds, I caught {taps} {who}{'s' if taps > 1 else ''}.")
        play = new_round(trial, [who] * 4, seconds)
        play.wait(1.7)
        for place in places(play)[:taps]:
            play.click(*place)
        length = seconds_until_the_end(play, longest)
        saw = f"It lasted {length:.1f} seconds." if play.ending else f"No end after {longest} seconds."
        trial.expect(abs(length - seconds - bonus) < 0.15, f"A round of {seconds + bonus:g} seconds.", saw)


@challenges.add(
    "Restless",
    "Make a second clock. Set world.waited = 0 in start, and add dt to it in update.",
    "When it reaches 2, put it back to 0, and loop over world.craters.",
    'Inside that loop: crater["who"] = choice(OCCUPANTS)',
)
def restless(trial: Trial) -> None:
    trial.set(OCCUPANTS=EVERYBODY)
    play = new_round(trial)
    trial.did("I watched the craters for 9 seconds, and did not tap.")
    first_places, boards, moments = places(play), [occupants(play)], []
    # Each look falls between the moments that matter, so a change that is a tick early or late is fine.
    play.wait(0.2)
    for _ in range(22):
        play.wait(0.4)
        if occupants(play) != boards[-1]:
            boards.append(occupants(play))
            moments.append(play.world.time - 0.2)
    listed = ", ".join(f"{moment:.1f}" for moment in moments[:6]) + ("…" if len(moments) > 6 else "")
    trial.expect(
        len(moments) == 4 and all(abs(moment - 2 * n) < 0.1 for n, moment in enumerate(moments, 1)),
        "New occupants after 2, 4, 6 and 8 seconds.",
        f"New occupants after {listed} seconds." if moments else "Nobody changed.",
    )
    trial.expect(places(play) == first_places, "Craters that stay where they are.", "The craters moved.")
    # By chance, about one crater in 81 gets the same occupant four times running.
    changed = sum(len(set(history)) > 1 for history in zip(*boards, strict=True))
    trial.expect(changed >= 13, "Every crater gets a new occupant.", f"Only {changed} of 16 ever changed.")
    mixed = all(len(set(board)) > 1 for board in boards)
    trial.expect(mixed, "Each crater makes its own random choice.", "All the craters held the same.")


def describe(crater: object) -> str:
    if isinstance(crater, dict) and {"who", "x", "y"} <= crater.keys():
        return f"The crater at ({crater['x']:.0f}, {crater['y']:.0f}), which holds {crater['who']}."
    return repr(crater)


@challenges.add(
    "Radar",
    "Remember two things as you loop: the best crater so far, and its distance.",
    'Skip a crater if crater["who"] is None. Otherwise work out dist((x, y), (crater["x"], crater["y"])).',
    "A crater becomes the best if there is no best yet, or if its distance is smaller.",
)
def radar(trial: Trial) -> None:
    for board in BOARDS:
        play = new_round(trial, board)
        craters: list[Crater] = play.world.craters
        for x, y in [*places(play), *itertools.product(range(0, 641, 128), range(0, 441, 110))]:
            x, y = round(x), round(y)
            trial.did(f"I called nearest(craters, {x}, {y}) on craters that hold {board}.")
            answer = trial.call("nearest", copy.deepcopy(craters), x, y)
            occupied = [crater for crater in craters if crater["who"]]
            best = min(occupied, key=lambda each: math.dist((x, y), (each["x"], each["y"])), default=None)
            trial.expect(answer == best, describe(best), describe(answer))
