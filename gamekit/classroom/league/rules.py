"""The teacher's notebook, which has the league's rules. It is trusted, and runs outside the sandbox."""

import contextlib
import secrets
from collections.abc import Iterator
from pathlib import Path

from gamekit.classroom.worker.robot import SKIPPED_CALLS, run_definitions
from gamekit.engine.errors import EndlessLoop
from gamekit.errors import UserError
from gamekit.export.assets import contents, named_files
from gamekit.export.game_archive import GameArchive
from gamekit.export.modules import cannot_go, missing_library, own_modules
from gamekit.export.process_state import restoring_process
from gamekit.export.source import Source, read_source
from gamekit.language import current_language, translate
from gamekit.league import League, written_results
from gamekit.league.rounds import Standing
from gamekit.lessons.originals import NOTEBOOKS, in_language
from gamekit.notebook.program import NotebookRun, error_in_cell
from gamekit.notebook.trimming import as_cells, needed
from gamekit.places import working_in

SHIPPED_LEAGUE = "12_robot_league.ipynb"


class RulesNotebook:
    """All that the race's page needs is read at once, so that a missing picture costs no waiting."""

    def __init__(self, source: Source, run: NotebookRun) -> None:
        names = [name for name, value in run.names.items() if isinstance(value, League)]
        if not names:
            sentence = translate("{file} has no league. It needs a line like: league = League(...)")
            failures = [error_in_cell(each.error) for each in run.failures[:1]]
            raise UserError("\n".join([sentence.format(file=source.file.name), *failures]))
        self.source, self._name = source, names[-1]
        self.league: League = run.names[self._name]
        run.require([self._name])
        ran = [each for each in run.ran if not each.calls & SKIPPED_CALLS]
        effects = [each for each in ran if each not in run.harmless]
        self._cells = as_cells(needed(ran, run.harmless, effects, {self._name}))
        if library := missing_library(self._cells):
            raise cannot_go(library)
        self._modules = own_modules(self._cells)
        self._files = contents(named_files([*self._cells, *self._modules.values()]))

    def fresh_seeds(self) -> list[int]:
        """Too many bits to find by trying seeds against what a robot has seen."""
        return [secrets.randbits(128) for _ in range(self.league.rounds)]

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Around any use of the rules. No robot's own value reaches them, so no error here is a pupil's."""
        try:
            with working_in(self.source.file.parent):
                yield
        except (Exception, EndlessLoop, SystemExit) as error:
            raise UserError(translate("The league's rules fail:") + f"\n{error_in_cell(error)}") from None

    def race(self, seeds: list[int], standings: list[Standing]) -> GameArchive:
        """The rules and the moves, as a game for the exported page."""
        results, source = written_results(seeds, standings), self.source
        cells = [*self._cells, f"game = {self._name}.race({results!r})"]
        with self.running():
            (game := self.league.race(results)).headless().run.picture()
        details = source.title, source.file.stem, "game", current_language(), game.size
        return GameArchive(*details, cells, self._modules, self._files, [])


def shipped_rules(*copies: Path) -> Path:
    """The course's league, from the first of these copies of the lessons that has it."""
    for notebooks in (copy / NOTEBOOKS for copy in copies):
        if (file := notebooks / in_language(notebooks, SHIPPED_LEAGUE)).is_file():
            return file
    raise UserError(translate("This site's lessons have no league. Choose your own rules."))


async def read_rules(file: Path) -> RulesNotebook:
    if (source := read_source(file)).embedded is not None:
        sentence = translate("{file} is a hand-in. The rules must be your own notebook.")
        raise UserError(sentence.format(file=file.name))
    with restoring_process(file.parent):
        return RulesNotebook(source, await run_definitions(source.cells, {"__name__": "__main__"}))
