"""Tells what an input has lost, where reading it would not show that."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from engine.events import Senses
from referee.errors import Warn
from referee.media.file import MediaFile
from referee.media.losses import SOUND, Loss
from referee.media.matroska.checks import damaged_stretches
from referee.media.matroska.clusters import lacks_its_ending
from referee.recording.folder import media_name, sound_track_name
from referee.recording.footage import Footage
from referee.storage.game_files import LOG_FILE, MANIFEST_FILE

_NAMED_LOSSES = 5
_ONLY_OTHERS = "Only what another microphone heard there is judged."


def with_checksums_read(part: MediaFile) -> MediaFile:
    """It reads the whole file, which is why opening one does not do so."""
    found = [(t, math.inf if until is None else until) for t, until in damaged_stretches(part.path)]
    return replace(part, damaged=tuple(sorted([*part.damaged, *found])))


def tell_of_damage(media: Sequence[MediaFile], warn: Warn) -> None:
    """Losses, and how far a track's last part goes, are told when they have been read."""
    for part in (part for file in media for part in file.parts[:-1]):
        if lacks_its_ending(part.path):
            warn(
                f"{part.path} is cut off at {part.last_packet_time():.1f} s. Its next part goes on."
            )
    for file in media:
        tracks = (("picture", file.has_unplayable_picture), ("sound", file.has_unplayable_sound))
        for sense in (sense for sense, is_unplayable in tracks if is_unplayable):
            problem = f"The {sense} of {file.path} is in a format that cannot be played"
            warn(f"{problem}, so it is left out. Export it as an MP4 with H.264 and AAC.")


class LossTeller:
    """Warns of the first few losses of an input by their times, and once of all the rest."""

    def __init__(self, warn: Warn, microphones: int) -> None:
        self._warn, self._told, self._has_others = warn, 0, microphones > 1

    def tell(self, loss: Loss) -> None:
        self._told += 1
        if self._told <= _NAMED_LOSSES:
            self._warn(_in_words(loss, loss.sense == SOUND and self._has_others))
        elif self._told == _NAMED_LOSSES + 1:
            later = f"More is damaged or silent from {_seconds(loss.t)} s on"
            result = "it is left out" if self._has_others else "nobody is blamed for what happened"
            self._warn(f"{later}, and {result} there.")


def _in_words(loss: Loss, is_one_of_several: bool) -> str:
    until = "its end" if loss.is_to_the_end else f"{_seconds(loss.until)} s"
    stretch = f"from {_seconds(loss.t)} s to {until}"
    result = "Nobody is blamed for what happened there, and the counts may be off."
    if is_one_of_several:
        fault = "silent" if loss.damaged is None else "damaged"
        return (
            f"Microphone {loss.microphone + 1} ({loss.path}) is {fault} {stretch}. {_ONLY_OTHERS}"
        )
    if loss.damaged is None:
        return f"{loss.path} is silent {stretch}, so nothing is heard. {result}"
    since, damaged_to = map(_seconds, loss.damaged)
    when = f"at {since} s" if since == damaged_to else f"from {since} to {damaged_to} s"
    return f"{loss.path} is damaged {when}, which spoils its {loss.sense} {stretch}. {result}"


def _seconds(t: float) -> float:
    return round(t, 2)


def tell_of_missing(folder: Path, footage: Footage, events: Iterable[object], warn: Warn) -> None:
    """The recording's `events` say which senses it was made with."""
    if (folder / MANIFEST_FILE).exists() and not (folder / LOG_FILE).exists():
        warn(f"{folder / LOG_FILE} is missing, and with it whatever the table decided.")
    senses = [event for event in events if isinstance(event, Senses)]
    lost = [
        sense
        for sense in ("picture", "sound")
        if getattr(footage, sense) is None and any(getattr(each, sense) for each in senses)
    ]
    if lost:
        rest = "the rest" if footage.media else "its log"
        warn(f"{folder} lacks its {' and '.join(lost)}, and is judged by {rest} alone.")


def tell_of_other_microphones(folder: Path, footage: Footage, listed: int, warn: Warn) -> None:
    """Warns if a recording has sound, but not from just the microphones that its table lists."""
    sounds = footage.sounds
    for number in sorted(sounds.keys() ^ range(listed)) if sounds else ():
        if number in sounds:
            warn(f"{sounds[number].path} is left out, as the table has no microphone {number + 1}.")
        else:
            name = media_name(sound_track_name(number))
            warn(f"{folder} lacks {name}, and is judged without microphone {number + 1}.")
