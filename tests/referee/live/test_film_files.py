import numpy as np
import pytest

from referee.live.track_writer import PICTURE_BITS_A_SECOND, TrackWriter
from referee.media.file import SoundBlock, open_container
from referee.recording.folder import lay_out, open_recorded_media
from tests.tables import read_table
from vision.frame import Frame


@pytest.mark.parametrize("fps", [15, 60])
def test_twenty_minutes_of_the_worst_picture_take_under_one_and_a_half_gigabytes(tmp_path, fps):
    seconds, noise = 8, np.random.default_rng(0)
    picture, sound = (
        TrackWriter(tmp_path, name, PICTURE_BITS_A_SECOND) for name in ("camera-1", "sound-1")
    )
    for t in np.arange(0, seconds, 1 / fps):
        picture.add(Frame(t, noise.integers(0, 256, (270, 480, 3), np.uint8)))
    for t in np.arange(0, seconds, 0.025):
        sound.add(SoundBlock(t, noise.uniform(-1, 1, 400).astype(np.float32)))
    picture.close()
    sound.close()
    bytes_a_second = sum(path.stat().st_size for path in tmp_path.glob("*.mkv")) / seconds
    head_start = PICTURE_BITS_A_SECOND / 8 / seconds  # The encoder's buffer is spent once.
    assert 0.8e9 < (bytes_a_second - head_start) * 20 * 60 < 1.5e9


def test_a_film_keeps_real_times_across_a_change_of_size(tmp_path):
    film, times = TrackWriter(tmp_path, "camera-1", 10**6), [0.013, 0.05, 0.3, 2.0, 2.017]
    for t in times:
        film.add(Frame(t, np.zeros((49, 65, 3) if t < 1 else (64, 48, 3), np.uint8)))
    film.close()
    (track,) = open_recorded_media(tmp_path, pytest.fail)
    assert [frame.t for frame in track.frames()] == pytest.approx(times)


def test_a_part_that_a_crash_left_empty_is_passed_over(tmp_path, table):
    lay_out(tmp_path / "game", read_table(table))
    film = TrackWriter(tmp_path / "game", "camera-1", 10**6)
    film.add(Frame(0.0, np.zeros((48, 64, 3), np.uint8)))
    film.close()
    (tmp_path / "game" / "camera-1-part-2.mkv").touch()
    warnings = []
    assert len(open_recorded_media(tmp_path / "game", warnings.append)) == 1
    assert "part-2" in warnings[0]


def test_a_film_keeps_its_colours_and_says_how_they_are_stored(tmp_path):
    film, colour = TrackWriter(tmp_path, "camera-1", 10**6), (30, 60, 220)
    film.add(Frame(0.0, np.full((48, 64, 3), colour, np.uint8)))
    film.close()
    (track,) = open_recorded_media(tmp_path, pytest.fail)
    assert next(track.frames()).image[24, 32].tolist() == pytest.approx(colour, abs=4)
    with open_container(track.path) as container:
        assert next(container.decode()).colorspace == 6  # That is BT.601.
