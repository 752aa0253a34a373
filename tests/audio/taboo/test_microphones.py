"""These tests check how several microphones become one sound, with bursts of noise for talk."""

import numpy as np
import pytest

from audio.dictation.microphones import PLACES, MicrophoneMixer
from audio.samples import SAMPLE_RATE

SECONDS, BLOCK = 12, 800


def talk(seed, start, end):
    rng = np.random.default_rng(seed)
    syllables = np.repeat(rng.random(SECONDS * 10) ** 3, SAMPLE_RATE // 10)
    t = np.arange(len(syllables)) / SAMPLE_RATE
    return 0.1 * rng.normal(size=len(t)) * syllables * (start <= t) * (t < end)


SPEAKER, GUESSER = talk(1, 1, 9), talk(2, 10, 11)
HISS = np.random.default_rng(0).normal(0, 0.001, (2, len(SPEAKER)))
PHONE, LAPTOP = SPEAKER + GUESSER / 8 + HISS[0], SPEAKER / 4 + GUESSER / 4 + HISS[1]


def mixed(phone=PHONE, laptop=LAPTOP, away=lambda t: False):
    mixer, blocks = MicrophoneMixer(PLACES), []
    for at in range(0, len(laptop), BLOCK):
        t = at / SAMPLE_RATE
        for number, track in [(0, phone), (1, laptop)][away(t) :]:
            blocks += mixer.add(t, track[at : at + BLOCK].astype(np.float32), number)
    blocks += mixer.finish()
    return mixer, [t for t, _ in blocks], np.concatenate([each for _, each in blocks])


def fit(sound, track, start, end):
    span = slice(round(start * SAMPLE_RATE), round(end * SAMPLE_RATE))
    return np.corrcoef(sound[span], track[span])[0, 1]


@pytest.mark.parametrize("gain", [1, 0.05])
def test_each_talker_is_passed_on_from_the_nearer_microphone_whatever_its_gain(gain):
    mixer, _, sound = mixed(phone=PHONE * gain)
    assert min(fit(sound, PHONE, 3, 9), fit(sound, LAPTOP, 10.3, 11)) > 0.999
    assert mixer.lead_db(7, 8) - mixer.lead_db(10, 11) == pytest.approx(18, abs=1.5)
    assert mixer.lead_db(10, 11) < 0 < mixer.lead_db(7, 8)


@pytest.mark.parametrize("late_s", [-0.2, 0.26])
def test_a_microphones_fixed_delay_is_found(late_s):
    mixer, *_ = mixed(laptop=np.roll(LAPTOP, round(late_s * SAMPLE_RATE)))
    leads = [mixer.lead_db(t, t + 0.1) for t in np.arange(6, 8.5, 0.1)]
    assert np.median(np.abs(np.array(leads) - 12)) < 0.5


def test_no_sound_is_lost_while_a_microphone_is_away():
    mixer, times, sound = mixed(away=lambda t: 4 <= t < 7)
    assert np.diff(times) == pytest.approx(0.02)
    assert len(sound) == pytest.approx(len(LAPTOP), abs=BLOCK)
    assert fit(sound, LAPTOP, 4.1, 7) > 0.999
    assert (mixer.lead_db(5, 6), mixer.lead_db(7.5, 8.5)) == (None, pytest.approx(12, abs=1))


def test_a_muted_microphone_does_not_mean_that_the_speaker_is_silent():
    mixer, _, sound = mixed(phone=PHONE * (np.arange(len(PHONE)) < 5 * SAMPLE_RATE))
    assert mixer.lead_db(6, 8) is None
    assert fit(sound, LAPTOP, 6, 9) > 0.999


@pytest.mark.parametrize("phone", [0 * PHONE, SPEAKER + HISS[0] / 300], ids=["muted", "gated"])
def test_a_microphone_with_no_background_does_not_turn_the_other_down(phone):
    *_, sound = mixed(phone=phone)
    guess = slice(round(10.3 * SAMPLE_RATE), 11 * SAMPLE_RATE)
    assert sound[guess].std() == pytest.approx(LAPTOP[guess].std(), rel=0.01)


@pytest.mark.parametrize(
    ("phone", "places"),
    [(PHONE * (np.arange(len(PHONE)) < 9 * SAMPLE_RATE), {"room"}), (talk(1, 4, 9), set(PLACES))],
    ids=["muted", "gated"],
)
def test_a_microphone_that_is_muted_has_dropped_out_and_a_gated_one_has_not(phone, places):
    assert mixed(phone=phone)[0].live_places == places
