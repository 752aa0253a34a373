"""Hear the words of a chant in a stream of sound."""

from collections.abc import Callable, Sequence

import numpy as np

from audio.recogniser import Recogniser, UnsupportedChant
from audio.samples import SAMPLE_RATE, Floats
from audio.spotting import WordSpotter
from audio.whisper.recogniser import WhisperRecogniser
from engine.events import Word

__all__ = ["SAMPLE_RATE", "ChantListener", "UnsupportedChant"]

# Timestamps are rounded and jittery, and a word survives the loss of a block this short.
# A larger jump is a break in the sound.
MAX_JITTER_SECONDS = 0.1


class ChantListener:
    """Reports each chant word once, in order of time. It is never told which word is due."""

    def __init__(
        self,
        words: Sequence[str],
        language: str = "en",
        engine: Callable[[Sequence[str], str], Recogniser] = WhisperRecogniser,
    ) -> None:
        if not words or not all(any(map(str.isalpha, word)) for word in words):
            raise UnsupportedChant(
                f"Cannot listen for the chant {list(words)}. Spell each of its words in letters."
            )
        self._recogniser = engine(words, language)
        self._spotter = WordSpotter(self._recogniser)
        # The input's time when the spotter's own clock read 0.
        self._origin = 0.0
        self._samples_heard = 0
        self._settled = 0.0

    @property
    def settled(self) -> float:
        """No word with an earlier `t` is still to come."""
        return self._settled

    def process(self, t: float, samples: Floats) -> list[Word]:
        """Take a block of mono sound whose first sample is at `t`; return the words now known."""
        words = self.finish() if abs(t - self._now()) > MAX_JITTER_SECONDS else []
        self._origin = t - self._samples_heard / SAMPLE_RATE
        self._samples_heard += len(samples)
        clean = np.nan_to_num(np.asarray(samples, np.float32), posinf=0, neginf=0)
        words += self._place(self._spotter.add(clean))
        self._settled = max(self._settled, self._origin + self._spotter.settled)
        return words

    def hurry(self) -> None:
        """A race is over, and its ruling waits for the words that have begun."""
        self._spotter.hurry()

    def finish(self) -> list[Word]:
        """The sound has ended or broken off: return the words still held."""
        words = self._place(self._spotter.finish())
        self._origin = self._now()
        self._samples_heard = 0
        self._settled = max(self._settled, self._origin)
        self._spotter = WordSpotter(self._recogniser)
        return words

    def _now(self) -> float:
        return self._origin + self._samples_heard / SAMPLE_RATE

    def _place(self, words: list[Word]) -> list[Word]:
        """Move words onto the input's clock, which may have run backwards."""
        return [
            Word(max(self._origin + word.t, self._settled), word.word, round(word.confidence, 2))
            for word in words
        ]
