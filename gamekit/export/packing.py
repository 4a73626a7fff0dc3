"""From a notebook's cells to a parcel. The game is tried out, in its own folder."""

from gamekit.export.assets import contents, named_files
from gamekit.export.game_archive import Parcel
from gamekit.export.modules import own_modules, starred_names
from gamekit.export.process_state import borrowed_process, forget_modules
from gamekit.export.smoke_test import MOVES, try_out
from gamekit.export.source import LONGEST_TITLE, Source
from gamekit.language import current_language
from gamekit.notebook.program import pick_program


def pack(source: Source) -> Parcel:
    """In a process that is in the game's folder, and may be thrown away."""
    return _pack(source, may_hook=True, moves=MOVES)


def pack_here(source: Source, moves: int = MOVES) -> Parcel:
    """In this process, which is left as it was. Nothing limits the time that the cells take."""
    with borrowed_process(source.file.parent):
        return _pack(source, may_hook=False, moves=moves)


def _pack(source: Source, may_hook: bool, moves: int) -> Parcel:
    program = pick_program(source.cells, source.choice, starred_names)
    modules = own_modules(program.cells)
    forget_modules(modules)
    trial = try_out(program, named_files([*program.cells, *modules.values()]), may_hook, moves)
    return Parcel(
        title=source.title[:LONGEST_TITLE],
        stem=source.file.stem,
        name=program.name,
        language=current_language(),
        size=trial.size,
        cells=program.cells,
        modules=modules,
        files=contents(trial.files),
        notes=program.notes + trial.notes,
    )
