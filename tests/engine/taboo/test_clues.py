import pytest

from engine.events import Confirm, Gesture
from engine.taboo.events import OTHER, SPEAKER, Buzz, BuzzIn, Guessed, Noise, Pass, Said
from tests.engine.taboo.table import DECK, Table

BUZZED, GUESSED = ("point", "Blue", "buzzed"), ("point", "Red", "guessed")


def on_ice_cream():
    return Table(deck=DECK[1:]).begin()


def test_a_slip_is_buzzed_and_brings_the_next_card():
    table = Table().begin().say("it eats CARROTS", 1)
    assert table.of("buzz") == [Buzz(2, "carrots", "carrot", "form", "Ana", 2)]
    assert (table.calls[1:], table.dealt) == ([BUZZED], ["snowman", "ice cream"])


def test_the_speaker_may_not_say_the_target():
    assert Table().begin().say("snowman").calls == [("buzz", "word", "snowman"), BUZZED]


def test_the_team_may_say_anything_and_scores_once():
    assert Table().begin().guess("winter sounds like snowman snowman").calls == [GUESSED]


def test_only_the_card_in_play_is_forbidden():
    assert Table().begin().say("cold").do(Guessed).say("winter").calls == [GUESSED]


def test_the_buttons_score_for_the_team_on_turn_or_its_opponents():
    table = Table().turn().at(70).turn(BuzzIn, Guessed, Pass)
    assert table.calls == [
        ("buzz", "table", None),
        ("point", "Red", "buzzed"),
        ("point", "Blue", "guessed"),
        ("point", "Red", "passed"),
    ]


def test_a_phrase_is_one_voices_and_others_may_talk_through_it():
    assert Table().begin().guess("sounds").say("like").calls == []
    (buzz,) = Table().begin().say("sounds", 1).guess("dog", 1.2).say("like", 1.4).of("buzz")
    assert (buzz.rule, buzz.word, buzz.said_at, buzz.t) == ("phrase", None, 1, 1.4)
    assert on_ice_cream().say("ice").guess("cream").calls == []
    assert on_ice_cream().guess("ice").say("yes").guess("cream").calls == [GUESSED]


@pytest.mark.parametrize(("like_at", "score"), [(4.03, (0, 1)), (4.04, (0, 0))])
def test_a_silence_of_over_two_seconds_breaks_a_phrase(like_at, score):
    assert Table().begin().say("sounds", 2.03).say("like", like_at).score == score


@pytest.mark.parametrize("said_at", [1.5, 2])
def test_a_phrase_does_not_run_on_into_the_next_card(said_at):
    table = Table().begin().guess("ice", said_at).send(Guessed(2)).guess("cream", 2.2)
    assert table.score == (1, 0)


def test_several_words_in_one_event_stay_on_their_card():
    assert Table().begin().send(Said(1, "sounds like", SPEAKER)).score == (0, 1)
    assert Table().begin().send(Said(1, "winter carrot cold", SPEAKER)).score == (0, 1)


@pytest.mark.parametrize("doubt", [{"voice": None}, {"confidence": 0.7}])
def test_weak_evidence_is_a_suggestion_until_the_table_confirms(doubt):
    table = Table().begin().say("winter", **doubt)
    assert (table.calls, table.dealt) == ([("suggestion", "word", "winter")], ["snowman"])
    assert table.do(Confirm, Confirm).calls[1:] == [("buzz", "word", "winter"), BUZZED]


def test_a_doubtful_word_weakens_its_phrase_but_not_a_slip_that_stands_alone():
    table = Table().begin().say("sounds", voice=None).say("like")
    assert table.calls == [("suggestion", "phrase", "sounds like")]
    table = on_ice_cream().say("ice", voice=None).say("cream")
    assert table.calls == [("buzz", "part", "cream"), BUZZED]


def test_the_buzzer_confirms_a_suggestion_only_on_the_same_card():
    assert Table().begin().say("winter", voice=None).do(BuzzIn).of("buzz")[0].rule == "word"
    table = Table().begin().say("winter", voice=None).do(Guessed).send(BuzzIn(4))
    assert (table.of("buzz")[0].rule, table.score) == ("table", (1, 1))


def test_confirming_takes_a_card_that_was_guessed_since():
    table = Table().begin().say("winter", voice=None).guess("snowman").do(Confirm)
    assert table.calls[2:] == [("cancelled", "point", "table"), ("buzz", "word", "winter"), BUZZED]
    assert (table.score, table.dealt) == ((0, 1), ["snowman", "ice cream"])


def test_a_suggestion_outlasts_the_timer_but_not_a_pass_or_the_next_turn():
    def doubted():
        return Table().begin().say("winter", voice=None)

    assert doubted().run_out().do(Confirm).score == (0, 1)
    assert doubted().do(Pass, Confirm).of("buzz") == []
    assert doubted().run_out().begin().do(Confirm).of("buzz") == []


@pytest.mark.parametrize(
    ("rule", "slip", "default"),
    [
        ("word", Said(1, "winter", SPEAKER), "buzz"),
        ("form", Said(1, "winters", SPEAKER), "buzz"),
        ("phrase", Said(1, "sounds like", SPEAKER), "buzz"),
        ("gesture", Gesture(1, "Ana", "mime"), "suggestion"),
        ("sound", Noise(1, SPEAKER), "suggestion"),
    ],
)
def test_each_rule_is_called_suggested_or_off(rule, slip, default):
    def first_call(calls):
        return [call[:2] for call in Table(calls=calls).begin().send(slip).calls[:1]]

    assert first_call({}) == first_call({"part": "off"}) == [(default, rule)]
    assert first_call({rule: "call"}) == [("buzz", rule)]
    assert first_call({rule: "suggest"}) == [("suggestion", rule)]
    assert first_call({rule: "off"}) == []


def test_only_the_speaker_can_mime_or_make_a_noise():
    table = Table(calls={"gesture": "call", "sound": "call"}).begin()
    assert table.send(Gesture(1, "Ben", "mime"), Noise(2, OTHER)).calls == []
    assert table.send(Noise(3, None)).calls == [("suggestion", "sound", None)]
