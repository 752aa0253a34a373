import cmath
import math

import cv2
import numpy as np
import pytest

from vision.polar import DIRECTIONS, RINGS, PolarView


@pytest.mark.parametrize("span_px", [12, 40, 90])
@pytest.mark.parametrize("row", [0, 17, 50, 83])
def test_an_arm_unrolls_into_the_row_of_its_direction(span_px, row):
    centre = 600 + 380j
    tip = centre + cmath.rect(2000, (row + 0.5) * math.tau / DIRECTIONS)
    image = np.zeros((760, 1280, 3), np.uint8)
    cv2.line(image, (600, 380), (round(tip.real), round(tip.imag)), (0, 0, 255), span_px // 6)
    unrolled = PolarView((600, 380), span_px, 1280, 760).unroll(image)
    assert unrolled.shape == (DIRECTIONS, RINGS, 3)
    assert set(unrolled[:, RINGS * 3 // 4 :, 2].argmax(axis=0)) == {row}
    assert not unrolled[..., :2].any()


def test_what_lies_outside_the_frame_is_black():
    unrolled = PolarView((20, 100), 30, 400, 200).unroll(np.full((200, 400, 3), 200, np.uint8))
    assert (unrolled[0] == 200).all()
    assert not unrolled[DIRECTIONS // 2, -1].any()
