"""Keeps ipykernel 7.0 to 7.3, which school hubs have, from going deaf.

A request that arrives just as such a kernel sends a reply is left unread, and so is every later one.
Run All meets this now and then, and a game's page, which sends requests of its own, more often.
"""

import functools
from importlib.metadata import version
from typing import TYPE_CHECKING

from IPython.core.getipython import get_ipython

if TYPE_CHECKING:
    from zmq.eventloop.zmqstream import ZMQStream

MS_BETWEEN_LOOKS = 200


@functools.cache
def keep_kernel_listening() -> None:
    # A kernel in a browser has no socket, and none of the libraries for one.
    if stream := getattr(getattr(get_ipython(), "kernel", None), "shell_stream", None):
        from gamekit.versions import IPYKERNELS_THAT_HANG

        if version("ipykernel") in IPYKERNELS_THAT_HANG:
            look_for_stranded_messages(stream)


def look_for_stranded_messages(stream: "ZMQStream") -> None:
    from tornado.ioloop import PeriodicCallback

    def look() -> None:
        stream.flush()

    # Only the stream's own thread may touch its socket.
    stream.io_loop.add_callback(lambda: PeriodicCallback(look, MS_BETWEEN_LOOKS).start())
