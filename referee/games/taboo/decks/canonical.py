"""Writes and reads the one form in which recordings store a deck."""

import json
from collections.abc import Iterable

from engine.taboo.cards import Card


def card_fields(card: Card) -> dict[str, object]:
    return {"target": card.target, "forbidden": list(card.forbidden)}


def deck_json(cards: Iterable[Card]) -> str:
    """Returns a JSON list with a card a line. Save it as UTF-8."""
    lines = ",\n ".join(json.dumps(card_fields(card), ensure_ascii=False) for card in cards)
    return f"[\n {lines}\n]\n".encode(errors="backslashreplace").decode()


def stored_cards(data: bytes) -> list[Card] | None:
    """Returns the cards untidied, as a replay needs them, if `deck_json` wrote just this `data`."""
    if not (data := data.replace(b"\r\n", b"\n")).startswith(b'[\n {"target": '):
        return None
    try:
        cards = [Card(each["target"], tuple(each["forbidden"])) for each in json.loads(data)]
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
    is_text = all(isinstance(entry, str) for card in cards for entry in card.entries)
    return cards if is_text and deck_json(cards).encode() == data else None
