"""A teacher's whole errand in real JupyterLab: a file in, and a game and a worksheet out."""

from playwright.sync_api import expect
from pypdf import PdfReader

from gamekit.wordsearch import load
from tests.harness.cells import ROOT
from tests.maker.solver import Sight

WINDOWS_1250 = ROOT / "tests/wordsearch/data/excel-polish.csv"
WORDS = ["ŁÓŻKO", "KRZESŁO", "PÓŁKA"]
TITLE = "Mój <b>pokój</b>"
LIVE_WIDGETS = "len(__import__('ipywidgets').widgets.widget._instances)"


def test_an_uploaded_file_becomes_a_solved_puzzle_and_a_worksheet(lab, tmp_path):
    page, form = lab.page, lab.page.locator(".maker")

    def upload(file):
        with page.expect_file_chooser() as chooser:
            form.get_by_role("button", name="Upload a file").click()
        chooser.value.set_files(file)

    def download(label):
        with page.expect_download() as started:
            form.get_by_role("button", name=label).click()
        # With no address on the server, a hub's prefix cannot get in the way.
        assert started.value.url.startswith("blob:")
        started.value.save_as(tmp_path / started.value.suggested_filename)
        return tmp_path / started.value.suggested_filename

    lab.open("04_make_a_puzzle.ipynb", run=False)
    lab.command("notebook:run-all-cells")
    expect(form.get_by_label("Your words")).to_be_in_viewport()
    widgets = lab.evaluate(LIVE_WIDGETS)
    files = sorted(lab.server.files.rglob("*.json"))

    # More than the kernel's connection would carry.
    upload({"name": "film.txt", "mimeType": "text/plain", "buffer": b"a" * 11_000_000})
    expect(form.get_by_role("alert")).to_contain_text("too large")
    form.get_by_role("button", name="Type the words instead").click()
    form.get_by_label("Your words").fill("polski;włoski\npies;cane\nMP3;<b>mp3</b>\nkot;gatto")
    summary, listing = (
        form.locator(".maker-summary"),
        form.get_by_role("group", name="The list as it was read"),
    )
    expect(summary).to_contain_text('2 words, from "pies" to "kot"')
    expect(listing.get_by_label("MP3 | <b>mp3</b>")).to_be_disabled()
    listing.get_by_label("polski").check()
    listing.get_by_label("kot").uncheck()
    expect(summary).to_contain_text('2 words, from "polski" to "pies"')
    expect(listing.get_by_label("kot")).to_be_focused()
    form.get_by_label("Column of words").select_option(label='B ("włoski")')
    expect(summary).to_contain_text('from "włoski" to "cane"')

    upload(WINDOWS_1250)
    expect(form.locator(".maker-notice").first).to_contain_text("Windows-1250")
    expect(summary).to_contain_text('3 words, from "łóżko" to "półka"')
    form.get_by_label("Title").fill(TITLE)
    form.get_by_label("Size").fill("9x8")
    form.get_by_label("Different copies").fill("2")
    expect(form.locator(".maker-sheet header")).to_have_text(f"{TITLE}9×8, 3 words")

    form.get_by_role("button", name="Play it").click()
    player = lab.game()
    player.wait_for_text("Found: 0 of 3")
    expect(player.overlay).to_be_in_viewport(ratio=0.9)
    sight = Sight(player.picture.texts)
    for word in WORDS:
        player.drag(*sight.ends(word), "right")
    player.wait_for_text("You found them all!")

    lab.look_elsewhere()
    rows = ["".join(sight.grid[x, y] for x in range(9)) for y in range(8)]
    assert list(load(download("Puzzle (JSON)")).letters) == rows
    worksheet = download("Worksheet (PDF)")
    pages = [each.extract_text() for each in PdfReader(worksheet).pages]
    assert (worksheet.name, len(pages)) == ("mój-b-pokój-b.pdf", 4)
    assert all(text in each for text in [TITLE, *WORDS] for each in pages[:2])
    assert ["".join(rows) in "".join(each.split()) for each in pages[:2]] == [True, False]
    assert sorted(lab.server.files.rglob("*.json")) == files

    lab.run_cell("puzzle_maker()", replace=('("en")', '("pl")'))
    expect(form.locator(".maker-sheet header")).to_have_text(f"{TITLE}9×8, 3 słowa")
    expect(form.get_by_label("Liczba wersji")).to_have_value("2")
    assert lab.evaluate(LIVE_WIDGETS) == widgets
