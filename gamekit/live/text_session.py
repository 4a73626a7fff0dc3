"""A function that uses `print` and `input`, as a game. Each answer runs it again from its first line."""

import random
from collections.abc import Mapping

from gamekit.engine.conversation import Conversation
from gamekit.engine.drawing.transcript import draw_transcript, rows_of
from gamekit.engine.guard.isolation import running_guard
from gamekit.engine.history.state import leaving_no_trace
from gamekit.engine.inputs import Input
from gamekit.engine.rules import PROGRAM, Rule
from gamekit.engine.world import World
from gamekit.live.following import LiveRules
from gamekit.live.session import Session


class TextRules(LiveRules):
    def __init__(self, home: str | None, program: Rule) -> None:
        super().__init__(home, **{PROGRAM: program}, start=self._start, draw=draw_transcript)

    def forgotten(self) -> list[str]:
        return []

    def _start(self, world: World) -> None:
        world.answers, world.questions, world.printed = (), (), ""
        self._run_program(world)

    def _take_answer(self, world: World, text: str) -> None:
        world.answers += (text,)
        self._run_program(world)
        # Each answer takes one tick, so that Rewind steps from one to the next.
        world.after(0, lambda world: None)

    def _run_program(self, world: World) -> None:
        answers = iter(world.answers)
        run = Conversation(lambda _said: next(answers, None))
        as_seeded = random.getstate()
        try:
            with leaving_no_trace(self):
                run.hold(running_guard(), self.functions[PROGRAM])
        except BaseException:
            print(run.printed.removeprefix(world.printed), end="")  # It may be the clue.
            raise
        random.setstate(as_seeded)
        world.questions, world.printed, world.finished = tuple(run.questions), run.printed, run.finished
        world.rows, world.scrolled = rows_of(run.parts), 0
        if not run.finished:
            world.ask(run.questions[-1], self._take_answer)


class TextSession(Session):
    @property
    def stopped_by(self) -> None:
        """A check types answers of its own, so the player's are no reason for it to wait."""

    def _go_on_after_edit(self, names: Mapping[str, object], was_stopped: bool) -> None:
        """The new code gets the same answers. One that it fails on is dropped, if its question is new."""
        timeline, world = self.timeline, self.run.world
        failed = [timeline.failed_input.text] if timeline.error and timeline.failed_input else []
        answers = [*getattr(world, "answers", ()), *failed]
        given = list(zip(getattr(world, "questions", ()), answers, strict=False))
        self.printed.clear()
        timeline.begin()
        timeline.forget_past()
        for question, answer in given:
            if timeline.error or world.finished:
                break
            timeline.apply(Input("answer", text=answer))
            if timeline.error and world.questions[-1] != question:
                timeline.error = timeline.failed_input = None
                break
            timeline.go_to(timeline.tick + 1)
        self.remember_world()
