"""Stand-ins for pupils' browsers. Each speaks the kernel protocol over a websocket, and draws nothing."""

import abc
import asyncio
import json
import math
import random
import re
import time
import uuid
import zlib
from datetime import datetime, timezone
from typing import Any, NamedTuple

from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

from benchmarks.scenes import cells_of
from gamekit.stream.page import BROWSER
from gamekit.stream.stream import Stamp
from tests.harness.server import Server

PLAYBACK = {
    name: int(value)
    for name, value in re.findall(r"const (\w+) = (\d+);", (BROWSER / "playback.js").read_text("utf-8"))
}
# What an open JupyterLab asks its server for, whatever the pupil does.
POLLED = ("api/kernels", "api/sessions", "api/terminals", "api/contents", "lab/api/workspaces")
SECONDS_BETWEEN_POLLS = 10
# What ipyevents reports of a click, beyond the fields that the kit reads.
UNUSED_FIELDS = dict.fromkeys((f"field{number}" for number in range(25)), 100)
# A stand-in cannot see, so a click is moved on to the ball or a crater as it arrives.
AIMING = """
from gamekit import Mouse
blind_click = click

def click(world, mouse):
    if not hasattr(world, "craters"):
        return blind_click(world, Mouse(world.x, world.y))
    if world.presses % 6 == 5:
        return respawn(world)
    crater = world.craters[world.presses % 6]
    blind_click(world, Mouse(crater.x, crater.y))
"""


class Outcome(NamedTuple):
    """`behind` is the real time, in seconds, that the game lost by waiting for its kernel."""

    frames_per_second: float
    behind: float
    responses: list[float]


class Pupil(abc.ABC):
    def __init__(self, server: Server) -> None:
        self._server = server
        self._models: dict[str, str] = {}
        self._replies: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._session = str(uuid.uuid4())

    async def run_cells(self, scene: str, loop: str) -> None:
        server = self._server
        kernel = server.api("kernels", "POST", {"path": "notebooks"})["id"]
        url = f"ws://127.0.0.1:{server.port}/api/kernels/{kernel}/channels?token={server.token}"
        protocol = ["v1.kernel.websocket.jupyter.org"]
        self._socket = await websocket_connect(url, on_message_callback=self._read, subprotocols=protocol)
        rules, *others = cells_of(scene, loop)
        for code in (rules, AIMING, *others):
            self._send("execute_request", {"code": code, "silent": False})
            reply = await self._replies.get()
            assert reply["status"] == "ok", reply

    def close(self) -> None:
        self._socket.close()

    async def poll(self) -> None:
        """Runs until it is cancelled."""
        server = self._server
        await asyncio.sleep(random.uniform(0, SECONDS_BETWEEN_POLLS))
        while True:
            for path in POLLED:
                url = f"http://127.0.0.1:{server.port}/{path}?token={server.token}"
                await AsyncHTTPClient(max_clients=100).fetch(url, request_timeout=0)
            await asyncio.sleep(SECONDS_BETWEEN_POLLS)

    @abc.abstractmethod
    async def play(self, seconds: float, clicks_per_second: float) -> Outcome: ...

    @abc.abstractmethod
    def _hear(self, content: Any, buffers: list[bytes]) -> None: ...

    def _tell(self, model: str, content: dict[str, Any]) -> None:
        self._send(
            "comm_msg", {"comm_id": self._models[model], "data": {"method": "custom", "content": content}}
        )

    def _send(self, kind: str, content: dict[str, Any]) -> None:
        header = {
            "date": datetime.now(timezone.utc).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
            "msg_id": str(uuid.uuid4()), "msg_type": kind, "session": self._session,
            "username": "", "subshell_id": None, "version": "5.2",
        }  # fmt: skip
        parts = [json.dumps(part).encode() for part in (header, {}, {}, content)]
        self._socket.write_message(serialize_msg_to_ws_v1(parts, "shell"), binary=True)

    def _read(self, raw: Any) -> None:
        if raw is None:
            return
        _, (header, _, _, content, *buffers) = deserialize_msg_from_ws_v1(raw)
        if b'"status"' in header:
            return
        kind, content = json.loads(header)["msg_type"], json.loads(content)
        if kind == "execute_reply":
            self._replies.put_nowait(content)
        elif kind == "comm_open":
            self._models.setdefault(content["data"]["state"]["_model_name"], content["comm_id"])
        elif kind == "comm_msg" and content["data"]["method"] == "custom":
            self._hear(content["data"]["content"], buffers)


class KitPupil(Pupil):
    """Keeps the clock and asks for frames as the browser does. A frame counts if it is there when due."""

    def __init__(self, server: Server) -> None:
        super().__init__(server)
        self._clock = self._frontier = self._asked = self._serial = self._refreshes = self._shown = 0
        self._began = math.inf
        self._frames: set[int] = set()
        self._unanswered: dict[int, tuple[float, bool]] = {}
        self._round_trips: list[float] = []
        self._responses: list[float] = []

    async def play(self, seconds: float, clicks_per_second: float) -> Outcome:
        self._tell("AnyModel", {"type": "sync", "stamp": self._stamp(), "play": True, "stalled": False,
                                "images": [], "calm": False})  # fmt: skip
        await asyncio.sleep(1 + random.random())
        self._began, next_click = time.monotonic(), 0.0
        while (now := self._catch_up()) < seconds:
            if now >= next_click:
                next_click += random.uniform(0.7, 1.3) / clicks_per_second
                self._click()
            elif self._ticks_until_more() <= 0:
                self._tell("AnyModel", {"type": "more", "stamp": self._stamp()})
            await asyncio.sleep(min(next_click - now, max(1, min(6, self._ticks_until_more())) / 60))
        return Outcome(self._shown / now, (self._refreshes - self._clock) / 60, self._responses)

    def _catch_up(self) -> float:
        """Go through the refreshes of the screen that have come due. Returns the seconds played."""
        now = time.monotonic() - self._began
        while self._refreshes < now * 60:
            self._refreshes += 1
            if self._clock < self._frontier:
                self._clock += 1
                self._shown += self._clock in self._frames
        return now

    def _ticks_until_more(self) -> int:
        return PLAYBACK["TICKS_PER_REQUEST"] - (self._clock + self._lead() - self._asked)

    def _lead(self) -> int:
        slowest = max(self._round_trips, default=PLAYBACK["ASSUMED_ROUND_TRIP_MS"] / 1000)
        # The 1 is the time between two refreshes.
        ticks = math.ceil(slowest * 60) + 1 + PLAYBACK["SPARE_TICKS"] + PLAYBACK["TICKS_PER_REQUEST"]
        return min(PLAYBACK["LONGEST_LEAD"], ticks)

    def _stamp(self, is_click: bool = False) -> dict[str, object]:
        self._serial += 1
        self._unanswered[self._serial] = time.monotonic(), is_click
        self._asked = self._clock + self._lead()
        quickest = min(self._round_trips[-PLAYBACK["LATEST_ROUND_TRIPS"] :], default=0)
        skip = min(self._frontier - self._clock, int(quickest * 60))
        return Stamp("page", self._serial, self._clock, skip, self._lead())._asdict()

    def _click(self) -> None:
        box = {"relativeX": 9, "relativeY": 9, "boundingRectWidth": 640, "boundingRectHeight": 440}
        target = {"id": json.dumps(self._stamp(is_click=True))}
        self._tell("EventModel", {"type": "mousedown", "button": 0, "target": target, **box, **UNUSED_FIELDS})

    def _hear(self, batch: Any, buffers: list[bytes]) -> None:
        self._catch_up()
        for serial in [serial for serial in self._unanswered if serial <= batch["answered"]]:
            sent, is_click = self._unanswered.pop(serial)
            took = time.monotonic() - sent
            self._round_trips = [*self._round_trips, took][-PLAYBACK["ROUND_TRIPS_REMEMBERED"] :]
            self._responses += [took] * is_click
        frames = json.loads(zlib.decompress(buffers[0]))["frames"]
        if batch.get("rolledBack"):
            first = frames[0]["tick"] if frames else batch["frontier"]
            self._frames = {tick for tick in self._frames if self._clock < tick < first}
        self._frames.update(frame["tick"] for frame in frames if "shapes" in frame)
        self._frontier = batch["frontier"]


class PlainPupil(Pupil):
    """A frame counts if it is the first to arrive for a refresh of the screen."""

    def __init__(self, server: Server) -> None:
        super().__init__(server)
        self._arrivals: list[float] = []
        self._clicks: list[float] = []
        self._responses: list[float] = []

    async def play(self, seconds: float, clicks_per_second: float) -> Outcome:
        press = {"event": "mouse_down", "x": 9, "y": 9}
        self._tell("CanvasModel", press)
        await asyncio.sleep(1 + random.random())
        began = time.monotonic()
        while time.monotonic() - began < seconds:
            self._clicks.append(time.monotonic())
            self._tell("CanvasModel", press)
            await asyncio.sleep(random.uniform(0.7, 1.3) / clicks_per_second)
        took = time.monotonic() - began
        refreshes = {int((arrival - began) * 60) for arrival in self._arrivals if arrival >= began}
        return Outcome(len(refreshes) / took, 0, self._responses)

    def _hear(self, content: Any, buffers: list[bytes]) -> None:
        self._arrivals.append(time.monotonic())
        count = re.search(rb'"#(\d+)"', bytes(buffers[0]))
        while count and len(self._responses) < int(count[1]):
            self._responses.append(time.monotonic() - self._clicks[len(self._responses)])
