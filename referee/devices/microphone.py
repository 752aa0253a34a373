"""Reads a microphone as mono sound, at the rate that the detectors take."""

from collections.abc import Generator
from contextlib import closing

import av
import numpy as np

from audio.samples import SAMPLE_RATE
from referee.devices.clock import SoundClock
from referee.devices.drivers import sound_input
from referee.devices.drivers.worker import Worker, listed
from referee.devices.faults import Fault
from referee.devices.feed import MICROPHONE, Device, DeviceChoice, FeedItem, Listener

MUTED_AFTER_S = 5.0  # macOS sends exact zeros in place of a forbidden microphone.


def list_microphones() -> list[DeviceChoice]:
    """A new process finds them, since PortAudio cannot look again while a device is open."""
    return [DeviceChoice(name, name) for name in listed(sound_input.names)]


class Microphone(Device):
    """`name` may be a part of the device's name, or empty for the system's own choice."""

    def __init__(self, name: str, listener: Listener) -> None:
        self._zeros_s, self._has_heard, self._worker = 0.0, False, Worker()
        super().__init__(MICROPHONE, DeviceChoice(name, name), listener)

    @property
    def fault(self) -> Fault | None:
        """Noise gates send zeros too, so only one that has never made a sound counts as muted."""
        is_muted = self._zeros_s > MUTED_AFTER_S and not self._has_heard
        return super().fault or (Fault(self.kind, self.choice.name, "muted") if is_muted else None)

    def _interrupt(self) -> None:
        self._worker.close()

    def _items(self) -> Generator[FeedItem, None, None]:
        resampler, clock = av.AudioResampler("flt", "mono", SAMPLE_RATE), SoundClock()
        with closing(self._worker.items(sound_input.blocks, self.choice.id)) as blocks:
            for channels, rate, arrived in blocks:
                raw = np.nan_to_num(channels, posinf=0, neginf=0).mean(axis=1)
                self._zeros_s += len(raw) / rate
                self._has_heard = self._has_heard or bool(raw.any())
                frame = av.AudioFrame.from_ndarray(raw[None], format="flt", layout="mono")
                frame.sample_rate = rate
                for resampled in resampler.resample(frame):
                    yield from clock.place(resampled.to_ndarray().ravel().astype("f4"), arrived)
