from dataclasses import replace

import numpy as np
import pytest

from referee.games.tacocat.live.draft import TacoCatDraft


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (720, 1280)])
def test_an_unmarked_pile_is_square_whichever_way_up_the_camera_is(width, height):
    picture, draft = np.zeros((height, width, 3), np.uint8), TacoCatDraft()
    left, top, right, bottom = draft.pile_in(picture)
    assert [(right - left) * width, (bottom - top) * height] == pytest.approx([230, 230], abs=1)
    marked = (0.1, 0.2, 0.3, 0.5)
    assert replace(draft, pile=marked).pile_in(picture) == marked
