"""These stand in for OpenCV's capture and for sounddevice, and a test can make them misbehave.

They are driven in the test's own process. tests/referee/devices/test_workers.py has real processes.
"""

import sys
import threading
import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from referee.devices import feed, webcam
from referee.devices.drivers import capture
from referee.devices.drivers.worker import Worker

FRAME_S = 0.02
RATE = 48000


def in_this_process(_worker, job, *arguments):
    yield from job(*arguments)


@pytest.fixture
def impatient(monkeypatch):
    """Faults are found and retried several times sooner."""
    monkeypatch.setattr(feed, "_RETRY_S", 0.05)
    monkeypatch.setattr(capture, "_BAD_READS_FOR_S", 0.2)
    monkeypatch.setattr(webcam.Webcam, "frozen_after_s", 0.1)


@pytest.fixture
def usb(monkeypatch, tmp_path, impatient):
    """Each frame is what `scene` gives, with `noise`. It `waits_in` one of its two calls."""
    usb = SimpleNamespace(plugged={0: "Table cam"}, opens=True, reads=True, asked={}, used=[])
    usb.scene, usb.noise = lambda: np.full((48, 64, 3), 120, np.uint8), True
    usb.waits_in, usb.flows, usb.openings, usb.jump_s = "grab", threading.Event(), 0, 0.0
    usb.flows.set()

    class Capture:
        def __init__(self, number, _backend, settings=()):
            self.number, self.release = number, lambda: None
            usb.asked |= dict(zip(settings[::2], settings[1::2], strict=True))
            usb.openings += 1

        def set(self, setting, value):
            usb.asked[setting] = value
            usb.openings += capture.SYSTEM == "windows"  # DirectShow does so too.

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
    monkeypatch.setattr(Worker, "items", in_this_process)
    monkeypatch.setattr(capture, "DEVICE_FOLDER", tmp_path)
    monkeypatch.setattr(capture, "SYSTEM", "linux")
    monkeypatch.setattr(capture, "webcams", lambda: list(usb.plugged.items()))
    (tmp_path / "video0").touch()
    yield usb
    usb.flows.set()


@pytest.fixture
def sound_card(monkeypatch):
    """The latest microphone's `callback` is for the test to call. `played` is what is heard.

    Like PortAudio, it knows only the loudspeaker that was `plugged` in when it last started, and
    fills a loudspeaker's buffer with silence unless it is primed.
    """
    card = SimpleNamespace(_initialized=1, PortAudioError=type("PortAudioError", (Exception,), {}))
    card.callback, card.is_down, card.played, card.plugged, card.known = None, False, [], 0, 0
    device = {"index": 0, "default_samplerate": RATE, "default_low_output_latency": 0.01}
    device |= {"max_input_channels": 2, "max_output_channels": 2}

    def initialize():
        if card.is_down:
            raise card.PortAudioError("Error initializing PortAudio")
        card._initialized, card.known = card._initialized + 1, card.plugged

    def terminate():
        card._initialized -= 1

    def microphone(callback, **asked):
        card.asked = asked
        return SimpleNamespace(start=lambda: setattr(card, "callback", callback), close=list)

    def loudspeaker(samplerate, channels, latency=0.18, callback=None, **flags):
        def start():
            if not flags.get("prime_output_buffers_using_stream_callback"):
                card.played.append(np.zeros((round(latency * RATE), channels)))
            for _ in range(20 if callback else 0):
                card.played.append(np.ones((RATE // 40, channels), np.float32))
                callback(card.played[-1], RATE // 40, None, None)

        if card.known != card.plugged:
            raise card.PortAudioError("Invalid device")
        facts = {"latency": latency, "samplerate": samplerate}
        return SimpleNamespace(start=start, write=card.played.append, close=list, **facts)

    card._initialize, card._terminate = initialize, terminate
    card.InputStream, card.OutputStream = microphone, loudspeaker
    card.query_devices = lambda kind: device
    monkeypatch.setitem(sys.modules, "sounddevice", card)
    monkeypatch.setattr(Worker, "items", in_this_process)
    return card
