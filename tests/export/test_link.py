"""Making a link and its QR code."""

import json
import random

import pytest
from PIL import Image

from gamekit.errors import UserError
from gamekit.export.game_archive import digest
from gamekit.export.link import link_to, qr_code
from tests.harness.game_links import archive, content_of, scanned

SITE = "https://school.example/games/"


def noise(size):
    return random.Random(0).randbytes(size)


def picture_of(rows):
    dots = Image.frombytes("L", (len(rows),) * 2, bytes(255 * (bit == "0") for bit in "".join(rows)))
    return dots.resize((3 * len(rows),) * 2, Image.Resampling.NEAREST)


def test_a_link_carries_the_code_and_the_files_that_the_site_lacks():
    game = archive("x = 'żółw'", files={"own.txt": b"own", "art/star.svg": b"star"}, notes=["SECRET"])
    line, _, files = content_of(link_to(game, SITE, {digest(b"star")})).partition(b"\n")
    assert files == b"own"
    assert json.loads(line) == {
        **{"title": "Mine", "stem": "mine", "name": None, "language": "en", "size": [640, 440]},
        **{"cells": ["x = 'żółw'"], "modules": {}},
        "files": [["own.txt", 3], ["art/star.svg", digest(b"star")]],
    }


@pytest.mark.parametrize("ending", ["", "/", "/index.html", "/pl.html", "/?a=1#top", "/ ", "/lab/index.html"])
def test_the_sites_address_may_be_copied_from_any_of_its_pages(ending):
    assert link_to(archive(), f"https://school.example/games{ending}", ()).startswith(f"{SITE}play/#1-")


@pytest.mark.parametrize("site", ["school.example", "javascript:alert(1)", "https://", "http://["])
def test_what_is_no_address_is_refused(site):
    with pytest.raises(UserError, match="GAMEKIT_SITE should begin with https://"):
        link_to(archive(), site, ())


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (archive(files={"small.txt": b"a", "photo.jpg": noise(40_000)}), "photo.jpg has 40 kB"),
        (archive(files={"silence.wav": bytes(1_200_000)}), "silence.wav has 1200 kB"),
        (archive(noise(40_000).hex()), "code is too long"),
    ],
    ids=["packed", "unpacked", "code"],
)
def test_a_game_too_large_for_a_link_is_told_why(game, message):
    with pytest.raises(UserError, match=message):
        link_to(game, SITE, ())


@pytest.mark.parametrize("size", [0, 777, 2400])
def test_the_qr_code_decodes_to_the_link(size):
    link = link_to(archive(files={"a.bin": noise(size)}), "https://school.example/żółw 1", ())
    assert scanned(picture_of(qr_code(link))) == [link]


def test_a_link_too_long_for_a_qr_code_has_none():
    assert qr_code(link_to(archive(files={"a.bin": noise(2700)}), SITE, ())) is None
