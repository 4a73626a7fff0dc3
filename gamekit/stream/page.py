"""What a host puts on its page: the script that defines `GameOnPage`, its style, and its texts."""

from pathlib import Path

from gamekit.language import translate
from gamekit.places import visible

BROWSER = Path(__file__).parent / "browser"


def joined(folder: Path, suffix: str) -> str:
    """There is no build step, so files are simply joined. None may use another before all have run."""
    return "\n".join(file.read_text("utf-8") for file in visible(folder, f"*{suffix}"))


def page_script() -> str:
    return joined(BROWSER, ".js")


def page_style() -> str:
    return joined(BROWSER, ".css")


def page_texts() -> dict[str, str]:
    return {
        "name": translate("Game. Press Enter to play, Tab for its buttons, and Escape to leave it."),
        "ready": translate("Click to play"),
        "paused": translate("Paused. Click to go on"),
        "waiting": translate("Waiting for Python…"),
        "lost": translate("Waiting for Python. If this stays, click here or run the cell again."),
        "failed": translate("Stopped by an error"),
        "mute": translate("Turn the sound off"),
        "unmute": translate("Turn the sound on"),
        "fill": translate("Full screen"),
        "unfill": translate("Leave full screen"),
        "answer": translate("OK"),
        "space": translate("space"),
    }
