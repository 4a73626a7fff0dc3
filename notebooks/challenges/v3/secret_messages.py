"""The checks for the secret messages and the word search robot."""

from collections import Counter
from itertools import product
from string import ascii_uppercase

from gamekit import translate
from gamekit.teaching import Challenges, Trial, brief

challenges = Challenges()

TEXTS = [("AB", 1), ("SPY", 3), ("Spy", 1), ("GO NOW!", 13), ("ZOO", 25), ("KEY", 0)]
PATTERNS = [("SPY", "SPY"), ("XSPY", "SPY"), ("SSPYO", "SPY"), ("SPA", "SPY"), ("XSP", "SPY")]
PATTERNS += [("BANANA", "ANA"), ("BANANA", "A"), ("SOS", "SPY"), ("GO", "AGENT")]
# Wider than tall, so that x and y cannot be mixed up unnoticed.
GRID = ["SPYKC", "OXMEO", "NAPYD", "WBITE"]
STRAIGHT = ["SPY", "NAP", "BITE", "SON", "KEY", "CODE", "MPI"]
DIRECTIONS = [way for way in product([-1, 0, 1], repeat=2) if any(way)]


def caesar(text: str, key: int) -> str:
    turned = ascii_uppercase[key:] + ascii_uppercase[:key]
    return text.upper().translate(str.maketrans(ascii_uppercase, turned))


def is_spelt(rows: list[str], word: str, x: int, y: int, dx: int, dy: int) -> bool:
    grid = {(across, down): letter for down, row in enumerate(rows) for across, letter in enumerate(row)}
    return all(grid.get((x + i * dx, y + i * dy)) == letter for i, letter in enumerate(word))


def returned(value: object) -> str:
    return translate("It returned nothing.") if value is None else brief(value)


def expect_places(trial: Trial, name: str, rows: list[str], words: list[str]) -> None:
    """A tuple is as good as a list."""
    starts = [[x, y, *way] for y, row in enumerate(rows) for x in range(len(row)) for way in DIRECTIONS]
    for word in words:
        right = [start for start in starts if is_spelt(rows, word, *start)] or [[]]
        place = trial.call(name, [*rows], word)
        trial.expect(place in [*right, *map(tuple, right)], brief(right[0]), returned(place))


challenges.predict(
    translate("Three letters on"),
    """
    alphabet = "ABCDEFG"
    letter = "c".upper()
    print(letter)
    place = alphabet.find(letter)
    print(place)
    print(alphabet[place + 3])
    """,
    translate("Which index does A have? So which does C have?"),
)


@challenges.mend(
    translate("Past the end of the alphabet"),
    translate("Z has index 25. What is place for key 3? Which index should it be?"),
    translate("% 26 always gives a number from 0 to 25. Use it on the whole sum: (... + ...) % 26"),
)
def wraps_round(trial: Trial) -> None:
    cases = [("A", 3), ("Z", 3), ("Z", 1), ("Y", 1), ("X", 3), ("N", 13), ("Z", 25), (" ", 3), ("!", 1)]
    trial.cases("shift", caesar, cases)


@challenges.add(
    translate("Encrypt a message"),
    translate("Is challenge 2 solved? Which function moves one letter?"),
    translate("In the loop, set secret to secret + shift(letter, key). Return it after the loop."),
)
def encrypts(trial: Trial) -> None:
    trial.cases("encrypt", caesar, TEXTS)


challenges.predict(
    translate("Look it up"),
    """
    counts = {"A": 2}
    counts["B"] = 1
    counts["A"] = counts["A"] + 1
    print(counts["A"])
    print(counts["B"])
    print("C" in counts)
    """,
    translate("What is kept under A after the third line? Was anything kept under C?"),
)


@challenges.add(
    translate("Count the letters"),
    translate("What must be there before the loop? What is different when you first meet a letter?"),
    translate("Begin with an empty dictionary. In the loop, use an if and an elif, each with in."),
)
def counts_letters(trial: Trial) -> None:
    for text in ["AB", "ABA", "A BA", "BANANA", "ZOO, ZOO!"]:
        right = dict(Counter(filter(str.isalpha, text)))
        counts = trial.call("count_letters", text)
        # Letters that are not in the text may be listed with 0.
        is_right = isinstance(counts, dict) and {k: n for k, n in counts.items() if n != 0} == right
        trial.expect(is_right, brief(right), returned(counts))


@challenges.add(
    translate("Crack the cipher"),
    translate("How did you find the tallest giraffe? Which method gives a letter's index in ALPHABET?"),
    translate("After the loop, work out ALPHABET.find(best) - ALPHABET.find(usual), in brackets. Then % 26."),
)
def cracks(trial: Trial) -> None:
    texts = [("SEE", "E"), ("EEL", "E"), ("WE GO BY THE SEA", "E"), ("BANANA", "A")]
    keys = {(caesar(text, key), usual): key for text, usual in texts for key in [3, 0, 13, 24]}
    trial.cases("crack", lambda *case: keys[case], keys)


@challenges.add(
    translate("Decrypt a message"),
    translate("A letter has moved 3 places. How many more bring it round to where it began?"),
    translate("Call encrypt with another key, and return what it returns."),
)
def decrypts(trial: Trial) -> None:
    cases = [(caesar(text, key), key) for text, key in TEXTS]
    trial.cases("decrypt", lambda secret, key: caesar(secret, -key), cases)


@challenges.add(
    translate("A codebook"),
    translate("How can you ask whether a word is in the codebook? What if it is not?"),
    translate("Build a list. For each word, append codebook[word] or the word itself. Then join the list."),
)
def uses_a_codebook(trial: Trial) -> None:
    book = {"GOLD": "SOUP", "SOUP": "CAT"}
    cases = [(text, book) for text in ["GOLD", "GET GOLD", "SOUP OR GOLD", "A GOLDFISH"]]
    cases += [("A SPY", {"SPY": "FOX"})]
    trial.cases("use_codebook", lambda text, book: " ".join(book.get(w, w) for w in text.split()), cases)


challenges.predict(
    translate("A sliding slice"),
    """
    text = "SPYS"
    for i in range(3):
        print(text[i:i + 2])
    """,
    translate("When i is 0, which indexes does the slice have? And when it is 1?"),
)


@challenges.order(
    translate("How often?"),
    """
    return count
    if text[i:i + len(pattern)] == pattern:
    count = 0
    def count_pattern(text, pattern):
    count = count + 1
    for i in range(len(text)):
    """,
    translate("Which line gives i its value? When should count go up?"),
    translate("Set count before the loop, and return it after the loop, with the same indent as the for."),
)
def counts_a_pattern(trial: Trial) -> None:
    def right(text: str, pattern: str) -> int:
        return sum(text.startswith(pattern, i) for i in range(len(text)))

    trial.cases("count_pattern", right, PATTERNS)


@challenges.add(
    translate("Where is the pattern?"),
    translate("Which lines of challenge 10 can you use again? When can you be sure of -1?"),
    translate("Return i as soon as the slice fits. Return -1 only after the loop."),
)
def finds_a_pattern(trial: Trial) -> None:
    trial.cases("find_pattern", str.find, PATTERNS)
    trial.forbid("find_pattern", "find", "index", because=translate("Write the steps yourself."))


@challenges.add(
    translate("Read a column"),
    translate("Which letter do you need from each row? How did encrypt build its string?"),
    translate("Begin with an empty string. For each row, join row[x] to its end."),
)
def reads_a_column(trial: Trial) -> None:
    cases = [(["AB", "CD"], 1), (["AB", "CD", "EF"], 0), (GRID, 4), (GRID, 2)]
    trial.cases("column", lambda rows, x: "".join(row[x] for row in rows), cases)


@challenges.add(
    translate("The word search robot"),
    translate("Are challenges 11 and 12 solved? What does find_pattern return if the word is not there?"),
    translate("The second loop comes after the first. In it, set y to find_pattern(column(rows, x), word)."),
)
def finds_a_word(trial: Trial) -> None:
    expect_places(trial, "find_word", ["XGO", "ANY"], ["GO", "AN", "XA", "OY"])
    expect_places(trial, "find_word", GRID, [*STRAIGHT, "SPIN"])
    expect_places(trial, "find_word", ["AB", "CD", "GO"], ["GO", "DO"])


@challenges.add(
    translate("A word that you know"),
    translate("With key 1, what does AGENT become? How can you look for that in the secret?"),
    translate("For each key in range(26), search the secret for encrypt(word, key)."),
)
def cracks_by_a_word(trial: Trial) -> None:
    texts = [("SPY", "SPY"), ("AN AGENT HAS A MAP", "AGENT")]
    keys = {(caesar(text, key), word): key for text, word in texts for key in [1, 0, 14, 25]}
    keys["NO LUCK", "SPY"] = -1
    trial.cases("crack_with_word", lambda *case: keys[case], keys)


@challenges.add(
    translate("Is it spelt here?"),
    translate("What does Python do with an index of -1? So what must you test before you read a letter?"),
    translate("For each letter: test that x and y are on the grid, compare, and then move x and y."),
)
def spells_a_word(trial: Trial) -> None:
    cases = [("SPY", 0, 0, 1, 0), ("SPA", 0, 0, 1, 0), ("APY", 0, 0, 1, 0), ("CODE", 4, 0, 0, 1)]
    cases += [("EDOC", 4, 3, 0, -1), ("SXPT", 0, 0, 1, 1), ("KMAW", 3, 0, -1, 1)]
    # Over each edge. An index of -1 would find the letter on the far side.
    cases += [("PSC", 1, 0, -1, 0), ("OSW", 0, 1, 0, -1), ("KCS", 3, 0, 1, 0), ("NWS", 0, 2, 0, 1)]
    trial.cases("spells", is_spelt, [(GRID, *case) for case in cases])


@challenges.add(
    translate("Find it anywhere"),
    translate("Is challenge 15 solved? Which four numbers must you try? Which pair is no direction?"),
    translate("Nest four loops: y, x, dx and dy. Call spells, unless dx and dy are both 0."),
)
def finds_anywhere(trial: Trial) -> None:
    slanting = ["SXPT", "KMAW"]
    words = [*STRAIGHT, *slanting, *(word[::-1] for word in ["BITE", "CODE", *slanting])]
    expect_places(trial, "find_anywhere", GRID, [*words, "SPIN", "SSS"])


challenge = challenges.show
