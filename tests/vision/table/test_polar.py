import cmath
import math

import cv2
import numpy as np
import pytest

from vision.table.slaps.corridor import BREADTH_PX, cut, frames_round
from vision.table.spotting.polar import DIRECTIONS, RINGS, unroll
from vision.table.view.overview import Overview


@pytest.mark.parametrize("span_px", [12, 40, 90])
@pytest.mark.parametrize("row", [0, 17, 50, 83])
def test_an_arm_unrolls_into_the_row_of_its_direction_and_fills_its_corridor(span_px, row):
    centre = 600 + 380j
    tip = centre + cmath.rect(2000, (row + 0.5) * math.tau / DIRECTIONS)
    image = np.zeros((760, 1280, 3), np.uint8)
    cv2.line(image, (600, 380), (round(tip.real), round(tip.imag)), (0, 0, 255), span_px // 6)
    overview = Overview((600, 380), span_px, 1280, 760).of(image)
    (corridor,) = cut([overview], cmath.phase(tip - centre))
    assert set(corridor[:, 20:, 2].argmax(axis=0)) <= {BREADTH_PX // 2 - 1, BREADTH_PX // 2}
    unrolled = unroll(overview)
    assert unrolled.shape == (DIRECTIONS, RINGS, 3)
    assert set(unrolled[:, RINGS * 3 // 4 :, 2].argmax(axis=0)) == {row}
    assert not unrolled[..., :2].any()


def test_what_lies_outside_the_frame_is_black():
    unrolled = unroll(Overview((20, 100), 30, 400, 200).of(np.full((200, 400, 3), 200, np.uint8)))
    assert (unrolled[0] == 200).all()
    assert not unrolled[DIRECTIONS // 2, -1].any()


@pytest.mark.parametrize(
    ("fps", "frames", "late"),
    [
        (30, [26, 27, 28, 29, 30, 31, 32, 33, 34], [0] * 9),
        (60, [52, 54, 56, 58, 60, 62, 64, 66, 68], [0] * 9),
        (15, [13, 13, 14, 14, 15, 15, 16, 16, 17], [0, -1, 0, -1, 0, -1, 0, -1, 0]),
    ],
)
def test_a_corridor_takes_its_frames_by_their_times(fps, frames, late):
    chosen, lateness = frames_round(np.arange(2 * fps) / fps, 1.004)
    assert (chosen.tolist(), lateness) == (frames, pytest.approx(late, abs=1e-4))
