"""The page with the licences of all that the site holds. They stay in English, as their owners wrote them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from importlib import metadata

from gamekit.export.licences import licences

# What they put in the site is for the page, so they are not among the kernel's libraries.
FOR_THE_PAGE = ("jupyterlite-core", "jupyterlite-pyodide-kernel", "jupyterlab", "jupyterlab-widgets")
LICENCE_FILE = re.compile(r"(licen[sc]e|copying|notice)(?!.*\.(pyc?|json|js)$)", re.IGNORECASE)
PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Licences</title>
<style>body {{ margin: 2em; font: 16px/1.5 system-ui, sans-serif }} pre {{ white-space: pre-wrap }}</style>
<h1>Licences</h1>
{}
"""


def licences_page(libraries: Iterable[str], site: Mapping[str, bytes]) -> bytes:
    packs = [each.dist.name for each in metadata.entry_points(group="jupyterlab.languagepack") if each.dist]
    terms = dict(licences()) | dict(map(_of_library, [*libraries, *FOR_THE_PAGE, *packs]))
    terms |= dict(sorted(_of_scripts(site)))
    sections = (
        f"<details><summary>{escape(name)}</summary><pre>{escape(text)}</pre></details>"
        for name, text in terms.items()
    )
    return PAGE.format("\n".join(sections)).encode()


def _of_library(name: str) -> tuple[str, str]:
    library = metadata.distribution(name)
    files = [file for file in library.files or () if LICENCE_FILE.match(file.name)]
    terms = "\n\n".join(dict.fromkeys(file.read_binary().decode(errors="replace") for file in files))
    about = library.metadata.json
    stated = about.get("license_expression") or about.get("license") or ""
    return f"{library.name} {library.version}", terms or str(stated)


def _of_scripts(site: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    """JupyterLab's build tool lists what it has bundled, in the application and in each extension."""
    for name, content in site.items():
        if name.endswith("/third-party-licenses.json"):
            for each in json.loads(content)["packages"]:
                yield f"{each['name']} {each['versionInfo']}", each["extractedText"] or str(each["licenseId"])
