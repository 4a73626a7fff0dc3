"""Runs in Pyodide, before any export and as a site is built. Compiling would otherwise be most of a start."""

import ast
import contextlib
import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER, cache_from_source

# Python takes such a file as it is, without a look for its source.
UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def precompile(folder: str, imports: list[str]) -> None:
    """For modules that will be in `folder`. What the `imports` do not load is smaller left as source."""
    if folder not in sys.path:
        zipfile.ZipFile("given.zip").extractall(folder)
        sys.path.insert(0, folder)
    for line in imports:
        with contextlib.suppress(ImportError):
            exec(line, {})
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile("given.zip") as given, zipfile.ZipFile("made.zip", "w") as made:
        for name in given.namelist():
            content, path = given.read(name), f"{folder}/{name}"
            if not name.endswith(".py"):
                made.writestr(name, content)
            elif path in loaded:
                code = compile(_stripped(content), path, "exec")
                made.writestr(f"{name}c", UNCHECKED + marshal.dumps(code))
            else:
                made.writestr(name, ast.unparse(_stripped(content)))


def precompile_loaded() -> None:
    """For a kernel, which shows sources and help. Each loaded module goes whole, under its full path."""
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    sources = {spec.origin: spec for spec in specs if spec and str(spec.origin).endswith(".py")}
    with zipfile.ZipFile("made.zip", "w") as made:
        for file, spec in sorted(sources.items()):
            name = f"{file}c" if ".zip/" in file else cache_from_source(file)
            made.writestr(name, UNCHECKED + marshal.dumps(spec.loader.get_code(spec.name)))


def _stripped(source: bytes) -> ast.Module:
    """Without what only a reader needs: comments, docstrings, functions' annotations and line numbers."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if hasattr(node, "lineno"):
            vars(node).update(lineno=1, end_lineno=1, col_offset=0, end_col_offset=0)
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        match node:
            case ast.Expr(value=ast.Constant(value=str()) as docstring):
                docstring.value = ""
    return tree
