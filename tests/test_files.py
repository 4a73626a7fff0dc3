"""Files are written whole or not at all."""

import errno
import os
import subprocess
import sys

import pytest

from gamekit import files

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes and links")


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def failing(error):
    def fail(*_):
        raise error

    return fail


@pytest.mark.parametrize("hard_links", [True, False])
def test_a_new_file_never_takes_the_place_of_another(tmp_path, monkeypatch, hard_links):
    if not hard_links:
        monkeypatch.setattr(os, "link", failing(PermissionError()))
    assert files.create(tmp_path / "key.pdf", b"first")
    assert not files.create(tmp_path / "key.pdf", b"second")
    monkeypatch.setattr(os, "fsync", lambda _: (tmp_path / "late.pdf").write_bytes(b"theirs"))
    assert not files.create(tmp_path / "late.pdf", b"ours")
    assert contents(tmp_path) == {"key.pdf": b"first", "late.pdf": b"theirs"}


@pytest.mark.parametrize(
    ("error", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "Disk full"), files.WriteError)],
)
def test_an_interrupt_or_a_full_disk_changes_nothing(tmp_path, monkeypatch, error, raised):
    (tmp_path / "old").write_bytes(b"work")
    monkeypatch.setattr(os, "fsync", failing(error))
    for write, name in ((files.create, "new"), (files.replace, "new"), (files.replace, "old")):
        with pytest.raises(raised):
            write(tmp_path / name, b"more")
    assert contents(tmp_path) == {"old": b"work"}


def test_a_process_that_dies_while_writing_does_not_block_the_retry(tmp_path):
    code = "from gamekit.files import *; os.fsync = lambda _: os._exit(9); create(Path('key.pdf'), b'x')"
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == 9
    assert files.create(tmp_path / "key.pdf", b"whole")


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o400])
def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path, mode):
    key, link = tmp_path / "key.pdf", tmp_path / "link.pdf"
    files.replace(key, b"old")
    key.chmod(mode)
    link.symlink_to(key)
    files.replace(link, b"new")
    assert (key.read_bytes(), key.stat().st_mode & 0o777, link.is_symlink()) == (b"new", mode, True)


def test_a_refusal_names_the_file_and_the_cause(tmp_path):
    with pytest.raises(files.WriteError, match=f"key.pdf: {os.strerror(errno.ENOENT)}"):
        files.create(tmp_path / "nowhere/key.pdf", b"")
    with pytest.raises(files.WriteError, match="not an ordinary file"):
        files.replace(tmp_path, b"")


def test_a_file_is_replaced_though_another_program_is_reading_it(tmp_path, monkeypatch):
    (file := tmp_path / "record").write_bytes(b"old")
    with file.open("rb") as reader:
        # Only Windows has to wait.
        monkeypatch.setattr(files.time, "sleep", lambda seconds: reader.close())
        files.replace(file, b"new")
        assert reader.closed == (os.name == "nt")
    assert file.read_bytes() == b"new"


@pytest.mark.parametrize("most", [0, 5, files.BYTES_IN_A_PIECE, files.BYTES_IN_A_PIECE + 1, 10**15])
def test_a_file_is_read_up_to_a_limit_that_need_not_fit_in_memory(tmp_path, most):
    (tmp_path / "file").write_bytes(content := bytes(range(251)) * 1000)
    assert files.read_at_most(tmp_path / "file", most) == content[:most]
