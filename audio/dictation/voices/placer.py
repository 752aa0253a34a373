"""This module cuts a turn's words into stretches, and tells each word once its voice is clear."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

from audio.dictation.voices.likeness import placed_alike, sound_alike
from audio.dictation.voices.readings import Stretch, TurnReadings
from audio.dictation.voices.roles import Cast
from audio.dictation.voices.traits import VoiceTraits
from audio.speech import HeardWord
from audio.thresholds import voices as tuned
from engine.taboo.events import OTHER, SPEAKER

# The rules may act on any word but a plain one. One after the target may make a compound of it.
PLAIN, ON_THE_CARD, TARGET, AFTER_TARGET = "plain", "on the card", "target", "after the target"


@dataclass(frozen=True)
class _Span:
    """The talk has had no pause since `unbroken_since`."""

    number: int
    start: float
    end: float
    unbroken_since: float


@dataclass
class _HeldWord:
    heard: HeardWord
    kind: str
    span: _Span | None = None


class VoicePlacer:
    """It serves one turn, or the rest of one. `measure` gives the voice between two times."""

    def __init__(
        self, cast: Cast, measure: Callable[[float, float], VoiceTraits], has_opening: bool = True
    ) -> None:
        self._cast, self._readings = cast, TurnReadings(cast)
        # A word and its lead-in are compared, and may then each become a stretch.
        self._measure = functools.cache(measure)
        self._has_opening = has_opening
        self._spans: list[_Span] = []
        self._held: list[_HeldWord] = []

    def add(self, heard: HeardWord, kind: str) -> None:
        """A word that may be called ends its stretch, since the table is waiting."""
        self._measure.cache_clear()  # More of a stretch's echo may have arrived since.
        if self._open and not self._continues(heard, kind):
            self._close()
        self._held.append(_HeldWord(heard, kind))
        is_awaited = any(word.kind != PLAIN for word in self._held)
        enough_s = tuned.AWAITED_STRETCH_SECONDS if is_awaited else tuned.STRETCH_SECONDS
        if kind != PLAIN or heard.end - self._open[0].heard.start >= enough_s:
            self._close()

    def take(self, now: float, is_last: bool) -> list[tuple[HeardWord, str | None]]:
        """Returns words with their voices, in the order in which they came.

        A plain word waits for the talk that follows. One that may be called waits only while its
        voice is in doubt, and takes those before it along.
        """
        if self._open and (is_last or now - self._open[-1].heard.end > tuned.AWAITS_MORE_SECONDS):
            self._close()
        count = 0
        for place, word in enumerate(each for each in self._held if each.span):
            waited_s = now - word.heard.end
            if word.kind == PLAIN:
                # If more has been said, some of it must have been measured first.
                is_informed = word.span is not self._spans[-1] or not self._open
                is_due = place == count and waited_s > tuned.PLAIN_WAIT_SECONDS and is_informed
            else:
                is_due = waited_s > tuned.CALL_WAIT_SECONDS or self._is_settled(word, now)
            count = place + 1 if is_due or is_last else count
        told, self._held = self._held[:count], self._held[count:]
        return [(word.heard, self._voice(word, now)) for word in told]

    def speakers_voice(self) -> VoiceTraits | None:
        return self._readings.speakers_voice()

    @property
    def awaits_opening(self) -> bool:
        return self._has_opening and not self._spans

    @property
    def _open(self) -> list[_HeldWord]:
        return [word for word in self._held if word.span is None]

    def _log_odds(self, word: _HeldWord, now: float) -> float:
        assert word.span
        waited_s = now - self._spans[0].start if self._has_opening else 0.0
        return self._readings.log_odds(word.span.number, waited_s)

    def _is_settled(self, word: _HeldWord, now: float) -> bool:
        """What sounds like a guess may yet turn out to be the start of a clue."""
        is_others = self._log_odds(word, now) < tuned.PLAINLY_OTHER_LOG_ODDS
        return is_others or self._voice(word, now) == SPEAKER

    def _voice(self, word: _HeldWord, now: float) -> str | None:
        log_odds = self._log_odds(word, now)
        if log_odds > tuned.SPEAKER_LOG_ODDS and not self._may_be_moved_guess(word):
            return SPEAKER
        return OTHER if log_odds < tuned.OTHER_LOG_ODDS else None

    def _may_be_moved_guess(self, word: _HeldWord) -> bool:
        """A word that is made out late has a rough time, and may be from the talk beside it."""
        assert word.span
        heard, before = word.heard, self._spans[: word.span.number]
        is_late = any(each.end > heard.start + tuned.LEAST_SECONDS for each in before)
        if word.kind == PLAIN or not is_late:
            return False
        first, last = heard.start - tuned.ROUGH_TIME_SECONDS, heard.end + tuned.ROUGH_TIME_SECONDS
        near = (each for each in before if each.start < last and first < each.end)
        return any(self._readings.log_odds(each.number, 0.0) < 0 for each in near)

    def _continues(self, heard: HeardWord, kind: str) -> bool:
        start, end = self._open[0].heard.start, self._open[-1].heard.end
        if heard.start - end > tuned.PAUSE_SECONDS or heard.start < start:
            return False
        if kind == PLAIN:
            return True
        # A guess that is shouted into a clue must not borrow the clue's voice.
        if end - start > tuned.LEAD_IN_SECONDS:
            return False
        before, word = self._measure(start, end), self._measure(heard.start, heard.end)
        by_seat = placed_alike(word, before, before, self._cast.same_seat_odds)
        return sound_alike(word, before) + by_seat > 0

    def _close(self) -> None:
        words = self._open
        start, end = words[0].heard.start, max(each.heard.end for each in words)
        # A word that was made out late follows an older stretch than the last.
        earlier = (each for each in self._spans if each.start <= start)
        before = max(earlier, key=lambda each: each.end, default=None)
        gap_s = max(start - before.end, 0) if before else 0.0
        since = before.unbroken_since if before and gap_s < tuned.PAUSE_SECONDS else start
        traits = self._measure(start, end)
        self._spans.append(span := _Span(len(self._spans), start, end, since))
        manner = self._manner(span, words[-1].kind)
        self._readings.add(Stretch(traits, manner, before.number if before else None, gap_s))
        for word in words:
            word.span = span

    def _manner(self, span: _Span, kind: str) -> float:
        """Clues come first, are long and avoid the card. Guesses are short, and aim at it."""
        log_odds = tuned.LOG_ODDS_PER_SECOND * (span.end - span.start)
        is_opening = self._has_opening and span.unbroken_since == self._spans[0].start
        if span.unbroken_since == span.start:
            log_odds += tuned.OPENS_LOG_ODDS if is_opening else tuned.STARTS_LOG_ODDS
        if kind not in (ON_THE_CARD, TARGET):
            return log_odds
        if is_opening:  # Nobody can guess before the first clue.
            return log_odds + tuned.EARLY_CARD_WORD_LOG_ODDS
        if span.end - span.unbroken_since > tuned.LONGEST_GUESS_SECONDS:
            return log_odds
        return log_odds + (tuned.TARGET_LOG_ODDS if kind == TARGET else tuned.CARD_WORD_LOG_ODDS)
