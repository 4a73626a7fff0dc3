"""The steps of an export. They run in the game's folder, in a process that may be thrown away."""

import pickle
from pathlib import Path

from gamekit.refusal import Refusal
from gamekit.web.belongings import contents, named_files
from gamekit.web.bundle import bundle
from gamekit.web.export import Exported, Source
from gamekit.web.modules import own_modules, starred_names
from gamekit.web.page import game_page
from gamekit.web.program import pick_program
from gamekit.web.runtime import runtime
from gamekit.web.trial import try_out


def pack(source: Source) -> Exported:
    python = runtime()
    program = pick_program(source.cells, source.choice, starred_names)
    modules = own_modules(program.cells, python)
    trial = try_out(program, named_files([*program.cells, *modules.values()]))
    files = contents(trial.files)
    code = {source.title: "\n\n\n".join(program.cells), **modules}
    identity = f"{source.file.stem}\n{source.title}"
    html = game_page(source.title, identity, trial.size, code, bundle(program, modules, files), python)
    return Exported(html.encode(errors="replace"), [*modules, *files], program.notes + trial.notes)


def main(letter: str) -> None:
    """The file holds a Source, and is given the answer in its place."""
    answer: Exported | Refusal
    try:
        answer = pack(pickle.loads(Path(letter).read_bytes()))
    except Refusal as refusal:
        answer = refusal
    Path(letter).write_bytes(pickle.dumps(answer))
