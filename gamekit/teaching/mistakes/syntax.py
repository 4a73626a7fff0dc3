"""Cells that Python cannot read.

Each version of Python words these errors in its own way, so the cell's text is looked at instead.
A guess is checked by making the change, and seeing whether Python then gets past that line.
"""

import ast
import itertools
import keyword
import re
import warnings

from gamekit.engine.errors import nearest
from gamekit.language import translate
from gamekit.notebook.magics import backslash_advice
from gamekit.teaching.mistakes.table import Advice, recognises

OPENERS = ("if", "elif", "else", "for", "while", "def", "class", "try", "except", "finally", "with")
TEXT_OR_COMMENT = re.compile(
    r'''(?s:""".*?"""|\'\'\'.*?\'\'\')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*'''
)
PAIRS = {"(": ")", "[": "]", "{": "}"}
MOST_TRIES = 40


class Unreadable:
    """`lines` have their comments blanked and the insides of their texts filled with x."""

    def __init__(self, error: SyntaxError, source: str) -> None:
        self.lines = TEXT_OR_COMMENT.sub(_blanked, source).split("\n")
        self.number = min(max(1, error.lineno or 1), len(self.lines))
        self.line = self.lines[self.number - 1].rstrip()
        self.first_word = re.split(r"\W", self.line.strip())[0]
        self.above = "".join(self.lines[: self.number - 1]).rstrip()

    def is_in_brackets(self, column: int = 0) -> bool:
        before = self.above + self.line[:column]
        return sum(map(before.count, PAIRS)) > sum(map(before.count, PAIRS.values()))

    def is_mended_by(self, line: str, number: int | None = None) -> bool:
        """Whether Python gets further with `line` in place of the one that it blames, or of another."""
        number = number or self.number
        lines = [*self.lines[: number - 1], line, *self.lines[number:]]
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                ast.parse("\n".join(lines))
        except SyntaxError as error:
            return lines != self.lines and (error.lineno or 0) > self.number
        return lines != self.lines

    def mend(self, pattern: str, new: str) -> re.Match[str] | None:
        """The first match of `pattern` which, once replaced, lets Python read the line."""
        for found in list(re.finditer(pattern, self.line))[:MOST_TRIES]:
            if self.is_mended_by(self.line[: found.start()] + found.expand(new) + self.line[found.end() :]):
                return found
        return None


def _blanked(found: re.Match[str]) -> str:
    text = found[0]
    if text.startswith("#"):
        return ""
    mark = text[:3] if text[:3] in ('"""', "'''") and len(text) > 5 else text[0]
    return mark + re.sub(r"[^\n]", "x", text[len(mark) : -len(mark)]) + mark


def in_general(error: SyntaxError) -> str:
    return translate(
        "Python cannot read line {n}. Look for a missing or extra sign there.", n=error.lineno or 1
    )


@recognises(Unreadable)
def _indentation(cell: Unreadable, error: SyntaxError) -> Advice:
    if not isinstance(error, IndentationError):
        return
    n = cell.number
    if isinstance(error, TabError):
        yield translate("Line {n} mixes tabs and spaces at its start. Delete them, and type spaces.", n=n)
    above = [(number, line) for number, line in enumerate(cell.lines[: n - 1], 1) if line.strip()]
    if cell.line.endswith(":") and not "".join(cell.lines[n:]).strip() and "expected" in error.msg.split():
        above.append((n, cell.line))
    if above and above[-1][1].rstrip().endswith(":") and _indent(cell.line) <= _indent(above[-1][1]):
        yield translate(
            "Line {n} ends with a colon, so the next line needs 4 more spaces at its start.", n=above[-1][0]
        )
    # Python takes a block's first line as the measure, and so blames a later line when that one is out.
    for (_, opener), (number, line) in reversed(list(itertools.pairwise(above))):
        wanted = _indent(opener) + 4
        is_odd = opener.rstrip().endswith(":") and _indent(line) != wanted == _indent(cell.line)
        if is_odd and cell.is_mended_by(" " * wanted + line.lstrip(), number):
            yield _spaces(number, _indent(line), wanted)
    levels = sorted(
        {0, *(_indent(line) for _, line in above)},
        key=lambda level: (abs(level - _indent(cell.line)), -level),
    )
    mending = next((level for level in levels if cell.is_mended_by(" " * level + cell.line.lstrip())), None)
    yield _spaces(n, _indent(cell.line), levels[0] if mending is None else mending)


def _indent(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())


def _spaces(n: int, found: int, wanted: int) -> str:
    return translate(
        "Line {n} starts in the wrong place. Spaces at its start: {found}. It needs {wanted}.",
        n=n,
        found=found,
        wanted=wanted,
    )


@recognises(Unreadable)
def _texts_and_odd_signs(cell: Unreadable, error: SyntaxError) -> Advice:
    if advice := backslash_advice(error):
        yield advice
    if re.search("[“”„‘’]", cell.line):
        yield translate('Line {n} has curly quotes. Type straight ones: "', n=cell.number)
    if re.search(r"[\"']", TEXT_OR_COMMENT.sub("", "\n".join(cell.lines))) and "unterminated" in error.msg:
        yield translate(
            "Line {n} has a text with no end. It needs the same quote mark on both sides.", n=cell.number
        )
    if odd := re.search(r"[^\w\t -~]", cell.line):
        yield translate(
            "Line {n} has a sign that Python does not know: {sign}. Delete it, and type it again.",
            n=cell.number,
            sign=ascii(odd[0])[1:-1] if not odd[0].isprintable() else odd[0],
        )


@recognises(Unreadable)
def _brackets(cell: Unreadable, error: SyntaxError) -> Advice:
    opened: list[tuple[str, int]] = []
    for n, line in enumerate(cell.lines, 1):
        for sign in re.findall(r"[][(){}]", line):
            if sign in PAIRS:
                opened.append((sign, n))
            elif not opened:
                if n <= cell.number:
                    yield translate("Line {n} has a {sign} too many.", n=n, sign=sign)
                return
            elif PAIRS[opened[-1][0]] == sign:
                opened.pop()
            else:
                yield _never_closed(*opened[-1])
    if opened and opened[-1][1] <= cell.number:
        yield _never_closed(*opened[-1])


def _never_closed(sign: str, n: int) -> str:
    return translate("Line {n} opens a {sign}, but its {end} is missing.", n=n, sign=sign, end=PAIRS[sign])


@recognises(Unreadable)
def _words_with_no_quotes(cell: Unreadable, error: SyntaxError) -> Advice:
    found = cell.mend(r"(?:^|(?<=[,(\[])) *([^\W\d]\w*(?: +\w+)*[!?.]*) *(?:,|(?=[)\]])|$)", '"x",')
    if found and cell.is_in_brackets(found.start()):
        words = found[1]
        is_sentence = words[-1] in "!?" or (words.split()[0].istitle() and not words.isupper())
        if is_sentence or (found[0] == cell.line and cell.above.endswith(('",', "',"))):
            yield translate("Line {n}: text needs quotes, like {code}", n=cell.number, code=f'"{words}"')


@recognises(Unreadable)
def _wrong_sign(cell: Unreadable, error: SyntaxError) -> Advice:
    n, first = cell.number, cell.first_word
    if first in OPENERS and cell.mend(r";?$", ":"):
        yield translate("Line {n} needs a colon (:) at its end.", n=n)
    if first in ("if", "elif", "while") and cell.mend(r"(?<![=!<>])=(?![=<>])", "=="):
        yield translate("Line {n}: to compare, write == and not =.", n=n)
    if first not in OPENERS and cell.mend(r"^(\s*[\w.]+ *=) =", r"\1"):
        yield translate("Line {n}: change “{old}” to “{new}”.", n=n, old="= =", new="=")
    for pattern, new in (
        ("=>|> =", ">="), ("=<|< =", "<="), ("<>|=!|! =", "!="), ("===|= =", "=="), ("&&", " and "),
        (r"\|\|", " or "), (r"\+\+", " += 1"), ("--", " -= 1"), (r"\+ =", "+="), ("- =", "-="),
        ("!(?!=)", " not "), (r"else if|elseif|elsif|else(?= +\w)", "elif"), ("function", "def"),
        (r"^\s*//", "#"),
    ):  # fmt: skip
        if found := cell.mend(pattern, new):
            yield translate(
                "Line {n}: change “{old}” to “{new}”.", n=n, new=new.strip(), old=found[0].strip()
            )
    if cell.mend(r"(?<=def )\s*\w+(?=\s*:)", r"\g<0>()"):
        yield translate("Line {n}: a def needs ( ) after its name, like def start(world):", n=n)
    if cell.mend(r"\w+\(.*\):$", r"def \g<0>") and first not in OPENERS and not _indent(cell.line):
        yield translate("Line {n} needs def at its start.", n=n)
    if cell.mend(r"\b(and|or) +(?=[<>=!])", r"\1 x "):
        yield translate("Line {n}: each comparison needs its own name, like x > 1 and x < 9.", n=n)
    if found := cell.mend(r"\b(if|elif|while|for|def|class|import|from|and|or|in|not)(?=\w)", r"\1 "):
        yield translate("Line {n} needs a space after {word}.", n=n, word=found[1])
    if cell.mend(":$", ""):
        yield translate("Line {n} should not end with a colon.", n=n)


@recognises(Unreadable)
def _wrong_word(cell: Unreadable, error: SyntaxError) -> Advice:
    n, first = cell.number, cell.first_word
    meant = first.lower() if keyword.iskeyword(first.lower()) else nearest(first, keyword.kwlist, cutoff=0.6)
    if meant and first != meant and cell.mend(rf"\b{first}\b", meant):
        yield translate("Line {n}: change “{old}” to “{new}”.", n=n, new=meant, old=first)
    if first in ("else", "elif") and cell.mend(r"el(se|if)", "if 1" if first == "else" else "if"):
        yield translate("Line {n}: {word} must start right under its if.", n=n, word=first)
    if "outside" in error.msg or "in loop" in error.msg:
        yield translate(
            "Line {n}: {word} is not inside its def or loop. Check the spaces at its start.", n=n, word=first
        )
    if found := cell.mend(rf"\b({'|'.join(keyword.kwlist)})\b(?= *[-+]?=[^=])", "x"):
        yield translate(
            "Line {n}: Python keeps the word {word} for itself. Choose another name.", n=n, word=found[0]
        )
    if found := cell.mend(r"(?<=\d)(?=[a-zA-Z_(])", "*"):
        yield translate("Line {n}: a name cannot start with a digit. To multiply, write *.", n=n)
    is_in_brackets = cell.is_in_brackets()
    if not (is_in_brackets or "=" in cell.line or first == "print") and cell.mend(r"^( *[\w.]+) +", r"\1 = "):
        yield translate("Line {n} needs an = after the name.", n=n)
    # Outside brackets, a comma would make a pair of them.
    beside_text = re.match(r"\s*(return |[\w.]+ *\+?=)", cell.line) and cell.mend(
        r"(?<=[\"']) *(?=[\w{])|(?<=\)) *(?=f?[\"'])", " + "
    )
    if beside_text and not cell.is_in_brackets(beside_text.start()):
        yield translate(
            "Line {n} has a value outside the quotes. Put it inside them, in curly brackets, "
            "with f before the first quote.",
            n=n,
        )
    if (is_in_brackets or re.search(r"[,(\[{]", cell.line)) and cell.mend(
        r"(?<=[\w\"')\]}])(?: +(?=[-\w\"'(\[{])|$)", ", "
    ):
        yield translate("Line {n} needs a comma between two values.", n=n)
    if cell.mend(r"(?<=\w) +(?=\w)", "_") and ("=" in cell.line or first == "def"):
        yield translate("Line {n}: a name cannot have a space in it. Use _ instead.", n=n)
    if "positional argument follows" in error.msg:
        yield translate("Line {n}: after one name=value, each value needs its name, like click=click.", n=n)
