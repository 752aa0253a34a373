"""These tests cover both engines' dictation, and what Whisper's does with expected words."""

from pathlib import Path

import numpy as np
import pytest

from audio.backends.likeness import likeness
from audio.backends.vosk.engine import VoskEngine
from audio.backends.vosk.or_whisper import VoskOrWhisper
from audio.backends.whisper.dictation import WhisperDictation
from audio.backends.whisper.near_misses import NearMiss, chance_of, near_misses
from audio.backends.whisper.transcriber import Transcriber, Transcript, WrittenWord, _without_loops
from audio.dictation.choice import choose_dictation
from audio.samples import SAMPLE_RATE
from audio.speech import ExpectedWords, UnsupportedLanguage
from bench.common.real_samples import read_sound

FIXTURE = Path(__file__).parents[3] / "recordings" / "taboo-en" / "sound-1.mkv"


@pytest.fixture(scope="module")
def clue():
    """Returns the sound of "This is a place in the middle of town", from about 1 s on."""
    return read_sound(FIXTURE)[16 * SAMPLE_RATE : round(19.4 * SAMPLE_RATE)]


def expecting(*words):
    return ExpectedWords(words, words.__contains__, lambda word: True)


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


class CutsWordsShort:
    """It hears "car" until all of "carrot" is in the clip."""

    def transcribe(self, clip):
        seconds = len(clip) / SAMPLE_RATE
        last = WrittenWord("car" if seconds < 1.8 else "carrot", 0.6, seconds, 0.0, slice(1, 2))
        return Transcript((WrittenWord("a", 0.3, 0.6, 0.0, slice(0, 1)), last), (1, 2), 0.0, None)


def test_the_start_of_a_word_is_not_taken_for_a_word(clue):
    heard = take_down(WhisperDictation(CutsWordsShort()), clue, expecting("car"))
    assert words_of(heard) == ["a", "carrot"]


class WritesTwice:
    def transcribe(self, clip):
        end = len(clip) / SAMPLE_RATE
        words = [WrittenWord("school", start, end, 0.0, slice(0, 1)) for start in (0.3, end)]
        return Transcript(tuple(words), (1, 1), 0.0, None)


def test_a_repeat_that_takes_no_time_was_not_said(clue):
    assert words_of(take_down(WhisperDictation(WritesTwice()), clue, expecting())) == ["school"]


class TimesItsClips:
    def __init__(self):
        self.seconds = []

    def transcribe(self, clip):
        self.seconds.append(len(clip) / SAMPLE_RATE)
        return Transcript((), (), 0.0, None)


def test_a_pause_that_passes_while_the_ear_is_busy_still_parts_two_voices(clue):
    phrase = clue[SAMPLE_RATE : 2 * SAMPLE_RATE]
    dictation = WhisperDictation(transcriber := TimesItsClips())
    dictation.add(np.concatenate([phrase, np.zeros(SAMPLE_RATE, np.float32), phrase]))
    dictation.listen(expecting())
    assert transcriber.seconds == pytest.approx([1.2, 1.2], abs=0.3)


class LosesItsTime:
    """At first it loops, and gives "party" no time at all."""

    def transcribe(self, clip):
        is_early = len(clip) < 1.8 * SAMPLE_RATE
        spans = [("a", 0.3, 0.5), ("party", 0.5, 0.5 if is_early else 0.9)]
        spans += [("a", 0.5, 0.5)] * is_early
        return Transcript(
            tuple(WrittenWord(*span, 0.0, slice(0, 1)) for span in spans), (), 0.0, None
        )


def test_a_word_whose_times_change_is_told_once(clue):
    assert words_of(take_down(WhisperDictation(LosesItsTime()), clue, expecting())) == [
        "a",
        "party",
    ]


class Scripted:
    """It writes `alone` for a clip of one phrase, and `together` for a clip of both."""

    def __init__(self, together=()):
        self.alone, self.together = (), together

    def transcribe(self, clip):
        spans = self.together if len(clip) > 2.2 * SAMPLE_RATE else self.alone
        return Transcript(
            tuple(WrittenWord(*span, 0.0, slice(0, 1)) for span in spans), (), 0.0, None
        )


def guitars_in_a_clue_and_a_guess(clue, guess, together, late_samples=0):
    """Returns when each began. The clue runs from 0.5 to 1.5 s, and the guess from 2.1 to 3.1 s."""
    phrase, expected = clue[SAMPLE_RATE : 2 * SAMPLE_RATE], expecting("guitar")
    dictation = WhisperDictation(transcriber := Scripted(together))
    heard = take_down(dictation, np.pad(phrase, (8000, 9600)), expected)
    transcriber.alone = guess
    heard += take_down(dictation, np.pad(phrase, (late_samples, SAMPLE_RATE)), expected)
    return [each.start for _, each in heard if each.word == "guitar"]


@pytest.mark.parametrize("late_samples", range(0, 800, 200))
def test_a_guess_is_not_moved_into_the_clue_before_it(clue, late_samples):
    guess, together = [("guitar", 0.5, 1.0)], [("guitar", 0.7, 1.1)]
    starts = guitars_in_a_clue_and_a_guess(clue, guess, together, late_samples)
    assert starts == pytest.approx([2.4], abs=0.2)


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


def test_a_misspelt_word_is_found_and_the_sound_decides(clue):
    transcriber = Transcriber("en")
    right = transcriber.transcribe(clue)
    place = [word.text for word in right.words].index("middle")
    chances = {
        word: chance_of(
            NearMiss(word, range(place, place + 1), 0.75), right, transcriber, expecting()
        )
        for word in ("middle", "muddle")
    }
    assert chances["middle"] > 0.95
    assert chances["muddle"] < 0.5
    texts = ("a", "sand", "which", "please")
    words = tuple(
        WrittenWord(text, n, n + 1, -1.0, slice(n, n + 1)) for n, text in enumerate(texts)
    )
    (miss,) = near_misses(Transcript(words, (), 0.0, None), expecting("sandwich", "volcano"))
    assert (miss.word, miss.places) == ("sandwich", range(1, 3))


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


def test_an_unknown_language_is_named():
    with pytest.raises(UnsupportedLanguage, match="xx"):
        choose_dictation("xx", "auto", print)


@pytest.mark.parametrize(
    ("tokens", "kept"),
    [
        ((1, 2, 2, 2, 2), (1, 2)),
        ((1, 2, 3, 2, 3, 2, 3, 2), (1, 2, 3)),
        ((1, 2, 2, 3), (1, 2, 2, 3)),
    ],
)
def test_a_transcript_ends_where_it_begins_to_loop(tokens, kept):
    assert _without_loops(tokens) == kept


@pytest.mark.parametrize(
    ("heard", "word", "other"),
    [("fone", "phone", "bone"), ("caçador", "cassador", "calçador"), ("nite", "knite", "kite")],
)
def test_likeness_goes_by_sound(heard, word, other):
    assert likeness(heard, word) == 1 > likeness(heard, other) > likeness(heard, "zebra")
