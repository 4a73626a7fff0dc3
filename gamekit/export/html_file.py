"""From a notebook to one HTML file. Its cells are run, so another process does the work."""

import asyncio
from functools import partial
from typing import NamedTuple

from gamekit.errors import UserError
from gamekit.export.bundle import bundle, compiled_kit
from gamekit.export.game_archive import GameArchive
from gamekit.export.packed import as_elements, packed
from gamekit.export.packing import Packer
from gamekit.export.page import empty_page
from gamekit.export.runtime import SECONDS_TO_FETCH, runtime
from gamekit.export.source import Source, with_its_files
from gamekit.export.subprocess_job import SubprocessJob
from gamekit.language import catalogue_files, set_language, translate

SECONDS_TO_PACK = 60


class Exported(NamedTuple):
    """`files` went into it. `notes` are worth telling, though they did not stop it."""

    html: bytes
    files: list[str]
    notes: list[str]


def prepare() -> None:
    """Fills the cache, so that no export waits for it."""
    runtime()
    compiled_kit()


def export(source: Source) -> Exported:
    prepare()
    with with_its_files(source) as placed:
        try:
            return SubprocessJob(partial(_export, placed), placed.file.parent).wait(SECONDS_TO_PACK)
        except TimeoutError:
            raise _endless() from None


async def pack_in_subprocess(source: Source) -> GameArchive:
    """The first half of an export, which needs no Pyodide."""
    try:
        return await SubprocessJob(partial(_pack, source), source.file.parent).finished(SECONDS_TO_PACK)
    except TimeoutError:
        raise _endless() from None


async def html_in_subprocess(source: Source, archive: GameArchive) -> bytes:
    job = SubprocessJob(partial(_html, archive), source.file.parent)
    return await job.finished(SECONDS_TO_FETCH + SECONDS_TO_PACK)


def _export(source: Source) -> Exported:
    archive = _pack(source)
    return Exported(_html(archive), [*archive.modules, *archive.files], archive.notes)


def _pack(source: Source) -> GameArchive:
    return asyncio.run(Packer(source, may_hook=True).pack())


def _html(archive: GameArchive) -> bytes:
    python, language = runtime(), archive.language
    set_language(language)
    kit = bundle(archive.sources, {language: catalogue_files(language)}, is_for_any_game=False)
    parts = as_elements(python.parts | {"bundle": packed(kit)})
    return (empty_page(python.lock, archive.title) + parts + archive.as_elements()).encode(errors="replace")


def _endless() -> UserError:
    sentence = translate("The game's cells were still running after {n} seconds. Does a loop never end?")
    return UserError(sentence.format(n=SECONDS_TO_PACK))
