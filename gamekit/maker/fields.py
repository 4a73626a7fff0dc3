"""The half of the form that a teacher fills in."""

from collections.abc import Callable

from babel import Locale
from ipywidgets import Accordion, Widget

from gamekit.language import translate
from gamekit.maker.layout import button, column, line, menu, row, set_visible, tick_box
from gamekit.maker.making import OWN_DIRECTIONS, Choices
from gamekit.maker.source import SourceFields
from gamekit.wordsearch import DIFFICULTIES, SHAPES
from gamekit.wordsearch.alphabets import ALPHABETS
from gamekit.wordsearch.making.seeds import new_seed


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
        self._drawn_seed = None if choices.seed_was_typed else choices.seed
        self.list = SourceFields(choices.source, changed)
        self._compass = row(*self._directions).add_class("maker-compass")
        shuffle = button(translate("Another grid"), "random", lambda: self.show_seed(new_seed()))
        more = column(row(inputs["language"], inputs["avoid"]), self.list.more)
        self.widget = column(
            self.list.widget,
            inputs["show_clues"],
            row(inputs["title"], inputs["message"]),
            row(inputs["size"], inputs["shape"]),
            row(inputs["difficulty"], inputs["sample"]),
            self._compass,
            row(inputs["seed"], shuffle),
            Accordion([more], titles=[translate("More options")]),
        )
        for widget in (*inputs.values(), *self._directions):
            widget.observe(lambda _change: self._edited(), "value")
        self._show_what_applies()

    @property
    def choices(self) -> Choices:
        return Choices(
            source=self.list.source,
            seed_was_typed=self._inputs["seed"].value != self._drawn_seed,
            directions=tuple(number for number, box in enumerate(self._directions) if box.value),
            **{name: widget.value for name, widget in self._inputs.items()},
        )

    def show_seed(self, seed: str) -> None:
        """One that was drawn at random, and so may be swapped for another if the words do not fit."""
        self._inputs["seed"].value = self._drawn_seed = seed

    def _edited(self) -> None:
        self._show_what_applies()
        self._changed()

    def _show_what_applies(self) -> None:
        set_visible(self._compass, self._inputs["difficulty"].value == OWN_DIRECTIONS)


def _inputs() -> dict[str, Widget]:
    """Each is under the name that it has in Choices."""
    automatic = translate("automatic")
    languages = {code: str(Locale(code).display_name) for code in ALPHABETS}
    return {
        "sample": line(translate("How many words"), translate("all")),
        "title": line(translate("Title"), translate("optional")),
        "message": line(translate("Hidden message"), translate("optional")),
        "size": line(translate("Size, such as 12x10"), automatic),
        "shape": menu(translate("Shape"), {shape: _shape_names().get(shape, shape) for shape in SHAPES}),
        "difficulty": menu(
            translate("Level"), {level: _level_names()[level] for level in (*DIFFICULTIES, OWN_DIRECTIONS)}
        ),
        "show_clues": tick_box(translate("Show clues instead of the words")),
        "seed": line(translate("Seed: the same one gives the same grid"), ""),
        "language": menu(translate("Language of the words"), {"": automatic, **languages}),
        "avoid": line(translate("Words to keep out"), translate("optional")),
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
