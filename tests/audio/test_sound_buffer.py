import numpy as np
import pytest

from audio.samples import SAMPLE_RATE
from audio.sound_buffer import Framer, SoundBuffer


def test_a_buffer_gives_silence_for_what_it_does_not_hold():
    buffer = SoundBuffer(1.0)
    for second in range(1, 6):
        buffer.add(np.full(SAMPLE_RATE, second, np.float32))
    clip = buffer.between(-1.0, 6.0)
    assert clip[SAMPLE_RATE // 2 :: SAMPLE_RATE][[0, 1, 5, 6]].tolist() == [0, 0, 5, 0]


def test_a_block_that_is_longer_than_the_buffer_can_be_read_whole():
    buffer = SoundBuffer(1.0)
    buffer.add(np.ones(5 * SAMPLE_RATE, np.float32))
    assert buffer.between(0.0, 5.0).all()


@pytest.mark.parametrize("blocks", [1, 2, 9, 20])
def test_frames_are_the_same_in_whatever_blocks_the_sound_arrives(blocks):
    framer, sound = Framer(4, 3, silence_before=2), np.arange(1, 10, dtype=np.float32)
    frames = [list(each) for block in np.array_split(sound, blocks) for each in framer.cut(block)]
    assert frames == [[0, 0, 1, 2], [2, 3, 4, 5], [5, 6, 7, 8]]
