"""The part of the form that takes a list, shows how it was read, and lets a teacher overrule that."""

from collections.abc import Callable
from html import escape

from ipywidgets import HTML, Dropdown, Textarea

from gamekit.language import translate
from gamekit.maker.layout import button, column, field, line, menu, row, set_visible
from gamekit.maker.listing import Listing
from gamekit.maker.making import ListSource, Upload
from gamekit.maker.preview import summary_html
from gamekit.maker.transfer import Transfer
from gamekit.wordsearch.reading.lists import EVERY_CELL
from gamekit.wordsearch.reading.word_list import WordList


class SourceFields:
    """`changed` is called after every edit, perhaps on another thread. `more` is for the rarer options."""

    def __init__(self, source: ListSource, changed: Callable[[], None]) -> None:
        self._changed, self._upload, self._ticks = changed, source.upload, dict(source.ticks)
        example, automatic = (
            translate("comet\nblack hole\norbit - the path of a planet"),
            translate("automatic"),
        )
        label = translate("Your words, one to a line")
        self._words = field(Textarea, label, value=source.words, placeholder=example, rows=5)
        # Each is under the name that it has in ListSource.
        self._overrules = overrules = {
            "column": menu(translate("Column of words"), {"": automatic, source.column: automatic}),
            "clue_column": menu(translate("Column of clues"), {"": automatic, source.clue_column: automatic}),
            "separator": line(translate("Separator"), automatic),
            "header": menu(
                translate("Header row"), {None: automatic, True: translate("yes"), False: translate("no")}
            ),
            "sheet": line(translate("Sheet of a workbook"), automatic),
            "encoding": menu(translate("Encoding"), {"": automatic, **_encoding_names()}),
        }
        for name, widget in overrules.items():
            widget.value = getattr(source, name)
            widget.observe(lambda _change: changed(), "value")
        self._words.observe(lambda change: self._typed(change.old, change.new), "value")
        overrules["sheet"].observe(lambda _change: self._forget("column", "clue_column"), "value")

        self.transfer = Transfer(self._use)
        self._file_name, self._summary, self._listing = HTML(), HTML(), Listing(self._tick)
        self._type_instead = button(translate("Type the words instead"), "", lambda: self._use(None))
        self._reading = column(self._summary, self._listing)
        self._columns = row(overrules["column"], overrules["clue_column"])
        self.widget = column(
            self._words, self._file_name, row(self.transfer, self._type_instead), self._reading, self._columns
        )
        self.more = column(
            row(overrules["separator"], overrules["header"]), row(overrules["sheet"], overrules["encoding"])
        )
        self._show_source()

    @property
    def source(self) -> ListSource:
        values = {name: widget.value for name, widget in self._overrules.items()}
        return ListSource(self._words.value, self._upload, ticks=tuple(self._ticks.items()), **values)

    def show(self, words: WordList | None) -> None:
        """With no list, a column that was chosen stays on show, since it may be the cause."""
        of_words, of_clues = self._overrules["column"], self._overrules["clue_column"]
        set_visible(self._reading, words is not None)
        set_visible(self._columns, bool(words or of_words.value or of_clues.value))
        self._listing.show(words)
        self._summary.value = summary_html(words.summary) if words else ""
        # Read cell by cell, a table has only one column, and the teacher may want the others back.
        if words and (of_words.value != EVERY_CELL or len(of_words.options) < 3):
            columns = {str(at + 1): label for at, label in words.columns.items()}
            _offer(of_words, {**columns, EVERY_CELL: translate("every cell")})
            _offer(of_clues, {**columns, "0": translate("none")})

    def _tick(self, key: str, used: bool) -> None:
        self._ticks[key] = used
        self._changed()

    def _typed(self, old: str, new: str) -> None:
        # A list with no line of the last one was pasted over it, unless its only line is being typed.
        lines = set(filter(None, old.splitlines()))
        if lines and lines.isdisjoint(new.splitlines()) and not new.startswith(old):
            self._forget(*self._overrules)
        self._changed()

    def _use(self, upload: Upload | None) -> None:
        self._upload = upload
        self._forget(*self._overrules)
        self._show_source()
        self._changed()

    def _forget(self, *names: str) -> None:
        """What overruled a guess about one list would misread the next."""
        self._ticks = {}
        for name in names:
            self._overrules[name].value = getattr(ListSource(), name)

    def _show_source(self) -> None:
        upload = self._upload
        self._file_name.value = escape(translate("Words from {name}", name=upload.name)) if upload else ""
        for widget in (self._file_name, self._type_instead):
            set_visible(widget, upload is not None)
        set_visible(self._words, upload is None)


def _offer(choice: Dropdown, names: dict[str, str]) -> None:
    chosen = choice.value
    names = {"": translate("automatic"), **names}
    options = tuple((names.get(value, value), value) for value in dict.fromkeys([*names, chosen]))
    if options != choice.options:
        # New options would move the choice to the first of them.
        with choice.hold_sync():
            choice.options = options
            choice.value = chosen


def _encoding_names() -> dict[str, str]:
    regions = {
        "Windows-1250": translate("Central European"),
        "ISO-8859-2": translate("Central European"),
        "CP852": translate("Central European"),
        "Windows-1252": translate("Western European"),
        "MacRoman": translate("Western European"),
        "Windows-1254": translate("Turkish"),
        "Windows-1253": translate("Greek"),
        "Windows-1251": translate("Cyrillic"),
    }
    return {"UTF-8": "UTF-8", **{code: f"{region} ({code})" for code, region in regions.items()}}
