"""One Vosk recogniser decodes any stretches of a sound, and times their words by that sound."""

import json
from typing import Any

from audio.backends.vosk.grammar import UNKNOWN
from audio.samples import SAMPLE_RATE, Floats, as_pcm
from audio.speech import HeardWord


class VoskDecoding:
    """The recogniser is kept, since a new one is several times slower for its first sentences."""

    def __init__(self, recogniser: Any) -> None:
        self._recogniser = recogniser
        self._samples = 0  # Vosk's own clock counts all that it was ever given.
        self._ahead_samples = 0  # The sound's clock is so far ahead of that.
        self.is_under_way = False

    @property
    def heard_to(self) -> float:
        return (self._samples + self._ahead_samples) / SAMPLE_RATE

    def begin(self, start: float) -> None:
        self._ahead_samples, self.is_under_way = round(start * SAMPLE_RATE) - self._samples, True

    def add(self, samples: Floats) -> None:
        self._recogniser.AcceptWaveform(as_pcm(samples))
        self._samples += len(samples)

    def partial(self) -> list[str]:
        words = json.loads(self._recogniser.PartialResult()).get("partial", "").split()
        return [word for word in words if word not in UNKNOWN]

    def finish(self) -> list[HeardWord]:
        """Returns the stretch's words, each with Vosk's `conf` as its confidence."""
        if not self.is_under_way:
            return []
        self.is_under_way, ahead = False, self._ahead_samples / SAMPLE_RATE
        return [
            HeardWord(part["start"] + ahead, part["end"] + ahead, part["word"], part["conf"])
            for part in json.loads(self._recogniser.FinalResult()).get("result", ())
            if part["word"] not in UNKNOWN
        ]
