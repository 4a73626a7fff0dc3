"""Image files: found, checked, and made small enough for a school's network."""

import functools
import hashlib
import io
import os
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from gamekit.engine.errors import did_you_mean, plain
from gamekit.engine.values import brief
from gamekit.language import translate

LARGEST_FILE_MB = 20
LARGEST_SVG_MB = 2
MOST_MEGAPIXELS = 80
LONGEST_SIDE = 1600
SVG_TAG = "{http://www.w3.org/2000/svg}svg"


@dataclass(frozen=True)
class ImageFile:
    """An image as the browser will get it. `key` changes whenever its content does."""

    path: str
    key: str
    media_type: str = field(repr=False, compare=False)
    data: bytes = field(repr=False, compare=False)


def load_image(path: object) -> ImageFile:
    """The PNG, JPEG or SVG file at `path`, read again only if it has changed."""
    if not isinstance(path, str | os.PathLike):
        sentence = translate("An image is a file name in quotes, but this is {value}.", value=brief(path))
        raise plain(TypeError, sentence)
    return _look_at(os.fspath(path))


def look_at_files_again() -> None:
    """Make the next use of each image check its file for changes."""
    _look_at.cache_clear()


# Asking the disk on every frame would be slow on a school's network drive.
@functools.lru_cache(maxsize=256)
def _look_at(path: str) -> ImageFile:
    file = Path(path)
    if not file.is_file():
        neighbours = (other.as_posix() for other in file.parent.glob("*.*"))
        sentence = translate("There is no image file called {path}.", path=path)
        raise plain(FileNotFoundError, sentence + did_you_mean(path, neighbours))
    status = file.stat()
    return _read(path, file.resolve(), status.st_mtime_ns, status.st_size)


@functools.lru_cache(maxsize=64)
def _read(path: str, file: Path, _modified: int, size: int) -> ImageFile:
    is_svg = file.suffix.lower() == ".svg"
    limit = LARGEST_SVG_MB if is_svg else LARGEST_FILE_MB
    if size > limit * 1_000_000:
        raise plain(ValueError, translate("The image {path} is larger than {n} MB.", path=path, n=limit))
    try:
        media_type, data = (_vector if is_svg else _bitmap)(file.read_bytes())
    except Exception as error:  # Decoders raise many kinds of error on a damaged file.
        sentence = translate("{path} cannot be read as a PNG, JPEG or SVG image.", path=path)
        raise plain(ValueError, f"{sentence} ({error})") from None
    return ImageFile(path, hashlib.sha256(data).hexdigest()[:12], media_type, data)


def _vector(data: bytes) -> tuple[str, bytes]:
    if ElementTree.fromstring(data).tag != SVG_TAG:
        raise ValueError('<svg xmlns="http://www.w3.org/2000/svg">?')
    return "image/svg+xml", data


def _bitmap(data: bytes) -> tuple[str, bytes]:
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        opened = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP"])
    except UnidentifiedImageError:
        raise ValueError(translate("its content is something else")) from None
    if opened.width * opened.height > MOST_MEGAPIXELS * 1_000_000:
        raise ValueError(translate("it has more than {n} megapixels", n=MOST_MEGAPIXELS))
    is_photo = opened.format in ("JPEG", "MPO")
    opened.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
    image = (ImageOps.exif_transpose(opened) or opened).convert("RGB" if is_photo else "RGBA")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    result = io.BytesIO()
    image.save(result, "JPEG" if is_photo else "PNG", quality=85)
    return ("image/jpeg" if is_photo else "image/png"), result.getvalue()
