"""This module turns timed sound into words with their voices, and into noises."""

import functools
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from audio.dictation.enrolment import enrolled_words
from audio.dictation.microphones import IN_ROOM, MicrophoneMixer
from audio.dictation.noises import HumFinder, is_imitation
from audio.dictation.placing import VoicePlacer
from audio.dictation.traits import TraitMeter
from audio.lexicon import WordRules, spoken_forms
from audio.samples import SAMPLE_RATE, Floats, finite
from audio.speech import Dictation, ExpectedWords, HeardWord
from audio.thresholds import voices as tuned
from audio.thresholds.dictation import SHORTEST_EXPECTED_LETTERS
from engine.taboo.cards import Card
from engine.taboo.events import OTHER, SPEAKER, Noise, Said

_REMEMBERED_BREAKS = 256  # Fewer fit into the sound whose words are still to come.


@dataclass(frozen=True)
class TurnFocus:
    """It says which turn and card to listen for. A printed `card` is None until it is read."""

    turn: int
    speaker: str
    card: Card | None


class TurnListener:
    """It listens to a whole game. `voices` are recordings of the players who have enrolled."""

    def __init__(
        self,
        dictation: Dictation,
        lexicon: WordRules,
        voices: Mapping[str, list[Floats]],
        microphones: Sequence[str] = (IN_ROOM,),
    ) -> None:
        self._mixer = MicrophoneMixer(microphones)
        self._dictation, self._lexicon = dictation, lexicon
        self._enrolled = {player: enrolled_words(takes) for player, takes in voices.items()}
        self._meter, self._hums, self._placer = TraitMeter(), HumFinder(), VoicePlacer()
        self._focus: TurnFocus | None = None
        self._turn: int | None = None
        self._seconds = 0.0
        # Each pair is a place in the sound, and what to add from there on to get the clock.
        self._offsets = deque[tuple[float, float]](maxlen=_REMEMBERED_BREAKS)
        self._last_word, self._last_noise_at = "", -tuned.SAME_NOISE_SECONDS

    def add(self, t: float, samples: Floats, microphone: int = 0) -> None:
        """Take a block whose first sample is at `t`. Sound may break off, and go on later."""
        for block in self._mixer.add(t, finite(samples), microphone):
            self._take(*block)

    def _take(self, t: float, samples: Floats) -> None:
        gap = t - self._clock(self._seconds) if self._offsets else None
        if gap is not None and gap > tuned.MAX_JITTER_SECONDS:
            missing_s = min(gap, tuned.LONGEST_FILL_SECONDS)
            self._feed(np.zeros(round(missing_s * SAMPLE_RATE), np.float32))
        if gap is None or abs(gap) > tuned.MAX_JITTER_SECONDS:
            self._offsets.append((self._seconds, t - self._seconds))
        self._feed(samples)

    def listen(self, focus: TurnFocus | None) -> list[Said | Noise]:
        """Returns what has become clear since the last call. With no `focus`, it is dropped."""
        self._focus = focus
        if focus is None:
            self._dictation.skip()
            self._hums.skip()
            return []
        if focus.turn != self._turn:
            rivals = [words for player, words in self._enrolled.items() if player != focus.speaker]
            self._turn = focus.turn
            self._placer = VoicePlacer(self._enrolled.get(focus.speaker, ()), rivals)
        return self._report(focus, is_last=False)

    def finish(self) -> list[Said | Noise]:
        for block in self._mixer.finish():
            self._take(*block)
        return self._report(self._focus, is_last=True) if self._focus else []

    def _feed(self, samples: Floats) -> None:
        self._seconds += len(samples) / SAMPLE_RATE
        self._dictation.add(samples)
        self._hums.add(self._meter.add(samples))

    def _report(self, focus: TurnFocus, is_last: bool) -> list[Said | Noise]:
        found: list[Said | Noise] = []
        for heard in self._dictation.listen(expected_words(focus.card, self._lexicon), is_last):
            found.append(said := self._said(heard, focus.card))
            self._hums.note_word(heard)
            if is_imitation(said.word, self._last_word):
                found += self._noise(said.t, said.voice)
            self._last_word = said.word
        for start in self._hums.take(is_last):
            found += self._noise(self._clock(start), None)  # A hum is unlike its owner's talk.
        return found

    def _said(self, heard: HeardWord, card: Card | None) -> Said:
        word = str(heard.word)
        log_odds = self._placer.place(self._meter.measure(heard.start, heard.end))
        is_guess = card is not None and self._lexicon.is_guess([self._last_word, word], card)
        is_other = log_odds < (tuned.GUESS_LOG_ODDS if is_guess else tuned.OTHER_LOG_ODDS)
        voice = OTHER if is_other else SPEAKER if log_odds > tuned.SPEAKER_LOG_ODDS else None
        return Said(self._clock(heard.start), word, voice, round(heard.confidence, 2))

    def _noise(self, t: float, voice: str | None) -> list[Noise]:
        if voice == OTHER or t - self._last_noise_at < tuned.SAME_NOISE_SECONDS:
            return []
        self._last_noise_at = t
        return [Noise(t, voice)]

    def _clock(self, seconds: float) -> float:
        earlier = (offset for since, offset in reversed(self._offsets) if since <= seconds)
        return seconds + next(earlier, self._offsets[0][1])


@functools.lru_cache(maxsize=4)
def expected_words(card: Card | None, lexicon: WordRules) -> ExpectedWords:
    def hints(entries: Sequence[str]) -> tuple[str, ...]:
        forms = (form for entry in entries for form in spoken_forms(entry))
        words = (word.lower() for form in forms for word in form.replace("-", " ").split())
        long = (word for word in words if len(word) >= SHORTEST_EXPECTED_LETTERS)
        return tuple(dict.fromkeys(word for word in long if not lexicon.is_small(word)))

    def matters(word: str) -> bool:
        is_slip = card is not None and lexicon.breach([word], card) is not None
        return is_slip or is_imitation(word, previous="")

    entries = card.entries if card else ()
    return ExpectedWords(hints(entries), matters, hints([card.target] if card else []))
