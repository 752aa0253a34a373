"""With a stand-in for OpenCV's capture: no real webcam is used."""

import time
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from referee.devices import webcam
from referee.devices.feed import Choice
from tests.live.running import until


@pytest.fixture
def usb(monkeypatch, tmp_path):
    usb = SimpleNamespace(plugged={0: "Table cam"}, opens=True, reads=True, asked={}, used=[])

    class Capture:
        def __init__(self, number, _backend):
            self.number = number
            self.set, self.get, self.release = usb.asked.__setitem__, lambda _: 0.0, lambda: None

        def isOpened(self):
            return usb.opens and self.number in usb.plugged

        def grab(self):
            time.sleep(0.05)
            return usb.reads and usb.plugged.get(self.number) is not None

        def retrieve(self):
            usb.used.append(usb.plugged.get(self.number))
            return True, np.zeros((48, 64, 3), np.uint8)

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr(webcam, "DEVICE_FOLDER", tmp_path)
    monkeypatch.setattr(webcam, "SYSTEM", "linux")
    monkeypatch.setattr(
        webcam, "list_webcams", lambda: [Choice(str(n), name) for n, name in usb.plugged.items()]
    )
    (tmp_path / "video0").touch()
    return usb


def opened(number=0):
    return closing(webcam.Webcam(number, lambda *_: None))


def test_it_asks_for_60_fps_and_measures_what_arrives(usb):
    with opened() as camera:
        assert until(lambda: camera.fps) < 21
    assert usb.asked[cv2.CAP_PROP_FPS] == 60


def test_a_camera_that_comes_back_under_another_number_is_found(usb):
    with opened() as camera:
        until(lambda: camera.has_delivered)
        usb.plugged = {}
        assert until(lambda: camera.fault).code == "lost"
        usb.plugged = {0: "Face cam", 2: "Table cam"}
        until(lambda: not camera.fault)
    assert "Face cam" not in usb.used


@pytest.mark.parametrize(
    ("system", "number", "trouble", "code"),
    [
        ("linux", 1, None, "missing"),
        ("linux", 0, "opens", "busy"),
        ("linux", 0, "access", "forbidden"),
        ("windows", 0, "reads", "busy"),
        ("mac", 0, "opens", "refused"),
        ("mac", 1, None, "missing"),
    ],
)
def test_each_fault_is_named(usb, monkeypatch, system, number, trouble, code):
    monkeypatch.setattr(webcam, "SYSTEM", system)
    monkeypatch.setattr(webcam.os, "access", lambda *_: trouble != "access")
    usb.opens, usb.reads = trouble not in ("opens", "access"), trouble != "reads"
    with opened(number) as camera:
        assert until(lambda: camera.fault).code == code
