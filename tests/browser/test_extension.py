"""The kit's JupyterLab extension on a server: Start, taps, and Binder's My work."""

import json
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.harness import games
from tests.harness.browser import TABLET, new_page
from tests.harness.cells import ROOT
from tests.harness.classes import write_files
from tests.harness.lab import Lab
from tests.harness.my_work import MyWork, files_of, type_first_cell
from tests.harness.server import Server, private_environment, wait_until
from tests.harness.visits import keep_picture

pytestmark = pytest.mark.slow

PONG = "notebooks/pl/starters/pong.ipynb"
# anywidget makes an address for a widget's script just before it loads it.
STALL_AT_THE_GAMES_SCRIPT = """() => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
        if (blob.type === "text/javascript" && blob.size > 30_000) {
            URL.createObjectURL = create;
            for (const end = Date.now() + 2500; Date.now() < end; );
            window.hasStalled = true;
        }
        return create(blob);
    };
}"""


@pytest.mark.core
def test_a_finger_runs_a_notebook_by_start_or_by_the_menu(lab_on):
    lab = lab_on(TABLET)
    lab.write("import gamekit", "runs = globals().get('runs', 0) + 1", run=False)
    lab.page.get_by_role("button", name="Start", exact=True).tap()
    wait_until(lambda: lab.evaluate("globals().get('runs')") == 1)
    lab.page.locator(".lm-MenuBar-item", has_text="Run").tap()
    lab.page.locator('.lm-Menu-item[data-command="runmenu:run-all"]').tap()
    wait_until(lambda: lab.evaluate("runs") == 2)
    expect(lab.page.locator("#filebrowser")).to_be_hidden()
    lab.write("'not a lesson'", run=False)
    expect(lab.page.get_by_role("button", name="Start", exact=True)).to_have_count(0)


def test_a_game_starts_though_the_browser_stalls_while_it_loads(lab):
    lab.page.evaluate(STALL_AT_THE_GAMES_SCRIPT)
    player = lab.write(*games.BALL)
    player.play()
    games.wait_for_motion(player)
    assert lab.page.evaluate("window.hasStalled")


def test_on_binder_work_is_saved_and_opened_again_on_a_server_that_has_forgotten_it(browser, tmp_path):
    files = tmp_path / "files"

    def launch():
        shutil.rmtree(files / "notebooks", ignore_errors=True)
        (files / ".gamekit-work.json").unlink(missing_ok=True)
        for part in ("notebooks", "puzzles"):
            shutil.copytree(ROOT / part, files / part, dirs_exist_ok=True)

    launch()
    write_files(files, {"README.md": b"the repository's", ".cache/secret": b"the server's"})
    settings = private_environment(tmp_path)["JUPYTER_CONFIG_DIR"]
    subprocess.run([sys.executable, ROOT / "binder/configure.py", settings], cwd=files, check=True)
    with (
        Server(tmp_path) as server,
        new_page(browser).context as context,
    ):
        lab = Lab(context.pages[0], server)
        lab.command("docmanager:open", path=PONG)
        type_first_cell(lab, "MOJE")
        own = {"notebooks/.gamekit-saves/pong.game.json": b"{}", "notebooks/art/żółw.png": b"\x89\xff\x00"}
        write_files(files, own)
        expect(lab.page.locator(".gamekit-my-work")).to_have_text("Moja praca")
        saved = MyWork(lab).save(tmp_path)
        held = files_of(saved)
        assert own.items() <= held.items() and "notebooks/art/sky.svg" in held
        assert {name.split("/")[0] for name in held} == {"notebooks", "puzzles", ".gamekit-work.json"}

        launch()
        lab.page.evaluate("jupyterapp.shell.currentWidget.context.revert()")
        assert MyWork(lab).open(saved) in ("Otwarto: pong.ipynb, żółw.png", "Otwarto: żółw.png, pong.ipynb")
        MyWork(lab).show()
        keep_picture(lab.page, "binder-my-work")
        assert (
            lab.sources[0] == "".join(json.loads((files / PONG).read_bytes())["cells"][0]["source"]) == "MOJE"
        )
        assert all((files / name).read_bytes() == content for name, content in own.items())
        assert lab.page_errors == []
