"""The page with the licences of all that the site holds. They stay in English, as their owners wrote them."""

import json
from collections.abc import Iterable, Iterator, Mapping
from importlib import metadata
from pathlib import Path

from gamekit.export.licences import licence_of, licences
from gamekit.templates import render

# What they put in the site is for the page, so they are not among the kernel's libraries.
FOR_THE_PAGE = ("jupyterlite-core", "jupyterlite-pyodide-kernel", "jupyterlab", "jupyterlab-widgets")
PAGE = Path(__file__).parent / "browser/licences.html"


def licences_page(libraries: Iterable[str], site: Mapping[str, bytes]) -> bytes:
    packs = [each.dist.name for each in metadata.entry_points(group="jupyterlab.languagepack") if each.dist]
    terms = dict(licences()) | dict(map(licence_of, [*libraries, *FOR_THE_PAGE, *packs]))
    terms |= dict(sorted(_of_scripts(site)))
    return render(PAGE, terms=terms).encode()


def _of_scripts(site: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    """JupyterLab's build tool lists what it has bundled, in the application and in each extension."""
    for name, content in site.items():
        if name.endswith("/third-party-licenses.json"):
            for each in json.loads(content)["packages"]:
                yield f"{each['name']} {each['versionInfo']}", each["extractedText"] or str(each["licenseId"])
