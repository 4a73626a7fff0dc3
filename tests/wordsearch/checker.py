"""Judges a puzzle from its JSON alone, cell by cell, sharing no code with the generator."""

import io
import json
import unicodedata
import warnings
from pathlib import Path

from openpyxl import Workbook

ROOT = Path(__file__).parents[2]
DATA = Path(__file__).parent / "data"
STEPS = {0: (0, 1), 1: (1, 1), 2: (1, 0), 3: (1, -1), 4: (0, -1), 5: (-1, -1), 6: (-1, 0), 7: (-1, 1)}


def with_notices(function, *args, **options):
    """The call's result, and the text of each warning that it gave."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = function(*args, **options)
    return result, [str(warning.message) for warning in caught]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(output := io.BytesIO())
    return output.getvalue()


def packing_lists():
    lines = (ROOT / "benchmarks/data/packing-lists.jsonl").read_text("utf-8").splitlines()
    return {case["name"]: case for case in map(json.loads, lines)}


def unaccented(text):
    return "".join(unicodedata.normalize("NFD", char)[0] for char in text.upper().replace("Ł", "L"))


RUDE = {
    file.stem: [unaccented(line) for line in file.read_text("utf-8").splitlines() if line.isalpha()]
    for file in (ROOT / "gamekit/wordsearch/rude").glob("*.txt")
}


def ray(x, y, direction, length):
    dx, dy = STEPS[direction]
    return [(x + step * dx, y + step * dy) for step in range(length)]


def places(rows, texts):
    """For each text, the sets of cells that spell it in any direction."""
    grid = {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}
    found = {text: set() for text in texts}
    beginnings = {text[:length] for text in found for length in range(1, len(text) + 1)}
    for (x, y), letter in grid.items():
        for direction, (dx, dy) in STEPS.items():
            text = letter
            while text in beginnings:
                if text in found:
                    found[text].add(frozenset(ray(x, y, direction, len(text))))
                text += grid.get((x + len(text) * dx, y + len(text) * dy), "#")
    return found


def diagonal_share(puzzle):
    return sum(word.direction in (1, 3, 5, 7) for word in puzzle.words) / len(puzzle.words)


def check(puzzle, copies=True):
    """Assert every guarantee that a finished grid gives, whatever it was made from."""
    fields = json.loads(puzzle.to_json())
    rows = fields["letters"]
    assert len(set(map(len, rows))) == 1
    assert all(char == " " or char.isupper() for row in rows for char in row)

    own = {word["t"]: ray(word["x"], word["y"], word["d"], word["l"]) for word in fields["words"]}
    assert len(own) == len(fields["words"])
    for text, cells in own.items():
        assert all(x >= 0 and y >= 0 for x, y in cells)
        assert "".join(rows[y][x] for x, y in cells) == text

    used = {cell for cells in own.values() for cell in cells}
    left = [(x, y) for y, row in enumerate(rows) for x, char in enumerate(row) if char != " "]
    message = "".join(filter(str.isalpha, fields.get("message", "")))
    message_cells = [cell for cell in left if cell not in used][: len(message)]
    assert "".join(rows[y][x] for x, y in message_cells) == message

    meant = [set(cells) for cells in own.values()]
    for text, found in places(rows, own if copies else ()).items():
        alone = {cells for cells in found if not any(cells < other for other in meant)}
        assert alone == {frozenset(own[text])}, f"{text} is not in exactly one place of its own"

    rude = [word for code in RUDE if code != "tr" or puzzle.language == "tr" for word in RUDE[code]]
    unwanted = rude + [unaccented(word) for word in fields.get("avoid", [])]
    for text, found in places([unaccented(row) for row in rows], unwanted).items():
        for cells in found:
            assert any(cells <= other for other in [*meant, set(message_cells)]), f"{text} is there by chance"
