"""The checks for the rocket game. Each puts its own things in the sky, so none needs another to be solved."""

import itertools
import math

from gamekit import Thing, translate
from gamekit.teaching import Challenges, Headless, Trial

from .part_one import expect_to_print, restart

challenges = Challenges()

MOMENT = 0.05
FALL_SPEED = 150
PLENTY_OF_LIVES = 1000
SLOWEST_SHOT = 45  # pixels a second


def begin(trial: Trial, lives: int = PLENTY_OF_LIVES, x: float = 320, y: float = 300) -> Headless:
    """A round with the usual settings, an empty sky, and a player of the usual size at (x, y)."""
    trial.set(STAR_EVERY=1, FALL_SPEED=FALL_SPEED, MY_SPEED=400, LIVES=lives, EXTRA_LIVES=False)
    play = trial.play()
    me = play.world.me
    me.x, me.y, me.width, me.height = x, y, 60, 60
    for things in (play.world.stars, play.world.rocks, play.world.shots):
        things.clear()
    return play


def put(things: list[Thing], x: float, y: float, vy: float = 0) -> Thing:
    things.append(Thing(x, y, 30, vy=vy))
    return things[-1]


def speed_down(play: Headless, thing: Thing) -> float:
    before = thing.y
    play.wait(MOMENT)
    return (thing.y - before) / MOMENT


@challenges.add(
    translate("Choose your look"),
    translate("Which line makes world.me? Where does it name a picture?"),
    translate("Change only the word rocket. Keep art/, .svg and the quotes. Then press Shift+Enter."),
)
def choose_your_look(trial: Trial) -> None:
    play = trial.play()
    trial.expect(play.shapes, translate("I can see the game."), translate("Nothing is painted."))
    is_new = play.world.me.look != "art/rocket.svg"
    trial.expect(is_new, translate("You have a new look."), translate("You are still the rocket."))


@challenges.add(
    translate("A sound for a star"),
    translate("Which lines run only when you catch a star?"),
    translate(
        "Click at the end of the cell's last line, and press Enter. "
        "Your line needs the same indent as world.pop."
    ),
)
def a_sound_for_a_star(trial: Trial) -> None:
    idle, play = begin(trial), begin(trial)
    trial.did(translate("I waited, and caught no star."))
    idle.wait(MOMENT)
    trial.expect(len(idle.sounds) < 3, translate("It is quiet."), translate("A sound plays all the time."))
    trial.did(translate("I caught a star."))
    put(play.world.stars, play.world.me.x, play.world.me.y)
    play.wait(MOMENT)
    is_louder = len(play.sounds) > len(idle.sounds)
    trial.expect(is_louder, translate("A sound plays."), translate("There was no sound."))
    has_scored = play.world.score > idle.world.score
    trial.expect(has_scored, translate("The star still gives a point."), translate("It gave no point."))


challenges.predict(
    translate("Where is the star?"),
    """
    star = Thing(320, 100, 44)
    star.vy = 50
    star.move(2)
    print(round(star.y))
    """,
    translate("Where does y begin? How far does the star go in 2 seconds?"),
    translate("y grows as a thing goes down, so add the two."),
)


@challenges.add(
    translate("Up and down"),
    translate("Which line steers left and right? What would differ for up and down?"),
    translate("Copy that line. In the copy, change vx to vy, and change the names of both keys."),
)
def up_and_down(trial: Trial) -> None:
    ways = {
        (0, -1): translate("You fly up."),
        (0, 1): translate("You fly down."),
        (-1, 0): translate("You fly left."),
        (1, 0): translate("You fly right."),
        (0, 0): translate("You stay in one place."),
    }

    def expect_flight(play: Headless, way: tuple[int, int]) -> None:
        me = play.world.me
        x, y = me.x, me.y
        play.wait(0.1)
        is_slow = any(way) and 0 < math.dist((x, y), (me.x, me.y)) < 2
        trial.expect(not is_slow, ways[way], translate("You move very slowly."))
        went = sign(me.x - x), sign(me.y - y)
        trial.expect(went == way, ways[way], ways.get(went, translate("You fly two ways at once.")))

    for name, arrow, way in zip(("up", "down", "left", "right"), "↑↓←→", ways, strict=False):
        play = begin(trial, y=220)
        trial.did(translate("I held the {arrow} key.", arrow=arrow))
        play.hold(name)
        expect_flight(play, way)
        trial.did(translate("I let go of the {arrow} key.", arrow=arrow))
        play.let_go(name)
        play.wait(MOMENT)
        expect_flight(play, (0, 0))


def sign(pixels: float) -> int:
    return (pixels > 0.5) - (pixels < -0.5)


@challenges.add(
    translate("Falling rocks"),
    translate("Which five lines make a star fall? What would differ for a rock?"),
    translate(
        "Copy all five to the end of the cell. The new if must begin right under the first if. "
        "Put 1 in place of STAR_EVERY."
    ),
    translate("In the copy, change each star to rock, and stars to rocks."),
)
def falling_rocks(trial: Trial) -> None:
    play, seconds = begin(trial), 4
    # With few stars, a rock that comes only with a star is rare too.
    trial.set(STAR_EVERY=3)
    trial.did(translate("I set STAR_EVERY to 3, and watched the sky for 4 seconds."))
    first_seen: dict[Thing, tuple[float, float]] = {}
    has_stars = False
    for _ in range(seconds * 10 + 1):
        play.wait(0.1)
        has_stars = has_stars or bool(play.world.stars)
        for rock in play.world.rocks:
            first_seen.setdefault(rock, (rock.x, rock.y))
        if len(first_seen) > 4 * seconds:
            break
    expected = translate("About one new rock a second.")
    trial.expect(first_seen, expected, translate("Nothing was added to world.rocks."))
    saw = translate(
        "Too few rocks: {n}. They need their own if world.every(1), outside the star's if.", n=len(first_seen)
    )
    trial.expect(len(first_seen) >= seconds, expected, saw)
    trial.expect(len(first_seen) <= 4 * seconds, expected, translate("There were far more."))
    looks_right = all(rock.look != "art/star.svg" for rock in first_seen)
    trial.expect(looks_right, translate("A rock looks like a rock."), translate("It looks like a star."))
    rock, (_, y) = next(iter(first_seen.items()))
    trial.expect(y < 100, translate("Rocks come from the top."), translate("One began lower down."))
    trial.expect(rock.y > y, translate("Rocks fall."), translate("A rock was made, but it did not fall."))
    places = {x for x, _ in first_seen.values()}
    expected = translate("Rocks fall in different places.")
    trial.expect(len(places) > 1, expected, translate("They all fell in one place."))
    trial.expect(has_stars, translate("Stars still fall too."), translate("There were no stars."))


@challenges.add(
    translate("Game over"),
    translate("Which variable counts your lives? What is its value when none is left?"),
    translate("Add an if at the end of the cell, with an indent of 4 spaces."),
    translate("Fill in the gaps:\nif world.lives ___ :\n    world.finish( ___ )"),
)
def game_over(trial: Trial) -> None:
    goes_on, ends = translate("The round goes on."), translate("The round ends.")
    for lives in (3, 5):
        play = begin(trial, lives)
        for earlier in "", translate("I lost, and began a second game.") + " ":
            for hits in range(1, lives + 1):
                deed = translate("I began with {lives} lives. Rocks that hit me: {n}.", lives=lives, n=hits)
                trial.did(earlier + deed)
                put(play.world.rocks, play.world.me.x, play.world.me.y)
                play.wait(MOMENT)
                if hits < lives:
                    trial.expect(play.ending is None, goes_on, ends)
            trial.expect(play.ending is not None, ends, goes_on)
            restart(play)


@challenges.order(
    translate("Three steps"),
    """
    shots = []
    shot = Thing(320, 380, 10, 30)
    shot.vy = -250
    shots.append(shot)
    shots[0].move(1)
    print(round(shot.y))
    """,
    translate("What must be there before a line can use it?"),
    translate("The shot needs its speed, and its place in the list, before it moves. No line has an indent."),
)
def three_steps(trial: Trial) -> None:
    expect_to_print(trial, "130")


@challenges.add(
    translate("A laser"),
    translate("Which three lines in step 7 make a shot, give it a speed, and add it to a list?"),
    translate("Yours go under world.sound, with the same indent. To fly up, vy must be below 0."),
    translate("Fill in the gaps:\nshot = Thing( ___ )\nshot.vy = ___\nworld.shots.append( ___ )"),
)
def a_laser(trial: Trial) -> None:
    for x, y in ((120, 380), (500, 240)):
        play = begin(trial, x=x, y=y)
        trial.did(translate("I pressed the {arrow} key.", arrow="←"))
        play.key("left")
        trial.expect(not play.world.shots, translate("Only Space shoots."), translate("This key shot too."))
        trial.did(translate("I flew to x = {x}, y = {y}, and pressed Space.", x=x, y=y))
        play.key("space", 1 / 60)
        expected = translate("There is a new shot.")
        trial.expect(play.world.shots, expected, translate("Nothing was added to world.shots."))
        shot = play.world.shots[0]
        saw = translate("It began at x = {x}, y = {y}.", x=round(shot.x), y=round(shot.y))
        trial.expect(math.dist((x, y), (shot.x, shot.y)) < 90, translate("The shot starts at you."), saw)
        speed = speed_down(play, shot)
        saw = translate("It flew down.") if speed else translate("It stayed in one place.")
        trial.expect(speed < 0, translate("The shot flies up."), saw)
        trial.expect(
            speed <= -SLOWEST_SHOT, translate("The shot flies up."), translate("It flies too slowly.")
        )


@challenges.add(
    translate("Break the rocks"),
    translate("In step 2, a star disappears when you catch it. Which line does that?"),
    translate(
        "Add two lines under world.ripple. "
        "One removes the rock from world.rocks, and one removes the shot from its list."
    ),
    translate("Fill in the gaps:\nworld.rocks.remove( ___ )\nworld.shots.remove( ___ )"),
)
def break_the_rocks(trial: Trial) -> None:
    play = begin(trial, y=400)
    world = play.world
    aside, target = put(world.rocks, 500, 200), put(world.rocks, 100, 200)
    miss, hit = put(world.shots, 220, 250, -300), put(world.shots, 100, 250, -300)
    trial.did(translate("I fired two shots. One hit a rock, and one hit nothing."))
    play.wait(0.2)
    stays, goes = translate("It is still there."), translate("It disappeared too.")
    trial.expect(target not in world.rocks, translate("The rock that was hit disappears."), stays)
    trial.expect(hit not in world.shots, translate("The shot that hit disappears."), stays)
    trial.expect(aside in world.rocks, translate("The other rock stays."), goes)
    trial.expect(miss in world.shots, translate("The other shot keeps flying."), goes)


@challenges.mend(
    translate("Too many lives"),
    translate("The game calls extra_life 60 times a second. What should make its if say no the next time?"),
    translate("What is world.next_life after the first extra life? What should it be?"),
    translate("It must grow by 5 each time. In the last line, use the sign that adds to world.lives."),
    why="world.lives",
)
def too_many_lives(trial: Trial) -> None:
    play = begin(trial, lives=3)
    trial.set(EXTRA_LIVES=True)
    for stars in range(1, 17):
        trial.did(translate("I began with 3 lives. Stars that I caught: {n}.", n=stars))
        play.world.score += 1
        play.wait(MOMENT)
        wanted, saw = (translate("Lives: {n}", n=n) for n in (3 + stars // 5, play.world.lives))
        trial.expect(play.world.lives == 3 + stars // 5, wanted, saw)


@challenges.add(
    translate("Faster and faster"),
    translate("world.time is 0 when a round begins. What can you add to 1, so that tempo grows?"),
    translate("1 + world.time grows too fast. Divide the time by a big number, with /."),
    translate("Fill in the gaps:\ntempo = ___ + world.time / ___"),
)
def faster_and_faster(trial: Trial) -> None:
    play = begin(trial)
    # The check's own stars show a change in how things move, and the game's a change in how they are made.
    own: list[float] = []
    made: list[float] = []
    # A speed may grow in steps, so the check waits longer only while it has seen none.
    for moment in 1, 2, 3, 4, 5, 12, 22, 32:
        trial.did(translate("I measured how fast new stars fall, for {n} seconds.", n=moment))
        play.wait(moment - play.world.time + 0.1)
        made.append(speed_down(play, play.world.stars[-1]) if play.world.stars else 0)
        own.append(speed_down(play, put(play.world.stars, 30, 30, FALL_SPEED)))
        play.world.stars.clear()
        if moment >= 5 and (is_growing(own) or is_growing(made)):
            break
    speeds = made if is_growing(made) and not is_growing(own) else own
    saw = translate("Pixels a second: {speeds}.", speeds=", ".join(f"{speed:.0f}" for speed in speeds))
    trial.expect(is_growing(speeds), translate("They get faster, and never slower."), saw)
    is_gentle = 0.95 * FALL_SPEED <= speeds[0] < 1.5 * FALL_SPEED and speeds[4] < 3 * FALL_SPEED
    trial.expect(is_gentle, translate("They begin near 150, and speed up only a little."), saw)


def is_growing(speeds: list[float]) -> bool:
    never_slower = all(later > earlier - 0.01 for earlier, later in itertools.pairwise(speeds))
    return never_slower and speeds[-1] > speeds[0] + 0.01 > 0.01


challenge = challenges.show
check = challenges.check
