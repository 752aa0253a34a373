"""The table's own deck, which is kept from one evening to the next."""

from dataclasses import dataclass
from pathlib import Path, PurePath

from engine.taboo.cards import Card
from referee.decks import deck_json, parse_deck, read_deck
from referee.errors import BadInput, Warn, folder_name

_LONGEST_NAME_LETTERS = 50  # of up to four bytes each, in a file's name of 255


@dataclass(frozen=True)
class OwnDeck:
    """`warnings` say what was left out when it was read."""

    path: Path
    cards: tuple[Card, ...]
    warnings: tuple[str, ...] = ()


def take_in(data: bytes, name: str, folder: Path) -> OwnDeck:
    """It replaces the one in `folder`, unless it raises BadInput."""
    warnings: list[str] = []
    cards = parse_deck(data, name, warnings.append)
    path = folder / f"{folder_name(PurePath(name).stem[:_LONGEST_NAME_LETTERS])}.json"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (partial := folder / "new.part").write_text(deck_json(cards), encoding="utf-8")
        for earlier in folder.glob("*.json"):
            earlier.unlink()
        partial.replace(path)
    except OSError as error:
        raise BadInput(folder, f"the deck cannot be kept here ({error.strerror}).") from None
    return OwnDeck(path, tuple(cards), tuple(warnings))


def recall(named: Path | None, folder: Path, warn: Warn) -> OwnDeck | None:
    """The one that a table file has `named`, or else the one that was last taken in."""
    path = named or next(folder.glob("*.json"), None)
    try:
        return OwnDeck(path, tuple(read_deck(path, warn))) if path else None
    except BadInput as error:
        warn(str(error))
        return None
