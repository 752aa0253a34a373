import numpy as np
import pytest

from simulator.taboo.miming import SpeakerFilm
from vision.frame import Frame
from vision.players.miming.mime_watch import MimeWatch


def test_a_mime_is_noticed_once_and_a_scratch_is_not():
    film = SpeakerFilm(1, 12, ("scratch", "wave"))
    watches, began = (MimeWatch(film.seat), MimeWatch(None)), ([], [])
    wave = film.activities[1]
    for t, picture in film.frames():
        for watch, own in zip(watches, began, strict=True):
            own += filter(None, [watch.see(Frame(t, picture))])
        if t > wave.until + 0.5:
            break
    for own in began:
        assert own == [pytest.approx(wave.t + 0.5, abs=1)]


def test_the_pose_model_rests_while_nothing_moves():
    watch, wall = MimeWatch(None), np.full((360, 640, 3), 180, np.uint8)
    assert all(watch.see(Frame(n / 10, wall)) is None for n in range(300))
    assert watch.poses <= 16


def test_a_seat_in_pixels_is_refused():
    with pytest.raises(ValueError, match="fractions"):
        MimeWatch((640, 360))
