"""JupyterLab in a page, used as a pupil uses it."""

import ast
import secrets
import textwrap

import nbformat
from playwright.sync_api import expect

from tests.harness.cells import code_cells
from tests.harness.player import player_for

NOTEBOOK = "jupyterapp.shell.currentWidget"
KERNEL = f"{NOTEBOOK}.sessionContext.session.kernel"
# From anywidget, of a widget closed as it loads; and from JupyterLab, of a scroll that another overtakes.
HARMLESS = ("Failed to initialize model", "Scrolling to a new item is requested")
# After Run All, JupyterLab scrolls to the last cell once it has built it, which it does in idle moments.
# Where it has only the cells near the window, as version 4.4 does, it scrolls at once.
HAS_SCROLLED = """(cells) => !!cells && !cells._pendingItemWaits
    && !(cells.viewModel.windowingActive ? cells._isScrolling : cells.widgets.at(-1).isPlaceholder())"""
NEXT_FRAMES = "async (count) => { while (count--) await new Promise(requestAnimationFrame) }"


class Lab:
    """`port` may be a relay's. Relative paths are in the server's notebooks folder."""

    def __init__(self, page, server, port=None):
        self.page, self.server = page, server
        self.page_errors = []
        page.on(
            "pageerror",
            lambda error: any(each in str(error) for each in HARMLESS) or self.page_errors.append(error),
        )
        page.on("dialog", lambda dialog: dialog.accept())
        workspace = secrets.token_hex(4)
        page.goto(f"http://127.0.0.1:{port or server.port}/lab/workspaces/{workspace}?token={server.token}")
        self.wait_for_lab()

    def open(self, name, run=True):
        """Open a notebook, Run All, and return its first game, if it has one."""
        self.command("docmanager:open", path=f"notebooks/{name}")
        self.wait_for_kernel()
        return self.run_all() if run else None

    def open_game_of(self, lesson):
        """Like `open`, for only the cells that make a lesson's game, which are quicker to run."""
        cells = [cell for cell in code_cells(lesson) if {"rules", "game"} & {*cell.tags}]
        return self.write(*(cell.source for cell in cells))

    def write(self, *sources, run=True):
        """Like `open`, for a new notebook with these cells."""
        name = f"{secrets.token_hex(4)}.ipynb"
        cells = [nbformat.v4.new_code_cell(textwrap.dedent(source).strip()) for source in sources]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.server.files / "notebooks" / name)
        return self.open(name, run)

    def run_all(self):
        self.command("notebook:run-all-cells")
        assert not self.cell_errors
        if not self.evaluate("'gamekit.display.view' in __import__('sys').modules"):
            return None
        self.page.wait_for_function(f"({HAS_SCROLLED})({NOTEBOOK}.content)")
        self.wait_for_frames()
        player = self.game()
        # A game that has stopped at an error does not call its reader.
        if not player.error.count():
            expect(player.canvas).to_be_in_viewport(ratio=0.95)
        self.look_elsewhere()
        return player

    def game(self, index=0):
        return player_for(self.page.locator(".gamekit-showing").nth(index))

    def game_of(self, cell):
        """The game that a cell shows, given as for `run_cell`. JupyterLab hides cells that are far away."""
        return player_for(self.show_cell(cell))

    def show_cell(self, cell):
        index = self._index(cell)
        self.look_elsewhere()
        self.page.evaluate(f"index => {NOTEBOOK}.content.scrollToItem(index)", index)
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def wait_for_frames(self):
        """A scroll that was asked for is made in one frame, heard in the next, and answered in a third."""
        self.page.evaluate(NEXT_FRAMES, 3)

    def look_elsewhere(self):
        """A new game keeps itself in view until the reader scrolls, which a script's scrolling is not."""
        self.page.evaluate("dispatchEvent(new WheelEvent('wheel'))")

    def run_cell(self, cell, source=None, *, replace=None, wait=True):
        """Run a cell, given by its number or by some of its text, without moving the page.

        First its text is changed to `source`, or by `replace=(old, new)`.
        """
        index = self._index(cell)
        if replace:
            assert replace[0] in self.sources[index]
            source = self.sources[index].replace(*replace)
        self.page.evaluate(
            f"""async ([index, source, wait]) => {{
                const cell = {NOTEBOOK}.content.widgets[index];
                if (source !== null) cell.model.sharedModel.setSource(source);
                const done = cell.constructor.execute(cell, {NOTEBOOK}.sessionContext);
                if (wait) await done;
            }}""",
            [index, source and textwrap.dedent(source).strip(), wait],
        )

    def evaluate(self, expression):
        """A literal value from the kernel. No cell runs, so a game does not take it for an edit."""
        answer = self.page.evaluate(
            f"""async (value) => {{
                const request = {{code: "", silent: true, user_expressions: {{value}}}};
                return (await {KERNEL}.requestExecute(request).done).content.user_expressions.value;
            }}""",
            f"repr({expression})",
        )
        assert answer["status"] == "ok", answer
        return ast.literal_eval(ast.literal_eval(answer["data"]["text/plain"]))

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([n, a]) => void (await jupyterapp.commands.execute(n, a))", [name, arguments]
        )

    def save(self):
        """Returns the notebook's name."""
        self.page.evaluate(f"{NOTEBOOK}.context.save()")
        return self.page.evaluate(f"{NOTEBOOK}.context.path").removeprefix("notebooks/")

    def reload(self):
        """Save, and load the page again."""
        name = self.save()
        # JupyterLab opens a file that the address names some seconds later, perhaps during the next test.
        self.page.evaluate("history.replaceState(null, '', location.pathname.split('/tree/')[0])")
        self.page.reload()
        self.wait_for_lab()
        self.open(name, run=False)

    def close_notebooks(self):
        self.page.evaluate(
            """() => [...jupyterapp.shell.widgets("main")].forEach((tab) => tab.context && tab.dispose())"""
        )
        self.server.stop_kernels()

    def count_messages(self, during):
        """How many messages pass between page and kernel while `during()` runs."""
        before = self.page.evaluate("kernelMessages")
        during()
        return self.page.evaluate("kernelMessages") - before

    @property
    def sources(self):
        return self.page.evaluate(f"{NOTEBOOK}.content.widgets.map((c) => c.model.sharedModel.getSource())")

    @property
    def cell_errors(self):
        outputs = self.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells.flatMap((cell) => cell.outputs ?? [])")
        return [f"{each['ename']}: {each['evalue']}" for each in outputs if each["output_type"] == "error"]

    def _index(self, cell):
        if isinstance(cell, int):
            return cell
        kinds = self.page.evaluate(f"{NOTEBOOK}.content.widgets.map((cell) => cell.model.type)")
        return next(i for i, source in enumerate(self.sources) if cell in source and kinds[i] == "code")

    def wait_for_lab(self):
        self.page.wait_for_function("window.jupyterapp")
        self.page.evaluate("async () => void (await jupyterapp.restored)")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def wait_for_kernel(self):
        self.page.wait_for_function(
            f"{NOTEBOOK}?.sessionContext?.session?.kernel?.connectionStatus === 'connected'"
        )
        self.page.evaluate(f"async () => void (await {KERNEL}.info)")
