"""A built-in or USB camera, through OpenCV."""

import os
import threading
import time
from collections.abc import Generator
from contextlib import nullcontext, suppress
from pathlib import Path

import cv2

from referee.devices.camera import Camera
from referee.devices.clock import CameraClock, now
from referee.devices.faults import SYSTEM, DeviceError
from referee.devices.feed import Choice, Item, Listener
from vision.frame import Frame, Image

# Media Foundation, OpenCV's default on Windows, can take a minute to open a webcam.
_BACKEND = {"linux": cv2.CAP_V4L2, "mac": cv2.CAP_AVFOUNDATION, "windows": cv2.CAP_DSHOW}[SYSTEM]
_MJPG = cv2.VideoWriter.fourcc(*"MJPG")
# Uncompressed, USB 2 carries 720p at only 10 fps. Linux wants the format first, DirectShow last.
_WISHES = (
    (cv2.CAP_PROP_FOURCC, _MJPG),
    (cv2.CAP_PROP_FRAME_WIDTH, 1280),
    (cv2.CAP_PROP_FRAME_HEIGHT, 720),
    (cv2.CAP_PROP_FPS, 60),
    *([(cv2.CAP_PROP_FOURCC, _MJPG)] if SYSTEM == "windows" else []),
)
# Broken frames come in runs, at the start above all. On Linux, one read can wait for 10 s.
_BAD_READS_FOR_S, _AFTER_A_BAD_READ_S = 2.0, 0.01
# OpenCV keeps all of DirectShow's cameras in one table, which has no lock.
_ONE_AT_A_TIME = threading.Lock() if SYSTEM == "windows" else nullcontext()
DEVICE_FOLDER = Path("/dev")

cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # it would report every retry


def list_webcams() -> list[Choice]:
    """Without opening any. If the system will not name them, there may still be a first one."""
    with suppress(ImportError, OSError, RuntimeError, ValueError):
        from cv2_enumerate_cameras import enumerate_cameras

        found = sorted(enumerate_cameras(_BACKEND), key=lambda each: each.index)
        return [Choice(str(each.index), each.name) for each in found]
    return [Choice("0", "0")]


class Webcam(Camera):
    frozen_after_s = 2.0  # the noise of a sensor makes every real picture differ

    def __init__(self, number: int, listener: Listener) -> None:
        known = (each for each in list_webcams() if each.id == str(number))
        self._number = number
        super().__init__(next(known, Choice(str(number), str(number))), listener)

    def _items(self) -> Generator[Item, None, None]:
        self._find_again()
        with _ONE_AT_A_TIME:
            capture = cv2.VideoCapture(self._number, _BACKEND)
        try:
            if not capture.isOpened():
                raise DeviceError(self._why_shut())
            with _ONE_AT_A_TIME:
                for wish in _WISHES:
                    capture.set(*wish)
            clock, read_at, has_worked = CameraClock(), now(), False
            while True:
                image, arrived = _read(capture)
                if image is not None:
                    read_at, has_worked = arrived, True
                    yield Frame(clock.place(_stamp(capture), arrived), image)
                elif arrived - read_at > _BAD_READS_FOR_S:
                    raise DeviceError("lost" if has_worked else "busy")
                else:
                    time.sleep(_AFTER_A_BAD_READ_S)
        except cv2.error:
            raise DeviceError("lost") from None
        finally:
            with _ONE_AT_A_TIME:
                capture.release()

    def _find_again(self) -> None:
        """A camera that is plugged back in may get another number, and another camera its old."""
        if not self.has_delivered or self.choice.name == self.choice.id:
            return
        numbers = [int(each.id) for each in list_webcams() if each.name == self.choice.name]
        if not numbers:
            raise DeviceError("lost")
        self._number = self._number if self._number in numbers else numbers[0]

    def _why_shut(self) -> str:
        if SYSTEM != "linux":
            is_listed = any(each.id == str(self._number) for each in list_webcams())
            return "refused" if is_listed else "missing"
        node = DEVICE_FOLDER / f"video{self._number}"
        if not node.exists():
            return "missing"
        return "busy" if os.access(node, os.R_OK | os.W_OK) else "forbidden"


def _read(capture: cv2.VideoCapture) -> tuple[Image | None, float]:
    """A picture, and when it came. DirectShow waits for it in `retrieve`, and others in `grab`."""
    is_grabbed, grabbed_at = capture.grab(), now()
    is_read, image = capture.retrieve() if is_grabbed else (False, None)
    arrived = now() if SYSTEM == "windows" else grabbed_at
    if not is_read or image is None:
        return None, arrived
    is_grey = image.ndim == 2  # DirectShow leaves a grey camera's picture so
    return cv2.cvtColor(image, cv2.COLOR_GRAY2BGR) if is_grey else image, arrived


def _stamp(capture: cv2.VideoCapture) -> float | None:
    """Only Linux's driver says when the frame was taken."""
    return capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 if SYSTEM == "linux" else None
