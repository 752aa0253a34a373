"""Everyone is the speaker in turn, so each player's voice is learnt as the game goes."""

import functools
import operator
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from audio.dictation.voices.roles import Cast
from audio.dictation.voices.traits import VoiceTraits, measure
from audio.samples import SAMPLE_RATE, Floats
from audio.sound_buffer import SoundBuffer
from audio.thresholds import voices as tuned
from audio.voice_activity import TalkFinder


class VoiceMemory:
    """It starts from the recordings of those who have enrolled, and is stored nowhere."""

    def __init__(self, enrolled: Mapping[str, list[Floats]]) -> None:
        self._voices: dict[str, VoiceTraits] = {}
        for player, takes in enrolled.items():
            if stretches := [each for take in takes for each in _stretches(take)]:
                self.learn(player, functools.reduce(operator.add, stretches))

    def learn(self, player: str, voice: VoiceTraits) -> None:
        voice = replace(voice, signs={})  # The microphone is somewhere else in the next turn.
        self._voices[player] = self._voices[player] + voice if player in self._voices else voice

    def cast(self, speaker: str, is_microphone_with_speaker: bool) -> Cast:
        others = [voice for player, voice in self._voices.items() if player != speaker]
        return Cast(self._voices.get(speaker), others, is_microphone_with_speaker)


def _stretches(take: Floats) -> Iterator[VoiceTraits]:
    take = take[: round(tuned.MOST_ENROLLED_SECONDS * SAMPLE_RATE)]
    sound, talk = SoundBuffer(tuned.MOST_ENROLLED_SECONDS), TalkFinder()
    sound.add(take)
    talk.add(take)
    for began, ended in talk.runs:
        count = round((ended - began) / tuned.STRETCH_SECONDS) or 1
        for start in np.linspace(began, ended, count, endpoint=False).tolist():
            yield measure(sound, start, start + (ended - began) / count, None)
