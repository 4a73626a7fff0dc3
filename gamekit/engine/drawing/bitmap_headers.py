"""What a bitmap's first bytes say of it. With no Pillow, that is all that Python can know."""

import struct
from typing import NamedTuple

# The markers that begin a JPEG's frame, which has its size.
JPEG_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


class Header(NamedTuple):
    media_type: str
    width: int
    height: int


def read_header(data: bytes) -> Header | None:
    """None if it is of no kind that a browser shows. A file that is cut short raises an error."""
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        if b"IEND" not in data:
            raise ValueError("IEND?")
        return Header("image/png", *struct.unpack_from(">II", data, 16))
    if data.startswith(b"\xff\xd8\xff"):
        return Header("image/jpeg", *_jpeg_size(data))
    if data.startswith((b"GIF87a", b"GIF89a")):
        return Header("image/gif", *struct.unpack_from("<HH", data, 6))
    if data.startswith(b"BM") and data[6:10] == bytes(4):
        return Header("image/bmp", *map(abs, struct.unpack_from("<ii", data, 18)))
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return Header("image/webp", *_webp_size(data))
    return None


def _jpeg_size(data: bytes) -> tuple[int, int]:
    place = 2
    while (marker := data[place + 1]) not in JPEG_FRAMES:
        # Any number of 0xFF may pad the way to a marker.
        place += 1 if marker == 0xFF else 2 + int.from_bytes(data[place + 2 : place + 4], "big")
    if data.find(b"\xff\xd9", place) < 0:
        raise ValueError("EOI?")
    height, width = struct.unpack_from(">HH", data, place + 5)
    return width, height


def _webp_size(data: bytes) -> tuple[int, int]:
    if data[12:16] == b"VP8X":
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if data[12:16] == b"VP8L":
        [both] = struct.unpack_from("<I", data, 21)
        return (both & 0x3FFF) + 1, (both >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", data, 26)
    return width & 0x3FFF, height & 0x3FFF
