"""Which of a game's settings get a slider, and how far each reaches."""

import math
from collections.abc import Mapping
from typing import Any

from gamekit.engine.errors import plain
from gamekit.engine.rules import Rules
from gamekit.engine.values import brief
from gamekit.language import translate
from gamekit.live.settings import require_settings, settings_of

Range = tuple[float, float]

USUAL_REACH = 3


def choose_ranges(rules: Rules, names: tuple[str, ...], ranges: Mapping[str, Range]) -> dict[str, Range]:
    """Each slider's two ends. With nothing named, every setting that is a number gets one."""
    require_settings(rules, [*names, *ranges])
    chosen = [*names, *ranges] or [name for name, value in settings_of(rules).items() if is_number(value)]
    if not chosen:
        raise plain(
            ValueError, translate("Sliders need a setting in capitals that a rule uses, like SPEED = 5.")
        )
    return {name: _range(name, rules.namespace[name], ranges.get(name)) for name in chosen}


def is_number(value: object) -> bool:
    return type(value) in (int, float) and math.isfinite(value)  # type: ignore[arg-type]


def _range(name: str, value: Any, given: Any) -> Range:
    if not is_number(value):
        sentence = translate(
            "{name} should be an ordinary number, but it is {value}.", name=name, value=brief(value)
        )
        raise plain(TypeError, sentence)
    if given is None:
        # A setting of 0 so often ends in a division by zero that the slider stops short of it.
        near = value / 10 if isinstance(value, float) else min(1, value) if value >= 0 else -1
        given = sorted((near, value * USUAL_REACH or 10))
    match given:
        case (least, most) if is_number(least) and is_number(most) and least < most:
            return least, most
    sentence = translate("Give a slider's ends like this: {name}=(1, 10)", name=name)
    raise plain(ValueError, sentence)
