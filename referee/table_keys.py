"""Reading a table file, and the keys that both games have. All but `read_as` raise SetupError."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from audio.speech import AUTO, ENGINES
from engine.errors import SetupError, hint
from referee.errors import BadInput
from referee.files.documents import composed
from referee.files.toml_file import read_toml
from vision.frame import Box, Camera, Point

TACOCAT, TABOO = GAMES = ("tacocat", "taboo")
_CHOICE_KEYS = ("side", "speech")
_CAMERA_KEYS = ("pile", "seats", "cards")
_MOST_CAMERAS = 16
_MIN_PILE_SIDE = 0.02  # 26 px at 720p: no card fits in less

T = TypeVar("T")


def read_as(path: Path, build: Callable[[Path, Mapping[str, Any]], T]) -> T:
    """Raises BadInput."""
    document = composed(read_toml(path))
    for key in _CHOICE_KEYS:
        if isinstance(document.get(key), str):  # People write "Green" and "Vosk".
            document[key] = document[key].strip().lower()
    try:
        return build(path, document)
    except SetupError as error:
        raise BadInput(path, str(error)) from None


def require_game(document: Mapping[str, Any], wanted: str) -> None:
    game = document.get("game")
    if game in GAMES and game != wanted:
        raise SetupError(f"This table is for {game}, not {wanted}. Run: referee play {game}.")
    if game != wanted:
        problem = 'The key "game" is missing' if game is None else f"There is no game {game!r}"
        raise SetupError(f'{problem}. Write game = "{TACOCAT}" or game = "{TABOO}".')


def language_of(document: Mapping[str, Any]) -> str:
    """It names folders of word lists and models."""
    language: str = get(document, "language", str, '"en"', default="en")
    if not re.fullmatch(r"[^\0-\x1f/\\.:]{0,35}", language):
        raise SetupError(f'"language" cannot be {language!r}. Write a code such as "en" or "pt".')
    return language


def speech_of(document: Mapping[str, Any]) -> str:
    speech: str = get(document, "speech", str, '"vosk"', default=AUTO)
    if speech not in ENGINES:
        raise SetupError(f'There is no speech engine "{speech}". {hint(speech, ENGINES)}')
    return speech


def cameras_of(
    document: Mapping[str, Any], players: tuple[str, ...], keys: Collection[str]
) -> tuple[Camera, ...]:
    """`keys` are those of the file's top."""
    sections = get(document, "camera", list, "a [[camera]] section, in double brackets", default=[])
    if len(sections) > _MOST_CAMERAS:
        raise SetupError(f"There are {len(sections)} cameras. Keep at most {_MOST_CAMERAS}.")
    return tuple(_camera(section, players, keys) for section in sections)


def path_in(document: Mapping[str, Any], key: str, table: Path, example: str) -> Path:
    """Also if it was written on a system with other slashes, or another way to spell accents."""
    name: str = get(document, key, str, example)
    # In "decks\new.csv", TOML takes the backslash and the n for a line break.
    if not name.strip() or any(letter < " " for letter in name):
        raise SetupError(f'"{key}" is {name!r}, which is no path. Write it as {example}.')
    path = table.parent
    for part in Path(name.replace("\\", "/")).parts:
        path = _as_stored(path, part)
    return path if os.path.lexists(path) else table.parent / name


def _as_stored(folder: Path, name: str) -> Path:
    if not os.path.lexists(folder / name):
        with suppress(OSError):
            alike = (each for each in sorted(folder.iterdir()) if composed(each.name) == name)
            return next(alike, folder / name)
    return folder / name


def folder_in(document: Mapping[str, Any], key: str, table: Path) -> Path | None:
    if key not in document:
        return None
    folder = path_in(document, key, table, '"our/folder"')
    with suppress(OSError):
        if folder.is_dir():
            return folder
    raise SetupError(f'The "{key}" folder {folder} does not exist. Correct it, or remove the key.')


def named_under(key: str, files: Iterable[Sequence[Path]]) -> dict[Path, Path]:
    """It gives each file by its name in a recording, where a folder bears its key's name."""
    return {Path(key, path.parent.name, path.name): path for each in files for path in each}


def check_keys(
    section: Mapping[str, Any], known: Collection[str], where: str = "", outer: Collection[str] = ()
) -> None:
    for key in section:
        if key not in known:
            misplaced = "Move it above the first section." if key in outer else None
            raise SetupError(f'Unknown key "{key}"{where}. {misplaced or hint(key, list(known))}')


def get(section: Mapping[str, Any], key: str, kind: type, example: str, default: Any = None) -> Any:
    value = section.get(key, default)
    if value is not None and not isinstance(value, kind):
        raise SetupError(f'"{key}" cannot be {value!r}. Write it as {example}.')
    return value


def _camera(section: object, players: tuple[str, ...], outer: Collection[str]) -> Camera:
    if not isinstance(section, dict):
        raise SetupError(f'"camera" cannot hold {section!r}. Write a [[camera]] section.')
    check_keys(section, _CAMERA_KEYS, " in [[camera]]", outer)
    seats = {}
    for player, seat in get(section, "seats", dict, "{ Ana = [0.05, 0.50] }", default={}).items():
        if player not in players:
            raise SetupError(f'"{player}" has a seat but is no player. {hint(player, players)}')
        seats[player] = read_seat(seat, player)
    reads_cards = get(section, "cards", bool, "true or false", default=True)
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
