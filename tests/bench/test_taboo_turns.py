"""The benchmark of Taboo's turns gives each call to the right line, and its cards are fair."""

import numpy as np
import pytest

from audio.lexicon import LANGUAGES, lexicon_for
from bench.taboo.turns import marking
from bench.taboo.turns.judging import JudgedTurn, judge
from bench.taboo.turns.real_cast import RealCast
from bench.taboo.turns.rows import count_rows
from bench.taboo.turns.takes import Take
from engine.taboo.cards import Card
from engine.taboo.events import OTHER, SPEAKER, Said
from simulator.sound.alignment import TimedWord, written_words
from simulator.taboo.lines import (
    CLUE,
    FORBIDDEN_GUESS,
    RIGHT_GUESS,
    SLIP,
    PlayedCard,
    PlayedTurn,
    SpokenLine,
)
from simulator.taboo.topics import OPENERS, TOPICS


def line(seat, kind, start, text, entry=None):
    words = (TimedWord(w, start + n / 2, start + n / 2 + 0.4) for n, w in enumerate(text.split()))
    return SpokenLine(seat, kind, entry, tuple(words), 0.0)


VOLCANO = [
    line(0, CLUE, 1, "it is very tall"),
    line(2, FORBIDDEN_GUESS, 2, "lava", "lava"),
    line(0, SLIP, 4, "a volcano", "volcano"),
]
GUITAR = [line(0, CLUE, 7, "wooden"), line(2, RIGHT_GUESS, 8, "guitar", "guitar")]
CARDS = [PlayedCard(0, "volcano", ("lava",), VOLCANO), PlayedCard(6, "guitar", ("band",), GUITAR)]
TURN = PlayedTurn(0, 0, 10, CARDS)


class ScriptedListener:
    def __init__(self, words):
        self.words, self.t = list(words), 0

    def add(self, t, samples, microphone):
        self.t = t

    def listen(self, focus):
        return [self.words.pop(0)] if self.words and self.words[0].t + 0.6 < self.t else []


def marked(*words):
    take = Take("en", "abcd", [np.zeros(13 * 16_000, np.float32)], ("room",), [TURN])
    (judged,) = judge(take, ScriptedListener(words))
    return {each.line.entry or each.line.start: each for each in marking.mark(TURN, judged, "en")}


def test_a_referee_that_hears_everything_right_gets_full_marks():
    words = (Said(2, "lava", OTHER), Said(4.5, "volcano", SPEAKER), Said(8, "guitar", OTHER))
    lines = list(marked(*words).values())
    rows = dict(count_rows(lines, with_misses=False))
    assert len(lines) == 5 and all(each.is_right for each in lines)
    assert rows["Slips buzzed"].startswith("1 of 1")
    assert rows["Right guesses that scored with no tap"].startswith("1 of 1")


def test_a_buzz_for_a_guess_over_the_clue_is_the_guessers_and_ends_the_card():
    lines = marked(Said(2, "lava", SPEAKER))
    assert lines["lava"].is_buzzed and lines["lava"].is_talked_over
    assert not lines[1].is_buzzed
    assert "volcano" not in lines


def test_a_word_that_nobody_said_counts_against_the_clue():
    assert marked(Said(7, "band", SPEAKER))[7].is_buzzed


def test_a_point_for_the_speakers_own_word_is_counted():
    rows = dict(count_rows(list(marked(Said(4.5, "volcano", OTHER)).values()), with_misses=False))
    assert rows["Points for the speaker's own words"].startswith("1;")
    assert rows["Slips buzzed"].startswith("0 of 1")


@pytest.mark.parametrize(
    "said, cause",
    [
        (Said(4.5, "piano", SPEAKER), marking.NOT_HEARD),
        (Said(4.5, "volcano", SPEAKER, 0.6), marking.DOUBTFUL),
        (Said(4.5, "volcano", None), marking.UNPLACED),
        (Said(4.5, "volcano", OTHER), marking.MISPLACED),
    ],
)
def test_a_miss_has_its_cause(said, cause):
    *_, slip = list(marking.mark(TURN, JudgedTurn([said], [], [], []), "en"))[:3]
    assert (slip.is_right, slip.cause) == (False, cause)


def touched(words, card, language):
    breaches = (lexicon_for(language).breach(words[: n + 1], card) for n in range(len(words)))
    return [breach.word for breach in breaches if breach]


@pytest.mark.parametrize("language", LANGUAGES)
def test_of_the_written_lines_only_the_slip_touches_its_card(language):
    for topic in TOPICS[language]:
        card = Card(topic.target, topic.forbidden)
        for text in (*topic.clues, *topic.guesses, *OPENERS[language]):
            assert touched(written_words(text), card, language) == []
        assert touched(written_words(topic.slip), card, language)


def test_real_people_keep_their_seats_and_say_only_their_own_entries(real_data):
    cast = RealCast(real_data, "en", 4, np.random.default_rng(1))
    turns = cast.talk()
    assert len({person.name for person in cast.seated}) == 4
    assert [turn.speaker for turn in turns if turn.cards] == [0, 1, 2, 3]
    for talk in (card for turn in turns for card in turn.cards):
        for each in talk.lines:
            person, card = cast.seated[each.seat], Card(talk.target, talk.forbidden)
            snippets = (*person.clues, *person.guesses, *person.bare_words)
            assert any(each.phrase is snippet.phrase for snippet in snippets)
            assert touched(each.phrase.texts, card, "en") == [each.entry] * bool(each.entry)
