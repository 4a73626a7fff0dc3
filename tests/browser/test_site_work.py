"""Nobody's work is lost on the site: not to a classmate, another computer, an update or the network."""

import base64
import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import Error, expect

from gamekit.export import hand_ins
from gamekit.site.shipping import lessons_zip
from gamekit.teaching.record import RECORD, read_record
from tests.harness.browser import PHONE, new_page
from tests.harness.cells import ROOT
from tests.harness.classes import write_files
from tests.harness.ipad import AS_AN_IPAD, check_sound_and_full_screen
from tests.harness.marking import earned, rows_marked
from tests.harness.my_work import MyWork, edit, files_of, store, text_of, type_first_cell, upload, zip_of
from tests.harness.server import wait_until
from tests.harness.site import NO_KERNEL, SUB_PATH, SiteLab
from tests.harness.visits import keep_picture

pytestmark = pytest.mark.slow

BALL, PONG, SNAKE = "01_falling_ball.ipynb", "starters/pong.ipynb", "starters/snake.ipynb"
FILL_DATABASE = """async ({ name, version, stores }) => {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
        for (const [name, records] of Object.entries(stores)) {
            const store = request.result.createObjectStore(name);
            for (const [key, value] of Object.entries(records)) store.put(value, key);
        }
    };
    await new Promise((done) => (request.onsuccess = done));
    request.result.close();
}"""
# The browser's own file system gives real handles, with no dialog to answer.
STICK = """
    window.stick = async () =>
        (await navigator.storage.getDirectory()).getDirectoryHandle("stick", { create: true });
    window.showDirectoryPicker = stick;
    window.onStick = async (path, text) => {
        const names = path.split("/");
        let folder = await stick();
        for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name);
        const handle = await folder.getFileHandle(names.at(-1), { create: !!text });
        if (text) await new Blob([text]).stream().pipeTo(await handle.createWritable());
        return (await handle.getFile()).text();
    };
"""


def where_kept(lab):
    return expect(lab.page.locator(".gamekit-where-kept"))


def changed_lesson(name, text):
    notebook = json.loads((ROOT / "notebooks" / name).read_bytes())
    notebook["cells"][0]["source"] = text
    return notebook


def correct_lessons(site, folder, *names):
    """As the teacher's next build would, at the same address."""
    if not folder.exists():
        site.folders[SUB_PATH] = shutil.copytree(site.folder, folder)
    for name in names:
        file = folder / "files/notebooks" / name
        file.write_text(file.read_text("utf-8").replace('"# ', '"# CORRECTED ', 1), "utf-8")
    (folder / "lessons.zip").write_bytes(lessons_zip(folder / "files"))


def test_the_last_releases_work_opens_whole_and_what_was_not_changed_follows_the_site(
    browser, site, tmp_path
):
    database = json.loads(files_of(ROOT / "tests/released/0.2.0-browser.zip")["database.json"])
    correct_lessons(site, tmp_path / "site", BALL, PONG)
    with new_page(browser).context as context:
        [page] = context.pages
        page.goto(site.url)
        page.evaluate(FILL_DATABASE, database)
        lab = SiteLab(page, site.url, NO_KERNEL, pupil="Work with no name")
        saved = files_of(MyWork(lab).save(tmp_path))
        stored = {
            name: model for name, model in database["stores"]["files"].items() if model["type"] != "directory"
        }
        assert len(stored) == 6 and b"CORRECTED Pong" in saved[f"notebooks/{PONG}"]
        del stored[f"notebooks/{PONG}"]
        for name, model in stored.items():
            if model["format"] == "json":
                assert json.loads(saved[name])["cells"] == model["content"]["cells"]
            else:
                decode = base64.b64decode if model["format"] == "base64" else str.encode
                assert saved[name] == decode(model["content"])

        # Saved as a run would save it, and then corrected.
        notebook = json.loads(text_of(lab, SNAKE))
        notebook["cells"][1] |= {"execution_count": 1}
        notebook["cells"].append({"cell_type": "code", "source": "", "metadata": {}, "outputs": []})
        lab.contents(
            "save", f"notebooks/{SNAKE}", {"type": "notebook", "format": "json", "content": notebook}
        )
        correct_lessons(site, tmp_path / "site", SNAKE)
        lab.visit(BALL)
        assert "CORRECTED" in text_of(lab, SNAKE) and "CORRECTED" not in text_of(lab, BALL)
        notice = page.get_by_role("alert").filter(has_text=f"There is a newer {BALL}")
        notice.wait_for()
        keep_picture(page, "site-newer")
        notice.get_by_role("button", name="Open a fresh copy").click()
        page.locator(".lm-TabBar-tab.lm-mod-current", has_text="01_falling_ball_fresh.ipynb").wait_for()
        assert "CORRECTED" in text_of(lab, "01_falling_ball_fresh.ipynb") and "żółw" in text_of(lab, BALL)


def test_each_pupil_has_their_own_work_and_takes_it_along(site, site_lab, tmp_path):
    lab = site_lab(NO_KERNEL)
    page, work = lab.page, MyWork(lab)
    edit(lab, BALL, "OLA 1")
    store(lab, "own.py", "ŻÓŁW = 1")
    lab.contents("save", "notebooks/.gamekit-saves", {"type": "directory"})
    store(lab, ".gamekit-saves/mine.game.json", "{}")
    where_kept(lab).to_have_text("Only in this browser")
    expect(page.get_by_role("button", name="Add my name")).to_be_visible()
    work.name("Ola Żak")
    first = work.save(tmp_path / "1")
    assert first.name == "Ola Żak.zip"
    where_kept(lab).to_have_text("You have a copy")

    page.get_by_role("button", name="Not me").click()
    page.get_by_role("heading", name="Who is working?").wait_for()
    page.keyboard.press("Escape")
    page.get_by_role("textbox").fill("<b>Jan</b>")
    assert page.locator(".jp-LabShell").count() == 0
    keep_picture(page, "site-who")
    page.keyboard.press("Enter")
    lab.wait_for_document(NO_KERNEL)
    expect(page.locator(".gamekit-pupil")).to_have_text("<b>Jan</b>")
    assert "OLA" not in text_of(lab, BALL) and not text_of(lab, ".gamekit-saves") + text_of(lab, "own.py")

    # Refusals change nothing.
    good = {"notebooks/new.py": "1"}
    for name, content, said in [
        ("a.zip", zip_of(good | {"notebooks/../../x.py": "1"}), "outside your folder"),
        ("a.zip", zip_of(good | {"C:\\x.py": "1"}), "outside your folder"),
        ("a.zip", zip_of(good | {"notebooks/big.bin": bytes(100_000_001)}), "more than 100 MB"),
        ("a.zip", zip_of({"Ala/notebooks/a.py": "1", "Jan/notebooks/a.py": "2"}), "several people's"),
        ("a.zip", zip_of(good | {".gamekit-work.json": '{"version": 2}'}), "newer gamekit"),
        ("a.zip", first.read_bytes()[:-5000], "damaged"),
        ("a.ipynb", "{", "damaged"),
        ("a.docx", zip_of({"word/document.xml": "1"}), "Choose a zip"),
    ]:
        assert said in work.open(upload(name, content))
    assert page.evaluate("async () => (await gamekitPupil.drive.stored()).size") == 0

    # Jan's storage stands for Ola's other computer.
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    page.evaluate("jupyterapp.docRegistry.getKernelPreference = () => ({ shouldStart: false })")
    assert f"Opened: {BALL}, own.py" in work.open(first) and "Ola Żak" in asked[0]
    assert text_of(lab, "own.py") == "ŻÓŁW = 1" and text_of(lab, ".gamekit-saves/mine.game.json") == "{}"
    lab.wait_for_document(BALL)
    assert lab.sources[0] == "OLA 1" and "here already" in work.open(first)
    type_first_cell(lab, "OLA 2")
    store(lab, "own.py", "AT HOME")
    second = work.save(tmp_path / "2")

    # A lesson is known under any name, and a hand-in brings its files.
    polish = json.dumps(changed_lesson(f"pl/{BALL}", "PO POLSKU"))
    assert "both" not in work.open(upload("Kopia (2).ipynb.txt", b"\xef\xbb\xbf" + polish.encode()))
    assert "PO POLSKU" in text_of(lab, f"pl/{BALL}")
    handed = changed_lesson(PONG, "HANDED IN")
    carried = {"art/mój.svg": base64.b64encode(b"<svg/>").decode()}
    handed["metadata"][hand_ins.KEY] = {"version": 1, "notebook": "pong.ipynb", "files": carried}
    work.open(upload("Ola - pong.ipynb", json.dumps(handed)))
    lab.wait_for_document(PONG)
    assert "HANDED IN" in text_of(lab, PONG) and hand_ins.KEY not in text_of(lab, PONG)
    assert text_of(lab, "starters/art/mój.svg") == "<svg/>"
    work.open(upload("notebooks_pl_moja_gra.ipynb", '{"cells": [], "metadata": {}, "nbformat": 4}'))
    assert text_of(lab, "pl/moja_gra.ipynb")

    store(lab, "own.py", "NOT SAVED")
    work.show().get_by_role("button", name="Remove my work").click()
    page.get_by_role("heading", name="Kto teraz pracuje?").wait_for()
    assert "gone for good" in asked[-1]
    expect(page.locator(".gamekit-dialog .gamekit-main")).to_have_text(["Ola Żak"])

    # Back at school, the lesson moves on, and the module that changed in both places is kept twice.
    lab.pupil = "Ola Żak"
    lab.visit(NO_KERNEL)
    page.evaluate("jupyterapp.docRegistry.getKernelPreference = () => ({ shouldStart: false })")
    store(lab, "own.py", "AT SCHOOL")
    said = work.open(second)
    assert "own.py was changed here too" in said and said.count("both are kept") == 1
    assert (text_of(lab, "own.py"), text_of(lab, "own (2).py")) == ("AT SCHOOL", "AT HOME")
    lab.wait_for_document(BALL)
    assert lab.sources[0] == "OLA 2"
    # An old zip does not undo that, and the version that was replaced can be had again.
    assert "01_falling_ball (2).ipynb" in work.open(first) and "OLA 2" in text_of(lab, BALL)
    lab.wait_for_document("01_falling_ball (2).ipynb")
    lab.command("docmanager:open", path=f"notebooks/{BALL}")
    lab.wait_for_document(BALL)
    work.show().locator("h3 + button").first.click()
    lab.wait_for_document("01_falling_ball_earlier.ipynb")
    assert lab.sources[0] == "OLA 1"
    # The widgets' extension complains of each notebook that this test opened with no kernel.
    assert (lab.outside, [each for each in lab.page_errors if "'kernel'" not in str(each)]) == ([], [])


def test_a_real_folder_follows_the_work_and_one_that_goes_away_loses_nothing(site_lab):
    lab = site_lab(NO_KERNEL)
    page, work = lab.page, MyWork(lab)
    page.add_init_script(STICK)
    page.evaluate(f"() => {{ {STICK} }}")

    def on_stick(name, text=None):
        return page.evaluate(
            "([path, text]) => onStick(path, text).catch(() => '')", [f"Ola/notebooks/{name}", text]
        )

    edit(lab, BALL, "FIRST")
    assert "First type your name" in work.press("Keep my work in a folder")
    work.name("Ola")
    work.show().get_by_role("button", name="Keep my work in a folder").click()
    where_kept(lab).to_have_text("Kept in your folder", timeout=60_000)
    keep_picture(page, "site-my-work")
    page.keyboard.press("Escape")
    assert "FIRST" in on_stick(BALL) and "<svg" in on_stick("art/sky.svg")
    store(lab, RECORD, '{"version": 1, "written": 1, "challenges": {"a": {"1": {"last_try": 5}}}}')
    store(lab, "old.py", "1")
    wait_until(lambda: on_stick(RECORD) and on_stick("old.py"))
    lab.contents("rename", "notebooks/old.py", "notebooks/own.py")
    wait_until(lambda: on_stick("own.py") and not on_stick("old.py"))

    on_stick("own.py", "THERE")
    on_stick(RECORD, '{"version": 1, "written": 2, "challenges": {"a": {"1": {"last_try": 3}, "2": {}}}}')
    store(lab, "own.py", "HERE")
    expect(page.locator(".gamekit-site-warning").last).to_contain_text("both are kept")
    wait_until(lambda: (on_stick("own.py"), on_stick("own (2).py")) == ("HERE", "THERE"))
    assert json.loads(on_stick(RECORD))["challenges"] == {"a": {"1": {"last_try": 5}, "2": {}}}

    page.evaluate("async () => (await stick()).removeEntry('Ola', { recursive: true })")
    edit(lab, BALL, "SECOND")
    expect(page.locator(".gamekit-site-warning").last).to_contain_text("The folder Ola cannot be written to")
    where_kept(lab).to_have_text("Only in this browser")
    page.evaluate("async () => void (await (await stick()).getDirectoryHandle('Ola', { create: true }))")
    page.get_by_role("button", name="Connect my folder").click()
    where_kept(lab).to_have_text("Kept in your folder", timeout=60_000)
    assert "SECOND" in on_stick(BALL)

    # Removing it from the computer leaves the folder, and that brings it all back.
    work.show().get_by_role("button", name="Remove my work").click()
    page.get_by_role("textbox").and_(page.locator("form:has-text('Someone new') *")).fill("ola")
    page.keyboard.press("Enter")
    lab.wait_for_lab()
    assert "SECOND" not in text_of(lab, BALL)
    assert BALL in work.press("Keep my work in a folder") and "SECOND" in text_of(lab, BALL)
    assert lab.page_errors == []


FORGE_TEACHERS_PAGE = """async (site) => {
  const page = new Response("forged", { headers: { "Content-Type": "text/html" } });
  await (await caches.open(`gamekit pages ${site}`)).put(`${site}teacher/`, page);
}"""


def test_on_a_phone_a_polish_lesson_starts_with_a_tap_and_runs_again_with_no_network(browser, site, tmp_path):
    with new_page(browser, **PHONE).context as context:
        [page] = context.pages
        page.add_init_script(AS_AN_IPAD)
        page.goto(f"{site.url}pl.html")
        lab = SiteLab(page, site.url, f"pl/{BALL}")
        wait_until(lambda: page.locator(".jp-NotebookPanel").bounding_box()["width"] > 300)
        page.get_by_role("button", name="Start", exact=True).tap()
        page.locator(".gamekit-input-overlay[data-state=ready]").first.wait_for()
        expect(page.get_by_role("button", name="To nie ja")).to_be_in_viewport(ratio=1)
        keep_picture(page, "site-phone")
        lab.run_cell("RADIUS = 60", replace=("RADIUS = 60", "RADIUS = 90"))
        wait_until(lambda: '"solved": true' in text_of(lab, RECORD), what=lambda: text_of(lab, RECORD))
        lab.save()

        site.is_down = True
        page.reload()
        lab.wait_for_document(BALL)
        lab.wait_for_kernel()
        page.locator(".lm-MenuBar-item", has_text="Uruchom").tap()
        page.locator('.lm-Menu-item[data-command="runmenu:run-all"]').tap()
        page.locator(".gamekit-input-overlay[data-state=ready]").first.wait_for()
        assert (lab.cell_errors, lab.evaluate("RADIUS")) == ([], 90)
        check_sound_and_full_screen(lab.game())
        lab.game().control("Udostępnij").click()
        expect(page.locator(".gamekit-notice").first).to_contain_text("połączenie")
        lab.run_cell("game = Game(", replace=("game.beside()", "open('../art/previews/pong.jpg')"))
        assert "Network is down" in lab.cell_errors[0]
        expect(page.locator(".gamekit-site-warning")).to_contain_text("Sprawdź sieć")
        page.get_by_role("button", name="Zamknij").last.tap()

        write_files(tmp_path / "unzipped", files_of(saved := MyWork(lab).save(tmp_path / "in")))
        assert any(
            entry.solved for entry in read_record(tmp_path / "unzipped/notebooks" / RECORD).entries.values()
        )
        with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop.
            [row] = pool.submit(rows_marked, saved.parent).result()
        assert 1 in earned(row)

        assert page.url.endswith(f"?path=notebooks/pl/{BALL}")
        site.is_down = False
        page.go_back()
        assert page.url.endswith("pl.html")

        page.evaluate(FORGE_TEACHERS_PAGE, site.url)
        site.is_down = True
        with pytest.raises(Error, match="net::ERR"):
            page.goto(f"{site.url}teacher/")
        site.is_down = False
