"""The built site under a sub-path, with no other host in reach, as a pupil and a teacher use it."""

import json
import shutil

import pytest
from openpyxl import Workbook
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from gamekit.export import hand_ins
from tests.browser.test_falling_ball import play_to_the_end, set_to
from tests.browser.test_toolbar import NOTE_SOUNDS
from tests.harness import games
from tests.harness.browser import PHONE, new_page
from tests.harness.cells import ROOT, code_cells
from tests.harness.classes import hand_in
from tests.harness.games import ball_of, wait_for_motion
from tests.harness.server import wait_until
from tests.harness.site import LIVE_WIDGETS, NO_KERNEL, SUB_PATH, SiteLab, build
from tests.harness.visits import keep_picture, offline_page
from tests.maker.solver import Sight

pytestmark = pytest.mark.slow

LESSON = "01_falling_ball.ipynb"
COUNTER = """
from gamekit import Game

def start(world):
    world.clicks = world.load("clicks", 0)

def click(world, mouse):
    world.clicks += 1
    world.save("clicks", world.clicks)
    world.sound("C4")

def draw(world, screen):
    screen.text(320, 40, f"{world.clicks} clicks")
    for place, name in enumerate(PICTURES):
        screen.image(100 + 240 * place, 100, 200, 200, name)

game = Game(start, draw, click=click)
game
"""
DAMAGE_SNAPSHOT = """async (site) => {
    const cache = await caches.open(`gamekit ${site}`);
    const key = (await cache.keys()).find(({ url }) => url.includes("/snapshot?"));
    await cache.put(key, new Response((await (await cache.match(key)).blob()).slice(1000)));
}"""
COLOR_AT = """(canvas, [x, y]) => {
    const scale = canvas.width / 640;
    return [...canvas.getContext("2d").getImageData(x * scale, y * scale, 1, 1).data.slice(0, 3)];
}"""


def test_a_pupil_does_a_lesson_hands_it_in_and_comes_back_to_it(site, site_lab, tmp_path):
    lab = site_lab(LESSON)
    page = lab.page
    expect(page.locator(".gamekit-site-loading progress")).to_be_visible()
    lab.wait_for_kernel()
    expect(page.locator(".gamekit-site-notice")).to_have_count(0)
    player = lab.run_all()
    first_visit = dict(site.take_sizes())
    assert sum(first_visit.values()) < 15_000_000
    assert [name for name in first_visit if "reportlab" in name or "openpyxl" in name] == []

    marks = page.locator(".gamekit-panel .gamekit-mark")
    expect(marks.first).to_have_attribute("data-state", "unsolved")
    set_to(lab, "RADIUS", 90)
    set_to(lab, "TARGET_SCORE", 2)
    set_to(lab, "JUMP", 400)
    expect(marks.first).to_have_text("✓")
    player.play()
    player.click_text("SIMPLE")
    player.click_text("START GAME")
    player.wait_for_text("Score: 0 / 2")
    wait_until(lambda: "START GAME" not in player.texts)
    play_to_the_end(player)
    keep_picture(page, "site-lesson")
    work = json.loads(hand_in(page, tmp_path, "Ola Żak").read_bytes())
    about = work["metadata"][hand_ins.KEY]
    assert about["pupil"] == "Ola Żak" and "art/sky.svg" in about["files"]
    assert "JUMP = 400" in json.dumps(work["cells"])

    site.take_sizes()
    lab.reload()
    assert any("JUMP = 400" in source for source in lab.sources)
    assert [(name, size) for name, size in site.take_sizes() if size > 100_000] == []

    # From now on Python starts from a snapshot, which has nothing of a pupil's and repeats no random number.
    def kernel():
        return lab.evaluate("[hash('seed'), __import__('random').random(), 'JUMP' in dir()]")

    first = kernel()
    assert lab.evaluate("[*__import__('segno').make('a').symbol_size()]")
    lab.run_all().wait_for_text("SIMPLE")
    lab.reload()
    second = kernel()
    assert first[0] == second[0] and first[1] != second[1] and not second[2]
    page.evaluate(DAMAGE_SNAPSHOT, site.url)
    lab.reload()
    assert kernel()[0] != first[0]
    assert (lab.outside, lab.page_errors) == ([], [])


def test_the_tools_work_and_no_loop_or_mistake_costs_the_kernel(site_lab):
    lab = site_lab(NO_KERNEL)
    aim = "def aim(world):\n    return world.x, world.y"
    robot = "game.simulate(aim, 'hits', rounds=3, seconds=5)"
    lab.write(*games.BALL, "game.sliders()", aim, robot, "spare = 1")
    page = lab.page
    expect(lab.show_cell("simulate").locator(".gamekit-simulation svg circle")).to_have_count(3)

    player = lab.game_of("sliders")
    player.play()
    wait_for_motion(player)
    player.root.locator(".gamekit-sliders").get_by_role("slider").nth(1).press("End")
    wait_until(lambda: ball_of(player).radius == 90)
    player.play()
    player.click(5, 395)
    player.wait_for_text("1 missed")
    player.control("Rewind").click()
    player.wait_for_state("paused")
    player.root.locator(".gamekit-rewind").get_by_role("slider").press("Home")
    player.wait_for_text("0 missed")

    # Only its id says that this is the cell which made the rule.
    rule = next(source for source in lab.sources if "def update" in source)
    endless = rule.replace("def update(world, dt):", "def update(world, dt):\n    while True: pass")
    lab.run_cell("def update", endless)
    player.control("Play").click()
    expect(player.error).to_contain_text("Does a loop here never end?")
    player.root.get_by_role("button", name="Show the cell").click()
    expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text("while True")
    lab.run_cell("def update", rule)

    lab.run_cell("spare", "spare = 1\nprint('round', flush=True)\nwhile True: spare += 1", wait=False)
    expect(lab.show_cell("spare").locator(".jp-OutputArea")).to_contain_text("round")
    lab.command("notebook:interrupt-kernel")
    assert "KeyboardInterrupt" in wait_until(lambda: lab.cell_errors)[0]
    assert lab.evaluate("spare") > 1
    lab.run_cell("spare", "import numpy as spare")
    assert "No module named 'numpy'" in lab.cell_errors[0]
    lab.run_cell("spare", "%pip install spare")
    assert "cannot be installed" in lab.cell_errors[0]

    def widgets_after(runs):
        for _ in range(runs):
            lab.run_cell("Game(")
        return lab.evaluate(LIVE_WIDGETS)

    assert widgets_after(1) >= widgets_after(3)

    # ipycanvas's own commands, which go through NumPy elsewhere.
    [underneath] = (cell.source for cell in code_cells("05_your_own_game.ipynb") if cell.id == "underneath")
    lab.run_cell("spare", underneath)
    canvas = lab.show_cell("hold_canvas").locator("canvas")
    gold_at = "(canvas, x) => canvas.getContext('2d').getImageData(x, 50, 1, 1).data[0] === 255"
    wait_until(lambda: canvas.evaluate(gold_at, 30))
    canvas.click()
    wait_until(lambda: canvas.evaluate(gold_at, 385))
    assert lab.outside == []


def test_a_pupils_own_pictures_and_each_notebooks_own_saves(site, site_lab, tmp_path):
    Image.new("RGBA", (40, 40), "red").save(tmp_path / "żółw.png")
    photo, turned = Image.new("RGB", (4000, 3000), "blue"), Image.Exif()
    photo.paste("lime", (0, 0, 2000, 3000))
    turned[0x0112] = 6
    photo.save(tmp_path / "photo.JPG", exif=turned)
    lab = site_lab(NO_KERNEL)
    lab.page.evaluate(f"() => {{ {NOTE_SOUNDS} }}")
    listed = lab.page.locator(".jp-DirListing-item")
    listed.get_by_text("star.svg", exact=True).wait_for()
    lab.page.locator(".jp-BreadCrumbs-item", has_text="notebooks").click()
    listed.get_by_text("starters", exact=True).wait_for()
    lab.upload(tmp_path / "żółw.png")
    lab.upload(tmp_path / "photo.JPG")
    # It takes longer than a rule may.
    site.delays["preview-ball.png"] = 3
    pictures = "PICTURES = ['żółw.png', 'photo.JPG', 'art/preview-ball.png']"
    player = lab.write(pictures, COUNTER, "spare = 1", name="mine.ipynb")

    def strongest(x, y):
        color = player.canvas.evaluate(COLOR_AT, [x, y])
        return "rgb"[color.index(max(color))] if max(color) > 150 else None

    player.play()
    wait_until(lambda: [strongest(*place) for place in [(200, 200), (500, 130), (380, 270)]] == [*"rgb"])
    wait_until(lambda: player.click(300, 400) or lab.page.evaluate("sounded"))
    saves = "open('.gamekit-saves/mine.game.json').read()"
    wait_until(lambda: lab.evaluate("__import__('os').path.exists('.gamekit-saves/mine.game.json')"))
    wait_until(lambda: f"{json.loads(lab.evaluate(saves))['values']['clicks']} clicks" in player.texts)
    [clicks] = player.texts

    # JupyterLite alone would leave the kernel waiting for ever.
    lab.contents("delete", "notebooks/żółw.png")
    assert lab.evaluate("__import__('os').path.exists('żółw.png')") is False
    lab.contents("save", "notebooks/own.py", {"type": "file", "format": "text", "content": "SIZE = 7"})
    lab.run_cell("spare", "from own import SIZE")
    lab.run_cell("PICTURES =", "PICTURES = []")
    assert lab.evaluate("SIZE") == 7

    lab.save()
    lab.write("PICTURES = []", COUNTER, name="pl/mine.ipynb", run=False)
    assert lab.evaluate("'SIZE' in dir()") is False
    lab.command("notebook:run-all-cells")
    assert lab.evaluate("game.world.clicks") == 0
    lab.visit("mine.ipynb")
    lab.wait_for_kernel()
    lab.run_all().wait_for_text(clicks)


def test_a_polish_teacher_turns_a_spreadsheet_into_a_game_and_a_worksheet(site, site_lab, tmp_path):
    words = ["ŁÓŻKO", "KRZESŁO", "PÓŁKA"]
    book = Workbook()
    for word in words:
        book.active.append([word.lower()])
    book.save(tmp_path / "słówka.xlsx")
    lab = site_lab("pl/04_make_a_puzzle.ipynb")
    page, form = lab.page, lab.page.locator(".maker")
    lab.wait_for_kernel()
    page.get_by_role("menuitem", name="Uruchom", exact=True).click()
    page.get_by_role("menuitem", name="Uruchom wszystkie komórki", exact=True).click()

    def upload(file):
        with page.expect_file_chooser() as chooser:
            form.get_by_role("button", name="Wczytaj plik").click()
        chooser.value.set_files(file)

    upload(ROOT / "tests/wordsearch/data/excel-polish.csv")
    expect(form.locator(".maker-notice").first).to_contain_text("Windows-1250")
    assert [name for name, _ in site.take_sizes() if "reportlab" in name or "openpyxl" in name] == []
    upload(tmp_path / "słówka.xlsx")
    expect(form).to_contain_text("słówka.xlsx")
    expect(form.locator(".maker-summary")).to_contain_text("3 słowa")
    form.get_by_role("button", name="Zagraj").click()
    player = lab.game()
    player.wait_for_text("0 z 3")
    expect(player.overlay).to_be_in_viewport(ratio=0.9)
    player.drag(*Sight(player.picture.texts).ends(words[0]), "right")
    player.wait_for_text("1 z 3")
    keep_picture(page, "site-maker")

    lab.look_elsewhere()
    with page.expect_download() as started:
        form.get_by_role("button", name="PDF").click()
    assert all(word in PdfReader(started.value.path()).pages[0].extract_text() for word in words)
    assert (lab.outside, lab.page_errors) == ([], [])


def test_an_update_keeps_the_pupils_work_and_two_sites_do_not_mix(site, site_lab, tmp_path):
    folder = site.folders[SUB_PATH] = shutil.copytree(site.folder, tmp_path / "site")
    site.folders["/other/"] = site.folder
    lab = site_lab("starters/pong.ipynb")

    def text_of(name):
        return json.dumps(lab.contents("get", f"notebooks/{name}", {"content": True})["content"])

    lab.page.evaluate("jupyterapp.shell.currentWidget.context.ready")
    lab.page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.setSource('MY WORK')")
    lab.save()
    lab.contents("copy", "notebooks/starters/pong.ipynb", "notebooks/pl")
    lab.page.goto(site.url)

    lessons = tmp_path / "lessons"
    for part in ("notebooks", "puzzles"):
        shutil.copytree(ROOT / part, lessons / part)
    for name in ("pong", "snake"):
        file = lessons / f"notebooks/pl/starters/{name}.ipynb"
        file.write_text(file.read_text("utf-8").replace('"# ', '"# UPDATED ', 1), "utf-8")
    (lessons / "notebooks/._06_your_class.ipynb").write_bytes(b"what macOS leaves")
    (lessons / "notebooks/lista.txt").write_bytes("żółw\r\ngęś\r\n".encode("cp1250"))
    (folder / "CNAME").write_text("games.example")
    build(folder, "--lessons", lessons, "--language", "pl", "--no-solutions")
    assert (folder / "CNAME").exists() and not list(folder.rglob("solutions"))

    lab.page.reload()
    expect(lab.page.get_by_role("heading", name="UPDATED Pong")).to_be_visible()
    lab.page.get_by_role("link", name="English").click()
    expect(lab.page.get_by_role("heading", name="The lessons")).to_be_visible()
    lab.visit("starters/pong.ipynb")
    assert "MY WORK" in text_of("starters/pong.ipynb") and "UPDATED" in text_of("starters/snake.ipynb")
    # The new site has no such folder.
    assert "MY WORK" in text_of("pl")
    lab.write('print(open("lista.txt", encoding="cp1250").read().split())')
    lab.page.locator(".jp-OutputArea-output", has_text="['żółw', 'gęś']").wait_for()

    lab = SiteLab(lab.page.context.new_page(), f"{site.origin}/other/", "starters/pong.ipynb")
    assert "MY WORK" not in text_of("starters/pong.ipynb") and "MY WORK" not in text_of("pl")


def test_the_front_page_plays_a_game_at_once_in_either_language(browser, site):
    with offline_page(browser, **PHONE) as page:
        page.goto(site.url)
        expect(page.locator(".lessons li")).to_have_count(12)
        page.get_by_role("link", name="Polski").click()
        expect(page.get_by_role("heading", name="Twoja praca")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        keep_picture(page, "site-front-phone")
        page.locator("a.play").first.click()
        game = page.frame_locator("iframe")
        game.locator(".gamekit-input-overlay[data-state=ready]").wait_for()
        expect(game.get_by_role("button", name="Od nowa")).to_be_visible()
        page.goto(f"{site.url}licences.html")
        for name in ("Pyodide", "ipycanvas", "reportlab", "jupyterlite-core", "@codemirror/view"):
            expect(page.locator("summary", has_text=name).first).to_be_visible()
    assert site.missing == []


def test_over_plain_http_both_pages_say_what_to_do(browser, site):
    school = "http://school.test"
    with new_page(browser).context as context:
        [page] = context.pages
        context.route(
            f"{school}/**",
            lambda route: route.fulfill(
                path=site.folder / route.request.url.split(SUB_PATH)[1].split("?")[0]
            ),
        )
        page.goto(site.url)
        expect(page.get_by_role("alert")).to_have_count(0)
        page.goto(f"{school}{SUB_PATH}pl.html")
        expect(page.get_by_role("alert")).to_contain_text("Otwórz go przez https://")
        page.goto(f"{school}{SUB_PATH}lab/index.html")
        expect(page.locator(".gamekit-site-warning")).to_contain_text("Open it with https://")
        keep_picture(page, "site-plain-http")
        context.unroute_all(behavior="ignoreErrors")
