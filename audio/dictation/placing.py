"""A voice's print, pitch and nearness tell whether a word is the speaker's.

None of them is enough alone, so a small network weighs them. It knows the speaker from the turn's
first words, or from an enrolment, and follows both sides as the turn goes on.
"""

import functools
import math
from collections import deque
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from audio.dictation.traits import VoiceTraits
from audio.dictation.voice_print import unit_vector
from audio.samples import Floats
from audio.thresholds import voices as tuned

WEIGHTS_FILE = Path(__file__).with_name("placing.npz")
CERTAIN_LOG_ODDS = 8.0


class VoicePlacer:
    """It serves one turn. `enrolled` is how the speaker talks, and `rivals` how the others do."""

    def __init__(
        self, enrolled: Sequence[VoiceTraits] = (), rivals: Sequence[Sequence[VoiceTraits]] = ()
    ) -> None:
        self._enrolled = list(enrolled)
        self._rivals = [_centre(words, "phrase_print") for words in rivals if words]
        self._own = deque[VoiceTraits](maxlen=tuned.REMEMBERED_WORDS)
        self._others = deque[VoiceTraits](maxlen=tuned.REMEMBERED_WORDS)
        self._phrase: list[tuple[VoiceTraits, float]] = []  # Each word has its log odds.
        self._last_log_odds, self._is_opening = 0.0, True

    def place(self, word: VoiceTraits) -> float:
        """Returns the log odds that the word is the speaker's, and learns from it."""
        evidence = self.evidence(word)
        log_odds = CERTAIN_LOG_ODDS if evidence is None else weigh(evidence)
        return self.learn(word, log_odds)

    def evidence(self, word: VoiceTraits) -> Floats | None:
        """Returns the network's input, or None for an opening word that has no comparison."""
        goes_on = (
            word.gap_s < tuned.PHRASE_GAP_SECONDS and _seconds(self._own) < tuned.OPENING_SECONDS
        )
        self._is_opening &= goes_on or not (self._own or self._others)
        if self._is_opening and not self._enrolled:
            return None
        if self._phrase and word.gap_s >= tuned.PHRASE_GAP_SECONDS:
            self._end_phrase()
        known = [*self._enrolled, *self._own]
        lengths = (word.word_s, word.phrase_s, min(word.gap_s, 1), math.log1p(_seconds(self._own)))
        carried = math.tanh(self._last_log_odds / 4) * math.exp(-word.gap_s / 0.2)
        features = [*lengths, carried, self._is_opening, *_pitch_features(word, known)]
        features += [*self._print_features(word, known), *self._nearness_features(word)]
        return np.array(features, np.float32)

    def learn(self, word: VoiceTraits, log_odds: float) -> float:
        """Returns the log odds that stand, which differ if the opener turns out to be another."""
        if self._is_opening and not self._enrolled:
            self._own.append(word)
        else:
            self._phrase.append((word, log_odds))
        if log_odds < tuned.LEARNS_BEYOND_LOG_ODDS and self._opener_only_called_go():
            self._others, log_odds = self._own, CERTAIN_LOG_ODDS
            self._own = deque((each for each, _ in self._phrase), tuned.REMEMBERED_WORDS)
            self._phrase = []
        self._last_log_odds = log_odds
        return log_odds

    def _end_phrase(self) -> None:
        """Only whole phrases are learnt from, or one wrong word would draw the next after it."""
        seconds = [word.word_s + 1e-3 for word, _ in self._phrase]
        mean = np.average([log_odds for _, log_odds in self._phrase], weights=seconds)
        if abs(mean) >= tuned.LEARNS_BEYOND_LOG_ODDS:
            agreeing = (word for word, log_odds in self._phrase if log_odds * mean > 0)
            (self._own if mean > 0 else self._others).extend(agreeing)
        self._phrase = []

    def _opener_only_called_go(self) -> bool:
        phrase = [word for word, _ in self._phrase]
        return (
            not self._enrolled
            and _seconds(self._own) < tuned.GO_CALL_SECONDS
            and _seconds(phrase) > tuned.TALKS_ON_SECONDS
            and all(_usual_nearnesses(phrase) > _usual_nearnesses(self._own) - tuned.AS_NEAR_DB)
        )

    def _print_features(self, word: VoiceTraits, known: Sequence[VoiceTraits]) -> list[float]:
        def likenesses(words: Sequence[VoiceTraits]) -> list[float]:
            nearest = sorted(float(word.word_print @ each.word_print) for each in words)[-2:]
            likeness = np.mean(nearest).item() - tuned.USUAL_LIKENESS if nearest else 0.0
            return [likeness, bool(nearest)]

        own = [float(getattr(word, name) @ _centre(known, name)) for name in _PRINTS]
        rival = max((float(word.phrase_print @ each) for each in self._rivals), default=None)
        enrolled = [0.0, 0.0]
        if rival is not None and self._enrolled:
            lead = float(word.phrase_print @ _centre(self._enrolled, "phrase_print")) - rival
            enrolled = [lead, 1.0]
        apart = [each - tuned.USUAL_LIKENESS for each in own]
        nearest = likenesses(known) + likenesses(self._others)
        return [*apart, *nearest, *enrolled, bool(self._enrolled)]

    def _nearness_features(self, word: VoiceTraits) -> list[float]:
        """Returns how the word, and the others' words, differ in nearness from the speaker's."""
        heard = _nearnesses(word)
        own = _usual_nearnesses(self._own) if self._own else heard
        others = _usual_nearnesses(self._others) if self._others else own
        nearer = np.clip([heard - own, others - own], -tuned.MOST_NEARER_DB, tuned.MOST_NEARER_DB)
        spreads = (word.word_nearness.spread_db, word.phrase_nearness.spread_db)
        return [*nearer.ravel(), abs(nearer[0, -1]), *spreads]


_PRINTS = ("word_print", "phrase_print")


def weigh(evidence: Floats, weights: list[Floats] | None = None) -> float:
    first, first_bias, second, second_bias = weights or _weights()
    return float(np.tanh(evidence @ first + first_bias) @ second + second_bias)


@functools.cache
def _weights() -> list[Floats]:
    with np.load(WEIGHTS_FILE) as stored:
        return [stored[name] for name in stored.files]


def _pitch_features(word: VoiceTraits, known: Sequence[VoiceTraits]) -> list[float]:
    pitches = [each.pitch for each in known if each.pitch is not None]
    if word.pitch is None or not pitches:
        return [0.0, 0.0, 0.0]
    above = math.tanh(word.pitch - float(np.median(pitches)))  # A creak is not another voice.
    return [above, abs(above), 1.0]


def _centre(words: Sequence[VoiceTraits], name: str) -> Floats:
    return unit_vector(np.sum([getattr(each, name) * each.word_s for each in words], axis=0))


def _seconds(words: Sequence[VoiceTraits]) -> float:
    return sum(each.word_s for each in words)


def _nearnesses(word: VoiceTraits) -> Floats:
    return np.array([word.word_nearness.direct_db, word.phrase_nearness.direct_db, word.level_db])


def _usual_nearnesses(words: Sequence[VoiceTraits]) -> Floats:
    """Returns the medians, since a few of the words are another's, or only a click."""
    weights = [each.word_s + 1e-3 for each in words]
    rows = [_nearnesses(each) for each in words]
    return np.asarray(np.quantile(rows, 0.5, axis=0, weights=weights, method="inverted_cdf"))
