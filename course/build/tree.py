"""Every file that the course makes, in every language."""

import ast
import html
import re
from pathlib import Path

import libcst
import nbformat
from babel import Locale
from nbformat import NotebookNode, v4

from course.build.catalogue import Catalogue
from course.build.notebook import Source
from course.build.taught import untaught
from course.pack.pages import Pack
from gamekit.language import ENGLISH
from gamekit.lessons.editions import LATEST
from gamekit.lessons.links import links_in, relink
from gamekit.places import visible

ROOT = Path(__file__).parents[2]
_LANGUAGES = "<!-- languages -->"
_SOLVED = (
    "**This is the lesson with every challenge solved.** Try them yourself first, in [the lesson]({lesson})."
)
_SVG_TEXT = re.compile(r"(?<=>)[^<>]+(?=</text>|</?tspan|</title>)")


class Build:
    """`files` holds what should be on disk, and `faults` what a writer or a translator has yet to mend."""

    def __init__(self, root: Path = ROOT) -> None:
        self.course, self.notebooks = root / "course", root / "notebooks"
        self.files: dict[Path, str] = {}
        self.faults: list[str] = []
        self._catalogues = {file.stem: file for file in visible(self.course, "locale/*.po")}
        self._sources = {
            file.relative_to(self.course).with_suffix(".ipynb").as_posix(): Source(file)
            for file in sorted([*visible(self.course, "*.py"), *visible(self.course, "starters/*.py")])
        }
        catalogues = [Catalogue(ENGLISH)]
        self._edition(catalogues[0])
        self.faults += untaught(self._sources, self.notebooks)
        for language, file in self._catalogues.items():
            catalogues.append(catalogue := Catalogue(language, file))
            self._edition(catalogue)
            self._note_challenges(catalogue)
            # A stored folder keeps the files that it has, so each edition's messages need a new name.
            self.files[self.notebooks / f"locale/{language}/course_{LATEST}.po"] = catalogue.for_the_kit()
            self.files[file] = catalogue.updated()
            self.faults += catalogue.faults()
        if (self.course / "pack").is_dir():
            self._pack(root, catalogues)

    def stale(self) -> list[Path]:
        return [f for f, text in self.files.items() if not f.is_file() or f.read_text("utf-8") != text]

    def left_over(self) -> list[Path]:
        """What an earlier build made from a source that has gone."""
        kinds = ("**/*.ipynb", "art/*.svg")
        patterns = ["starters/*.ipynb", *(f"{code}/{kind}" for code in self._catalogues for kind in kinds)]
        found = (file for pattern in patterns for file in visible(self.notebooks, pattern))
        return [file for file in found if file not in self.files]

    def _pack(self, root: Path, catalogues: list[Catalogue]) -> None:
        """A disagreement is a fault, so that a lesson can be built and tried before its notes are written."""
        try:
            pack = Pack(root, self._sources, catalogues)
        except ValueError as error:
            self.faults.append(str(error))
        else:
            self.files |= pack.files
            self.faults += pack.faults

    def _edition(self, catalogue: Catalogue) -> None:
        for file in visible(self.notebooks, "*.ipynb"):
            catalogue.begin(file.stem)
        pages: dict[str, NotebookNode] = {}
        for name, source in self._sources.items():
            catalogue.begin(name.removesuffix(".ipynb"))
            try:
                pages[name] = source.notebook(catalogue)
                if source.challenges:
                    pages[f"solutions/{name}"] = _solution(name, source, catalogue)
            except (ValueError, SyntaxError, libcst.ParserSyntaxError) as error:
                raise ValueError(f"The source of {name}: {error}") from None
            for link in (link for cell in _prose(pages[name]) for link in links_in(cell.source)):
                self._translate_picture(link, catalogue)
        # All are named before any is linked, since they link to each other.
        self.files |= {self.notebooks / _placed(name, catalogue.language): "" for name in pages}
        for name, page in pages.items():
            self._link(name, page, catalogue.language)

    def _link(self, name: str, page: NotebookNode, language: str) -> None:
        def nearest(target: str) -> str:
            for place in (_placed(target, language), target):
                if self.notebooks / place in self.files or (self.notebooks / place).exists():
                    return place
            self.faults.append(f"{_placed(name, language)} links to {target}, which is not there")
            return target

        here = _placed(name, language)
        others = " · ".join(
            f"[{Locale.parse(code).display_name}]({_placed(name, code)})"
            for code in (ENGLISH, *self._catalogues)
            if code != language
        )
        for cell in _prose(page):
            cell.source = relink(cell.source, "", here, nearest)
            cell.source = cell.source.replace(_LANGUAGES, relink(others, "", here, str))
        self.files[self.notebooks / here] = nbformat.writes(page) + "\n"

    def _translate_picture(self, name: str, catalogue: Catalogue) -> None:
        def translated(text: re.Match[str]) -> str:
            english = html.unescape(text[0]).strip()
            words = catalogue.text(english)
            return (
                text[0] if words == english else text[0].replace(text[0].strip(), html.escape(words, False))
            )

        if name.endswith(".svg") and (self.notebooks / name).is_file():
            original = (self.notebooks / name).read_text("utf-8")
            if (picture := _SVG_TEXT.sub(translated, original)) != original:
                self.files[self.notebooks / _placed(name, catalogue.language)] = picture

    def _note_challenges(self, catalogue: Catalogue) -> None:
        for file in visible(self.notebooks, "challenges/**/[!_]*.py"):
            catalogue.begin(file.relative_to(self.notebooks).with_suffix("").as_posix())
            calls = (node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call))
            for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
                texts = [str(each.value) for each in call.args if isinstance(each, ast.Constant)]
                if getattr(call.func, "id", "") == "translate" and texts:
                    catalogue.at_run_time(*texts)


def _solution(name: str, source: Source, catalogue: Catalogue) -> NotebookNode:
    page = source.notebook(catalogue, source.challenges)
    page.cells.insert(0, v4.new_markdown_cell(catalogue.text(_SOLVED).format(lesson=name), id="solved"))
    return page


def _placed(name: str, language: str) -> str:
    return name if language == ENGLISH else f"{language}/{name}"


def _prose(page: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in page.cells if cell.cell_type == "markdown"]
