"""A page at the end of a slow link, for the real `Driver` and `Stream`, with no browser and no waiting."""

import asyncio
import itertools

from gamekit.stream.driver import Driver
from tests.harness.cells import Cells

TICKS_PER_REQUEST = 24


class Link:
    """The kernel is kept `ahead` ticks beyond the one on show, as a round trip makes it."""

    def __init__(self, *sources, ahead=40):
        self.cells = Cells()
        for number, source in enumerate(sources):
            self.cells.run(source, number)
        self.session, self.ahead, self.tick = self.cells.game.session, ahead, 0
        self._serials = itertools.count(1)
        self._loop = asyncio.new_event_loop()
        self._loop.run_until_complete(self._connect())
        self.play()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._driver.close()
        self._loop.run_until_complete(asyncio.sleep(0))
        self._loop.close()

    @property
    def seen(self):
        """The world at the tick on show. This pauses the game."""
        self.play(False)
        return self.cells.game.world

    def play(self, playing=True):
        self.tell("sync", play=playing, images=[], calm=False, stalled=False)

    def wait(self, ticks):
        end = self.tick + ticks
        while self.tick < end:
            self.tick = min(end, self.tick + TICKS_PER_REQUEST, self.tick + self.ahead)
            self.tell("more")

    def click(self, x=1, y=1):
        self.tell("press", mouse=[x, y, "left"])
        self.tell("release", mouse=[x, y, "left"])

    def edit(self, cell, source):
        self.cells.run(source, cell)
        self.tell("edited")

    def rewind(self, fraction):
        self.play(False)
        self.tell("look_at", fraction=fraction)
        return self.cells.game.world

    def tell(self, kind, **details):
        stamp = {
            "page": "page",
            "serial": next(self._serials),
            "tick": self.tick,
            "skip": 0,
            "ahead": self.ahead,
        }
        self._driver.receive({"type": kind, "stamp": stamp, **details})
        self._loop.run_until_complete(self._until_idle())

    async def _connect(self):
        self._turns = 0
        self._driver = Driver(self.session, self._receive, self._count_turn)

    def _receive(self, message, _buffers):
        if message.get("jump"):
            self.tick = message["settled"]

    def _count_turn(self, _sliding):
        self._turns += 1

    async def _until_idle(self):
        """A turn that leaves work to do is followed by another within a few turns of the loop."""
        turns = -1
        while turns != self._turns:
            turns = self._turns
            for _ in range(30):
                await asyncio.sleep(0)
