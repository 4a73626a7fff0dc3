"""The marks as a CSV file or a workbook. Whatever a pupil has typed stays text.

openpyxl is slow to load, so only a workbook imports it.
"""

import contextlib
import csv
import io
import re
from pathlib import Path

from gamekit.classroom.marking.problems import in_words
from gamekit.classroom.marking.projects import evidence_headings
from gamekit.classroom.marking.rows import Row
from gamekit.language import (
    ENGLISH,
    SHIPPED_CATALOGUES,
    current_language,
    language_restored,
    set_language,
    translate,
)
from gamekit.lessons.rubric import MAX_POINTS, criteria
from gamekit.places import visible

COLUMNS = {"pupil": 26, "lesson": 26, "solved": 14, "of": 6, "problem": 60, "file": 36}
EVIDENCE_WIDTH = 26
Table = list[list[str | int | None]]
# An Excel that expects the other separator begins a cell after it, even inside quotes.
_FORMULA = re.compile(r'^(?=\s*[=+\-@])|(?<=[,;])(?="*[=+\-@])')


def table_of(rows: list[Row]) -> Table:
    """A notebook that could not be marked has blanks, which are not the same as no points."""
    labels = list(dict.fromkeys(task.label for row in rows if row.lesson for task in row.lesson.tasks))
    labels.sort(key=lambda label: (label.rpartition(" ")[0], int(label.rpartition(" ")[2])))
    of_projects = [*_project_headings()] if any(row.project for row in rows) else []
    table: Table = [[*COLUMNS, *labels, *of_projects]]
    for row in rows:
        name, out_of = (row.lesson.name, len(row.lesson.tasks)) if row.lesson else (None, None)
        problem = " | ".join(in_words(row.problems)) or None
        marks = [int(row.marks[label].solved) if label in row.marks else None for label in labels]
        known: dict[str, str | int | None] = {}
        if project := row.project:
            name = translate("project: {title}", title=project.title or project.name)
            known = {**project.evidence(), **project.points, "total": project.total}
        elif row.is_robot:
            name = translate("a robot for the league")
        solved, rest = row.solved if row.marks else None, map(known.get, of_projects)
        table.append([row.pupil, name, solved, out_of, problem, row.file, *marks, *rest])
    return table


def keep_points(rows: list[Row], earlier: Path) -> bool:
    """Gives each project what is typed for it in the rubric of `earlier` marks. False if some is left."""
    keys = {name: key for key, heading in headings().items() for name in (key, heading)}
    for language in [ENGLISH, *(each.name for each in visible(SHIPPED_CATALOGUES) if each.is_dir())]:
        with language_restored():
            set_language(language)
            keys |= {heading: key for key, heading in headings().items()}
    table: list[dict[str | None, str]] = []
    # It may be any file, and each reader has errors of its own.
    with contextlib.suppress(Exception):
        table = [{keys.get(name): text for name, text in row.items()} for row in read_table(earlier)]
    if not any("pupil" in old and "file" in old for old in table):
        # The teacher may have put a title above the headings.
        return not (earlier.is_file() and any(row.project for row in rows))

    def is_about(old: dict[str | None, str], row: Row) -> bool:
        """A file is named from the folder that was marked, which may be a higher or a lower one this time."""
        then, now = (f"/{name}".replace("'", "") for name in (old.get("file"), row.file))
        is_same_pupil = str(old.get("pupil")).replace("'", "") == row.pupil.replace("'", "")
        return is_same_pupil and (then.endswith(now) or now.endswith(then))

    is_all_kept = True
    for old in table:
        typed = {each.key: text for each in criteria() if (text := (old.get(each.key) or "").strip())}
        owners = [row.project for row in rows if typed and row.project and is_about(old, row)]
        if len(owners) == 1 and not owners[0].points:
            owners[0].points = {key: int(text) if text.isdecimal() else text for key, text in typed.items()}
        elif typed:
            is_all_kept = False
    return is_all_kept


def table_file(table: Table, suffix: str) -> bytes:
    """Programs read a CSV file, so its headings are never translated. A workbook's are."""
    return _csv(table) if suffix.lower() == ".csv" else _workbook(table)


def read_table(file: Path) -> list[dict[str, str]]:
    """The rows of a file that `table_file` made."""
    if file.suffix.lower() == ".csv":
        text = file.read_text("utf-8-sig", "replace")
        return list(csv.DictReader(io.StringIO(text), delimiter=re.findall("[,;\t]", text)[0]))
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


def headings() -> dict[str, str]:
    return {
        "pupil": translate("pupil"),
        "lesson": translate("lesson"),
        "solved": translate("solved"),
        "of": translate("of"),
        "problem": translate("problem"),
        "file": translate("file"),
    } | _project_headings()


def _project_headings() -> dict[str, str]:
    total = translate("total (of {n})", n=MAX_POINTS * len(criteria()))
    return evidence_headings() | {each.key: each.heading for each in criteria()} | {"total": total}


def _workbook(table: Table) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = translate("marks"), "B2"
    solved = PatternFill("solid", fgColor="C5F3DE")
    names, widths = headings(), COLUMNS | dict.fromkeys(evidence_headings(), EVIDENCE_WIDTH)
    for row_number, row in enumerate(table, 1):
        for column, value in enumerate(row, 1):
            cell, key = sheet.cell(row_number, column, value), str(table[0][column - 1])
            cell.alignment = Alignment(vertical="top", wrap_text=key in ("problem", "file", "python_used"))
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
            if row_number == 1:
                cell.value, cell.font = names.get(key, key), Font(bold=True)
                width = widths.get(key, len(str(cell.value)) + 4)
                sheet.column_dimensions[get_column_letter(column)].width = width
            elif key == "total" and row[table[0].index("starter")]:
                # A formula, since the teacher may type or change points here.
                count = len(criteria())
                points = f"{cell.offset(0, -count).coordinate}:{cell.offset(0, -1).coordinate}"
                cell.value = f'=IF(COUNT({points})={count},SUM({points}),"")'
            elif value == 1 and key not in names:
                cell.fill = solved
    sheet.auto_filter.ref = sheet.dimensions
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()
