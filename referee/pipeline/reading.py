"""Runs a game's detectors over a file or a recording, as fast as that can be read."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import Any

from engine.events import End, Senses, SetPlayers
from referee.errors import Warn
from referee.media.file import Item, MediaFile, arrival, in_time_order
from referee.media.losses import PICTURE, SOUND, Loss
from referee.media.matroska.clusters import lacks_its_ending
from referee.media.silence import audible
from referee.perception.perceiver import Inputs, Perceiver
from referee.perception.prefetch import prefetched
from referee.perception.report import Report
from referee.pipeline.source import Source
from referee.pipeline.umpire import reports_of
from referee.recording.damage import LossTeller
from vision.frame import Frame

_CUT_OFF_S = 0.5  # A container's stated length is rough by less than this.
_CLOCK_ROUNDING_S = 0.005  # Saving as Matroska moves timestamps by up to a millisecond or two.


def perceive(
    source: Source, state: Callable[[], Any], warn: Warn, sees_all: bool = False
) -> Iterable[Report]:
    """Loads the models now, and reads the source as the reports are taken. See `Inputs`."""
    if not source.media:
        end = source.events[-1].t if source.end is None else source.end
        return reports_of([*source.events, End(end)])
    if source.is_slowed:
        return reports_of([Senses(0.0, picture=False, sound=False), End(source.duration or 0.0)])
    inputs = Inputs(source.pictures, source.judged_sounds, source.events, sees_all=sees_all)
    perceiver = source.game.perceiver(inputs, state, warn)
    return perceiver.weighed(detect(source, perceiver, warn))


def detect(source: Source, perceiver: Perceiver, warn: Warn) -> Iterator[Report]:
    """These reports are yet to be `weighed`."""
    has_own_clock, commands = not source.game.waits_for_detectors, deque(source.events)
    times = accumulate((command.t for command in commands), max)  # Each waits for those before.
    reseatings = deque(
        t for t, each in zip(times, commands, strict=True) if isinstance(each, SetPlayers)
    )

    def commands_until(t: float) -> Iterator[Report]:
        while commands and commands[0].t <= t:
            yield perceiver.pass_on(commands.popleft())

    def is_too_late(item: Item) -> bool:
        return source.end is not None and arrival(item) > source.end + _CLOCK_ROUNDING_S

    def prefetch(item: Item) -> Item | None:
        is_a_break = is_too_late(item)
        while reseatings and reseatings[0] <= arrival(item):
            is_a_break = True
            reseatings.popleft()
        return None if is_a_break or isinstance(item, Loss) else perceiver.prefetch(item)

    yield perceiver.open()
    files: dict[tuple[str, int], MediaFile] = {}
    tracks: list[Iterable[Item]] = []
    for place, film in source.pictures.items():
        if perceiver.uses(place):
            files[PICTURE, place] = film
            tracks.append(film.picture_items(place, perceiver.enough_px(place)))
    sounds = source.judged_sounds if perceiver.hears else {}
    for microphone, sound in sounds.items():
        files[SOUND, microphone] = sound
        tracks.append(audible(sound, perceiver.minds, microphone))
    items = prefetched(in_time_order(*tracks), prefetch, perceiver.send_ahead)
    teller, read_to, end = LossTeller(warn, len(sounds)), dict.fromkeys(files, 0.0), source.end
    for item in items:
        if is_too_late(item):
            break
        yield from commands_until(arrival(item))
        if has_own_clock:  # Its detectors look at the game, which must be up to date.
            yield perceiver.wait(arrival(item))
        if isinstance(item, Loss):
            teller.tell(item)
        read_to[_track_of(item)] = item.until if isinstance(item, Loss) else arrival(item)
        yield perceiver.miss(item) if isinstance(item, Loss) else perceiver.take(item)
    else:
        lengths = [
            _length(file.last_part, [t for n, t in read_to.items() if files[n] == file], warn)
            for file in source.media
        ]
        if end is None or not has_own_clock:
            end = max([*lengths, *(command.t for command in commands)])
    assert end is not None
    if has_own_clock:
        yield perceiver.finish()
    yield from commands_until(end)
    yield perceiver.close(end)


def _track_of(item: Item) -> tuple[str, int]:
    if isinstance(item, Loss):
        return item.sense, item.camera if item.sense == PICTURE else item.microphone
    return (PICTURE, item.camera) if isinstance(item, Frame) else (SOUND, item.microphone)


def _length(file: MediaFile, read: list[float], warn: Warn) -> float:
    """Returns how long the file turned out to be, and warns if it should have been longer."""
    length = max(read) if len(read) == len(file.tracks) else max([*read, file.last_packet_time()])
    if file.duration is None:
        warn(f"{file.path} has no ending, so it may be cut off. It was judged to {length:.1f} s.")
    elif file.duration - length > _CUT_OFF_S or lacks_its_ending(file.path):
        warn(
            f"{file.path} is cut off or damaged: it plays for {length:.1f} s of "
            f"{file.duration:.1f} s. It was judged as far as it goes."
        )
    return length
