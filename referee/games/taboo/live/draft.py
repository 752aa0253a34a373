"""While a table of Taboo is being set up, its names may still be missing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from engine.errors import SetupError
from engine.taboo.setup import FEWEST_IN_A_TEAM, TabooRules
from referee.files.section import Changes, key
from referee.games.taboo.decks import LANGUAGES, SIDES, shipped_deck
from referee.games.taboo.table import TEAMS_EXAMPLE, TabooTable
from referee.tables.keys import LONGEST_NAME, Name

OWN, PRINTED = "own", "printed"
CARDS = (*SIDES, OWN, PRINTED)
MOST_IN_A_TEAM = 10
_HOUSE_KEYS = tuple(each.name for each in fields(TabooRules))
_OWN_KEYS = ("game", "language", "teams", "side", "deck", "printed", *_HOUSE_KEYS)
_NOT_RESUMED = {"voices", "microphones"}
_Name = Annotated[Name, Field(max_length=LONGEST_NAME)]


class _TeamChanges(Changes):
    name: _Name = key(f"text of up to {LONGEST_NAME} letters")
    players: list[_Name] = key(
        f"a list of {FEWEST_IN_A_TEAM} to {MOST_IN_A_TEAM} names of up to {LONGEST_NAME} letters",
        min_length=FEWEST_IN_A_TEAM,
        max_length=MOST_IN_A_TEAM,
    )


class _DraftChanges(Changes):
    """The page sends only the keys that it changes."""

    teams: list[_TeamChanges] = key(
        'two teams, each with a "name" and "players"', [], min_length=2, max_length=2
    )
    language: str = key('"en"', "")
    calls: dict[str, Any] = key('{ gesture = "off" }', {})


class _RememberedKeys(Changes):
    game: Literal["taboo"] = key('"taboo"')
    teams: dict[str, Any] = key(TEAMS_EXAMPLE, {})
    deck: str = key('"cards.csv"', "")


@dataclass(frozen=True)
class Team:
    name: str
    players: tuple[str, ...] = ("",) * FEWEST_IN_A_TEAM

    def without_blanks(self) -> "Team":
        """A team keeps its blank names if it would have too few players otherwise."""
        named = tuple(filter(None, self.players))
        return replace(self, players=named) if len(named) >= FEWEST_IN_A_TEAM else self


@dataclass(frozen=True)
class TabooDraft:
    """`cards` is one of CARDS, and `deck` is the file of the table's own cards.

    `rules` has only the house rules that were chosen, so the rest follow the referee's defaults.
    `others` are the keys of a table file that the page leaves alone.
    """

    teams: tuple[Team, ...] = (Team("Red"), Team("Blue"))
    language: str = "en"
    cards: str = SIDES[0]
    rules: Mapping[str, Any] = field(default_factory=dict)
    others: Mapping[str, Any] = field(default_factory=dict)
    deck: Path | None = None

    @property
    def house(self) -> TabooRules:
        return TabooRules(**self.rules)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(player for team in self.teams for player in team.players)

    @property
    def round_the_table(self) -> tuple[str, ...]:
        """The teams sit turn about."""
        rows = zip_longest(*(team.players for team in self.teams), fillvalue="")
        return tuple(player for row in rows for player in row)

    @staticmethod
    def of(table: TabooTable) -> "TabooDraft":
        """Returns the draft for the games after that table's first, which are shuffled afresh."""
        others = {key: value for key, value in _others(table.document).items() if key != "seed"}
        others |= {key: str(folder.absolute()) for key, folder in table.folders.items()}
        cards, rules = _cards(table.document), _rules(table.document)
        return TabooDraft(_teams(table), table.language, cards, rules, others)

    @staticmethod
    def resuming(table: TabooTable, earlier: "TabooDraft") -> "TabooDraft":
        """A recording holds a copy of even a shipped deck. The voices stay the `earlier` ones."""
        draft, language = TabooDraft.of(table), table.language
        sides = SIDES if language in LANGUAGES else ()
        same = (side for side in sides if tuple(shipped_deck(language, side)) == table.setup.deck)
        others = {key: draft.others[key] for key in draft.others.keys() - _NOT_RESUMED}
        others |= {key: earlier.others[key] for key in earlier.others.keys() & _NOT_RESUMED}
        return replace(draft, cards=next(same, draft.cards), others=others)

    @staticmethod
    def recalled(document: Mapping[str, Any]) -> "TabooDraft":
        """Raises SetupError."""
        keys = _RememberedKeys.read(document)
        teams = [{"name": name, "players": players} for name, players in keys.teams.items()]
        draft = TabooDraft(others=_others(document), deck=Path(keys.deck) if keys.deck else None)
        return draft.changed({**document, "teams": teams, "cards": _cards(document)})

    def changed(self, changes: Mapping[str, Any]) -> "TabooDraft":
        """Raises SetupError."""
        asked = _DraftChanges.read(changes)
        rules = {**self.rules, **_rules(changes)}
        if "calls" in rules:
            rules["calls"] = {**self.rules.get("calls", {}), **asked.calls}
        TabooRules(**rules)  # This checks them.
        if (cards := changes.get("cards", self.cards)) not in CARDS:
            raise SetupError(f'"cards" cannot be {cards!r}. Give one of {", ".join(CARDS)}.')
        return replace(
            self,
            teams=tuple(Team(team.name, tuple(team.players)) for team in asked.teams) or self.teams,
            language=asked.language or self.language,
            cards=cards,
            rules=rules,
        )

    def with_players(self, people: Sequence[str]) -> "TabooDraft":
        """Those who stay keep their teams, if both are large enough. Others join the smaller."""
        people = [name[:LONGEST_NAME].strip() for name in people]
        sides = [[name for name in team.players if name in people] for team in self.teams]
        for name in (name for name in people if name not in self.players):
            min(sides, key=len).append(name)
        smaller, *_, larger = sorted(sides, key=len)
        while len(smaller) < FEWEST_IN_A_TEAM and len(larger) > len(smaller) + 1:
            smaller.append(larger.pop())
        teams = (
            replace(team, players=(*side, *[""] * (FEWEST_IN_A_TEAM - len(side))))
            for team, side in zip(self.teams, sides, strict=True)
        )
        return replace(self, teams=tuple(teams))

    def for_a_new_group(self) -> "TabooDraft":
        others = {key: self.others[key] for key in self.others.keys() - {"voices", "camera"}}
        return replace(self, teams=TabooDraft().teams, others=others)

    def document(self) -> dict[str, Any]:
        """Returns it as a table file. Those who have left lose their seats."""
        cards: dict[str, Any] = {"side": self.cards} if self.cards in SIDES else {}
        cards |= {"printed": True} if self.cards == PRINTED else {}
        cards |= {"deck": str(self.deck)} if self.cards == OWN and self.deck else {}
        document = {
            "game": "taboo",
            "language": self.language,
            "teams": {team.name: list(team.players) for team in self.teams},
            **cards,
            **self.rules,
            **self.others,
        }
        if isinstance(cameras := self.others.get("camera"), list):
            document["camera"] = [self._with_own_seats(camera) for camera in cameras]
        return document

    def _with_own_seats(self, camera: Any) -> Any:
        if not isinstance(camera, dict) or not isinstance(seats := camera.get("seats"), dict):
            return camera
        return camera | {"seats": {name: seats[name] for name in seats if name in self.players}}


def _teams(table: TabooTable) -> tuple[Team, ...]:
    return tuple(Team(name, players) for name, players in table.setup.teams.items())


def _rules(document: Mapping[str, Any]) -> dict[str, Any]:
    return {key: document[key] for key in _HOUSE_KEYS if key in document}


def _others(document: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in document.items() if key not in _OWN_KEYS}


def _cards(document: Mapping[str, Any]) -> str:
    if document.get("printed"):
        return PRINTED
    return OWN if "deck" in document else str(document.get("side", SIDES[0]))
