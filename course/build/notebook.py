"""One source, as one notebook in one language."""

import functools
import re
from collections.abc import Container
from pathlib import Path

import jupytext
from nbformat import NotebookNode, v4

from course.build import answers, code
from course.build.catalogue import Catalogue
from course.build.rubric import rubric_table
from gamekit.language import ENGLISH
from gamekit.lessons.editions import LATEST, STAMP_KEY, EditionStamp

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_DEFINED = re.compile(r"^(?:def (\w+)|(\w+)[\w, ]*(?::.*)? = )", re.MULTILINE)
_FOR_THE_BUILD = ("folded", "began")
_RUBRIC = "<!-- rubric -->"


class Source:
    def __init__(self, file: Path) -> None:
        self.cells: list[NotebookNode] = jupytext.reads(file.read_text("utf-8"), "py:percent").cells
        self.challenges = {number for cell in self.cells for number in answers.numbers_in(cell.source)}

    def notebook(self, catalogue: Catalogue, solved: Container[int] = ()) -> NotebookNode:
        """With those challenges solved. Its links are still written from the lessons' folder."""
        cells = []
        imports = next((cell for cell in self.cells if cell.cell_type == "code"), None)
        for cell, name in zip(self.cells, self._ids(), strict=True):
            tags = cell.metadata.get("tags", [])
            if cell.cell_type == "markdown":
                made = _markdown("\n\n".join(map(catalogue.text, cell.source.split("\n\n"))), name)
                if _RUBRIC in made.source:
                    made.source = made.source.replace(_RUBRIC, rubric_table(catalogue.language))
            else:
                text = code.for_pupils(answers.choose(cell.source, solved), catalogue)
                if cell is imports:
                    text = code.import_cell(text, self._needless_imports, catalogue.language)
                made = v4.new_code_cell(text, id=name)
            if kept := [tag for tag in tags if tag not in _FOR_THE_BUILD]:
                made.metadata.tags = kept
            if "folded" in tags:
                made.metadata.jupyter = {"source_hidden": True}
            cells.append(made)
            if "began" in tags or (answers.numbers_in(cell.source) and not answers.is_card(cell.source)):
                cells.append(_markdown(_how_it_began(cell.source, catalogue), f"{name}-began"))
        stamp = {STAMP_KEY: EditionStamp(LATEST, catalogue.language)._asdict()}
        notebook: NotebookNode = v4.new_notebook(cells=cells, metadata=METADATA | stamp)
        return notebook

    def _ids(self) -> list[str]:
        """From what a cell defines or how it opens, so that adding a cell renames no other."""
        ids: list[str] = []
        for cell in self.cells:
            defined = _DEFINED.search(cell.source) if cell.cell_type == "code" else None
            words = re.findall(r"[a-z0-9]+", cell.source.partition("\n")[0].lower())
            name = cell.metadata.get("id") or (defined and (defined[1] or defined[2])) or "-".join(words[:5])
            name = name[:50] or "cell"
            ids.append(next(id for n in range(1, 999) if (id := name + f"-{n}" * (n > 1)) not in ids))
        return ids

    @functools.cached_property
    def _needless_imports(self) -> set[str]:
        """The names that only the annotations and the build use."""
        cells = [cell.source for cell in self.cells if cell.cell_type == "code"]
        written = [answers.choose(cell, solved) for cell in cells for solved in ((), self.challenges)]
        english = Catalogue(ENGLISH)
        shown = [code.for_pupils(cell, english) for cell in set(written)]
        return code.names_in("\n".join(written)) - code.names_in("\n".join(shown))


def _markdown(text: str, name: str) -> NotebookNode:
    cell: NotebookNode = v4.new_markdown_cell(text, id=name)
    return cell


def _how_it_began(source: str, catalogue: Catalogue) -> str:
    start = code.for_pupils(answers.choose(source, ()), catalogue)
    summary = catalogue.text("How this cell began")
    return f"<details><summary><small>{summary}</small></summary>\n\n```python\n{start}\n```\n\n</details>"
