"""Tells an error in a challenge's check from one in the game that it plays."""

import linecache
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from gamekit.engine.conversation import Conversation
from gamekit.engine.errors import EndlessLoop
from gamekit.engine.rules import Rules
from gamekit.language import translate
from gamekit.teaching.mistakes import explain
from gamekit.teaching.mistakes.failure import said

CHECKS = "challenges"
# What these raise is about the game, even where no line of the pupil's was running.
PLAYING = (
    "gamekit.engine.run",
    "gamekit.engine.guard.isolation",
    "gamekit.engine.rules",
    "gamekit.live.settings",
)
TOOLS = ("Trial", "Headless", "RecordedHeadless", "TextHeadless", "Conversation")


def describe_error(
    error: BaseException, check: Callable[..., object], rules: Rules, only_symptom: bool = False
) -> tuple[str, bool]:
    """What to tell the pupil, and whether no game could have caused it."""
    steps = list(traceback.walk_tb(error.__traceback__))
    in_check = [step for step in steps if step[0].f_globals is getattr(check, "__globals__", None)]
    # A check that is written in a cell has the same names as the code that it calls.
    has_called = any(frame.f_code is Conversation.hold.__code__ for frame, _ in steps)
    in_check = [] if has_called and getattr(check, "__globals__", None) is rules.namespace else in_check
    below = [frame.f_globals for frame, _ in steps[steps.index(in_check[-1]) + 1 :]] if in_check else []
    in_game = any(names is rules.namespace or names.get("__name__") in PLAYING for names in below)
    if in_game or not in_check or getattr(error, "place", None):
        is_endless = isinstance(error, EndlessLoop)
        symptom = translate("It never ended.") if is_endless else f"{type(error).__name__}: {said(error)}"
        return symptom if only_symptom else str(explain(error, rules)), False
    found = _found(error, in_check[-1][0].f_code.co_filename, in_check[-1][1])
    if _is_misuse(error):
        return f"{_not_yours()}\n{found}", True
    sentence = translate("The check could not go on. If your code is right, show this to your teacher.")
    return f"{sentence}\n{found}", False


def broken_checks(error: BaseException) -> str | None:
    """What to tell the pupil, if this error came of importing a file in challenges/."""
    steps = traceback.extract_tb(error.__traceback__)
    places = [(step.filename, step.lineno) for step in steps if step.name == "<module>"]
    places += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
    for file, line in reversed(places):
        if CHECKS in Path(file).parts[-3:-1]:
            return f"{_not_yours()}\n{_found(error, file, line or 1)}"
    return None


def _not_yours() -> str:
    return translate("The mistake is in the check, not in your code. Show this to your teacher.")


def _found(error: BaseException, file: str, line: int) -> str:
    where = translate("{file}, line {line}:", file=Path(file).name, line=line)
    return f"{where} {linecache.getline(file, line).strip()}\n{type(error).__name__}: {error}"


def _is_misuse(error: BaseException) -> bool:
    """A name that Python or the kit lacks, or a wrong call. Any other error may come of the game's values."""
    match error:
        case NameError() | ImportError():
            return True
        case AttributeError():
            return isinstance(error.obj, ModuleType) or type(error.obj).__name__ in TOOLS
        case TypeError():
            return str(error).partition(".")[0] in TOOLS
    return False
