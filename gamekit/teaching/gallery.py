"""`pictures()` and `sounds()`: all that a game can show and play, each with the name to type."""

import base64
import io
import os
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from gamekit.engine.drawing.images import IMAGE_SUFFIXES, load_image, look_at_files_again
from gamekit.engine.errors import plain
from gamekit.engine.palette import INK, PAPER
from gamekit.engine.sounds import SUFFIXES, load_sound
from gamekit.engine.synth import EFFECTS
from gamekit.host import host
from gamekit.language import translate
from gamekit.places import search_path, visible
from gamekit.teaching.cards import Markup, tag

ART = "art"
NOTES = ("C4", "E4", "G4", "C5")
THUMBNAIL_SIDE = 200
# A gallery is saved with its notebook.
MOST_LETTERS = 10_000_000
TILE = f"display: grid; place-items: center; gap: 4px; padding: 6px; background: {PAPER}; color: {INK}"
NAME = "font: 12px monospace; overflow-wrap: anywhere; user-select: all"
PICTURE = "width: 96px; height: 64px; object-fit: contain"
PLAYER = "width: 100%; height: 32px"


@dataclass(repr=False)
class Gallery:
    names: list[str]
    show: Callable[[str], str]
    width: int

    def __repr__(self) -> str:
        return "\n".join(self.names)

    def _repr_html_(self) -> str:
        tiles, room = [], MOST_LETTERS
        for name in self.names:
            try:
                shown = self.show(name) if room > 0 else ""
            except (OSError, ValueError) as error:
                shown = tag("small", error)
            room -= len(shown)
            tiles.append(tag("div", shown, tag("span", f'"{name}"', style=NAME), style=TILE))
        columns = f"repeat(auto-fill, minmax({self.width}px, 1fr))"
        return tag("div", *tiles, style=f"display: grid; gap: 6px; grid-template-columns: {columns}")


def pictures(folder: str | os.PathLike[str] = ART) -> Gallery:
    """Show every picture in a folder. Make this a cell's last line."""
    look_at_files_again()
    if not (names := _files_in(folder, IMAGE_SUFFIXES)):
        sentence = translate("There are no pictures in the folder {folder}.", folder=os.fspath(folder))
        raise plain(FileNotFoundError, sentence)
    return Gallery(names, _picture, 150)


def sounds(folder: str | os.PathLike[str] = ".") -> Gallery:
    """Show a player for every built-in sound, a few notes, and the sound files in a folder and in art/."""
    own = dict.fromkeys(_files_in(folder, SUFFIXES) + _files_in(ART, SUFFIXES))
    return Gallery([*EFFECTS, *NOTES, *own], _sound, 170)


def _files_in(folder: str | os.PathLike[str], suffixes: Collection[str]) -> list[str]:
    # A translation's own art/ holds only the pictures with words in them.
    files = (file for top in search_path() for file in visible(top / folder))
    names = {Path(folder, file.name).as_posix() for file in files if file.suffix.lower() in suffixes}
    return sorted(names, key=str.casefold)


def _picture(name: str) -> str:
    image = load_image(name)
    media_type, data = image.media_type, image.data
    if media_type != "image/svg+xml" and not host().is_in_browser:
        media_type, data = _thumbnail(data)
    return Markup(f'<img alt="" src="{data_address(media_type, data)}" style="{PICTURE}">')


def _thumbnail(bitmap: bytes) -> tuple[str, bytes]:
    from PIL import Image

    small, result = Image.open(io.BytesIO(bitmap)), io.BytesIO()
    small.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    small.save(result, "PNG")
    return "image/png", result.getvalue()


def _sound(name: str) -> str:
    sound = load_sound(name)
    return tag(
        "audio", controls="", aria_label=name, src=data_address(sound.media_type, sound.data), style=PLAYER
    )


def data_address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"
