import json
from pathlib import Path

import numpy as np
import pytest

from audio.backends.keywords import network
from audio.backends.keywords.engine import WhisperEngine
from audio.backends.self_test.chant import ChantTest
from audio.chant.listener import ChantListener
from audio.cues import CUES, cue_samples
from audio.samples import SAMPLE_RATE
from audio.speech import UnsupportedChant
from bench.chant import trials as bench
from bench.chant.real_speech import measure_real_words
from engine.events import Din, Word
from referee.media.file import SoundBlock, open_media
from simulator.scripts.acts import CHANT
from simulator.sound import noises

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


def in_blocks(sound, size=SAMPLE_RATE // 10):
    return [SoundBlock(at / SAMPLE_RATE, sound[at:][:size]) for at in range(0, len(sound), size)]


def listen(blocks, kind=Word):
    listener = ChantListener(CHANT)
    heard = [word for block in blocks for word in listener.process(block.t, block.samples)]
    return [each for each in heard + listener.finish() if isinstance(each, kind)]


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


@pytest.mark.parametrize(("words", "language"), [(["taco", "7"], "en"), (["a", "b"], "klingon")])
def test_a_chant_that_cannot_be_heard_is_refused(words, language):
    with pytest.raises(UnsupportedChant, match="Cannot listen"):
        ChantListener(words, language)


def test_a_quiet_table_costs_no_looks_and_holds_up_no_ruling(monkeypatch):
    listener, looks, look_at = ChantListener(CHANT), [], network.look_at
    monkeypatch.setattr(network, "look_at", lambda window: looks.append(1) or look_at(window))
    hiss = np.random.default_rng(0).normal(0, 0.002, 6 * SAMPLE_RATE).astype(np.float32)
    listener.process(0.0, hiss[: 3 * SAMPLE_RATE])
    looks.clear()
    assert listener.process(3.0, hiss[3 * SAMPLE_RATE :]) == []
    assert looks == []
    assert listener.settled == pytest.approx(5.84)


def test_a_pause_is_silent_but_a_word_under_a_roar_is_a_din(sound, spoken):
    before_the_race = sound[: round((spoken[2]["t"] + 0.55) * SAMPLE_RATE)]
    assert listen(in_blocks(before_the_race), Din) == []
    start, roared = spoken[2]["t"], sound.copy()
    roar = np.random.default_rng(0).normal(0, 4 * np.abs(sound).max(), round(0.8 * SAMPLE_RATE))
    noises.mix_in(roared, roar, round((start - 0.1) * SAMPLE_RATE))
    assert_heard(listen(in_blocks(roared)), spoken[:2])
    assert listen(in_blocks(roared), Din)[0].t == pytest.approx(start, abs=0.3)


@pytest.mark.parametrize(("down_db", "confidences"), [(0, [True]), (14, [False]), (24, [])])
def test_a_faint_word_is_doubted_and_a_fainter_one_is_the_next_tables(down_db, confidences):
    spoken = ChantTest.bundled("en")
    word = np.split(spoken.sound, len(spoken.slots))[spoken.slots.index("pizza")]
    heard = listen(in_blocks(np.concatenate([word, word, word * noises.gain(-down_db)])))
    assert [each.confidence > 0.5 for each in heard] == [True, True, *confidences]


def test_music_laughter_and_the_referees_own_sounds_hold_no_word():
    rng = np.random.default_rng(7)
    sounds = [noises.music(rng, 4 * SAMPLE_RATE, SAMPLE_RATE)]
    sounds += [make(rng, SAMPLE_RATE) for make in (noises.laugh, noises.knocks) * 2]
    sounds += [cue_samples(name, SAMPLE_RATE) for name in CUES]
    track = np.concatenate([np.pad(0.05 * each / noises.rms(each), 2000) for each in sounds])
    assert listen(in_blocks(track)) == []


@pytest.mark.parametrize("language", ["en", "pt", "de"])
def test_each_shipped_chant_is_heard_in_its_bundled_speech(language):
    assert ChantTest.bundled(language).score(WhisperEngine()) >= 0.9


def test_a_loud_table_is_heard_and_judged(real_data, monkeypatch):
    monkeypatch.setattr(bench, "GAME_SECONDS", 45.0)
    result = bench.measure(bench.ChantConditions(setting=bench.loud(real_data), takes=(0,)), [3])
    assert result.words.right >= 0.9 * result.words.said > 20
    assert result.with_camera.caught == result.with_camera.wrong_words > 0
    assert result.with_camera.false == result.with_camera.false_silences == 0


def test_real_people_saying_cat(real_data):
    words = measure_real_words(real_data, every=4)
    assert (words.cats, words.others) == (20, 10)
    assert words.cats_heard >= 19
    assert words.others_heard == 0
