"""These tests use a stand-in for OpenCV's capture, and no real webcam."""

from contextlib import closing

import cv2
import numpy as np
import pytest

from referee.devices import webcam
from referee.devices.drivers import capture
from referee.devices.faults import Fault
from tests.referee.devices.drivers import FRAME_S
from tests.referee.live.running import until


def opened(number=0, listener=lambda *_: None):
    return closing(webcam.Webcam(number, listener))


def test_it_asks_for_60_fps_and_measures_what_arrives(usb):
    with opened() as camera:
        assert until(lambda: camera.fps) <= 1.1 / FRAME_S
    assert usb.asked[cv2.CAP_PROP_FPS] == 60


def test_directshow_is_opened_once_with_its_size_and_format(usb, monkeypatch):
    monkeypatch.setattr(capture, "SYSTEM", "windows")
    with opened() as camera:
        until(lambda: camera.has_delivered)
    size = usb.asked[cv2.CAP_PROP_FRAME_WIDTH], usb.asked[cv2.CAP_PROP_FRAME_HEIGHT]
    assert (usb.openings, size) == (1, (1280, 720))
    assert usb.asked[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter.fourcc(*"MJPG")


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
    monkeypatch.setattr(capture, "SYSTEM", system)
    monkeypatch.setattr(capture.os, "access", lambda *_: trouble != "access")
    usb.opens, usb.reads = trouble not in ("opens", "access"), trouble != "reads"
    with opened(number) as camera:
        assert until(lambda: camera.fault).code == code


def test_directshow_is_stamped_after_its_wait_and_its_grey_is_made_colour(usb, monkeypatch):
    monkeypatch.setattr(capture, "SYSTEM", "windows")
    usb.waits_in, usb.scene, frames = "retrieve", lambda: np.full((48, 64), 120, np.uint8), []
    with opened(listener=lambda _, frame: frames.append((frame, usb.came_at))):
        frame, came_at = until(lambda: frames)[0]
    assert (frame.t >= came_at, frame.image.shape) == (True, (48, 64, 3))


def test_a_run_of_broken_frames_does_not_reopen_the_camera(usb, monkeypatch):
    monkeypatch.setattr(capture, "_BAD_READS_FOR_S", 60)
    read, broken = capture._read, [(None, 0.0)] * 8
    monkeypatch.setattr(capture, "_read", lambda camera: broken.pop() if broken else read(camera))
    with opened() as camera:
        until(lambda: camera.has_delivered)
    assert usb.openings == 1


def test_a_frozen_camera_is_reopened_and_stays_at_fault_until_its_picture_changes(usb):
    usb.noise, frames = False, []
    with opened(listener=lambda _, frame: frames.append(frame)) as camera:
        assert until(lambda: camera.fault).code == "frozen"
        count = len(frames)
        until(lambda: usb.openings > 2)
        assert (camera.fault.code, len(frames)) == ("frozen", count)
        usb.noise = True
        until(lambda: not camera.fault)


def test_a_dim_picture_is_not_black(usb):
    image = np.full((720, 1280, 3), 8, np.uint8)
    image[300:420, 600:680] = 40  # This is a card.
    usb.scene = image.copy
    with opened() as camera:
        until(lambda: camera.has_delivered or camera.fault)
        assert camera.fault is None


def test_an_unforeseen_fault_gives_away_no_address():
    fault = Fault.unforeseen("camera", "phone", KeyError("http://ana:secret@phone/video"))
    assert ("KeyError" in str(fault), "secret" in str(fault)) == (True, False)
