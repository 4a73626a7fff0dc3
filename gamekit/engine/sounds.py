"""What `world.sound` can be given: a built-in name, a note or a file."""

import functools
import hashlib
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from gamekit.engine.drawing.images import nearest_file
from gamekit.engine.errors import bad_value, did_you_mean, plain, suggest
from gamekit.engine.synth import EFFECTS, as_wav, tones_of
from gamekit.engine.values import brief
from gamekit.host import host
from gamekit.language import translate
from gamekit.places import find

LARGEST_FILE_MB = 5
SUFFIXES = (".wav", ".mp3", ".ogg")
SIGNATURES = {
    "audio/wav": rb"RIFF....WAVE",
    "audio/ogg": rb"OggS",
    "audio/mpeg": rb"ID3|\x00*\xff[\xe0-\xff]",
}


@dataclass(frozen=True)
class Sound:
    """`key` changes whenever its content does."""

    name: str
    key: str
    media_type: str = "audio/wav"
    recording: bytes | None = field(default=None, repr=False, compare=False)

    @property
    def data(self) -> bytes:
        """A built-in sound is made only once somebody is to hear it."""
        return self.recording or _synthesised(self.name)


def load_sound(name: object) -> Sound:
    if not isinstance(name, str | os.PathLike):
        sentence = translate(
            'A sound is a name in quotes, like "pop", but this is {value}.', value=brief(name)
        )
        raise bad_value(TypeError, sentence, name)
    text = os.fspath(name)
    if tones_of(text):
        return Sound(text, text)
    file = find(text)
    if os.path.isfile(file):
        status = file.stat()
        return _read(text, file.resolve(), status.st_mtime_ns, status.st_size)
    if file.suffix and host().excuse_missing_file(text):
        return Sound(text, "empty")
    near_file = suggest(nearest_file(text, SUFFIXES))
    if file.suffix:
        sentence = translate("There is no sound file called {path}.", path=text)
        raise bad_value(FileNotFoundError, sentence + near_file, text)
    sentence = translate("{value} is not a sound that I know.", value=brief(text))
    choices = translate('Try a note like "C4", a file, or one of: {names}.', names=", ".join(EFFECTS))
    raise bad_value(ValueError, sentence + (did_you_mean(text, EFFECTS) or near_file or f" {choices}"), text)


@functools.lru_cache(maxsize=128)
def _synthesised(name: str) -> bytes:
    return as_wav(tones_of(name) or ())


@functools.lru_cache(maxsize=32)
def _read(path: str, file: Path, _modified: int, size: int) -> Sound:
    if size > LARGEST_FILE_MB * 1_000_000:
        sentence = translate("The sound {path} is larger than {n} MB.", path=path, n=LARGEST_FILE_MB)
        raise plain(ValueError, sentence)
    data = file.read_bytes()
    for media_type, signature in SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return Sound(path, hashlib.sha256(data).hexdigest()[:12], media_type, data)
    raise plain(ValueError, translate("{path} cannot be read as a WAV, MP3 or OGG sound.", path=path))
