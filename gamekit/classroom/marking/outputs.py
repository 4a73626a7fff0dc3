"""Where the marks and the feedback go. What is in the way is found before any work is done."""

import os
from pathlib import Path

from gamekit import files
from gamekit.classroom.marking import feedback_folder
from gamekit.classroom.marking.feedback import SIGNATURE
from gamekit.classroom.marking.tables import SUFFIXES
from gamekit.errors import UserError
from gamekit.language import translate


class Outputs:
    def __init__(self, table: Path, force: bool) -> None:
        self.table, self.feedback, self._force = table, feedback_folder(table), force
        if table.suffix.lower() not in SUFFIXES:
            raise UserError(translate("{file} must end in .xlsx or .csv.", file=table))
        if os.path.lexists(table) and not force:
            raise _taken(table)
        if os.path.lexists(self.feedback) and not (os.path.isdir(self.feedback) and force):
            raise _taken(self.feedback)
        if os.path.isdir(table) or not os.access(table.parent, os.W_OK | os.X_OK):
            raise UserError(
                translate("{file} cannot be written. Is its folder there, and yours?", file=table)
            )
        try:
            # Excel on Windows locks a file that it has open.
            if os.path.isfile(table):
                table.open("r+b").close()
        except OSError as error:
            raise UserError(
                translate("Cannot write {file}: {reason}", file=table, reason=error.strerror)
            ) from None

    def write(self, table: bytes, pages: dict[str, bytes]) -> None:
        try:
            if self._force:
                files.replace(self.table, table)
            elif not files.create(self.table, table):
                raise _taken(self.table)
            self.feedback.mkdir(exist_ok=True)
            # A page of an earlier marking must not pass for one of this.
            for old in self.feedback.iterdir():
                if old.name not in pages and _is_a_page(old):
                    old.unlink()
            for name, page in pages.items():
                files.replace(self.feedback / name, page)
        except OSError as error:
            raise UserError(str(error)) from None


def _is_a_page(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        return opened.read(len(SIGNATURE)) == SIGNATURE.encode()


def _taken(path: Path) -> UserError:
    return UserError(translate("{file} exists. Choose another name, or add --force.", file=path))
