"""Pupils' records of challenges, as their kernels would have left them."""

import os

from gamekit.teaching.record import RECORD, ChallengeEntry, Record

BALL = "challenges.v3.falling_ball"


def solved(when):
    return ChallengeEntry(True, when, 1, when, when)


def trying(tries, since, last_try, saw="A ball 200 pixels wide."):
    return ChallengeEntry(
        False, 0, tries, since, last_try, "I started your game.", "A ball 180 pixels wide.", saw
    )


def write_record(folder, entries, written, saved=None):
    """A key of `entries` may be just a number, of the first lesson. `saved` is by the drive's clock."""
    keyed = {(BALL, key) if isinstance(key, int) else key: entry for key, entry in entries.items()}
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / "draft"
    draft.write_bytes(Record(keyed, written).to_json())
    os.utime(draft, (saved or written,) * 2)
    return draft.replace(folder / RECORD)
