"""These are the words of one look, placed on the dictation's clock."""

import math
from dataclasses import dataclass

from audio.thresholds import dictation as tuned


@dataclass(frozen=True)
class DraftWord:
    """One look gave the word this `chance`, which understates it by `bonus`, in log odds."""

    text: str
    start: float
    end: float
    chance: float
    bonus: float = 0.0

    @property
    def has_no_time(self) -> bool:
        return self.end - self.start < tuned.SHORTEST_WORD_SECONDS

    def is_same(self, other: "DraftWord") -> bool:
        is_near = abs(self.start - other.start) < tuned.SAME_WORD_SECONDS
        return self.text == other.text and (is_near or self._shared_seconds(other) > 0)

    def is_within(self, other: "DraftWord") -> bool:
        """Returns whether most of this word's time is also the other's."""
        return self._shared_seconds(other) >= (self.end - self.start) / 2

    def _shared_seconds(self, other: "DraftWord") -> float:
        return min(self.end, other.end) - max(self.start, other.start)


def log_odds_of(chance: float) -> float:
    chance = min(max(chance, 1e-9), tuned.MOST_CHANCE)
    return math.log(chance / (1 - chance))


def chance_of(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
