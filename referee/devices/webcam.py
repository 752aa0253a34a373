"""A built-in or USB camera, through OpenCV."""

import os
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

import cv2

from referee.devices.clock import DeviceClock, now
from referee.devices.faults import SYSTEM, DeviceError
from referee.devices.feed import CAMERA, Choice, Device, Item, Listener
from vision.frame import Frame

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
_BAD_READS = 3  # in a row; the first frames of a camera are often broken
DEVICE_FOLDER = Path("/dev")

cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # it would report every retry


def list_webcams() -> list[Choice]:
    """Without opening any. If the system will not name them, there may still be a first one."""
    with suppress(ImportError, OSError, NotImplementedError):
        from cv2_enumerate_cameras import enumerate_cameras

        return [Choice(str(each.index), each.name) for each in enumerate_cameras(_BACKEND)]
    return [Choice("0", "0")]


class Webcam(Device):
    def __init__(self, number: int, listener: Listener) -> None:
        known = (each for each in list_webcams() if each.id == str(number))
        self._number = number
        super().__init__(CAMERA, next(known, Choice(str(number), str(number))), listener)

    def _items(self) -> Generator[Item, None, None]:
        self._find_again()
        capture, clock = cv2.VideoCapture(self._number, _BACKEND), DeviceClock()
        try:
            if not capture.isOpened():
                raise DeviceError(self._why_shut())
            for wish in _WISHES:
                capture.set(*wish)
            bad_reads, has_worked = 0, False
            while bad_reads < _BAD_READS:
                is_grabbed, arrived = capture.grab(), now()
                is_read, image = capture.retrieve() if is_grabbed else (False, None)
                bad_reads = 0 if is_read else bad_reads + 1
                if is_read and image is not None:
                    has_worked = True
                    yield Frame(clock.place(_stamp(capture), arrived), image)
            raise DeviceError("lost" if has_worked else "busy")
        except cv2.error:
            raise DeviceError("lost") from None
        finally:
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


def _stamp(capture: cv2.VideoCapture) -> float | None:
    """Only Linux's driver says when the frame was taken."""
    return capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 if SYSTEM == "linux" else None
