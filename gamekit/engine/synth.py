"""The built-in sounds and notes, made from a few tones each."""

import array
import functools
import io
import math
import random
import re
import wave
from collections.abc import Iterator
from typing import Literal, NamedTuple

SAMPLES_PER_SECOND = 22_050
# Leaves room for several sounds at once.
LOUDNESS = 0.4
ATTACK_SECONDS = 0.004
NOTE_SECONDS = 0.4
NOTE = re.compile(r"([A-H])([#b]?)([1-8])", re.IGNORECASE)
# H is what Polish and German schools call B.
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11, "H": 11}


class Tone(NamedTuple):
    """It slides from one pitch to another, in hertz, as it fades."""

    voice: Literal["soft", "bright", "noise", "rest"]
    seconds: float
    first: float
    last: float


def pitch(note: str) -> float | None:
    """The hertz of a note such as "C4", "F#5" or "Bb3"."""
    if not (parts := NOTE.fullmatch(note)):
        return None
    letter, sign, octave = parts.groups()
    semitone = 12 * int(octave) + SEMITONES[letter.upper()] + {"": 0, "#": 1}.get(sign, -1)
    return 440 * 2 ** ((semitone - 57) / 12)


def _tune(notes: str, each: float, last: float) -> tuple[Tone, ...]:
    pitches = [pitch(note) or 0 for note in notes.split()]
    lengths = [each] * (len(pitches) - 1) + [last]
    return tuple(Tone("bright", length, hertz, hertz) for length, hertz in zip(lengths, pitches, strict=True))


EFFECTS = {
    "pop": (Tone("soft", 0.09, 380, 1100),),
    "jump": (Tone("bright", 0.2, 260, 780),),
    "coin": _tune("A5 E6", 0.07, 0.25),
    "hit": (Tone("noise", 0.04, 5000, 3000), Tone("bright", 0.14, 280, 110)),
    "win": _tune("C5 E5 G5 C6 G5 C6", 0.1, 0.4),
    "lose": (*_tune("G4 E4 C#4", 0.17, 0.17), Tone("bright", 0.45, 262, 196)),
    "bounce": (Tone("soft", 0.1, 520, 360),),
    "laser": (Tone("bright", 0.16, 1700, 280),),
    "boom": (Tone("noise", 0.55, 2600, 240),),
    "whoosh": (Tone("noise", 0.16, 900, 6000),),
    "click": (Tone("soft", 0.035, 1300, 900),),
    "beep": _tune("A5", 0, 0.14),
    "powerup": _tune("C4 G4 C5 E5 G5 C6 E6", 0.045, 0.15),
    "correct": _tune("E5 A5", 0.1, 0.25),
    "wrong": _tune("A#3 G3", 0.13, 0.26),
}


def tones_of(name: str) -> tuple[Tone, ...] | None:
    hertz = pitch(name)
    return (Tone("soft", NOTE_SECONDS, hertz, hertz),) if hertz else EFFECTS.get(name)


def as_wav(tones: tuple[Tone, ...]) -> bytes:
    result = io.BytesIO()
    with wave.open(result, "wb") as file:
        file.setparams((1, 2, SAMPLES_PER_SECOND, 0, "NONE", ""))
        file.writeframes(b"".join(map(_recorded, tones)))
    return result.getvalue()


# A tune has few different notes.
@functools.lru_cache(maxsize=128)
def _recorded(tone: Tone) -> bytes:
    """In the machine's own byte order, as `wave` expects."""
    if tone.voice == "rest":
        return bytes(2 * round(tone.seconds * SAMPLES_PER_SECOND))
    return array.array("h", (int(32767 * LOUDNESS * each) for each in _samples(tone))).tobytes()


def _samples(tone: Tone) -> Iterator[float]:
    count, attack = round(tone.seconds * SAMPLES_PER_SECOND), ATTACK_SECONDS * SAMPLES_PER_SECOND
    step, slide = tone.first / SAMPLES_PER_SECOND, (tone.last / tone.first) ** (1 / count)
    # A sine that is pressed flat gains overtones, which small speakers need, and stays free of hiss.
    drive = 3.0 if tone.voice == "bright" else 1.3
    noise, phase, level = random.Random(0), 0.0, 0.0
    for index in range(count):
        phase, step = phase + step, step * slide
        if tone.voice != "noise":
            level = math.tanh(drive * math.sin(math.tau * phase))
        elif phase >= 1:
            phase, level = phase - 1, noise.uniform(-1, 1)
        yield level * min(index / attack, 1 - index / count)
