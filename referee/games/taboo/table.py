"""The table file of Taboo has the teams, the deck and the house rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import tomli_w

from audio.dictation.microphones import IN_ROOM, PLACES
from engine.errors import SetupError, hint
from engine.names import base_language
from engine.taboo.cards import Card
from engine.taboo.setup import Setup, TabooRules
from referee.errors import Warn
from referee.files.section import key
from referee.games.taboo.decks import LANGUAGES, SIDES, deck_json, read_deck, shipped_deck
from referee.limits import MOST_MICROPHONES
from referee.storage.game_files import TABLE_FILE
from referee.tables.keys import Choice, TableKeys
from referee.tables.table import Table, named_under

DECK_FILE = "deck.json"
TEAMS_EXAMPLE = '{ Red = ["Ana", "Ben"], Blue = ["Cleo", "Dan"] }'


class TabooKeys(TableKeys):
    teams: dict[str, list[Any]] = key(TEAMS_EXAMPLE)
    deck: str | Literal[False] = key('"decks/cards.csv"', False)
    side: Choice | Literal[False] = key('"green"', False)
    voices: str | None = key('"our/folder"', None)
    microphones: list[Choice] = key(
        f'a list of 1 to {MOST_MICROPHONES} places, such as ["room", "speaker"]',
        [IN_ROOM],
        min_length=1,
        max_length=MOST_MICROPHONES,
    )
    # The setup and the house rules check their own values.
    printed: Any = False
    shuffle: Any = True
    seed: Any = 0
    turn_seconds: Any = None
    reading_seconds: Any = None
    buzzer_seconds: Any = None
    rounds: Any = None
    reshuffle: Any = None
    calls: dict[str, Any] = key('a [calls] section with lines such as gesture = "off"', {})

    def places(self) -> tuple[str, ...]:
        if strange := [place for place in self.microphones if place not in PLACES]:
            problem = f'"{strange[0]}" is no place for a microphone.'
            raise SetupError(f"{problem} {hint(strange[0], PLACES)}")
        return tuple(self.microphones)

    def cards(self, path: Path, language: str, warn: Warn) -> list[Card]:
        sources = [name for name in ("deck", "side", "printed") if getattr(self, name) is not False]
        if len(sources) > 1:
            raise SetupError(f'"{sources[0]}" and "{sources[1]}" each choose the cards. Keep one.')
        if "printed" in sources:
            return []
        if self.deck is not False:
            return read_deck(self.path("deck", path), warn)
        if self.side not in (False, *SIDES):
            raise SetupError(f'The cards have no side "{self.side}". {hint(self.side, SIDES)}')
        if language not in LANGUAGES:
            raise SetupError(
                f'No deck comes in language "{language}". Use {" or ".join(LANGUAGES)}, '
                'or name your own: deck = "cards.csv".'
            )
        return shipped_deck(language, self.side or SIDES[0])


@dataclass(frozen=True)
class TabooTable(Table[Setup]):
    """Its `language` has no region."""

    @property
    def voices(self) -> Path | None:
        """This folder holds `<player>/<any name>.wav`."""
        return self.folders.get("voices")

    @property
    def copies(self) -> Mapping[Path, Path]:
        from referee.media.named_sounds import take_files  # It loads slow sound libraries.

        voices = take_files(self.voices, self.setup.players) if self.voices else {}
        return named_under("voices", voices.values())

    def heard_by(self, places: Sequence[str]) -> "TabooTable":
        """A table that lists no microphones takes these, so that its recording will list them."""
        if "microphones" in self.document or tuple(places) in ((), self.microphones):
            return self
        document = {**self.document, "microphones": list(places)}
        return replace(self, document=document, microphones=tuple(places))

    def as_files(self) -> Mapping[str, str]:
        """Even a shipped deck is copied, since a later release may change it."""
        keys = {name: value for name, value in self.document.items() if name != "side"}
        keys |= {name: name for name in self.folders}
        if self.setup.printed:
            return {TABLE_FILE: tomli_w.dumps(keys)}
        keys |= {"deck": DECK_FILE, "seed": self.setup.seed}
        return {TABLE_FILE: tomli_w.dumps(keys), DECK_FILE: deck_json(self.setup.deck)}


def table_from(path: Path, document: Mapping[str, Any], warn: Warn) -> TabooTable:
    """Raises SetupError, or BadInput for its deck."""
    keys = TabooKeys.read(document)
    language = base_language(keys.language)
    teams = {team: tuple(players) for team, players in keys.teams.items()}
    deck, house = tuple(keys.cards(path, language, warn)), TabooRules(**keys.given(TabooRules))
    setup = Setup(teams, deck, keys.shuffle, keys.seed, keys.printed, house)
    cameras, folders = keys.cameras(setup.players), keys.folders(path, "voices")
    document = {**document, "side": keys.side} if keys.side else document  # It is in lower case.
    return TabooTable(path, document, setup, language, keys.speech, cameras, folders, keys.places())
