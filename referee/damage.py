"""Tells what an input has lost, where reading it would not show that."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from engine.events import Senses
from referee.errors import Warn
from referee.footage import Footage
from referee.matroska_checks import damaged_stretches
from referee.media import MediaFile
from referee.recording import LOG_FILE, MANIFEST_FILE
from referee.replay.clusters import lacks_its_ending

_NAMED_STRETCHES = 3


def tell_of_damage(media: Sequence[MediaFile], warn: Warn) -> None:
    """How far a track's last part goes is told when it has been read."""
    for part in (part for file in media for part in file.parts[:-1]):
        if lacks_its_ending(part.path):
            warn(f"{part.path} is cut off at {part.stored_to():.1f} s. Its next part goes on.")
    for part in (part for file in media for part in file.parts):
        if stretches := damaged_stretches(part.path):
            named = ", ".join(_when(part, *each) for each in stretches[:_NAMED_STRETCHES])
            more = " and later" if stretches[_NAMED_STRETCHES:] else ""
            warn(f"{part.path} is damaged {named}{more}. Calls there may be missed or wrong.")


def _when(file: MediaFile, since: float, until: float | None) -> str:
    start, end = (max(0.0, (t or 0.0) - file.origin) / file.slowed for t in (since, until))
    return f"from {start:.1f} s on" if until is None else f"from {start:.1f} to {end:.1f} s"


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
