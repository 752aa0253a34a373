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
    except Exception:  # Its error for a sound system that is down cannot be imported yet.
        raise DeviceError("missing") from None
    with named_errors(sounddevice):
        if afresh and sounddevice._initialized:
            sounddevice._terminate()
        if not sounddevice._initialized:  # This is so after a failed start too.
            sounddevice._initialize()
    return sounddevice


@contextmanager
def named_errors(sounddevice: Any) -> Iterator[None]:
    """Turns PortAudio's errors into DeviceError."""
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
