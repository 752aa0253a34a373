"""The tracker holds the readings that are still likely, and extends them by each observation."""

import math
from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple

from engine.events import Flinch, Flip, Gather, Peek, Slap, Word
from engine.slapping.position import Position
from engine.slapping.thresholds import EARLY_SLAP_SECONDS, ROUNDING_SECONDS
from engine.tacocat import thresholds
from engine.tacocat.tracking import absences, costs
from engine.tacocat.tracking.explanations import flips, hands, slaps, words
from engine.tacocat.tracking.reading import Circumstances, GameReading, Limit, Readings

Tracked = Word | Flip | Slap | Flinch | Peek | Gather
Beam = tuple[GameReading, ...]

_EXPLANATIONS: Mapping[type, Callable[[GameReading, Any, Circumstances, Limit], Readings]] = {
    Word: words.explain,
    Flip: flips.explain,
    Slap: slaps.explain,
    Flinch: hands.explain_flinch,
    Peek: hands.explain_peek,
    Gather: hands.explain_gather,
}


class Weighing(NamedTuple):
    """It has each reading with its share of the chance, the likeliest first."""

    readings: list[tuple[float, GameReading]]

    @property
    def leading(self) -> GameReading:
        return self.readings[0][1]

    @property
    def position(self) -> Position:
        """This is the leading reading's, with doubts where a likely rival has other counts."""
        (most, leading), *rivals = self.readings
        position, least = leading.position, most * math.exp(-costs.DOUBT)
        for share, rival in rivals:
            if share > least and rival.is_waiting == leading.is_waiting:
                position = position.doubting_differences(rival.position)
        return position

    def keeping_to(self, takers: tuple[int | None, ...]) -> "Weighing":
        """Puts first the likeliest reading with these takers, as long as they are likely enough."""
        alike = [each for each in self.readings if each[1].takers == takers]
        if sum(share for share, _ in alike) < costs.KEEPING_SHARE:
            return self
        return Weighing([alike[0], *(each for each in self.readings if each is not alike[0])])

    def share(self, holds: Callable[[GameReading], object]) -> float:
        return sum(share for share, reading in self.readings if holds(reading))


class Tracker(NamedTuple):
    """`recent` has the latest observations, each with the readings before it.

    The table has been told of the `announced` takings, and of the fouls up to `judged_to`. The
    latest observation came `fed_at` that time. The readings were last `weighed_at` that one, and
    are `due_at` to be weighed again.
    """

    readings: Beam
    announced: tuple[int | None, ...] = ()
    recent: tuple[tuple[Tracked, Beam], ...] = ()
    judged_to: float = -math.inf
    fed_at: float = -math.inf
    weighed_at: float = -math.inf
    due_at: float = math.inf

    def observing(self, event: Tracked, table: Circumstances) -> "Tracker":
        """An observation that comes late is put in its place, and those after it are read again."""
        place = len(self.recent)
        while place and _moment(self.recent[place - 1][0]) > _moment(event):
            place -= 1
        readings = self.recent[place][1] if place < len(self.recent) else self.readings
        recent = list(self.recent[:place])
        for each in (event, *(later for later, _ in self.recent[place:])):
            recent.append((each, readings))
            readings = _extended(readings, each, table)
        return self._replace(
            readings=readings, recent=tuple(recent[-thresholds.REMEMBERED_MOVES :])
        )

    def weighed(self, t: float, table: Circumstances) -> Weighing:
        """Weighs the readings, given that nothing more has been observed by `t`."""
        totals = [absences.cost_by(reading, t, table) for reading in self.readings]
        least = min(totals)
        chances = [math.exp(least - total) for total in totals]
        whole = sum(chances)
        shares = [chance / whole for chance in chances]
        return Weighing(sorted(zip(shares, self.readings, strict=True), key=lambda each: -each[0]))

    def played_on(self, announced: tuple[int | None, ...]) -> "Tracker":
        """The table has been told that the play goes on, so no reading may go back on that."""
        playing = tuple(each for each in self.readings if not each.is_waiting)
        recent = tuple(each for each in self.recent if not any(r.is_waiting for r in each[1]))
        return self._replace(readings=playing, recent=recent, announced=announced)


def _moment(event: Tracked) -> float:
    """A hand can be timed just before its card, so it is read after a card that follows so soon."""
    return event.t + (EARLY_SLAP_SECONDS + ROUNDING_SECONDS) * isinstance(event, Slap | Flinch)


def _extended(readings: Beam, event: Tracked, table: Circumstances) -> Beam:
    explain, limit = _EXPLANATIONS[type(event)], Limit(readings[0].cost + costs.DEAREST_STEP)
    found: list[tuple[float, GameReading]] = []
    for reading in readings:
        for each in explain(reading, event, table, limit):
            if each.cost <= limit.cost:
                found.append((total := absences.cost_by(each, event.t, table), each))
                limit.cost = min(limit.cost, total + costs.BEAM)
    merged: dict[Hashable, GameReading] = {}
    for total, each in sorted(found, key=lambda pair: pair[0]):
        if total <= limit.cost:
            outlook = each.outlook(table)
            merged[outlook] = _merged(merged[outlook], each) if outlook in merged else each
    return tuple(merged.values())[: costs.MOST_READINGS] or readings


def _merged(best: GameReading, other: GameReading) -> GameReading:
    """Their chances add up, and of the other only its counts are remembered, as doubts."""
    behind = other.cost - best.cost
    if behind < costs.DOUBT:
        best = best._replace(position=best.position.doubting_differences(other.position))
    return best.costing(-math.log1p(math.exp(-max(behind, 0.0))))
