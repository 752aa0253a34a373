"""From a file to its cards. The content decides the format, and the name is only a hint."""

import json
from pathlib import Path

from engine.taboo.cards import Card
from referee.decks.archive import ZIP_OPENINGS
from referee.decks.canonical import card_fields, stored_cards
from referee.decks.decoding import decode
from referee.decks.drafts import HOW_TO_WRITE, Notes, finish
from referee.decks.json_cards import read_json_deck
from referee.decks.json_values import looks_like_json
from referee.decks.limits import MOST_BYTES, MOST_WARNINGS, Refusal, too_large
from referee.decks.text import read_text_deck
from referee.decks.workbook import read_workbook
from referee.errors import BadInput, Warn, require_file, unreadable

SIDES = ("purple", "green")
LANGUAGES = ("en", "pt")

_SHIPPED = Path(__file__).parent / "shipped"
_MOST_MB = MOST_BYTES // 10**6
_LINE_BYTES = 10  # ample for what lies between two cards


def shipped_deck(language: str, side: str) -> list[Card]:
    if language not in LANGUAGES or side not in SIDES:
        raise BadInput(
            f"{language}-{side}",
            f"no such deck is shipped. Pick the language {' or '.join(LANGUAGES)} and the side "
            f"{' or '.join(SIDES)}, or name a deck of your own.",
        )
    return read_deck(_SHIPPED / f"{language}-{side}.csv", lambda _: None)


def read_deck(path: Path, warn: Warn) -> list[Card]:
    if not path.is_fifo():  # a pipe can be read only once
        require_file(path)
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    return parse_deck(data, str(path), warn)


def parse_deck(data: bytes, name: str, warn: Warn) -> list[Card]:
    """In file order, with repeats. `warn` hears of whatever is left out or in doubt."""
    notes: Notes = []
    try:
        cards = _cards(data, name.lower(), notes)
    except Refusal as refusal:
        raise BadInput(name, str(refusal)) from None
    if not cards:
        cause = f"there is no card: {notes[-1]}" if notes else "there is no card in it."
        raise BadInput(name, f"{cause} {HOW_TO_WRITE}")
    distinct = list(dict.fromkeys(notes))
    for note in distinct[:MOST_WARNINGS]:
        warn(f"{name}: {note}")
    if len(distinct) > MOST_WARNINGS:
        warn(f"{name}: there are {len(distinct) - MOST_WARNINGS} more warnings. Mend these first.")
    return cards


def _cards(data: bytes, name: str, notes: Notes) -> list[Card]:
    if len(data) > MOST_BYTES:
        raise too_large(f"{_MOST_MB} MB")
    if data.startswith(ZIP_OPENINGS):
        drafts = read_workbook(data, notes)
    elif cards := stored_cards(text := decode(data, notes)):
        return cards
    elif looks_like_json(text):
        drafts = read_json_deck(text, notes)
    else:
        drafts = read_text_deck(text, name.endswith((".csv", ".tsv")), notes)
    cards = finish(drafts, notes)
    # What is written from these cards has to be readable too.
    if sum(len(json.dumps(card_fields(card))) + _LINE_BYTES for card in cards) > MOST_BYTES:
        raise too_large(f"{_MOST_MB} MB as JSON")
    return cards
