"""This module turns timed sound into words with their voices, and into noises."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from audio.dictation.card_words import CardWords
from audio.dictation.microphones import IN_ROOM, WITH_SPEAKER, MicrophoneMixer
from audio.dictation.noises import HumFinder, is_imitation
from audio.dictation.timeline import SoundTimeline
from audio.dictation.voices.memory import VoiceMemory
from audio.dictation.voices.placer import VoicePlacer
from audio.dictation.voices.traits import VoiceTraits, measure
from audio.lexicon import WordRules
from audio.samples import Floats, finite
from audio.sound_buffer import SoundBuffer
from audio.speech import Dictation, HeardWord
from audio.thresholds import voices as tuned
from audio.voicing import VoicingMeter
from engine.taboo.cards import Card
from engine.taboo.events import OTHER, Noise, Said

_KEPT_S = 10.0


@dataclass(frozen=True)
class TurnFocus:
    """It says which turn and card to listen for. A printed `card` is None until it is read."""

    turn: int
    speaker: str
    card: Card | None


class TurnListener:
    """It listens to a whole game, and `microphones` has the place of each that it is given.

    `voices` are recordings of the players who have enrolled.
    """

    def __init__(
        self,
        dictation: Dictation,
        lexicon: WordRules,
        voices: Mapping[str, list[Floats]],
        microphones: Sequence[str] = (IN_ROOM,),
    ) -> None:
        self._dictation, self._card_words = dictation, CardWords(lexicon)
        self._mixer, self._timeline = MicrophoneMixer(microphones), SoundTimeline()
        self._sound, self._voicing, self._hums = SoundBuffer(_KEPT_S), VoicingMeter(), HumFinder()
        self._memory, self._places = VoiceMemory(voices), self._mixer.live_places
        self._focus: TurnFocus | None = None
        self._turn: tuple[TurnFocus, VoicePlacer] | None = None
        self._last_word, self._last_noise_at = "", -tuned.SAME_NOISE_SECONDS

    def add(self, t: float, samples: Floats, microphone: int = 0) -> None:
        """Take a block whose first sample is at `t`. Sound may break off, and go on later."""
        self._feed(self._mixer.add(t, finite(samples), microphone))

    def listen(self, focus: TurnFocus | None) -> list[Said | Noise]:
        """Returns what has become clear since the last call. With no `focus`, it hears no more."""
        is_same_turn = focus and self._focus and focus.turn == self._focus.turn
        goes_on = is_same_turn and self._places == self._mixer.live_places
        # What was said just before a pause or the next turn still counts.
        found = self._report(self._focus, is_last=True) if self._focus and not goes_on else []
        self._focus = focus
        if focus is None:
            self._dictation.skip()
            self._hums.skip()
            return found
        is_new_turn = self._turn is None or focus.turn != self._turn[0].turn
        if is_new_turn or self._places != self._mixer.live_places:
            self._begin_placing(focus, is_new_turn)
        return found + self._report(focus, is_last=False)

    def finish(self) -> list[Said | Noise]:
        self._feed(self._mixer.finish())
        return self._report(self._focus, is_last=True) if self._focus else []

    def _feed(self, blocks: list[tuple[float, Floats]]) -> None:
        for block in blocks:
            self._sound.add(samples := self._timeline.join(*block))
            self._dictation.add(samples)
            self._hums.add(self._voicing.measure(samples))

    def _begin_placing(self, focus: TurnFocus, is_new_turn: bool) -> None:
        if self._turn and (voice := self._turn[1].speakers_voice()):
            self._memory.learn(self._turn[0].speaker, voice)
        is_opening = is_new_turn or (self._turn is not None and self._turn[1].awaits_opening)
        self._places = self._mixer.live_places
        cast = self._memory.cast(focus.speaker, WITH_SPEAKER in self._places)
        self._turn = focus, VoicePlacer(cast, self._measure, is_opening)

    def _measure(self, start: float, end: float) -> VoiceTraits:
        at = self._timeline.clock(start)
        return measure(self._sound, start, end, self._mixer.lead_db(at, at + end - start))

    def _report(self, focus: TurnFocus, is_last: bool) -> list[Said | Noise]:
        assert self._turn
        expected = self._card_words.show(focus.card, self._sound.now)
        placer = self._turn[1]
        for heard in self._dictation.listen(expected, is_last):
            placer.add(heard, self._card_words.kind_of(heard))
            self._hums.note_word(heard)
        found = self._tell(placer.take(self._sound.now, is_last))
        for start in self._hums.take(is_last):
            # A hum is unlike its owner's talk.
            found += self._noise(self._timeline.clock(start), None)
        return found

    def _tell(self, placed: list[tuple[HeardWord, str | None]]) -> list[Said | Noise]:
        found: list[Said | Noise] = []
        for heard, voice in placed:
            t, word = self._timeline.clock(heard.start), str(heard.word)
            found.append(Said(t, word, voice, round(heard.confidence, 2), heard.noisy))
            if is_imitation(word, self._last_word):
                found += self._noise(t, voice)
            self._last_word = word
        return found

    def _noise(self, t: float, voice: str | None) -> list[Noise]:
        if voice == OTHER or t - self._last_noise_at < tuned.SAME_NOISE_SECONDS:
            return []
        self._last_noise_at = t
        return [Noise(t, voice)]
