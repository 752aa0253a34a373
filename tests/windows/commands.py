"""Runs the referee's commands in processes of their own, and does to them what Windows may."""

import ctypes
import json
import subprocess
import sys
from contextlib import contextmanager
from ctypes import wintypes
from types import SimpleNamespace

from tests.referee.live.running import PATIENCE_S, ROOT, Running

CTRL_C, CTRL_BREAK, CONSOLE_CLOSES = 0, 1, 2
_STREAMS = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def _command(*arguments):
    return [sys.executable, "-m", "referee", *map(str, arguments), "--json"]


def referee(*arguments, status=0):
    done = subprocess.run(
        _command(*arguments),
        **_STREAMS,
        encoding="utf-8",
        cwd=ROOT,
        timeout=5 * PATIENCE_S,
    )
    assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
    return SimpleNamespace(lines=[*map(json.loads, done.stdout.splitlines())], notes=done.stderr)


@contextmanager
def serving(*arguments):
    command = _command(*arguments, "--no-browser", "--port", 0)
    with subprocess.Popen(command, **_STREAMS, encoding="utf-8", cwd=ROOT) as process:
        running = Running(process)
        try:
            yield running
        finally:
            process.kill()
            print(running.err)  # It is shown if the test has failed.
            running.wait()


def send_console_event(process, event):
    """Sends it as Windows does: on a new thread, after which a closed console's process ends.

    Wine has no console window to close. Windows would wait only 5 s, but a busy machine must not
    fail a test.
    """
    kernel = ctypes.WinDLL("kernel32")
    routine = ctypes.cast(ctypes.WinDLL("kernelbase").CtrlRoutine, ctypes.c_void_p)
    kernel.CreateRemoteThread.restype = wintypes.HANDLE
    thread = kernel.CreateRemoteThread(
        wintypes.HANDLE(process._handle), None, None, routine, ctypes.c_void_p(event), 0, None
    )
    assert thread, ctypes.WinError()
    if event == CONSOLE_CLOSES:
        kernel.WaitForSingleObject(wintypes.HANDLE(thread), 1000 * PATIENCE_S)
        if process.poll() is None:
            process.kill()
