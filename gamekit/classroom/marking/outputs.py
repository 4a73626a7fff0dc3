"""Where the marks and the feedback go. What is in the way is found before any work is done."""

import contextlib
import os
import shutil
import tempfile
from pathlib import Path

from gamekit import files
from gamekit.classroom.marking import FEEDBACK_ENDING, SUFFIXES
from gamekit.classroom.marking.feedback import SIGNATURE
from gamekit.places import visible


class Outputs:
    def __init__(self, table: Path, force: bool) -> None:
        files.check_output(table, SUFFIXES, force)
        self.table, self.feedback, self._force = table, table.with_name(table.stem + FEEDBACK_ENDING), force
        if os.path.lexists(self.feedback) and not (os.path.isdir(self.feedback) and force):
            raise files.name_taken(self.feedback)
        # Excel on Windows locks a file that it has open.
        if os.path.isfile(table):
            with files.explained(table):
                table.open("r+b").close()

    def write(self, table: bytes, pages: dict[str, bytes]) -> None:
        """All of it or, after any failure, none: each step is undone unless the last one succeeds."""
        with files.explained(self.feedback), contextlib.ExitStack() as undo:
            if not self.feedback.is_dir():
                self.feedback.mkdir()
                undo.callback(self.feedback.rmdir)
            aside = Path(tempfile.mkdtemp(prefix=".gamekit-", dir=self.feedback))
            undo.callback(aside.rmdir)
            self._swap_pages(pages, aside, undo)
            files.save(self.table, table, self._force)
            undo.pop_all()
        shutil.rmtree(aside, ignore_errors=True)

    def _swap_pages(self, pages: dict[str, bytes], aside: Path, undo: contextlib.ExitStack) -> None:
        """Every page is written before any is moved, since moving takes neither room nor time."""
        drafts = {name: aside / f"new {name}" for name in pages}
        for name, draft in drafts.items():
            undo.callback(draft.unlink, missing_ok=True)
            draft.write_bytes(pages[name])
            if os.path.isfile(self.feedback / name):
                with contextlib.suppress(OSError):
                    shutil.copymode(self.feedback / name, draft)
        # A page of an earlier marking must not pass for one of this.
        taken = {name.casefold() for name in pages}
        for old in visible(self.feedback):
            if old.is_file() and (old.name.casefold() in taken or _is_a_page(old)):
                undo.callback(old.rename(aside / f"old {old.name}").rename, old)
        for name, draft in drafts.items():
            undo.callback(draft.rename(self.feedback / name).unlink)


def _is_a_page(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(len(SIGNATURE)) == SIGNATURE.encode()
