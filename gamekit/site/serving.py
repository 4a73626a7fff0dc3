"""Serves a built site to this computer alone, as a static host would."""

import contextlib
import functools
import sys
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

from gamekit.errors import UserError
from gamekit.language import translate


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # Windows takes these from its registry, where they are often wrong.
    extensions_map: ClassVar = {  # type: ignore[misc]
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".css": "text/css",
        ".svg": "image/svg+xml",
        ".wasm": "application/wasm",
    }

    def end_headers(self) -> None:
        # So that a rebuilt lesson shows at once. What has not changed is still not sent again.
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, *_details: object) -> None:
        """A visit is hundreds of requests."""


class Server(ThreadingHTTPServer):
    request_queue_size = 64
    # On Windows, this would let a second server take a port that is in use.
    allow_reuse_address = sys.platform != "win32"
    allow_reuse_port = False


def server_for(folder: Path, port: int) -> Server:
    try:
        return Server(("127.0.0.1", port), functools.partial(Handler, directory=str(folder)))
    except (OSError, OverflowError) as error:
        sentence = translate("Port {port} cannot be used ({reason}). Choose another with --port.")
        raise UserError(sentence.format(port=port, reason=getattr(error, "strerror", error))) from None
