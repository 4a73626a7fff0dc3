"""Bytes as text inside a page. browser/packed.js reads and writes the same."""

import base64
import gzip
from collections.abc import Mapping


def packed(content: bytes) -> str:
    """Gzip in Ascii85, which is half a megabyte shorter than base64, with ~ for each <."""
    return base64.a85encode(gzip.compress(content, mtime=0)).decode().replace("z", "!!!!!").replace("<", "~")


def gzip_in(text: str) -> bytes:
    return base64.a85decode(text.replace("~", "<"))


def as_elements(parts: Mapping[str, str]) -> str:
    """Each of the `parts` is packed already."""
    return "".join(f'<script type="text/plain" id="{name}">{text}</script>\n' for name, text in parts.items())
