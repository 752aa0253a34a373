"""Plays the cues, and sound that is asked for again, without holding up the game."""

import queue
import threading
from collections.abc import Callable

import numpy as np

from audio.cues import cue_samples
from audio.samples import SAMPLE_RATE, Floats
from referee.devices import portaudio
from referee.devices.faults import DeviceError, Fault

_KIND = "loudspeaker"
_MOST_WAITING = 2  # a cue that comes later than that would belong to no call
_TAIL_S = 0.15  # besides its latency: closing a stream cuts off what is still in its buffer


def sound_cue(name: str) -> Fault | None:
    """Returns once it has been played."""
    return _sound(lambda rate: cue_samples(name, rate))


def sound_clip(clip: Floats) -> Fault | None:
    """Of the microphone's sound. Returns once it has been played."""

    def resampled(rate: int) -> Floats:
        count = round(len(clip) * rate / SAMPLE_RATE)
        return np.asarray(np.fft.irfft(np.fft.rfft(clip), count) * count / len(clip), np.float32)

    return _sound(resampled)


def _sound(samples_at: Callable[[int], Floats]) -> Fault | None:
    try:
        with portaudio.library() as sounddevice:
            device = sounddevice.query_devices(kind="output")
        rate, channels = round(device["default_samplerate"]), min(device["max_output_channels"], 2)
        sound = samples_at(rate)
        with portaudio.running("OutputStream", samplerate=rate, channels=channels) as stream:
            samples = np.pad(sound, (0, round((stream.latency + _TAIL_S) * rate)))
            stream.write(np.repeat(samples[:, None], channels, axis=1))
    except DeviceError as error:
        return Fault(_KIND, "", error.code)
    return None


class Loudspeaker:
    """While it has a `fault`, the page plays the cues instead."""

    def __init__(self) -> None:
        self.fault: Fault | None = None
        self._cues: queue.Queue[Callable[[], None] | None] = queue.Queue()
        self._thread = threading.Thread(target=self._run, name=_KIND, daemon=True)
        self._thread.start()

    def play(self, cue: str) -> None:
        if self._cues.qsize() < _MOST_WAITING:
            self._cues.put(lambda: self._note(sound_cue(cue)))

    def play_clip(self, clip: Floats, on_end: Callable[[], None]) -> None:
        self._cues.put(lambda: self._note(sound_clip(clip)))
        self._cues.put(on_end)

    def close(self) -> None:
        self._cues.put(None)
        self._thread.join(timeout=3)

    def _run(self) -> None:
        while job := self._cues.get():
            try:
                job()
            except Exception as error:  # a game may be waiting for the next job
                self.fault = Fault.unforeseen(_KIND, "", error)

    def _note(self, fault: Fault | None) -> None:
        self.fault = fault
