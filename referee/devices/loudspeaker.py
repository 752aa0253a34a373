"""Plays the cues, without holding up the game."""

import queue
import threading

import numpy as np

from audio.cues import cue_samples
from referee.devices import portaudio
from referee.devices.faults import DeviceError, Fault

_MOST_WAITING = 2  # a cue that comes later than that would belong to no call
_TAIL_S = 0.2  # closing a stream cuts off what is still in its buffer


def sound_cue(name: str) -> Fault | None:
    """Returns once it has been played."""
    try:
        with portaudio.library() as sounddevice:
            device = sounddevice.query_devices(kind="output")
        rate, channels = round(device["default_samplerate"]), min(device["max_output_channels"], 2)
        samples = np.pad(cue_samples(name, rate), (0, round(_TAIL_S * rate)))
        with portaudio.running("OutputStream", samplerate=rate, channels=channels) as stream:
            stream.write(np.repeat(samples[:, None], channels, axis=1))
    except DeviceError as error:
        return Fault("loudspeaker", "", error.code)
    return None


class Loudspeaker:
    """While it has a `fault`, the page plays the cues instead."""

    def __init__(self) -> None:
        self.fault: Fault | None = None
        self._cues: queue.Queue[str | None] = queue.Queue()
        self._thread = threading.Thread(target=self._run, name="loudspeaker", daemon=True)
        self._thread.start()

    def play(self, cue: str) -> None:
        if self._cues.qsize() < _MOST_WAITING:
            self._cues.put(cue)

    def close(self) -> None:
        self._cues.put(None)
        self._thread.join(timeout=3)

    def _run(self) -> None:
        while cue := self._cues.get():
            self.fault = sound_cue(cue)
