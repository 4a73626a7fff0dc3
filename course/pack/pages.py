"""The pack as pages to print, in every language."""

import re
from pathlib import Path

from markupsafe import Markup, escape

from course.build.catalogue import Catalogue
from course.build.notebook import Source
from course.build.rubric import rubric_in
from course.pack.outline import outlines
from course.pack.project import Project
from course.pack.term import CORE_BEGINS, CORE_MINUTES, Term
from gamekit.language import ENGLISH
from gamekit.lessons.rubric import MAX_POINTS
from gamekit.lessons.selection import PACK_PAGES
from gamekit.templates import render

TEMPLATES = Path(__file__).parent / "templates"


class Pack:
    """`files` and `faults` are as a `Build`'s. `lessons` has each language's catalogue of the lessons."""

    def __init__(self, root: Path, sources: dict[str, Source], lessons: list[Catalogue]) -> None:
        folder, self._notebooks = root / "course/pack", root / "notebooks"
        self.term = Term(folder / "text", outlines(sources, self._notebooks))
        self.project = Project(self.term, sources)
        self.files: dict[Path, str] = {}
        self.faults: list[str] = []
        for titles in lessons:
            file = folder / f"locale/{titles.language}.po"
            if titles.language == ENGLISH:
                self._edition(Catalogue(ENGLISH), titles)
            elif file.is_file():
                self._edition(catalogue := Catalogue(titles.language, file), titles)
                self.files[file] = catalogue.updated()
                self.faults += [f"pack/locale/{fault}" for fault in catalogue.faults()]

    def _edition(self, catalogue: Catalogue, titles: Catalogue) -> None:
        def words(english: str, **values: object) -> Markup:
            text = catalogue.text(english)
            return _marked_up(text.format(**values) if values else text)

        language = catalogue.language
        rubric = rubric_in(language)
        for page in PACK_PAGES:
            catalogue.begin(Path(page).stem)
            self.files[self._notebooks / ("" if language == ENGLISH else language) / page] = render(
                TEMPLATES / Path(page).name,
                term=self.term,
                project=self.project,
                rubric=rubric,
                project_points=MAX_POINTS * len(rubric),
                language=language,
                core=(CORE_BEGINS, CORE_BEGINS + CORE_MINUTES),
                _=words,
                from_lesson=lambda english: titles.text(english).lstrip("# "),
            )


def _marked_up(text: str) -> Markup:
    """Only `code` and **bold** mean anything."""
    html = re.sub(r"`(.+?)`", r"<code>\1</code>", str(escape(text)))
    return Markup(re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", html))
