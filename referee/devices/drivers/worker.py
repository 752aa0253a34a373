"""Runs a device's driver in a process of its own.

A thread that hangs in a driver cannot be ended, and keeps the device from being opened again. A
process can be killed. It also has a main thread, which macOS wants for its cameras, a list of sound
devices of its own, and no terminal for a native library to print on.
"""

import os
import pickle
import queue
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from referee.devices.drivers.worker_main import HEAD
from referee.devices.faults import DeviceError

_FIRST_ITEM_S = 20.0  # Python starts, a library loads and the device opens.
_NEXT_ITEM_S = 4.0
_DYING_S = 1.0
_PACKAGES = str(Path(__file__).parents[3])

T = TypeVar("T")
_Read = Callable[[memoryview], int]


class Worker:
    """Its process starts when first needed, and serves one call after another."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: _DriverProcess | None = None
        self._is_closed = False

    def items(
        self, job: Callable[..., Iterable[T]], *arguments: object
    ) -> Generator[T, None, None]:
        """Yields or raises what `job` does there. A job that is late or is left early is killed."""
        process, timeout_s, has_ended = self._started(), _FIRST_ITEM_S, False
        try:
            process.send(pickle.dumps((job, arguments)))
            while not isinstance(message := process.receive(timeout_s), Exception):
                yield message
                timeout_s = _NEXT_ITEM_S
            has_ended = True
        finally:
            if not has_ended:
                self._kill()
        if not isinstance(message, StopIteration):
            raise message

    def close(self) -> None:
        """Any thread may call this."""
        self._is_closed = True
        self._kill()

    def _started(self) -> "_DriverProcess":
        with self._lock:
            if self._is_closed:
                raise DeviceError("lost")
            self._process = self._process or _DriverProcess()
            return self._process

    def _kill(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.kill()


def listed(job: Callable[[], Iterable[T]]) -> list[T]:
    """Returns what `job` yields in a new process, or nothing if its driver fails or hangs."""
    with suppress(DeviceError, RuntimeError, OSError), closing(Worker()) as worker:
        return list(worker.items(job))
    return []


class _DriverProcess:
    """A thread does the reading, since Windows cannot wait on a pipe for a limited time."""

    def __init__(self) -> None:
        self._messages: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._wanted = threading.Semaphore(1)  # No frames must pile up here.
        self._is_killed = False
        self._popen, read, opened = _launch()
        self._reader = threading.Thread(target=self._read, args=(read, opened), daemon=True)
        self._reader.start()

    def send(self, request: bytes) -> None:
        assert self._popen.stdin
        with suppress(OSError, ValueError):  # `receive` tells that it has ended.
            pickle.dump(request, self._popen.stdin)
            self._popen.stdin.flush()

    def receive(self, timeout_s: float) -> Any:
        self._wanted.release()
        try:
            message = self._messages.get(timeout=timeout_s)
        except queue.Empty:
            raise DeviceError("lost") from None
        if isinstance(message, subprocess.Popen):
            if self._is_killed:
                raise DeviceError("lost")
            raise RuntimeError(f"its driver ended with status {message.returncode}")
        return message

    def kill(self) -> None:
        """It waits a moment, so that the device is free for whoever opens it next."""
        self._is_killed = True
        self._popen.kill()
        self._wanted.release()
        self._reader.join(_DYING_S)

    def _read(self, read: _Read, opened: ExitStack) -> None:
        with suppress(OSError, EOFError), opened:
            while self._wanted.acquire() and not self._is_killed:
                array, rest = HEAD.unpack(_read_exactly(HEAD.size, read))
                body = _read_exactly(array + rest, read)
                self._messages.put(pickle.loads(body[array:], buffers=[body[:array]]))
        self._messages.put(self._popen)


def _read_exactly(size: int, read: _Read) -> memoryview:
    room = np.empty(size, np.uint8).data
    if read(room) < size:
        raise EOFError
    return room


def _launch() -> tuple[subprocess.Popen[Any], _Read, ExitStack]:
    """Returns the process, a way to fill a buffer from its output, and what closes them both.

    Ctrl+C does not reach it, so that the referee stops before its devices do.
    """
    command = [sys.executable, "-P", "-m", "referee.devices.drivers.worker_main"]
    paths = os.pathsep.join(filter(None, [_PACKAGES, os.environ.get("PYTHONPATH")]))
    start = partial(
        subprocess.Popen,
        command,
        stdin=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": paths},
    )
    with ExitStack() as opened:
        if sys.platform == "win32":
            popen = start(stdout=subprocess.PIPE, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP)
            output: Any = opened.enter_context(popen).stdout
            return popen, output.readinto, opened.pop_all()
        # A pipe would hand over a frame in forty pieces, each with a wait for Python's lock.
        ours, theirs = socket.socketpair()
        with theirs:
            opened.enter_context(ours)
            popen = opened.enter_context(start(stdout=theirs.fileno(), start_new_session=True))
        return popen, lambda room: ours.recv_into(room, 0, socket.MSG_WAITALL), opened.pop_all()
