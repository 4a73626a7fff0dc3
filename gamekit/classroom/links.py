"""The links and pictures in a notebook's prose, kept true when files move."""

import posixpath
import re
from collections.abc import Callable

# Not those with a scheme, from the root, or to a heading on the same page.
_LINK = re.compile(r"""(?:(?<=\]\()|(?<=src=")|(?<=href="))(?!\w+:|/)[^\s"#)]+""")


def links_in(markdown: str) -> list[str]:
    return _LINK.findall(markdown)


def relink(markdown: str, old_page: str, new_page: str, moved: Callable[[str], str]) -> str:
    """Prose from `old_page`, fit for `new_page`. `moved` says where each file that it names is now."""

    def follow(link: re.Match[str]) -> str:
        target = moved(posixpath.normpath(posixpath.join(posixpath.dirname(old_page), link[0])))
        return posixpath.relpath(target, posixpath.dirname(new_page) or ".")

    return _LINK.sub(follow, markdown)
