"""What the Share button does, on either kind of kernel. Each way returns notices for the pupil."""

from collections.abc import Awaitable, Callable, Container, Sequence
from typing import Any

from gamekit.engine.drawing.images import IMAGE_SUFFIXES, LONGEST_SIDE
from gamekit.errors import UserError
from gamekit.export.game_archive import GameArchive, digest
from gamekit.export.link import link_to, qr_code, shipped_files, site_root
from gamekit.export.packing import Packer
from gamekit.export.source import Source
from gamekit.language import translate

# Has the page do one of the jobs in display/browser/share/share.js, and gives its answer and buffers.
Ask = Callable[[str, dict[str, Any], Sequence[bytes]], Awaitable[tuple[Any, list[bytes]]]]


async def share_from_a_server(source: Source, site: str, ask: Ask) -> list[str]:
    """Other processes do the work, so cells and games go on. The link comes first: it needs no Pyodide."""
    # Not at the top, since the site's kernel has none of what this needs to fetch Pyodide.
    from gamekit.export.html_file import html_in_subprocess, pack_in_subprocess

    archive = await pack_in_subprocess(source)
    no_link = await _offer_link(archive, site, {*map(digest, shipped_files().values())}, ask) if site else []
    await ask("download", {"name": _file_name(archive)}, [await html_in_subprocess(source, archive)])
    return _notices(archive) + no_link


async def share_from_the_site(source: Source, site: str, ask: Ask) -> list[str]:
    """With no other process and no Pillow, the page shrinks the pictures, and adds Python to the file."""
    archive, root = await Packer(source).pack(), site_root(site)
    if bitmaps := [name for name in archive.files if _is_bitmap(name)]:
        _, redrawn = await ask("redraw", {"longest": LONGEST_SIDE}, [archive.files[name] for name in bitmaps])
        archive.files.update(zip(bitmaps, redrawn, strict=True))
    sites_files, _ = await ask("listFiles", {"site": root}, [])
    no_link = await _offer_link(archive, site, sites_files, ask)
    details = {"name": _file_name(archive), "site": root, "language": archive.language}
    await ask("assemble", details, [archive.as_elements().encode()])
    return _notices(archive) + no_link


async def _offer_link(archive: GameArchive, site: str, sites_files: Container[str], ask: Ask) -> list[str]:
    """Returns the reason, if there can be none."""
    try:
        link = link_to(archive, site, sites_files)
    except UserError as refusal:
        return [str(refusal)]
    code = qr_code(link)
    texts = {
        "title": archive.title,
        "about": translate("The whole game is inside this link. Anyone who has it can play."),
        "link": translate("The game's link"),
        "copy": translate("Copy the link"),
        "copied": translate("Copied!"),
        "open": translate("Try it"),
        "close": translate("Close"),
        "code": translate("Point a phone's camera at the QR code.")
        if code
        else translate("This game is too large for a QR code, so send the link."),
    }
    await ask("showLink", {"link": link, "code": code, "texts": texts}, [])
    return []


def _is_bitmap(name: str) -> bool:
    return name.lower().endswith(IMAGE_SUFFIXES) and not name.lower().endswith(".svg")


def _file_name(archive: GameArchive) -> str:
    return f"{archive.stem}.html"


def _notices(archive: GameArchive) -> list[str]:
    done = translate("{name} is in your downloads. Send it to a friend!", name=_file_name(archive))
    names = ", ".join([*archive.modules, *archive.files])
    files = translate("These files went with it: {names}", names=names)
    return [f"{done} {files}" if names else done, *archive.notes]
