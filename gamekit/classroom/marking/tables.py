"""The marks as a CSV file or a workbook. Whatever a pupil has typed stays text.

openpyxl is slow to load, so only a workbook imports it.
"""

import csv
import io
import re
from pathlib import Path

from gamekit.classroom.marking.problems import in_words
from gamekit.classroom.marking.rows import Row
from gamekit.language import ENGLISH, current_language, translate

COLUMNS = {"pupil": 26, "lesson": 26, "solved": 14, "of": 6, "problem": 60, "file": 36}
Table = list[list[str | int | None]]
# An Excel that expects the other separator begins a cell after it, even inside quotes.
_FORMULA = re.compile(r'^(?=\s*[=+\-@])|(?<=[,;])(?="*[=+\-@])')


def table_of(rows: list[Row]) -> Table:
    """A notebook that could not be marked has blanks, which are not the same as no points."""
    labels = list(dict.fromkeys(task.label for row in rows if row.lesson for task in row.lesson.tasks))
    labels.sort(key=lambda label: (label.rpartition(" ")[0], int(label.rpartition(" ")[2])))
    table: Table = [[*COLUMNS, *labels]]
    for row in rows:
        name, out_of = (row.lesson.name, len(row.lesson.tasks)) if row.lesson else (None, None)
        problem = " | ".join(in_words(row.problems)) or None
        marks = [int(row.marks[label].solved) if label in row.marks else None for label in labels]
        table.append([row.pupil, name, row.solved if row.marks else None, out_of, problem, row.file, *marks])
    return table


def table_file(table: Table, suffix: str) -> bytes:
    """Programs read a CSV file, so its headings are never translated. A workbook's are."""
    return _csv(table) if suffix.lower() == ".csv" else _workbook(table)


def read_table(file: Path) -> list[dict[str, str]]:
    """The rows of a file that `table_file` made."""
    if file.suffix.lower() == ".csv":
        text = file.read_text("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text), delimiter=text[len("pupil")]))
    from openpyxl import load_workbook

    heading, *rows = load_workbook(file).worksheets[0].values
    return [{str(k): "" if v is None else str(v) for k, v in zip(heading, row, strict=True)} for row in rows]


def _csv(table: Table) -> bytes:
    """Excel needs the BOM to see UTF-8. Where decimals have commas, it parts columns at semicolons."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="," if current_language() == ENGLISH else ";")
    writer.writerows(
        [_FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in row] for row in table
    )
    return text.getvalue().encode("utf-8-sig")


def _headings() -> dict[str, str]:
    return {
        "pupil": translate("pupil"),
        "lesson": translate("lesson"),
        "solved": translate("solved"),
        "of": translate("of"),
        "problem": translate("problem"),
        "file": translate("file"),
    }


def _workbook(table: Table) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = translate("marks"), "B2"
    solved = PatternFill("solid", fgColor="C5F3DE")
    for row_number, row in enumerate(table, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(row_number, column, value)
            cell.alignment = Alignment(vertical="top", wrap_text=table[0][column - 1] in ("problem", "file"))
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
            if row_number == 1:
                cell.value, cell.font = _headings().get(str(value), value), Font(bold=True)
                width = COLUMNS.get(str(value), len(str(value)) + 4)
                sheet.column_dimensions[get_column_letter(column)].width = width
            elif value == 1 and column > len(COLUMNS):
                cell.fill = solved
    sheet.auto_filter.ref = sheet.dimensions
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()
