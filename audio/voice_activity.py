"""Silero's voice activity network tells when someone is talking."""

import functools
from collections import deque

import numpy as np

from audio.samples import SAMPLE_RATE, Floats
from audio.sound_buffer import Framer
from audio.thresholds import dictation as tuned
from models import VOICE_FINDER, fetch
from models.runtime.onnx import Session, open_session

# The network fixes these.
_STEP_SAMPLES, _CONTEXT_SAMPLES, _STATE_SHAPE = 512, 64, (2, 1, 128)
_STEP_SECONDS = _STEP_SAMPLES / SAMPLE_RATE
_REMEMBERED_RUNS = 64


class TalkFinder:
    """It takes unbroken sound from time 0. `runs` are the latest starts and ends of talk."""

    def __init__(self) -> None:
        self._session = _session()
        self._framer = Framer(_CONTEXT_SAMPLES + _STEP_SAMPLES, _STEP_SAMPLES, _CONTEXT_SAMPLES)
        self._state = np.zeros(_STATE_SHAPE, np.float32)
        self._steps, self._peak = 0, 0.0
        self.is_on = False
        self.runs = deque[tuple[float, float]](maxlen=_REMEMBERED_RUNS)

    def add(self, samples: Floats) -> None:
        for step in self._framer.cut(samples):
            chance, start = self._chance(step), self._steps * _STEP_SECONDS
            self._steps += 1
            was_on = self.is_on
            self.is_on = chance > (tuned.TALK_ENDS_CHANCE if was_on else tuned.TALK_BEGINS_CHANCE)
            if self.is_on:
                start = self.runs.pop()[0] if was_on else start
                self.runs.append((start, self._steps * _STEP_SECONDS))

    def within(self, start: float, end: float) -> tuple[float, float]:
        """Returns the longest part of a stretch that is talk, or all of it if none is."""
        parts = [(max(first, start), min(last, end)) for first, last in self.runs]
        talk = [part for part in parts if part[0] < part[1]]
        return max(talk, key=lambda part: part[1] - part[0], default=(start, end))

    def _chance(self, step: Floats) -> float:
        self._peak = max(float(np.abs(step).max()), self._peak * tuned.TALK_PEAK_DECAY)
        peak = max(self._peak, tuned.TALK_PEAK / tuned.MOST_TALK_GAIN)
        gain = np.float32(max(tuned.TALK_PEAK / peak, 1))
        inputs = {"input": step[None] * gain, "state": self._state, "sr": np.array(SAMPLE_RATE)}
        chance, self._state = self._session.run(None, inputs)
        return float(chance[0, 0])


@functools.cache
def _session() -> Session:
    return open_session(fetch(VOICE_FINDER) / VOICE_FINDER.files[0].name)
