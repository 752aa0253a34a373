"""This module finds the special cards' names among the lone words that are not the chant's."""

import math

from audio.backends.clips import Recogniser
from audio.backends.keywords.network import WINDOW_SECONDS
from audio.loudness import Loudness
from audio.samples import Floats
from audio.sound_buffer import SoundBuffer
from audio.speech import HeardWord
from audio.thresholds import chant as tuned

_LONG_AGO = HeardWord(-math.inf, -math.inf, None, 0.0)


class NameFinder:
    """Names are longer than the words that the keyword network learnt.

    So it may take the middle of "gorilla" for talk, or find "ground" before it finds "groundhog".
    """

    def __init__(self, recogniser: Recogniser, loudness: Loudness) -> None:
        self._recogniser, self._loudness = recogniser, loudness
        self._sound = SoundBuffer(2 * WINDOW_SECONDS)
        self._piece = self._name = _LONG_AGO
        self._awaited_since = math.inf

    def add(self, samples: Floats) -> None:
        self._sound.add(samples)

    def await_end(self, begun: float | None, explained_to: float) -> float:
        """Returns the start of a word that has not ended yet and may still prove to be a name.

        The network hears a word that has `begun` then, or None. It has reported to `explained_to`.
        """
        now, since = self._sound.now, self._awaited_since
        is_fading = not self._loudness.may_hold_a_word(now - tuned.NAME_PAUSE_SECONDS, now)
        if since < explained_to or is_fading or now - since > tuned.NAME_WAIT_SECONDS:
            self._awaited_since = math.inf
        if begun is not None and begun >= explained_to and self._awaited_since == math.inf:
            self._awaited_since = begun
        return self._awaited_since

    def is_piece(self, word: HeardWord, goes_on_since: float) -> bool:
        """Returns whether an unknown word only begins a longer one, or ends the latest name."""
        if is_first := goes_on_since < word.end - tuned.OVERLAP_SECONDS:
            self._piece = word
        return is_first or _overlaps(self._name, word)

    def named(self, word: HeardWord) -> HeardWord:
        """Returns an unknown word as a name, or else as it is."""
        start = min(word.start, self._piece.start) if _overlaps(self._piece, word) else word.start
        is_faint = self._loudness.below_players_db(start, word.end) > tuned.DOUBTFUL_DB
        if is_faint or word.confidence < tuned.NAME_CONFIDENCE:
            return word
        margin = tuned.NAME_MARGIN_SECONDS
        reading = self._recogniser.recognise(self._sound.between(start - margin, word.end + margin))
        if reading is None or reading.confidence < tuned.NAME_CONFIDENCE:
            return word
        confidence = min(reading.confidence, word.confidence)
        self._name = HeardWord(start, word.end, reading.word, confidence)
        return self._name


def _overlaps(earlier: HeardWord, word: HeardWord) -> bool:
    return word.start < earlier.end - tuned.OVERLAP_SECONDS
