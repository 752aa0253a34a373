"""Every word that Vosk hears, with its times, a phrase at a time."""

import json
from typing import Any

from audio.backends.vosk.grammar import UNKNOWN
from audio.samples import SAMPLE_RATE, Floats, as_pcm
from audio.speech import Heard

# Vosk notices a pause only at the end of a piece.
_PIECE_SAMPLES = SAMPLE_RATE // 10
# A word shows in the partial result within this of its start.
_UNNOTICED_SECONDS = 1.0


class PhraseDictation:
    """A phrase is reported at the pause after it, or when hurried.

    Words in mid-phrase have no times, since asking for those delays them by over a second.
    """

    def __init__(self, recogniser: Any) -> None:
        self._recogniser = recogniser
        self._samples = 0
        self._is_hurried = False
        self.settled = 0.0

    @property
    def so_far(self) -> list[str]:
        """The phrase under way, which may still change."""
        # After a final result, Vosk answers with an empty "text" instead.
        phrase = str(json.loads(self._recogniser.PartialResult()).get("partial", ""))
        return [word for word in phrase.split() if word not in UNKNOWN]

    def add(self, samples: Floats) -> list[Heard]:
        heard = self.finish() if self._is_hurried else []
        for start in range(0, len(samples), _PIECE_SAMPLES):
            piece = samples[start : start + _PIECE_SAMPLES]
            self._samples += len(piece)
            if self._recogniser.AcceptWaveform(as_pcm(piece)):
                heard += self._read(self._recogniser.Result())
        if not self.so_far:
            self.settled = max(self.settled, self._samples / SAMPLE_RATE - _UNNOTICED_SECONDS)
        return heard

    def hurry(self) -> None:
        self._is_hurried = True

    def finish(self) -> list[Heard]:
        self._is_hurried = False
        return self._read(self._recogniser.FinalResult())

    def _read(self, result: str) -> list[Heard]:
        heard = [
            Heard(max(part["start"], self.settled), part["end"], part["word"], part["conf"])
            for part in json.loads(result).get("result", ())
            if part["word"] not in UNKNOWN
        ]
        self.settled = max([self.settled, *(each.end for each in heard)])
        return heard
