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
from referee.games.taboo.decks.drafts import HOW_TO_WRITE, CardDraft, Notes, finish
from referee.games.taboo.decks.formats.json_cards import read_json_deck
from referee.games.taboo.decks.formats.json_values import parse_values
from referee.games.taboo.decks.formats.text import read_text_deck
from referee.games.taboo.decks.formats.workbook import read_workbook
from referee.games.taboo.decks.garbled_text import check_spelling, refuse_lost_letters
from referee.games.taboo.decks.limits import MOST_BYTES, SAVE_AS, DeckError, check_size, too_large

SIDES = ("purple", "green")
LANGUAGES = ("en", "pt")

_SHIPPED = Path(__file__).parent / "shipped"
_MOST_WARNINGS = 30
_MOST_MB = MOST_BYTES // 10**6
_LINE_BYTES = 10  # This is ample for what lies between two cards.
_OTHER_KINDS = {
    b"%PDF-": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls or .doc), or one with a password",
    b"{\\rtf": "a rich text document (.rtf)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"version https://git-lfs": "a Git LFS pointer to a file",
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
    notes: Notes = []
    try:
        cards = _cards(data, notes)
    except DeckError as refusal:
        raise BadInput(name, str(refusal)) from None
    if not cards:
        cause = f"there is no card: {notes[-1]}" if notes else "there is no card in it."
        raise BadInput(name, f"{cause} {HOW_TO_WRITE}")
    distinct = list(dict.fromkeys(notes))
    for note in distinct[:_MOST_WARNINGS]:
        warn(f"{name}: {note}")
    if len(distinct) > _MOST_WARNINGS:
        warn(f"{name}: there are {len(distinct) - _MOST_WARNINGS} more warnings. Mend these first.")
    return cards


def _cards(data: bytes, notes: Notes) -> list[Card]:
    if len(data) > MOST_BYTES:
        raise too_large(f"{_MOST_MB} MB")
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
        raise too_large(f"{_MOST_MB} MB as JSON")
    return cards


def _drafts_in_text(data: bytes, notes: Notes) -> tuple[list[CardDraft], bool]:
    for opening, kind in _OTHER_KINDS.items():
        if data.startswith(opening):
            raise DeckError(f"this is {kind}, which is not read as a deck. {SAVE_AS}")
    if max(data.count(b"\n"), data.count(b"\r")) > limits.MOST_LINES:
        raise too_large(f"{limits.MOST_LINES:,} lines")
    text, is_unicode = decode(data) or ("\0", False)
    if re.search(r"\0" if is_unicode else r"[\0-\x08\x0e-\x1f]", text):
        raise DeckError(f"this is not text, or it is damaged or cut short. {SAVE_AS}")
    if re.match(r"\s*<(?:[!?]|\w+[^<>]*>\s*<)", text[:1000]):
        raise DeckError(f"this is a web page or XML, which is not read as a deck. {SAVE_AS}")
    if text.count("??") > text.count("\n"):  # So few letters are left that no shape would show.
        refuse_lost_letters((f"row {n}", line) for n, line in enumerate(text.split("\n"), 1))
    # A deck that was pasted from a chat is fenced.
    text = re.sub(r"(?m)^```\w* *$", "", unicodedata.normalize("NFC", text))
    if values := parse_values(text):
        return read_json_deck(values if values[1:] else values[0], notes), is_unicode
    return read_text_deck(text, notes), is_unicode
