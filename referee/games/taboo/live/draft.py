"""A table of Taboo while it is being set up, when names may still be missing."""

import unicodedata
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from engine.errors import SetupError
from engine.taboo.setup import FEWEST_IN_A_TEAM, TabooRules
from referee.games.taboo.decks import SIDES
from referee.games.taboo.table import TabooTable
from referee.games.tacocat.live.draft import LONGEST_NAME
from referee.table_keys import TABOO, get, require_game

OWN, PRINTED = "own", "printed"
CARDS = (*SIDES, OWN, PRINTED)
MOST_IN_A_TEAM = 10
_HOUSE_KEYS = tuple(asdict(TabooRules()))
_OWN_KEYS = ("game", "language", "teams", "side", "deck", "printed", *_HOUSE_KEYS)


@dataclass(frozen=True)
class Team:
    name: str
    players: tuple[str, ...] = ("",) * FEWEST_IN_A_TEAM

    def without_blanks(self) -> "Team":
        """If it has enough players without them."""
        named = tuple(filter(None, self.players))
        return replace(self, players=named) if len(named) >= FEWEST_IN_A_TEAM else self


@dataclass(frozen=True)
class TabooDraft:
    """`cards` is one of CARDS, and `deck` is the file of the own ones.

    `others` are the keys of a table file that the page leaves alone.
    """

    teams: tuple[Team, ...] = (Team("Red"), Team("Blue"))
    language: str = "en"
    cards: str = SIDES[0]
    house: TabooRules = field(default_factory=TabooRules)
    others: Mapping[str, Any] = field(default_factory=dict)
    deck: Path | None = None

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(player for team in self.teams for player in team.players)

    @staticmethod
    def of(table: TabooTable) -> "TabooDraft":
        """For the games after that table's first, which are shuffled afresh."""
        others = {key: value for key, value in _others(table.document).items() if key != "seed"}
        others |= {key: str(folder.absolute()) for key, folder in table.folders.items()}
        cards = _cards(table.document)
        return TabooDraft(teams_of(table), table.language, cards, table.setup.house, others)

    @staticmethod
    def recalled(document: Mapping[str, Any]) -> "TabooDraft":
        """Raises SetupError."""
        require_game(document, TABOO)
        listed = get(document, "teams", dict, '{ Red = ["Ana", "Ben"], Blue = ["Cleo", "Dan"] }')
        teams = [{"name": name, "players": players} for name, players in (listed or {}).items()]
        changes = {**document, "teams": teams, "cards": _cards(document)}
        deck = get(document, "deck", str, '"cards.csv"')
        return TabooDraft(others=_others(document), deck=Path(deck) if deck else None).changed(
            changes
        )

    def changed(self, changes: Mapping[str, Any]) -> "TabooDraft":
        """Raises SetupError."""
        rules = {key: changes[key] for key in _HOUSE_KEYS if key in changes}
        calls = get(changes, "calls", dict, '{ gesture = "off" }') or {}
        rules["calls"] = {**self.house.calls, **calls}
        if (cards := changes.get("cards", self.cards)) not in CARDS:
            raise SetupError(f'"cards" cannot be {cards!r}. Give one of {", ".join(CARDS)}.')
        return replace(
            self,
            teams=_read_teams(changes["teams"]) if "teams" in changes else self.teams,
            language=get(changes, "language", str, '"en"') or self.language,
            cards=cards,
            house=replace(self.house, **rules),
        )

    def for_a_new_group(self) -> "TabooDraft":
        others = {key: self.others[key] for key in self.others.keys() - {"voices", "camera"}}
        return replace(self, teams=TabooDraft().teams, others=others)

    def document(self) -> dict[str, Any]:
        """As a table file. Those who have left lose their seats."""
        cards: dict[str, Any] = {"side": self.cards} if self.cards in SIDES else {}
        cards |= {"printed": True} if self.cards == PRINTED else {}
        cards |= {"deck": str(self.deck)} if self.cards == OWN and self.deck else {}
        document = {
            "game": TABOO,
            "language": self.language,
            "teams": {team.name: list(team.players) for team in self.teams},
            **cards,
            **asdict(self.house),
            **self.others,
        }
        if isinstance(cameras := self.others.get("camera"), list):
            document["camera"] = [self._with_own_seats(camera) for camera in cameras]
        return document

    def _with_own_seats(self, camera: Any) -> Any:
        if not isinstance(camera, dict) or not isinstance(seats := camera.get("seats"), dict):
            return camera
        return camera | {"seats": {name: seats[name] for name in seats if name in self.players}}


def teams_of(table: TabooTable) -> tuple[Team, ...]:
    return tuple(Team(name, players) for name, players in table.setup.teams.items())


def _others(document: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in document.items() if key not in _OWN_KEYS}


def _cards(document: Mapping[str, Any]) -> str:
    if document.get("printed"):
        return PRINTED
    return OWN if "deck" in document else str(document.get("side", SIDES[0]))


def _read_teams(value: object) -> tuple[Team, ...]:
    if not isinstance(value, list) or len(value) != 2:
        raise SetupError('Give two "teams", each with a "name" and "players".')
    return tuple(map(_read_team, value))


def _read_team(value: object) -> Team:
    players = value.get("players") if isinstance(value, dict) else None
    if not isinstance(players, list) or not FEWEST_IN_A_TEAM <= len(players) <= MOST_IN_A_TEAM:
        raise SetupError(f'Give each team {FEWEST_IN_A_TEAM} to {MOST_IN_A_TEAM} "players".')
    assert isinstance(value, dict)
    return Team(_read_name(value.get("name")), tuple(map(_read_name, players)))


def _read_name(value: object) -> str:
    """Half of an emoji, which a browser may leave at the length limit, cannot be saved."""
    if not isinstance(value, str) or len(value) > LONGEST_NAME:
        raise SetupError(f"{value!r} is no name. Give text of up to {LONGEST_NAME} letters.")
    whole = value.encode(errors="ignore").decode()
    return " ".join(unicodedata.normalize("NFC", whole).split())
