"""A buzz or a point needs both the word and the voice to be sure. Otherwise the table is asked."""

import pytest

from engine.events import Confirm, Gesture, Pause, Resume, Undo
from engine.taboo.events import OTHER, SPEAKER, BuzzIn, Guessed, Noise, Pass, Said, TabooVerdict
from tests.engine.taboo.table import DECK, Table


def asked(*events, deck=DECK, **house):
    table = Table(deck=deck, **house).begin().send(*events)
    assert table.score == (0, 0)
    (doubt,) = table.of("suggestion")
    return doubt.reason, doubt.because, doubt.may_be_guess


@pytest.mark.parametrize(
    ("said", "doubt"),
    [
        (Said(1, "winter", None), ("word", "voice", False)),
        (Said(1, "winter", SPEAKER, 0.79), ("word", "word", False)),
        (Said(1, "winter", None, noisy=True), ("word", "noise", False)),
        (Said(0.49, "winter", SPEAKER), ("word", "new_card", False)),
        (Said(1, "snowman", SPEAKER, 0.79), ("word", "word", False)),
        (Said(1, "snowman", None), ("word", "voice", True)),
        (Said(1, "snowman", OTHER, 0.79), ("guess", "word", True)),
        (Said(1, "snowman", OTHER, 0.3, noisy=True), ("guess", "noise", True)),
        (Said(0.49, "snowman", OTHER), ("guess", "new_card", True)),
    ],
)
def test_a_suggestion_says_why_it_only_asks(said, doubt):
    assert asked(said) == doubt


@pytest.mark.parametrize(("voice", "score"), [(SPEAKER, (0, 1)), (OTHER, (1, 0))])
def test_what_is_sure_is_ruled_even_in_noise(voice, score):
    assert Table().begin().send(Said(0.5, "snowman", voice, 0.8, noisy=True)).score == score


def test_a_house_rule_is_no_doubt():
    assert asked(Said(1, "winter", None), calls={"word": "suggest"}) == ("word", None, False)
    assert asked(Noise(1, None)) == ("sound", None, False)
    assert asked(Said(1, "snowman", None), calls={"word": "off"}) == ("guess", "voice", True)


def test_each_card_has_its_time_to_be_read():
    table = Table(reading_seconds=1).begin().send(Guessed(10)).say("cold", 10.9)
    assert (table.score, table.say("cone", 11).score) == ((1, 0), (1, 1))
    assert Table(reading_seconds=0).begin().say("winter", 0).score == (0, 1)
    assert asked(Gesture(0.2, "Ana", "mime"), calls={"gesture": "call"})[1] == "new_card"


@pytest.mark.parametrize(
    ("ice", "because"), [(Said(1, "ice", None), "voice"), (Said(1, "ice", OTHER, 0.5), "word")]
)
def test_every_word_of_a_guess_must_be_sure(ice, because):
    assert asked(ice, Said(1.3, "cream", OTHER), deck=DECK[1:]) == ("guess", because, True)


def test_a_doubtful_word_before_the_target_does_no_harm():
    assert Table().begin().guess("a", 1, confidence=0.3).guess("snowman", 1.2).score == (1, 0)


def test_a_target_that_the_speaker_began_is_no_guess():
    ice, cream = Said(1, "ice", SPEAKER), Said(1.3, "cream", None)
    assert asked(ice, cream, deck=DECK[1:]) == ("word", "voice", False)


@pytest.mark.parametrize("is_time_up", [False, True])
@pytest.mark.parametrize(
    ("voice", "answer", "score"),
    [
        (None, Guessed, (1, 0)),
        (None, Confirm, (0, 1)),
        (None, BuzzIn, (0, 1)),
        (None, Undo, (0, 0)),
        (OTHER, Guessed, (1, 0)),
        (OTHER, Confirm, (1, 0)),
        (OTHER, BuzzIn, (0, 1)),
        (OTHER, Undo, (0, 0)),
    ],
)
def test_the_table_answers_once(voice, answer, score, is_time_up):
    table = Table().begin().say("snowman", 50, voice, confidence=0.6)
    assert table.state.asks_if_guessed
    table.at(60 if is_time_up else 51).do(answer, Confirm)
    assert (table.score, table.state.suggested) == (score, None)


@pytest.mark.parametrize("voice", [None, OTHER])
@pytest.mark.parametrize("stands", [True, False])
def test_a_verdict_answers_too(voice, stands):
    about = "guessed" if stands or voice else "suggested"
    table = Table().begin().say("snowman", 5, voice, 0.6).send(TabooVerdict(9, 5, about, stands))
    assert (table.score, table.state.suggested) == ((stands, 0), None)


def test_a_guess_that_is_then_heard_well_ends_the_question():
    table = Table().begin().guess("snowman", confidence=0.6).guess("snowman").do(Confirm)
    assert (table.score, table.state.suggested) == ((1, 0), None)


@pytest.mark.parametrize("voice", [None, OTHER])
@pytest.mark.parametrize("button", [Guessed, Pass])
def test_nothing_is_asked_about_a_target_that_the_table_has_settled(button, voice):
    table = Table().begin().send(button(11)).say("snowman", 10, voice, confidence=0.6)
    assert table.of("suggestion") == []


def test_a_call_is_settled_while_the_clock_stands():
    table = Table().begin().send(Pause(10)).at(11).say("winter", 9.8, voice=None)
    assert table.do(Confirm).score == (0, 1)
    assert table.do(Undo).score == (0, 0)
    assert table.send(TabooVerdict(30, 9.8, "guessed", True, "snowman")).score == (1, 0)
    assert table.send(Resume(40)).state.seconds_left == 50


@pytest.mark.parametrize("voice", [None, OTHER])
@pytest.mark.parametrize("reply", ["yes snowman", "right winter"])
@pytest.mark.parametrize(("answer", "score"), [(Guessed, (1, 0)), (Confirm, (0, 1))])
def test_the_speakers_reply_to_a_guess_in_doubt_is_not_buzzed(voice, reply, answer, score):
    table = Table().begin().say("snowman", 10, voice, confidence=0.6).say(reply, 11)
    assert (table.score, table.state.asks_if_guessed) == ((0, 0), True)
    assert table.do(answer).score == score


def test_a_guess_in_doubt_excuses_no_slip_long_after_or_once_it_is_dismissed():
    assert Table().begin().guess("snowman", 10, 0.6).say("winter", 13.1).score == (0, 1)
    assert Table().begin().guess("snowman", 10, 0.6).do(Undo).say("winter", 11.5).score == (0, 1)
    assert Table().begin().guess("snowman", 10, 0.6).say("winter", 9.5).score == (0, 1)


@pytest.mark.parametrize("voice", [None, OTHER])
@pytest.mark.parametrize(("answer", "score"), [(Confirm, (1, 0)), (Undo, (0, 1))])
def test_a_guess_in_doubt_is_asked_about_though_the_reply_was_buzzed_first(voice, answer, score):
    table = Table().begin().at(11.5).say("snowman", 11).say("snowman", 10, voice, confidence=0.6)
    assert table.calls[-1] == ("suggestion", "guess", "snowman")
    assert (table.do(answer).score, table.state.card.target) == (score, "ice cream")
