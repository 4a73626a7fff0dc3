"""A pupil's file without what a camera or an editor has noted in it, such as its author, place and path.

Pictures and sounds are not decoded: the teacher's page has no library for that.
"""

import re
import struct
import zlib
from collections.abc import Callable, Iterator
from xml.etree import ElementTree

from gamekit.export.assets import DATA

SVG, XLINK = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}"
PNG_NOTES = (b"tEXt", b"zTXt", b"iTXt", b"eXIf", b"tIME", b"caBX")
RIFF_KEPT = (b"fmt ", b"fact", b"data", b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF", b"ICCP")
# All application segments but JFIF's, the colour profile's and Adobe's, and the comment.
JPEG_NOTES = {*range(0xE1, 0xF0), 0xFE} - {0xE2, 0xEE}
ORIENTATION = re.compile(rb"\x01\x12\0\x03\0\0\0\x01\0([\x01-\x08])|\x12\x01\x03\0\x01\0\0\0([\x01-\x08])\0")
OGG_NOTE = re.compile(rb"(?i)(?:artist|title|album|comment|author|performer|composer|copyright)=")
MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def without_metadata(name: str, content: bytes, hide: Callable[[str], str]) -> bytes:
    """`hide` takes the names out of a text. A file that is too damaged to clean comes out empty."""
    try:
        if name.lower().endswith((".py", *DATA)):
            return hide(content.decode(errors="surrogateescape")).encode(errors="surrogateescape")
        if name.lower().endswith(".svg"):
            return _svg(content, hide)
        for start, parts in {b"\x89PNG": _png, b"\xff\xd8": _jpeg, b"RIFF": _riff, b"OggS": _ogg}.items():
            if content.startswith(start):
                return b"".join(parts(content))
        return _mp3(content) if name.lower().endswith(".mp3") else content
    except (ElementTree.ParseError, LookupError, ValueError, RecursionError, struct.error):
        return b""


def _svg(content: bytes, hide: Callable[[str], str]) -> bytes:
    root = ElementTree.fromstring(content)
    for element in root.iter():
        element[:] = [
            each
            for each in element
            if each.tag.startswith(SVG) and each.tag.removeprefix(SVG) not in ("metadata", "title", "desc")
        ]
        element.text, element.tail = hide(element.text or ""), hide(element.tail or "")
        element.attrib = {
            key: hide(value) if key in ("id", "class") or re.match(r"#\w+$|.*url\(#", value) else value
            for key, value in element.items()
            if key.startswith(XLINK) or not key.startswith(("{", "data-", "aria-"))
        }
    return bytes(ElementTree.tostring(root))


def _png(content: bytes) -> Iterator[bytes]:
    yield content[: (at := 8)]
    kind = b""
    while kind != b"IEND":
        size, kind = struct.unpack_from(">I4s", content, at)
        chunk = content[at : (at := at + size + 12)]
        yield b"" if kind in PNG_NOTES else chunk


def _jpeg(content: bytes) -> Iterator[bytes]:
    """A phone's photograph needs one of its notes, to stand upright."""
    yield content[: (at := 2)]
    while content[at + 1] != 0xDA:
        segment = content[at : (at := at + 2 + struct.unpack_from(">H", content, at + 2)[0])]
        if segment[1] not in JPEG_NOTES:
            yield segment
        elif segment[4:8] == b"Exif" and (turn := ORIENTATION.search(segment)):
            head = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"
            yield head + (turn[1] or turn[2]) + bytes(6)
    yield b"".join(content[at:].partition(b"\xff\xd9")[:2])


def _riff(content: bytes) -> Iterator[bytes]:
    at, kept = 12, content[8:12]
    while at + 8 <= len(content):
        kind, size = struct.unpack_from("<4sI", content, at)
        chunk = content[at : (at := at + 8 + size + size % 2)]
        kept += chunk if kind in RIFF_KEPT else b""
    yield b"RIFF" + struct.pack("<I", len(kept)) + kept


def _ogg(content: bytes) -> Iterator[bytes]:
    """Its notes are in the second page. They are blanked, so only that page's checksum changes."""

    def end_of_page(start: int) -> int:
        count = content[start + 26]
        return start + 27 + count + sum(content[start + 27 : start + 27 + count])

    page = bytearray(content[(start := end_of_page(0)) : (end := end_of_page(start))])
    for note in OGG_NOTE.finditer(bytes(page)):
        last = note.start() + struct.unpack_from("<I", page, note.start() - 4)[0]
        if note.end() < last <= len(page):
            page[note.end() : last] = b" " * (last - note.end())
    page[22:26] = bytes(4)
    # Ogg's checksum is zlib's with the bits in the other order, and no inversion.
    checksum = zlib.crc32(page.translate(MIRRORED), 0xFFFFFFFF) ^ 0xFFFFFFFF
    page[22:26] = checksum.to_bytes(4, "big").translate(MIRRORED)
    yield from (content[:start], bytes(page), content[end:])


def _mp3(content: bytes) -> bytes:
    if content.startswith(b"ID3"):
        content = content[10 + sum(byte << 7 * place for place, byte in enumerate(content[9:5:-1])) :]
    return content[:-128] if content[-128:].startswith(b"TAG") else content
