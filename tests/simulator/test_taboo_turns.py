"""The simulated turns of Taboo are messy, and their truth is true. Buzzing tones do the talking."""

import numpy as np
import pytest
from scipy import signal

from simulator.sound.alignment import TimedWord
from simulator.sound.noises import rms
from simulator.sound.pitch import with_pitch_and_pace
from simulator.sound.traced_room import RATE
from simulator.taboo import delivery
from simulator.taboo.lines import CLUE, FORBIDDEN_GUESS, SLIP, CardTalk, DryLine, TurnTalk
from simulator.taboo.phrases import Phrase, joined, silence
from simulator.taboo.room import BABBLE_DB, EQUAL, HOLDER, PHONE, TabooRoom
from simulator.taboo.turns import play_turns

PITCH_HZ, VOWEL_HZ = 125, 750


def vowel(seconds):
    pulses = np.arange(round(seconds * RATE)) % (RATE // PITCH_HZ) == 0
    return signal.lfilter(*signal.iirpeak(VOWEL_HZ, 4, fs=RATE), pulses.astype(float))


def phrase(text):
    words = (Phrase(vowel(0.3), (TimedWord(word, 0, 0.3),)) for word in text.split())
    return joined([part for word in words for part in (word, silence(0.1))])


def decibels(sound, *spans):
    parts = [sound[round(each.start * RATE) : round(each.end * RATE)] for each in spans]
    return 20 * np.log10(rms(np.concatenate(parts) if spans else sound))


def pitch_of(sound):
    lags = np.arange(RATE // 250, RATE // 90)
    return RATE / lags[np.argmax([sound[lag:] @ sound[:-lag] for lag in lags])]


def brightness_of(sound):
    hertz, power = signal.welch(sound, RATE)
    return np.average(hertz, weights=power)


def turn_of(speaker, cards):
    lines = [
        DryLine(speaker, CLUE, phrase("it is very tall")),
        DryLine((speaker + 2) % 4, FORBIDDEN_GUESS, phrase("lava"), "lava"),
        DryLine(speaker, SLIP, phrase("a mountain with smoke"), "mountain"),
    ]
    return TurnTalk(speaker, [CardTalk("volcano", ("lava", "mountain"), lines)] * cards)


@pytest.fixture(scope="module")
def game():
    return play_turns(TabooRoom(1, PHONE), [turn_of(seat, 4) for seat in range(4)], 1)


@pytest.mark.parametrize("pitch, pace", [(1.25, 1.0), (1.0, 1.15), (0.9, 0.5)])
def test_pitch_and_pace_change_apart_and_leave_the_vowel(pitch, pace):
    changed = with_pitch_and_pace(vowel(1), pitch, pace, RATE)
    assert len(changed) == round(RATE / pace)
    assert pitch_of(changed) == pytest.approx(PITCH_HZ * pitch, rel=0.02)
    assert brightness_of(changed) == pytest.approx(brightness_of(vowel(1)), rel=0.05)


def test_an_excited_speaker_is_louder_higher_and_quicker():
    calm, excited = (delivery.with_effort(phrase("a b c"), each, True) for each in (0, 1))
    assert decibels(excited.sound) - decibels(calm.sound) == pytest.approx(7)
    assert pitch_of(excited.sound) / pitch_of(calm.sound) == pytest.approx(1.28, rel=0.02)
    assert calm.seconds / excited.seconds == pytest.approx(1.15, rel=0.01)


@pytest.mark.parametrize(
    "hesitate", [delivery.with_pause, delivery.with_filler, delivery.with_restart]
)
def test_a_hesitation_keeps_each_word_whole_and_where_it_is_said_to_be(hesitate):
    fluent = phrase("it is very tall")
    halting = hesitate(fluent, np.random.default_rng(1))
    assert halting.seconds > fluent.seconds + 0.1
    assert [text for text in halting.texts if text != delivery.FILLER][-4:] == fluent.texts
    for word in halting.words:
        slack = 6 if word.text == delivery.FILLER else 0.1
        assert decibels(halting.sound, word) == pytest.approx(decibels(vowel(0.3)), abs=slack)


def test_a_phrase_that_trails_off_ends_lower_and_softer():
    tired = delivery.trailing_off(phrase("it is very tall"), np.random.default_rng(1))
    first, *_, last = tired.words
    assert decibels(tired.sound, last) < decibels(tired.sound, first) - 4
    assert pitch_of(tired.sound[round(last.start * RATE) :]) < 0.98 * PITCH_HZ


def test_nobody_talks_before_the_card_is_read_or_after_it_has_gone(game):
    for turn in game[1]:
        ends = [*(card.shown_at for card in turn.cards[1:]), turn.end]
        for card, end in zip(turn.cards, ends, strict=True):
            assert all(card.shown_at + 0.5 < line.start < line.end < end for line in card.lines)


def test_some_guesses_are_said_over_the_clue(game):
    over = [card.is_talked_over(card.lines[1]) for turn in game[1] for card in turn.cards]
    assert 0 < sum(over) < len(over)


def test_the_speaker_grows_excited(game):
    first, last = ([turn.cards[n].lines[0].effort for turn in game[1]] for n in (0, -1))
    assert np.mean(last) > np.mean(first) + 0.2


def test_the_phone_goes_with_each_speaker(game):
    (laptop, phone), turns = game
    for turn in turns:
        clear = [x for card in turn.cards for x in card.lines if not card.is_talked_over(x)]
        own, others = (
            decibels(phone, *lines) - decibels(laptop, *lines)
            for lines in ([x for x in clear if (x.seat == turn.speaker) == y] for y in (1, 0))
        )
        assert own > others + 3


@pytest.mark.parametrize("layout, least_db, most_db", [(HOLDER, 3, 12), (EQUAL, -1.5, 1.5)])
@pytest.mark.parametrize("speaker", [0, 3])
def test_only_a_laptop_that_is_handed_on_favours_the_speaker(layout, least_db, most_db, speaker):
    room, hiss = TabooRoom(2, layout), np.random.default_rng(0).normal(size=RATE // 2)
    room.begin_turn(speaker)
    own, partners = (
        np.mean([decibels(room.hear(seat, hiss)[0]) for _ in range(6)])
        for seat in (speaker, (speaker + 2) % 4)
    )
    assert least_db < own - partners < most_db


def test_babble_is_below_the_speaker_and_differs_between_the_microphones():
    room = TabooRoom(3, PHONE, babble=np.random.default_rng(0).normal(size=4 * RATE))
    (laptop, phone), (turn,) = play_turns(room, [turn_of(0, 2)], 3)
    clear = (x for card in turn.cards for x in card.lines if not card.is_talked_over(x))
    words = [word for line in clear if line.seat == 0 for word in line.words]
    below = decibels(laptop[-RATE:]) - decibels(laptop, *words)
    likeness = signal.correlate(laptop[-RATE:], phone[-RATE:]) / RATE
    assert below == pytest.approx(BABBLE_DB, abs=2)
    assert np.abs(likeness).max() < 0.2 * rms(laptop[-RATE:]) * rms(phone[-RATE:])
    assert room.echo_s > TabooRoom(3, PHONE).echo_s


def test_an_unknown_layout_is_named():
    with pytest.raises(ValueError, match='"sofa" is no layout'):
        TabooRoom(1, "sofa")
