"""The half of the form that a teacher fills in."""

from collections.abc import Callable
from html import escape
from typing import Any

from babel import Locale
from ipywidgets import HTML, Accordion, Dropdown, Text, Textarea, Widget

from gamekit.language import translate
from gamekit.maker.layout import button, column, field, row, set_visible, tick_box
from gamekit.maker.making import OWN_DIRECTIONS, Choices, Upload, new_seed
from gamekit.maker.transfer import Transfer
from gamekit.wordsearch import DIFFICULTIES, SHAPES
from gamekit.wordsearch.alphabets import ALPHABETS


class Fields:
    """`changed` is called after every edit, perhaps on another thread."""

    def __init__(self, choices: Choices, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._inputs = inputs = _inputs()
        for name, widget in inputs.items():
            widget.value = getattr(choices, name)
        self._directions = [
            tick_box(name, number in choices.directions) for number, name in enumerate(_direction_names())
        ]
        self._upload = choices.upload
        self.transfer = Transfer(self._use)
        self._file_name = HTML()
        self._file = column(
            self._file_name, row(button(translate("Type the words instead"), "", lambda: self._use(None)))
        )
        self._compass = row(*self._directions).add_class("maker-compass")
        shuffle = button(translate("Another grid"), "random", self._shuffle)
        more = column(
            row(inputs["language"], inputs["avoid"]),
            row(inputs["clue_column"], inputs["separator"], inputs["header"]),
            row(inputs["sheet"], inputs["encoding"]),
        )
        self.widget = column(
            inputs["words"],
            self._file,
            row(self.transfer, inputs["column"], inputs["sample"]),
            row(inputs["title"], inputs["message"]),
            row(inputs["size"], inputs["shape"]),
            inputs["difficulty"],
            self._compass,
            inputs["show_clues"],
            row(inputs["seed"], shuffle),
            Accordion([more], titles=[translate("More options")]),
        )
        for widget in (*inputs.values(), *self._directions):
            widget.observe(lambda _change: self._edited(), "value")
        self._show_what_applies()

    @property
    def choices(self) -> Choices:
        return Choices(
            upload=self._upload,
            directions=tuple(number for number, box in enumerate(self._directions) if box.value),
            **{name: widget.value for name, widget in self._inputs.items()},
        )

    def _use(self, upload: Upload | None) -> None:
        self._upload = upload
        self._edited()

    def _shuffle(self) -> None:
        self._inputs["seed"].value = new_seed()

    def _edited(self) -> None:
        self._show_what_applies()
        self._changed()

    def _show_what_applies(self) -> None:
        upload = self._upload
        self._file_name.value = escape(translate("Words from {name}", name=upload.name)) if upload else ""
        set_visible(self._file, upload is not None)
        set_visible(self._inputs["words"], upload is None)
        set_visible(self._compass, self._inputs["difficulty"].value == OWN_DIRECTIONS)


def _inputs() -> dict[str, Widget]:
    """Each is under the name that it has in Choices."""
    automatic = translate("automatic")

    def line(label: str, placeholder: str = automatic) -> Widget:
        # Sent on Enter or on leaving it, since the 1 of 12 would be a size to refuse.
        return field(Text, label, placeholder=placeholder, continuous_update=False)

    def menu(label: str, names: dict[Any, str]) -> Widget:
        return field(Dropdown, label, options=[(name, value) for value, name in names.items()])

    example = translate("comet\nblack hole\norbit - the path of a planet")
    languages = {code: str(Locale(code).display_name) for code in ALPHABETS}
    return {
        "words": field(Textarea, translate("Your words, one to a line"), placeholder=example, rows=7),
        "column": line(translate("Column of words")),
        "sample": line(translate("How many words"), translate("all")),
        "title": line(translate("Title"), translate("optional")),
        "message": line(translate("Hidden message"), translate("optional")),
        "size": line(translate("Size, such as 12x10")),
        "shape": menu(translate("Shape"), {shape: _shape_names().get(shape, shape) for shape in SHAPES}),
        "difficulty": menu(
            translate("Level"), {level: _level_names()[level] for level in (*DIFFICULTIES, OWN_DIRECTIONS)}
        ),
        "show_clues": tick_box(translate("Show clues instead of the words")),
        "seed": line(translate("Seed: the same one gives the same grid"), ""),
        "language": menu(translate("Language of the words"), {"": automatic, **languages}),
        "avoid": line(translate("Words to keep out"), translate("optional")),
        "clue_column": line(translate("Column of clues")),
        "separator": line(translate("Separator")),
        "header": menu(
            translate("Header row"), {None: automatic, True: translate("yes"), False: translate("no")}
        ),
        "sheet": line(translate("Sheet of a workbook")),
        "encoding": line(translate("Encoding")),
    }


def _shape_names() -> dict[str, str]:
    return {
        "rectangle": translate("Rectangle"),
        "circle": translate("Circle"),
        "diamond": translate("Diamond"),
        "heart": translate("Heart"),
        "star": translate("Star"),
        "triangle": translate("Triangle"),
    }


def _level_names() -> dict[str, str]:
    return {
        "easy": translate("Easy: right and down"),
        "medium": translate("Medium: diagonals too"),
        "hard": translate("Hard: backwards too"),
        OWN_DIRECTIONS: translate("Choose the directions…"),
    }


def _direction_names() -> list[str]:
    """In the order of their numbers."""
    return [
        translate("↓ down"),
        translate("↘ down-right"),
        translate("→ right"),
        translate("↗ up-right"),
        translate("↑ up"),
        translate("↖ up-left"),
        translate("← left"),
        translate("↙ down-left"),
    ]
