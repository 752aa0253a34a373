"""Every game's table file has these keys. All that reads them raises SetupError."""

import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, field_validator

from audio.speech import AUTO, ENGINES
from engine.errors import SetupError, hint
from referee.files.documents import composed
from referee.files.section import Section, key
from vision.frame import Box, Camera, Point

LONGEST_NAME = 24
_MOST_CAMERAS = 16
_MIN_PILE_SIDE = 0.02  # That is 26 px at 720p, and no card fits in less.

# People write "Green" and "Vosk".
Choice = Annotated[str, BeforeValidator(lambda v: v.strip().lower() if isinstance(v, str) else v)]


def read_seat(value: object, player: str = "a player") -> Point:
    x, y = _fractions(value, f"The seat of {player}", ("across", "down"))
    return x, y


def read_pile(value: object) -> Box:
    left, top, right, bottom = _fractions(value, "The pile", ("left", "top", "right", "bottom"))
    if min(right - left, bottom - top) < _MIN_PILE_SIDE:
        raise SetupError(
            f"The pile {value} has no room for a card. Write [left, top, right, bottom], "
            "with right well above left and bottom well above top.",
            reason="small_pile",
        )
    return left, top, right, bottom


def _tidied(name: object) -> object:
    """No control character may reach a terminal, and no half of a character a file."""
    if not isinstance(name, str):
        return name
    letters = "".join(each for each in name if unicodedata.category(each) not in ("Cc", "Cs"))
    return " ".join(composed(letters).split())


Name = Annotated[str, BeforeValidator(_tidied)]  # It is typed on the page, and may be blank.
Seat = Annotated[Point, BeforeValidator(lambda value: read_seat(value))]
Pile = Annotated[Box | None, BeforeValidator(read_pile)]


class CameraKeys(Section):
    where: ClassVar[str] = " in [[camera]]"

    pile: Pile = None
    seats: dict[str, Any] = key("{ Ana = [0.05, 0.50] }", {})
    cards: bool = key("true or false", True)

    def camera(self, players: tuple[str, ...]) -> Camera:
        if stranger := next((name for name in self.seats if name not in players), None):
            raise SetupError(f'"{stranger}" has a seat but is no player. {hint(stranger, players)}')
        seats = {
            player: read_seat(self.seats[player], player)
            for player in players
            if player in self.seats
        }
        return Camera(self.pile, seats, self.cards)


class TableKeys(Section):
    game: str = key('"tacocat"', "")
    language: str = key('"en"', "en")
    speech: Choice = key('"vosk"', AUTO)
    camera: list[CameraKeys] = key("a [[camera]] section, in double brackets", [])

    @field_validator("language")
    @classmethod
    def _can_name_a_folder(cls, code: str) -> str:
        if not re.fullmatch(r"[^\0-\x1f/\\.:]{0,35}", code):
            raise SetupError(f'"language" cannot be {code!r}. Write a code such as "en" or "pt".')
        return code

    @field_validator("speech")
    @classmethod
    def _is_an_engine(cls, speech: str) -> str:
        if speech not in ENGINES:
            raise SetupError(f'There is no speech engine "{speech}". {hint(speech, ENGINES)}')
        return speech

    def cameras(self, players: tuple[str, ...]) -> tuple[Camera, ...]:
        if len(self.camera) > _MOST_CAMERAS:
            raise SetupError(f"There are {len(self.camera)} cameras. Keep at most {_MOST_CAMERAS}.")
        return tuple(section.camera(players) for section in self.camera)

    def path(self, name: str, table: Path) -> Path:
        """Finds it even if it was written with other slashes, or another way to spell accents."""
        given: str = getattr(self, name)
        # In "decks\new.csv", TOML takes the backslash and the n for a line break.
        if not given.strip() or any(letter < " " for letter in given):
            example = type(self).model_fields[name].description
            raise SetupError(f'"{name}" is {given!r}, which is no path. Write it as {example}.')
        path = table.parent
        for part in Path(given.replace("\\", "/")).parts:
            path = _as_stored(path, part)
        return path if os.path.lexists(path) else table.parent / given

    def folders(self, table: Path, *names: str) -> dict[str, Path]:
        """Returns the folder of each of these keys that was written."""
        folders = {
            name: self.path(name, table) for name in names if getattr(self, name) is not None
        }
        for name, folder in folders.items():
            if not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises for a long name)
                mend = "Correct it, or remove the key."
                raise SetupError(f'The "{name}" folder {folder} does not exist. {mend}')
        return folders


def _as_stored(folder: Path, name: str) -> Path:
    if not os.path.lexists(folder / name):
        with suppress(OSError):
            alike = (each for each in sorted(folder.iterdir()) if composed(each.name) == name)
            return next(alike, folder / name)
    return folder / name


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
