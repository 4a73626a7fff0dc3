"""A slow link on loopback: it delays each direction, in order, and counts what passes."""

import asyncio
import contextlib
import random
import threading


class Relay:
    """Passes connections to `self.port` on to `target_port`. Set `round_trip` and `jitter` in seconds."""

    def __init__(self, target_port):
        self.round_trip = self.jitter = 0.0
        self.bytes_passed = self.icons_fetched = 0
        self._target_port = target_port
        self._dice = random.Random(1)
        self._writers = set()
        self._is_down = False
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.cut()
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def cut(self):
        """Drop every connection, and refuse new ones until `mend`."""
        self._is_down = True
        self._loop.call_soon_threadsafe(lambda: [writer.transport.abort() for writer in list(self._writers)])

    def mend(self):
        self._is_down = False

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _close(self):
        self._server.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _connect(self, near_reader, near_writer):
        writers = {near_writer}
        with contextlib.suppress(OSError, asyncio.CancelledError):
            if not self._is_down:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target_port)
                writers.add(far_writer)
                self._writers |= writers
                await asyncio.gather(
                    self._carry(near_reader, far_writer), self._carry(far_reader, near_writer)
                )
        self._writers -= writers
        for writer in writers:
            writer.close()

    async def _carry(self, reader, writer):
        on_the_way = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await on_the_way.get()
                await asyncio.sleep(due - self._loop.time())
                if not data or writer.is_closing():
                    return writer.close()
                writer.write(data)

        delivering = asyncio.create_task(deliver())
        data = b"first"
        while data:
            try:
                data = await reader.read(1 << 16)
            except OSError:
                data = b""
            self.bytes_passed += len(data)
            self.icons_fetched += data.count(b"GET /static/favicons/")
            delay = self.round_trip / 2 + self._dice.uniform(-self.jitter, self.jitter)
            on_the_way.put_nowait((self._loop.time() + delay, data))
        await delivering
