"""These tests check voices, noises and the clock on the English fixture's sound."""

import numpy as np
import pytest

from audio.cues import CUES, cue_samples
from audio.dictation.choice import choose_dictation
from audio.dictation.ear import TurnFocus, TurnListener
from audio.dictation.microphones import PLACES
from audio.dictation.noises import is_imitation
from audio.dictation.voices.nearness import nearness
from audio.lexicon import lexicon_for
from audio.samples import SAMPLE_RATE
from bench.common.real_samples import read_sound
from engine.taboo.cards import Card
from engine.taboo.events import Noise, Said
from simulator.sound.noises import hum
from tests.audio.taboo.test_dictation import FIXTURE
from training.sound.acoustics import in_room

LIBRARY = TurnFocus(1, "Cleo", Card("library", ("book", "read", "quiet")))


@pytest.fixture(scope="module")
def game():
    return read_sound(FIXTURE)


def part(sound, start, end):
    return sound[round(start * SAMPLE_RATE) : round(end * SAMPLE_RATE)]


def new_ear(voices=None):
    return TurnListener(choose_dictation("en", "whisper", print), lexicon_for("en"), voices or {})


def hear(ear, sound, t=0.0, focus=LIBRARY):
    found = []
    for start in range(0, len(sound), 1600):
        ear.add(t + start / SAMPLE_RATE, sound[start : start + 1600])
        found += ear.listen(focus)
    return found


def voices_of(found):
    return {each.word: each.voice for each in found if isinstance(each, Said)}


def test_the_opener_is_the_speaker_and_the_guessers_are_not(game):
    voices = voices_of(hear(new_ear(), part(game, 16, 25)))
    assert [voices[word] for word in ("town", "school", "book", "quiet")] == [
        *("speaker", "other", "other", "speaker")
    ]


def test_an_enrolled_speaker_need_not_open_the_turn(game):
    enrolled = {"Cleo": [part(game, 16, 19.3)], "Ben": [part(game, 32, 35)]}
    voices = voices_of(hear(new_ear(enrolled), part(game, 19.4, 25)))
    assert voices["school"] != "speaker"
    assert voices["quiet"] == "speaker"


def test_words_keep_their_times_after_a_break_in_the_sound(game):
    ear = new_ear()
    hear(ear, part(game, 14, 15), t=3.0)
    found = hear(ear, part(game, 16, 19.4), t=100.0) + ear.finish()
    (town,) = [each for each in found if each.word == "town"]
    assert town.t == pytest.approx(102.2, abs=0.25)


def test_a_word_just_before_a_pause_is_still_told_and_only_once(game):
    ear = new_ear()
    assert "town" not in voices_of(hear(ear, part(game, 16, 18.7)))
    assert voices_of(ear.listen(None))["town"] == "speaker"
    assert "town" not in voices_of(hear(ear, part(game, 18.7, 19.4)) + ear.finish())


def test_the_speaker_does_not_become_a_guesser_when_their_microphone_drops_out(game):
    ear = TurnListener(choose_dictation("en", "whisper", print), lexicon_for("en"), {}, PLACES)
    near, found = part(game, 16, 25), []
    far = 0.2 * in_room(near, 0.3, 0.0, np.random.default_rng(0))
    far += np.random.default_rng(1).normal(0, part(game, 12, 14).std(), len(far))
    for start in range(0, len(near), 1600):
        for number, track in [(0, near), (1, far)][start > 3.4 * SAMPLE_RATE :]:
            ear.add(start / SAMPLE_RATE, track[start : start + 1600], number)
        found += ear.listen(LIBRARY)
    voices = voices_of(found + ear.finish())
    assert voices["town"] == "speaker"
    assert voices["book"] != "speaker"
    assert voices["quiet"] != "other"


def test_a_far_voice_stays_far_however_loud(game):
    clue, guess = (part(game, *span).astype(np.float32) for span in [(17, 18), (19.5, 21)])
    assert nearness(clue) > nearness(guess) + 3
    assert nearness(10 * guess) == pytest.approx(nearness(guess), abs=0.1)


def test_nothing_is_heard_between_turns(game):
    ear = new_ear()
    assert hear(ear, part(game, 16, 19.4), focus=None) + ear.finish() == []


def test_humming_is_one_noise_and_talk_is_none(game):
    tune = 0.05 * hum(np.random.default_rng(0), 3.0, SAMPLE_RATE)
    quiet = np.tile(part(game, 12, 14), 3)
    quiet[SAMPLE_RATE : SAMPLE_RATE + len(tune)] += tune
    found = hear(new_ear(), np.concatenate([part(game, 16, 19.4), quiet]))
    assert [each.t for each in found if isinstance(each, Noise)] == [pytest.approx(4.4, abs=0.3)]


def test_the_referees_own_sounds_are_neither_words_nor_noises(game):
    quiet = part(game, 12, 12.4)
    cues = [each for name in CUES for each in (quiet, 0.3 * cue_samples(name, SAMPLE_RATE))]
    ear = new_ear()
    assert hear(ear, np.concatenate([*cues, quiet])) + ear.finish() == []


@pytest.mark.parametrize("said", ["a woof", "the meow", "faz miau", "au au", "la la", "it vroooom"])
def test_a_written_sound_is_an_imitation(said):
    assert is_imitation(*said.split()[::-1])


@pytest.mark.parametrize("said", ["a roof", "the moon", "lá na", "hmm hmm", "ha ha", "very very"])
def test_a_word_or_a_hesitation_is_none(said):
    assert not is_imitation(*said.split()[::-1])
