"""Rules of layout beyond the layers, which import-linter holds."""

import ast
import functools

import pytest

from tests.harness.cells import ROOT

PACKAGE = ROOT / "gamekit"
JUPYTER = ("IPython", "ipy", "anywidget", "traitlets", "jupyter", "voila")
NAMED_TUPLES_AND_PYTHON = {"_replace", "_make", "_fields", "_asdict", "_getframe"}


@functools.cache
def nodes(file):
    kinds = ast.Import, ast.ImportFrom, ast.Attribute, ast.FunctionDef
    return [node for node in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(node, kinds)]


def imports(file):
    for node in nodes(file):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("package", ["notebook", "engine", "live", "stream", "teaching", "export"])
def test_the_lower_layers_know_nothing_of_jupyter(package):
    names = {name for file in (PACKAGE / package).rglob("*.py") for name in imports(file)}
    assert [name for name in names if name.startswith(JUPYTER)] == []


def test_only_the_adapter_imports_ipycanvas_and_ipyevents():
    users = {
        file.name
        for file in PACKAGE.rglob("*.py")
        if any(name.startswith(("ipycanvas", "ipyevents")) for name in imports(file))
    }
    assert users == {"adapter.py"}


def test_the_streams_script_knows_nothing_of_jupyter():
    script = "".join(file.read_text("utf-8") for file in (PACKAGE / "stream/browser").iterdir())
    assert [
        word for word in (".jp-", "--jp-", "model.", "widget", "ipycanvas", "ipyevents") if word in script
    ] == []


def test_every_glob_leaves_out_hidden_files():
    """Use `places.visible`. Those of a Path find the ._name files that macOS leaves. `glob.glob` does not."""
    users = {
        file.relative_to(ROOT).as_posix()
        for file in [*PACKAGE.rglob("*.py"), *(ROOT / "course").glob("*/*.py")]
        for node in nodes(file)
        if getattr(node, "attr", "") in ("glob", "rglob", "iterdir") and ast.unparse(node) != "glob.glob"
    }
    assert users == {"gamekit/places.py"}


def test_no_module_reaches_into_anothers_private_names():
    def private(name):
        return name.startswith("_") and not name.endswith("__")

    for file in PACKAGE.rglob("*.py"):
        attributes = [node for node in nodes(file) if isinstance(node, ast.Attribute) and private(node.attr)]
        own = {node.attr for node in attributes if getattr(node.value, "id", "") in ("self", "cls")}
        own |= {node.name for node in nodes(file) if isinstance(node, ast.FunctionDef)}
        foreign = {node.attr for node in attributes} - own - NAMED_TUPLES_AND_PYTHON
        foreign |= {
            name for name in imports(file) if name.startswith("gamekit") and private(name.split(".")[-1])
        }
        assert not foreign, file
