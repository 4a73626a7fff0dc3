"""Plays a league from start to end, prints its table, and writes the race."""

import tempfile
import textwrap
from pathlib import Path

from gamekit import files
from gamekit.classroom.league import referee
from gamekit.classroom.league.entries import entries_in
from gamekit.classroom.league.rules import read_rules
from gamekit.classroom.marking.finding import Finder
from gamekit.export.html_file import html_in_subprocess
from gamekit.export.sandbox.in_deno import DenoSandbox
from gamekit.export.sandbox.kit import PRELOADED, kit_with
from gamekit.language import translate
from gamekit.league.rounds import Standing, as_points, ranked


async def run_league(folder: Path, rules_file: Path, output: Path, force: bool, at_once: int) -> None:
    """Every path must be absolute."""
    rules = await read_rules(rules_file)
    print(translate("The rules are those in {file}", file=rules_file))
    with tempfile.TemporaryDirectory(prefix="gamekit-", ignore_cleanup_errors=True) as scratch:
        entries, notes = entries_in(Finder(Path(scratch), [rules_file]).find(folder), rules, folder)

    def show(done: int) -> None:
        print(referee.progress(done, entries))

    sandbox, seeds = DenoSandbox(kit_with(referee.MODULES)), referee.fresh_seeds(rules.league.rounds)
    await sandbox.prepare([*PRELOADED, *referee.MODULES])
    standings = await referee.play_league(rules, entries, seeds, sandbox, at_once, show)
    print("", *_table(standings), "", *notes, sep="\n")
    files.save(output, await html_in_subprocess(rules.source, rules.race(seeds, standings)), force)
    print(translate("For the race and the table on a projector, open {file}", file=output))


def _table(standings: list[Standing]) -> list[str]:
    lines, width = [], max(len(each.name) for each in standings)
    for place, each in ranked(standings):
        kind = translate("built-in rival") if each.is_rival else ""
        lines.append(f"{place:3}. {each.name:{width}} {as_points(each.score):>7}  {kind}".rstrip())
        lines += [textwrap.indent(fault, " " * 9) for fault in each.faults]
    return lines
