"""Lists and reads microphones through sounddevice. These are jobs for a Worker."""

import queue
from collections.abc import Iterator
from time import perf_counter as now
from typing import Any

from referee.devices.drivers import portaudio
from referee.devices.faults import SYSTEM, DeviceError

_BLOCK_S = 0.025
_BUFFER_S = 0.1  # This outlasts a moment in which the computer is busy.
_LONGEST_WAIT_S = 2.0


def names() -> list[str]:
    return [each["name"] for each in _inputs(portaudio.load(afresh=False))]


def blocks(name: str) -> Iterator[tuple[Any, int, float]]:
    """Yields each block, with a column for each channel, and its rate and its time of arrival."""
    waiting: queue.SimpleQueue[tuple[Any, int, float]] = queue.SimpleQueue()

    def take(samples: Any, _count: int, _times: object, _status: object) -> None:
        waiting.put((samples.copy(), rate, now()))  # PortAudio uses its buffer again.

    sounddevice = portaudio.load(afresh=True)
    with portaudio.named_errors(sounddevice):
        device = _find(sounddevice, name.casefold())
        rate = round(device["default_samplerate"])  # Many refuse 16 kHz.
        stream = sounddevice.InputStream(
            device=device["index"],
            samplerate=rate,
            channels=min(device["max_input_channels"], 2),  # One of a pair may be dead.
            blocksize=round(_BLOCK_S * rate),
            # macOS fills the whole buffer before it hands on any of it.
            latency=_BLOCK_S if SYSTEM == "mac" else _BUFFER_S,
            dtype="float32",
            callback=take,
        )
        try:
            stream.start()
            while True:
                yield waiting.get(timeout=_LONGEST_WAIT_S)
        except queue.Empty:
            return
        finally:
            stream.close()


def _inputs(sounddevice: Any) -> list[Any]:
    """Windows lists each microphone once for each of its sound systems."""
    usual = sounddevice.default.hostapi
    devices = sounddevice.query_devices()
    return [each for each in devices if each["max_input_channels"] and each["hostapi"] == usual]


def _find(sounddevice: Any, wanted: str) -> Any:
    if not wanted:
        return sounddevice.query_devices(kind="input")
    alike = [each for each in _inputs(sounddevice) if wanted in each["name"].casefold()]
    if not alike:
        raise DeviceError("missing")
    return min(alike, key=lambda each: len(each["name"]))
