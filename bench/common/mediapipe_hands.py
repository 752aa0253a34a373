"""MediaPipe's own pipeline finds hands here, for the benchmarks that measure it."""

import functools
import io
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import cv2
import mediapipe
import numpy as np
from mediapipe.tasks.python import BaseOptions, vision

from models import MEDIAPIPE_WHEEL, Model, ModelFile, fetch
from vision.frame import Frame, Image

HAND_LANDMARKS = Model(
    name="hand-landmarks",
    purpose="finds hands, for the benchmarks",
    licence="Apache-2.0",
    source=MEDIAPIPE_WHEEL,
    files=(
        ModelFile(
            "mediapipe/modules/palm_detection/palm_detection_full.tflite",
            2_339_846,
            "1b14e9422c6ad006cde6581a46c8b90dd573c07ab7f3934b5589e7cea3f89a54",
        ),
        ModelFile(
            "mediapipe/modules/hand_landmark/hand_landmark_full.tflite",
            5_478_917,
            "11c272b891e1a99ab034208e23937a8008388cf11ed2a9d776ed3d01d0ba00e3",
        ),
    ),
)
_NAMES_IN_BUNDLE = ("hand_detector.tflite", "hand_landmarks_detector.tflite")
WRIST, MIDDLE_KNUCKLE = 0, 9
USUAL_CHANCE = 0.5
_MOST_HANDS = 16


class FoundHand(NamedTuple):
    """Its places are pixels, as complex numbers. `tip` is the furthest from the wrist."""

    wrist: complex
    knuckle: complex
    tip: complex
    middle: complex


def hands_in(frames: Iterable[Frame], most: int) -> Iterator[tuple[Frame, list[Any]]]:
    """Each frame with the landmarks of its hands."""
    options = vision.HandLandmarkerOptions(
        BaseOptions(model_asset_buffer=_bundle()), vision.RunningMode.VIDEO, most
    )
    with vision.HandLandmarker.create_from_options(options) as finder:
        for frame in frames:
            found = finder.detect_for_video(_converted(frame.image), round(1000 * frame.t))
            yield frame, found.hand_landmarks


class StillHandFinder:
    """It looks at each picture by itself, and must be closed. Both models need `least_chance`."""

    def __init__(self, least_chance: float = USUAL_CHANCE) -> None:
        options = vision.HandLandmarkerOptions(
            BaseOptions(model_asset_buffer=_bundle()),
            num_hands=_MOST_HANDS,
            min_hand_detection_confidence=least_chance,
            min_hand_presence_confidence=least_chance,
        )
        self._landmarker = vision.HandLandmarker.create_from_options(options)

    def find(self, image: Image) -> list[FoundHand]:
        (height, width), hands = image.shape[:2], []
        for landmarks in self._landmarker.detect(_converted(image)).hand_landmarks:
            places = np.array([complex(each.x * width, each.y * height) for each in landmarks])
            tip = places[np.abs(places - places[WRIST]).argmax()]
            hands.append(FoundHand(places[WRIST], places[MIDDLE_KNUCKLE], tip, places.mean()))
        return hands

    def find_about(self, image: Image, middle: complex, side_px: float) -> list[FoundHand]:
        """It looks in a square, which is black where it passes the picture's edge."""
        corner, side = middle - side_px * (0.5 + 0.5j), round(side_px)
        shift = np.array([[1, 0, -corner.real], [0, 1, -corner.imag]])
        hands = self.find(cv2.warpAffine(image, shift, (side, side)))
        return [FoundHand(*(place + corner for place in hand)) for hand in hands]

    def close(self) -> None:
        self._landmarker.close()


def _converted(image: Image) -> Any:
    return mediapipe.Image(mediapipe.ImageFormat.SRGB, cv2.cvtColor(image, cv2.COLOR_BGR2RGB))


@functools.cache
def _bundle() -> bytes:
    folder, bundle = fetch(HAND_LANDMARKS), io.BytesIO()
    with zipfile.ZipFile(bundle, "w") as archive:
        for file, name in zip(HAND_LANDMARKS.files, _NAMES_IN_BUNDLE, strict=True):
            archive.write(folder / file.name, name)
    return bundle.getvalue()
