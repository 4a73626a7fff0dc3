"""Notebooks to export, and what is inside an exported file."""

import asyncio
import gzip
import json
import re

import nbformat

from gamekit.export.packed import gzip_in
from gamekit.export.packing import Packer
from tests.harness.player import Player

GAME = """from gamekit import Game

def start(world):
    {start}

def draw(world, screen):
    {draw}

Game(start, draw)
"""


def script(folder, start="pass", draw="pass"):
    (folder / "mine.py").write_text(GAME.format(start=start, draw=draw), "utf-8")
    return folder / "mine.py"


def notebook(file, prose, *cells):
    """Each cell has an output, which says SECRET."""
    output = nbformat.v4.new_output("stream", text="SECRET")
    code = [nbformat.v4.new_code_cell(cell, outputs=[output]) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(prose), *code]), file)
    return file


def pack_here(source, **options):
    return asyncio.run(Packer(source, **options).pack())


def part_of(html, name):
    return gzip.decompress(gzip_in(re.search(f'id="{name}">([^<]*)', html.decode())[1]))


def bundle_of(html):
    """The kit and the game, unpacked."""
    return part_of(html, "bundle") + part_of(html, "game")


def files_in(html):
    line, _, rest = part_of(html, "game").partition(b"\n")
    game, files = json.loads(line), {}
    for name, length in game["files"]:
        files[name], rest = rest[:length], rest[length:]
    return files | {name: text.encode() for name, text in game["modules"].items()}


def opened(page, address):
    page.context.set_offline(True)
    page.goto(address)
    page.locator("#loading").wait_for(state="detached", timeout=180_000)
    assert page.locator("#error").inner_text() == ""
    return Player(page.locator("body"))
