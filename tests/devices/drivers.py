"""Stand-ins for OpenCV's capture and for sounddevice, which a test can make misbehave."""

import sys
import threading
import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from referee.devices import feed, webcam
from referee.devices.feed import Choice

FRAME_S = 0.02
RATE = 48000


@pytest.fixture
def impatient(monkeypatch):
    """Faults are found and retried several times sooner."""
    monkeypatch.setattr(feed, "_RETRY_S", 0.05)
    monkeypatch.setattr(webcam, "_BAD_READS_FOR_S", 0.2)
    monkeypatch.setattr(webcam.Webcam, "frozen_after_s", 0.1)


@pytest.fixture
def usb(monkeypatch, tmp_path, impatient):
    """Each frame is what `scene` gives, with `noise`. It `waits_in` one of its two calls."""
    usb = SimpleNamespace(plugged={0: "Table cam"}, opens=True, reads=True, asked={}, used=[])
    usb.scene, usb.noise = lambda: np.full((48, 64, 3), 120, np.uint8), True
    usb.waits_in, usb.flows, usb.openings, usb.jump_s = "grab", threading.Event(), 0, 0.0
    usb.flows.set()

    class Capture:
        def __init__(self, number, _backend):
            self.number, self.set, self.release = number, usb.asked.__setitem__, lambda: None
            usb.openings += 1

        def isOpened(self):
            return usb.opens and self.number in usb.plugged

        def get(self, _property):
            return 1000 * (time.perf_counter() + usb.jump_s)

        def grab(self):
            self.wait("grab")
            return usb.reads and usb.plugged.get(self.number) is not None

        def retrieve(self):
            self.wait("retrieve")
            usb.used.append(usb.plugged.get(self.number))
            image = usb.scene()
            image[-1, -1] = len(usb.used) % 2 * usb.noise
            return True, image

        def wait(self, call):
            if call == usb.waits_in:
                time.sleep(FRAME_S)
                usb.flows.wait()
                usb.came_at = time.perf_counter()

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr(webcam, "DEVICE_FOLDER", tmp_path)
    monkeypatch.setattr(webcam, "SYSTEM", "linux")
    monkeypatch.setattr(
        webcam, "list_webcams", lambda: [Choice(str(n), name) for n, name in usb.plugged.items()]
    )
    (tmp_path / "video0").touch()
    yield usb
    usb.flows.set()


@pytest.fixture
def sound_card(monkeypatch):
    """Its latest stream's `callback` is for the test to call."""
    card = SimpleNamespace(_initialized=1, PortAudioError=type("PortAudioError", (Exception,), {}))
    card.callback, card.is_down = None, False
    device = {"index": 0, "default_samplerate": RATE, "max_input_channels": 2}

    def initialize():
        if card.is_down:
            raise card.PortAudioError("Error initializing PortAudio")
        card._initialized += 1

    def terminate():
        card._initialized -= 1

    def stream(callback, **_):
        return SimpleNamespace(start=lambda: setattr(card, "callback", callback), close=list)

    card._initialize, card._terminate, card.InputStream = initialize, terminate, stream
    card.query_devices = lambda kind: device
    monkeypatch.setitem(sys.modules, "sounddevice", card)
    return card
