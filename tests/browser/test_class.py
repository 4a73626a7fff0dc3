"""A pupil's record as JupyterLab makes it, and the teacher's grid."""

import shutil
import time
import zipfile

import pytest
from playwright.sync_api import expect

from gamekit.teaching.record import RECORD, read_record
from tests.harness.classes import assert_marked_rightly, make_class, write_homes
from tests.harness.lab import KERNEL, NOTEBOOK
from tests.harness.records import BALL, solved, trying, write_record
from tests.harness.server import wait_until
from tests.harness.visits import keep_picture

pytestmark = pytest.mark.slow
MARKUP = '<img src="x" onerror="window.forged = true">'


def type_in(lab, old, new):
    """Change a cell without running it."""
    lab.page.evaluate(
        f"""([old, text]) => {NOTEBOOK}.content.widgets.map((cell) => cell.model.sharedModel)
            .filter((cell) => cell.cell_type === "code" && cell.source.includes(old))
            .forEach((cell) => cell.setSource(cell.source.replace(old, text)))""",
        [old, new],
    )


def open_grid(lab, folder, name="06_your_class.ipynb"):
    lab.open(name, run=False)
    type_in(lab, 'FOLDER = r""', f'FOLDER = r"{folder}"')
    lab.command("notebook:run-all-cells")
    return lab.page.locator(".gamekit-class")


def test_only_a_pupils_own_edits_are_recorded_in_one_place(lab):
    file = lab.server.files / "notebooks" / RECORD
    file.unlink(missing_ok=True)

    def tries():
        entries = read_record(file).entries if file.exists() else {}
        return {number: each.tries for (_, number), each in entries.items() if each.tries}

    def expect_tries(wanted):
        wait_until(lambda: tries() == wanted, what=tries)

    lab.open("pl/01_falling_ball.ipynb", run=False)
    lab.command("notebook:run-all-cells")
    wait_until(file.exists)
    assert tries() == {}
    lab.run_cell("RADIUS = 60", replace=("RADIUS = 60", "RADIUS = 90"))
    expect_tries({1: 1})
    lab.run_cell("points = 1", replace=("points = 1", "points = = 1"))
    expect_tries({1: 1, 7: 1})
    assert read_record(file).entry((BALL, 7)).saw.startswith("SyntaxError: ")

    lab.page.evaluate(f"{KERNEL}.restart()")
    lab.wait_for_kernel()
    type_in(lab, "points = = 1", "points = 3")
    lab.command("notebook:run-all-cells")
    expect_tries({1: 1, 7: 2})
    # A try is recorded at once, and its verdict when the checks have run.
    wait_until(lambda: read_record(file).entry((BALL, 7)).saw.endswith(": 3"))
    assert read_record(file).entry((BALL, 1)).solved

    before = file.read_bytes()
    lab.close_notebooks()
    lab.open("solutions/01_falling_ball.ipynb", run=False)
    lab.command("notebook:run-all-cells")
    expect(lab.page.locator(".gamekit-panel .gamekit-count")).to_have_text("12/12")
    assert lab.evaluate("1") and file.read_bytes() == before
    assert [*lab.server.files.rglob(RECORD)] == [file]


def test_a_teachers_own_challenges_stand_beside_the_lessons_and_have_their_own_tries(lab):
    file = lab.server.files / "notebooks" / RECORD
    file.unlink(missing_ok=True)
    lab.open("01_falling_ball.ipynb", run=False)
    type_in(
        lab, "challenge(12)", "challenge(12)\nfrom challenges.template import challenge as bonus\nbonus(1)"
    )
    lab.command("notebook:run-all-cells")
    counts = lab.page.locator(".gamekit-panel .gamekit-count")
    expect(counts).to_have_text(["0/12", "0/2"])
    wait_until(lambda: file.exists() and "template" in file.read_text("utf-8"))
    lab.run_cell("def miss(", replace=("def miss(world):", "def miss(world):\n    pass"))
    lab.run_cell("def start(", replace=('world.page = "menu"', 'world.page = "menu"\n    world.say("Hello")'))
    expect(counts).to_have_text(["0/12", "1/2"])
    lessons, teachers = (each.bounding_box() for each in lab.page.locator(".gamekit-marks").all())
    assert lessons["y"] + lessons["height"] < teachers["y"]
    expect(counts.last).to_be_in_viewport(ratio=1)
    keep_picture(lab.page, "two-sets")
    tried = wait_until(lambda: [key for key, each in read_record(file).entries.items() if each.tries])
    assert tried == [("challenges.template", 1), (BALL, 12)]


@pytest.fixture
def pupils():
    pupils = make_class(30)
    for pupil in pupils:
        pupil.login = pupil.name
    return pupils


def stuck_longest(pupils):
    return next(pupil for pupil in pupils[1:5] if len(pupil.solved) < 12 and not pupil.mishap)


def write_records(homes, pupils):
    """Returns what each pupil's row should say."""
    now, rows = time.time(), {}
    for index, pupil in enumerate(pupils):
        folder, at = homes / pupil.login / "gamekit-lessons/notebooks", max(pupil.solved, default=0) + 1
        entries = {number: solved(now - 1800) for number in pupil.solved}
        signs = "".join("✓" if number in pupil.solved else "·" for number in range(1, at))
        if at <= 12 and index % 5:
            is_longest = pupil is stuck_longest(pupils)
            tries, minutes = (9, 25) if is_longest else (2, 0.5) if index % 3 else (6, 6 + index / 3)
            entries[at] = trying(tries, now - 60 * minutes, now - 20)
            signs += f"{tries}{'!' * (minutes > 5)}"
        write_record(folder, entries, now)
        rows[pupil.login] = signs + "·" * (12 - max(entries)) if entries else "not started"
        if pupil.mishap == "damaged file":
            (folder / RECORD).write_text('{"version": 1, "chall')
            rows[pupil.login] = "⚠ damaged record"
        elif pupil.mishap == "released edition":
            (folder / RECORD).unlink()
            rows[pupil.login] = "not started"
    return rows


def test_a_class_of_30_is_shown_and_some_are_marked_rightly(lab, pupils, tmp_path):
    page, homes = lab.page, tmp_path / "homes"
    # Each sandbox takes seconds, and tests/marking has all the other mishaps.
    marked = [
        pupils[0],
        *(x for x in pupils if x.mishap in ("broken rule", "damaged file", "released edition")),
    ]
    write_homes(homes, marked)
    wanted = write_records(homes, pupils)
    grid = open_grid(lab, homes)
    rows, detail = grid.locator("tbody tr"), grid.locator(".class-detail")
    expect(rows).to_have_count(30, timeout=60_000)
    assert sorted(rows.all_text_contents()) == sorted(name + row for name, row in wanted.items())
    for part in rows.first, rows.nth(14), rows.last, grid.locator(".class-legend"):
        expect(part).to_be_in_viewport(ratio=0.95)
    longest = stuck_longest(pupils)
    expect(grid.locator(".class-longest")).to_have_text(longest.login)
    grid.locator(".class-call").first.click()
    expect(detail).to_contain_text("A ball 200 pixels wide.")
    keep_picture(page, "class")

    square, now = grid.locator('.class-square[aria-pressed="true"]'), time.time()
    square.focus()
    place = square.bounding_box()
    entries = {len(longest.solved) + 1: trying(10, now - 1500, now, MARKUP)}
    write_record(homes / longest.login / "gamekit-lessons/notebooks", entries, now)
    expect(detail).to_contain_text(MARKUP, timeout=60_000)
    expect(square).to_have_text("10!")
    expect(square).to_be_focused()
    assert square.bounding_box() == place and not grid.locator("img").count()

    for pupil in pupils:
        if pupil not in marked:
            shutil.rmtree(homes / pupil.login)
    expect(rows).to_have_count(len(marked), timeout=60_000)
    grid.get_by_role("button", name="Mark…").click()
    grid.get_by_role("button", name="Run their code").click()
    for what, file in ("marks", "marks.xlsx"), ("feedback", "feedback.zip"):
        with page.expect_download(timeout=300_000) as download:
            grid.get_by_role("button", name=f"Download the {what}").click(timeout=300_000)
        download.value.save_as(tmp_path / file)
    assert_marked_rightly(tmp_path / "marks.xlsx", marked, by="login")
    with zipfile.ZipFile(tmp_path / "feedback.zip") as pages:
        assert len(pages.namelist()) == len(marked)
    expect(grid.locator(".class-results")).to_contain_text("SyntaxError")
    keep_picture(page, "class-marked")

    grid.get_by_role("button", name="Hide names").click()
    expect(rows.first).to_contain_text("Pupil 1")
    assert [pupil.login for pupil in pupils if pupil.login in grid.inner_html()] == []
    page.evaluate(f"{KERNEL}.restart()")
    expect(grid.locator(".class-asleep")).to_be_visible(timeout=60_000)
    assert lab.page_errors == []
