"""Ctrl+C, a shutdown or a closed terminal stops a command once, and lets it tidy up."""

import _thread
import ctypes
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import NoReturn

_STOPPED = 130
_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # No system has them all.
_PATIENCE_S = 5.0  # A key that is held down, or pressed twice, must not cut the tidying short.
_AGAIN_AFTER_S = 0.02
_CTRL_C, _CONSOLE_CLOSES = 0, 2  # Windows numbers logging off and shutting down after these.


def run_stoppably(command: Callable[[], int]) -> int:
    """Returns its status. If it is stopped, it gets one KeyboardInterrupt and the process ends."""
    stop = _StopHandler()
    try:
        try:
            stop.listen()
            status = command()
        finally:
            stop.is_due = False
    except BaseException:  # A library may have turned the interrupt into an error of its own.
        if stop.asked_at is None:
            raise
    if stop.asked_at is not None:
        with suppress(OSError, ValueError):
            sys.stdout.flush()
        _quit("stopped.")
    return status


class _StopHandler:
    def __init__(self) -> None:
        self.asked_at: float | None = None
        self.is_due = True
        self._number: int = signal.SIGINT
        self._has_explained = False

    def listen(self) -> None:
        sys.unraisablehook = self._on_dropped
        for number in (getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)):
            if signal.getsignal(number) != signal.SIG_IGN:  # A program such as nohup ignores one.
                signal.signal(number, self._on_signal)
        if sys.platform == "win32":
            # Windows calls this object until the process ends, so it must never be freed.
            handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(_on_console_event)
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(handler))
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        if self.asked_at is None:
            self.asked_at, self._number = time.monotonic(), number
        waited = time.monotonic() - self.asked_at
        if self.is_due and _is_unsafe_to_interrupt(frame) and waited < _PATIENCE_S:
            self._try_again()
        elif self.is_due:
            self.is_due = False
            raise KeyboardInterrupt
        elif number == signal.SIGINT:
            self._on_further_ctrl_c(waited)

    def _on_further_ctrl_c(self, waited: float) -> None:
        if waited > _PATIENCE_S:
            _quit("stopped at once. A recording may lack its last two seconds.")
        if not self._has_explained:
            self._has_explained = True
            _tell(f"finishing. If it takes over {_PATIENCE_S:.0f} s, Ctrl+C stops it at once.")

    def _on_dropped(self, dropped: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that is raised while an object is being deleted."""
        if dropped.exc_type is KeyboardInterrupt:
            self.is_due = True
            self._try_again()
        else:
            sys.__unraisablehook__(dropped)

    def _try_again(self) -> None:
        def remind() -> None:
            time.sleep(_AGAIN_AFTER_S)
            if not self.is_due:
                return
            if sys.platform == "win32":
                signal.raise_signal(self._number)
            else:
                signal.pthread_kill(main_thread, self._number)  # This also ends a wait.

        main_thread = _thread.get_ident()
        _thread.start_new_thread(remind, ())  # `threading` takes locks that we may be inside.


def _on_console_event(event: int) -> bool:
    """Windows calls this on a new thread. Only SIGINT wakes a sleep there, so each event is one."""
    if event == _CTRL_C:  # Python's own handler comes next, and makes it one.
        return False
    signal.raise_signal(signal.SIGINT)
    while event >= _CONSOLE_CLOSES:  # Windows ends the process when this returns, or after 5 s.
        time.sleep(_PATIENCE_S)
    return True


def _is_unsafe_to_interrupt(frame: FrameType | None) -> bool:
    """A native library that is interrupted as it loads may crash, or carry on half loaded."""
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        if frame.f_code is _StopHandler._on_dropped.__code__:
            return True
        frame = frame.f_back
    return frame is not None


def _tell(text: str) -> None:
    """Writes past Python's buffer, since the signal may have come while that was in use."""
    with suppress(OSError):  # The terminal is gone.
        os.write(2, f"referee: {text}\n".encode())


def _quit(text: str) -> NoReturn:
    """Python's own exit aborts if a thread is still inside a native library."""
    _tell(text)
    os._exit(_STOPPED)
