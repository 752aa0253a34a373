"""Loads sounddevice, whose PortAudio may be missing, and lets one thread use it at a time."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from referee.console import standard_error
from referee.devices.faults import DeviceError

_LONGEST_WAIT_S = 5.0

_lock = threading.RLock()
_open_streams = 0


@contextmanager
def library(afresh: bool = False) -> Iterator[Any]:
    """PortAudio lists devices once. `afresh` starts it anew, unless a stream is open."""
    with _our_turn():
        try:
            with standard_error:
                import sounddevice
        except OSError:
            raise DeviceError("no_portaudio") from None
        except Exception:  # its own error for a sound system that is down, not yet importable
            raise DeviceError("missing") from None
        try:
            if afresh and not _open_streams and sounddevice._initialized:
                sounddevice._terminate()
            if not sounddevice._initialized:  # also after a start that failed
                with standard_error:
                    sounddevice._initialize()
            yield sounddevice
        except (sounddevice.PortAudioError, ValueError) as error:
            raise DeviceError(_code_of(error)) from None


@contextmanager
def running(kind: str, **settings: Any) -> Iterator[Any]:
    """A started "InputStream" or "OutputStream"."""
    global _open_streams
    with library() as sounddevice:
        stream = getattr(sounddevice, kind)(**settings)
        _open_streams += 1
    try:
        with library():
            stream.start()
        yield stream
    except sounddevice.PortAudioError:
        raise DeviceError("lost") from None
    finally:
        with _lock:
            stream.close()
            _open_streams -= 1


@contextmanager
def _our_turn() -> Iterator[None]:
    """A driver that hangs on another thread must not hang the page."""
    if not _lock.acquire(timeout=_LONGEST_WAIT_S):
        raise DeviceError("busy")
    try:
        yield
    finally:
        _lock.release()


def _code_of(error: Exception) -> str:
    text = str(error).lower()
    if "unavailable" in text or "busy" in text:
        return "busy"
    if "permission" in text or "denied" in text:
        return "forbidden"
    is_absent = isinstance(error, ValueError) or "querying" in text or "invalid device" in text
    return "missing" if is_absent else "refused"
