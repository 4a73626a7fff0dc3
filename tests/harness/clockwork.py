"""The real page against the real `Stream`, over a link and by a clock that are simulated."""

import base64
import json
import random
from pathlib import Path

from gamekit.stream.driver import input_in
from gamekit.stream.page import page_script, page_style, page_texts
from gamekit.stream.stream import Stamp, Stream
from tests.harness.cells import Cells

FRAME_MS = 1000 / 60
KERNEL_MS = 4


class Clockwork:
    """Times are in milliseconds. Each message takes half of `round_trip`, and up to half of `jitter` more."""

    def __init__(self, page, *sources, round_trip=0, jitter=0):
        self.page, self.game = page, Cells(*sources).game
        self.round_trip, self._jitter, self._dice = round_trip, jitter, random.Random(0)
        self.now = self._kernel_time = 0
        self.drawn, self.heard, self.sent = None, [], []
        self._to_page, self._to_kernel, self._acts = [], [], []
        self._stream = Stream(self.game.session, self._send, lambda: self._kernel_time / 1000, lambda: 0)
        self._next_work = None
        details = {
            "size": self.game.size,
            "roles": [*self.game.session.rules.functions],
            "texts": page_texts(),
        }
        script = Path(__file__).with_suffix(".js").read_text("utf-8")
        page.goto("about:blank")
        page.set_content(
            f"<style>{page_style()} canvas {{ position: absolute }}</style>"
            f'<main style="width: {self.game.size[0]}px"><canvas></canvas></main>'
            f"<script type=module>const details = {json.dumps(details)};{page_script()}\n{script}</script>"
        )
        self.frames(25)
        self.do("keydown", "Enter")
        self.frames(60)

    def do(self, kind, detail):
        """A key or pointer event, some time before the next frame."""
        self._acts.append((self.now + self._dice.uniform(1, FRAME_MS - 1), kind, detail))

    def frames(self, count):
        """Returns what was on the canvas after each."""
        return [self._frame() for _ in range(count)]

    def _frame(self):
        self.now += FRAME_MS
        self._run_kernel()
        due = [each for each in self._to_page if each[0] <= self.now]
        del self._to_page[: len(due)]
        happenings, self._acts = sorted(due + self._acts, key=lambda each: each[0]), []
        result = json.loads(
            self.page.evaluate(
                "async (text) => JSON.stringify(await frame(...JSON.parse(text)))",
                json.dumps([self.now, happenings]),
            )
        )
        for time, message in result["sent"]:
            self._to_kernel.append((self._arrival(time, self._to_kernel), message))
            self.sent.append(message)
        self.heard += result["heard"]
        self.drawn = result.get("drawn")
        return self.drawn

    def _run_kernel(self):
        stream = self._stream
        while self._to_kernel and self._to_kernel[0][0] <= self.now:
            self._kernel_time, message = self._to_kernel.pop(0)
            stamp = Stamp(**message["stamp"])
            if message["type"] == "sync":
                stream.sync(stamp, message["play"], message["images"], False)
            elif message["type"] == "more":
                stream.more(stamp)
            else:
                stream.input(stamp, input_in(message))
            self._work()
        if self._next_work is not None and self._next_work <= self.now:
            self._kernel_time = self._next_work
            self._work()

    def _work(self):
        delay = self._stream.work()
        self._next_work = None if delay is None else self._kernel_time + 1000 * delay

    def _send(self, message, buffers):
        time = max(self._arrival(self._kernel_time + KERNEL_MS, self._to_page), self.now - FRAME_MS)
        self._to_page.append(
            (time, "message", message, [base64.b64encode(each).decode() for each in buffers])
        )

    def _arrival(self, time, on_the_way):
        arrival = time + (self.round_trip + self._dice.uniform(0, self._jitter)) / 2
        return max([arrival, *(each[0] for each in on_the_way)])
