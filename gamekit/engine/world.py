"""The `world` that every rule is given."""

import copy
import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, TypeVar

from gamekit.engine.errors import plain
from gamekit.engine.images import ImageFile, load_image
from gamekit.engine.palette import PAPER, SUN
from gamekit.engine.screen import as_action
from gamekit.engine.stage import SECONDS_PER_TICK, Backstage, Dialog, Effect, Message, Output, Stage, ticks
from gamekit.engine.values import Color, css_color, number, rounded, words
from gamekit.language import translate

Value = TypeVar("Value")
ImagePath: TypeAlias = str | os.PathLike[str] | None

EFFECT_SECONDS = 0.7
MOST_EFFECTS = 30
DIALOG_GUARD_SECONDS = 1.0


class FromStage(Generic[Value]):
    """Like a property, except that a pupil's attribute of the same name simply replaces it."""

    def __init__(self, read: Callable[[Stage], Value]) -> None:
        self._read = read

    def __get__(self, world: "World | None", owner: type) -> Any:
        return self if world is None else self._read(world._backstage.stage)


class World:
    """Everything that a game remembers. Give it any attribute you like: world.score = 0"""

    __slots__ = ("__dict__", "_backstage")

    width = FromStage(lambda stage: stage.width)
    height = FromStage(lambda stage: stage.height)
    time = FromStage(lambda stage: (stage.tick - stage.round_began) * SECONDS_PER_TICK)
    keys = FromStage(lambda stage: stage.keys)

    def __init__(self, backstage: Backstage) -> None:
        self._backstage = backstage

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...

    def __repr__(self) -> str:
        return f"World({', '.join(f'{name}={value}' for name, value in describe(self).items())})"

    def say(
        self, text: object, seconds: float = 1.5, *,
        y: float | None = None, background: ImagePath = None, icon: ImagePath = None,
    ) -> None:  # fmt: skip
        """Show a passing message, in place of the last one. Play goes on behind it."""
        stage = self._backstage.stage
        text, earlier = words(text), stage.message
        # Said on every tick, a message should stay up, not fade in for ever.
        begins = earlier.begins if earlier and earlier.text == text else stage.tick
        ends = stage.tick + max(1, ticks(number(seconds, "seconds")))
        y = stage.height / 4 if y is None else number(y, "y")
        stage.message = Message(begins, ends, text, y, _image(background), _image(icon))
        stage.last_announcement = max(stage.last_announcement, begins)

    def pop(self, x: float, y: float, color: Color = SUN, text: object = "") -> None:
        """A burst of sparks at (x, y), with `text` floating up from it."""
        self._add_effect("pop", x, y, color, text)

    def ripple(self, x: float, y: float, color: Color = PAPER) -> None:
        """A ring that spreads from (x, y) and fades."""
        self._add_effect("ripple", x, y, color, "")

    def finish(
        self, text: object = None, details: object = "", *,
        buttons: Mapping[str, object] | None = None, background: ImagePath = None, icon: ImagePath = None,
    ) -> None:  # fmt: skip
        """End the round with a dialog, and report the event "finish". Its button starts a new round.

        `buttons` replaces RESTART. It maps each label to what happens just after `start`: None,
        a function of the world, or a tuple of a function and more values to give it.
        """
        stage = self._backstage.stage
        if stage.dialog:
            return
        text = translate("Game over") if text is None else words(text)
        choices = tuple(
            (words(label), None if action is None else as_action(action))
            for label, action in (buttons or {translate("RESTART"): None}).items()
        )
        armed = stage.tick + ticks(DIALOG_GUARD_SECONDS)
        stage.dialog = Dialog(
            stage.tick, armed, text, words(details), choices, _image(background), _image(icon)
        )
        stage.last_announcement = stage.tick
        self._backstage.outputs.append(Output(stage.tick, "event", "finish", (text,)))

    def report(self, event: str, *values: object) -> None:
        """Tell the functions given to `game.on(event, ...)`. Each is called once, with `values`."""
        self._backstage.outputs.append(
            Output(self._backstage.stage.tick, "event", event, tuple(map(_as_it_is_now, values)))
        )

    def _add_effect(
        self, kind: Literal["pop", "ripple"], x: float, y: float, color: Color, text: object
    ) -> None:
        stage = self._backstage.stage
        span = stage.tick, stage.tick + ticks(EFFECT_SECONDS)
        effect = Effect(kind, *span, number(x, "x"), number(y, "y"), css_color(color), words(text))
        stage.effects = (*stage.effects, effect)[-MOST_EFFECTS:]


class WorldInDraw(World):
    """What a World turns into while `draw` runs, so that a change is caught on the line that makes it."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> None:
        raise changed_in_draw(name)

    def __delattr__(self, name: str) -> None:
        raise changed_in_draw(name)

    def _refuse(self, *values: object, **options: object) -> None:
        sentence = translate("draw only paints. Use this in update or click instead.")
        raise plain(RuntimeError, sentence)

    say = pop = ripple = finish = report = _refuse


def changed_in_draw(name: str) -> RuntimeError:
    sentence = translate("draw may only look at world.{name}. Change it in update or click.", name=name)
    return plain(RuntimeError, sentence)


def describe(world: World) -> dict[str, str]:
    """Each attribute, with its value in short."""
    return {name: rounded(value) for name, value in vars(world).items()}


def _image(path: ImagePath) -> ImageFile | None:
    return None if path is None else load_image(path)


def _as_it_is_now(value: object) -> object:
    """An event is delivered a moment later, when a list in it may have changed."""
    return copy.deepcopy(value) if isinstance(value, list | dict | set) else value
