"""The page of one step: its line, marked, with the variables beside it."""

import asyncio
import itertools
from collections.abc import Sequence

from gamekit.display.inspector.markup import listing
from gamekit.display.inspector.widget import InspectorWidget, Page, Still
from gamekit.display.widgets import show_in_this_cell
from gamekit.engine.shapes import Picture
from gamekit.engine.stage import Stage
from gamekit.language import translate
from gamekit.notebook.cells import Names
from gamekit.teaching.cards import Markup, tag
from gamekit.teaching.mistakes import Mistake
from gamekit.teaching.tracing.steps import PICTURE_SIZE, Step, StepThrough
from gamekit.teaching.tracing.values import as_text, is_data

MOST_LETTERS_PRINTED = 2000
MOST_ITEMS_SHOWN = 30


def step_body(steps: Sequence[Step], index: int, printed: str, names: Names, *more: Markup | None) -> Markup:
    step = steps[index]
    same_call = itertools.takewhile(lambda each: each.depth >= step.depth, reversed(steps[:index]))
    earlier = next(
        (each for each in same_call if each.function is step.function and each.depth == step.depth), step
    )
    before = _texts(earlier)
    rows = [
        tag("tr" if before.get(name) == text else "tr.changed", tag("th", name), tag("td", text))
        for name, text in _texts(step).items()
    ]
    ending = translate("gives back {value}", value=step.returned) if step.returned else translate("done")
    mark = "failed" if step.error else "done" if step.is_return else "marked"
    notes = {step.statement: [tag("span.outcome", ending)]} if step.is_return else {}
    output = printed[max(0, step.printed - MOST_LETTERS_PRINTED) : step.printed]
    return tag(
        "div.stepper",
        tag("div.listing", listing(step.function, names, {step.statement: mark}, notes)),
        tag(
            "div.variables",
            _mistake(step.error) if step.error else None,
            *more,
            tag("table", *rows),
            tag("div.output", tag("pre", output), aria_label=translate("Printed")) if output else None,
        ),
    )


def step_count(index: int, steps: Sequence[Step]) -> Markup:
    return tag("span.position", f"{index + 1} / {len(steps)}")


def show_steps(call: StepThrough) -> None:
    """In the running cell."""

    def show(index: int) -> None:
        picture = call.picture(index)
        still = Still(picture, Stage(*PICTURE_SIZE, 0)) if isinstance(picture, Picture) else None
        fault = _mistake(picture) if isinstance(picture, Mistake) else None
        body = step_body(call.shown, index, call.printed, call.namespace, fault)
        widget.show(Page("call", step_count(index, call.shown), body, still, (index, len(call.shown))))

    loop = asyncio.get_running_loop()
    widget = InspectorWidget(lambda message: loop.call_soon_threadsafe(show, message["step"]))  # type: ignore[arg-type]
    show(len(call.shown) - 1 if call.error else 0)
    show_in_this_cell(widget)


def _texts(step: Step) -> dict[str, str]:
    return {
        name: as_text(value, 200, MOST_ITEMS_SHOWN) for name, value in step.values.items() if is_data(value)
    }


def _mistake(mistake: Mistake) -> Markup:
    return tag(
        "div.fault", tag("strong", mistake.name), " ", mistake.where, " ", mistake.sentence, role="alert"
    )
