"""Encodes a picture for the page."""

import cv2

from vision.frame import Image, shrunk


def jpeg(image: Image, side_px: int) -> bytes:
    """Returns the picture as a JPEG whose longer side is at most `side_px`."""
    return cv2.imencode(".jpg", shrunk(image, side_px), (cv2.IMWRITE_JPEG_QUALITY, 82))[1].tobytes()
