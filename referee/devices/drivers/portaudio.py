"""Loads sounddevice, whose PortAudio may be missing. Only one thread of a process may use it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from referee.devices.faults import DeviceError


def load(afresh: bool) -> Any:
    """PortAudio lists the devices only as it starts, and `afresh` starts it anew."""
    try:
        import sounddevice
    except OSError:
        raise DeviceError("no_portaudio") from None
    except Exception:  # its own error for a sound system that is down, not yet importable
        raise DeviceError("missing") from None
    with named_errors(sounddevice):
        if afresh and sounddevice._initialized:
            sounddevice._terminate()
        if not sounddevice._initialized:  # also after a start that failed
            sounddevice._initialize()
    return sounddevice


@contextmanager
def named_errors(sounddevice: Any) -> Iterator[None]:
    """Its errors become DeviceError."""
    try:
        yield
    except (sounddevice.PortAudioError, ValueError) as error:
        raise DeviceError(_code_of(error)) from None


def _code_of(error: Exception) -> str:
    text = str(error).lower()
    if "unavailable" in text or "busy" in text:
        return "busy"
    if "permission" in text or "denied" in text:
        return "forbidden"
    is_absent = isinstance(error, ValueError) or "querying" in text or "invalid device" in text
    return "missing" if is_absent else "refused"
