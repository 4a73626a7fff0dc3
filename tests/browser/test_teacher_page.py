"""The site's page for teachers: the command's marks, the live grid, and nothing kept or sent."""

import base64
import gzip
import io
import shutil
import time
import zipfile

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from gamekit.classroom.marking.reading import read_notebook
from gamekit.teaching.record import RECORD
from tests.harness.cells import NOTEBOOKS
from tests.harness.classes import (
    BALL,
    LESSONS,
    as_bytes,
    handed_in,
    make_class,
    notebook_of,
    run_marking,
    write_files,
    write_hand_ins,
)
from tests.harness.projects import hand_in_of, project_of
from tests.harness.records import solved, trying, write_record
from tests.harness.site import Host
from tests.harness.visits import in_polish, keep_picture, offline_page

pytestmark = pytest.mark.slow

SLOWLY = {"timeout": 240_000}
STORED = """async () => [
    ...Object.keys(localStorage), ...Object.keys(sessionStorage), ...(await caches.keys()),
    ...(await indexedDB.databases()), ...document.cookie,
    ...(await Array.fromAsync((await navigator.storage.getDirectory()).keys())),
]"""
IS_PAINTED = """() => [...document.querySelectorAll("canvas")].every(
    (canvas) => new Set(canvas.getContext("2d").getImageData(0, 0, 400, 300).data).size > 20)"""
# It reports through an error's text, which reaches the table.
NOSY = """import js
try:
    request = js.XMLHttpRequest.new()
    request.open("GET", "{address}", False)
    request.send()
finally:
    raise ValueError(f"origin {{js.origin}}")"""
# No test can press a folder chooser's buttons. The browser's private folder gives a real handle in its place.
PICK = """window.showDirectoryPicker = async () =>
    (await navigator.storage.getDirectory()).getDirectoryHandle("7a")"""
WRITE = """async (files) => {
    for (const [path, text] of Object.entries(files)) {
        let folder = await navigator.storage.getDirectory();
        const steps = path.split("/"), name = steps.pop();
        for (const step of steps) folder = await folder.getDirectoryHandle(step, { create: true });
        const file = await (await folder.getFileHandle(name, { create: true })).createWritable();
        await file.write(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
        await file.close();
    }
}"""


def downloaded(section, label):
    with section.page.expect_download(**SLOWLY) as download:
        section.get_by_role("button", name=label).click(**SLOWLY)
    return io.BytesIO(download.value.path().read_bytes())


def cells_of(workbook):
    sheet = load_workbook(workbook).worksheets[0]
    return [[(cell.value, cell.data_type, cell.fill.fgColor.rgb) for cell in row] for row in sheet.rows]


def drop(page, *paths):
    """As from the computer's own list of files."""
    page.evaluate("scrollTo(0, 0)")  # Further down, the league would take them.
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [*map(str, paths)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 250, "data": data})


def test_a_dropped_class_gets_the_commands_marks_workbook_and_feedback(browser, site, tmp_path):
    folder = tmp_path / "7a"
    write_hand_ins(folder, make_class(4, [LESSONS[2], BALL, LESSONS[3]], ["formula name", "damaged file"]))
    write_files(
        tmp_path / "zipped", {f"Żaneta_47_assignsubmission_file/{BALL}.ipynb": notebook_of(solved=[1])}
    )
    shutil.make_archive(folder / "platform", "zip", tmp_path / "zipped")
    answers = (NOTEBOOKS / f"solutions/{LESSONS[1]}.ipynb").read_bytes()
    write_files(folder, {f"Copier/{LESSONS[1]}.ipynb": answers, "photo.png": b""})
    (folder / "Absent").mkdir()
    assert run_marking(folder, "--language", "pl", cwd=tmp_path).returncode == 0

    with offline_page(browser) as page:
        asked = []
        page.context.on("request", lambda request: asked.append(request))
        page.goto(f"{site.url}pl.html")
        page.get_by_role("link", name=in_polish("For teachers")).click()
        section = page.locator("#hand-ins")
        expect(section).to_contain_text(in_polish("Choose files"))
        drop(page, folder)
        workbook = downloaded(section, in_polish("Download the marks"))
        keep_picture(page, "teacher-marks")
        assert cells_of(workbook) == cells_of(tmp_path / "marks.xlsx")
        with zipfile.ZipFile(downloaded(section, in_polish("Download the feedback"))) as feedback:
            pages = {name: feedback.read(name).decode() for name in feedback.namelist()}
        assert pages == {file.name: file.read_text("utf-8") for file in tmp_path.glob("marks-feedback/*")}
        assert len(pages) == 7
        expect(section).to_contain_text("photo.png")

        section.get_by_label(in_polish("Choose files")).set_input_files(folder / "photo.png")
        expect(section).to_contain_text(in_polish("No lesson or project was found."))
        with (tmp_path / "huge.zip").open("wb") as huge:
            huge.truncate(501_000_000)
        section.get_by_label(in_polish("Choose files")).set_input_files(tmp_path / "huge.zip")
        expect(section).to_contain_text("500 MB")
        assert page.evaluate(STORED) == []
        assert {request.method for request in asked} == {"GET"} and site.missing == []


def test_the_grid_follows_a_folder_and_marks_it_in_sandboxes(browser, site, tmp_path):
    def share(page):
        files = (file for file in (tmp_path / "7a").rglob("*") if file.is_file())
        contents = {file.relative_to(tmp_path).as_posix(): file.read_bytes() for file in files}
        page.evaluate(WRITE, {name: base64.b64encode(each).decode() for name, each in contents.items()})

    now, (ala, olek) = time.time(), (tmp_path / f"7a/{name}/notebooks" for name in ("Ala", "Olek"))
    write_record(ala, {1: solved(now - 900), 2: trying(4, now - 600, now - 30)}, now)
    write_files(olek, {RECORD: b"{"})
    (tmp_path / "empty").mkdir()
    with offline_page(browser) as page, Host(tmp_path / "empty") as outside:
        nosy = notebook_of(solved=[1], before_game=[NOSY.format(address=f"{outside.url}nosy")])
        write_files(ala, {f"{BALL}.ipynb": as_bytes(handed_in(notebook_of(solved=[1, 2]), "typed"))})
        write_files(olek, {f"{BALL}.ipynb": nosy})
        page.add_init_script(PICK)
        page.goto(f"{site.url}teacher/")
        share(page)
        grid = page.locator("#grid")
        grid.get_by_role("button", name="Open the class's folder").click()
        expect(grid.get_by_role("button", name="Ala, 2: At it for")).to_be_visible(**SLOWLY)
        expect(grid).to_contain_text("damaged record")
        grid.get_by_role("button", name="Ala, 2:").click()
        expect(grid).to_contain_text("A ball 200 pixels wide.")
        keep_picture(page, "teacher-grid")
        write_record(ala, {1: solved(now - 900), 2: solved(now)}, now + 1)
        share(page)
        expect(grid.get_by_role("button", name="Ala, 2: Solved.")).to_be_visible(**SLOWLY)

        grid.get_by_role("button", name="Mark…").click()
        grid.get_by_role("button", name="Run their code and mark it").click()
        rows = [[cell[0] for cell in row] for row in cells_of(downloaded(grid, "Download the marks"))[1:]]
        assert [(row[0], row[2]) for row in rows] == [("Ala", 2), ("Olek", 1)]
        assert "origin null" in rows[1][4] and outside.missing == []
        # Only the page's own Python is left, and only the test's own folder.
        expect(page.locator("iframe")).to_have_count(1)
        assert page.evaluate(STORED) == ["7a"]

        page.evaluate(
            "navigator.storage.getDirectory().then((top) => top.removeEntry('7a', { recursive: true }))"
        )
        expect(grid).to_contain_text("7a cannot be read any more", **SLOWLY)


def test_the_page_gives_no_answer_away_and_no_pupil_fetches_it(built_site):
    def unpacked(pattern):
        [file] = built_site.glob(pattern)
        return zipfile.ZipFile(io.BytesIO(gzip.decompress(file.read_bytes())))

    answers = read_notebook(NOTEBOOKS / f"solutions/{BALL}.ipynb").code
    with unpacked("teacher/pageKit-*") as kit:
        assert not any("solutions" in name for name in kit.namelist())
        assert read_notebook(kit_file := built_site / f"files/notebooks/{BALL}.ipynb").code != answers
        assert kit.read(f"lessons/notebooks/{BALL}.ipynb") == kit_file.read_bytes()
    with unpacked("python/libraries-*") as pupils:
        assert not any("teacher_page/" in name for name in pupils.namelist())


def test_projects_are_played_assessed_and_put_in_an_arcade(browser, site, tmp_path):
    def card(title):
        return page.locator(".game-card", has=page.get_by_role("heading", name=title))

    def play(title, words):
        card(title).get_by_role("button", name="Play").click(**SLOWLY)
        expect(page.frame_locator(".game-stage iframe").locator("#printed")).to_contain_text(words, **SLOWLY)

    signed = [("    world.me = ", '    print("By Kasia")\n    world.me = ')]
    files = hand_in_of(project_of(edits=signed, title="<b>Robots</b>"), "Kasia Kot")
    files |= hand_in_of(project_of("platformer", more=["A = 1"], title="Hills"), "Olek Lis", "platformer")
    write_files(folder := tmp_path / "7a", files | hand_in_of(project_of(edits=[("= 250", "= (")]), "Zosia"))
    with offline_page(browser) as page:
        page.goto(f"{site.url}teacher/")
        section, window = page.locator("#projects"), page.get_by_role("dialog")
        drop(page, folder)
        play("<b>Robots</b>", "By Kasia")
        for heading, points in {"Plan": 0, "Playable game": 2, "Code": 1}.items():
            window.get_by_role("group", name=heading).locator("label").nth(points).click()
            expect(page.frame_locator(".game-stage iframe").locator(":focus")).to_be_attached(**SLOWLY)
            for key in ("ArrowDown", "Space", "3"):
                page.keyboard.press(key)
        window.get_by_role("group", name="Art").get_by_role("radio").first.focus()
        for key in ("3", "Tab", "3", "ArrowUp"):
            page.keyboard.press(key)
        keep_picture(page, "teacher-rubric")
        window.get_by_role("button", name="Previous").click()
        expect(window).to_contain_text("SyntaxError")
        window.get_by_role("button", name="Close").click()

        page.reload()
        drop(page, folder)
        expect(card("Robots")).to_contain_text("9 / 15", **SLOWLY)
        expect(page.locator("#hand-ins").get_by_role("button")).to_contain_text(["Download the marks"])
        expect(page.get_by_role("button", name="Run their code")).to_have_count(0)
        assert "Kasia" not in page.evaluate("JSON.stringify(localStorage)")
        rows = [[cell[0] for cell in row] for row in cells_of(downloaded(section, "Download the marks"))]
        assert rows[1][2:4] + rows[1][6:-1] == [None, None, "My game", 1, None, "no error", 0, 2, 1, 3, 3]
        assert rows[2][-6:-1] == [None] * 5
        (arcade := tmp_path / "arcade.html").write_bytes(downloaded(section, "Download the arcade").read())
        expect(section.get_by_role("status")).to_contain_text("Hills: Olek Lis")
        keep_picture(page, "teacher-projects")
        card("Robots").get_by_label("In the arcade").uncheck()
        card("Hills").get_by_label("In the arcade").uncheck()
        section.get_by_role("button", name="Download the arcade").click()
        expect(section).to_contain_text("There is no game to put in the arcade.")
        section.get_by_role("button", name="Forget all points").click()
        expect(card("Robots")).to_contain_text("No points yet")
        assert page.evaluate(STORED) == []

        page.goto(arcade.as_uri())
        expect(page.locator(".game-card")).to_have_count(2)
        page.wait_for_function(IS_PAINTED)
        play("Robots", "By Xxxxx")
        assert page.locator("iframe").get_attribute("sandbox") == "allow-scripts"
        window.get_by_role("button", name="See the changes").click()
        expect(window.locator("ins")).to_have_text(['print("By Xxxxx")'])
        keep_picture(page, "arcade-code")
        assert "Kasia" not in page.locator("body").inner_text()
