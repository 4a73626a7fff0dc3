"""Lists that can be read in two ways. The teacher is asked which, and answers with a column or separator."""

import re
from collections import Counter

from gamekit.language import translate
from gamekit.wordsearch.errors import PuzzleError, quoted
from gamekit.wordsearch.reading.tables import NEXT_LINE

_SEPARATOR = re.compile(r"[\t;|,=:#—]| [-–]")
_SIGN = re.compile(r"(?<=[^\W\d_]) ?([^\w\s'’‘ʼ.,;()\[\]]+|_+) ?(?=[^\W\d_])")
_LINES_LOOKED_AT = 200


def clues_on_their_own_lines(text: str) -> PuzzleError | None:
    """Whether the lines go in twos: by the empty lines between, or as the second of each has more words."""
    blocks = [block.split("\n") for block in re.split(r"\n\s*\n", text.strip(), maxsplit=_LINES_LOOKED_AT)]
    lines = [line for block in blocks for line in block if line.strip()][:_LINES_LOOKED_AT]
    # A title may come first.
    for start in (0, 1):
        pairs = list(zip(lines[start::2], lines[start + 1 :: 2], strict=False))
        if len(pairs) < 2 or 4 * sum(bool(_SEPARATOR.search(word)) for word, _ in pairs) > len(pairs):
            continue
        longer = [_length(clue) for word, clue in pairs if _length(clue) > _length(word)]
        in_twos = {len(block) for block in blocks[start:_LINES_LOOKED_AT]} == {2}
        # "ice cream" and "hot dog" may come second by chance.
        if in_twos or (4 * len(longer) >= 3 * len(pairs) and sum(longer) > 4):
            cause = translate(
                "Every second line may be a clue, as {clue} is under {word}. "
                "If so, give the separator {mark}. If they are all words, choose column A.",
                word=quoted(pairs[0][0]),
                clue=quoted(pairs[0][1]),
                mark=quoted(NEXT_LINE),
            )
            return PuzzleError(cause, f"--separator {NEXT_LINE}, --column A")
    return None


def unknown_separator(words: list[str]) -> PuzzleError | None:
    """Whether one sign stands inside over three quarters of the words of a list that has no clues."""
    signs = Counter(sign for word in words for sign in set(_SIGN.findall(word)))
    for sign, count in signs.most_common(1):
        if count > 1 and 4 * count > 3 * len(words):
            cause = translate(
                "Most lines have {mark} inside, as in {word}. If a clue follows, give it as the separator. "
                "If it is part of the words, choose column A.",
                mark=quoted(sign),
                word=quoted(next(word for word in words if sign in word)),
            )
            return PuzzleError(cause, "--separator, --column A")
    return None


def categories(pairs: list[tuple[str, str]], columns: str) -> PuzzleError | None:
    """Whether most words come again with another clue, as the names of groups do."""
    rows = Counter(word for word, clue in dict.fromkeys(pairs) if word and clue)
    if len(pairs) < 3 or 2 * sum(count for count in rows.values() if count > 1) <= rows.total():
        return None
    cause = translate(
        "{word} is in several rows, so it may name a group. Choose the column of words: {known}.",
        word=quoted(rows.most_common(1)[0][0]),
        known=columns,
    )
    return PuzzleError(cause, "--column")


def _length(line: str) -> int:
    return sum(any(map(str.isalpha, part)) for part in line.split())
