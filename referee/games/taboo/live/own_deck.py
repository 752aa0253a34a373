"""Keeps the table's own deck from one session to the next."""

import os
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePath

from engine.taboo.cards import Card
from referee.errors import BadInput, Warn
from referee.files.names import folder_name
from referee.games.taboo.decks import cards_and_notes, deck_json, read_deck
from referee.games.taboo.decks.messages import Message
from referee.storage import disk
from referee.storage.locks import changing
from referee.storage.user_data import UserData

_LONGEST_NAME_LETTERS = 50  # Each takes up to four of the 255 bytes of a file's name.


@dataclass(frozen=True)
class OwnDeck:
    """`notes` say what was left out when it was read from the file of that `name`."""

    path: Path
    cards: tuple[Card, ...]
    notes: tuple[Message, ...] = ()
    name: str = ""


def take_in(data: bytes, name: str, user_data: UserData) -> OwnDeck:
    """Keeps the deck beside the earlier ones, and replaces none. Raises BadInput."""
    (cards, notes), folder = cards_and_notes(data, name), user_data.decks_folder
    stem = folder_name(PurePath(name).stem[:_LONGEST_NAME_LETTERS])
    kept = deck_json(cards).encode()
    paths = (folder / (f"{stem}.json" if n == 1 else f"{stem} ({n}).json") for n in count(1))
    try:
        with changing(user_data.folder):
            path = next(each for each in paths if _is_free_for(kept, each))
            disk.write(user_data.folder, path, kept)
    except OSError as error:
        problem = f"the deck cannot be kept here ({disk.cause(error)})."
        raise BadInput(folder, problem, "deck_not_kept") from None
    return OwnDeck(path, tuple(cards), tuple(notes), name)


def _is_free_for(deck: bytes, path: Path) -> bool:
    is_plain = path.is_file() and not disk.is_link(path)
    return path.read_bytes() == deck if is_plain else not os.path.lexists(path)


def recall(named: Path | None, folder: Path, warn: Warn) -> OwnDeck | None:
    """Returns the deck that a table file has `named`, or else the one that was last taken in."""
    kept = filter(Path.is_file, folder.glob("*.json"))
    path = named or max(kept, key=lambda each: each.stat().st_mtime_ns, default=None)
    try:
        return OwnDeck(path, tuple(read_deck(path, warn))) if path else None
    except BadInput as error:
        warn(str(error))
        return None
