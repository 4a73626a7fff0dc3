"""What `world.sound` and `world.music` can be given: a built-in name, notes or a file."""

import functools
import hashlib
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from gamekit.engine.drawing.images import nearest_file
from gamekit.engine.errors import bad_value, did_you_mean, plain, suggest
from gamekit.engine.synth import EFFECTS, Tone, as_wav, pitch, tones_of
from gamekit.engine.values import brief
from gamekit.host import host
from gamekit.language import translate
from gamekit.places import find

LARGEST_FILE_MB = 5
LONGEST_TUNE_SECONDS = 60
FILE_ENDING = re.compile(r"\.(?![a-h][#b]?\d$)[a-z]\w+$", re.IGNORECASE)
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
    tones: tuple[Tone, ...] = field(default=(), repr=False, compare=False)

    @property
    def data(self) -> bytes:
        """A built-in sound is made only once somebody is to hear it."""
        return self.recording or as_wav(self.tones)


def load_sound(name: object) -> Sound:
    if not isinstance(name, str | os.PathLike):
        sentence = translate(
            'A sound is a name in quotes, like "pop", but this is {value}.', value=brief(name)
        )
        raise bad_value(TypeError, sentence, name)
    text = os.fspath(name)
    if tones := tones_of(text):
        return Sound(text, text, tones=tones)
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


def load_music(tune: object, speed: float) -> Sound:
    """`speed` is in notes a second."""
    if isinstance(tune, list | tuple):
        tune = " ".join(map(str, tune))
    if not isinstance(tune, str) or tune in EFFECTS or FILE_ENDING.search(tune):
        return load_sound(tune)
    if not 1 <= speed <= 16:
        sentence = translate("speed is from 1 to 16 notes a second, but it is {value}.", value=f"{speed:g}")
        raise plain(ValueError, sentence)
    # Each speed is a recording of its own, so one that creeps up must not make a new one on every tick.
    return _composed(tune, round(2 * speed) / 2)


@functools.lru_cache(maxsize=32)
def _composed(tune: str, speed: float) -> Sound:
    """A dot is a rest, and a dash makes the note before it longer. Commas and bar lines do not count."""
    steps, tones = re.findall(r"[-.]|[^-.,|\s]+", tune), list[Tone]()
    if len(steps) > LONGEST_TUNE_SECONDS * speed:
        raise plain(ValueError, translate("A tune can last {n} seconds.", n=LONGEST_TUNE_SECONDS))
    for step in steps or [tune]:
        if hertz := pitch(step):
            tones.append(Tone("bright", 1 / speed, hertz, hertz))
        elif step == "-" and tones:
            tones[-1] = tones[-1]._replace(seconds=tones[-1].seconds + 1 / speed)
        elif step in (".", "-"):
            tones.append(Tone("rest", 1 / speed, 0, 0))
        else:
            sentence = translate(
                '{value} is not a note. Music is a file, or notes like "C4 E4 G4 - F#4 . C5".',
                value=brief(step),
            )
            raise bad_value(ValueError, sentence + suggest(nearest_file(step, SUFFIXES)), tune)
    return Sound(tune, hashlib.sha256(repr(tones).encode()).hexdigest()[:12], tones=tuple(tones))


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
