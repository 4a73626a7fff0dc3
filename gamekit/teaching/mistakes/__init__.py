"""Names the cause of a beginner's mistake, in a plain sentence. table.py says how to add one."""

import ast
import linecache
import weakref
from typing import NamedTuple

from gamekit.engine.errors import Place
from gamekit.engine.rules import Rules
from gamekit.language import current_language, translate
from gamekit.live.session import Session
from gamekit.notebook.cells import cells_of
from gamekit.notebook.definitions import definitions_of
from gamekit.notebook.trees import function_around
from gamekit.teaching.mistakes import (  # noqa: F401
    attributes,
    calls,
    controls,
    kit_names,
    lists,
    names,
    no_effect,
    plain_programs,
    rule_names,
    syntax,
    values,
)
from gamekit.teaching.mistakes.failure import Failure, in_general
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.removed_names import gone_but_used
from gamekit.teaching.mistakes.table import diagnose
from gamekit.teaching.mistakes.value_origins import culprit
from gamekit.teaching.mistakes.wording import setting_around

MOST_NOTICES = 3

_noticed: "weakref.WeakKeyDictionary[Session, tuple[object, list[str]]]" = weakref.WeakKeyDictionary()


class Mistake(NamedTuple):
    """`where` and `line` are empty, and `place` is None, when no line of the pupil's is to blame."""

    name: str
    sentence: str
    where: str
    line: str
    place: Place | None = None

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.where, self.line, f"{self.name}: {self.sentence}"]))


def explain(error: BaseException, rules: Rules) -> Mistake:
    """An error in a game's code: the pupil's own line, Python's name for it, and what is wrong."""
    program = GameCode(rules)
    failure = Failure(error, program)
    found = diagnose(error, failure, failure.said)
    sentence = failure.own_words or (found.sentence if found else failure.worded or in_general(failure))
    blamed = (found.node if found and not failure.own_words else None) or culprit(failure)
    place = program.place_of(blamed) if blamed else failure.place
    if not place:
        return Mistake(type(error).__name__, sentence, "", "")
    line = linecache.getline(*place[:2]).strip()
    return Mistake(type(error).__name__, sentence, _where(place, blamed), _shortened(line), place)


def explain_syntax(error: SyntaxError, source: str) -> str:
    """What is wrong with a cell that Python could not read."""
    found = diagnose(syntax.Unreadable(error, source), error)
    return found.sentence if found else syntax.in_general(error)


def notices(session: Session) -> list[str]:
    """All that is worth knowing about a game and does not stop it."""
    gone = definitions_of(session.rules.namespace).gone
    is_told = isinstance(session.error, NameError) and session.error.name in gone
    return [*session.notices(), *([] if is_told else slips(session))]


def slips(session: Session) -> list[str]:
    """The lines that cannot do what was meant. It is cheap until the code changes."""
    rules = session.rules
    # Nothing in here refers to the game, which would then never be freed.
    edition = (
        current_language(),
        len(rules.namespace),
        [cell.source for cell in cells_of(rules.namespace).values()],
        [getattr(function, "__code__", None) for function in rules.functions.values()],
    )
    if session not in _noticed or _noticed[session][0] != edition:
        _noticed[session] = (
            edition,
            gone_but_used(rules.namespace)[:MOST_NOTICES] or _about_the_code(GameCode(rules)),
        )
    return _noticed[session][1]


def _about_the_code(program: GameCode) -> list[str]:
    first_seen_at: dict[str, ast.AST] = {}
    for node in (*program.nodes, *program.unused_functions()):
        if found := diagnose(node, program):
            first_seen_at.setdefault(found.sentence, found.node or node)
    return [
        f"{_where(program.place_of(node), node)} {sentence}"
        for sentence, node in list(first_seen_at.items())[:MOST_NOTICES]
    ]


def _where(place: Place, node: ast.AST | None) -> str:
    if node is None and not place.function.isidentifier():
        return translate("In line {line}:", line=place.line)
    if node is None or function_around(node):
        return translate("In {function}, line {line} of its cell:", function=place.function, line=place.line)
    return translate("In the cell with {name}, line {line}:", name=setting_around(node), line=place.line)


def _shortened(line: str) -> str:
    return line if len(line) <= 300 else line[:300] + "…"
