"""Holds the slaps of a race until their thuds have been heard, and then has them weighed."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from audio.thuds import Thud
from engine.events import End, Event, Slap
from referee.games.slapping.photo_finish import MOST_SHIFT_S, PhotoFinish
from referee.games.slapping.thud_matching import LAGS_S
from referee.perception.report import Report

_THUDS_KEPT_S = 6.0  # This is longer than the camera holds a race.


def weigh_races(reports: Iterable[Report], finish: PhotoFinish) -> Iterator[Report]:
    """Yields the same reports, with each slap timed by all the evidence together."""
    thuds: deque[Thud] = deque()
    races: deque[list[Slap]] = deque()
    for report in reports:
        thuds += report.thuds
        while thuds and thuds[0].t < thuds[-1].t - _THUDS_KEPT_S:
            thuds.popleft()
        if race := [event for event in report.events if isinstance(event, Slap)]:
            races.append(race)
        weighed: list[Event] = []
        while races and max(map(_latest, races[0])) + LAGS_S[-1] <= report.thuds_settled:
            weighed += finish.weigh(races.popleft(), thuds)
        others = [event for event in report.events if not isinstance(event, Slap)]
        if any(isinstance(event, End) for event in others):
            in_time = (replace(slap, t=min(slap.t, report.settled)) for slap in weighed)
            yield replace(report, events=[*in_time, *others])
        else:
            seen_to = min([report.picture_settled, *(slap.t for race in races for slap in race)])
            seen_to = max(seen_to - MOST_SHIFT_S, 0.0)
            yield replace(report, events=[*others, *weighed], picture_settled=seen_to)


def _latest(slap: Slap) -> float:
    return (slap.evidence and slap.evidence.again) or slap.t
