"""Plays the cues, and sound that is asked for again, without holding up the game."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import Any

import numpy as np

from audio.cues import cue_samples
from audio.samples import SAMPLE_RATE, Floats
from models.runtime.native_output import standard_error
from referee.devices.drivers import portaudio
from referee.devices.faults import SYSTEM, DeviceError, Fault

_KIND = "loudspeaker"
_MOST_WAITING = 2  # A cue that comes later than that would belong to no call.
_SHORTEST_BUFFER_S = 0.035  # A shorter one runs dry on a busy computer.
# Closing a stream cuts off its buffer, so it stays open this much beyond its latency.
_TAIL_S = 0.15


def sound_cue(name: str) -> Fault | None:
    """Plays the cue, and returns when it has ended."""
    return _play_or_fault(lambda rate: cue_samples(name, rate))


def sound_clip(clip: Floats) -> Fault | None:
    """Plays some of the microphone's sound, and returns when it has ended."""

    def resampled(rate: int) -> Floats:
        count = round(len(clip) * rate / SAMPLE_RATE)
        return np.asarray(np.fft.irfft(np.fft.rfft(clip), count) * count / len(clip), np.float32)

    return _play_or_fault(resampled)


def _play_or_fault(samples_at: Callable[[int], Floats]) -> Fault | None:
    """A second try looks for the devices afresh, since one may have been plugged in or out."""
    for afresh in (False, True):
        try:
            _play(_load(afresh), samples_at)
            return None
        except DeviceError as error:
            code = error.code
    return Fault(_KIND, "", code)


def _load(afresh: bool) -> Any:
    with standard_error:  # PortAudio points it elsewhere while it starts.
        return portaudio.load(afresh)


def _play(sounddevice: Any, samples_at: Callable[[int], Floats]) -> None:
    with portaudio.named_errors(sounddevice):
        device = sounddevice.query_devices(kind="output")
        rate, channels = round(device["default_samplerate"]), min(device["max_output_channels"], 2)
        sound = np.repeat(samples_at(rate)[:, None], channels, axis=1)
        opened = partial(sounddevice.OutputStream, samplerate=rate, channels=channels)
        if SYSTEM == "windows":
            _play_primed(opened, sound)
        else:
            latency = max(device["default_low_output_latency"], _SHORTEST_BUFFER_S)
            with closing(opened(latency=latency)) as stream:
                stream.start()
                stream.write(np.pad(sound, ((0, round((stream.latency + _TAIL_S) * rate)), (0, 0))))


def _play_primed(opened: Callable[..., Any], sound: Floats) -> None:
    """Windows needs a long buffer, and plays it through as silence unless a callback fills it."""
    rest = sound

    def fill(buffer: Floats, count: int, _times: object, _status: object) -> None:
        nonlocal rest
        piece, rest = rest[:count], rest[count:]
        buffer[: len(piece)], buffer[len(piece) :] = piece, 0

    with closing(opened(callback=fill, prime_output_buffers_using_stream_callback=True)) as stream:
        stream.start()
        time.sleep(len(sound) / stream.samplerate + stream.latency + _TAIL_S)


class Loudspeaker:
    """While it has a `fault`, the page plays the cues instead."""

    def __init__(self) -> None:
        self.fault: Fault | None = None
        self._jobs: queue.Queue[Callable[[], None] | None] = queue.Queue()
        self._thread = threading.Thread(target=self._run, name=_KIND, daemon=True)
        self._thread.start()

    def play(self, cue: str) -> None:
        if self._jobs.qsize() < _MOST_WAITING:
            self._jobs.put(lambda: self._set_fault(sound_cue(cue)))

    def play_clip(self, clip: Floats, on_end: Callable[[], None]) -> None:
        self._jobs.put(lambda: self._set_fault(sound_clip(clip)))
        self._jobs.put(on_end)

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(timeout=3)

    def _run(self) -> None:
        with suppress(Exception):  # The first cue tells of any fault.
            _load(afresh=False)  # Otherwise that cue would be late.
        while job := self._jobs.get():
            try:
                job()
            except Exception as error:  # A game may be waiting for the next job.
                self.fault = Fault.unforeseen(_KIND, "", error)

    def _set_fault(self, fault: Fault | None) -> None:
        self.fault = fault
