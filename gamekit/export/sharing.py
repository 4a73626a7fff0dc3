"""What the Share button does, on either kind of kernel. Each way returns notices for the pupil."""

from collections.abc import Awaitable, Callable, Container, Sequence
from typing import Any

from gamekit.engine.drawing.images import IMAGE_SUFFIXES, LONGEST_SIDE
from gamekit.errors import UserError
from gamekit.export.game_archive import Parcel, digest
from gamekit.export.link import link_to, qr_code, site_root
from gamekit.export.source import Source
from gamekit.language import translate

# Has the page do one of the jobs in display/browser/share/share.js, and gives its answer and buffers.
Ask = Callable[[str, dict[str, Any], Sequence[bytes]], Awaitable[tuple[Any, list[bytes]]]]


async def share_from_a_server(source: Source, site: str, ask: Ask) -> list[str]:
    """Other processes do the work, so cells and games go on. The link comes first: it needs no Pyodide."""
    from gamekit.export.html_file import file_errand, packing_errand
    from gamekit.export.shipped import shipped_files

    parcel = await packing_errand(source).finished(60)
    no_link = await _offer_link(parcel, site, {*map(digest, shipped_files().values())}, ask) if site else []
    await ask("download", {"name": _file_name(parcel)}, [await file_errand(source, parcel).finished(660)])
    return _notices(parcel) + no_link


async def share_from_the_site(source: Source, site: str, ask: Ask) -> list[str]:
    """With no other process and no Pillow, the page shrinks the pictures, and adds Python to the file."""
    from gamekit.export.packing import pack_here

    parcel, root = pack_here(source), site_root(site)
    if bitmaps := [name for name in parcel.files if _is_bitmap(name)]:
        _, redrawn = await ask("redraw", {"longest": LONGEST_SIDE}, [parcel.files[name] for name in bitmaps])
        parcel.files.update(zip(bitmaps, redrawn, strict=True))
    sites_files, _ = await ask("listFiles", {"site": root}, [])
    no_link = await _offer_link(parcel, site, sites_files, ask)
    details = {"name": _file_name(parcel), "site": root, "language": parcel.language}
    await ask("assemble", details, [parcel.as_elements().encode()])
    return _notices(parcel) + no_link


async def _offer_link(parcel: Parcel, site: str, sites_files: Container[str], ask: Ask) -> list[str]:
    """Returns the reason, if there can be none."""
    try:
        link = link_to(parcel, site, sites_files)
    except UserError as refusal:
        return [str(refusal)]
    code = qr_code(link)
    texts = {
        "title": parcel.title,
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


def _file_name(parcel: Parcel) -> str:
    return f"{parcel.stem}.html"


def _notices(parcel: Parcel) -> list[str]:
    done = translate("{name} is in your downloads. Send it to a friend!", name=_file_name(parcel))
    names = ", ".join([*parcel.modules, *parcel.files])
    files = translate("These files went with it: {names}", names=names)
    return [f"{done} {files}" if names else done, *parcel.notes]
