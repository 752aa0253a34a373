"""Runs the detectors over a file or a recording."""

from collections import deque
from collections.abc import Iterable, Iterator

from engine.events import End, Event
from referee import detectors
from referee.errors import Warn
from referee.jury import weigh_races
from referee.media import MediaFile, arrival, in_time_order
from referee.perceiver import Perceiver
from referee.photo_finish import PhotoFinish
from referee.report import Late, Report
from referee.source import Source

_CUT_OFF_S = 0.5  # a container's stated length is rough by less than this
_CLOCK_ROUNDING_S = 0.005  # saving as Matroska moves timestamps by up to a millisecond or two


def perceive(source: Source, warn: Warn, sees_all: bool = False) -> Iterator[Report]:
    """Load the models now; read the source as the reports are taken.

    With `sees_all`, gestures are looked for all the time, and not only after a special card.
    """
    if not source.media:
        end = source.events[-1].t if source.end is None else source.end
        return replay([*source.events, End(end)])
    watcher = detectors.watcher(source.table, warn, sees_all) if source.picture else None
    ear = detectors.ear(source.table, warn) if source.sound else None
    return weigh_races(detect(source, watcher, ear, warn), PhotoFinish())


def replay(log: Iterable[Event | Late]) -> Iterator[Report]:
    """Each event as the rules took it."""
    for entry in log:
        if isinstance(entry, Late):
            yield Report([], entry.t, entry.t, None)
        yield Report([entry.event if isinstance(entry, Late) else entry], entry.t, entry.t, None)


def detect(
    source: Source, watcher: detectors.Watcher | None, ear: detectors.Ear | None, warn: Warn
) -> Iterator[Report]:
    """The slaps in these reports are timed by the camera alone."""
    picture, sound = source.picture if watcher else None, source.sound if ear else None
    perceiver = Perceiver(source.table, watcher if picture else None, ear if sound else None)
    commands = deque(source.commands)

    def commands_until(t: float) -> Iterator[Report]:
        while commands and commands[0].t <= t:
            yield perceiver.pass_on(commands.popleft())

    yield perceiver.open()
    used = {
        place: film for place, film in source.pictures.items() if watcher and watcher.uses(place)
    }
    films = [film.frames(place) for place, film in used.items()]
    for item in in_time_order(*films, sound.sound() if sound else ()):
        if source.end is not None and arrival(item) > source.end + _CLOCK_ROUNDING_S:
            end = source.end
            break
        yield from commands_until(arrival(item))
        yield perceiver.take(item)
    else:
        tracks = ((picture, perceiver.read_to("picture")), (sound, perceiver.read_to("sound")))
        lengths = [
            _check_length(file.last_part, [t or 0.0 for each, t in tracks if each == file], warn)
            for file in source.media
        ]
        end = max([*lengths, *(command.t for command in commands)])
    yield from commands_until(end)
    yield perceiver.close(end)


def _check_length(file: MediaFile, read: list[float], warn: Warn) -> float:
    """How long the file turned out to be, with a warning if it should have been longer."""
    length = max(read) if len(read) == len(file.tracks) else max([*read, file.stored_to()])
    if file.duration is None:
        warn(f"{file.path} has no ending, so it may be cut off. It was judged to {length:.1f} s.")
    elif file.duration - length > _CUT_OFF_S:
        warn(
            f"{file.path} is cut off or damaged: it plays for {length:.1f} s of "
            f"{file.duration:.1f} s. It was judged as far as it goes."
        )
    return length
