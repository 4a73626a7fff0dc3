"""Takes a game's questions from its page and from cells, and shows their answers."""

from collections import deque
from collections.abc import Callable
from typing import Any

from gamekit.display.inspector.answers import Answers
from gamekit.display.inspector.widget import InspectorWidget
from gamekit.live.session import Session
from gamekit.teaching.tracing.history import PlayedHistory


class Inspector:
    """It never moves the game: the picture of an earlier moment is only laid over it."""

    def __init__(self, session: Session, wake: Callable[[], None]) -> None:
        def receive(message: dict[str, Any]) -> None:
            self._inbox.append(message)
            wake()

        self._session = session
        self._inbox: deque[dict[str, Any]] = deque()
        self._answers: Answers | None = None
        self._opened: dict[str, int] = {}
        self._played: object = None
        self._shown: object = None
        self.widget = InspectorWidget(receive)

    @property
    def is_wanted(self) -> bool:
        """Whether a question has come that does not need it to be open already."""
        return bool(self._session.question) or any("printed" in message for message in [*self._inbox])

    def close(self) -> None:
        if not self.is_wanted:
            self._inbox.clear()
        if self._answers:
            self._answers = None
            self.widget.show(None)

    def show(self) -> None:
        """Call it after each of the game's turns, while it is open."""
        session, stage = self._session, self._session.run.stage
        # An answer outlasts an edit, and the sparks of a game with no clock. The table follows both.
        played = id(stage.given), stage.input_count, "update" in session.rules.functions and stage.tick
        shown = stage.tick, session.run.state.latest_edition
        answers = self._answers
        is_outdated = played != self._played or (shown != self._shown and answers and len(answers.pages) == 1)
        if not answers or is_outdated or session.question:
            answers = self._answers = Answers(PlayedHistory(session), self._opened)
            answers.values()
        elif not self._inbox:
            return
        self._played, self._shown = played, shown
        if session.question:
            self._inbox.append(dict([session.question]))
            session.question = None
        with answers.history.visiting():
            # Whatever goes wrong here is no fault of the game's, which must go on.
            try:
                while self._inbox:
                    self._take(self._inbox.popleft(), answers)
                page = answers.page
            except Exception as error:
                self._inbox.clear()
                answers.say(getattr(error, "sentence", f"{type(error).__name__}: {error}"))
                page = answers.page
            self.widget.show(page)

    def _take(self, message: dict[str, Any], answers: Answers) -> None:
        match message:
            case {"ask": key} if key in answers.links:
                action = answers.links[key]
                answers.links.clear()  # A second press was meant for the page that has just gone.
                action()
            case {"step": int(index)}:
                answers.step_to(index)
            case {"pick": [across, down]}:
                answers.what_is(across, down)
            case {"why": expression}:
                answers.why(expression)
            case {"why_not": line}:
                answers.why_not(line)
            case {"printed": int(from_end)} if from_end < len(self._session.printed):
                line, *later = [*self._session.printed][-1 - from_end :]
                alike = ((each.tick, each.ending) == (line.tick, line.ending) for each in later)
                answers.printed(line, sum(alike))
