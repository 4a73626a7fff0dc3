"""The usual way to animate ipycanvas, for comparison: one `hold_canvas` per frame at 60 Hz.

It runs a game's own rules and drawing, with none of the kit's history, checks, effects or messages.
"""

import asyncio
import math
import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from ipycanvas import Canvas, hold_canvas
from ipywidgets import Image

from gamekit import Mouse, Thing

FRAME_SECONDS = 1 / 60


class CanvasScreen:
    """The `screen` methods, as direct ipycanvas calls."""

    reduced_motion = False

    def __init__(self, canvas: Canvas) -> None:
        self.canvas, self.width, self.height = canvas, canvas.width, canvas.height
        self.buttons: list[tuple[Any, ...]] = []
        self._sprites: dict[str, Canvas] = {}
        self.camera()

    def load(self, file: str) -> None:
        """Kept as a canvas, which is the quick way: an Image widget is decoded every time it is drawn."""
        self._sprites[file] = Canvas(width=self.width, height=self.height)
        image = Image(value=Path(file).read_bytes(), format="svg+xml")
        self._sprites[file].draw_image(image, 0, 0, self.width, self.height)

    def fill(self, color: str) -> None:
        self.rect(0, 0, self.width, self.height, color)

    def rect(self, x: float, y: float, width: float, height: float, color: str, **style: Any) -> None:
        self.canvas.fill_style = color
        self.canvas.fill_rect(x, y, width, height)
        if style.get("outline"):
            self.canvas.stroke_style = style["outline"]
            self.canvas.stroke_rect(x, y, width, height)

    def circle(self, x: float, y: float, radius: float, color: str, **style: Any) -> None:
        self.canvas.fill_style = color
        self.canvas.fill_arc(x, y, radius, 0, math.tau)
        if style.get("outline"):
            self.canvas.stroke_style = style["outline"]
            self.canvas.stroke_circle(x, y, radius)

    def line(self, x1: float, y1: float, x2: float, y2: float, color: str, *_: Any, **style: Any) -> None:
        self.canvas.stroke_style = color
        self.canvas.stroke_line(x1, y1, x2, y2)

    def text(
        self, x: float, y: float, text: object, color: str = "black", size: float = 24, **_: Any
    ) -> None:
        self.canvas.fill_style, self.canvas.font = color, f"bold {size}px sans-serif"
        self.canvas.fill_text(str(text), x, y)

    def image(self, x: float, y: float, width: float, height: float, file: str, **_: Any) -> None:
        if file not in self._sprites:
            self.load(file)
        self.canvas.draw_image(self._sprites[file], x, y, width, height)

    def camera(self, x: float | None = None, y: float | None = None) -> None:
        """It moves only things."""
        self._left, self._top = (
            0 if x is None else x - self.width / 2,
            0 if y is None else y - self.height / 2,
        )

    def draw(self, *groups: Thing | list[Thing]) -> None:
        """Things whose look is an image, neither turned nor flipped."""
        for group in groups:
            for thing in group if isinstance(group, list) else [group]:
                x, y = thing.x - thing.width / 2 - self._left, thing.y - thing.height / 2 - self._top
                if -thing.width < x < self.width:
                    self.image(x, y, thing.width, thing.height, thing.look)

    def button(
        self, x: float, y: float, width: float, height: float, label: str, *does: Any, **_: Any
    ) -> None:
        self.buttons.append((x, y, width, height, *does))
        self.rect(x, y, width, height, "gold")
        self.text(x + width / 2, y + height / 2, label)


def plain_loop(
    start: Callable[..., None], draw: Callable[..., None], update: Callable[..., None],
    click: Callable[..., None], size: tuple[int, int] = (640, 440),
) -> Canvas:  # fmt: skip
    """The loop begins at the first click, as a game of the kit's does."""
    canvas = Canvas(width=size[0], height=size[1], layout={"width": f"{size[0]}px"})
    screen, tasks = CanvasScreen(canvas), []
    effects = dict.fromkeys(("say", "pop", "ripple", "finish", "sound"), lambda *values, **options: None)
    world = SimpleNamespace(width=size[0], height=size[1], time=0, **effects)
    world.every = lambda seconds: world.time // seconds != (world.time - world.dt) // seconds
    loop = asyncio.get_running_loop()

    def paint() -> None:
        screen.buttons.clear()
        with hold_canvas():
            screen.fill("white")
            draw(world, screen)

    async def animate() -> None:
        due = last = time.monotonic()
        while True:
            now = time.monotonic()
            world.dt = now - last
            world.time += world.dt
            update(world, world.dt)
            paint()
            due, last = max(due + FRAME_SECONDS, now), now
            await asyncio.sleep(max(0.001, due - time.monotonic()))

    def press(x: float, y: float) -> None:
        if not tasks:
            return tasks.append(loop.create_task(animate()))
        for left, top, width, height, action, *values in screen.buttons:
            if left <= x <= left + width and top <= y <= top + height:
                return action(world, *values)
        click(world, Mouse(x, y))

    start(world)
    paint()
    canvas.on_mouse_down(lambda x, y: loop.call_soon_threadsafe(press, x, y))
    return canvas
