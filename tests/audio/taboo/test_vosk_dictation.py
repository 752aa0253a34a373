"""A scripted recogniser stands for Vosk here. Each sample of the sound holds its own time."""

import json
from types import SimpleNamespace

import numpy as np
import pytest

from audio.backends.vosk import dictation as vosk_dictation
from audio.backends.vosk.decoding import VoskDecoding
from audio.backends.vosk.or_whisper import VoskOrWhisper
from audio.loudness import Loudness
from audio.samples import SAMPLE_RATE
from audio.speech import ExpectedWords, HeardWord
from audio.thresholds.dictation import NOISY_DB

FULL_SCALE_SECONDS = 10
BLOCK = SAMPLE_RATE // 20
FILLERS = [(f"word{n}", 0.5 + 0.3 * n, 0.8 + 0.3 * n, 1.0) for n in range(16)]


class ScriptedRecogniser:
    """Like Vosk, it times words by all that it was given, and takes half a word for a word."""

    def __init__(self, script):
        self.script, self.times, self.before = script, np.zeros(0), 0.0

    def AcceptWaveform(self, pcm):
        times = np.frombuffer(pcm, "<i2") / 32767 * FULL_SCALE_SECONDS
        self.times = np.concatenate([self.times, times])

    def words(self):
        last = self.times[-1]
        first = last - len(self.times) / SAMPLE_RATE
        for word, start, end, conf in self.script(first):
            if start > first - 0.01 and start + 0.1 < last:
                span = (self.before + t - first for t in (start, min(end, last)))
                text = word if end <= last else word[:3]
                yield dict(zip(("word", "start", "end", "conf"), (text, *span, conf), strict=True))

    def PartialResult(self):
        return json.dumps({"partial": " ".join(each["word"] for each in self.words())})

    def FinalResult(self):
        result = list(self.words())
        self.before, self.times = self.before + len(self.times) / SAMPLE_RATE, np.zeros(0)
        return json.dumps({"result": result})


def expecting(*words):
    return ExpectedWords(words, words.__contains__)


@pytest.fixture
def take_down(monkeypatch):
    def run(words, expected, again=None, talk=None, above_background_db=40):
        """Returns each word with when it came. A decoding that starts early hears `again`."""
        talk, runs, heard = talk or (words[0][1], words[-1][2]), [], []
        finder = SimpleNamespace(add=lambda _: None, runs=runs)
        monkeypatch.setattr(vosk_dictation, "TalkFinder", lambda: finder)
        monkeypatch.setattr(Loudness, "above_background_db", lambda *_: above_background_db)
        recogniser = ScriptedRecogniser(
            lambda first: words if again is None or first > talk[0] - 0.35 else again
        )
        dictation = vosk_dictation.VoskDictation(VoskDecoding(recogniser), bool)
        for start in range(0, 7 * SAMPLE_RATE, BLOCK):
            times = np.arange(start, start + BLOCK) / SAMPLE_RATE
            now = times[-1]
            runs[:] = [(talk[0], min(talk[1], now))] * bool(now > talk[0])
            dictation.add((times / FULL_SCALE_SECONDS).astype(np.float32))
            heard += [(now, each) for each in dictation.listen(expected)]
        return heard

    return run


@pytest.mark.parametrize("card", [(), ("word3", "word4", "word11")])
def test_each_word_of_a_long_phrase_comes_once_with_its_own_times(take_down, card):
    heard = take_down(FILLERS, expecting(*card))
    assert [each.word for _, each in heard] == [word for word, *_ in FILLERS]
    for (at, each), (word, start, end, _) in zip(heard, FILLERS, strict=True):
        assert (each.start, each.end) == pytest.approx((start, end), abs=0.01)
        assert at - end < (0.5 if word in card else 1.4)


@pytest.mark.parametrize(("conf", "is_firm"), [(1.0, True), (0.85, False), (0.3, False)])
def test_a_word_in_mid_phrase_is_firm_only_if_vosk_is_sure(take_down, conf, is_firm):
    words = [*FILLERS[:3], ("winter", 1.4, 1.7, conf), *FILLERS[4:]]
    (word,) = (each for _, each in take_down(words, expecting("winter")) if each.word == "winter")
    assert word.confidence <= conf
    assert (word.confidence >= 0.8) == is_firm


@pytest.mark.parametrize(
    ("again", "conf", "is_firm"),
    [("winter", 1.0, True), ("winter", 0.6, False), ("winner", 1.0, False)],
)
def test_a_firm_word_needs_a_second_decoding_to_agree(take_down, again, conf, is_firm):
    first, second = [("winter", 1.0, 1.4, 1.0)], [(again, 1.0, 1.4, conf)]
    ((_, word),) = take_down(first, expecting("winter"), second)
    assert (word.word, word.confidence >= 0.8) == ("winter", is_firm)


@pytest.mark.parametrize(("level_db", "is_noisy"), [(30, False), (10, True)])
def test_a_word_in_noise_is_marked_and_never_firm(take_down, level_db, is_noisy):
    ((_, word),) = take_down(FILLERS[:1], expecting("word0"), above_background_db=level_db)
    assert (word.noisy, word.confidence < 0.8) == (is_noisy, is_noisy)


def test_the_start_of_a_word_is_not_taken_for_a_word(take_down):
    heard = take_down([("a", 0.5, 0.7, 1.0), ("carrot", 0.7, 1.9, 1.0)], expecting("car"))
    assert [each.word for _, each in heard] == ["a", "carrot"]


def test_a_word_that_is_said_twice_is_told_twice(take_down):
    words = [("cold", 0.5, 0.9, 1.0), ("cold", 0.9, 1.3, 1.0), *FILLERS[3:6]]
    heard = take_down(words, expecting("cold"))
    assert [each.word for _, each in heard] == [word for word, *_ in words]


def test_a_mark_for_an_unknown_word_is_no_word_and_nor_is_noise(take_down):
    assert take_down(FILLERS, expecting(), talk=(8, 9)) == []
    heard = take_down([("[unk]", 0.5, 0.9, 1.0), ("cat", 0.9, 1.3, 1.0)], expecting())
    assert [each.word for _, each in heard] == ["cat"]


class LateDictation:
    """It reports each word half a second after its end, unless it has skipped all of that word."""

    def __init__(self, words):
        self.words, self.now = [HeardWord(*each, 1.0) for each in words], 0.0

    def knows(self, word):
        return word != "qwrtz"

    def add(self, samples):
        self.now += len(samples) / SAMPLE_RATE

    def skip(self):
        self.words = [each for each in self.words if each.end > self.now]

    def listen(self, expected, is_last=False):
        due = [each for each in self.words if each.end + 0.5 < self.now]
        self.words = self.words[len(due) :]
        return due


@pytest.mark.parametrize("change_at", [0.9, 1.2, 1.45, 1.6, 2.0])
@pytest.mark.parametrize("cards", [("cat", "qwrtz"), ("qwrtz", "cat")])
def test_no_word_is_lost_or_told_twice_when_the_engine_changes(cards, change_at):
    vosk = LateDictation([(0.4, 0.8, "one"), (1.0, 1.4, "two"), (1.5, 1.9, "three"), (4, 4.3, "v")])
    whisper = LateDictation(
        [(0.5, 0.9, "one"), (1.1, 1.5, "too"), (1.6, 2, "three"), (4, 4.3, "w")]
    )
    both, heard = VoskOrWhisper(vosk, whisper), []
    for start in range(0, 5 * SAMPLE_RATE, BLOCK):
        both.add(np.zeros(BLOCK, np.float32))
        heard += both.listen(expecting(cards[start / SAMPLE_RATE > change_at]))
    last = "w" if cards[1] == "qwrtz" else "v"
    assert [each.word.replace("too", "two") for each in heard] == ["one", "two", "three", last]


@pytest.mark.parametrize(("background", "is_noisy"), [(0.001, False), (0.04, True)])
def test_fluent_talk_is_not_its_own_background(background, is_noisy):
    rng, loudness = np.random.default_rng(0), Loudness()
    is_talk = np.arange(8 * SAMPLE_RATE) % (2 * SAMPLE_RATE) > 0.25 * SAMPLE_RATE
    loudness.add(rng.normal(0, np.where(is_talk, 0.1, background)).astype(np.float32))
    assert (loudness.above_background_db(7, 7.4) < NOISY_DB) == is_noisy
