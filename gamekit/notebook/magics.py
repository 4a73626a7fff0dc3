"""A cell's text as plain Python, without what only IPython understands. Every line keeps its number."""

import ast
import contextlib
import re
import warnings
from collections.abc import Iterator

from gamekit.language import translate

# They run the code that they are given, and only measure it or catch its output.
_MEASURING = r"(?:time|capture|prun)\b"
_REWRITES = [
    (re.compile(rf"^(\s*(?:[\w, ]+=\s*)?)%{_MEASURING} +"), r"\1"),
    (re.compile(r"^(\s*[\w, ]+=\s*)[!%].*"), r"\1[]"),
    (re.compile(r"^(\s*)(?:[!%?]\S.*|! .*|[\w.]+\?\??\s*)$"), r"\1pass"),
]


def parse_cell(source: str) -> tuple[str, ast.Module]:
    """Its text and its tree. No command is run, and a SyntaxError means that Jupyter would give one too."""
    lines = _without_wrapping(re.sub(r"\r\n?", "\n", source)).split("\n")
    while True:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return (text := "\n".join(lines)), ast.parse(text)
        except SyntaxError as error:
            # Only a line that Python stumbles on is touched, so a long text is safe.
            index = min(error.lineno or 1, len(lines)) - 1
            line = lines[index]
            lines[index] = next((old.sub(new, line) for old, new in _REWRITES if old.match(line)), line)
            if lines[index] == line:
                raise


def backslash_advice(error: BaseException) -> str | None:
    """For a Windows path in which a backslash comes before u, U, x or N."""
    if not (isinstance(error, SyntaxError) and "'unicodeescape' codec" in str(error.msg)):
        return None
    return translate(
        'Line {n} has a \\ in a text, which starts a special code. In a path, write / as in "art/ufo.svg".',
        n=error.lineno or 1,
    )


def readable_trees(source: str) -> Iterator[ast.AST]:
    """The cell's tree or, if Python cannot read it, those of the imports and the quoted texts in it."""
    try:
        yield parse_cell(source)[1]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        texts = [text for _, text in re.findall(r"""(["'])([^"'\n]{1,250})\1""", source)]
        for piece in [*re.findall(r"\b(?:from|import) [\w., ]+", source), f"open({texts!r})"]:
            with contextlib.suppress(SyntaxError):
                yield ast.parse(piece)


def _without_wrapping(source: str) -> str:
    if re.match(r"\s*%%", source):
        return re.sub(r"%%.*", "", source, count=1) if re.match(rf"\s*%%{_MEASURING}", source) else ""
    if re.match(r"\s*>>> ", source):
        return re.sub(r"^ *(>>>|\.\.\.)( |$)", "", source, flags=re.MULTILINE)
    if indent := re.match(r"(?:[ \t]*\n)*([ \t]+)\S", source):
        return re.sub(f"^{indent[1]}", "", source, flags=re.MULTILINE)
    return source
