"""These tests cover both engines' dictation, and what Whisper's does with expected words."""

import math
from pathlib import Path

import numpy as np
import pytest

from audio.backends.likeness import likeness
from audio.backends.vosk.engine import VoskEngine
from audio.backends.vosk.or_whisper import VoskOrWhisper
from audio.backends.whisper.dictation import WhisperDictation
from audio.backends.whisper.transcriber import Transcriber, WrittenWord
from audio.dictation.card_words import expected_words
from audio.dictation.choice import choose_dictation
from audio.lexicon import lexicon_for
from audio.samples import SAMPLE_RATE
from audio.speech import ExpectedWords, UnsupportedLanguage
from bench.common.real_samples import read_sound
from engine.taboo.cards import Card

FIXTURE = Path(__file__).parents[3] / "recordings" / "taboo-en" / "sound-1.mkv"


@pytest.fixture(scope="module")
def clue():
    """Returns the sound of "This is a place in the middle of town", from about 1 s on."""
    return read_sound(FIXTURE)[16 * SAMPLE_RATE : round(19.4 * SAMPLE_RATE)]


def expecting(*words, answers=()):
    return ExpectedWords(words, words.__contains__, answers)


def take_down(dictation, sound, expected, skipped_s=0.0):
    heard = []
    for start in range(0, len(sound), 800):
        dictation.add(sound[start : start + 800])
        if start < skipped_s * SAMPLE_RATE:
            dictation.skip()
        else:
            heard += [(start / SAMPLE_RATE, each) for each in dictation.listen(expected)]
    return heard + [(len(sound) / SAMPLE_RATE, w) for w in dictation.listen(expected, is_last=True)]


def words_of(heard):
    return [each.word for _, each in heard]


@pytest.fixture(params=["whisper", "vosk"])
def engine_and_talk(request, clue):
    if request.param == "whisper":
        return WhisperDictation(Transcriber("en")), clue
    vosk = VoskEngine(request.getfixturevalue("korean_folder"), "ko")
    talk = request.getfixturevalue("korean_speech").sound
    return vosk.take_dictation(), talk


def test_words_come_while_the_talk_goes_on_and_once_each(engine_and_talk):
    dictation, talk = engine_and_talk
    heard = take_down(dictation, talk, expecting())
    assert 3 <= len(heard) <= 14
    delays = [at - each.start for at, each in heard]
    assert min(delays) > 0
    assert np.median(delays) < 1
    assert heard[0][0] < heard[-1][1].start


def test_what_was_skipped_is_never_reported(engine_and_talk):
    dictation, talk = engine_and_talk
    heard = take_down(dictation, talk, expecting(), skipped_s=2.0)
    assert heard
    assert min(each.end for _, each in heard) > 1.9


def test_an_expected_word_is_not_heard_in_noise(engine_and_talk):
    noise = np.random.default_rng(0).normal(0, 0.05, 3 * SAMPLE_RATE).astype(np.float32)
    assert take_down(engine_and_talk[0], noise, expecting("winter", "치즈")) == []


def test_expecting_words_that_sound_alike_does_not_bring_them(clue):
    alike = ("plate", "police", "medal", "riddle", "tower", "gown")
    heard = words_of(take_down(WhisperDictation(Transcriber("en")), clue, expecting(*alike)))
    assert " ".join(heard) == "this is a place in the middle of town"


@pytest.mark.parametrize("gain", [0.02, 1.0])
def test_the_microphones_gain_does_not_matter(clue, gain):
    heard = take_down(WhisperDictation(Transcriber("en")), clue * np.float32(gain), expecting())
    assert {"place", "middle", "town"} <= set(words_of(heard))


class Written:
    """This transcript has spans of text, start, end and chance. `rivals` have chances by place."""

    tokens = ()

    def __init__(self, *spans, no_speech_chance=0.0, rivals=None):
        self.words = [WrittenWord(*span[:3], math.log((*span, 1.0)[3])) for span in spans]
        self.no_speech_chance, self._rivals = no_speech_chance, rivals or {}

    def log_chances(self, words, least):
        return {key: math.log(chance) for key, chance in self._rivals.items() if key[1] in words}

    def unheard_log_chances(self, words):
        return [-7.0] * len(words)


class Scripted:
    """It writes what `script` makes of a clip's length in seconds."""

    def __init__(self, script):
        self.script, self.seconds = script, []

    def transcribe(self, clip, draft=(), is_cut=False):
        self.seconds.append(len(clip) / SAMPLE_RATE)
        return self.script(self.seconds[-1])


@pytest.fixture
def told(clue):
    """Returns a function that gives the words that are told if Whisper follows a script."""

    def told(script, expected):
        sound = np.pad(clue, (0, SAMPLE_RATE // 2))
        return [each for _, each in take_down(WhisperDictation(Scripted(script)), sound, expected)]

    return told


def texts(heard):
    return [each.word for each in heard]


def test_the_start_of_a_word_is_not_taken_for_a_word(told):
    def script(seconds):
        return Written(("a", 0.3, 0.6), ("car" if seconds < 1.8 else "carrot", 0.6, seconds))

    assert texts(told(script, expecting("car"))) == ["a", "carrot"]


@pytest.mark.parametrize("expected", [expecting(), expecting("school")])
def test_a_repeat_that_takes_no_time_was_not_said(told, expected):
    def script(seconds):
        return Written(("school", 0.3, seconds), ("school", seconds, seconds))

    assert texts(told(script, expected)) == ["school"]


def test_a_word_that_whisper_adds_when_the_talk_trails_off_was_not_said(told):
    def script(seconds):
        return Written(("in", 0.3, 0.6), ("the", 0.6, seconds), ("winter", seconds, seconds))

    assert texts(told(script, expecting("winter"))) == ["in", "the"]


@pytest.mark.parametrize("expected", [expecting(), expecting("party")])
def test_a_word_whose_times_change_is_told_once(told, expected):
    def script(seconds):
        start = 0.5 + seconds / 5
        return Written(("a", 0.3, start), ("party", start, start + 0.3), ("now", start + 0.3, 3))

    assert texts(told(script, expected)) == ["a", "party", "now"]


def test_a_word_that_was_told_is_not_told_again_for_a_new_card(clue):
    spans = ("a", 0.3, 0.5), ("party", 0.5, 0.8), ("now", 0.8, 3)
    dictation = WhisperDictation(Scripted(lambda _: Written(*spans)))
    dictation.add(clue[: round(2.4 * SAMPLE_RATE)])
    assert texts(dictation.listen(expecting())) == ["a", "party"]
    heard = take_down(dictation, clue[round(2.4 * SAMPLE_RATE) :], expecting("party"))
    assert words_of(heard) == ["now"]


@pytest.mark.parametrize(("written_until_s", "is_sure"), [(1.3, False), (9, True)])
def test_a_word_that_later_looks_take_back_is_not_sure(told, written_until_s, is_sure):
    def script(seconds):
        middle = ("heart", 0.5, 0.8, 0.45) if seconds < written_until_s else ("art", 0.5, 0.8, 0.9)
        return Written(("the", 0.3, 0.5), middle, ("of", 0.8, 3))

    hearts = (each for each in told(script, expecting("heart")) if each.word == "heart")
    assert any(each.confidence >= 0.8 for each in hearts) == is_sure


@pytest.mark.parametrize(("chance", "low", "high"), [(0.95, 0.95, 1), (0.02, 0.25, 0.8)])
def test_confidence_follows_the_chance_of_a_word_written_or_not(told, chance, low, high):
    def script(_):
        spans = ("the", 0.3, 0.5), ("hard", 0.5, 0.8, 1 - chance), ("of", 0.8, 3)
        return Written(*spans, rivals={(1, "heart"): chance})

    heard = told(script, expecting("heart"))
    assert texts(heard) == ["the", "heart", "of"]
    assert low < heard[1].confidence < high


def test_a_word_that_was_written_in_pieces_takes_their_place(told):
    def script(_):
        spans = ("a", 0.3, 0.5), ("sand", 0.5, 0.8, 0.6), ("which", 0.8, 1.0), ("please", 1.0, 3)
        return Written(*spans, rivals={(1, "sandwich"): 0.3})

    assert texts(told(script, expecting("sandwich"))) == ["a", "sandwich", "please"]


def test_a_word_that_matters_as_it_is_written_is_left_to_the_word_rules(told):
    def script(_):
        spans = ("the", 0.3, 0.5), ("flour", 0.5, 0.8, 0.4), ("of", 0.8, 3)
        return Written(*spans, rivals={(1, "flower"): 0.35})

    expected = ExpectedWords(("flower",), {"flower", "flour"}.__contains__)
    assert texts(told(script, expected)) == ["the", "flour", "of"]


def test_a_word_that_sounds_like_one_in_a_phrase_of_the_card_matters():
    expected = expected_words(Card("space", ("black hole",)), lexicon_for("en"))
    assert [expected.matters(word) for word in ("hole", "whole", "home")] == [True, True, False]


def test_the_next_look_comes_sooner_when_a_word_that_matters_has_begun(clue):
    def looks(expected):
        transcriber = Scripted(lambda seconds: Written(("the", 0.3, 0.5), ("heart", 0.5, seconds)))
        take_down(WhisperDictation(transcriber), clue, expected)
        return len(transcriber.seconds)

    assert looks(expecting("heart")) > 1.3 * looks(expecting("lung"))


def confidence_of_snow(clue, seconds, more_words=0, answers=()):
    more = [("la", 0.8 + place / 20, 0.9 + place / 20) for place in range(more_words)]
    written = Written(("no", 0.3, 0.8, 0.9), *more, rivals={(0, "snow"): 0.01})
    sound = np.pad(clue[SAMPLE_RATE : round((1 + seconds) * SAMPLE_RATE)], SAMPLE_RATE // 2)
    dictation = WhisperDictation(Scripted(lambda _: written))
    heard = take_down(dictation, sound, expecting("snow", answers=answers))
    return max((each.confidence for _, each in heard if each.word == "snow"), default=0)


def test_the_answer_is_likelier_only_as_a_short_guess(clue):
    assert confidence_of_snow(clue, 0.9) < 0.5
    assert confidence_of_snow(clue, 0.9, answers=("snow",)) > 0.8
    assert confidence_of_snow(clue, 0.9, more_words=3, answers=("snow",)) < 0.8
    assert confidence_of_snow(clue, 2.2, answers=("snow",)) < 0.5


@pytest.mark.parametrize(("chance", "count"), [(0.1, 0), (0.9, 4)])
def test_a_sentence_that_whisper_invents_in_faint_sound_is_not_told(told, chance, count):
    def script(_):
        spans = ("i'm", 0.3, 0.5, chance), ("going", 0.5, 0.8, chance), ("to", 0.8, 1.0)
        return Written(*spans, ("go", 1.0, 3, chance), no_speech_chance=0.5)

    assert len(told(script, expecting("going"))) == count


@pytest.mark.parametrize(("noise_share", "is_noisy"), [(0.01, False), (0.8, True)])
def test_a_word_says_whether_the_background_was_loud(clue, noise_share, is_noisy):
    noise = np.random.default_rng(0).normal(0, noise_share * clue.std(), len(clue))
    dictation = WhisperDictation(Scripted(lambda _: Written(("place", 0.3, 0.9))))
    ((_, heard),) = take_down(dictation, clue + np.float32(noise), expecting())
    assert heard.noisy == is_noisy


def test_a_pause_that_passes_while_the_ear_is_busy_still_parts_two_voices(clue):
    phrase = clue[SAMPLE_RATE : 2 * SAMPLE_RATE]
    dictation = WhisperDictation(transcriber := Scripted(lambda _: Written()))
    dictation.add(np.concatenate([phrase, np.zeros(SAMPLE_RATE, np.float32), phrase]))
    dictation.listen(expecting())
    assert transcriber.seconds == pytest.approx([1.2, 1.2], abs=0.3)


def guitars_in_a_clue_and_a_guess(
    clue, guess, together, late_samples=0, pause_samples=9600, answers=()
):
    """Returns when each began. The clue runs from 0.5 to 1.5 s, and the guess for 1 s later on."""
    phrase, expected = clue[SAMPLE_RATE : 2 * SAMPLE_RATE], expecting("guitar", answers=answers)
    dictation = WhisperDictation(transcriber := Scripted(lambda _: Written()))
    heard = take_down(dictation, np.pad(phrase, (8000, pause_samples)), expected)
    transcriber.script = lambda seconds: Written(*(together if seconds > 1.7 else guess))
    heard += take_down(dictation, np.pad(phrase, (late_samples, SAMPLE_RATE)), expected)
    return [each.start for _, each in heard if each.word == "guitar"]


@pytest.mark.parametrize("late_samples", range(0, 800, 200))
def test_a_guess_is_not_moved_into_the_clue_before_it(clue, late_samples):
    guess, together = [("guitar", 0.5, 1.0)], [("guitar", 0.7, 1.1)]
    starts = guitars_in_a_clue_and_a_guess(clue, guess, together, late_samples)
    assert starts == pytest.approx([2.4], abs=0.2)


def test_a_quick_guess_that_whisper_leaves_out_is_heard_alone(clue):
    guess, together = [("guitar", 0.3, 1.0)], [("strings", 0.3, 1.0)]
    starts = guitars_in_a_clue_and_a_guess(clue, guess, together, pause_samples=4000)
    assert starts == pytest.approx([1.9], abs=0.2)


def test_a_quick_guess_that_whisper_garbles_beside_the_clue_is_heard_alone(clue):
    guess, together = [("guitar", 0.3, 1.0)], [("strings", 0.3, 1.0), ("attached", 1.6, 2.2)]
    starts = guitars_in_a_clue_and_a_guess(clue, guess, together, 0, 4000, answers=("guitar",))
    assert starts == pytest.approx([1.9], abs=0.2)


def test_a_slip_that_only_the_review_hears_is_not_taken_for_the_guess_beside_it(clue):
    guess, together = [("guitar", 0.5, 1.0)], [("guitar", 0.7, 1.1), ("guitar", 2.1, 2.6)]
    starts = guitars_in_a_clue_and_a_guess(clue, guess, together)
    assert starts == pytest.approx([2.4, 1.0], abs=0.2)


@pytest.mark.parametrize(
    ("guess", "together", "starts"),
    [
        ([], [("guitar", 1.0, 1.0), ("guitar", 2.1, 2.6)], [2.4]),
        ([], [("guitar", 1.0, 1.0)], []),
        ([("guitar", 0.3, 0.3), ("guitar", 0.6, 1.0)], [], [2.5]),
    ],
)
def test_a_copy_that_takes_no_time_is_nobodys_word(clue, guess, together, starts):
    assert guitars_in_a_clue_and_a_guess(clue, guess, together) == pytest.approx(starts, abs=0.2)


def test_whisper_listens_while_a_card_has_a_word_that_vosk_lacks(korean_folder, clue):
    def heard_with(word):
        vosk = VoskEngine(korean_folder, "ko")
        both = VoskOrWhisper(vosk.take_dictation(), WhisperDictation(Transcriber("en")))
        return words_of(take_down(both, clue, expecting(word)))

    assert "town" in heard_with("qwrtz")
    assert "town" not in heard_with("치즈")


def test_asking_for_a_vosk_that_is_not_here_falls_back_and_says_so():
    warnings = []
    assert choose_dictation("fi", "vosk", warnings.append).name == "whisper"
    assert "no Vosk model for 'fi'" in warnings[0]


@pytest.mark.parametrize("name", ["laugh-large", "babble"])
def test_no_word_is_told_in_real_laughter_or_babble(real_data, name):
    sound = read_sound(real_data / "audio" / "noise" / f"{name}.flac")[: 4 * SAMPLE_RATE]
    expected = expecting("thank", "think", "going")
    assert take_down(WhisperDictation(Transcriber("en")), sound, expected) == []


def test_an_unknown_language_is_named():
    with pytest.raises(UnsupportedLanguage, match="xx"):
        choose_dictation("xx", "auto", print)


@pytest.mark.parametrize(
    ("heard", "word", "other"),
    [("fone", "phone", "bone"), ("caçador", "cassador", "calçador"), ("nite", "knite", "kite")],
)
def test_likeness_goes_by_sound(heard, word, other):
    assert likeness(heard, word) == 1 > likeness(heard, other) > likeness(heard, "zebra")
