"""Packs pictures for the network: each frame holds only what differs from the one before it.

browser/frames.js unpacks them.
"""

import array
import functools
import itertools
import json
import operator
import struct
import zlib
from collections.abc import Iterable
from typing import Any

from gamekit.engine.drawing.images import ImageFile
from gamekit.engine.shapes import (
    Camera,
    Circle,
    Copies,
    Ellipse,
    Image,
    Line,
    Mark,
    Picture,
    Polygon,
    Rect,
    Sparks,
    Text,
)
from gamekit.engine.stage import Stage

# A shape's first fields are its place. The rest are its style, which many shapes share.
NUMBERS_IN_PLACE: dict[type, int] = {
    Rect: 4,
    Circle: 3,
    Ellipse: 4,
    Line: 4,
    Text: 2,
    Image: 4,
    Sparks: 4,
    Camera: 2,
    Polygon: 1,
}
# Further out than this, a place needs all of a float's digits.
FARTHEST_SQUEEZED = 2048


class FramePacker:
    """`images_held` are the keys of the images that the browser already has."""

    def __init__(self, images_held: Iterable[str] = ()) -> None:
        self._images_held = set(images_held)
        self._shapes: list[Mark] | None = None
        self._is_far = False
        self._extras: dict[str, object] = {}
        self._frames: list[dict[str, object]] = []
        self._styles: dict[tuple[Any, ...], int] = {}
        self._places = array.array("f")

    def add(self, picture: Picture, stage: Stage) -> bool:
        """Add the next frame. True if it differs from the last."""
        extras: dict[str, object] = {
            "buttons": [button[:5] for button in picture.buttons],
            "spoken": picture.spoken,
            "announced": stage.last_announcement,
            "dialog": stage.dialog is not None,
            "question": stage.question and stage.question.text,
            "music": stage.music
            and (stage.music.sound.key, round(stage.music.volume, 2), stage.music.begins),
        }
        changes = {name: value for name, value in extras.items() if self._extras.get(name) != value}
        if picture.marks != self._shapes:
            changes["shapes"] = self._difference(picture.marks)
        self._shapes, self._extras = picture.marks, extras
        self._is_far = max(map(abs, picture.world_camera)) > FARTHEST_SQUEEZED
        self._frames.append({"tick": stage.tick, **changes})
        return bool(changes)

    def pack(self, compress: bool = True) -> tuple[list[dict[str, str]], list[bytes]]:
        """The new images' details, and the buffers: frames and styles, then places, then those images."""
        frames, styles, places = self._frames, self._styles, self._places
        self._frames, self._styles, self._places = [], {}, array.array("f")
        files = {each.key: each for style in styles for each in style if isinstance(each, ImageFile)}
        images = [file for key, file in files.items() if key not in self._images_held]
        self._images_held.update(files)
        text = json.dumps(
            {"frames": frames, "styles": [_named(*each) for each in styles]}, separators=(",", ":")
        )
        details = [{"key": image.key, "type": image.media_type, "path": image.path} for image in images]
        buffers = [text.encode(), bytes(places if self._is_far else _squeezed(places))]
        if compress:
            buffers = [zlib.compress(each, 1) for each in buffers]
        return details, [*buffers, *(image.data for image in images)]

    def drop_unchanged(self) -> None:
        self._frames = [frame for frame in self._frames if len(frame) > 1]

    def _difference(self, shapes: list[Mark]) -> list[Any]:
        """Each part is [first, end], a stretch of the last frame's shapes, or else a new shape's style.

        A polygon or a set of copies also says how many `more` numbers it has among the places.
        """
        # A still background is passed over in one step.
        last = self._shapes or []
        differing = itertools.compress(itertools.count(), map(operator.ne, shapes, last))
        still = next(differing, min(len(shapes), len(last)))
        earlier = dict(zip(last[still:], itertools.count(still), strict=False))
        styles, add_place = self._styles, self._places.extend
        stretch = [0, still]
        parts: list[Any] = [stretch] if still else []
        last_kind, last_look, style = None, None, 0
        for shape in shapes[still:]:
            index = earlier.get(shape)
            if index is None:
                kind = type(shape)
                if kind is Copies or kind is Polygon:
                    parts.append(self._with_more(shape))
                    continue
                count = NUMBERS_IN_PLACE[kind]
                add_place(shape[:count])  # type: ignore[arg-type]
                # Neighbours mostly look alike, and comparing is quicker than hashing.
                if (look := shape[count:]) != last_look or kind is not last_kind:
                    last_kind, last_look, style = kind, look, styles.setdefault((kind, *look), len(styles))
                parts.append(style)
            elif parts and parts[-1] is stretch and stretch[1] == index:
                stretch[1] += 1
            else:
                stretch = [index, index + 1]
                parts.append(stretch)
        return parts

    def _with_more(self, mark: Any) -> dict[str, int]:
        shape, more = mark if type(mark) is Copies else (mark, [*itertools.chain(*mark.points)])
        kind = type(shape)
        count = NUMBERS_IN_PLACE[kind]
        numbers = (*shape[:count], *more) if type(mark) is Copies else more
        self._places.frombytes(struct.pack(f"{len(numbers)}f", *numbers))
        return {
            "style": self._styles.setdefault((kind, *shape[count:]), len(self._styles)),
            "more": len(more),
        }


@functools.lru_cache(maxsize=512)
def _named(kind: Any, *values: object) -> dict[str, object]:
    count = NUMBERS_IN_PLACE[kind]
    short = (
        each.key if isinstance(each, ImageFile) else round(each, 2) if isinstance(each, float) else each
        for each in values
    )
    fields = dict(zip(kind._fields[count:], short, strict=True))
    return {"kind": kind.__name__, "count": 0 if kind is Polygon else count, **fields}


def _squeezed(places: "array.array[float]") -> bytearray:
    """Each float's lowest byte is cleared. It holds under a sixtieth of a pixel, and would not compress."""
    data = bytearray(places)
    data[::4] = bytes(len(places))
    return data
