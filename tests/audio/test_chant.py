import json
from pathlib import Path

import numpy as np
import pytest

from audio.chant import SAMPLE_RATE, ChantListener, UnsupportedChant
from bench.speech import in_blocks, listen, measure_real_words
from referee.media import SoundBlock, open_media
from simulator.acts import CHANT

DEMO = Path(__file__).parents[2] / "recordings" / "demo"
SECONDS = 5.5


@pytest.fixture(scope="module")
def sound():
    blocks = open_media(DEMO / "camera-1.mkv", origin=0.0).sound()
    return np.concatenate([block.samples for block in blocks])[: round(SECONDS * SAMPLE_RATE)]


@pytest.fixture(scope="module")
def spoken():
    lines = map(json.loads, (DEMO / "truth.jsonl").read_text().splitlines())
    words = [line for line in lines if line["type"] == "word" and line["t"] < SECONDS]
    assert len(words) == 3
    return words


def assert_heard(heard, spoken, later_by=0.0):
    assert [word.word for word in heard] == [line["word"] for line in spoken]
    assert [word.t - later_by for word in heard] == pytest.approx(
        [line["t"] for line in spoken], abs=0.2
    )


@pytest.mark.parametrize("gain", [1, 0.1])
def test_words_are_heard_with_their_times_at_any_level(sound, spoken, gain):
    assert_heard(listen(in_blocks(gain * sound)), spoken)


def test_words_keep_the_inputs_clock_across_a_break(sound, spoken):
    silence = SoundBlock(0.0, np.zeros(SAMPLE_RATE, np.float32))
    assert_heard(listen([silence, SoundBlock(60.0, sound)]), spoken, later_by=60)


def test_no_word_comes_after_its_time_was_declared_settled(sound):
    listener, leads = ChantListener(CHANT), []
    for block in in_blocks(np.pad(sound, (0, 2 * SAMPLE_RATE))):
        settled = listener.settled
        leads += [word.t - settled for word in listener.process(block.t, block.samples)]
    assert min(leads) >= 0
    assert listener.settled > SECONDS


@pytest.mark.parametrize("level", [0.0, 0.3, np.nan])
def test_silence_noise_and_broken_samples_hold_no_word(level):
    noise = level * np.random.default_rng(0).standard_normal(3 * SAMPLE_RATE, np.float32)
    assert listen(in_blocks(noise)) == []


@pytest.mark.parametrize(("words", "language"), [(["taco", "7"], "en"), (CHANT, "klingon")])
def test_a_chant_that_cannot_be_heard_is_refused(words, language):
    with pytest.raises(UnsupportedChant, match="Cannot listen"):
        ChantListener(words, language)


def test_real_people_saying_cat(real_data):
    words = measure_real_words(real_data)
    assert (words.cats, words.others) == (80, 40)
    assert words.cats_heard >= 72
    assert words.others_heard <= 2
