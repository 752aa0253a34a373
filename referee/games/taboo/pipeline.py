"""Judges or observes an input as fast as it can be read."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from engine.events import Confirm, End, Senses, Undo
from engine.taboo.events import BuzzIn, Event, Guessed, Observation, Pass, Shown, StartTurn
from referee.errors import Warn
from referee.games.taboo.doubts import Doubts
from referee.games.taboo.perceiver import Perceiver, focus_of
from referee.games.taboo.source import Source
from referee.games.taboo.umpire import Line, Taken, Umpire
from referee.media.file import Item, arrival, in_time_order
from referee.media.losses import PICTURE, SOUND, Loss
from referee.media.silence import audible
from referee.pipeline.progress import with_progress
from referee.pipeline.reading import CLOCK_ROUNDING_S, check_length
from referee.recording.damage import LossTeller
from vision.frame import Frame

_IDLE_END_S = 6.0  # a silence that takes less of a turn's end or beginning is part of the interval
_IDLE_BECAUSE: Mapping[type, str] = {
    StartTurn: "a turn is under way, or the game is over",
    **dict.fromkeys((Pass, Guessed, BuzzIn), "no turn is under way, or this was just ruled"),
    Confirm: "no suggestion is open",
    Undo: "no ruling is left to take back",
}


def judge(source: Source, warn: Warn) -> Iterator[Line]:
    """The game's log. The models are loaded now, and the source is read as the lines are taken."""
    umpire = Umpire(source.table)
    if not any(isinstance(each.event, StartTurn) for each in source.events):
        warn('The log has no "start_turn", so no turn is played. Add one where each turn begins.')
    if not source.media:
        return _judge_log(source, umpire, warn)
    if source.is_slowed:
        unperceived = (Taken(0.0, Senses(0.0, picture=False, sound=False)),)
        return _judge_log(replace(source, events=unperceived, end=source.duration), umpire, warn)
    return _judge_media(source, umpire, _perceiver(source, warn), warn)


def observe(source: Source, warn: Warn) -> Iterator[Line]:
    """All that is seen and heard, as if the first card stayed in play."""
    if not source.media or source.is_slowed:
        found = (each for each in source.events if isinstance(each.event, Observation))
        yield from (each for each in found if not isinstance(each.event, Senses))
        return
    perceiver, umpire = _perceiver(source, warn), Umpire(source.table)
    umpire.take(StartTurn(0.0))
    for item in _items(source, perceiver, lambda _: None, warn):
        for each in _perceive(perceiver, item, umpire):
            yield Taken(each.t, each)
            if isinstance(each, Shown):
                umpire.take(replace(each, t=0.0))  # so that the timer does not run
    yield from (Taken(each.t, each) for each in perceiver.finish())


def replay(umpire: Umpire, log: Iterable[Taken], warn: Warn = lambda _: None) -> Iterator[Line]:
    for taken in log:
        yield from umpire.run_to(taken.t)
        yield from _take(umpire, taken.event, warn)


def _take(umpire: Umpire, event: Event, warn: Warn) -> list[Line]:
    """With a warning for a command that comes to nothing, since its writer meant something."""
    lines, turn = umpire.take(event), umpire.state.turn
    command = f'The "{event.type}" at {event.t:g} s'
    if isinstance(lines[-1], Taken) and type(event) in _IDLE_BECAUSE:
        warn(f"{command} changes nothing: {_IDLE_BECAUSE[type(event)]}.")
    elif isinstance(event, StartTurn) and turn and event.speaker not in (None, turn.speaker):
        warn(f"{command} names {event.speaker}, but {turn.team} is due, so {turn.speaker} speaks.")
    return lines


def _judge_log(source: Source, umpire: Umpire, warn: Warn) -> Iterator[Line]:
    yield from replay(umpire, source.events, warn)
    yield from umpire.take(End(source.events[-1].t if source.end is None else source.end))
    yield umpire.standing


def _judge_media(
    source: Source, umpire: Umpire, perceiver: Perceiver, warn: Warn
) -> Iterator[Line]:
    commands, ends = deque(source.events), [0.0]

    def run_to(t: float) -> Iterator[Line]:
        while commands and commands[0].t <= t:
            yield from _take(umpire, commands.popleft().event, warn)
        yield from umpire.run_to(t)

    senses = Senses(0.0, bool(source.pictures), source.sound is not None)
    doubts = Doubts(senses)
    yield from umpire.take(senses)
    for item in _items(source, perceiver, ends.append, warn):
        yield from run_to(arrival(item))
        for observation in doubts.weigh(item, _perceive(perceiver, item, umpire), umpire.state):
            yield from umpire.take(observation)
    for observation in doubts.weigh(None, perceiver.finish(), umpire.state):
        yield from umpire.take(observation)
    end = max([*ends, *(each.t for each in commands)]) if source.end is None else source.end
    yield from run_to(end)
    yield from umpire.take(End(end))
    yield umpire.standing


def _perceiver(source: Source, warn: Warn) -> Perceiver:
    if source.table.setup.printed and not source.pictures:
        warn("The cards are printed, but there is no picture to read them from.")
    return Perceiver(source.table, source.sound is not None, bool(source.pictures), warn)


def _perceive(perceiver: Perceiver, item: Item, umpire: Umpire) -> list[Observation]:
    if isinstance(item, Loss):
        if item.sense == PICTURE:
            perceiver.look_afresh()
        return perceiver.finish() if item.sense == SOUND else []
    focus = focus_of(umpire.state)
    return perceiver.see(item, focus) if isinstance(item, Frame) else perceiver.hear([item], focus)


def _items(
    source: Source, perceiver: Perceiver, on_length: Callable[[float], None], warn: Warn
) -> Iterator[Item]:
    """Up to the log's end. If the files end first, `on_length` is told how long each was."""
    films = {place: film for place, film in source.pictures.items() if perceiver.uses(place)}
    tracks = [film.picture_items(place) for place, film in films.items()]
    sound = audible(source.sound, partial(_takes_from_a_turn, source)) if source.sound else ()
    items = in_time_order(*tracks, sound)
    read_to: dict[int | None, float] = {}
    teller = LossTeller(warn)
    for item in with_progress(items, source.duration, arrival):
        if source.end is not None and arrival(item) > source.end + CLOCK_ROUNDING_S:
            return
        if isinstance(item, Loss):
            teller.tell(item)
            read_to[item.camera if item.sense == PICTURE else None] = item.until
        else:
            read_to[item.camera if isinstance(item, Frame) else None] = arrival(item)
        yield item
    files = [*films.items(), (None, source.sound)]
    for file in source.media:
        read = [read_to.get(track, 0.0) for track, each in files if each == file]
        on_length(check_length(file.last_part, read, warn))


def _takes_from_a_turn(source: Source, silence: Loss) -> bool:
    starts = (each.t for each in source.events if isinstance(each.event, StartTurn))
    seconds = source.table.setup.house.turn_seconds
    taken = (min(silence.until, t + seconds) - max(silence.t, t) for t in starts)
    return max(taken, default=0.0) >= min(_IDLE_END_S, silence.until - silence.t)
