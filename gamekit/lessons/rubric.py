"""The project's rubric. The lesson, the teacher's pack and the marks all take it from here."""

from typing import NamedTuple

from gamekit.language import translate

MAX_POINTS = 3


class Criterion(NamedTuple):
    """`levels[n]` is what earns n points. From 1 up, a level also needs those below it."""

    key: str
    heading: str
    levels: tuple[str, str, str, str]


def criteria() -> list[Criterion]:
    """In the language in use. A key is the same in every language."""
    return [
        Criterion(
            "plan",
            translate("Plan"),
            (
                translate("There is no plan."),
                translate("It says what the player does."),
                translate("It has a sketch, and says how the game ends."),
                translate("It lists the steps, with the smallest game first."),
            ),
        ),
        Criterion(
            "game",
            translate("Playable game"),
            (
                translate("It does not start, or is just the starter."),
                translate("It starts, and the player has a goal."),
                translate("You can play to the end, with no error."),
                translate("It has three levels or stages of your own, each harder."),
            ),
        ),
        Criterion(
            "code",
            translate("Code"),
            (
                translate("It is the starter's code."),
                translate("You changed or added lines, and they work."),
                translate("You wrote a rule of your own, and can explain it."),
                translate("That rule is in your own function, with a clear name and a comment."),
            ),
        ),
        Criterion(
            "design",
            translate("Art and sound"),
            (
                translate("They are the starter's."),
                translate("You chose pictures or sounds that fit."),
                translate("You painted a picture of your own."),
                translate("It is animated, and the game has your own music."),
            ),
        ),
        Criterion(
            "testing",
            translate("Testing"),
            (
                translate("Nobody else has played it."),
                translate("A classmate played it, and you have notes."),
                translate("You improved something because of the test."),
                translate("It was tested again, and you wrote down the result."),
            ),
        ),
    ]
