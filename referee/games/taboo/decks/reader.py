"""Reads a file into cards. Its content decides the format, and its name does not."""

import json
import re
import unicodedata
from pathlib import Path

from engine.taboo.cards import Card
from referee.errors import BadInput, Warn
from referee.files.decoding import decode
from referee.files.reading import require_file, unreadable
from referee.games.taboo.decks import limits
from referee.games.taboo.decks.canonical import card_fields, stored_cards
from referee.games.taboo.decks.drafts import CardDraft, finish
from referee.games.taboo.decks.formats.json_cards import read_json_deck
from referee.games.taboo.decks.formats.json_values import parse_values
from referee.games.taboo.decks.formats.text import read_text_deck
from referee.games.taboo.decks.formats.workbook import read_workbook
from referee.games.taboo.decks.garbled_text import check_spelling, refuse_lost_letters
from referee.games.taboo.decks.limits import MOST_BYTES, check_size, too_large
from referee.games.taboo.decks.messages import DeckError, Message, Notes

SIDES = ("purple", "green")
LANGUAGES = ("en", "pt")

_SHIPPED = Path(__file__).parent / "shipped"
_MOST_WARNINGS = 30
_MOST_MB = MOST_BYTES // 10**6
_LINE_BYTES = 10  # This is ample for what lies between two cards.
_OTHER_KINDS = {
    b"%PDF-": "kind.pdf",
    b"\xd0\xcf\x11\xe0": "kind.old_office",
    b"{\\rtf": "kind.rich_text",
    b"\x89PNG": "kind.picture",
    b"\xff\xd8\xff": "kind.picture",
    b"version https://git-lfs": "kind.pointer",
}


def shipped_deck(language: str, side: str) -> list[Card]:
    if language not in LANGUAGES or side not in SIDES:
        raise BadInput(
            f"{language}-{side}",
            f"no such deck is shipped. Pick the language {' or '.join(LANGUAGES)} and the side "
            f"{' or '.join(SIDES)}, or name a deck of your own.",
        )
    return read_deck(_SHIPPED / f"{language}-{side}.csv", lambda _: None)


def read_deck(path: Path, warn: Warn) -> list[Card]:
    if not path.is_fifo():  # A pipe can be read only once.
        require_file(path)
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    return parse_deck(data, str(path), warn)


def parse_deck(data: bytes, name: str, warn: Warn) -> list[Card]:
    """The cards come in file order, with repeats. `warn` hears of whatever is left out."""
    cards, notes = cards_and_notes(data, name)
    for note in notes:
        warn(f"{name}: {note}")
    return cards


def cards_and_notes(data: bytes, name: str) -> tuple[list[Card], Notes]:
    notes: Notes = []
    try:
        if not (cards := _cards(data, notes)):
            raise DeckError("no_card", note=notes[-1]) if notes else DeckError("empty")
    except DeckError as refusal:
        problem = refusal.message.as_json()
        raise BadInput(name, str(refusal), reason="deck", name=name, cause=problem) from None
    distinct = list({str(note): note for note in notes}.values())
    if (more := len(distinct) - _MOST_WARNINGS) > 0:
        distinct[_MOST_WARNINGS:] = [Message("more_warnings", number=more)]
    return cards, distinct


def _cards(data: bytes, notes: Notes) -> list[Card]:
    if len(data) > MOST_BYTES:
        raise too_large(_MOST_MB, "unit.megabytes")
    if cards := stored_cards(data):
        return cards
    is_zip = data.startswith((b"PK\x03\x04", b"PK\x05\x06"))
    drafts, is_unicode = (
        (read_workbook(data, notes), True) if is_zip else _drafts_in_text(data, notes)
    )
    check_size(len(drafts), 1)
    cards = finish(drafts, notes)
    entries = [(each.place, entry) for each in drafts for entry in (each.target, *each.forbidden)]
    refuse_lost_letters(entries)
    check_spelling([] if is_unicode else entries, notes)
    # What is written from these cards has to be readable too.
    if sum(len(json.dumps(card_fields(card))) + _LINE_BYTES for card in cards) > MOST_BYTES:
        raise too_large(_MOST_MB, "unit.as_json")
    return cards


def _drafts_in_text(data: bytes, notes: Notes) -> tuple[list[CardDraft], bool]:
    for opening, kind in _OTHER_KINDS.items():
        if data.startswith(opening):
            raise DeckError("other_kind", kind=Message(kind))
    if max(data.count(b"\n"), data.count(b"\r")) > limits.MOST_LINES:
        raise too_large(limits.MOST_LINES, "unit.lines")
    text, is_unicode = decode(data) or ("\0", False)
    if re.search(r"\0" if is_unicode else r"[\0-\x08\x0e-\x1f]", text):
        raise DeckError("not_text")
    if re.match(r"\s*<(?:[!?]|\w+[^<>]*>\s*<)", text[:1000]):
        raise DeckError("other_kind", kind=Message("kind.web_page"))
    if text.count("??") > text.count("\n"):  # So few letters are left that no shape would show.
        rows = enumerate(text.split("\n"), 1)
        refuse_lost_letters((Message("row", number=number), row) for number, row in rows)
    # A deck that was pasted from a chat is fenced.
    text = re.sub(r"(?m)^```\w* *$", "", unicodedata.normalize("NFC", text))
    if values := parse_values(text):
        return read_json_deck(values if values[1:] else values[0], notes), is_unicode
    return read_text_deck(text, notes), is_unicode
