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
from gamekit.notebook.running import file_of_cell
from gamekit.notebook.trees import first_line, function_around, source_around
from gamekit.teaching.mistakes import (  # noqa: F401
    attributes,
    calls,
    controls,
    kit,
    lists,
    names,
    no_effect,
    plain_programs,
    rule_names,
    syntax,
    values,
)
from gamekit.teaching.mistakes.failure import FailedLine, in_general
from gamekit.teaching.mistakes.game_code import GameCode
from gamekit.teaching.mistakes.removed_names import gone_but_used
from gamekit.teaching.mistakes.table import diagnose
from gamekit.teaching.mistakes.value_origins import value_at_fault
from gamekit.teaching.mistakes.wording import setting_around, shortened

MOST_NOTICES = 3
LONGEST_LINE = 300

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
    failure = FailedLine(error, GameCode(rules))
    found = diagnose(error, failure, failure.said)
    sentence = failure.own_words or (found.sentence if found else failure.worded or in_general(failure))
    at_fault = (found.node if found and not failure.own_words else None) or value_at_fault(failure)
    place = _place_of(at_fault) if at_fault else failure.place
    if not place:
        return Mistake(type(error).__name__, sentence, "", "")
    line = linecache.getline(*place[:2]).strip()
    return Mistake(
        type(error).__name__, sentence, _where(place, at_fault), shortened(line, LONGEST_LINE), place
    )


def explain_syntax(error: SyntaxError, source: str) -> str:
    """What is wrong with a cell that Python could not read."""
    found = diagnose(syntax.Unreadable(error, source), error)
    return found.sentence if found else syntax.in_general(error)


def notices(session: Session) -> list[str]:
    """All that is worth knowing about a game and does not stop it."""
    gone = definitions_of(session.rules.namespace).gone
    is_told = isinstance(session.error, NameError) and session.error.name in gone
    return [*session.notices(), *([] if is_told else silent_mistakes_of(session))]


def silent_mistakes_of(session: Session) -> list[str]:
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
        f"{_where(_place_of(node), node)} {sentence}"
        for sentence, node in list(first_seen_at.items())[:MOST_NOTICES]
    ]


def _place_of(node: ast.AST) -> Place:
    function = function_around(node)
    return Place(
        file_of_cell(source_around(node)), first_line(node), function.name if function else "<module>"
    )


def _where(place: Place, node: ast.AST | None) -> str:
    if node is None and not place.function.isidentifier():
        return translate("In line {line}:", line=place.line)
    if node is None or function_around(node):
        return translate("In {function}, line {line} of its cell:", function=place.function, line=place.line)
    return translate("In the cell with {name}, line {line}:", name=setting_around(node), line=place.line)
