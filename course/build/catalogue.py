"""One language's gettext catalogue. It notes what it is asked for, so a build also extracts the messages."""

import io
import re
from pathlib import Path

from babel.messages import Catalog, Message, pofile

from gamekit.language import ENGLISH
from gamekit.lessons.links import links_in

Id = str | tuple[str, str]

_HAS_WORD = re.compile(r"[^\W\d_]{2}")
# Comments, tags with no alt text, and {values}.
_NOT_WORDS = re.compile(r'<!--.*?-->|<(?![^<>]*alt="[^"])/?\w[^<>]*>|\{[^{}]*\}')
_VALUE = re.compile(r"\{[^{}]*\}")


class Catalogue:
    def __init__(self, language: str, file: Path | None = None) -> None:
        self.language = language
        try:
            text = file.read_text("utf-8-sig") if file else ""
            self._known = pofile.read_po(io.StringIO(text), locale=language, abort_invalid=True)
        except (pofile.PoFileError, UnicodeError) as error:
            raise ValueError(f"The catalogue {file} cannot be read: {error}") from None
        self._sections: dict[str, list[Id]] = {}
        self._asked: list[Id] = []
        self._run_time: set[Id] = set()

    def begin(self, source: str) -> None:
        """What is asked for from now on belongs to this source."""
        self._asked = self._sections.setdefault(source, [])

    def text(self, english: str) -> str:
        """English stands in for a translation that is missing or faulty."""
        if self.language == ENGLISH or not _HAS_WORD.search(_NOT_WORDS.sub("", english)):
            return english
        self._asked.append(english)
        return english if self._fault(english) else str(self._known[english].string)

    def at_run_time(self, english: str, plural: str | None = None) -> None:
        """Note a message that the kit's `translate` will look up."""
        message = english if plural is None else (english, plural)
        self._asked.append(message)
        self._run_time.add(message)

    def faults(self) -> list[str]:
        return [
            f"{self.language}.po, {source}: {fault}: {message!r:.70}"
            for source, messages in self._by_source().items()
            for message in messages
            if (fault := self._fault(message))
        ]

    def updated(self) -> str:
        """The catalogue's file, with just what was asked for. A reworded message's translation is fuzzy."""
        sections, template = self._by_source(), Catalog()
        for messages in sections.values():
            for message in messages:
                template.add(message)
        merged = Catalog(self.language)
        for known in self._known:
            if known.id:
                merged[known.id] = known.clone()
        merged.update(template)
        return self._file({source: [merged[id] for id in ids] for source, ids in sections.items()})

    def for_the_kit(self) -> str:
        """The part that is needed while a notebook runs, as a file of its own."""
        ready = {id for id in self._run_time if not self._fault(id)}
        sections = self._by_source().items()
        return self._file(
            {source: [self._known[id] for id in ids if id in ready] for source, ids in sections}
        )

    def _by_source(self) -> dict[str, list[Id]]:
        """Each message under the first source that has it."""
        first: dict[Id, str] = {}
        for source in sorted(self._sections):
            for message in self._sections[source]:
                first.setdefault(message, source)
        return {source: [id for id in first if first[id] == source] for source in sorted(self._sections)}

    def _fault(self, message: Id) -> str | None:
        known = self._known.get(message)
        if known is None or known.fuzzy or not all(_forms(known.string or "")):
            return "fuzzy or not translated"
        english, translated = _forms(message)[-1], _forms(known.string or "")[-1]
        if set(_VALUE.findall(english)) != set(_VALUE.findall(translated)):
            return "its {values} differ"
        if set(links_in(english)) != set(links_in(translated)):
            return "its links differ"
        return None

    def _file(self, sections: dict[str, list[Message]]) -> str:
        header = (
            f'msgid ""\nmsgstr ""\n"Language: {self.language}\\n"\n'
            '"Content-Type: text/plain; charset=UTF-8\\n"\n'
            f'"Plural-Forms: {self._known.plural_forms}\\n"\n\n'
        )
        # Under its own heading, each source's part can change without a merge conflict.
        parts = (f"# ==== {source} ====\n\n{_entries(messages)}" for source, messages in sections.items())
        return header + "".join(parts) + "# ==== end ====\n"


def _forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)


def _entries(messages: list[Message]) -> str:
    """Babel's own writer cannot give headings, and its flags and header change with its version."""
    lines = []
    for message in messages:
        ids, strings = _forms(message.id), _forms(message.string or "")
        names = [f"msgstr[{n}]" for n in range(len(strings))] if message.pluralizable else ["msgstr"]
        fields = [*zip(("msgid", "msgid_plural"), ids, strict=False), *zip(names, strings, strict=True)]
        lines += ["#, fuzzy"] * message.fuzzy
        lines += [*(f"{name} {pofile.normalize(text, width=0)}" for name, text in fields), ""]
    return "".join(f"{line}\n" for line in lines)
