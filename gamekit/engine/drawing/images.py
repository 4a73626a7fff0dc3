"""Image files: found, checked, and made small enough for a school's network."""

import functools
import hashlib
import io
import itertools
import os
import warnings
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

from gamekit.engine.drawing.bitmap_headers import read_header
from gamekit.engine.errors import bad_value, nearest, suggest
from gamekit.engine.values import brief
from gamekit.host import host
from gamekit.language import translate
from gamekit.places import find, search_path

LARGEST_FILE_MB = 20
LARGEST_SVG_MB = 2
# An ordinary JPEG can be decoded at a smaller size. Any other image is decoded whole, at 4 bytes a pixel.
MOST_JPEG_MEGAPIXELS = 80
MOST_MEGAPIXELS = 25
LONGEST_SIDE = 1600
SVG_TAG = "{http://www.w3.org/2000/svg}svg"
EMPTY_SVG = b'<svg xmlns="http://www.w3.org/2000/svg"/>'
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp", ".bmp")
MOST_FILES_SEARCHED = 2000


@dataclass(frozen=True)
class ImageFile:
    """An image as the browser will get it. `key` changes whenever its content does."""

    path: str
    key: str
    media_type: str = field(repr=False, compare=False)
    data: bytes = field(repr=False, compare=False)


class TooManyPixels(Exception):
    """Holds the limit that applies, in megapixels."""


def load_image(path: object) -> ImageFile:
    """The PNG, JPEG or SVG file at `path`, read again only if it has changed."""
    if isinstance(path, ImageFile):
        return path
    if not isinstance(path, str | os.PathLike):
        sentence = translate("An image is a file name in quotes, but this is {value}.", value=brief(path))
        raise bad_value(TypeError, sentence, path)
    return _look_at(os.fspath(path))


@functools.lru_cache(maxsize=16)
def is_ribbon(image: ImageFile) -> bool:
    """A wide SVG that says it may be stretched, as a frame for text of any length is."""
    if image.media_type != "image/svg+xml":
        return False
    svg = ElementTree.fromstring(image.data)
    try:
        _, _, width, height = map(float, svg.get("viewBox", "").replace(",", " ").split())
    except ValueError:
        return False
    return svg.get("preserveAspectRatio") == "none" and width > 2 * height


def look_at_files_again() -> None:
    """Make the next use of each image check its file for changes."""
    _look_at.cache_clear()


def nearest_file(path: str, suffixes: Collection[str] = IMAGE_SUFFIXES) -> str | None:
    """A file that `path` may mean: in another folder, with another ending, or spelt a little differently."""
    # In "art\ball.svg", Python has taken \b for one character.
    escapes = {ord(code): f"/{letter}" for code, letter in zip("\a\b\f\n\r\t\v", "abfnrtv", strict=True)}
    wanted = PurePosixPath(path.strip().translate(escapes).replace("\\", "/"))
    nearby = _neighbours(wanted)
    files = [
        file for file in itertools.islice(nearby, MOST_FILES_SEARCHED) if file.suffix.lower() in suffixes
    ]
    # Windows hides endings, so a pupil's "ufo.png" is often ufo.png.png.
    stem, stems = _first_part(wanted), [_first_part(file) for file in files]
    found = stem if stem in stems else nearest(stem, stems)
    alike = [str(file) for file in files if _first_part(file) == found]
    return nearest(str(wanted), alike, cutoff=0) or next(iter(alike), None)


def _neighbours(wanted: PurePosixPath) -> Iterator[PurePosixPath]:
    """The files beside it, then those under each folder in which it is looked for."""
    for top in search_path():
        yield from (wanted.parent / file.name for file in _files_in(PurePosixPath(top, wanted.parent), 0))
    for top in search_path():
        yield from (file.relative_to(top) for file in _files_in(PurePosixPath(top), 2))


def _first_part(file: PurePosixPath) -> str:
    return file.name.partition(".")[0].lower()


def _files_in(folder: PurePosixPath, depth: int) -> Iterator[PurePosixPath]:
    try:
        with os.scandir(folder) as found:
            entries = itertools.islice(found, MOST_FILES_SEARCHED)
            listed = sorted((each.is_dir(), each.name) for each in entries if not each.name.startswith("."))
    except (OSError, ValueError):
        return
    for is_folder, name in listed:
        if not is_folder:
            yield folder / name
        elif depth:
            yield from _files_in(folder / name, depth - 1)


# Asking the disk on every frame would be slow on a school's network drive.
@functools.lru_cache(maxsize=256)
def _look_at(path: str) -> ImageFile:
    file = find(path)
    if not os.path.isfile(file):
        if host().excuse_missing_file(path):
            return ImageFile(path, "empty", *_vector(EMPTY_SVG))
        sentence = translate("There is no image file called {path}.", path=path[:200])
        advice = " " + translate("Put the file in the same folder as this notebook.")
        near = None if "://" in path else nearest_file(path)
        raise bad_value(FileNotFoundError, sentence + (suggest(near) or advice), path)
    status = file.stat()
    return _read(path, file.resolve(), status.st_mtime_ns, status.st_size)


@functools.lru_cache(maxsize=64)
def _read(path: str, file: Path, _modified: int, size: int) -> ImageFile:
    is_svg = file.suffix.lower() == ".svg"
    limit = LARGEST_SVG_MB if is_svg else LARGEST_FILE_MB
    if size > limit * 1_000_000:
        sentence = translate("The image {path} is larger than {n} MB.", path=path, n=limit)
        raise bad_value(ValueError, sentence, path)
    try:
        media_type, data = (_vector if is_svg else _bitmap)(file.read_bytes())
    except TooManyPixels as error:
        sentence = translate(
            "The image {path} has more than {n} million pixels. Save a smaller copy, and use that.",
            path=path,
            n=error.args[0],
        )
        raise bad_value(ValueError, sentence, path) from None
    except Exception as error:  # Decoders raise many kinds of error on a damaged file.
        sentence = translate("{path} cannot be read as a PNG, JPEG or SVG image.", path=path)
        raise bad_value(ValueError, f"{sentence} ({error})", path) from None
    return ImageFile(path, hashlib.sha256(data).hexdigest()[:12], media_type, data)


def _vector(data: bytes) -> tuple[str, bytes]:
    if ElementTree.fromstring(data).tag != SVG_TAG:
        raise ValueError('<svg xmlns="http://www.w3.org/2000/svg">?')
    return "image/svg+xml", data


def _bitmap(data: bytes) -> tuple[str, bytes]:
    """In a browser it has no network to cross, and the browser itself turns and shrinks it."""
    if not host().is_in_browser:
        return _shrunk(data)
    if not (header := read_header(data)):
        raise ValueError(translate("its content is something else"))
    limit = MOST_JPEG_MEGAPIXELS if header.media_type == "image/jpeg" else MOST_MEGAPIXELS
    if header.width * header.height > limit * 1_000_000:
        raise TooManyPixels(limit)
    return header.media_type, data


def _shrunk(data: bytes) -> tuple[str, bytes]:
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            image: Image.Image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP"])
    except UnidentifiedImageError:
        raise ValueError(translate("its content is something else")) from None
    except Image.DecompressionBombError:
        raise TooManyPixels(MOST_JPEG_MEGAPIXELS) from None
    is_photo = image.format in ("JPEG", "MPO")
    limit = MOST_JPEG_MEGAPIXELS if is_photo and not image.info.get("progressive") else MOST_MEGAPIXELS
    if image.width * image.height > limit * 1_000_000:
        raise TooManyPixels(limit)
    scale = min(1, LONGEST_SIDE / max(image.size))
    image.draft("RGB", (max(1, round(image.width * scale)), max(1, round(image.height * scale))))
    # Each step lets go of the one before, and turning comes last, when the image is small.
    image = image.convert("RGB" if is_photo else "RGBA")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    result = io.BytesIO()
    (ImageOps.exif_transpose(image) or image).save(result, "JPEG" if is_photo else "PNG", quality=85)
    return ("image/jpeg" if is_photo else "image/png"), result.getvalue()
