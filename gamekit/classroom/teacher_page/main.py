"""The page's own Python. It reads pupils' files, and never runs their code."""

import asyncio
import importlib
import json
from collections.abc import Callable
from typing import Any

from gamekit.classroom.teacher_page.channel import Channel
from gamekit.classroom.teacher_page.sections import HandIns, LiveGrid, RobotLeague
from gamekit.language import set_language

Section = HandIns | RobotLeague
SECTIONS: dict[str, type[Section]] = {"hand-ins": HandIns, "grid": LiveGrid, "league": RobotLeague}


async def main(argument: str, tell: Callable[[str], None]) -> None:
    """What the sandbox calls. It goes on until the page is closed."""
    language, at_once = json.loads(argument)
    set_language(language)
    channel, sections, messages = Channel(tell, at_once), dict[int, Section](), asyncio.Queue[Any]()
    proxy = importlib.import_module("pyodide.ffi").create_proxy
    worker: Any = importlib.import_module("js")
    worker.onmessage = proxy(lambda event: messages.put_nowait(event.data.to_py()))
    channel.tell("ready")
    while True:
        match await messages.get():
            case {"number": number, **rest}:
                channel.hear(number, rest.get("answer"))
            case {"open": section, "source": source, "name": name}:
                sections[source] = SECTIONS[section](channel, source, name.replace("/", "_"))
                sections[source].start()
            case {"close": source} if source in sections:
                sections.pop(source).stop()
            case {"source": source, "message": message} if source in sections:
                sections[source].receive(message)
