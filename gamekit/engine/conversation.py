"""Runs plain code that uses `print` and `input`, with somebody else's answers and no waiting."""

import contextlib
import re
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from gamekit.engine.errors import EndlessLoop, plain
from gamekit.engine.guard.isolation import Guard, Printer
from gamekit.language import translate

MOST_PRINTED_LETTERS = 200_000
_NUMBER = re.compile(r"(?:(?<!\w)-)?\d+(?:\.\d+)?")


class Utterance(NamedTuple):
    kind: Literal["printed", "question", "answer"]
    text: str


class _Unanswered(BaseException):
    pass


class Conversation:
    """One run. `answer` is given all that was said since the last answer. With None, it stops the program.

    `result` is what was returned. `names` are those that a cell has left.
    """

    def __init__(self, answer: Callable[[str], object]) -> None:
        self.parts: list[Utterance] = []
        self.result: Any = None
        self.names: dict[str, Any] = {}
        self.finished = False
        self._answer = answer
        self._said = [""]
        self._letters = 0

    @property
    def printed(self) -> str:
        return "".join(self._texts("printed"))

    @property
    def numbers(self) -> list[float]:
        """Those that were printed, whatever words stand between them."""
        return [float(each) if "." in each else int(each) for each in _NUMBER.findall(self.printed)]

    @property
    def questions(self) -> list[str]:
        return self._texts("question")

    @property
    def answers(self) -> list[str]:
        return self._texts("answer")

    @property
    def replies(self) -> list[str]:
        """For each answer, all that was said after it, up to and with the next question."""
        return self._said[1:]

    def hold(self, guard: Guard, function: Callable[..., object], values: Sequence[object] = ()) -> None:
        """The program's own errors are raised. What it had said by then is kept."""

        def write(text: str) -> None:
            self._add(Utterance("printed", text))
            if self._letters > MOST_PRINTED_LETTERS:
                sentence = translate("This went on printing, so I stopped it. Does a loop here never end?")
                raise guard.watchdog.abort(plain(EndlessLoop, sentence))

        def ask(prompt: object = "", /) -> str:
            self._add(Utterance("question", str(prompt)))
            try:
                if (answer := self._answer(self._said[-1])) is None:
                    raise _Unanswered
            except (Exception, _Unanswered) as error:
                # Beginners put a bare `except:` around input, in a loop.
                raise guard.watchdog.abort(error) from None
            self.parts.append(Utterance("answer", str(answer)))
            self._said.append("")
            return str(answer)

        with guard, contextlib.redirect_stdout(Printer(write)), contextlib.suppress(_Unanswered):
            outer, guard.ask = guard.ask, ask
            try:
                with contextlib.suppress(SystemExit):
                    self.result = guard.call(function, *values)
                self.finished = True
            finally:
                guard.ask = outer

    def _add(self, part: Utterance) -> None:
        self.parts.append(part)
        self._said[-1] += part.text
        self._letters += len(part.text)

    def _texts(self, kind: str) -> list[str]:
        return [part.text for part in self.parts if part.kind == kind]
