"""A reading gives each stretch of a turn to a talker. A few weighted ones are kept side by side.

Each starts from "the same person is still talking", and a new talker needs positive evidence.
"""

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from audio.dictation.voices.likeness import bounded, log_sum, placed_alike, sound_alike
from audio.dictation.voices.roles import Cast, Talker
from audio.dictation.voices.traits import VoiceTraits
from audio.thresholds import voices as tuned


@dataclass(frozen=True)
class Stretch:
    """It comes `gap_s` after the stretch with the number that it `follows`, if any.

    `manner` is what its length and its words say for its being the speaker's, as log odds.
    """

    traits: VoiceTraits
    manner: float
    follows: int | None
    gap_s: float


@dataclass(frozen=True)
class _Grouping:
    """`owners` has a talker's number for each stretch. `roles` is as `Cast.weigh` returns it."""

    talkers: tuple[Talker, ...]
    owners: tuple[int, ...]
    fit: float
    roles: Sequence[float]

    @functools.cached_property
    def weight(self) -> float:
        return self.fit + log_sum(self.roles)

    @property
    def speaker(self) -> int:
        return self.roles.index(max(self.roles))


class TurnReadings:
    """It serves one turn. Later talk may change what it says of an earlier stretch."""

    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._everyone: VoiceTraits | None = None
        self._kept = [_Grouping((), (), 0.0, cast.weigh(()))]

    def add(self, stretch: Stretch) -> None:
        heard, everyone = stretch.traits, self._everyone or stretch.traits

        @functools.cache  # Most readings share most of their talkers.
        def joined(known: Talker | None) -> tuple[Talker, float]:
            if known is None:
                return self._cast.talker(heard, stretch.manner), 0.0
            fit = bounded(sound_alike(heard, known.traits), tuned.MOST_VOICE_LOG_ODDS)
            fit += placed_alike(heard, known.traits, everyone, self._cast.same_seat_odds)
            return self._cast.talker(known.traits + heard, known.manner + stretch.manner), fit

        grown = [each for reading in self._kept for each in self._grown(reading, stretch, joined)]
        self._kept = _pooled(grown)[: tuned.KEPT_READINGS]
        self._everyone = self._everyone + heard if self._everyone else heard

    def log_odds(self, number: int, waited_s: float) -> float:
        """Returns the log odds that a stretch is the speaker's, so long after the first began."""
        own, others = [], []
        for reading in self._kept:
            *roles, nobody = (reading.fit + each for each in reading.roles)
            own.append(roles.pop(reading.owners[number]))
            others += [*roles, nobody - tuned.LOG_ODDS_PER_SILENT_SECOND * waited_s]
        return log_sum(own) - log_sum(others)

    def speakers_voice(self) -> VoiceTraits | None:
        """Returns None unless it is clear who the speaker was."""
        best = self._kept[0]
        if best.speaker == len(best.talkers):
            return None
        rivals = [each for place, each in enumerate(best.roles) if place != best.speaker]
        is_clear = best.roles[best.speaker] - log_sum(rivals) > tuned.LEARNS_BEYOND_LOG_ODDS
        return best.talkers[best.speaker].traits if is_clear else None

    def _grown(
        self,
        reading: _Grouping,
        stretch: Stretch,
        joined: Callable[[Talker | None], tuple[Talker, float]],
    ) -> Iterator[_Grouping]:
        talkers = reading.talkers
        for place, chance in enumerate(_next_talker(reading, stretch)):
            talker, fit = joined(talkers[place] if place < len(talkers) else None)
            grown = (*talkers[:place], talker, *talkers[place + 1 :])
            fit += reading.fit + math.log(chance)
            yield _Grouping(grown, (*reading.owners, place), fit, self._cast.weigh(grown))


def _next_talker(reading: _Grouping, stretch: Stretch) -> list[float]:
    """Returns each talker's chance before the stretch is heard, and last a new talker's."""
    shares = [each.traits.seconds**tuned.SHARE_EXPONENT for each in reading.talkers]
    shares += tuned.NEW_TALKER_SHARES[len(shares) :][:1]
    goes_on = 0.0 if stretch.follows is None else float(np.interp(stretch.gap_s, *tuned.GOES_ON))
    chances = [(1 - goes_on) * each / sum(shares) for each in shares]
    if stretch.follows is not None:
        chances[reading.owners[stretch.follows]] += goes_on
    return chances


def _pooled(readings: list[_Grouping]) -> list[_Grouping]:
    """Readings that differ only in the past become one, or they would crowd out their rivals."""
    kinds: dict[object, list[_Grouping]] = {}
    for each in sorted(readings, key=lambda each: -each.weight):
        latest = each.owners[-tuned.OPEN_STRETCHES :]
        pattern = tuple((latest.index(owner), owner == each.speaker) for owner in latest)
        long = sum(t.traits.seconds > tuned.REAL_TALKER_SECONDS for t in each.talkers)
        kinds.setdefault((pattern, len(each.talkers), long), []).append(each)
    pooled = (
        replace(best, fit=best.fit + log_sum([each.weight for each in (best, *rest)]) - best.weight)
        for best, *rest in kinds.values()
    )
    return sorted(pooled, key=lambda each: -each.weight)
