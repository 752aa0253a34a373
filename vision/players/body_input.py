"""The gesture network is shown a crop of one person, for its motion, and their pose."""

import cv2
import numpy as np

from vision.frame import Image
from vision.players.motion import CELLS, CROP_PX
from vision.players.pose import EARS, ELBOWS, INDEX_FINGERS, NOSE, SHOULDERS, WRISTS, Pose, Stance

CROP_M = 1.3  # from hands above the head to hands on the table
STEPS_A_POSE = 3
# Left before right, so that a mirror swaps neighbours.
JOINTS = [NOSE, NOSE, *EARS, *SHOULDERS, *ELBOWS, *WRISTS, *INDEX_FINGERS]
SIGNS_A_JOINT = 7


def crop_of(image: Image, stance: Stance) -> Image:
    return cv2.cvtColor(stance.cut(image, 0.0, CROP_M, CROP_PX), cv2.COLOR_BGR2GRAY)


def cells_within(aside_m: float, top_m: float, bottom_m: float) -> Image:
    """Returns which cells of a crop lie in a box, whose top and bottom count down from the neck."""
    metres = (np.arange(CELLS) + 0.5 - CELLS / 2) * CROP_M / CELLS
    return np.outer((top_m < metres) & (metres < bottom_m), abs(metres) < aside_m)


def signs_of(pose: Pose, stance: Stance) -> Image:
    """Returns each joint's place in the crop and in space, in metres, and how well it shows."""
    seen = (pose.points[JOINTS] - stance.neck) / stance.px_per_m
    world = pose.world[JOINTS] - pose.world[SHOULDERS].mean(axis=0)
    clarity = (pose.presence * pose.visible[JOINTS], pose.heat[JOINTS])
    return np.column_stack([seen.clip(-1, 1), world, *clarity]).astype(np.float32)


def mirrored_signs(signs: Image) -> Image:
    swapped = signs[..., np.arange(len(JOINTS)) ^ 1, :]
    return swapped * np.array([-1, 1, -1, 1, 1, 1, 1], np.float32)
