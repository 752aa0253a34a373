"""A microphone, through sounddevice."""

import queue
from collections.abc import Generator
from typing import Any

import av
import numpy as np

from audio.samples import SAMPLE_RATE, Floats
from referee.devices import portaudio
from referee.devices.clock import SoundClock, now
from referee.devices.faults import DeviceError, Fault
from referee.devices.feed import MICROPHONE, Choice, Device, Item, Listener

DEFAULT = ""
_BLOCK_S = 0.025
_BUFFER_S = 0.1  # rides out a moment in which Python is busy
_LONGEST_WAIT_S = 2.0
MUTED_AFTER_S = 5.0  # of exact zeros, which macOS sends in place of a forbidden microphone


def list_microphones() -> list[Choice]:
    try:
        with portaudio.library(afresh=True) as sounddevice:
            return [Choice(each["name"], each["name"]) for each in _inputs(sounddevice)]
    except DeviceError:
        return []


def _inputs(sounddevice: Any) -> list[Any]:
    """Windows lists each microphone once for each of its sound systems."""
    usual = sounddevice.default.hostapi
    devices = sounddevice.query_devices()
    return [each for each in devices if each["max_input_channels"] and each["hostapi"] == usual]


class Microphone(Device):
    """`name` may be a part of the device's name, or DEFAULT."""

    def __init__(self, name: str, listener: Listener) -> None:
        self._zeros_s, self._has_heard = 0.0, False
        super().__init__(MICROPHONE, Choice(name, name), listener)

    @property
    def fault(self) -> Fault | None:
        """Noise gates send zeros too, so only one that has never made a sound counts as muted."""
        is_muted = self._zeros_s > MUTED_AFTER_S and not self._has_heard
        return super().fault or (Fault(self.kind, self.choice.name, "muted") if is_muted else None)

    def _items(self) -> Generator[Item, None, None]:
        device = self._find()
        rate = round(device["default_samplerate"])  # many refuse 16 kHz
        blocks: queue.SimpleQueue[tuple[float, Floats]] = queue.SimpleQueue()

        def take(samples: Floats, _count: int, _times: object, _status: object) -> None:
            blocks.put((now(), samples.copy()))  # PortAudio uses its buffer again

        with portaudio.running(
            "InputStream",
            device=device["index"],
            samplerate=rate,
            channels=min(device["max_input_channels"], 2),  # one of a pair may be dead
            blocksize=round(_BLOCK_S * rate),
            latency=_BUFFER_S,
            dtype="float32",
            callback=take,
        ):
            resampler, clock = av.AudioResampler("flt", "mono", SAMPLE_RATE), SoundClock()
            while True:
                try:
                    arrived, channels = blocks.get(timeout=_LONGEST_WAIT_S)
                except queue.Empty:
                    return
                raw = np.nan_to_num(channels, posinf=0, neginf=0).mean(axis=1)
                self._zeros_s += len(raw) / rate
                self._has_heard = self._has_heard or bool(raw.any())
                frame = av.AudioFrame.from_ndarray(raw[None], format="flt", layout="mono")
                frame.sample_rate = rate
                for resampled in resampler.resample(frame):
                    yield from clock.place(resampled.to_ndarray().ravel().astype("f4"), arrived)

    def _find(self) -> Any:
        wanted = self.choice.id.casefold()
        with portaudio.library(afresh=True) as sounddevice:
            if wanted == DEFAULT:
                return sounddevice.query_devices(kind="input")
            alike = [each for each in _inputs(sounddevice) if wanted in each["name"].casefold()]
        if not alike:
            raise DeviceError("missing")
        return min(alike, key=lambda each: len(each["name"]))
