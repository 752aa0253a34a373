"""Has the slaps of a race weighed, once their thuds are in and no hand is still to come."""

import math
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from audio.thuds import Thud
from engine.events import End, Slap
from referee.games.slapping.photo_finish import MOST_SHIFT_S, Known, PhotoFinish, last_sighting
from referee.games.slapping.table_belief import LAGS_S
from referee.perception.own_voice import OwnVoice
from referee.perception.report import Report
from vision.table.spotting.spotter import SLAP_DELAY_S

_THUDS_KEPT_S = 6.0  # This is longer than the camera holds a race.
_WEIGHED_AGAIN_S = 0.13  # A race that stays open is weighed this often.


def weigh_races(
    reports: Iterable[Report],
    finish: PhotoFinish,
    seated: Callable[[], Collection[str]] = tuple,
    own_voice: OwnVoice | None = None,
) -> Iterator[Report]:
    """Yields the same reports, with each slap timed by all the evidence together.

    `seated` gives the players whom the camera could see by then.
    """
    buffer = _RaceBuffer(finish, own_voice or OwnVoice())
    for report in reports:
        buffer.add([event for event in report.events if isinstance(event, Slap)], report.thuds)
        others = [event for event in report.events if not isinstance(event, Slap)]
        has_ended = any(isinstance(event, End) for event in others)
        # A camera that is not behind has stopped, so no hand is still to be seen.
        is_behind = report.read_to is not None and report.picture_settled < report.read_to
        now = report.read_to if report.read_to and is_behind and not has_ended else math.inf
        now = min(now, report.picture_read_to) if now < math.inf else now
        has_sound = report.thuds_settled < math.inf
        weighed = buffer.due(
            now, Known(now - SLAP_DELAY_S, report.thuds_settled, seated(), has_sound)
        )
        if has_ended:
            in_time = (replace(slap, t=min(slap.t, report.settled)) for slap in weighed)
            yield replace(report, events=[*in_time, *others])
        else:
            seen_to = max(min(report.picture_settled, buffer.earliest) - MOST_SHIFT_S, 0.0)
            yield replace(report, events=[*others, *weighed], picture_settled=seen_to)


@dataclass
class _HeldRace:
    slaps: Sequence[Slap]
    weighed_at: float = -math.inf


class _RaceBuffer:
    """The camera reports a race afresh when one more hand lands in it."""

    def __init__(self, finish: PhotoFinish, own_voice: OwnVoice) -> None:
        self._own_voice = own_voice
        self._finish, self._thuds, self._held = finish, deque[Thud](), deque[_HeldRace]()
        self._latest: Sequence[Slap] = ()

    @property
    def earliest(self) -> float:
        return min((slap.t for race in self._held for slap in race.slaps), default=math.inf)

    def add(self, slaps: Sequence[Slap], thuds: Sequence[Thud]) -> None:
        self._thuds += thuds
        while self._thuds and self._thuds[0].t < self._thuds[-1].t - _THUDS_KEPT_S:
            self._thuds.popleft()
        if not slaps:
            return
        earlier, self._latest = self._latest, slaps
        if _sightings(slaps) & _sightings(earlier):
            if self._held and self._held[-1].slaps is earlier:
                self._held.pop()
            else:  # Only a later landing is news to the rules.
                slaps = [slap for slap in slaps if slap.t > max(map(last_sighting, earlier))]
        self._held += [_HeldRace(slaps)] if slaps else []

    def due(self, now: float, known: Known) -> list[Slap]:
        due: list[Slap] = []
        while self._held:
            race = self._held[0]
            is_heard_out = max(map(last_sighting, race.slaps)) + LAGS_S[-1] <= known.heard_to
            if not is_heard_out or now < race.weighed_at + _WEIGHED_AGAIN_S:
                break
            thuds = self._thuds if self._was_all_heard(race.slaps) else ()
            race.weighed_at, weighed = now, self._finish.weigh(race.slaps, thuds, known)
            if weighed is None:
                break
            due += weighed
            self._held.popleft()
        return due

    def _was_all_heard(self, slaps: Sequence[Slap]) -> bool:
        """If the referee talked over some of the thuds, the rest could go to the wrong hands."""
        first, last = min(slap.t for slap in slaps), max(map(last_sighting, slaps))
        return not self._own_voice.between(first + LAGS_S[0], last + LAGS_S[-1])


def _sightings(slaps: Sequence[Slap]) -> set[float]:
    return {slap.evidence.seen for slap in slaps if slap.evidence}
