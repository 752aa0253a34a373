"""Lists and reads webcams through OpenCV. These are jobs for a Worker."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import cv2
from numpy.typing import NDArray

from referee.devices.faults import SYSTEM, DeviceError

# Media Foundation, OpenCV's default on Windows, can take a minute to open a webcam.
_BACKEND = {"linux": cv2.CAP_V4L2, "mac": cv2.CAP_AVFOUNDATION, "windows": cv2.CAP_DSHOW}[SYSTEM]
# Uncompressed, USB 2 carries 720p at only 10 fps. Linux wants the format first.
_FORMAT = {
    cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"MJPG"),
    cv2.CAP_PROP_FRAME_WIDTH: 1280,
    cv2.CAP_PROP_FRAME_HEIGHT: 720,
}
_FPS = 60
# Broken frames come in runs, at the start above all.
_BAD_READS_FOR_S, _AFTER_A_BAD_READ_S = 2.0, 0.01
DEVICE_FOLDER = Path("/dev")


def webcams() -> list[tuple[int, str]]:
    """Returns numbers and names. If the system will not tell, there may still be a first one."""
    with suppress(ImportError, OSError, RuntimeError, ValueError):
        from cv2_enumerate_cameras import enumerate_cameras

        return sorted((each.index, each.name) for each in enumerate_cameras(_BACKEND))
    return [(0, "0")]


def pictures(number: int, name: str | None) -> Iterator[tuple[NDArray[Any], float | None, float]]:
    """Yields each picture, the camera's stamp and its arrival. A `name` outranks the number."""
    number = number if name is None else _find_again(number, name)
    capture = _open(number)
    try:
        if not capture.isOpened():
            raise DeviceError(_why_not_opened(number))
        read_at, has_worked = time.perf_counter(), False
        while True:
            image, arrived = _read(capture)
            if image is not None:
                read_at, has_worked = arrived, True
                yield image, _stamp(capture), arrived
            elif arrived - read_at > _BAD_READS_FOR_S:
                raise DeviceError("lost" if has_worked else "busy")
            else:
                time.sleep(_AFTER_A_BAD_READ_S)
    except cv2.error:
        raise DeviceError("lost") from None
    finally:
        capture.release()


def _find_again(number: int, name: str) -> int:
    """A camera that is plugged back in may get another number, and another camera its old."""
    numbers = [each for each, its_name in webcams() if its_name == name]
    if not numbers:
        raise DeviceError("lost")
    return number if number in numbers else numbers[0]


def _open(number: int) -> cv2.VideoCapture:
    """DirectShow opens the camera anew for each later setting, and takes no rate with the first.

    The others change a setting in place, and their constructor fails on one that the camera lacks.
    """
    if SYSTEM == "windows":
        return cv2.VideoCapture(number, _BACKEND, [n for pair in _FORMAT.items() for n in pair])
    capture = cv2.VideoCapture(number, _BACKEND)
    for setting in (*_FORMAT.items(), (cv2.CAP_PROP_FPS, _FPS)):
        capture.set(*setting)
    return capture


def _why_not_opened(number: int) -> str:
    if SYSTEM != "linux":
        return "refused" if number in dict(webcams()) else "missing"
    node = DEVICE_FOLDER / f"video{number}"
    if not node.exists():
        return "missing"
    return "busy" if os.access(node, os.R_OK | os.W_OK) else "forbidden"


def _read(capture: cv2.VideoCapture) -> tuple[NDArray[Any] | None, float]:
    """Returns a picture and when it came. DirectShow waits in `retrieve`, and others in `grab`."""
    is_grabbed, grabbed_at = capture.grab(), time.perf_counter()
    is_read, image = capture.retrieve() if is_grabbed else (False, None)
    arrived = time.perf_counter() if SYSTEM == "windows" else grabbed_at
    if not is_read or image is None:
        return None, arrived
    is_grey = image.ndim == 2  # DirectShow leaves a grey camera's picture so.
    return cv2.cvtColor(image, cv2.COLOR_GRAY2BGR) if is_grey else image, arrived


def _stamp(capture: cv2.VideoCapture) -> float | None:
    """Only Linux's driver says when the frame was taken."""
    return capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 if SYSTEM == "linux" else None
