"""The one way to run a cell with no kernel."""

import __future__

import ast
import builtins
import contextlib
import inspect
import linecache
import sys
import types
from collections.abc import Callable, Coroutine
from typing import Any

from gamekit.notebook.cells import Names, as_cell
from gamekit.notebook.magics import parse_cell


def main_names() -> Names:
    """An empty `__main__`, with the built-ins that a kernel adds. This takes the process over."""
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    for name, value in {"display": lambda *_, **__: None, "exit": sys.exit, "quit": sys.exit}.items():
        vars(builtins).setdefault(name, value)
    return vars(main)


async def run_cell_async(
    source: str,
    names: Names,
    identity: object = None,
    before_statement: Callable[[int], None] = lambda number: None,
    on_error: Callable[[int, BaseException], None] | None = None,
) -> None:
    """Statement by statement, as IPython does. An `identity` that has run before is that cell, edited.

    With `on_error`, a statement that fails does not end the cell.
    """
    with as_cell(names, source if identity is None else identity, source):
        text, tree = parse_cell(source)
        file = file_of_cell(text)
        for number, statement in enumerate(tree.body):
            try:
                before_statement(number)
                await run_statement(statement, file, names)
            except BaseException as error:
                if not on_error:
                    raise
                on_error(number, error)


async def run_statement(statement: ast.stmt, file: str, names: Names) -> None:
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    if names.get("annotations") is __future__.annotations:
        flags |= __future__.annotations.compiler_flag
    code = compile(ast.Module([statement], []), file, "exec", flags)
    result = eval(code, names)
    if code.co_flags & inspect.CO_COROUTINE:
        await result


def run_cell(source: str, names: Names, identity: object = None) -> None:
    """The same, for a caller that cannot wait. So the cell cannot either."""
    without_waiting(run_cell_async(source, names, identity))


def without_waiting(running: Coroutine[Any, Any, None]) -> None:
    """Run it to its end. Wherever it would wait, it gets an error."""
    with contextlib.suppress(StopIteration):
        running.send(None)
        while True:
            running.throw(RuntimeError("this cell cannot use await"))


def file_of_cell(source: str) -> str:
    """The name to compile it under."""
    filename = f"<cell {hash(source)}>"
    # An error beside the game quotes its line from this cache.
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    return filename
