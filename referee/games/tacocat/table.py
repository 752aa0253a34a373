"""The table file: who plays, under which rules, and where the camera sees them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import tomli_w

from audio.speech import AUTO
from engine.errors import SetupError, hint
from engine.events import SetPlayers
from engine.tacocat import EDITIONS, Edition, HouseRules, Setup, Start, edition_for
from referee.errors import BadInput
from referee.storage.game_files import TABLE_FILE
from referee.table_keys import (
    TABOO,
    TACOCAT,
    cameras_of,
    check_keys,
    folder_in,
    get,
    language_of,
    named_under,
    read_as,
    require_game,
    speech_of,
)
from vision.frame import Camera, Point

UNNAMED_EDITION = "ours"
_HOUSE_KEYS = tuple(field.name for field in fields(HouseRules))
_KEYS = (
    "game",
    "language",
    "players",
    "deal",
    "edition",
    "taught",
    "enrolled",
    "speech",
    "gestures",
    "start",
    "camera",
    *_HOUSE_KEYS,
)
_EDITION_KEYS = ("name", "chant", "cards", "specials", "deck_size")
_START_KEYS = tuple(field.name for field in fields(Start))
_NUDGED_SEAT = 0.1  # of the picture: neighbours' arms come in further apart than this


@dataclass(frozen=True)
class TacoCatTable:
    path: Path
    setup: Setup
    language: str
    cameras: tuple[Camera, ...]
    taught: Path | None
    document: Mapping[str, Any]
    checks_gestures: bool = True
    enrolled: Path | None = None
    speech: str = AUTO

    @property
    def unseated(self) -> tuple[str, ...]:
        """The players whom the table camera cannot see."""
        seats = self.cameras[0].seats if self.cameras else {}
        return tuple(player for player in self.setup.players if player not in seats)

    def require_camera(self) -> None:
        if not self.cameras:
            first, second = self.setup.players[:2]
            raise BadInput(
                self.path,
                "a video needs a [[camera]] section that says where the pile and the seats are. "
                "Add one, with lines such as pile = [0.4, 0.35, 0.6, 0.7] and "
                f'seats = {{ "{first}" = [0.0, 0.5], "{second}" = [1.0, 0.5] }}.',
            )

    def rearranged(self, change: SetPlayers) -> "TacoCatTable":
        """A player who is given no seat keeps their old one. The `document` stays as it was.

        The other cameras lose whoever has moved, since someone else may sit at their mark.
        """
        setup = self.setup.with_players(change.players)
        if not self.cameras:
            return replace(self, setup=setup)
        old, *others = self.cameras
        seats = {**old.seats, **dict(zip(change.players, change.seats or (), strict=False))}
        seats = {player: seats[player] for player in change.players if player in seats}
        camera = replace(old, pile=change.pile or old.pile, seats=seats)
        stayed = [name for name, seat in seats.items() if has_stayed(old.seats.get(name), seat)]
        others = [
            replace(each, seats={name: each.seats[name] for name in stayed if name in each.seats})
            for each in others
        ]
        return replace(self, setup=setup, cameras=(camera, *others))

    @property
    def folders(self) -> dict[str, Path]:
        """Those that it names, by their keys."""
        named = {"taught": self.taught, "enrolled": self.enrolled}
        return {key: folder for key, folder in named.items() if folder}

    @property
    def copies(self) -> dict[Path, Path]:
        """These are the files of its `folders` that it uses, by their names in a recording.

        It raises OSError.
        """
        from referee.media.named_sounds import take_files
        from referee.media.pictures import taught_pictures  # Both load slow media libraries.

        cards = taught_pictures(self.taught) if self.taught else {}
        takes = take_files(self.enrolled, self.setup.edition.chant) if self.enrolled else {}
        return named_under("taught", cards.values()) | named_under("enrolled", takes.values())

    def as_toml(self) -> str:
        """The same table, for a place where each of its `folders` bears its key's name."""
        return tomli_w.dumps({**self.document, **{key: key for key in self.folders}})

    def as_files(self) -> dict[str, str]:
        return {TABLE_FILE: self.as_toml()}


def has_stayed(was: Point | None, now: Point) -> bool:
    return was is not None and math.dist(was, now) < _NUDGED_SEAT


def read_table(path: Path) -> TacoCatTable:
    return read_as(path, table_from)


def table_from(path: Path, document: Mapping[str, Any]) -> TacoCatTable:
    """Raises SetupError."""
    if document.get("game") != TABOO:
        check_keys(document, _KEYS)
    require_game(document, TACOCAT)
    if "players" not in document:
        raise SetupError('The key "players" is missing. Add players = ["Ana", "Ben"].')
    language = language_of(document)
    get(document, "calls", dict, 'a [calls] section with lines such as flinch = "call"')
    setup = Setup(
        players=tuple(get(document, "players", list, '["Ana", "Ben"]')),
        deal=document.get("deal"),
        edition=edition_of(document),
        house=HouseRules(**{key: document[key] for key in _HOUSE_KEYS if key in document}),
    )
    if "start" in document:
        section = get(document, "start", dict, "a [start] section")
        setup = replace(setup, start=_start(section, setup))
    return TacoCatTable(
        path,
        setup,
        language,
        cameras_of(document, setup.players, _KEYS),
        folder_in(document, "taught", path),
        document,
        get(document, "gestures", bool, "true or false", default=True),
        folder_in(document, "enrolled", path),
        speech_of(document),
    )


def _start(section: Mapping[str, Any], setup: Setup) -> Start:
    check_keys(section, _START_KEYS, " in [start]", _KEYS)
    cards = get(section, "cards", dict, "{ Ana = 12, Ben = 9 }", default={})
    check_keys(cards, setup.players, " in the cards of [start]")
    return Start(
        section.get("after", 0.0),
        tuple(cards.get(player, setup.cards_each) for player in setup.players),
        section.get("pile", 0),
        get(section, "turn", str, '"Ana"', default=setup.players[0]),
        get(section, "word", str, '"goat"', default=setup.edition.chant[0]),
        tuple(get(section, "in_doubt", list, '["Ana"]', default=[])),
    )


def edition_of(keys: Mapping[str, Any]) -> Edition:
    """By the "edition" and "language" of a table file. Raises SetupError."""
    return _edition(keys.get("edition"), language_of(keys))


def _edition(value: object, language: str) -> Edition:
    if value is None:
        if edition := edition_for(language):
            return edition
        raise SetupError(
            f'No chant is known for language "{language}". Use "en", "pt" or "de", '
            "or give the chant in an [edition] section."
        )
    if not isinstance(value, dict):
        if str(value) not in EDITIONS:
            raise SetupError(f'There is no edition "{value}". {hint(str(value), list(EDITIONS))}')
        return EDITIONS[str(value)]
    check_keys(value, _EDITION_KEYS, " in [edition]", _KEYS)
    chant = get(value, "chant", list, '["taco", "cat", "goat"]', default=[])
    cards = get(value, "cards", list, '["taco", "cat", "goat"]', default=chant)
    specials = get(value, "specials", dict, '{ gorilla = "chest_beat" }', default={})
    if not all(isinstance(text, str) and text for text in (*chant, *cards, *specials.values())):
        raise SetupError("Write the words, cards and gestures of [edition] as text in quotes.")
    name = get(value, "name", str, '"ours"', default=UNNAMED_EDITION)
    deck_size = get(value, "deck_size", int, "64", default=EDITIONS["classic"].deck_size)
    all_specials = {**EDITIONS["classic"].specials, **specials}
    return Edition(name, tuple(chant), tuple(cards), all_specials, deck_size)
