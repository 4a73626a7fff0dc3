"""Draws what the kit puts over every game: effects, the passing message and the dialog."""

import functools
import textwrap

from gamekit.engine.drawing.images import ImageFile, is_ribbon
from gamekit.engine.drawing.screen import LINE_SPACING, Screen
from gamekit.engine.palette import INK, NIGHT, PAPER, SKY, SUN
from gamekit.engine.shapes import FIXED, Button, Image, Picture, Sparks
from gamekit.engine.stage import Dialog, Effect, Message, Stage

FADE_TICKS = 9
# Python cannot measure the browser's font. Text that runs over this guess is fitted by `width`.
LETTER_WIDTH = 0.56
UNARMED_BUTTON = "#cfcbd9"
# Around text on a picture, which may be as dark as the text.
HALO = PAPER


def draw_overlays(stage: Stage, picture: Picture, reduced_motion: bool) -> None:
    screen = Screen(stage.width, stage.height, reduced_motion, onto=picture)
    picture.look_from(picture.world_camera if stage.effects else FIXED)
    for effect in stage.effects:
        _draw_effect(effect, stage.tick, screen, picture)
    picture.look_from(FIXED)
    if stage.dialog:
        _draw_dialog(stage.dialog, stage.tick, screen, picture)
    # Only an answer's function can speak after the ending.
    if stage.message and not (stage.dialog and stage.message.begins <= stage.dialog.begins):
        _draw_message(stage.message, stage.tick, screen, picture)


def _draw_effect(effect: Effect, tick: int, screen: Screen, picture: Picture) -> None:
    age = (tick - effect.begins) / (effect.ends - effect.begins)
    spread = 0.5 if screen.reduced_motion else 1 - (1 - age) ** 3
    x, y, color = effect.x, effect.y, effect.color
    if effect.kind == "ripple" or screen.reduced_motion:
        screen.circle(x, y, 8 + 30 * spread, "transparent", outline=color, thickness=4, opacity=1 - age)
    else:
        picture.marks.append(Sparks(x, y, 8 * (1 - age), spread, color))
    if effect.text:
        screen.text(x, y - 44 * spread, effect.text, PAPER, 30, outline=INK, opacity=3 * (1 - age))


@functools.lru_cache(maxsize=32)
def _wrap(text: str, size: float, width: float) -> tuple[str, ...]:
    letters = max(8, int(width / (size * LETTER_WIDTH)))
    return tuple(line for paragraph in text.splitlines() for line in textwrap.wrap(paragraph, letters))


def _draw_background(
    picture: Picture, file: ImageFile, box: tuple[float, float, float, float], opacity: float = 1
) -> None:
    picture.marks.append(Image(*box, file, 0, opacity, crop=not is_ribbon(file)))


def _draw_message(message: Message, tick: int, screen: Screen, picture: Picture) -> None:
    opacity = min(1, (tick - message.begins + 2) / FADE_TICKS, (message.ends - tick) / FADE_TICKS)
    size, icon = 26, 52 if message.icon else 0
    margin = 56 if message.background else 24
    lines = _wrap(message.text, size, screen.width - 2 * margin - icon - 16) or ("",)
    text_width = min(max(map(len, lines)) * size * LETTER_WIDTH + 12, screen.width - 2 * margin - icon)
    width = text_width + icon + 2 * margin
    height = len(lines) * size * LINE_SPACING + (64 if message.background else 22)
    middle = message.y + (0 if screen.reduced_motion else 12 * (1 - opacity))
    left, top = (screen.width - width) / 2, middle - height / 2
    if message.background:
        _draw_background(picture, message.background, (left, top, width, height), opacity)
    else:
        screen.rect(left, top, width, height, PAPER, outline=INK, corner=20, opacity=opacity)
    if message.icon:
        picture.marks.append(Image(left + margin, middle - 22, 44, 44, message.icon, opacity=opacity))
    first = middle - (len(lines) - 1) * size * LINE_SPACING / 2
    x = left + margin + icon + text_width / 2
    halo = HALO if message.background else None
    screen.text(x, first, "\n".join(lines), INK, size, width=text_width, outline=halo, opacity=opacity)
    picture.spoken.append(message.text)


def _draw_dialog(dialog: Dialog, tick: int, screen: Screen, picture: Picture) -> None:
    picture.buttons.clear()
    picture.spoken.append(dialog.wording)
    arrived = min(1, (tick - dialog.begins + 2) / FADE_TICKS)
    screen.rect(0, 0, screen.width, screen.height, INK, opacity=0.7 * arrived)

    width = min(460, screen.width - 24)
    inner = width - (110 if dialog.background else 48)
    title, details = _wrap(dialog.text, 30, inner), _wrap(dialog.details, 22, inner)
    icon_height = 80 if dialog.icon else 0
    title_height = len(title) * 30 * LINE_SPACING + (56 if dialog.background else 8)
    details_height = len(details) * 22 * LINE_SPACING
    height = 24 + icon_height + title_height + details_height + 96
    middle, left = screen.width / 2, (screen.width - width) / 2
    # On a small screen the top may be cut off, but never the buttons.
    top = min((screen.height - height) / 2, screen.height - height + 16)
    top += 0 if screen.reduced_motion else 24 * (1 - arrived) ** 2

    screen.rect(left, top + 6, width, height, NIGHT, outline=INK, corner=24)
    screen.rect(left, top, width, height, PAPER, outline=INK, corner=24)
    y = top + 24
    if dialog.icon:
        picture.marks.append(Image(middle - 36, y, 72, 72, dialog.icon))
    y += icon_height
    if dialog.background:
        _draw_background(picture, dialog.background, (left + 12, y, width - 24, title_height))
    first = y + title_height / 2 - (len(title) - 1) * 30 * LINE_SPACING / 2
    screen.text(
        middle, first, "\n".join(title), INK, 30, width=inner, outline=HALO if dialog.background else None
    )
    if details:
        screen.text(middle, y + title_height + 16, "\n".join(details), NIGHT, 22, width=inner)
    _draw_choices(dialog, tick, screen, picture, top + height - 78, width - 48)


def _draw_choices(dialog: Dialog, tick: int, screen: Screen, picture: Picture, y: float, room: float) -> None:
    count, gap, armed = len(dialog.buttons), 16, tick >= dialog.armed
    width = min(220, (room - gap * (count - 1)) / count)
    x = (screen.width - count * width - gap * (count - 1)) / 2
    for index, (label, action) in enumerate(dialog.buttons):
        box = x + index * (width + gap), y, width, 52
        screen.button(*box, label, color=(SKY if index else SUN) if armed else UNARMED_BUTTON)
        picture.buttons[-1] = Button(*box, label, action)
