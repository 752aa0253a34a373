"""This module hears the words of a chant in timed sound, which may break off and go on."""

from collections.abc import Sequence
from dataclasses import replace

from audio.backends.keywords.engine import WhisperEngine
from audio.chant.special_names import ways_to_say
from audio.chant.table_filter import TableFilter
from audio.samples import SAMPLE_RATE, Floats, finite
from audio.speech import SpeechEngine, UnsupportedChant
from audio.thresholds import chant as tuned
from engine.events import Din, Word


class ChantListener:
    """It reports each chant word once, in order of time, and is never told which word is due.

    It also reports those of the special cards' `names` that are said alone.
    """

    def __init__(
        self,
        words: Sequence[str],
        language: str = "en",
        engine: SpeechEngine | None = None,
        names: Sequence[str] = (),
    ) -> None:
        if not words or not all(any(map(str.isalpha, word)) for word in words):
            raise UnsupportedChant(
                f"Cannot listen for the chant {list(words)}. Spell each of its words in letters."
            )
        self._words, self._language = words, language
        self._names = ways_to_say(names, language, words)
        self.engine = engine or WhisperEngine()
        self._filter = self._new_filter()
        # The filter's own clock read 0 at this time of the input.
        self._origin = 0.0
        self._samples_heard = 0
        self._settled = 0.0

    @property
    def settled(self) -> float:
        """Nothing with an earlier `t` is still to come."""
        return self._settled

    @property
    def heeds_hurry(self) -> bool:
        """Returns whether `hurry` changes what it hears, which then depends on the picture."""
        return not isinstance(self.engine, WhisperEngine)

    def process(self, t: float, samples: Floats) -> list[Word | Din]:
        """Take a block of mono sound whose first sample is at `t`; return what is now known."""
        events = self.finish() if abs(t - self._now()) > tuned.MAX_JITTER_SECONDS else []
        self._origin = t - self._samples_heard / SAMPLE_RATE
        self._samples_heard += len(samples)
        events += self._on_input_clock(self._filter.add(finite(samples)))
        self._settled = max(self._settled, self._origin + self._filter.settled)
        return events

    def hurry(self) -> None:
        """Report the words that have begun, since a race is over and its ruling waits for them."""
        self._filter.listener.hurry()

    def finish(self) -> list[Word | Din]:
        """The sound has ended or broken off: return what was still held."""
        if not self._samples_heard:
            return []
        events = self._on_input_clock(self._filter.finish())
        self._origin = self._now()
        self._samples_heard = 0
        self._settled = max(self._settled, self._origin)
        self._filter = self._new_filter()
        return events

    def _new_filter(self) -> TableFilter:
        listener = self.engine.listen(self._words, self._language, list(self._names))
        return TableFilter(listener, self._names)

    def _now(self) -> float:
        return self._origin + self._samples_heard / SAMPLE_RATE

    def _on_input_clock(self, events: list[Word | Din]) -> list[Word | Din]:
        """Move events onto the input's clock, which may have run backwards."""
        return [replace(each, t=max(self._origin + each.t, self._settled)) for each in events]
