"""The commands `gamekit puzzle make`, `print` and `check`."""

import argparse
import os
import sys
import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from gamekit import files
from gamekit.cli.parsing import Commands, add_language
from gamekit.language import translate
from gamekit.wordsearch import limits
from gamekit.wordsearch.board import DIRECTION_NAMES
from gamekit.wordsearch.errors import PuzzleError, PuzzleNotice, notice, quoted
from gamekit.wordsearch.making.directions import DIFFICULTIES
from gamekit.wordsearch.making.generating import generate
from gamekit.wordsearch.making.shapes import SHAPES, parse_size
from gamekit.wordsearch.puzzle import Puzzle
from gamekit.wordsearch.reading.decoding import as_text, read_bytes
from gamekit.wordsearch.reading.lists import read_list
from gamekit.wordsearch.reading.loading import loads
from gamekit.wordsearch.reading.word_list import WordList
from gamekit.wordsearch.remarks import remarks, report_hidden_clues
from gamekit.wordsearch.sheets.printing import PAPERS, worksheet

STANDARD_INPUT = "-"

_Command = Callable[[argparse.Namespace], None]


def add_commands(all_commands: Commands) -> None:
    does = translate("Make, print and check word-search puzzles.")
    commands = all_commands.add_parser("puzzle", help=does, description=does).add_subparsers(
        dest="puzzle_command", required=True, metavar="{make,print,check}"
    )

    def add(name: str, command: _Command, summary: str, source: str, output: str) -> argparse.ArgumentParser:
        parser = commands.add_parser(name, help=summary, description=summary)
        parser.set_defaults(run=partial(_run, command))
        parser.add_argument("source", metavar=source, help=translate("a file, or - for standard input"))
        parser.add_argument(
            "-o",
            "--output",
            metavar=output,
            required=command is not _check,
            help=translate("the file to write"),
        )
        parser.add_argument("--encoding", help=translate("such as windows-1250"))
        parser.add_argument("--force", action="store_true", help=translate("replace that file if it exists"))
        add_language(parser, translate("the language of messages and of the worksheet, such as pl"), False)
        return parser

    make = add("make", _make, translate("Make a puzzle from a word list."), "WORDS", "OUT.json")
    _add_puzzle_options(make.add_argument_group(translate("the puzzle")).add_argument)
    _add_list_options(make.add_argument_group(translate("reading the list")).add_argument)
    sheet = add("print", _print, translate("Make a PDF worksheet, with its key."), "PUZZLE", "OUT.pdf")
    _add_worksheet_options(sheet.add_argument)
    add(
        "check",
        _check,
        translate("Check a puzzle file. With -o, save a repaired copy."),
        "PUZZLE",
        "OUT.json",
    )


def _add_puzzle_options(add: Callable[..., object]) -> None:
    add("--size", metavar="WxH", help=translate("such as 12x10; by default it suits the words"))
    add("--seed", metavar="N", help=translate("the same seed gives the same puzzle"))
    add("--title", default="", metavar="TEXT", help=translate("shown above the grid"))
    add("--difficulty", default="hard", metavar="LEVEL", help=_one_of(DIFFICULTIES, "hard"))
    add("--directions", metavar="LIST", help=translate("any of: {known}", known=", ".join(DIRECTION_NAMES)))
    add(
        "--shape",
        default="rectangle",
        help=translate("{known}, or a text file that has # for each cell", known=", ".join(SHAPES)),
    )
    add("--clues", action="store_true", help=translate("show the clues instead of the words"))
    add("--message", default="", metavar="TEXT", help=translate("hide this in the leftover cells"))
    add("--sample", metavar="N", help=translate("use this many of the words, chosen at random"))
    add("--alphabet", metavar="CODE", help=translate("the language of the words, such as tr"))
    add("--avoid", default="", metavar="LIST", help=translate("more words that must not appear by chance"))


def _add_list_options(add: Callable[..., object]) -> None:
    add("--column", help=translate("the column of words, by name, letter or number; several, as A,C; or all"))
    add("--clue-column", metavar="COLUMN", help=translate("the column of clues, or 0 for none"))
    add("--separator", metavar="MARK", help=translate("what stands between a word and its clue"))
    add("--header", action=argparse.BooleanOptionalAction, help=translate("whether a row names the columns"))
    add("--sheet", help=translate("the sheet of a workbook, by name or by number from 1"))
    rows = {"type": _lines, "action": "extend", "default": [], "metavar": "LINES"}
    add("--keep", **rows, help=translate("use these rows, though they look like headings; such as 1,4"))
    add("--skip", **rows, help=translate("leave these rows out"))


def _lines(text: str) -> list[int | str]:
    return [int(part) if part.isdecimal() else part for part in map(str.strip, text.split(",")) if part]


def _add_worksheet_options(add: Callable[..., object]) -> None:
    add("--paper", default="A4", help=_one_of(PAPERS, "A4"))
    add("--pupils", default=1, metavar="N", help=translate("make a different grid for each of N pupils"))
    add("--seed", default=0, metavar="N", help=translate("another seed gives other grids"))
    add("--clues", action="store_true", help=translate("show the clues instead of the words"))
    add("--no-key", action="store_true", help=translate("leave out the answer key"))


def _one_of(known: Iterable[str], default: str) -> str:
    return translate("one of: {known}; {default} by default", known=", ".join(known), default=default)


def _run(command: _Command, args: argparse.Namespace) -> int:
    """Notices and refusals go to standard error as plain sentences."""
    with warnings.catch_warnings():
        warnings.simplefilter("always", PuzzleNotice)
        warnings.showwarning = lambda message, *_, **__: print(
            translate("Note: {text}", text=message), file=sys.stderr
        )
        try:
            if args.output is not None:
                _check_output(args)
            command(args)
        except (PuzzleError, files.WriteError) as error:
            print(translate("Error: {text}", text=error), file=sys.stderr)
            return 1
    return 0


def _make(args: argparse.Namespace) -> None:
    width, height = parse_size(args.size)
    words = read_list(
        _read(args.source),
        name=args.source,
        column=args.column,
        clue_column=args.clue_column,
        separator=args.separator,
        header=args.header,
        sheet=args.sheet,
        encoding=args.encoding,
        keep=args.keep,
        skip=args.skip,
    )
    _check_rows(args, words)
    entries = words.entries()
    print(f"{words.summary}\n{words.preview}\n")
    puzzle = generate(
        entries,
        width=width,
        height=height,
        seed=args.seed,
        difficulty=args.difficulty,
        directions=args.directions,
        shape=_shape(args.shape),
        title=args.title,
        message=args.message,
        show_clues=args.clues,
        language=args.alphabet,
        sample=args.sample,
        avoid=args.avoid,
    )
    report_hidden_clues(puzzle)
    print(f"{puzzle}\n\n{_summary(puzzle)}\n{translate('Seed: {seed}', seed=puzzle.seed)}")
    _save(args, puzzle.to_json().encode())


def _check_rows(args: argparse.Namespace, words: WordList) -> None:
    known = {key for item in words.items for key in (item.line, item.word)}
    for row in (*args.keep, *args.skip):
        if row not in known:
            raise PuzzleError(
                translate("The list has no row {row}. Give its line's number.", row=quoted(row))
            )


def _print(args: argparse.Namespace) -> None:
    puzzle = loads(_read(args.source), encoding=args.encoding)
    puzzle = replace(puzzle, show_clues=puzzle.show_clues or args.clues)
    _save(args, worksheet(puzzle, paper=args.paper, pupils=args.pupils, key=not args.no_key, seed=args.seed))


def _check(args: argparse.Namespace) -> None:
    puzzle = loads(_read(args.source), encoding=args.encoding)
    for remark in remarks(puzzle):
        notice(remark)
    print(f"{translate('The puzzle can be played.')} {_summary(puzzle)}")
    if args.output is not None:
        _save(args, puzzle.to_json().encode())


def _summary(puzzle: Puzzle) -> str:
    return translate(
        "{size}, {n} word: {words}",
        "{size}, {n} words: {words}",
        n=len(puzzle.words),
        size=f"{puzzle.width}×{puzzle.height}",
        words=", ".join(word.label for word in puzzle.words),
    )


def _shape(name: str) -> str | list[str]:
    if name.lower() in SHAPES or not os.path.exists(name):
        return name
    return as_text(read_bytes(name)).split("\n")


def _read(source: str) -> bytes:
    return sys.stdin.buffer.read(limits.FILE_BYTES + 1) if source == STANDARD_INPUT else read_bytes(source)


def _check_output(args: argparse.Namespace) -> None:
    """Refuse before the work is done, and not after."""
    if args.puzzle_command != "print" and args.output.lower().endswith(".pdf"):
        raise PuzzleError(
            translate("This writes a .json file. For a PDF, give that file to: gamekit puzzle print")
        )
    if not os.path.lexists(args.output):
        return
    # Only a puzzle's repaired copy can stand in for the file that it came from.
    if args.puzzle_command != "check" and os.path.realpath(args.source) == os.path.realpath(args.output):
        raise PuzzleError(
            translate("{name} is the file being read. Choose another name.", name=quoted(args.output))
        )
    if not args.force:
        raise files.name_taken(Path(args.output))


def _save(args: argparse.Namespace, data: bytes) -> None:
    files.save(Path(args.output), data, args.force)
    print(translate("Saved {name}", name=args.output))
