"""The baseline runs MediaPipe hands on every frame, and calls a hand in the pile a slap.

It is given every help that the truth can give: it is told when the card came to rest, and a player
whose hand it never finds is left out instead of losing.
"""

import functools
import io
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import cv2
import mediapipe
import numpy as np
from mediapipe.tasks.python import BaseOptions, vision

from models import MEDIAPIPE_WHEEL, Model, ModelFile, fetch
from referee.console import warn
from referee.games.registry import GAMES
from referee.pipeline.source import open_source
from vision.frame import Frame

HAND_LANDMARKS = Model(
    name="hand-landmarks",
    purpose="finds hands for the benchmark's baseline",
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
FLIPPER_CLEAR_S = 0.1


def entries(folder: Path, rested: float) -> dict[str, float]:
    """The time of the first frame with each player's hand on the pile."""
    source = open_source(GAMES, folder / "game.mkv", None, warn)
    (camera,) = source.table.cameras
    assert source.picture and camera.pile
    corners, seats = np.reshape(camera.pile, (2, 2)), np.array(list(camera.seats.values()))
    frames = (frame for frame in source.picture.frames() if frame.t >= rested + FLIPPER_CLEAR_S)
    entered: dict[str, float] = {}
    for frame, hands in hands_in(frames, len(seats)):
        to_plane = np.array([frame.image.shape[1], 1j * frame.image.shape[0]])
        for hand in hands:
            wrist, knuckle = (np.array([hand[i].x, hand[i].y]) for i in (WRIST, MIDDLE_KNUCKLE))
            if (corners[0] <= knuckle).all() and (knuckle <= corners[1]).all():
                ways = ((seats - knuckle) @ to_plane) / ((wrist - knuckle) @ to_plane)
                entered.setdefault(list(camera.seats)[abs(np.angle(ways)).argmin()], frame.t)
    return entered


def hands_in(frames: Iterable[Frame], most: int) -> Iterator[tuple[Frame, list[Any]]]:
    """Each frame with the landmarks of its hands."""
    options = vision.HandLandmarkerOptions(
        BaseOptions(model_asset_buffer=_bundle()), vision.RunningMode.VIDEO, most
    )
    with vision.HandLandmarker.create_from_options(options) as finder:
        for frame in frames:
            colours = cv2.cvtColor(frame.image, cv2.COLOR_BGR2RGB)
            image = mediapipe.Image(mediapipe.ImageFormat.SRGB, colours)
            yield frame, finder.detect_for_video(image, round(1000 * frame.t)).hand_landmarks


def sole(entered: dict[str, float], t: float | None) -> str | None:
    """The one player who entered at `t`, if only one did."""
    players = [player for player, each in entered.items() if each == t]
    return players[0] if len(players) == 1 else None


@functools.cache
def _bundle() -> bytes:
    folder, bundle = fetch(HAND_LANDMARKS), io.BytesIO()
    with zipfile.ZipFile(bundle, "w") as recordings:
        for file, name in zip(HAND_LANDMARKS.files, _NAMES_IN_BUNDLE, strict=True):
            recordings.write(folder / file.name, name)
    return bundle.getvalue()
