"""Opens whatever the user names as input: a video, a sound file, a recording or a log.

All that can be wrong with the input is found here, before any model is fetched.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from engine.lines import unwrapped
from referee.errors import BadInput, Warn
from referee.files.log_file import LogFile
from referee.files.reading import require_file, unreadable
from referee.files.toml_file import read_toml
from referee.game import AnyGame
from referee.media.file import MediaFile, open_media
from referee.media.microphones import require_sound, tell_of_unequal_lengths
from referee.media.slow_motion import at_real_pace, looks_slowed
from referee.pipeline.log import Log, read_log, read_recorded_log
from referee.recording.damage import (
    tell_of_damage,
    tell_of_missing,
    tell_of_other_microphones,
    with_checksums_read,
)
from referee.recording.folder import check_format, open_recorded_media
from referee.recording.footage import Footage
from referee.registry import Registry
from referee.storage.game_files import LOG_FILE, MANIFEST_FILE, TABLE_FILE

_LOG_SUFFIXES = (".jsonl", ".ndjson", ".json")


@dataclass(frozen=True)
class Source(Footage):
    """With media, `events` are the table's commands. Without, they are all there is.

    `end` is the time of the log's first `end`, which is not among the events. Nothing can be
    perceived in one that `is_slowed` at an unknown rate.
    """

    game: AnyGame
    media: tuple[MediaFile, ...]
    events: Sequence[Any]
    end: float | None = None
    is_recording: bool = False
    is_slowed: bool = False

    @property
    def table(self) -> Any:
        return self.game.table

    @property
    def judged_sounds(self) -> dict[int, MediaFile]:
        """Returns those of the microphones that the table lists."""
        return {n: file for n, file in self.sounds.items() if n < len(self.table.microphones)}


def open_source(
    games: Registry,
    path: Path,
    table: Path | AnyGame | None,
    warn: Warn,
    slow_motion: float | None = None,
    more: Sequence[Path] = (),
) -> Source:
    """`table` is a table file, or the game at one. A `slow_motion` is so many times slowed.

    `more` files have the sound of the table's further microphones.
    """

    def game() -> AnyGame:
        if table is None and not beside.exists():
            raise BadInput(
                path,
                f"no table file says who is playing. Give one with --table, or save it as "
                f"{beside}. "
                'The shortest has two lines: game = "tacocat" and players = ["Ana", "Ben"].',
            )
        return games.read(table or beside, warn) if isinstance(table, Path | None) else table

    try:
        beside = (path if path.is_dir() else path.parent) / TABLE_FILE
        if path.is_dir() or path.name == LOG_FILE:
            check_format(beside.parent)  # A newer recording is not to blame for its keys or events.
        source = (_open_recording if path.is_dir() else _open_file)(path, game, warn)
        media = (*source.media, *_further_sounds(path, source, more))
        source = replace(source, media=_examined(path, media, slow_motion, warn))
        source = _with_its_microphones(path, source, warn)
    except OSError as error:
        raise unreadable(Path(error.filename or path), error) from None
    if source.picture:
        source.table.require_camera()
    return replace(source, is_slowed=_is_slowed(path, source, warn))


def source_of_log(game: AnyGame, path: Path, log: Log, warn: Warn) -> Source:
    if not log.events:
        raise BadInput(path, "the log is empty of observations and commands. Add some.")
    return Source(game, (), log.played(path, warn), log.end)


def _open_file(path: Path, find_game: Callable[[], AnyGame], warn: Warn) -> Source:
    require_file(path)
    if path.suffix.lower() not in _LOG_SUFFIXES:
        media, game = open_media(path), find_game()
        return Source(game, (media,), game.opening)
    game, is_ours = find_game(), path.name == LOG_FILE and path.with_name(MANIFEST_FILE).exists()
    return source_of_log(game, path, read_log(game, LogFile(path, not is_ours), warn), warn)


def _open_recording(folder: Path, find_game: Callable[[], AnyGame], warn: Warn) -> Source:
    media, game = tuple(open_recorded_media(folder, warn)), find_game().for_recording(folder)
    path = folder / LOG_FILE
    log = read_recorded_log(game, folder, warn)
    if media:
        commands = Log([each for each in log.events if isinstance(each, game.codec.commands)])
        played = commands.played(path, warn) if log.events else game.opening
        source = Source(game, media, played, log.end, is_recording=True)
    else:
        source = source_of_log(game, path, log, warn)
    tell_of_missing(folder, source, map(unwrapped, log.events), warn)
    return source


def _further_sounds(path: Path, source: Source, more: Sequence[Path]) -> list[MediaFile]:
    if more and (source.is_recording or not source.media):
        raise BadInput(more[0], f"{path} is judged by itself. Name only one recording or log.")
    if more and not source.game.takes_several_microphones:
        raise BadInput(more[0], f"{source.game.title} listens to one microphone. Name one file.")
    for before, each in enumerate(more):
        require_file(each)
        if any(map(each.samefile, [path, *more[:before]])):
            raise BadInput(each, "it is named twice. Give each microphone a file of its own.")
    return [replace(require_sound(open_media(each)), picture_track=None) for each in more]


def _with_its_microphones(path: Path, source: Source, warn: Warn) -> Source:
    listed = len(source.table.microphones)
    source = replace(source, media=source.media_for(listed))
    if source.is_recording:
        tell_of_other_microphones(path, source, listed, warn)
        return source
    if (given := len(source.sounds)) > listed:
        problem = f"there are {given} files with sound, and its microphones number {listed}"
        mend = 'Say where each was, in the order of the files: microphones = ["room", "speaker"].'
        raise BadInput(source.table.path, f"{problem}. {mend}")
    if 0 < given < listed:
        mend = f"Name {listed} files in their order, or one file with {listed} channels."
        raise BadInput(path, f"{source.table.path} lists {listed} microphones. {mend}")
    tell_of_unequal_lengths(source.sounds.values(), warn)
    return source


def _examined(
    path: Path, media: Sequence[MediaFile], slow_motion: float | None, warn: Warn
) -> tuple[MediaFile, ...]:
    """Returns the media at their real pace, with the damage that their checksums show."""
    if slow_motion is not None and not media:
        raise BadInput(path, "this has no film to be a slow motion. Leave out --slow-motion.")
    tell_of_damage(media, warn)
    return tuple(
        file.with_each_part(lambda part: at_real_pace(with_checksums_read(part), slow_motion, warn))
        for file in media
    )


def _is_slowed(path: Path, source: Source, warn: Warn) -> bool:
    """Warns of what seems to be a slow motion of unknown rate."""
    film, by_ear = source.picture or source.sound, source.game.is_judged_by_ear
    if film is None or _was_filmed_live(path) or not looks_slowed(film, by_ear):
        return False
    warn(
        f"{film.path} looks like slow motion, so it is not judged and nobody is blamed. "
        "Say how many times slower it is: --slow-motion 4 if it was filmed at 120 frames a second, "
        "8 for 240, or 1 if this is its real pace."
    )
    return True


def _was_filmed_live(path: Path) -> bool:
    """Only a live game notes when it started."""
    with suppress(BadInput):
        return path.is_dir() and "started" in read_toml(path / MANIFEST_FILE)
    return False
