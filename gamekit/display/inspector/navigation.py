"""The pages that lie behind the one on show, and what every answer has: Back, a picture and Line by line."""

from collections.abc import Callable

from gamekit.display.inspector.markup import Links, sentence
from gamekit.display.inspector.stepper import step_body, step_count
from gamekit.display.inspector.widget import Page, Still
from gamekit.engine.shapes import Picture
from gamekit.language import translate
from gamekit.teaching.cards import Markup, tag
from gamekit.teaching.tracing.history import History, Moment, after
from gamekit.teaching.tracing.steps import steps_around


class Navigation:
    """Use it during a visit to the history. `pages` has how to write each one, and its moment."""

    def __init__(self, history: History) -> None:
        self.history, self.links = history, Links()
        self.names = history.run.rules.namespace
        self.pages: list[tuple[Callable[[], Page], Moment]] = []
        self._step = 0

    @property
    def page(self) -> Page:
        self.links.clear()
        write, _ = self.pages[-1]
        # The table is written anew for each moment, and should stay where it was scrolled to.
        return write()._replace(identity=id(write) if self.pages[1:] else 0)

    def open(self, write: Callable[[], Page], moment: Moment | None = None) -> None:
        self.pages.append((write, moment or self.history.now))

    def say(self, text: str) -> None:
        self.open(lambda: Page("answer", self.bar(), sentence(text, "p.lead")))

    def step_to(self, index: int) -> None:
        self._step = index

    def bar(self, *more: Markup | None) -> Markup:
        return tag("span", self.links.button("back", self.pages.pop, "← ", translate("Back")), *more)

    def still(self, moment: Moment) -> Still:
        self.history.go_to(moment)
        self.history.draw(onto=(picture := Picture()))
        label = f"{self.history.seconds:.2f} s" if self.history.is_timed else ""
        return Still(picture, self.history.run.stage, label)

    def steps_button(self, moment: Moment) -> Markup:
        def open_steps() -> None:
            steps, printed = steps_around(self.history, moment)
            self._step = max((n for n, step in enumerate(steps) if step.span <= moment.span), default=0)
            while self._step and steps[self._step].is_return:  # The line went on after a call.
                depth = steps[self._step].depth
                self._step = max((n for n in range(self._step) if steps[n].depth < depth), default=0)
            still = self.still(after(moment))

            def page() -> Page:
                index = min(self._step, len(steps) - 1)
                body = step_body(steps, index, printed, self.names)
                return Page("answer", self.bar(step_count(index, steps)), body, still, (index, len(steps)))

            if steps:
                self.open(page, after(moment))

        return self.links.button("steps", open_steps, translate("Line by line"), kind="pill.main")
