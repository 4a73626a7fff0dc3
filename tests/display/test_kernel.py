"""What the kit learns from the requests that a kernel gets."""

from types import SimpleNamespace

from IPython.core.events import EventManager, available_events

from gamekit.display import kernel, requests
from gamekit.notebook.cells import close_with_this_cell


def test_a_deleted_cell_is_closed_though_ipython_8_gives_no_cell_meta(monkeypatch):
    shell = SimpleNamespace(user_ns={}, transform_cell=str, parent_header={})
    shell.events = EventManager(shell, available_events, print_on_error=False)
    monkeypatch.setattr(kernel, "get_ipython", lambda: shell)
    monkeypatch.setattr(requests, "get_ipython", lambda: shell)
    kernel.watch_cells()
    closed = []

    def run(cell, **metadata):
        shell.parent_header = {"header": {"msg_id": object()}, "metadata": {"cellId": cell, **metadata}}
        shell.events.trigger("pre_run_cell", SimpleNamespace(raw_cell="game"))
        close_with_this_cell(lambda: closed.append(cell))

    run("first")
    run("second")
    assert closed == []
    run("third", deletedCells=["first"])
    assert closed == ["first"]
