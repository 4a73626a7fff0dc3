"""Notebooks to export, and what is inside an exported file."""

import base64
import gzip
import io
import json
import re
import zipfile

import nbformat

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


def bundle_of(html):
    text = re.search(rb'id="bundle">([^<]*)', html)[1]
    return gzip.decompress(base64.a85decode(text.replace(b"~", b"<")))


def files_in(html):
    with zipfile.ZipFile(io.BytesIO(bundle_of(html))) as bundle:
        names = json.loads(bundle.read("game.json"))["files"]
        return {name: bundle.read(f"files/{number}") for number, name in enumerate(names)}
