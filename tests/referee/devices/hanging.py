"""A real Worker runs these jobs: the real ones, on stand-in drivers that one process may hold.

The folder that `STAND_IN` names has the `trouble` for the next opening, and a log of `calls`.
"""

import os
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
from filelock import FileLock

from referee.devices.drivers import capture, sound_input

_PICTURES, _BLOCKS = capture.pictures, sound_input.blocks
SCENE = np.random.default_rng(0).integers(50, 250, (720, 1280, 3), np.uint8)


class Driver:
    def __init__(self):
        self.folder = Path(os.environ["STAND_IN"])
        self.trouble, self.count = (self.folder / "trouble").read_text(), 0
        (self.folder / "trouble").write_text("")
        self.lock = FileLock(self.folder / "device", timeout=0)
        self.lock.acquire()
        self.call("open")

    def call(self, name):
        with (self.folder / "calls").open("a") as calls:
            calls.write(f"{name} on {threading.current_thread().name}\n")
        if self.trouble == name:
            time.sleep(600)

    def close(self):
        self.call("close")
        self.lock.release()

    release = close


class Capture(Driver):
    def __init__(self, *_):
        super().__init__()

    def isOpened(self):
        return True

    def set(self, *_):
        return True

    def get(self, _):
        return 0

    def grab(self):
        time.sleep(0.02)
        self.count += 1
        if self.count == 3:
            self.call("read")
            if self.trouble == "crash":
                os._exit(3)
            if self.trouble == "close":
                raise cv2.error
        return True

    def retrieve(self):
        if self.trouble == "damage":
            print("A library's line", flush=True)
            return True, decode_damaged(self.count)
        return True, np.roll(SCENE, self.count, axis=0)


def decode_damaged(shift):
    """OpenCV reads a webcam's MJPEG in the same way on Linux."""
    jpeg = cv2.imencode(".jpg", np.roll(SCENE[:96, :96], shift, axis=0))[1]
    return cv2.imdecode(np.delete(jpeg, slice(-900, -100)), cv2.IMREAD_COLOR)


class InputStream(Driver):
    def __init__(self, callback, **_):
        super().__init__()
        self.callback = callback

    def start(self):
        def run():
            for _ in range(3 if self.trouble else 10**6):
                self.callback(np.ones((400, 1), np.float32), 400, None, None)
                time.sleep(0.025)

        threading.Thread(target=run, daemon=True).start()


def pictures(*arguments):
    cv2.VideoCapture = Capture
    return _PICTURES(*arguments)


def webcams():
    return [(0, threading.current_thread().name)]


def blocks(name):
    device = {"index": 0, "default_samplerate": 16000, "max_input_channels": 1}
    card = SimpleNamespace(_initialized=1, _terminate=list, PortAudioError=ZeroDivisionError)
    card.InputStream, card.query_devices = InputStream, lambda kind: device
    sys.modules["sounddevice"] = card
    return _BLOCKS(name)
