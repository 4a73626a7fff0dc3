"""From a notebook's cells to one HTML file."""

from functools import partial
from typing import NamedTuple

from gamekit.errors import UserError
from gamekit.export.bundle import bundle, catalogues_here
from gamekit.export.game_archive import Parcel
from gamekit.export.packed import as_elements, packed
from gamekit.export.packing import pack
from gamekit.export.page import empty_page
from gamekit.export.runtime import runtime
from gamekit.export.source import Source
from gamekit.export.subprocess_job import SubprocessJob
from gamekit.language import set_language, translate

SECONDS_TO_PACK = 60


class Exported(NamedTuple):
    """`files` went into it. `notes` are worth telling, though they did not stop it."""

    html: bytes
    files: list[str]
    notes: list[str]


def export(source: Source) -> Exported:
    """The game is tried out, so the work is done by another process, in the game's folder."""
    runtime()
    try:
        return SubprocessJob(partial(_export, source), source.file.parent).wait(SECONDS_TO_PACK)
    except TimeoutError:
        sentence = translate("The game's cells were still running after {n} seconds. Does a loop never end?")
        raise UserError(sentence.format(n=SECONDS_TO_PACK)) from None


def packing_errand(source: Source) -> SubprocessJob[Parcel]:
    """The first half of an export, which needs no Pyodide."""
    return SubprocessJob(partial(pack, source), source.file.parent)


def file_errand(source: Source, parcel: Parcel) -> SubprocessJob[bytes]:
    return SubprocessJob(partial(_file_of, parcel), source.file.parent)


def _export(source: Source) -> Exported:
    parcel = pack(source)
    return Exported(_file_of(parcel), [*parcel.modules, *parcel.files], parcel.notes)


def _file_of(parcel: Parcel) -> bytes:
    python = runtime()
    set_language(parcel.language)
    kit = bundle(parcel.sources, {parcel.language: catalogues_here(parcel.language)}, is_for_any_game=False)
    parts = as_elements(python.parts | {"bundle": packed(kit)})
    return (empty_page(python.lock, parcel.title) + parts + parcel.as_elements()).encode(errors="replace")
