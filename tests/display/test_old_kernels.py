import asyncio

import zmq
from zmq.eventloop.zmqstream import ZMQStream

from gamekit.display.old_kernels import look_for_stranded_messages


def test_a_message_whose_wake_up_was_lost_is_read_all_the_same():
    async def strand_and_rescue(kernel, page):
        kernel.bind("inproc://shell")
        page.connect("inproc://shell")
        stream, heard = ZMQStream(kernel), asyncio.Queue()
        stream.on_recv(heard.put_nowait)
        await asyncio.sleep(0.05)
        page.send(b"request")
        assert kernel.events & zmq.POLLIN  # Like the old kernel's reply, this uses up the wake-up.
        await asyncio.sleep(0.05)
        assert heard.empty()
        look_for_stranded_messages(stream)
        assert await asyncio.wait_for(heard.get(), 30) == [b"request"]
        stream.close()

    with zmq.Context() as context, context.socket(zmq.PAIR) as kernel, context.socket(zmq.PAIR) as page:
        # A kernel's kind of loop. Windows' usual one watches sockets from a thread, which hears the wake-up.
        loop = asyncio.SelectorEventLoop()
        loop.run_until_complete(strand_and_rescue(kernel, page))
        loop.close()
