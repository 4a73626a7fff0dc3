"""Fetches a library from the site when it is first imported, as the PDF's are when a button is pressed."""

import gzip
import importlib
import io
import sysconfig
import zipfile
import zlib

import js  # type: ignore[import-not-found]
from pyodide.ffi import JsException  # type: ignore[import-not-found]

from gamekit.language import translate


class Fetcher:
    """A finder that finds nothing itself: it puts the files where the next one looks."""

    def __init__(self, paths: dict[str, str]) -> None:
        self._paths = paths

    def find_spec(self, name: str, *_where: object) -> None:
        if not (path := self._paths.get(name)):
            return
        try:
            content = gzip.decompress(js.fetchNow(path).to_bytes())
        except (JsException, OSError, EOFError, zlib.error):
            raise ImportError(_not_fetched(name), name=name) from None
        zipfile.ZipFile(io.BytesIO(content)).extractall(sysconfig.get_path("purelib"))
        self._paths = {module: other for module, other in self._paths.items() if other != path}
        importlib.invalidate_caches()


def _not_fetched(name: str) -> str:
    return translate("{name} could not be fetched. Check the network, then reload the page.", name=name)
