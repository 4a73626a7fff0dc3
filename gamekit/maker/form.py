"""The whole form: the fields, a preview that follows them, the game and the downloads."""

import asyncio
import contextlib
import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from ipywidgets import HTML, BoundedIntText, Box, Dropdown

from gamekit.display.games import Showing
from gamekit.display.widgets import close_widgets, show_widget
from gamekit.errors import UserError
from gamekit.language import translate
from gamekit.maker.fields import Fields
from gamekit.maker.layout import button, column, field, row, set_visible, tick_box
from gamekit.maker.lesson import LESSON, game_for
from gamekit.maker.making import Choices, OutputChoices, file_name, gathering, make_puzzle, read_source
from gamekit.maker.preview import messages_html, placeholder_html, preview_html
from gamekit.notebook.cells import close_with_this_cell
from gamekit.places import find
from gamekit.wordsearch import Puzzle, PuzzleError, limits, worksheet
from gamekit.wordsearch.sheets.printing import PAPERS

PAUSE_IN_TYPING_SECONDS = 0.3


def puzzle_maker(lesson: str | os.PathLike[str] = LESSON) -> None:
    """Show the form. Its Play button uses the rules in `lesson`."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        print(translate("The form needs a notebook to appear in. Start one with: gamekit lab"))
        return
    form = Form(find(lesson), Form.last_choices)
    close_with_this_cell(form.close)
    show_widget(form.widget)


class Form:
    """Some Jupyter versions call widget callbacks on another thread, so each only hands over to the loop."""

    # Running the cell again, say to change the language, must not cost a teacher a typed list.
    last_choices: ClassVar[Choices | None] = None

    def __init__(self, lesson: Path, choices: Choices | None = None) -> None:
        self._lesson = lesson
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._made_from: Choices | None = None
        self._puzzle: Puzzle | None = None
        self._notices: list[str] = []
        self._view: Showing | None = None

        choices = choices or Choices()
        self._fields = Fields(choices, self._handed_over(self._follow_soon))
        self._answers = tick_box(translate("Show the answers"), choices.output.answers)
        show_preview = self._handed_over(self._show_preview)
        self._answers.observe(lambda _change: show_preview(), "value")
        self._paper = field(Dropdown, translate("Paper"), options=PAPERS, value=choices.output.paper)
        self._copies = field(
            BoundedIntText,
            translate("Different copies"),
            value=choices.output.copies,
            min=1,
            max=limits.PUPILS,
        )
        self._key = tick_box(translate("With the key"), choices.output.key)
        self._buttons = [
            button(label, icon, self._handed_over(partial(self._use_puzzle, action))).add_class("maker-main")
            for label, icon, action in (
                (translate("Play it"), "play", self._play),
                (translate("Worksheet (PDF)"), "download", self._download_worksheet),
                (translate("Puzzle (JSON)"), "download", self._download_puzzle),
            )
        ]
        self._messages, self._preview, self._stage = HTML(), HTML(), column()
        printing = row(self._paper, self._copies, self._key)
        result = column(row(*self._buttons), printing, self._messages, self._preview, self._answers)
        columns = Box([self._fields.widget, result]).add_class("maker-columns")
        self.widget = Box([columns, self._stage]).add_class("maker")
        self._follow()

    def close(self) -> None:
        output = OutputChoices(self._paper.value, self._copies.value, self._key.value, self._answers.value)
        Form.last_choices = replace(self._fields.choices, output=output)
        if self._timer:
            self._timer.cancel()
        self._close_game()
        close_widgets(self.widget)

    def _handed_over(self, action: Callable[[], None]) -> Callable[[], None]:
        def if_still_open() -> None:
            if self.widget.comm:
                action()

        def hand_over() -> None:
            self._loop.call_soon_threadsafe(if_still_open)

        return hand_over

    def _follow_soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(PAUSE_IN_TYPING_SECONDS, self._follow)

    def _follow(self) -> None:
        """Make the puzzle that the fields now describe."""
        choices = self._fields.choices
        if choices == self._made_from:
            return
        self._made_from, self._puzzle, self._notices = choices, None, []
        self._close_game()
        words = None
        with self._reporting(self._notices):
            if choices.source.has_words:
                words = read_source(choices.source)
                self._puzzle = make_puzzle(words, choices)
        self._fields.list.show(words)
        if self._puzzle and self._puzzle.seed != choices.seed.strip():
            seed = str(self._puzzle.seed)
            self._made_from = replace(choices, seed=seed, seed_was_typed=False)
            self._fields.show_seed(seed)
        self._show_preview()

    def _show_preview(self) -> None:
        if self._puzzle:
            self._preview.value = preview_html(self._puzzle, self._answers.value)
        elif self._fields.choices.source.has_words:
            self._preview.value = ""
        else:
            self._preview.value = placeholder_html(
                translate("Type, paste or upload your words, and the puzzle appears here.")
            )
        set_visible(self._answers, self._puzzle is not None)
        for each in self._buttons:
            each.disabled = self._puzzle is None

    def _use_puzzle(self, action: Callable[[Puzzle], None]) -> None:
        # A click may come before the preview has caught up with the last edit.
        self._follow()
        if self._puzzle:
            with self._reporting(self._notices.copy()):
                action(self._puzzle)

    @contextlib.contextmanager
    def _reporting(self, notices: list[str]) -> Iterator[None]:
        """Show that work is going on, and then its notices and any refusal."""
        refusal = ""
        self.widget.add_class("maker-busy")
        try:
            with gathering(notices):
                yield
        except PuzzleError as error:
            refusal = error.sentence
        except UserError as error:
            refusal = str(error)
        except Exception as error:  # An error in a callback would show nowhere.
            refusal = f"{type(error).__name__}: {error}"
        finally:
            self.widget.remove_class("maker-busy")
        self._messages.value = messages_html(notices, refusal)

    def _play(self, puzzle: Puzzle) -> None:
        self._close_game()
        self._view = Showing(game_for(puzzle, self._lesson).session, scrolls_here=True)
        self._stage.children = [self._view.widget]

    def _close_game(self) -> None:
        self._stage.children = []
        if self._view:
            self._view.close()
        self._view = None

    def _download_worksheet(self, puzzle: Puzzle) -> None:
        pdf = worksheet(puzzle, paper=self._paper.value, pupils=self._copies.value, key=self._key.value)
        self._fields.list.transfer.download(file_name(puzzle, ".pdf"), "application/pdf", pdf)

    def _download_puzzle(self, puzzle: Puzzle) -> None:
        text = puzzle.to_json()
        self._fields.list.transfer.download(file_name(puzzle, ".json"), "application/json", text.encode())
