"""Turns a decoded frame into the picture that a screen would show."""

import math
import threading

import av
import cv2
import numpy as np
from av.video.reformatter import ColorRange, VideoReformatter

from referee.media.decoding.hdr import in_ordinary_range
from vision.frame import Image

ONE_CORE_PX = 1280 * 720  # A larger picture is decoded on several.
_BT601_SPACES = (2, 5, 6)  # These are FFmpeg's numbers. The first stands for no tag.
_QUARTER_TURNS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}


class _Converters(threading.local):
    """Each thread has one, since a frame's own would set up its tables anew for every frame."""

    def __init__(self) -> None:
        self.reformatter = VideoReformatter()


_converters = _Converters()


def upright(frame: av.VideoFrame, enough_px: float = math.inf) -> Image:
    """Returns what a screen would show, some times smaller if that still leaves `enough_px`."""
    shrink = max(int(max(frame.width, frame.height) / enough_px), 1)
    image = in_ordinary_range(_in_bgr(frame, shrink), frame.color_trc)
    turns = round(frame.rotation / 90) % 4
    if _is_mirrored(frame):
        image = cv2.flip(image, 0)
    return cv2.rotate(image, _QUARTER_TURNS[turns]) if turns else np.ascontiguousarray(image)


def _in_bgr(frame: av.VideoFrame, shrink: int) -> Image:
    is_plain = frame.colorspace in _BT601_SPACES and frame.color_range != ColorRange.JPEG
    is_even = frame.width % 2 == frame.height % 2 == 0
    if frame.format.name == "yuv420p" and is_plain and is_even and shrink == 1:
        # OpenCV takes half of FFmpeg's time.
        return cv2.cvtColor(frame.to_ndarray(), cv2.COLOR_YUV2BGR_I420)
    converted = _converters.reformatter.reformat(
        frame,
        width=max(frame.width // shrink, 1),
        height=max(frame.height // shrink, 1),
        format="bgr24",
        interpolation="AREA" if shrink > 1 else None,
        threads=1 if frame.width * frame.height <= ONE_CORE_PX else 0,
    )
    return converted.to_ndarray()


def _is_mirrored(frame: av.VideoFrame) -> bool:
    """A front camera may tag its film as mirrored."""
    matrix = frame.side_data.get("DISPLAYMATRIX")
    return (
        matrix is not None and np.linalg.det(np.frombuffer(bytes(matrix), "i4").reshape(3, 3)) < 0
    )
