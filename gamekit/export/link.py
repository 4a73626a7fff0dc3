"""A link that carries a game in its fragment, which a browser sends to no server.

browser/fragment.js reads it.
"""

import base64
import re
import zlib
from collections.abc import Container
from urllib.parse import quote, urlsplit

from gamekit.errors import UserError
from gamekit.export.game_archive import Parcel, digest
from gamekit.language import translate

VERSION = 1
# Within what Safari takes. Many chat programs take far less.
LONGEST_FRAGMENT = 60_000
LARGEST_PARCEL = 1_000_000
QR_MARGIN = 4


def link_to(parcel: Parcel, site: str, sites_files: Container[str]) -> str:
    """A file whose digest is among the `sites_files` does not travel."""
    page = f"{site_root(site)}play/"
    written = parcel.written(left_out=sites_files)
    if len(written) <= LARGEST_PARCEL:
        # A QR code holds capitals and digits in fewer dots, and no chat program takes them for markup.
        letters = base64.b32encode(zlib.compress(written, 9)).decode().rstrip("=")
        if len(fragment := f"{VERSION}-{letters}") <= LONGEST_FRAGMENT:
            return f"{page}#{fragment}"
    sizes = {name: len(data) for name, data in parcel.files.items() if digest(data) not in sites_files}
    if sum(sizes.values()) * 2 < len(written):
        raise UserError(translate("The game's code is too long for a link. Send the file instead."))
    name = max(sizes, key=sizes.__getitem__)
    sentence = translate("The game is too large for a link: {name} has {size} kB. Send the file instead.")
    raise UserError(sentence.format(name=name, size=max(1, round(sizes[name] / 1000))))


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
    import segno

    page, mark, fragment = link.partition("#")
    try:
        # Trying all eight masks takes seconds in a browser, and compressed data is even under any.
        code = segno.make([page + mark, fragment], error="L", micro=False, mask=2)  # type: ignore[arg-type]
    except segno.DataOverflowError:
        return None
    return ["".join(map(str, row)) for row in code.matrix_iter(border=QR_MARGIN)]
