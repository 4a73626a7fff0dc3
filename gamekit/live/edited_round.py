"""A round that was edited while it was being played, and so may hold what the old `start` made."""

from collections.abc import Mapping
from types import FrameType

from gamekit.engine.history.timeline import Timeline, attempt
from gamekit.live.replaying import played_again
from gamekit.notebook.names import global_names

MOST_SECONDS_TO_FIND_THE_CAUSE = 1


class EditedRound:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline, self._run = timeline, timeline.run
        self._beginning = self._run.stage.given
        self._awaited: dict[str, set[str]] = {}
        self._as_it_began: dict[str, bytes | None] = {}
        self._edited_at, self._was_stopped = 0, False
        self._examined: BaseException | None = None

    @property
    def is_on(self) -> bool:
        return self._run.stage.given is self._beginning

    @property
    def waiting(self) -> list[str]:
        """An edit waits until each function through which `start` uses it has run again."""
        return sorted(name for name, functions in self._awaited.items() if functions and self.is_on)

    def note_edit(self, for_start: Mapping[str, tuple[bytes | None, bytes]], was_stopped: bool) -> None:
        """Each name that `start` uses has its fingerprints before, if that is known, and after."""
        self._edited_at, self._was_stopped = self._timeline.tick, was_stopped
        functions = self._run.rules.reach_of(["start"]).functions
        for name, (before, after) in for_start.items():
            if not self._awaited.get(name):
                self._as_it_began[name] = before
            users = {each.__name__ for each in functions if name in global_names(each.__code__)}
            if any(each.__name__ == name for each in functions):
                users = {name}
            self._awaited[name] = set() if after == self._as_it_began[name] else users

    def hear(self, frame: FrameType, event: str, _argument: object) -> None:
        """For `Timeline.listener`."""
        if event == "call" and frame.f_globals is self._run.rules.namespace and not _is_drawing(frame):
            for functions in self._awaited.values():
                functions.discard(frame.f_code.co_name)

    def is_outdated(self) -> bool:
        """Whether it has stopped with an error that the same moves would not meet in a new round."""
        timeline, error = self._timeline, self._timeline.error
        if error is None or error is self._examined or not self.is_on:
            return False
        self._examined = error
        # A replay under new rules may miss a true fault by chance, so only likely cases are tried.
        is_at_once = self._was_stopped or timeline.tick <= self._edited_at + 1
        if not (is_at_once or isinstance(error, AttributeError | KeyError)):
            return False
        if fault := attempt(self._play_past, error):
            timeline.error = self._examined = fault  # That is the one to mend.
        return fault is None

    def _play_past(self, error: BaseException) -> None:
        with played_again(self._run, self._run.this_round(), MOST_SECONDS_TO_FIND_THE_CAUSE) as run:
            run.picture()
            if act := self._timeline.failed_input:
                run.apply(act)
            else:
                run.step()
            run.picture()
            is_in_world = isinstance(error, AttributeError) and error.obj is self._run.world
            if is_in_world and not hasattr(run.world, str(getattr(error, "name", ""))):
                raise error


def _is_drawing(frame: FrameType | None) -> bool:
    """A click draws, to find the buttons."""
    while frame and frame.f_code.co_name != "draw":
        frame = frame.f_back
    return frame is not None
