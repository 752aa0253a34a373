"""Runs the detectors over a file or a recording."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import accumulate

from engine.events import Audition, End, Event, Senses, SetPlayers
from referee.errors import Warn
from referee.games.slapping.photo_finish import PhotoFinish
from referee.games.slapping.race_buffer import weigh_races
from referee.games.tacocat import detectors
from referee.media.file import Item, MediaFile, arrival, in_time_order
from referee.media.losses import PICTURE, SOUND, Loss
from referee.media.matroska.clusters import lacks_its_ending
from referee.media.silence import audible
from referee.perception.perceiver import Perceiver
from referee.perception.prefetch import prefetched
from referee.perception.report import Late, Report
from referee.pipeline.source import Source
from referee.recording.damage import LossTeller
from vision.frame import Camera

_CUT_OFF_S = 0.5  # a container's stated length is rough by less than this
_ENOUGH_PX, _ENOUGH_PILE_PX = 1920, 300  # in the benchmark's 720p games, a pile has about so many
CLOCK_ROUNDING_S = 0.005  # saving as Matroska moves timestamps by up to a millisecond or two


def perceive(source: Source, warn: Warn, sees_all: bool = False) -> Iterator[Report]:
    """Load the models now; read the source as the reports are taken.

    With `sees_all`, gestures are looked for all the time, and not only after a special card.
    """
    if not source.media:
        end = source.events[-1].t if source.end is None else source.end
        return replay([*source.events, End(end)])
    if source.is_slowed:
        return replay([Senses(0.0, picture=False, sound=False), End(source.duration or 0.0)])
    watcher = None
    if source.picture:
        may_be_underway = not sees_all and not _has_known_start(source)
        watcher = detectors.watcher(source.table, warn, sees_all, may_be_underway)
    ear = detectors.ear(source.table, warn) if source.sound else None
    return weigh_races(detect(source, watcher, ear, warn), PhotoFinish())


def _has_known_start(source: Source) -> bool:
    """The table file may state it. A live game begins with its deal, and with an audition."""
    is_live = any(isinstance(command, Audition) for command in source.commands)
    return is_live or source.table.setup.start is not None


def replay(log: Iterable[Event | Late]) -> Iterator[Report]:
    """Each event as the rules took it."""
    for entry in log:
        if isinstance(entry, Late):
            yield Report([], entry.t, entry.t, None)
        yield Report([entry.event if isinstance(entry, Late) else entry], entry.t, entry.t, None)


def detect(
    source: Source, watcher: detectors.Watcher | None, ear: detectors.ChantEar | None, warn: Warn
) -> Iterator[Report]:
    """The slaps in these reports are timed by the camera alone."""
    picture, sound = source.picture if watcher else None, source.sound if ear else None
    perceiver = Perceiver(source.table, watcher if picture else None, ear if sound else None)
    commands = deque(source.commands)
    times = accumulate((command.t for command in commands), max)  # as each waits for those before
    reseatings = deque(
        t for t, each in zip(times, commands, strict=True) if isinstance(each, SetPlayers)
    )

    def commands_until(t: float) -> Iterator[Report]:
        while commands and commands[0].t <= t:
            yield perceiver.pass_on(commands.popleft())

    def is_too_late(item: Item) -> bool:
        return source.end is not None and arrival(item) > source.end + CLOCK_ROUNDING_S

    def prefetch(item: Item) -> Item | None:
        is_a_break = is_too_late(item)
        while reseatings and reseatings[0] <= arrival(item):
            is_a_break = True
            reseatings.popleft()
        return None if is_a_break or isinstance(item, Loss) else perceiver.prefetch(item)

    yield perceiver.open()
    used = {
        place: film for place, film in source.pictures.items() if watcher and watcher.uses(place)
    }
    films = [
        film.picture_items(place, _enough_px(source.table.cameras[place]))
        for place, film in used.items()
    ]
    items = in_time_order(*films, audible(sound) if sound else ())
    teller, lost_to = LossTeller(warn), {PICTURE: 0.0, SOUND: 0.0}
    for item in prefetched(items, prefetch, perceiver.send_ahead):
        if source.end is not None and is_too_late(item):
            end = source.end
            break
        yield from commands_until(arrival(item))
        if isinstance(item, Loss):
            teller.tell(item)
            lost_to |= {} if item.camera else {item.sense: item.until}
        yield perceiver.miss(item) if isinstance(item, Loss) else perceiver.take(item)
    else:
        tracks = [
            (file, max(perceiver.read_to(sense) or 0.0, lost_to[sense]))
            for file, sense in ((picture, PICTURE), (sound, SOUND))
        ]
        lengths = [
            check_length(file.last_part, [t for each, t in tracks if each == file], warn)
            for file in source.media
        ]
        end = max([*lengths, *(command.t for command in commands)])
    yield from commands_until(end)
    yield perceiver.close(end)


def _enough_px(camera: Camera) -> float:
    """For the picture's longer side. 4K is slow to watch, and only a far pile needs it."""
    left, top, right, bottom = camera.pile or (0, 0, 1, 1)
    return max(_ENOUGH_PX, _ENOUGH_PILE_PX / min(right - left, bottom - top))


def check_length(file: MediaFile, read: list[float], warn: Warn) -> float:
    """How long the file turned out to be, with a warning if it should have been longer."""
    length = max(read) if len(read) == len(file.tracks) else max([*read, file.stored_to()])
    if file.duration is None:
        warn(f"{file.path} has no ending, so it may be cut off. It was judged to {length:.1f} s.")
    elif file.duration - length > _CUT_OFF_S or lacks_its_ending(file.path):
        warn(
            f"{file.path} is cut off or damaged: it plays for {length:.1f} s of "
            f"{file.duration:.1f} s. It was judged as far as it goes."
        )
    return length
