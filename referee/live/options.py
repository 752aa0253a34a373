"""Reads what the command line asks of a session, and finds all that is wrong with it."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from audio.dictation.microphones import IN_ROOM, WITH_SPEAKER
from referee.devices.device_set import DeviceOption, is_live_camera
from referee.devices.phones import Phones
from referee.devices.stream import SCHEMES, public_name
from referee.errors import BadInput
from referee.limits import MOST_MICROPHONES
from referee.media.file import MediaFile, open_media
from referee.media.microphones import by_microphone, require_sound
from referee.media.slow_motion import looks_slowed
from referee.recording.damage import with_checksums_read
from referee.storage.settings import MOST_CAMERAS
from referee.tables.microphones import numbered
from referee.tables.table import Table

_SOUND_SUFFIXES = (".wav", ".flac", ".mp3", ".ogg", ".opus", ".m4a", ".mkv", ".mp4", ".mov")


@dataclass(frozen=True)
class Options:
    """A device that is None is left to the page's settings. `out` is for the first game.

    `microphones` has the place of each.
    """

    cameras: Sequence[DeviceOption] | None = None
    microphones: Mapping[DeviceOption, str] | None = None
    is_deaf: bool = False
    table: Any = None
    out: Path | None = None
    records: bool = True
    phones: Phones = field(default_factory=Phones, compare=False)

    @property
    def has_files(self) -> bool:
        devices = (*(self.cameras or ()), *(self.microphones or ()))
        return any(isinstance(each, MediaFile) for each in devices)


def read_options(
    cameras: Sequence[str],
    mics: Sequence[str],
    table: Table[Any] | None,
    out: Path | None,
    speaker_mics: Sequence[str] = (),
) -> Options:
    if len(set(cameras)) < len(cameras) or len(cameras) > MOST_CAMERAS:
        raise BadInput("--camera", f"give each camera once, and at most {MOST_CAMERAS}.")
    chosen = [_camera(name) for name in cameras]
    films = [each for each in chosen if isinstance(each, MediaFile)]
    heard = [film for film in films if film.sound_track is not None]
    in_room = [_microphone(name) for name in mics] or heard[:1]
    places = _placed(in_room, [_microphone(name) for name in speaker_mics], table)
    is_by_ear = table is not None and not table.cameras
    return Options(
        chosen if chosen or is_by_ear else None,
        places or None,
        is_deaf=bool(films) and len(films) == len(chosen),
        table=table,
        out=out,
    )


def require_real_pace(option: DeviceOption | None, heeds_speech: bool) -> None:
    """A file that stands in for a device cannot be given a rate."""
    if isinstance(option, MediaFile) and looks_slowed(option, heeds_speech):
        mend = "Judge it with referee judge, and give --slow-motion 4 or 8, or 1 for its real pace."
        raise BadInput(option.path, f"this looks like slow motion. {mend}")


def _camera(name: str) -> DeviceOption:
    if is_live_camera(name):
        return name
    if "://" in name:
        kinds = ", ".join(f"{scheme}://" for scheme in SCHEMES)
        raise BadInput(public_name(name), f"a camera's address must start with one of {kinds}.")
    film = with_checksums_read(open_media(Path(name)))
    if film.picture_track is None:
        raise BadInput(film.path, "there is no picture in it. Give a sound file to --mic instead.")
    return film


def _microphone(name: str) -> DeviceOption:
    path = Path(name)
    if path.suffix.lower() not in _SOUND_SUFFIXES and not os.access(name, os.F_OK):
        return name
    mend = "Give a sound file, or a microphone's name."
    return require_sound(with_checksums_read(open_media(path)), mend)


def _placed(
    in_room: Sequence[DeviceOption], near: Sequence[DeviceOption], table: Table[Any] | None
) -> dict[DeviceOption, str]:
    """A table that lists its microphones must have room for each, and says where they are."""
    listed = table.microphones if table and "microphones" in table.document else ()
    if len(in_room) == 1 and isinstance(in_room[0], MediaFile) and not near:
        in_room = by_microphone([in_room[0]], len(listed))
    places = dict.fromkeys(in_room, IN_ROOM) | dict.fromkeys(near, WITH_SPEAKER)
    if len(places) < len(in_room) + len(near) or len(places) > MOST_MICROPHONES:
        raise BadInput("--mic", f"give each microphone once, and at most {MOST_MICROPHONES}.")
    if not (table and listed):
        return places
    if len(numbers := numbered(places, listed)) < len(places):
        problem = f"the microphones that are given do not fit microphones = {json.dumps(listed)}"
        mend = 'Give a --mic for each "room", and a --speaker-mic for each "speaker".'
        raise BadInput(table.path, f"{problem}. {mend}")
    return {option: listed[number] for option, number in numbers.items()}
