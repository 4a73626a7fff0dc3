"""Plays a game for a moment before it is shared, to see that it starts and what it does."""

import contextlib
import io
import sys
from collections.abc import Iterable, Iterator
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from gamekit.engine.random_play import play_at_random
from gamekit.errors import UserError
from gamekit.export.file_access import FileAccess
from gamekit.export.modules import cannot_go
from gamekit.export.process_state import own_loaded_modules
from gamekit.game import Game
from gamekit.language import translate
from gamekit.notebook.cells import Names
from gamekit.notebook.program import error_in_cell, run_program
from gamekit.notebook.running import main_names
from gamekit.teaching.mistakes import explain

MOVES, MOVES_BETWEEN_LOOKS = 25, 5
DEEPEST_VALUE = 30
# The puzzle reader loads these only for some files.
LAZY_LIBRARIES = ("openpyxl", "reportlab")

# Each value that was looked at, under the name that a user knows it by, as it was at each look.
Observations = dict[str, list[object]]


class Played(NamedTuple):
    seen: Observations
    error: BaseException | None
    has_started: bool


def observe(game: Game, names: Names, reads: Iterable[str], moves: int) -> Played:
    """Always with one seed and the same moves. It looks at the world, the picture and `reads`."""
    seen: Observations = {}
    modules, has_started = own_loaded_modules(), False

    def look(values: dict[str, object]) -> None:
        for what, value in values.items():
            seen.setdefault(what, []).append(_plain(value, modules, {}))

    look({name: names[name] for name in sorted(reads) if name in names})
    try:
        game.session.rules.check()
        play = game.headless(seed=0)
        for done in [*range(0, moves, MOVES_BETWEEN_LOOKS), moves]:
            look({f"world.{name}": value for name, value in vars(play.world).items()})
            look({"draw": play.shapes, "print": play.printed})
            has_started = True
            play_at_random(play, min(MOVES_BETWEEN_LOOKS, moves - done), seed=done)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        look({"draw": type(error).__name__})
        return Played(seen, error, has_started)
    return Played(seen, None, has_started)


async def smoke_test(
    cells: list[str], name: str | None, reads: Iterable[str], moves: int, access: FileAccess
) -> tuple[Game, Observations, list[str]]:
    """Refuses a game that could not start in a page. The last part is notes for its author."""
    names, stops = main_names(), translate("The game stops with an error:")
    with _refusing_lazy_libraries():
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                game: Game = await run_program(cells, name, names)
        except (Exception, SystemExit) as fault:
            raise UserError(f"{stops}\n{error_in_cell(fault)}") from None
        seen, error, has_started = observe(game, names, reads, moves)
    if access.refusals:
        raise UserError(access.refusals[0])
    words = str(explain(error, game.session.rules)) if error else ""
    if error and (not has_started or isinstance(error, OSError)):
        raise UserError(f"{stops}\n{words}")
    warning = translate("In a test with random moves, the game met an error:")
    return game, seen, [f"{warning}\n{words}"] if error else []


@contextlib.contextmanager
def _refusing_lazy_libraries() -> Iterator[None]:
    """They are set aside meanwhile, since they tell what the game needs only if the game loads them."""
    before = {name: sys.modules.pop(name) for name in LAZY_LIBRARIES if name in sys.modules}
    try:
        yield
        if loaded := sys.modules.keys() & LAZY_LIBRARIES:
            raise cannot_go(min(loaded))
    finally:
        sys.modules.update(before)


def _plain(value: Any, modules: list[str], met: dict[int, tuple[int, object]], depth: int = 0) -> object:
    """A copy that is equal to one from another run, whose functions and classes are other objects."""
    if type(value) in (str, bytes, int, bool, type(None)):
        return value
    if isinstance(value, float):
        return repr(value)
    if isinstance(value, Game) or depth > DEEPEST_VALUE:
        return None
    if isinstance(value, set | frozenset):
        return sorted(repr(_plain(each, modules, dict(met), depth + 1)) for each in value)
    if type(value) not in (tuple, FunctionType):
        if id(value) in met:
            return met[id(value)][0]
        met[id(value)] = len(met), value
    if type(value) in (tuple, list):
        parts = value
    elif isinstance(value, FunctionType):
        parts = [value.__qualname__, value.__defaults__, vars(value)]
    elif isinstance(value, type | ModuleType):
        is_own = getattr(value, "__module__", value.__name__) in ("__main__", *modules)
        parts = [value.__name__, *(each for each in vars(value).items() if is_own and each[0][:1] != "_")]
    else:
        try:
            reduced = value.__reduce_ex__(4)
            parts = [reduced] if isinstance(reduced, str) else [*reduced[1:3], *map(_items, reduced[3:5])]
        except Exception:  # An open file or a generator cannot be looked into.
            parts = [type(value).__name__]
    return [_plain(each, modules, met, depth + 1) for each in parts]


def _items(items: Iterable[object] | None) -> list[object]:
    return list(items or ())
