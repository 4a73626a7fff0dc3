"""What the checks of lessons 1, 2, 3 and 5 share."""

from gamekit import translate
from gamekit.teaching import Headless, Trial, css_color

SPELLINGS = {
    "red": ("#f00", "#ff0000", "rgb(255,0,0)"),
    "orange": ("#ffa500", "rgb(255,165,0)"),
    "limegreen": ("#32cd32", "rgb(50,205,50)"),
    "floralwhite": ("#fffaf0", "rgb(255,250,240)"),
}


def expect_to_print(trial: Trial, *lines: str) -> None:
    """Run the lines that the pupil has put in order."""
    printed = trial.run().printed
    trial.expect(printed.splitlines() == [*lines], "\n".join(lines), printed.strip() or translate("Nothing."))


def restart(play: Headless) -> None:
    """Press the button of the dialog that ended the round. A variable outside `world` keeps its value."""
    play.wait(1.5)
    play.click(*play.buttons[0].center)


def plain_color(color: object) -> str:
    """The same for "red", "Red", "#f00" and (255, 0, 0), and so for the other colours that the lessons "
    "use."""
    text = css_color(color).lower().replace(" ", "")
    return next((name for name, others in SPELLINGS.items() if text in others), text)
