"""Packs pictures for the network: each frame holds only what differs from the one before it."""

import json
import zlib
from collections.abc import Iterable
from typing import Any

from gamekit.display.painting import commands
from gamekit.engine.images import ImageFile
from gamekit.engine.shapes import Image, Picture, Shape
from gamekit.engine.stage import Stage


class FramePacker:
    """`images_held` are the keys of the images that the browser already has."""

    def __init__(self, images_held: Iterable[str] = ()) -> None:
        self._images_held = set(images_held)
        self._shapes: list[Shape] | None = None
        self._extras: dict[str, object] = {}
        self._frames: list[dict[str, object]] = []
        self._images: list[ImageFile] = []

    def add(self, picture: Picture, stage: Stage) -> bool:
        """Add the next frame. True if it differs from the last."""
        extras: dict[str, object] = {
            "buttons": [button[:5] for button in picture.buttons],
            "spoken": picture.spoken,
            "announced": stage.last_announcement,
            "dialog": stage.dialog is not None,
        }
        changes = {name: value for name, value in extras.items() if self._extras.get(name) != value}
        if picture.shapes != self._shapes:
            changes["shapes"] = self._difference(picture.shapes)
        self._shapes, self._extras = picture.shapes, extras
        self._frames.append({"tick": stage.tick, **changes})
        return bool(changes)

    def pack(self) -> tuple[list[dict[str, str]], list[bytes]]:
        """The new images' details; and as buffers, the frames added since last time, then those images."""
        frames, images, self._frames, self._images = self._frames, self._images, [], []
        packed = zlib.compress(json.dumps(frames, separators=(",", ":"), check_circular=False).encode(), 1)
        details = [{"key": image.key, "type": image.media_type, "path": image.path} for image in images]
        return details, [packed, *(image.data for image in images)]

    def drop_unchanged(self) -> None:
        self._frames = [frame for frame in self._frames if len(frame) > 1]

    def _difference(self, shapes: list[Shape]) -> list[Any]:
        """Each part is a new shape's commands, or [first, end]: a stretch of the last frame's shapes."""
        earlier = {shape: index for index, shape in enumerate(self._shapes or ())}
        parts: list[Any] = []
        stretch: list[int] = []
        for shape in shapes:
            index = earlier.get(shape)
            if index is None:
                stretch = []
                parts.append(commands(shape))
                if isinstance(shape, Image) and shape.file.key not in self._images_held:
                    self._images_held.add(shape.file.key)
                    self._images.append(shape.file)
            elif stretch and stretch[1] == index:
                stretch[1] += 1
            else:
                stretch = [index, index + 1]
                parts.append(stretch)
        return parts
