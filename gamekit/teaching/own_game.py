"""The lesson's own game is what counts, on the page and in marking, whatever order the cells ran in."""

import dataclasses

from gamekit.engine.errors import EndlessLoop
from gamekit.language import translate
from gamekit.notebook.cells import Names
from gamekit.notebook.definitions import definitions_of
from gamekit.teaching.challenges import Challenges, Verdict, game_and_rules

# Each costs one more run of the check.
MOST_OVERRIDDEN_CELLS = 4


def check_own_game(
    challenges: Challenges, number: int, names: Names, may_play: bool = True
) -> Verdict | None:
    """The verdict on a notebook whose cells ran through `gamekit.notebook.cells`. None if it needs a game.

    Where two cells define one name, an answer in either counts. So none is lost to an unedited copy of its
    cell, to `for RADIUS in ...`, or to a second game's settings.
    """
    verdict, rules = challenges.check(number, names, may_play), game_and_rules(names)[1]
    if verdict.waits:
        return None
    if verdict.passed or verdict.error in (EndlessLoop, MemoryError) or verdict.challenge.exercise:
        return verdict
    cells = [*definitions_of(names).overridden()]
    used = rules.names_used_by(rules.functions) | verdict.names_read if cells else set()
    cells = [cell for cell in cells if used & cell.keys()][:MOST_OVERRIDDEN_CELLS]
    together = {name: value for cell in reversed(cells) for name, value in cell.items()}
    for definitions in [*cells, together] if len(cells) > 1 else cells:
        with rules.standing_in(definitions):
            other = challenges.check(number, names, may_play)
        if other.passed:
            note = translate(
                "Two cells define {names}. The game plays with the one that ran last, so keep only one.",
                names=", ".join(name for name in definitions if name in used),
            )
            return dataclasses.replace(other, note=note)
    return verdict
