"""The manual keeps up with the code."""

import re

import pytest

from gamekit import Game, Screen, World
from gamekit.engine.headless import Headless
from tests.harness.cells import ROOT, Cells

API = (ROOT / "docs/api.md").read_text("utf-8")
PAGES = [ROOT / "README.md", ROOT / "deploy/README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("kind", [Game, Screen, World, Headless])
def test_the_api_page_has_every_public_name(kind):
    assert [name for name in vars(kind) if name[0] != "_" and not re.search(rf"[`.]{name}\b", API)] == []


def test_the_api_pages_game_plays():
    example = re.search(r"```python\n(.*?)```", API, re.DOTALL)[1]
    play = Cells(example.replace("\nGame(", "\ngame = Game(")).game.headless()
    play.click(300, 200)
    play.wait(5)
    assert play.ending == "You caught 1 bubbles!"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{file}#{anchor}"
