import cv2
import numpy as np
import pytest

from vision.frame import Camera, Frame, shrunk_by
from vision.table.view.layout import Layout


@pytest.mark.parametrize("factor", [1, 2, 3, 5, 16, 17])
@pytest.mark.parametrize("least", [0, 255])
def test_shrinking_by_a_whole_factor_gives_each_squares_mean(factor, least):
    image = np.random.default_rng(0).integers(least, 256, (4 * factor, 7 * factor, 3), np.uint8)
    ragged = np.pad(image, ((0, factor - 1), (0, factor - 1), (0, 0)))
    means = cv2.resize(image, (7, 4), interpolation=cv2.INTER_AREA)
    assert np.array_equal(shrunk_by(ragged, factor), means)


def test_an_overview_cut_from_the_halved_frame_is_the_same_picture():
    noise = np.random.default_rng(0).integers(0, 256, (18, 32, 3), np.uint8)
    frame = Frame(0, cv2.resize(noise, (1280, 720), interpolation=cv2.INTER_CUBIC))
    layout = Layout(Camera(None, {}), (0.4, 0.3, 0.6, 0.66), 1280, 720)
    whole, halved = layout.overview.of(frame.image), layout.overview_of(frame)
    assert 0 < cv2.absdiff(whole, halved)[30:90].mean() < 2
