"""Drivers hang, crash and print here, each in a real process of its own."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from filelock import FileLock, Timeout

from referee.devices.clock import now
from referee.devices.drivers import capture, sound_input, worker
from referee.devices.faults import DeviceError
from referee.devices.microphone import Microphone
from referee.devices.webcam import Webcam, list_webcams
from tests.referee.devices import hanging
from tests.referee.live.running import ROOT, until


@pytest.fixture
def driver(monkeypatch, tmp_path, impatient):
    def is_free():
        with suppress(Timeout), FileLock(tmp_path / "device", timeout=0):
            return True

    monkeypatch.setenv("STAND_IN", str(tmp_path))
    monkeypatch.setattr(capture, "pictures", hanging.pictures)
    monkeypatch.setattr(capture, "webcams", hanging.webcams)
    monkeypatch.setattr(sound_input, "blocks", hanging.blocks)
    monkeypatch.setattr("referee.devices.webcam.list_webcams", list)
    for name in ("calls", "trouble"):
        (tmp_path / name).touch()
    calls, trouble = (tmp_path / "calls").read_text, (tmp_path / "trouble").write_text
    return SimpleNamespace(calls=calls, trouble=trouble, is_free=is_free)


@pytest.mark.parametrize(
    ("kind", "option", "call"),
    [(Webcam, 0, "read"), (Webcam, 0, "close"), (Microphone, "", "close")],
)
def test_a_call_that_never_returns_is_given_up_and_the_device_reopened(
    driver, monkeypatch, kind, option, call
):
    monkeypatch.setattr(worker, "_NEXT_ITEM_S", 2.5 if kind is Microphone else 0.5)
    driver.trouble(call)
    items = []
    with closing(kind(option, lambda _, item: items.append(item))) as device:
        until(lambda: len(items) > 6 and not device.fault)
    assert driver.calls().count("open") > 1
    until(driver.is_free)


def test_an_opening_that_never_returns_is_given_up(driver, monkeypatch):
    driver.trouble("open")
    with closing(worker.Worker()) as camera:
        assert list(camera.items(hanging.webcams))  # The wait below is then not for Python.
        with monkeypatch.context() as hurry, pytest.raises(DeviceError, match="lost"):
            hurry.setattr(worker, "_FIRST_ITEM_S", 0.5)
            next(camera.items(capture.pictures, 0, None))
        driver.trouble("")
        until(driver.is_free)
        assert next(camera.items(capture.pictures, 0, None))[0].shape == hanging.SCENE.shape


def test_a_driver_that_crashes_is_named_and_started_again(driver):
    driver.trouble("crash")
    with closing(worker.Worker()) as camera:
        with pytest.raises(RuntimeError, match="status 3"):
            list(camera.items(capture.pictures, 0, None))
        assert next(camera.items(capture.pictures, 0, None))[0].shape == hanging.SCENE.shape


def test_frames_come_whole_on_our_clock_from_a_camera_opened_on_a_main_thread(driver):
    frames, began = [], now()
    with closing(Webcam(0, lambda _, frame: frames.append((frame, now())))):
        frame, came_at = until(lambda: frames)[0]
    assert np.array_equal(frame.image, np.roll(hanging.SCENE, 1, axis=0))
    assert (began < frame.t < came_at, frame.image.flags.writeable) == (True, True)
    assert driver.calls().startswith("open on MainThread")


def test_cameras_are_listed_on_a_main_thread_whoever_asks(driver):
    with ThreadPoolExecutor() as page:
        lists = [list_webcams(), page.submit(list_webcams).result()]
    assert [each.name for (each,) in lists] == ["MainThread"] * 2


def test_damaged_frames_print_nothing(driver, capfd):
    hanging.decode_damaged(0)
    printed = capfd.readouterr().err
    assert "Corrupt JPEG" in printed or os.name == "nt"  # On Windows, OpenCV prints past pytest.
    driver.trouble("damage")
    frames = []
    with closing(Webcam(0, lambda _, frame: frames.append(frame))):
        until(lambda: len(frames) > 3)
    assert capfd.readouterr() == ("", "")


def test_closing_frees_a_camera_that_hangs(driver):
    driver.trouble("open")
    with closing(Webcam(0, lambda *_: None)):
        until(driver.calls)
        assert not driver.is_free()
    until(driver.is_free)


def test_a_camera_is_let_go_when_the_referee_is_killed(driver):
    script = """
from referee.devices.drivers.worker import Worker
from tests.referee.devices.hanging import pictures
next(Worker().items(pictures, 0, None))
"""
    driver.trouble("open")
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT) as referee:
        until(driver.calls)
        assert not driver.is_free()
        referee.kill()
    until(driver.is_free)


def test_a_search_that_hangs_or_fails_finds_nothing(monkeypatch):
    assert worker.listed(os.getpid) == []  # A number is no list.
    monkeypatch.setattr(worker, "_FIRST_ITEM_S", 0.2)
    assert worker.listed(partial(time.sleep, 600)) == []
