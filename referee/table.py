"""The table file: who plays, under which rules, and where the camera sees them."""

import math
import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import tomli_w

from engine.errors import SetupError, hint
from engine.events import SetPlayers
from engine.tacocat import EDITIONS, Edition, HouseRules, Setup, edition_for
from referee.errors import BadInput, read_text
from vision.frame import Box, Camera, Point

_HOUSE_KEYS = tuple(field.name for field in fields(HouseRules))
_KEYS = (
    "game",
    "language",
    "players",
    "deal",
    "edition",
    "taught",
    "gestures",
    "camera",
    *_HOUSE_KEYS,
)
_CAMERA_KEYS = ("pile", "seats", "cards")
_EDITION_KEYS = ("name", "chant", "cards", "specials", "deck_size")
_MIN_PILE_SIDE = 0.02  # 26 px at 720p: no card fits in less
_NUDGED_SEAT = 0.1  # of the picture: neighbours' arms come in further apart than this


@dataclass(frozen=True)
class Table:
    path: Path
    setup: Setup
    language: str
    cameras: tuple[Camera, ...]
    taught: Path | None
    document: Mapping[str, Any]
    checks_gestures: bool = True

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

    def rearranged(self, change: SetPlayers) -> "Table":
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

    def as_toml(self, taught_folder: str) -> str:
        """The same table, for a place that has its taught cards in `taught_folder`."""
        moved = {"taught": taught_folder} if self.taught else {}
        return tomli_w.dumps({**self.document, **moved})


def has_stayed(was: Point | None, now: Point) -> bool:
    return was is not None and math.dist(was, now) < _NUDGED_SEAT


def read_table(path: Path) -> Table:
    try:
        return table_from(path, tomllib.loads(unicodedata.normalize("NFC", read_text(path))))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        mend = 'Write lines such as players = ["Ana", "Ben"], with plain quotes.'
        raise BadInput(path, f"this is not a valid table file: {error}. {mend}") from None
    except SetupError as error:
        raise BadInput(path, str(error)) from None


def table_from(path: Path, document: Mapping[str, Any]) -> Table:
    """Raises SetupError."""
    game = document.get("game")
    if game == "taboo":
        raise SetupError('This version does not referee Taboo. Only game = "tacocat" works.')
    _check_keys(document, _KEYS, "")
    if game != "tacocat":
        problem = 'The key "game" is missing' if game is None else f"There is no game {game!r}"
        raise SetupError(f'{problem}. Write game = "tacocat".')
    if "players" not in document:
        raise SetupError('The key "players" is missing. Add players = ["Ana", "Ben"].')
    language = _get(document, "language", str, '"en"', default="en")
    _get(document, "calls", dict, 'a [calls] section with lines such as flinch = "call"')
    setup = Setup(
        players=tuple(_get(document, "players", list, '["Ana", "Ben"]')),
        deal=document.get("deal"),
        edition=edition_of(document),
        house=HouseRules(**{key: document[key] for key in _HOUSE_KEYS if key in document}),
    )
    cameras = _get(document, "camera", list, "a [[camera]] section, in double brackets", default=[])
    taught = _get(document, "taught", str, '"my-cards"')
    if taught is not None and not (path.parent / taught).is_dir():
        raise SetupError(f'The "taught" folder {path.parent / taught} does not exist. Correct it.')
    return Table(
        path,
        setup,
        language,
        tuple(_camera(camera, setup.players) for camera in cameras),
        None if taught is None else path.parent / taught,
        document,
        _get(document, "gestures", bool, "true or false", default=True),
    )


def edition_of(keys: Mapping[str, Any]) -> Edition:
    """By the "edition" and "language" of a table file. Raises SetupError."""
    return _edition(keys.get("edition"), _get(keys, "language", str, '"en"', default="en"))


def _check_keys(section: Mapping[str, Any], known: Collection[str], where: str) -> None:
    for key in section:
        if key not in known:
            misplaced = "Move it above the first section." if where and key in _KEYS else None
            raise SetupError(f'Unknown key "{key}"{where}. {misplaced or hint(key, list(known))}')


def _get(
    section: Mapping[str, Any], key: str, kind: type, example: str, default: Any = None
) -> Any:
    value = section.get(key, default)
    if value is not None and not isinstance(value, kind):
        raise SetupError(f'"{key}" cannot be {value!r}. Write it as {example}.')
    return value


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
    _check_keys(value, _EDITION_KEYS, " in [edition]")
    chant = _get(value, "chant", list, '["taco", "cat", "goat"]', default=[])
    cards = _get(value, "cards", list, '["taco", "cat", "goat"]', default=chant)
    specials = _get(value, "specials", dict, '{ gorilla = "chest_beat" }', default={})
    if not all(isinstance(text, str) and text for text in (*chant, *cards, *specials.values())):
        raise SetupError("Write the words, cards and gestures of [edition] as text in quotes.")
    name = _get(value, "name", str, '"ours"', default="ours")
    deck_size = _get(value, "deck_size", int, "64", default=EDITIONS["classic"].deck_size)
    all_specials = {**EDITIONS["classic"].specials, **specials}
    return Edition(name, tuple(chant), tuple(cards), all_specials, deck_size)


def _camera(section: object, players: tuple[str, ...]) -> Camera:
    if not isinstance(section, dict):
        raise SetupError(f'"camera" cannot hold {section!r}. Write a [[camera]] section.')
    _check_keys(section, _CAMERA_KEYS, " in [[camera]]")
    seats = {}
    for player, seat in _get(section, "seats", dict, "{ Ana = [0.05, 0.50] }", default={}).items():
        if player not in players:
            raise SetupError(f'"{player}" has a seat but is no player. {hint(player, players)}')
        seats[player] = read_seat(seat, player)
    reads_cards = _get(section, "cards", bool, "true or false", default=True)
    return Camera(read_pile(section["pile"]) if "pile" in section else None, seats, reads_cards)


def read_seat(value: object, player: str) -> Point:
    x, y = _fractions(value, f"The seat of {player}", ("across", "down"))
    return x, y


def read_pile(value: object) -> Box:
    left, top, right, bottom = _fractions(value, "The pile", ("left", "top", "right", "bottom"))
    if min(right - left, bottom - top) < _MIN_PILE_SIDE:
        raise SetupError(
            f"The pile {value} has no room for a card. Write [left, top, right, bottom], "
            "with right well above left and bottom well above top."
        )
    return left, top, right, bottom


def _fractions(value: object, what: str, parts: tuple[str, ...]) -> list[float]:
    if (
        not isinstance(value, list)
        or len(value) != len(parts)
        or not all(type(number) in (int, float) for number in value)
    ):
        raise SetupError(f"{what} is {value!r}. Write {len(parts)} numbers: [{', '.join(parts)}].")
    if not all(0 <= number <= 1 for number in value):
        raise SetupError(
            f"{what} is {value}, but positions are fractions from 0 to 1, not pixels. "
            "Divide pixels by the picture's width or height."
        )
    return [float(number) for number in value]
