import numpy as np
import pytest

from audio.samples import SAMPLE_RATE
from audio.thuds import ThudFinder
from referee.media.file import open_media


def sound_of(*times):
    rng, t = np.random.default_rng(0), np.arange(SAMPLE_RATE) / SAMPLE_RATE
    level = 0.001 + sum(0.2 * np.exp(-abs(t - each) / 0.008) * (t >= each) for each in times)
    return (level * rng.normal(size=len(t))).astype(np.float32)


def heard(sound, block=SAMPLE_RATE, start=0.0):
    finder, thuds = ThudFinder(), []
    for first in range(0, len(sound), block):
        settled = finder.settled
        found = finder.process(start + first / SAMPLE_RATE, sound[first : first + block])
        assert all(thud.t >= settled for thud in found)
        thuds += found
    return [thud.t for thud in thuds if thud.rise_db > 5]


@pytest.mark.parametrize("block", [7, 160, 1001, SAMPLE_RATE])
def test_thuds_are_timed_to_a_millisecond_in_blocks_of_any_size(block):
    times = [0.2003, 0.2231, 0.6]
    assert heard(sound_of(*times), block, 5.0) == pytest.approx(np.add(times, 5), abs=0.001)


def test_thuds_that_merge_are_one():
    assert heard(sound_of(0.3, 0.304)) == pytest.approx([0.3], abs=0.001)


@pytest.mark.parametrize("value", [0.0, np.nan, np.inf])
def test_silence_and_broken_samples_hold_none(value):
    assert heard(np.full(SAMPLE_RATE, value, np.float32)) == []


def test_a_gap_in_the_sound_is_no_thud():
    finder, sound = ThudFinder(), sound_of(0.5)
    thuds = finder.process(0, 0 * sound) + finder.process(3, sound)
    assert [thud.t for thud in thuds if thud.rise_db > 5] == pytest.approx([3.5], abs=0.001)


@pytest.mark.parametrize("table", ["blanket", "near-door", "near-wall", "wooden-desk"])
def test_a_real_slap_is_heard_just_before_its_peak(table, real_data):
    blocks = open_media(real_data / "audio" / "noise" / f"slap-{table}.flac").sound()
    sound = np.concatenate([block.samples for block in blocks])
    peak = abs(sound).argmax() / SAMPLE_RATE
    assert any(0 <= peak - t < 0.03 for t in heard(sound))
