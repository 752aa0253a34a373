"""This module measures the voice in one word."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from audio.dictation.nearness import Nearness, nearness
from audio.dictation.voice_print import voice_print
from audio.samples import FRAME_SECONDS, Floats
from audio.sound_buffer import SoundBuffer
from audio.thresholds import voices as tuned
from audio.voicing import SILENCE_DB, VoicingFrame, VoicingMeter

_KEPT_S = 8.0
_SILENT_FRAME = VoicingFrame(0, SILENCE_DB, 0, 1)


@dataclass(frozen=True)
class VoiceTraits:
    """The phrase is the last `phrase_s` of the unbroken talk that the word ends.

    `pitch` is in octaves, and None for a whisper. `gap_s` is the pause before the word.
    """

    word_print: Floats
    phrase_print: Floats
    level_db: float
    pitch: float | None
    word_nearness: Nearness
    phrase_nearness: Nearness
    word_s: float
    phrase_s: float
    gap_s: float


class TraitMeter:
    """It takes unbroken sound from time 0. Words must be measured in the order of their times."""

    def __init__(self) -> None:
        self._sound, self._meter = SoundBuffer(_KEPT_S), VoicingMeter()
        self._frames = deque[VoicingFrame](maxlen=round(_KEPT_S / FRAME_SECONDS))
        self._phrase_start = self._last_end = -_KEPT_S

    def add(self, samples: Floats) -> list[VoicingFrame]:
        self._sound.add(samples)
        self._frames.extend(frames := self._meter.measure(samples))
        return frames

    def measure(self, start: float, end: float) -> VoiceTraits:
        gap = max(start - self._last_end, 0)
        if gap > tuned.BREAK_SECONDS:
            self._phrase_start = start
        self._last_end = max(end, self._last_end)
        lacking = max(tuned.SHORTEST_WORD_SECONDS - (end - start), 0)
        last = min(end + lacking / 2, self._sound.now)
        first = last - (end - start) - lacking
        word = self._sound.between(first, last)
        phrase_start = min(max(self._phrase_start, last - tuned.LONGEST_PHRASE_SECONDS), first)
        phrase = self._sound.between(phrase_start, last)
        frames = [each for each in self._frames if first <= each.t <= last] or [_SILENT_FRAME]
        level = float(np.percentile([each.level_db for each in frames], tuned.LOUD_PERCENTILE))
        loud = sorted(frames, key=lambda each: -each.level_db)[: len(frames) // 2 + 1]
        pitches = [each.pitch_hz for each in loud if each.voicing > tuned.MIN_VOICING]
        word_print, word_nearness = voice_print(word), self._nearness(first, last)
        is_alone = len(phrase) <= len(word)
        return VoiceTraits(
            word_print,
            word_print if is_alone else voice_print(phrase),
            level,
            float(np.median(np.log2(pitches))) if len(pitches) > 2 else None,
            word_nearness,
            word_nearness if is_alone else self._nearness(phrase_start, last),
            end - start,
            last - phrase_start,
            gap,
        )

    def _nearness(self, start: float, end: float) -> Nearness:
        last = min(end + tuned.ECHO_SECONDS, self._sound.now)
        return nearness(self._sound.between(start - tuned.ONSET_SECONDS, last))
