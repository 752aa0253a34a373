import numpy as np
import pytest

from referee.live.track_writer import TrackWriter
from referee.media.file import SoundBlock, open_media


def test_a_lost_block_does_not_shift_a_recordings_later_sound(tmp_path):
    film, times = TrackWriter(tmp_path, "sound-1", 1), np.delete(np.arange(0, 2, 0.025), 20)
    for t in times:
        film.add(SoundBlock(t, np.zeros(400, np.float32)))
    film.close()
    blocks = open_media(tmp_path / "sound-1.mkv", 0.0).sound()
    assert [block.t for block in blocks] == pytest.approx(times, abs=0.002)
