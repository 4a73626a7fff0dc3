"""Small inputs that could make the puzzle commands run long: the CPU time and peak memory of each.

python benchmarks/awkward_input.py    (Linux only)
"""

import io
import json
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from openpyxl import Workbook
from openpyxl.utils import get_column_letter

# A child's ru_maxrss starts from its parent's, so the child reads its own peak.
RUN = """
import re, sys, time
from gamekit.cli import main
outcome = "refused" if main(sys.argv[1:]) else "done"
peak = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
print(f"{time.process_time():5.1f} s {peak / 1024:5.0f} MB  {outcome}")
"""


def formatted(rows: int, columns: range) -> bytes:
    """A workbook with one word, and these empty cells formatted in every row."""
    book = Workbook()
    book.worksheets[0].append(["cat"])
    book.save(plain := io.BytesIO())
    letters = [get_column_letter(column) for column in columns]
    more = "".join(
        f'<row r="{row}">' + "".join(f'<c r="{letter}{row}" s="0"/>' for letter in letters) + "</row>"
        for row in range(2, rows + 2)
    )
    with (
        zipfile.ZipFile(plain) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", f"{more}</sheetData>".encode()))
    return file.getvalue()


def all_a(row: str, side: int = 100, **fields: object) -> bytes:
    lengths = [2 + number % (row.count("A") - 1) for number in range(1000)]
    words = [{"x": 0, "y": n % side, "d": 2, "l": size, "t": "A" * size} for n, size in enumerate(lengths)]
    return json.dumps({"letters": [row] * side, "words": words, **fields}).encode()


def cases() -> dict[str, tuple[str, bytes]]:
    runs = ["(", "[", "<a", "<!--", '"', "*a", "{{c1::", ", a", " ", "1.", "a:", ";a,", "\t", "&#1", "é"]
    return {
        "an ordinary list": ("make", b"cat\ndog"),
        **{
            f"a megabyte of {run!r}": ("make", (f"</b>\tx{run * (10**6 // len(run))}x").encode())
            for run in runs
        },
        **{f"a line of {run!r}": ("make", (run * (10**6 // len(run)) + "x").encode()) for run in runs},
        "2,000 lines of brackets": ("make", ("a" + " (a)" * 245 + "x\n").encode() * 2000),
        "20,000 rows of 40 columns": ("make", ("cat" + ";a" * 39 + "\n").encode() * 20_000),
        "2 MB in an old code page": ("make", "żółw - łąka i śnieg na łące\n".encode("cp1250") * 70_000),
        "40 rows formatted to XFD": ("make", formatted(40, range(1, 16385))),
        "100,000 rows formatted at XFD": ("make", formatted(100_000, range(16384, 16385))),
        **{f"all A: {command}": (command, all_a("A" * 100)) for command in ("check", "print")},
        "all A, with A to avoid": ("check", all_a("A" * 100, avoid=["A" * n for n in range(1, 100)])),
        "all A, with dots": ("print", all_a("A" * 90 + "." * 10)),
        "all A, two pupils": ("print --pupils 2", all_a("A" * 100)),
        "words of A": ("make", "\n".join("a" * n for n in range(2, 51)).encode()),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "input"), Path(folder, "output")
        for name, (command, data) in cases().items():
            source.write_bytes(data)
            words = [sys.executable, "-c", RUN, "puzzle", *command.split(), source, "-o", output, "--force"]
            printed = subprocess.run(words, capture_output=True, encoding="utf-8", check=True).stdout
            print(f"{name:32} {printed.splitlines()[-1]}", flush=True)


if __name__ == "__main__":
    main()
