"""Packs sounds: when each is due, and its data the first time. browser/sound.js plays them."""

import os
from collections.abc import Iterable

from gamekit.engine.sounds import Sound
from gamekit.engine.stage import Output


def room_is_quiet() -> bool:
    return os.environ.get("GAMEKIT_SOUND", "").strip().lower() in ("off", "0", "no", "false", "mute")


class SoundPacker:
    """Unlike other outputs, a sound cannot wait to be confirmed. It goes ahead, with its frame."""

    def __init__(self) -> None:
        self._held: set[str] = set()
        self._unsent: dict[tuple[int, str], Sound] = {}
        self._undone_after: int | None = None
        self._music: list[Sound] = []

    @property
    def waiting(self) -> bool:
        return bool(self._unsent)

    def take_from(self, outputs: list[Output]) -> None:
        for output in outputs:
            if output.kind == "sound" and isinstance(sound := output.values[0], Sound):
                self._unsent[output.tick, sound.key] = sound
        outputs[:] = [output for output in outputs if output.kind != "sound"]

    def add_music(self, sound: Sound) -> None:
        """It has no cue: each frame says what is playing, so the music follows any jump in time."""
        if sound not in self._music:
            self._music.append(sound)

    def go_back(self, tick: int) -> None:
        """What came after `tick` is about to be worked out again."""
        self._unsent = {cue: sound for cue, sound in self._unsent.items() if cue[0] <= tick}
        self._undone_after = tick if self._undone_after is None else min(tick, self._undone_after)

    def forget(self, but_for_tick: int | None = None) -> None:
        self._unsent = {cue: sound for cue, sound in self._unsent.items() if cue[0] == but_for_tick}

    def page_holds(self, keys: Iterable[str]) -> None:
        self._held = set(keys)

    def pack(self) -> tuple[dict[str, object], list[bytes]]:
        """What to add to a batch, and the buffers that end it."""
        new = {
            sound.key: sound
            for sound in (*self._unsent.values(), *self._music)
            if sound.key not in self._held
        }
        details: dict[str, object] = {
            "cues": list(self._unsent),
            "undoneAfter": self._undone_after,
            "recordings": [{"key": sound.key, "name": sound.name} for sound in new.values()],
        }
        self._held.update(new)
        self._unsent, self._undone_after, self._music = {}, None, []
        return details, [sound.data for sound in new.values()]
