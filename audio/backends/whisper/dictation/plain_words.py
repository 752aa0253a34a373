"""This module takes down the words that do not matter, each once and in their order."""

from collections import deque
from collections.abc import Sequence

from audio.backends.whisper.dictation.words import DraftWord, chance_of, log_odds_of
from audio.thresholds import dictation as tuned


class PlainWords:
    def __init__(self) -> None:
        self._last_look: list[DraftWord] = []
        # Each word comes with the spellings of the other words of its look.
        self._queue = deque[tuple[DraftWord, set[str]]]()
        self._newest: DraftWord | None = None

    def note_look(
        self, start: float, words: list[DraftWord], whole: int, settled_to: float
    ) -> None:
        """The first `whole` words are complete. None waits if it ends before `settled_to`."""
        for word in words[self._first_new(start, words) : whole]:
            is_steady = word.chance > tuned.STEADY_CHANCE or any(map(word.is_same, self._last_look))
            if not is_steady and word.end > settled_to:
                break
            if not word.has_no_time:
                self._queue.append((word, {each.text for each in words} - {word.text}))
                self._newest = word
        self._last_look = words

    def take(
        self, told: Sequence[DraftWord], waiting: Sequence[DraftWord]
    ) -> list[tuple[DraftWord, float]]:
        """Words wait behind one that matters, and are left out if such a one takes their place."""
        taken = []
        while self._queue and not any(self._queue[0][0].end > each.start for each in waiting):
            word, beside = self._queue.popleft()
            if not any(word.is_within(each) and each.text not in beside for each in told):
                log_odds = (
                    tuned.PLAIN_SLOPE * (log_odds_of(word.chance) + word.bonus)
                    + tuned.PLAIN_LOG_ODDS
                )
                taken.append((word, chance_of(log_odds)))
        return [each for each in taken if each[1] >= tuned.LEAST_CONFIDENCE]

    def _first_new(self, start: float, words: list[DraftWord]) -> int:
        if (last := self._newest) is None:
            return 0
        again = [place for place, word in enumerate(words) if word.is_same(last)]
        if again and last.end > start:
            return min(again, key=lambda place: abs(words[place].start - last.start)) + 1
        return sum(word.start + word.end < 2 * last.end for word in words)
