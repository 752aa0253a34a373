"""These tests check nearness, and what the placer learns from."""

from dataclasses import replace

import numpy as np
import pytest

from audio.dictation.nearness import Nearness, nearness
from audio.dictation.placing import VoicePlacer
from audio.dictation.traits import VoiceTraits
from audio.dictation.voice_print import unit_vector
from audio.samples import SAMPLE_RATE
from bench.common.real_samples import read_sound
from tests.audio.taboo.test_dictation import FIXTURE


def voice(seed, direct_db, level_db, pitch):
    voice_print = unit_vector(np.random.default_rng(seed).random(256) ** 3)
    near = Nearness(direct_db, 2.0)
    return VoiceTraits(voice_print, voice_print, level_db, pitch, near, near, 0.4, 0.4, 0.8)


SPEAKER, GUESSER = voice(1, 4.0, -25.0, 7.0), voice(2, -4.0, -25.0, 7.6)


def sentence(word, count):
    return [word, *[replace(word, gap_s=0.0, phrase_s=1.0)] * (count - 1)]


def sides(*sentences):
    placer = VoicePlacer()
    return [[placer.place(word) > 0 for word in each][-1] for each in sentences]


def test_a_far_voice_stays_far_however_loud():
    game = read_sound(FIXTURE).astype(np.float32)
    clue, guess = (
        game[round(a * SAMPLE_RATE) : round(b * SAMPLE_RATE)] for a, b in [(17, 18), (19.5, 21)]
    )
    assert nearness(clue).direct_db > nearness(guess).direct_db + 3
    assert nearness(10 * guess).direct_db == pytest.approx(nearness(guess).direct_db, abs=0.1)


def test_a_guesser_who_shouts_or_holds_forth_is_still_a_guesser():
    shout = [replace(GUESSER, level_db=-19.0)]
    heard = sides(sentence(SPEAKER, 4), shout, sentence(GUESSER, 12), [SPEAKER])
    assert heard == [True, False, False, True]


def test_whoever_only_calls_go_is_not_the_speaker():
    assert sides([GUESSER], sentence(SPEAKER, 6), [GUESSER], [SPEAKER])[1:] == [True, False, True]
