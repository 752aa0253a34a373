"""Every speech engine must pass these tests, on six words in a language that it knows."""

from dataclasses import replace

import numpy as np
import pytest

from audio.backends.keywords.engine import WhisperEngine
from audio.backends.self_test.chant import SLOT_SECONDS, ChantTest
from audio.backends.vosk.engine import VoskEngine
from audio.samples import SAMPLE_RATE
from audio.speech import UnsupportedChant

WORD_STARTS_AT = 0.2


@pytest.fixture(scope="module", params=["whisper", "vosk"])
def candidate(request):
    if request.param == "vosk":
        folder, spoken = map(request.getfixturevalue, ("korean_folder", "korean_speech"))
        return VoskEngine(folder, "ko"), spoken
    spoken = ChantTest.bundled("en")
    slots = np.split(spoken.sound, len(spoken.slots))
    said = [(sound, word) for sound, word in zip(slots, spoken.slots, strict=True) if word][:6]
    sounds, words = zip(*said, strict=True)
    return WhisperEngine(), replace(spoken, sound=np.concatenate(sounds), slots=words)


def listener_of(candidate, without=None):
    engine, spoken = candidate
    return engine.listen(sorted(set(spoken.slots) - {without}), spoken.language)


def hear(listener, sound, block=1600):
    heard = []
    for start in range(0, len(sound), block):
        settled = listener.settled
        new = listener.add(sound[start : start + block])
        assert all(word.start >= settled for word in new)
        assert settled <= listener.settled <= (start + block) / SAMPLE_RATE
        heard += new
    return [each for each in heard + listener.finish() if each.word]


@pytest.mark.parametrize(("gain", "block"), [(1, 1600), (0.1, 157), (2, 10**6)])
def test_each_word_is_heard_once_in_its_place_at_any_level_and_block(candidate, gain, block):
    _, spoken = candidate
    heard = hear(listener_of(candidate), gain * spoken.sound, block)
    assert tuple(each.word for each in heard) == spoken.slots
    starts = WORD_STARTS_AT + SLOT_SECONDS * np.arange(len(heard))
    assert [each.start for each in heard] == pytest.approx(starts, abs=0.2)
    assert all(0.15 < each.end - each.start < 0.9 and 0 < each.confidence <= 1 for each in heard)


def test_only_the_words_asked_for_are_reported(candidate):
    _, spoken = candidate
    heard = hear(listener_of(candidate, without=spoken.slots[0]), spoken.sound)
    assert {each.word for each in heard} == set(spoken.slots) - {spoken.slots[0]}


def test_a_word_is_known_before_the_sound_goes_on(candidate):
    _, spoken = candidate
    listener = listener_of(candidate)
    heard = listener.add(spoken.sound[: round((SLOT_SECONDS + WORD_STARTS_AT) * SAMPLE_RATE)])
    assert [each.word for each in heard] == [spoken.slots[0]]


def test_the_last_word_is_not_lost_when_the_sound_stops(candidate):
    _, spoken = candidate
    (first, *_) = hear(listener_of(candidate), spoken.sound[: round(SLOT_SECONDS * SAMPLE_RATE)])
    listener = listener_of(candidate)
    listener.hurry()
    heard = hear(listener, spoken.sound[: round((first.end + 0.05) * SAMPLE_RATE)])
    assert [each.word for each in heard] == [first.word]


@pytest.mark.parametrize("level", [0.0, 0.3])
def test_silence_and_noise_hold_no_word_and_keep_nobody_waiting(candidate, level):
    noise = level * np.random.default_rng(0).standard_normal(3 * SAMPLE_RATE, np.float32)
    listener = listener_of(candidate)
    assert not any(each.word for each in listener.add(noise))
    assert listener.settled > 2.5


def test_a_chant_that_it_cannot_hear_is_refused(candidate):
    with pytest.raises(UnsupportedChant, match="Cannot listen"):
        candidate[0].listen(["nuqneh", "qapla"], "klingon")
