"""A host with nothing of Jupyter: a plain canvas, and a WebSocket to a Python process."""

import asyncio
import base64
import contextlib
import json
import subprocess
import sys
import textwrap

from websockets.asyncio.server import serve

from gamekit.places import working_in
from gamekit.stream.driver import Driver
from gamekit.stream.page import page_script, page_style, page_texts
from tests.harness.cells import NOTEBOOKS, ROOT, Cells
from tests.harness.player import Player
from tests.harness.relay import Relay

POLICY = "default-src 'none'; script-src 'nonce-page'; style-src 'nonce-page'; img-src blob:; connect-src ws:"
PAGE = """<style nonce="page">main {{ position: relative; max-width: 640px }}
{style} canvas {{ position: absolute; width: 100% }}</style>
<div class="gamekit"><main><canvas></canvas></main>
<div class="gamekit-side"></div></div>
<script type="module" nonce="page">{script}
const socket = new WebSocket(`ws://${{location.host}}/game`);
const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
socket.onopen = () => {{
  const game = new GameOnPage({{
    ...{details},
    parent: document.querySelector("main"),
    context: document.querySelector("canvas").getContext("2d"),
    send: (message) => socket.send(JSON.stringify(message)),
  }});
  socket.onmessage = ({{ data }}) => {{
    const [message, buffers] = JSON.parse(data);
    game.receive(message, buffers.map(bytes));
  }};
}};
</script>"""


@contextlib.contextmanager
def bare_game(page, *sources, round_trip=0, sandboxed=False):
    """A `Player` for the `game` that these cells make. A `sandboxed` page may only run scripts."""
    command = [sys.executable, "-m", __name__, *map(textwrap.dedent, sources)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as host:
        try:
            with Relay(int(host.stdout.readline())) as relay:
                relay.round_trip = round_trip
                page.goto(f"http://127.0.0.1:{relay.port}/{'sandboxed' * sandboxed}")
                yield Player(page.locator(".gamekit"))
        finally:
            host.kill()


async def host(sources):
    with contextlib.redirect_stdout(sys.stderr):
        game = Cells(*sources).game
    assert not [name for name in sys.modules if name.lower().startswith(("ipy", "gamekit.display"))]
    details = {"size": game.size, "roles": list(game.session.rules.functions), "texts": page_texts()}
    html = PAGE.format(style=page_style(), script=page_script(), details=json.dumps(details))

    def serve_page(connection, request):
        if request.path != "/game":
            response = connection.respond(200, html)
            del response.headers["Content-Type"]
            response.headers["Content-Type"] = "text/html; charset=utf-8"
            sandbox = "; sandbox allow-scripts" * (request.path == "/sandboxed")
            response.headers["Content-Security-Policy"] = POLICY + sandbox
            return response

    async def play(socket):
        def send(message, buffers):
            text = json.dumps([message, [base64.b64encode(each).decode() for each in buffers]])
            asyncio.get_running_loop().create_task(socket.send(text))

        driver = Driver(game.session, send)
        async for text in socket:
            driver.receive(json.loads(text))

    async with serve(play, "127.0.0.1", 0, process_request=serve_page, compression=None) as server:
        print(server.sockets[0].getsockname()[1], flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    with working_in(NOTEBOOKS):
        asyncio.run(host(sys.argv[1:]))
