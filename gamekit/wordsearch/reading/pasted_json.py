"""Reads JSON that has been through a word processor or a web page."""

import json
import re

from gamekit.language import translate
from gamekit.wordsearch import limits
from gamekit.wordsearch.errors import PuzzleError, notice, quoted

_QUOTES = "\"“”„‟«»″＂'‘’‚"
_SPACE = r"[\s\u200b-\u200f\u2060]"
# A curly quote ends a string only where JSON could go on, so quotes inside a clue survive.
_TOKEN = re.compile(
    rf"""
      (?P<string>"(?:[^"\\\n]|\\.)*"(?={_SPACE}*(?:[,:\]}}"]|//|$)))
    | [{_QUOTES}](?P<curly>(?:[^\\\n]|\\.)*?)
        (?:(?P<closed>[{_QUOTES}])(?={_SPACE}*(?:[,:\]}}]|$))|\\?$)
    | (?P<comment>//.*)
    | (?P<comma>,(?=(?:{_SPACE}|//.*$)*[\]}}]))
    | (?P<space>(?![ \t\n]){_SPACE})
    | (?P<fence>^```\w*)
    | (?P<open>[\[{{])
    | (?P<close>[\]}}])
    """,
    re.VERBOSE | re.MULTILINE,
)


def parse(text: str) -> object:
    """The JSON value, with names in lower case. Each kind of repair gives one notice."""
    if not text.strip():
        raise PuzzleError(translate("The file is empty."))
    repaired, repairs = _repair(text)
    try:
        try:
            return json.loads(text, object_pairs_hook=_object, parse_int=_integer)
        except json.JSONDecodeError:
            value = json.loads(repaired, object_pairs_hook=_object, parse_int=_integer, strict=False)
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        line = repaired.split("\n")[error.lineno - 1]
        raise PuzzleError(
            translate(
                "The JSON is broken at line {line}, near {text}. "
                "Look there, and just before, for a missing comma, quote or bracket.",
                line=error.lineno,
                text=quoted(line[max(0, error.colno - 30) :].strip()),
            )
        ) from None
    messages = {
        "curly": translate("Curly or single quotes were read as straight double quotes."),
        "comma": translate("A comma before a closing bracket was ignored."),
        "space": translate("Typographic spaces were read as plain ones."),
        "fence": translate("The ``` lines round the puzzle were ignored."),
        "comment": translate("Comments after // were ignored."),
        "string": translate("A tab inside quotes was read as a space."),
    }
    for kind in repairs or ["string"]:
        notice(messages[kind])
    return value


def _repair(text: str) -> tuple[str, list[str]]:
    """The text as strict JSON, each line still in its place, and the kinds of repair made."""
    repairs: dict[str, None] = {}
    depth = 0

    def mend(token: re.Match[str]) -> str:
        nonlocal depth
        kind = token.lastgroup or ""
        depth += (kind == "open") - (kind == "close")
        if depth > limits.NESTING:
            raise _too_deep()
        if kind == "closed":
            repairs["curly"] = None
            return '"' + re.sub(r'(\\.)|"', lambda match: match[1] or '\\"', token["curly"]) + '"'
        if kind in ("comma", "space", "fence", "comment"):
            repairs[kind] = None
            return " "
        return token[0]

    return _TOKEN.sub(mend, text), list(repairs)


def _too_deep() -> PuzzleError:
    return PuzzleError(
        translate("The brackets are nested too deeply. The limit is {limit}.", limit=limits.NESTING)
    )


def _integer(digits: str) -> int | float:
    # int() is slow on, or refuses, thousands of digits.
    return int(digits) if len(digits) < 20 else float("inf")


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        first = fields.setdefault(name.strip().lower(), value)
        if first is not value and first != value:
            raise PuzzleError(translate("{name} is given twice, with different values.", name=quoted(name)))
    return fields
