"""A link that carries a game in its fragment, which a browser sends to no server.

site/browser/play/fragment.js reads it.
"""

import base64
import re
import zlib
from collections.abc import Container
from urllib.parse import quote, urlsplit

from gamekit.errors import UserError
from gamekit.export.game_archive import GameArchive, digest
from gamekit.language import translate
from gamekit.lessons.originals import NOTEBOOKS, ORIGINALS
from gamekit.places import visible

VERSION = 1
# Within what Safari takes. Many chat programs take far less.
LONGEST_FRAGMENT = 60_000
LARGEST_ARCHIVE = 1_000_000
QR_MARGIN = 4


def link_to(archive: GameArchive, site: str, sites_files: Container[str]) -> str:
    """A file whose digest is among the `sites_files` does not travel."""
    page = f"{site_root(site)}play/"
    written = archive.written(left_out=sites_files)
    if len(written) <= LARGEST_ARCHIVE:
        # A QR code holds capitals and digits in fewer dots, and no chat program takes them for markup.
        letters = base64.b32encode(zlib.compress(written, 9)).decode().rstrip("=")
        if len(fragment := f"{VERSION}-{letters}") <= LONGEST_FRAGMENT:
            return f"{page}#{fragment}"
    sizes = {name: len(data) for name, data in archive.files.items() if digest(data) not in sites_files}
    if sum(sizes.values()) * 2 < len(written):
        raise UserError(translate("The game's code is too long for a link. Send the file instead."))
    name = max(sizes, key=sizes.__getitem__)
    sentence = translate("The game is too large for a link: {name} has {size} kB. Send the file instead.")
    raise UserError(sentence.format(name=name, size=max(1, round(sizes[name] / 1000))))


def shipped_files() -> dict[str, bytes]:
    """The course's pictures and puzzles, as a lesson names them. Every site has them, so no link need."""
    pictures = {f"art/{file.name}": file for file in visible(ORIGINALS / NOTEBOOKS, "art/*.svg")}
    puzzles = {f"../puzzles/{file.name}": file for file in visible(ORIGINALS, "puzzles/*.json")}
    return {name: file.read_bytes() for name, file in (pictures | puzzles).items()}


def site_root(site: str) -> str:
    """The address of the front page, however a teacher has copied it."""
    try:
        parts = urlsplit(site.strip())
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.netloc:
        sentence = translate("GAMEKIT_SITE should begin with https://, but it is {value}.", value=site)
        raise UserError(sentence)
    folder = re.sub(r"/(lab/|play/)?[^/]*\.html$", "", parts.path).rstrip("/")
    return f"{parts.scheme}://{parts.netloc}{quote(folder, safe='/%~')}/"


def qr_code(link: str) -> list[str] | None:
    """Rows of 0 and 1, with their white margin. None if the link is too long for one."""
    import segno  # The site fetches it only now.

    page, mark, fragment = link.partition("#")
    try:
        # Trying all eight masks takes seconds in a browser, and compressed data is even under any.
        code = segno.make([page + mark, fragment], error="L", micro=False, mask=2)  # type: ignore[arg-type]
    except segno.DataOverflowError:
        return None
    return ["".join(map(str, row)) for row in code.matrix_iter(border=QR_MARGIN)]
