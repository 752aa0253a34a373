"""A draft is the table during set-up, when it may still lack names or places."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator

from engine.events import SetPlayers
from engine.slapping.setup import FEWEST_PLAYERS, MOST_PLAYERS
from engine.tacocat import EDITIONS, Edition, HouseRules
from referee.files.section import Changes, key
from referee.games.tacocat.table import TacoCatTable, edition_of, table_from
from referee.storage.settings import MOST_CAMERAS
from referee.tables.keys import LONGEST_NAME, Name, Pile, Seat
from referee.tables.table import has_stayed
from vision.frame import Box, Camera, Image, Point
from vision.setup.seating import SeatingDoubt, doubt_about

USUAL_PILE: Box = (0.41, 0.34, 0.59, 0.66)
_EDITED_KEYS = ("players", "camera")
_HOUSE_KEYS = tuple(each.name for each in fields(HouseRules))
_CHANT_LANGUAGES = {"portuguese": "pt", "german": "de"}


class TableChanges(Changes):
    """The page sends only the keys that it changes."""

    names: list[Annotated[Name, AfterValidator(lambda name: name[:LONGEST_NAME].strip())]] = key(
        f"a list of {FEWEST_PLAYERS} to {MOST_PLAYERS} players' names",
        [],
        min_length=FEWEST_PLAYERS,
        max_length=MOST_PLAYERS,
    )
    seats: list[Seat | None] = key("a list of [across, down]", [])
    chests: list[list[Seat | None]] = key(
        "a list of chests for each camera but the first", [], max_length=MOST_CAMERAS - 1
    )
    pile: Pile = None
    reads_cards: bool = key("true or false", True)
    calls: dict[str, Any] = key('{ flinch = "call" }', {})


@dataclass(frozen=True)
class TacoCatDraft:
    """`seats` follow `names`, so that a seat keeps its place while its name is typed.

    So do the `chests` of each further camera. Both are None until they are marked.
    `others` are the table file's other keys. They hold only the house rules that someone has
    chosen, so that the rest follow the defaults.
    """

    names: tuple[str, ...] = ("",) * FEWEST_PLAYERS
    seats: tuple[Point | None, ...] = ()
    pile: Box | None = None
    reads_cards: bool = True
    chests: tuple[tuple[Point | None, ...], ...] = ()
    others: Mapping[str, Any] = field(default_factory=lambda: {"game": "tacocat"})

    def __post_init__(self) -> None:
        count = len(self.names)
        object.__setattr__(self, "seats", (*self.seats, *[None] * count)[:count])
        object.__setattr__(self, "names", tuple(self.names))
        chests = tuple((*marks, *[None] * count)[:count] for marks in self.chests)
        object.__setattr__(self, "chests", chests)

    @staticmethod
    def of(table: TacoCatTable) -> "TacoCatDraft":
        others = {key: value for key, value in table.document.items() if key not in _EDITED_KEYS}
        others |= {key: str(folder.resolve()) for key, folder in table.folders.items()}
        draft = TacoCatDraft(table.setup.players, others=others)
        if not table.cameras:
            return draft
        camera, *rooms = table.cameras
        draft = replace(draft, chests=tuple(tuple(map(r.seats.get, draft.names)) for r in rooms))
        seats = tuple(map(camera.seats.get, draft.names))
        return replace(draft, seats=seats, pile=camera.pile, reads_cards=camera.reads_cards)

    @staticmethod
    def recalled(path: Path, document: dict[str, Any]) -> "TacoCatDraft":
        """The remembered table may have been left with too few names."""
        names = document.get("players")
        if not isinstance(names, list) or len(names) >= FEWEST_PLAYERS:
            return TacoCatDraft.of(table_from(path, document))
        numbered = [*names, *(f"{number}?" for number in range(len(names), FEWEST_PLAYERS))]
        draft = TacoCatDraft.of(table_from(path, document | {"players": numbered}))
        return replace(draft, names=(*names, *[""] * (FEWEST_PLAYERS - len(names))))

    @property
    def edition(self) -> Edition:
        chant = {key: self.others[key] for key in self.others.keys() & {"edition", "language"}}
        return edition_of(chant)

    @property
    def house(self) -> HouseRules:
        return _house_of(self.others)

    @property
    def round_the_table(self) -> tuple[str, ...]:
        return self.names

    @property
    def unplaced(self) -> list[str]:
        return [name for name, seat in zip(self.names, self.seats, strict=True) if seat is None]

    def pile_in(self, picture: Image | None) -> Box:
        """An unmarked pile is a box of the usual shape, whichever way up the camera is."""
        left, top, right, bottom = USUAL_PILE
        is_tall = picture is not None and picture.shape[0] > picture.shape[1]
        return self.pile or ((top, left, bottom, right) if is_tall else USUAL_PILE)

    @property
    def doubt(self) -> SeatingDoubt | None:
        """Returns what is odd about the seats that are placed."""
        left, top, right, bottom = self.pile or USUAL_PILE
        x, y = (left + right) / 2, (top + bottom) / 2
        return doubt_about([math.atan2(s[1] - y, s[0] - x) if s else None for s in self.seats])

    def cameras(self, count: int, names: Sequence[str]) -> list[Camera]:
        """Returns `count` cameras, with the seats under these `names`."""
        rooms = (*self.chests, *[()] * count)[: max(count - 1, 0)]
        seats = [
            {name: seat for name, seat in zip(names, marks, strict=False) if name and seat}
            for marks in (self.seats, *rooms)
        ]
        return [
            Camera(self.pile, seats[0], self.reads_cards),
            *(Camera(None, s) for s in seats[1:]),
        ]

    def document(self, cameras: int) -> dict[str, Any]:
        camera: dict[str, Any] = {"pile": self.pile} if self.pile else {}
        camera |= {} if self.reads_cards else {"cards": False}
        first, *rooms = self.cameras(max(cameras, 1 + len(self.chests)), self.names)
        camera["seats"] = dict(first.seats)
        sections = [camera, *({"seats": dict(room.seats)} for room in rooms)]
        players = list(dict.fromkeys(filter(None, self.names)))
        return {**self.others, "players": players, "camera": _as_toml(sections)}

    def changed(self, changes: Mapping[str, Any]) -> "TacoCatDraft":
        """Raises SetupError."""
        asked, others = TableChanges.read(changes), dict(self.others)
        others |= {
            name: changes[name] for name in _HOUSE_KEYS if name in changes.keys() - {"calls"}
        }
        if asked.calls:
            others["calls"] = {**others.get("calls", {}), **asked.calls}
        _house_of(others)  # This checks them.
        if (edition := str(changes.get("edition"))) in EDITIONS:
            others |= {"edition": edition, "language": _CHANT_LANGUAGES.get(edition, "en")}
        if "deal" in changes:
            others.pop("deal", None)
            others |= {"deal": changes["deal"]} if type(changes["deal"]) is int else {}
        return replace(self, others=others, **asked.given(TacoCatDraft))

    def with_edition(self, section: Mapping[str, Any], language: str) -> "TacoCatDraft":
        return replace(self, others={**self.others, "edition": dict(section), "language": language})

    def rearranged(self, change: SetPlayers) -> "TacoCatDraft":
        """Whoever has moved must be marked again for the room cameras."""
        assert change.seats
        names = [dict(change.renamed).get(name, name) for name in self.names]
        was = dict(zip(names, self.seats, strict=True))
        pairs = zip(change.players, change.seats, strict=True)
        stayed = [name if has_stayed(was.get(name), seat) else "" for name, seat in pairs]
        rooms = self.cameras(1 + len(self.chests), names)[1:]
        chests = tuple(tuple(map(room.seats.get, stayed)) for room in rooms)
        draft = replace(
            self, names=change.players, seats=change.seats, pile=change.pile, chests=chests
        )
        return draft._with_a_deal_that_fits()

    def with_players(self, people: Sequence[str]) -> "TacoCatDraft":
        """Those who stay keep their order and their seats, and newcomers come after them."""
        staying = [name for name in self.names if name in people]
        names = list(dict.fromkeys([*staying, *people]))[:MOST_PLAYERS]
        names += [""] * (FEWEST_PLAYERS - len(names))

        def kept(marks: Sequence[Point | None]) -> tuple[Point | None, ...]:
            known = dict(zip(self.names, marks, strict=True))
            return tuple(known.get(name) if name else None for name in names)

        chests = tuple(map(kept, self.chests))
        draft = replace(self, names=tuple(names), seats=kept(self.seats), chests=chests)
        return draft._with_a_deal_that_fits()

    def _with_a_deal_that_fits(self) -> "TacoCatDraft":
        """The chosen deal stays, as far as the deck has the cards for it."""
        deal, most = self.others.get("deal"), self.edition.deck_size // len(self.names)
        return self.changed({"deal": most}) if deal and deal > most else self

    def for_a_new_group(self) -> "TacoCatDraft":
        others = {key: value for key, value in self.others.items() if key != "deal"}
        return TacoCatDraft(pile=self.pile, reads_cards=self.reads_cards, others=others)


def _house_of(keys: Mapping[str, Any]) -> HouseRules:
    """Raises SetupError."""
    return HouseRules(**{name: keys[name] for name in _HOUSE_KEYS if name in keys})


def _as_toml(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_toml(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_as_toml(each) for each in value]
    return round(value, 3) if isinstance(value, float) else value
