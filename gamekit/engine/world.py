"""The `world` that every rule is given."""

import bisect
import copy
import os
import sys
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from gamekit.engine.drawing.images import ImageFile, load_image
from gamekit.engine.drawing.screen import as_action
from gamekit.engine.errors import plain
from gamekit.engine.inputs import key_name
from gamekit.engine.intervals import Interval, Intervals, call_site
from gamekit.engine.palette import PAPER, SUN
from gamekit.engine.rules import check_parameters, require_function
from gamekit.engine.saving import read_value, saved_name, written
from gamekit.engine.shapes import Action
from gamekit.engine.sounds import load_music, load_sound
from gamekit.engine.stage import (
    SECONDS_PER_TICK,
    TICKS_PER_SECOND,
    Dialog,
    Effect,
    Later,
    Message,
    Music,
    Output,
    Question,
    RunContext,
    Timer,
    ticks,
)
from gamekit.engine.values import Color, css_color, fraction, number, rounded, words
from gamekit.language import translate

ImagePath: TypeAlias = str | os.PathLike[str] | ImageFile | None

EFFECT_SECONDS = 0.7
MOST_EFFECTS = 30
DIALOG_GUARD_SECONDS = 1.0
MOST_TIMERS = 5000


class DefaultAttribute:
    """Like a property, except that a pupil's attribute of the same name simply replaces it."""

    def __init__(self, read: Callable[[RunContext], object]) -> None:
        self._read = read

    def __get__(self, world: "World | None", owner: type) -> Any:
        return self if world is None else self._read(world._context)


class World:
    """Everything that a game remembers. Give it any attribute you like: world.score = 0"""

    __slots__ = ("__dict__", "_context")

    width = DefaultAttribute(lambda context: context.stage.width)
    height = DefaultAttribute(lambda context: context.stage.height)
    time = DefaultAttribute(lambda context: context.stage.round_tick * SECONDS_PER_TICK)
    keys = DefaultAttribute(lambda context: context.controls("keys").keys)
    mouse = DefaultAttribute(lambda context: context.stage.in_world(context.controls("mouse").mouse))

    def __init__(self, context: RunContext) -> None:
        self._context = context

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
        stage = self._context.stage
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
        stage = self._context.stage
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
        stage.last_announcement, stage.timers, stage.music = stage.tick, (), None
        # An earlier question was part of the play. One that comes with the ending is for after it.
        if stage.question and stage.question.asked_at != stage.moment:
            stage.question = None
        self._context.outputs.append(Output(stage.tick, "event", "finish", (text,)))

    def report(self, event: str, *values: object) -> None:
        """Tell the functions given to `game.on(event, ...)`. Each is called once, with `values`."""
        self._context.outputs.append(
            Output(self._context.stage.tick, "event", event, tuple(map(_as_it_is_now, values)))
        )

    def axis(self, less: str, more: str) -> int:
        """-1 while the key `less` is held, 1 while `more` is, and 0 for both or neither."""
        keys = self._context.controls("keys").keys
        return (key_name(more) in keys) - (key_name(less) in keys)

    def every(self, seconds: float) -> bool:
        """True on one tick in each period of that many seconds, which may change. Use it in update."""
        stage, caller = self._context.stage, sys._getframe(1)
        site = call_site(caller.f_code, caller.f_lasti)
        if site not in stage.intervals:
            stage.intervals[site] = Intervals()
        return stage.intervals[site].beats(_in_ticks(seconds), stage.round_tick)

    def after(self, seconds: float, function: Callable[..., object], *values: object) -> None:
        """Call function(world, *values) once, that many seconds from now, unless the round has ended."""
        stage = self._context.stage
        wait = _in_ticks(seconds) + self._context.timer_remainder
        whole = max(1, round(wait))
        timer = Timer(stage.tick + whole, wait - whole, _for_later(function, values, ["value"] * len(values)))
        if len(stage.timers) >= MOST_TIMERS:
            sentence = translate(
                "{n} calls of world.after are waiting. Does a loop never end?", n=MOST_TIMERS
            )
            raise plain(ValueError, sentence)
        if not stage.dialog:
            place = bisect.bisect(stage.timers, timer[:2], key=lambda each: each[:2])
            stage.timers = (*stage.timers[:place], timer, *stage.timers[place:])

    def sound(self, name: str | os.PathLike[str]) -> None:
        """Play a built-in sound such as "pop", a note such as "C4", or a WAV, MP3 or OGG file."""
        sound = load_sound(name)
        self._context.outputs.append(Output(self._context.stage.tick, "sound", sound.name, (sound,)))

    def music(self, tune: str | os.PathLike[str] | None, volume: float = 0.5, *, speed: float = 4) -> None:
        """Loop a file, or notes such as "C4 E4 G4 - C5 .", until the round ends. None stops it.

        A dash makes a note longer, and a dot is a rest. `speed` is in notes a second, and `volume` is
        from 0 to 1. A tune that is already playing goes on.
        """
        stage, volume = self._context.stage, fraction(volume, "volume")
        sound = None if tune is None else load_music(tune, number(speed, "speed"))
        begins = stage.music.begins if stage.music and stage.music.sound == sound else stage.tick
        stage.music = Music(begins, sound, volume) if sound and not stage.dialog else None

    def ask(self, question: object, function: Callable[..., object]) -> None:
        """Show a text field, in place of the last one, and call function(world, text) with the answer."""
        stage = self._context.stage
        stage.question = Question(words(question), _for_later(function, (), ["text"]), stage.moment)

    def save(self, name: str, value: object) -> None:
        """Keep a number, a text or a small list of them, for later rounds and later visits."""
        stage, name, text = self._context.stage, saved_name(name), written(value)
        if stage.saved.get(name) != text:
            stage.saved.put(name, text)
            self._context.outputs.append(Output(stage.tick, "save", name, (text,)))

    def load(self, name: str, default: object = None) -> Any:
        """What was saved under that name, or else `default`."""
        text = self._context.stage.saved.get(saved_name(name))
        return default if text is None else read_value(text)

    def _add_effect(
        self, kind: Literal["pop", "ripple"], x: float, y: float, color: Color, text: object
    ) -> None:
        stage = self._context.stage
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

    def every(self, seconds: float) -> bool:
        """Not every tick is drawn, so this keeps no count."""
        return Interval.first(_in_ticks(seconds), self._context.stage.round_tick).beats

    def _refuse(self, *values: object, **options: object) -> None:
        sentence = translate("draw only paints. Use this in update or click instead.")
        raise plain(RuntimeError, sentence)

    say = pop = ripple = finish = report = after = sound = music = ask = save = _refuse


def changed_in_draw(name: str) -> RuntimeError:
    sentence = translate("draw may only look at world.{name}. Change it in update or click.", name=name)
    return plain(RuntimeError, sentence)


def describe(world: World) -> dict[str, str]:
    """Each attribute, with its value in short."""
    return {name: rounded(value) for name, value in vars(world).items()}


def _in_ticks(seconds: float) -> float:
    return max(1, number(seconds, "seconds") * TICKS_PER_SECOND)


def _for_later(function: Callable[..., object], values: tuple[object, ...], parameters: list[str]) -> Later:
    """Checked now, while the line at fault is the one that is running."""
    require_function(function)
    check_parameters(function, ("world", *parameters))
    return Later.of(Action(function, values))


def _image(path: ImagePath) -> ImageFile | None:
    return None if path is None else load_image(path)


def _as_it_is_now(value: Any, depth: int = 4) -> object:
    """An event is delivered after its tick, by when a list in it may have changed."""
    if type(value) is list and depth:
        return [_as_it_is_now(item, depth - 1) for item in value]
    if type(value) is dict and depth:
        return {key: _as_it_is_now(item, depth - 1) for key, item in value.items()}
    return copy.copy(value) if isinstance(value, list | dict | set) else value
