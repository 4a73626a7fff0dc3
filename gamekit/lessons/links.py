"""The links and pictures in a notebook's prose, kept true when files move."""

import posixpath
import re
from collections.abc import Callable

# Not those with a scheme, from the root, or to a heading on the same page.
_LINK = re.compile(r"""(?:(?<=\]\()|(?<=src=")|(?<=href="))(?!\w+:|/)[^\s"#)]+""")
_WHOLE_LINK = re.compile(r"""(?<!!)\[(?P<words>[^\]]*)\]\([^)]*\)|<a\s[^>]*>(?P<html>.*?)</a>""", re.DOTALL)


def links_in(markdown: str) -> list[str]:
    return _LINK.findall(markdown)


def target_of(link: str, page: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), link))


def relink(markdown: str, old_page: str, new_page: str, moved: Callable[[str], str]) -> str:
    """Prose from `old_page`, fit for `new_page`. `moved` says where each file that it names is now."""

    def follow(link: re.Match[str]) -> str:
        target = moved(target_of(link[0], old_page))
        return posixpath.relpath(target, posixpath.dirname(new_page) or ".")

    return _LINK.sub(follow, markdown)


def unlink(markdown: str, is_dead: Callable[[str], bool]) -> str:
    def mend(link: re.Match[str]) -> str:
        return link["words"] or link["html"] if any(map(is_dead, links_in(link[0])[:1])) else link[0]

    return _WHOLE_LINK.sub(mend, markdown)
