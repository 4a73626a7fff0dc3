"""From a notebook's cells to a game's archive, which is seen to play as the notebook does."""

import builtins
import contextlib
from typing import NamedTuple

from gamekit.errors import UserError
from gamekit.export.assets import contents, name_of, named_files
from gamekit.export.file_access import FileAccess
from gamekit.export.game_archive import GameArchive
from gamekit.export.modules import cannot_go, missing_library, own_modules
from gamekit.export.process_state import own_loaded_modules, restoring_process
from gamekit.export.smoke_test import MOVES, Observations, observe, smoke_test
from gamekit.export.source import LONGEST_TITLE, Source
from gamekit.export.time_limit import TimeLimit
from gamekit.language import current_language, translate
from gamekit.notebook.names import names_in
from gamekit.notebook.program import Choice, MadeGame, NotebookRun, error_in_cell
from gamekit.notebook.running import main_names
from gamekit.notebook.statements import Function
from gamekit.notebook.trimming import as_cells, needed, read_later
from gamekit.places import find

# A value that is left to chance or to the clock will hardly differ in the same way this many times more.
REPEATS = 6


class Program(NamedTuple):
    """`reads` are the names that its functions use. `left_out` is code that may have mattered."""

    cells: list[str]
    name: str | None
    reads: set[str]
    left_out: list[str]
    notes: list[str]


class Packer:
    """It leaves the process as it was, but for an audit hook if it `may_hook`."""

    def __init__(self, source: Source, moves: int = MOVES, may_hook: bool = False) -> None:
        self.source, self.moves, self.may_hook = source, moves, may_hook
        self._time_limit = TimeLimit()

    async def pack(self) -> GameArchive:
        programs, expected = await self._run_notebook(self.source, self.moves)
        if self.source.page_order:
            with contextlib.suppress(UserError):
                # A cell's number means nothing in another order.
                choice = Choice(self.source.choice.name)
                source = self.source._replace(cells=self.source.page_order, choice=choice)
                [in_page_order, *_], _ = await self._run_notebook(source, moves=0)
                return await self._compared(in_page_order._replace(notes=programs[0].notes), expected)
        try:
            return await self._compared(programs[0], expected)
        except UserError:
            # The `start` of another game may have changed what this one uses.
            for with_other_games in programs[1:]:
                with contextlib.suppress(UserError):
                    return await self._compared(with_other_games, expected)
            raise

    async def _compared(self, program: Program, expected: Observations) -> GameArchive:
        archive, seen = await self._run_export(program)
        differences = _differences(expected, seen)
        for _ in range(REPEATS):
            if differences:
                by_chance = _differences(expected, (await self._run_notebook(self.source, self.moves))[1])
                by_chance += _differences(seen, (await self._run_export(program))[1])
                differences = [what for what in differences if what not in by_chance]
        if differences:
            raise _refusal(differences[0], program.left_out)
        return archive

    async def _run_notebook(self, source: Source, moves: int) -> tuple[list[Program], Observations]:
        """Its game's code alone and, if it has other games, with them. Then how the whole notebook plays."""
        with restoring_process(self.source.file.parent), FileAccess(self.may_hook):
            run = NotebookRun(main_names(), self._time_limit.run_statement)
            await run.run(source.cells)
            made = run.choose(source.choice)
            others = [each for each in run.games if each.statement is not made.statement]
            programs = [_program(run, made, source.choice, others)]
            programs += [_program(run, made, source.choice, [])] if others else []
            return programs, observe(made.game, run.names, programs[0].reads, moves).seen

    async def _run_export(self, program: Program) -> tuple[GameArchive, Observations]:
        with restoring_process(self.source.file.parent):
            if library := missing_library(program.cells):
                raise cannot_go(library)
            with FileAccess(self.may_hook) as access:
                game, seen, notes = await smoke_test(
                    program.cells, program.name, program.reads, self.moves, access
                )
            modules = own_modules([*program.cells, *(f"import {name}" for name in own_loaded_modules())])
            named = named_files([*program.cells, *modules.values()])
            unnamed = access.read - {find(name).resolve() for name in named}
            archive = GameArchive(
                title=self.source.title[:LONGEST_TITLE],
                stem=self.source.file.stem,
                name=program.name,
                language=current_language(),
                size=game.size,
                cells=program.cells,
                modules=modules,
                files=contents(named | {*map(name_of, unnamed)}),
                notes=program.notes + notes,
            )
            return archive, seen


def _refusal(what: str, left_out: list[str]) -> UserError:
    lines = [translate("The shared game would not play as the notebook does: {name} differs.", name=what)]
    if suspects := [code for code in left_out if what in code] or left_out:
        lines += [translate("This code cannot go with it:"), *suspects[:3]]
    return UserError("\n".join(lines))


def _differences(one: Observations, other: Observations) -> list[str]:
    return [what for what in one if what in other and one[what] != other[what]]


def _program(run: NotebookRun, made: MadeGame, choice: Choice, other_games: list[MadeGame]) -> Program:
    """All but what is harmless, and what belongs to `other_games` or to a library that a page lacks."""
    homes = {each.statement.cell for each in other_games if each.statement.cell > made.statement.cell}
    # A function that is defined again in a later game's cell is that game's.
    theirs = made.game.session.rules.kept.keys()
    ran = [s for s in run.ran if not (s.cell in homes and isinstance(s.node, Function) and s.binds & theirs)]
    games = {each.statement for each in other_games}
    staying, left_out, foreign = [made.statement], [], set[str]()
    for each in ran:
        is_foreign = each in games or each.uses & foreign or missing_library([each.text])
        if is_foreign and each is not made.statement:
            foreign |= each.binds
            left_out += [] if each in run.harmless or each.imports else [each.text]
        else:
            foreign -= each.replaced
            staying += [] if each in run.harmless else [each]
    wanted = {*made.statement.uses, *filter(None, [choice.name])}
    kept = needed(ran, run.harmless, staying, wanted)
    reads = read_later(kept)
    run.require(reads)
    assigned = {name for each in kept for name in names_in(each.code, ("STORE_GLOBAL",))}
    notes = [
        translate("The game uses {name}, but no cell defines it.", name=name)
        for name in sorted(reads - assigned - run.names.keys() - vars(builtins).keys())
    ]
    notes += [
        translate("This code fails, so it stayed behind:") + f"\n{error_in_cell(each.error)}"
        for each in run.failures[:3]
    ]
    if choice == Choice() and run.game_names[1:]:
        sentence = translate(
            "This is the last game of several. To take another, add --game and one of: {names}."
        )
        notes.append(sentence.format(names=", ".join(run.game_names)))
    left_out += [each.text for each in run.failures]
    return Program(as_cells(kept), choice.name or made.name, reads | made.statement.uses, left_out, notes)
