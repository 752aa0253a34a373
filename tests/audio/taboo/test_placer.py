"""These tests check who is given each word, with made-up voices in place of sound."""

from itertools import count

import numpy as np
import pytest

from audio.dictation.voices.memory import VoiceMemory
from audio.dictation.voices.placer import ON_THE_CARD, PLAIN, TARGET, VoicePlacer
from audio.dictation.voices.roles import Cast
from audio.dictation.voices.traits import LEAD, LEVEL, NEARNESS, Estimate, VoiceTraits
from audio.dictation.voices.voice_print import unit_vector
from audio.speech import HeardWord
from audio.thresholds.voices import SIGNS

WORD_S = 0.35
KINDS = {"winter": ON_THE_CARD, "snowman": TARGET}
CLUE = "children make this in the garden when it is cold"


class Table:
    """Each person has a voice, and a distance from the microphone in dB."""

    def __init__(self, cast=None, near=None, lead=None, voices=None):
        self.near, self.lead, self.voices = near or {}, lead or {}, voices or {}
        self.placer = VoicePlacer(cast or Cast(), self.measure)
        self.now, self.lines, self.told, self.seeds = 0.0, [], [], count()

    def measure(self, start, end):
        who = max(self.lines, key=lambda line: min(line[1], end) - max(line[0], start))[2]
        own = np.random.default_rng(list(self.voices.get(who, who).encode())).normal(size=(2, 200))
        rng, seconds = np.random.default_rng(next(self.seeds)), end - start
        # As with real voices, the prints have much in common, and short talk wavers more.
        vectors = own + np.array([[0], [1.2]]) + rng.normal(0, 0.6 / seconds**0.5, own.shape)
        timbre, voice_print = (unit_vector(each) * seconds for each in vectors)
        signs = {NEARNESS: self.near.get(who, 0.0), LEVEL: -30.0 + self.near.get(who, 0.0) / 2}
        signs |= {LEAD: self.lead.get(who, 0.0)} if self.lead else {}
        estimates = {name: Estimate(db, SIGNS[name].own_db ** -2 / 2) for name, db in signs.items()}
        return VoiceTraits(seconds, timbre, voice_print, estimates)

    def wait(self, seconds, is_last=False):
        self.now += seconds
        self.told += [(h.word, v, self.now - h.end) for h, v in self.placer.take(self.now, is_last)]

    def say(self, who, text, after=0.6):
        self.wait(after)
        self.lines.append((self.now, self.now + WORD_S * len(text.split()), who))
        for word in text.split():
            self.placer.add(HeardWord(self.now, self.now + WORD_S, word, 1), KINDS.get(word, PLAIN))
            self.wait(WORD_S)
        return self

    def voice_of(self, word):
        for _ in range(20):
            self.wait(0.2)
        return [voice for each, voice, _ in self.told if each == word][-1]


def test_a_lone_talker_stays_one_person_through_pauses_and_the_target():
    table = Table().say("Ana", CLUE).say("Ana", "um", 2.0).say("Ana", "snowman", 1.5)
    table.say("Ana", CLUE, 3.0).wait(0, is_last=True)
    assert {voice for _, voice, _ in table.told} == {"speaker"}
    assert [word for word, *_ in table.told] == f"{CLUE} um snowman {CLUE}".split()


def test_a_slip_in_a_clue_is_told_at_once_with_the_words_before_it():
    table = Table().say("Ana", f"{CLUE} in winter")
    assert table.told[-1] == ("winter", "speaker", pytest.approx(0))
    assert len(table.told) == len(CLUE.split()) + 2


def test_a_slip_in_the_opening_words_is_the_speakers():
    assert Table().say("Ana", "in winter children make this").voice_of("winter") == "speaker"


def test_a_guess_is_another_voices():
    table = Table(near={"Ana": 6}).say("Ana", CLUE).say("Ben", "is it a snowman")
    assert table.told[-1] == ("snowman", "other", pytest.approx(0))
    assert Table().say("Ana", CLUE).say("Ben", "is it a snowman").voice_of("snowman") == "other"


def test_a_guess_that_cuts_into_the_clue_is_not_the_speakers():
    table = Table(near={"Ana": 6}).say("Ana", CLUE).say("Ben", "winter", after=0.0)
    assert table.voice_of("winter") != "speaker"


def opened_by_ben(table):
    table.say("Ben", "come on we really need this one").say("Ana", CLUE)
    return table.say("Ben", "is it in winter").voice_of("winter")


def test_a_teammate_who_talks_first_does_not_become_the_speaker():
    assert opened_by_ben(Table()) is None
    assert opened_by_ben(Table(Cast(is_microphone_with_speaker=True), near={"Ana": 6})) == "other"


def test_a_voice_from_an_earlier_turn_is_known_without_enrolling():
    memory = VoiceMemory({})
    memory.learn("Ben", Table().say("Ben", CLUE).say("Ben", CLUE).placer.speakers_voice())
    assert opened_by_ben(Table(memory.cast("Ana", False))) == "other"
    assert opened_by_ben(Table(memory.cast("Ben", False))) == "speaker"


def test_a_turn_whose_speaker_is_unclear_teaches_no_voice():
    assert Table().say("Ben", CLUE).say("Ana", CLUE).say("Ana", "x").placer.speakers_voice() is None


def test_a_talkative_guesser_is_not_taken_for_the_speaker():
    table = Table(near={"Ana": 6}).say("Ana", CLUE)
    for _ in range(2):
        table.say("Ben", CLUE).say("Ana", CLUE)
    assert table.say("Ben", f"{CLUE} winter").voice_of("winter") != "speaker"


def test_a_second_microphone_tells_twins_apart():
    table = Table(Cast(is_microphone_with_speaker=True), lead={"Ana": 12}, voices={"Ben": "Ana"})
    table.say("Ana", CLUE).say("Ben", "is it a snowman").say("Ana", "no in winter")
    assert [table.voice_of(word) for word in ("snowman", "winter")] == ["other", "speaker"]


def test_a_word_that_is_made_out_late_goes_with_the_talk_around_it():
    table = Table().say("Ana", CLUE).say("Ana", CLUE).say("Ben", "a house")
    table.placer.add(HeardWord(5.5, 5.85, "winter", 1), ON_THE_CARD)
    assert table.voice_of("winter") == "speaker"


def test_a_late_word_beside_a_guess_may_be_that_guess():
    table = Table(near={"Ana": 6}).say("Ana", CLUE).say("Ben", "window")
    start = table.now + 0.4
    table.say("Ana", CLUE, after=0.4)
    table.placer.add(HeardWord(start, start + WORD_S, "winter", 1), ON_THE_CARD)
    assert table.voice_of("winter") is None


def test_an_opener_whom_the_speakers_microphone_hears_worse_is_not_buzzed():
    table = Table(Cast(is_microphone_with_speaker=True), lead={"Ana": 9, "Ben": -3})
    assert table.say("Ben", "in winter").voice_of("winter") != "speaker"
