"""The tally learns a table's pace, and how often the senses fail there.

So a quiet table gets its calls at once, and at a loud one they wait for more evidence.
"""

from typing import NamedTuple

from engine.tacocat import thresholds
from engine.tacocat.tracking.costs import PRIOR_TURNS


class TableTally(NamedTuple):
    """So many `turns` have been played, with so many of each mishap.

    A turn lasts `pace` seconds, give or take the `wobble`, going by so many `gaps`. The `stops`
    among those came near to the time that a word is given, and the `long_stops` outlasted the wait
    for more evidence. So many `words_in_a_row` have been heard since one was lost with no din.
    """

    turns: int = 0
    lost_flips: int = 0
    lost_words: int = 0
    stray_words: float = 0.0
    misheard_words: int = 0
    mistaken_arms: int = 0
    momentum_flips: int = 0
    gaps: int = 0
    pauses: int = 0
    stops: int = 0
    long_stops: int = 0
    words_in_a_row: int = 0
    was_long: bool = False
    pace: float = thresholds.USUAL_PACE_SECONDS
    wobble: float = thresholds.USUAL_PACE_SECONDS / 2

    def share(self, count: float, prior: float) -> float:
        """Returns the chance of a mishap that has happened `count` times."""
        return min((count + prior * PRIOR_TURNS) / (self.turns + PRIOR_TURNS), 0.5)

    @property
    def may_have_lost_a_card(self) -> bool:
        """A card that is flipped into a race and not seen leaves no trace in the turn order."""
        return self.momentum_flips > 0 and self.lost_flips > 0

    @property
    def pause_share(self) -> float:
        """Until the pace is known, a slow table looks like one that pauses."""
        if not self.gaps:
            return thresholds.PAUSE_SHARE + thresholds.SLOW_TABLE_SHARE
        return max(self.pauses / (self.gaps + PRIOR_TURNS), thresholds.PAUSE_SHARE)

    def after_ignoring(self, foul: str) -> "TableTally":
        """A foul that the table plays past may well have been a mistake of the senses."""
        return self._replace(
            misheard_words=self.misheard_words + (foul == "wrong_word"),
            mistaken_arms=self.mistaken_arms + (foul == "out_of_turn"),
        )

    def after_gap(self, seconds: float) -> "TableTally":
        """One long think says little about the next turn."""
        seconds = max(seconds, thresholds.QUICKEST_TURN_SECONDS)
        if not self.gaps:
            pace = min(seconds, thresholds.SLOWEST_TURN_SECONDS)
            return self._replace(gaps=1, pace=pace, wobble=pace / 3)
        surprise = min(seconds - self.pace, self.pace)
        is_long = seconds - self.pace > thresholds.PAUSE_WOBBLES * self.wobble
        # Two long gaps in a row are a slower pace.
        is_pause = is_long and not self.was_long
        if is_pause:
            return self._replace(gaps=self.gaps + 1, pauses=self.pauses + 1, was_long=True)
        pace = self.pace + max(thresholds.PACE_WEIGHT, 1 / (self.gaps + 1)) * surprise
        wobble = self.wobble + thresholds.PACE_WEIGHT * (abs(surprise) - self.wobble)
        wobble = max(wobble, thresholds.LEAST_WOBBLE_SHARE * pace)
        return self._replace(gaps=self.gaps + 1, was_long=is_long, pace=pace, wobble=wobble)
