import json

import numpy as np
import pytest
from scipy import signal

from audio.chant.listener import ChantListener
from audio.cues import CUES, cue_samples
from audio.samples import SAMPLE_RATE
from audio.thuds import ThudFinder
from engine.events import Word
from engine.tacocat import EDITIONS
from referee.media.file import open_media
from tests.referee.live.running import DEMO, DEMO_FILM


def in_a_room(sound, seed):
    """Returns the sound as from a small loudspeaker that is turned up too far."""
    rng, t = np.random.default_rng(seed), np.arange(SAMPLE_RATE // 2) / SAMPLE_RATE
    echo = 0.02 * rng.normal(size=len(t)) * np.exp(-t / 0.06)
    echo[0] = 1
    wet = signal.oaconvolve(np.tanh(1.5 * sound + 0.2 * sound**2), echo)
    return wet + 0.002 * rng.normal(size=len(wet))


def all_cues():
    return np.concatenate([np.pad(cue_samples(name, SAMPLE_RATE), (0, 8000)) for name in CUES])


def demo_sound(seconds):
    sound = np.concatenate([block.samples for block in open_media(DEMO_FILM).sound()])
    return sound[: round(seconds * SAMPLE_RATE)]


def words_in(sound):
    listener = ChantListener(EDITIONS["classic"].chant)
    heard = listener.process(0, sound.astype(np.float32)) + listener.finish()
    return [each.word for each in heard if isinstance(each, Word)]


@pytest.mark.parametrize("level", [0.05, 0.6])
def test_no_cue_is_a_word_even_in_the_middle_of_the_chant(level):
    sound = np.concatenate([demo_sound(3.2), level * in_a_room(all_cues(), 1)])
    assert words_in(sound) == ["taco", "cat"]


@pytest.mark.parametrize("level", [0.05, 0.6])
def test_no_cue_is_a_thud(level):
    sound = np.pad(all_cues(), (8000, 0))
    thuds = ThudFinder().process(0, (level * in_a_room(sound, 2)).astype(np.float32))
    assert [thud for thud in thuds if thud.rise_db > 8] == []


def test_words_are_heard_over_the_cue_that_play_goes_on_through():
    sound, cue = demo_sound(4.0), 0.1 * in_a_room(cue_samples("suggestion", SAMPLE_RATE), 3)
    truth = map(json.loads, (DEMO / "truth.jsonl").read_text().splitlines())
    spoken = [each for each in truth if each["type"] == "word" and each["t"] < 4]
    for word in spoken:
        under = sound[round(word["t"] * SAMPLE_RATE) :][: len(cue)]
        under += cue[: len(under)].astype(np.float32)
    assert words_in(sound) == [word["word"] for word in spoken]
