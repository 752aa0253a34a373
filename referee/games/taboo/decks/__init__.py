"""These modules read Taboo decks: the shipped ones, and people's own in any shape."""

from referee.games.taboo.decks.canonical import deck_json
from referee.games.taboo.decks.limits import MOST_BYTES
from referee.games.taboo.decks.reader import (
    LANGUAGES,
    SIDES,
    cards_and_notes,
    parse_deck,
    read_deck,
    shipped_deck,
)

__all__ = [
    "LANGUAGES",
    "MOST_BYTES",
    "SIDES",
    "cards_and_notes",
    "deck_json",
    "parse_deck",
    "read_deck",
    "shipped_deck",
]
