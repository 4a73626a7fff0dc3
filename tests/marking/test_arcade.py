"""The arcade's file, and the names that are kept out of it."""

import base64
import gzip
import io
import json
import re
import struct
import subprocess
import wave
import zlib

import pytest
from PIL import Image, ImageOps, PngImagePlugin

from gamekit.classroom.arcade.anonymous import ClassNames
from gamekit.classroom.arcade.metadata import without_metadata
from gamekit.export.packed import gzip_in
from tests.harness.classes import write_files
from tests.harness.commands import GAMEKIT
from tests.harness.installs import need_deno
from tests.harness.marking import work_in
from tests.harness.projects import FROM_NOTHING, hand_in_of, plain_notebook, project_of

CLASS = ("Kasia Żółtowska", "Bartek Nowak", "Max Green", "Bob Li")
DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:editor" e:file="/home/kz12/a.svg"
viewBox="0 0 9 9"><!-- kz12 --><metadata>kz12</metadata><e:view/><rect width="9" height="9"/>
<text>Kasia</text></svg>"""
HIDDEN = {
    "# By Kasia Żółtowska, KASIA, zoltowska": "# By Xxxxx Yyyyyyyyy, XXXXX, zzzzzzzzz",
    "# Gra Kasi, dla Bartka i Nowaków? bnowak12": "# Gra Xxxx, dla Yyyyyy i Zzzzzzz? qqqqqq12",
    'kasia_x = bartekGo + len("\\nBartek KasiaNowak")': 'xxxxx_x = yyyyyyGo + len("\\nYyyyyy XxxxxZzzzz")',
    'MAX_SPEED = max(1, len("green"))  # Max': 'MAX_SPEED = max(1, len("green"))  # Xxx',
    "# max green, maxgreen, Li, li": "# xxx yyyyy, zzzzzzzz, Qq, li",
    'BOB = pixels("""\n.bob.\n""")': 'XXX = pixels("""\n.bob.\n""")',
    "def broken(:  # Nowak": "def broken(:  # Xxxxx",
}


def test_names_go_and_the_code_stays_whole(tmp_path):
    for name in CLASS:
        write_files(top := tmp_path / "in", hand_in_of(plain_notebook(FROM_NOTHING), name))
    work = work_in(top)
    names, row = ClassNames(work.rows), work.rows[0]

    def hidden(*sources):
        row.notebook = row.notebook._replace(
            cells=[row.notebook.cells[0]._replace(source=s) for s in sources]
        )
        return names.taken_out_of(row).project.code

    assert {text: hidden(text)[0] for text in HIDDEN} == HIDDEN
    assert all(hidden(*each.code) == each.code for each in work.course.starters)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_picture_loses_its_notes_and_looks_the_same(kind):
    exif, notes, file = Image.Exif(), PngImagePlugin.PngInfo(), io.BytesIO()
    exif.update({0x13B: "Kasia"} | ({0x112: 6} if kind == "JPEG" else {}))
    notes.add_text("Author", "Kasia")
    Image.radial_gradient("L").resize((8, 4)).save(file, kind, exif=exif, pnginfo=notes, comment="Kasia")
    clean = without_metadata("me.png", file.getvalue(), str)
    assert b"Kasia" in file.getvalue() and b"Kasia" not in clean
    before, after = (ImageOps.exif_transpose(Image.open(each)) for each in (file, io.BytesIO(clean)))
    assert (before.size, before.tobytes()) == (after.size, after.tobytes())


def ogg_page(body):
    page, checksum = b"OggS" + bytes(22) + bytes([1, len(body)]) + body, 0
    for byte in page:
        checksum ^= byte << 24
        for _ in range(8):
            checksum = (checksum << 1) ^ (0x104C11DB7 if checksum >> 31 else 0)
    return page[:22] + struct.pack("<I", checksum) + page[26:]


def test_a_sound_loses_its_notes():
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(b"1234")
    assert without_metadata("a.wav", file.getvalue() + b"LIST\x06\0\0\0Kasia!", str) == file.getvalue()
    tagged = b"ID3\3\0\0\0\0\1\2" + b"Kasia" * 26 + b"frames" + b"TAGKasia".ljust(128)
    assert without_metadata("a.mp3", tagged, str) == b"frames"
    signed, blank = (
        ogg_page(b"first") + ogg_page(b"\x0c\0\0\0ARTIST=" + name + b"rest") + b"more"
        for name in (b"Kasia", b"     ")
    )
    assert without_metadata("a.ogg", signed, str) == blank


def everything_in(entry):
    game = json.loads(entry["game"])
    archive, frames, _, *images = map(base64.b64decode, [game["archive"], *game["buffers"]])
    packed = b"".join([archive, zlib.decompress(frames), *images]).decode(errors="replace")
    return json.dumps([entry | {"game": game["images"]}, packed], ensure_ascii=False)


def test_the_command_packs_the_chosen_games_in_a_sandbox_with_python_once_and_no_name(tmp_path):
    need_deno()

    def arcade(*words):
        done = subprocess.run([*GAMEKIT, "arcade", "in", *words], cwd=tmp_path, capture_output=True)
        return done.returncode, (done.stdout + done.stderr).decode(errors="replace")

    def games():
        parts = re.findall(r'<script type="text/plain" id="(\w+)">([^<]*)<', page.read_text("utf-8"))
        assert [name for name, _ in parts].count("wasm") == 1
        return json.loads(gzip.decompress(gzip_in(dict(parts)["games"])))

    credit = 'screen.draw(world.me)\n    screen.text(99, 20, "Kasia Żółtowska")  # Bartek tested it'
    edits = [("art/robot.svg", "kasia.svg"), ("screen.draw(world.me)", credit)]
    escape = f"import os\nos.system('touch {tmp_path}/ran')"
    signed = project_of(edits=edits, title="Gra Kasi", language="pl", more=[escape])
    files = hand_in_of(signed, CLASS[0], "kz12", files={"kasia.svg": DRAWING.encode()})
    files |= hand_in_of(plain_notebook(FROM_NOTHING), CLASS[1], "kz12")
    files |= hand_in_of(project_of(edits=[("SPEED = 250", "SPEED = (")]), CLASS[2])
    write_files(tmp_path / "in", files | hand_in_of(project_of("pong", more=["A = 1"]), CLASS[3]))
    page = tmp_path / "arcade.html"

    status, said = arcade("--without", "bob")
    assert status == 0 and "does not start: Max Green" in said, said
    entries = {entry["title"][:3]: entry for entry in games()}
    assert entries.keys() == {"Gra", "A g"} and not (tmp_path / "ran").exists()
    assert not re.search("(?i)kasi|żółt|bartek|nowak|kz12", "".join(map(everything_in, entries.values())))
    assert "rect" in everything_in(entries["Gra"]) and ["+", "import os"] in entries["Gra"]["lines"]

    assert "--force" in arcade()[1] and "Bob Li" in arcade("--only", "Zosia", "--force")[1]
    assert arcade("--only", "Żółtowska", "--names", "--force")[0] == 0
    assert [(entry["title"], entry["author"]) for entry in games()] == [("Gra Kasi", CLASS[0])]
