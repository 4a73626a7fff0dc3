"""The Python that the site's kernel runs: the kit and its libraries, taken from this installation.

Only source and data go, never compiled code, so it does not matter which Python or system they were for.
"""

import re
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from gamekit.errors import UserError
from gamekit.export.runtime import unzipped
from gamekit.language import translate
from gamekit.lessons.originals import NOTEBOOKS, ORIGINALS
from gamekit.places import KIT, visible
from gamekit.versions import DISTRIBUTION
from gamekit.wordsearch.alphabets import ALPHABETS

PYODIDE = {
    "python_version": "3.14",
    "python_full_version": "3.14.2",
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "os_name": "posix",
    "extra": "",
}
WANTED = (
    *("ipython", "ipywidgets", "anywidget", "ipycanvas", "ipyevents", "tinycss2", "packaging", "babel"),
    *("nbformat", "openpyxl", "reportlab", "pymupdf-fonts", "segno", "jinja2"),
)
# Compiled, or for a server or a terminal. Jedi alone would be 2 MB, and IPython completes names without it.
LEFT_OUT = frozenset(
    {"numpy", "pillow", "jsonschema", "psutil", "charset-normalizer"}
    | {"jedi", "pexpect", "widgetsnbextension", "jupyterlab-widgets"}
)
UNUSED_FILES = re.compile(
    r"""
      (^|/)(\.\.|__pycache__|tests|labextension|nbextension/static)/
    | \.(so|pyd|dll|pyi|pth|map|c)$
    | \.dist-info/(direct_url\.json|sboms/)
    | ^pygments/lexers/(?!__init__|_mapping|python|special)
    | ^pymupdf_fonts/(?!__init__|FiraGO_(Regular|Bold)\.)
    | ^reportlab/fonts/
    | ^gamekit/(lessons/(notebooks/|puzzles/)|classroom/(jupyter|teacher_page)/|site/browser/play/)
    """,
    re.VERBOSE,
)


class Library(NamedTuple):
    """`files` are named from site-packages."""

    name: str
    files: dict[str, bytes]

    @property
    def modules(self) -> set[str]:
        tops = {PurePosixPath(name).parts[0].removesuffix(".py") for name in self.files}
        return {top for top in tops if top.isidentifier()}


def libraries(kernel_extension: Path, languages: Iterable[str]) -> Iterator[Library]:
    yield Library(DISTRIBUTION, _kit())
    for name in ("pyodide_kernel", "ipykernel"):
        [wheel] = visible(kernel_extension, f"static/pypi/{name}-*.whl")
        yield Library(name, unzipped(wheel.read_bytes()))
    # Babel has 30 MB of other languages.
    locales = "|".join(map(re.escape, ["root", "en_US", "en_US_POSIX", "fr", "it", *ALPHABETS, *languages]))
    other_locales = re.compile(rf"babel/locale-data/(?!({locales})\.dat).*\.dat")
    for name in installed_names():
        yield Library(name, _installed_files(name, other_locales))


def installed_names() -> list[str]:
    """The libraries that go from this installation, and those that they need."""
    names = [*WANTED]
    found: set[str] = set()
    while names:
        if (name := names.pop()) not in found | LEFT_OUT:
            found.add(name)
            needs = map(Requirement, _distribution(name).requires or ())
            names += [
                canonicalize_name(need.name)
                for need in needs
                if not need.marker or need.marker.evaluate(PYODIDE)
            ]
    return sorted(found)


def _distribution(name: str) -> metadata.Distribution:
    try:
        if (found := metadata.distribution(name)).files:
            return found
    except metadata.PackageNotFoundError:
        pass
    raise UserError(translate("The site needs the library {name}. Install it with pip.", name=name))


def _installed_files(name: str, unwanted: re.Pattern[str]) -> dict[str, bytes]:
    return {
        file.as_posix(): file.read_binary()
        for file in _distribution(name).files or ()
        if not (UNUSED_FILES.search(file.as_posix()) or unwanted.fullmatch(file.as_posix()))
    }


def _kit() -> dict[str, bytes]:
    """From its folder, since an editable installation lists none of its files."""
    found = {file.relative_to(KIT.parent).as_posix(): file for file in visible(KIT, "**/*")}
    found = {name: file for name, file in found.items() if file.is_file() and not UNUSED_FILES.search(name)}
    # The puzzle maker falls back on this lesson's original rules.
    for file in visible(ORIGINALS / NOTEBOOKS, "**/03_word_search.ipynb"):
        if "solutions" not in file.relative_to(ORIGINALS).parts:
            found[f"gamekit/lessons/{file.relative_to(ORIGINALS).as_posix()}"] = file
    about = _installed_files(DISTRIBUTION, re.compile(r"(?![^/]*\.dist-info/).*"))
    return about | {name: file.read_bytes() for name, file in sorted(found.items())}
