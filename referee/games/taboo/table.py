"""Taboo's table file: the teams, the deck and the house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import tomli_w

from engine.errors import SetupError, hint
from engine.names import base_language
from engine.taboo.cards import Card
from engine.taboo.setup import Setup, TabooRules
from referee.errors import Warn
from referee.games.taboo.decks import LANGUAGES, SIDES, deck_json, read_deck, shipped_deck
from referee.storage.game_files import TABLE_FILE
from referee.table_keys import (
    TABOO,
    cameras_of,
    check_keys,
    folder_in,
    get,
    language_of,
    named_under,
    path_in,
    read_as,
    require_game,
    speech_of,
)
from vision.frame import Camera

DECK_FILE = "deck.json"
_HOUSE_KEYS = tuple(field.name for field in fields(TabooRules))
_SETUP_KEYS = ("shuffle", "seed", "printed")
_KEYS = (
    *("game", "language", "teams", "deck", "side", "voices", "speech", "camera"),
    *_SETUP_KEYS,
    *_HOUSE_KEYS,
)
_TEAMS = '{ Red = ["Ana", "Ben"], Blue = ["Cleo", "Dan"] }'


@dataclass(frozen=True)
class TabooTable:
    """`language` has no region. `voices` holds `<player>/<any name>.wav`."""

    path: Path
    setup: Setup
    language: str
    cameras: tuple[Camera, ...]
    voices: Path | None
    speech: str
    document: Mapping[str, Any]

    @property
    def folders(self) -> dict[str, Path]:
        return {"voices": self.voices} if self.voices else {}

    @property
    def copies(self) -> dict[Path, Path]:
        """These are its own players' voices, by their names in a recording. It raises OSError."""
        from referee.media.named_sounds import take_files  # It loads slow media libraries.

        voices = take_files(self.voices, self.setup.players) if self.voices else {}
        return named_under("voices", voices.values())

    def as_files(self) -> dict[str, str]:
        """Even a shipped deck is copied, since a later release may change it."""
        keys = {key: value for key, value in self.document.items() if key != "side"}
        keys |= {key: key for key in self.folders}
        if self.setup.printed:
            return {TABLE_FILE: tomli_w.dumps(keys)}
        keys |= {"deck": DECK_FILE, "seed": self.setup.seed}
        return {TABLE_FILE: tomli_w.dumps(keys), DECK_FILE: deck_json(self.setup.deck)}


def read_table(path: Path, warn: Warn, seed: int = 0) -> TabooTable:
    return read_as(path, lambda _, document: table_from(path, document, warn, seed))


def table_from(path: Path, document: Mapping[str, Any], warn: Warn, seed: int = 0) -> TabooTable:
    """`seed` is for a table that has none. Raises SetupError, or BadInput for its deck."""
    require_game(document, TABOO)
    check_keys(document, _KEYS)
    language = base_language(language_of(document))
    get(document, "calls", dict, 'a [calls] section with lines such as gesture = "off"')
    given: dict[str, Any] = {"seed": seed} | {
        key: document[key] for key in _SETUP_KEYS if key in document
    }
    setup = Setup(
        _teams(document),
        tuple(_deck(path, document, language, warn)),
        house=TabooRules(**{key: document[key] for key in _HOUSE_KEYS if key in document}),
        **given,
    )
    cameras, voices = (
        cameras_of(document, setup.players, _KEYS),
        folder_in(document, "voices", path),
    )
    return TabooTable(path, setup, language, cameras, voices, speech_of(document), document)


def _teams(document: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
    if "teams" not in document:
        raise SetupError(f'The key "teams" is missing. Add teams = {_TEAMS}.')
    teams = get(document, "teams", dict, _TEAMS)
    return {team: tuple(get(teams, team, list, '["Ana", "Ben"]')) for team in teams}


def _deck(path: Path, document: Mapping[str, Any], language: str, warn: Warn) -> list[Card]:
    sources = [key for key in ("deck", "side", "printed") if document.get(key, False) is not False]
    if len(sources) > 1:
        raise SetupError(f'"{sources[0]}" and "{sources[1]}" each choose the cards. Keep one.')
    if "printed" in sources:
        return []
    if "deck" in document:
        return read_deck(path_in(document, "deck", path, '"decks/cards.csv"'), warn)
    if (side := get(document, "side", str, '"green"', default=SIDES[0])) not in SIDES:
        raise SetupError(f'The cards have no side "{side}". {hint(side, SIDES)}')
    if language not in LANGUAGES:
        raise SetupError(
            f'No deck comes in language "{language}". Use {" or ".join(LANGUAGES)}, '
            'or name your own: deck = "cards.csv".'
        )
    return shipped_deck(language, side)
