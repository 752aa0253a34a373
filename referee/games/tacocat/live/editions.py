"""Keeps the editions that were made on the page, each as a table file would spell it out."""

import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from engine.errors import SetupError
from engine.names import plain
from engine.tacocat import EDITIONS, Edition
from engine.tacocat.editions import GESTURES, SPECIALS
from referee.files.names import folder_name
from referee.games.tacocat.table import UNNAMED_EDITION, edition_of
from referee.storage.remembered import Document
from referee.storage.user_data import UserData

LONGEST_WORD, MOST_WORDS, MOST_SPECIALS = 30, 12, 24

Saved = tuple[Mapping[str, Any], str]  # It pairs an [edition] section with the chant's language.


class EditionError(SetupError):
    """The page has its own words for each `code`."""

    def __init__(self, code: str, message: str, **values: object) -> None:
        super().__init__(message, **values)
        self.code = code


class Editions:
    def __init__(self, user_data: UserData) -> None:
        self._file = user_data.file("editions.toml")
        self.saved: dict[str, Saved] = self._file.recall(self._read) or {}

    @property
    def own(self) -> dict[str, Edition]:
        return {name: edition_of({"edition": section}) for name, (section, _) in self.saved.items()}

    def save(self, request: Mapping[str, Any], chosen: str = "") -> Saved:
        """Only the `chosen` edition can be changed. Raises SetupError or BadInput."""
        name, specials = _text(request.get("name")), request.get("specials", {})
        if not name or name.casefold() in EDITIONS:
            raise EditionError("edition_name", "Give the edition a name of its own.")
        chant = _words(request.get("chant"), MOST_WORDS)
        cards = _words(request.get("cards") or chant, MOST_WORDS)
        if len(chant) < 2 or len(set(chant)) < len(chant) or len(cards) != len(chant):
            raise EditionError(
                "edition_chant", "Give two or more different words, each with a card."
            )
        if not isinstance(specials, dict) or any(g not in GESTURES for g in specials.values()):
            raise SetupError(f"Give each special card one of the gestures {', '.join(GESTURES)}.")
        extra = _words(list(specials), MOST_SPECIALS)
        if len({*cards, *extra}) < len(cards) + len(extra) or SPECIALS.keys() & set(cards):
            raise EditionError("edition_cards", "Give each card a name that no other has.")
        section = {"name": name, "chant": chant, "cards": cards}
        saved = (
            section | {"specials": dict(zip(extra, specials.values(), strict=True))},
            _text(request.get("language", "en")),
        )
        edition_of({"edition": saved[0]})
        entry = {"language": saved[1], **saved[0]}

        def with_it(entries: list[Document]) -> list[Document]:
            twins = [each for each in entries if _is_named(each, name)]
            if not twins:
                return [*entries, entry]
            if name != chosen or seen != self.saved.get(name) or _name_of(twins[0]) != name:
                problem = f'There is another edition named "{_name_of(twins[0])}".'
                raise EditionError("edition_taken", f"{problem} Give this one another name.")
            return [each | entry if each is twins[0] else each for each in entries]

        seen = self.saved.get(name)
        self._change(with_it)
        return self.saved[name]

    def delete(self, name: str) -> None:
        self._change(lambda entries: [each for each in entries if _name_of(each) != name])

    def _change(self, edit: Callable[[list[Document]], list[Document]]) -> None:
        def changed(document: Document) -> Document:
            self.saved = self._read(document)
            return document | {"edition": edit(document.get("edition", []))}

        self._file.change(changed)
        self.saved = self._read(self._file.read() or {})

    def _read(self, document: Document) -> dict[str, Saved]:
        """An edition with a fault stays in the file, and costs none of the others."""
        entries, saved = document.get("edition", []), dict[str, Saved]()
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            raise SetupError("Write each edition as an [[edition]] section.")
        for number, entry in enumerate(entries, start=1):
            section = {key: value for key, value in entry.items() if key != "language"}
            try:
                name = edition_of({"edition": section}).name
            except SetupError as error:
                self._file.tell(f"{self._file.path}: edition {number} is passed over. {error}")
            else:
                saved[name] = (section, str(entry.get("language", "en")))
        return saved


def _name_of(entry: Document) -> str:
    """An edition that was typed into the file may have no name."""
    return str(entry.get("name", UNNAMED_EDITION))


def _is_named(entry: Document, name: str) -> bool:
    """Names that differ only in case would share their taught cards on Windows and macOS."""
    return folder_name(_name_of(entry)).casefold() == folder_name(name).casefold()


def _words(texts: object, most: int) -> list[str]:
    if not isinstance(texts, list) or len(texts) > most:
        raise SetupError(f"Give a list of at most {most} words.", reason="many_words", most=most)
    words = [plain(_text(text)) for text in texts]
    if not all(words):
        raise EditionError("edition_chant", "A word or a card has no name. Give it one.")
    return words


def _text(text: object) -> str:
    """Admits only letters, digits and spaces, since the text may name a folder."""
    if not isinstance(text, str) or len(text) > LONGEST_WORD:
        problem = f"Give each name as text of at most {LONGEST_WORD} letters."
        raise SetupError(problem, reason="long_name", most=LONGEST_WORD)
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if not all(unicodedata.category(each)[0] in "LMN" or each in " _-'" for each in text):
        raise EditionError("edition_letters", "Use only letters, digits and spaces.")
    return text
