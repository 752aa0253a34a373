from itertools import product

import pytest

from engine.events import Flinch, Gather, Senses, Slap, Word
from engine.tacocat import EDITIONS, slaps_wait_for_cards, slaps_wait_for_words
from tests.engine.tacocat.table import Table

CLEO_LAST = [("takes_pile", "Cleo", 2, "last_slap")]


def test_the_last_hand_takes_the_pile_the_moment_it_lands():
    table = Table().match().slaps("Ben", "Ana", "Cleo")
    assert table.calls == CLEO_LAST
    assert (table.rulings[0].t, table.rulings[0].margin) == pytest.approx((table.t, 0.1))
    assert table.counts == (4, 4, 7, 0)
    assert (table.state.on_turn, table.state.due_word) == ("Cleo", "taco")


def test_a_second_slap_does_not_replace_the_first():
    assert Table().match().slaps("Ben", "Ana", "Ben", "Cleo", "Ana").end() == CLEO_LAST


def test_a_hand_may_land_just_before_the_card_rests():
    table = Table().chant(1).slaps("Ana", after=0.9).turn("Ben", "cat", "cat", after=0.1)
    assert table.slaps("Ben", "Cleo").end() == CLEO_LAST


def test_a_hand_well_before_the_card_is_a_false_slap():
    table = Table(lag=-0.4).chant(1).send(Word(1.6, "cat"), Slap(1.7, "Ana"))
    assert table.turn("Ben", "cat", None).end() == [("takes_pile", "Ana", 2, "false_slap")]


@pytest.mark.parametrize("seconds", [3.0, 1.5])
def test_a_hand_that_stays_up_is_last_when_the_time_is_up(seconds):
    table = Table(slap_seconds=seconds).match().slaps("Ana", "Ben")
    assert table.end(after=9) == CLEO_LAST
    assert table.rulings[0].t == 2 + seconds


def test_the_end_does_not_run_the_clock_on():
    assert Table().match().slaps("Ana", "Ben").end(after=1) == []


def test_several_hands_that_stay_up_are_left_to_the_table():
    table = Table().match().slaps("Ben")
    assert table.end(after=9) == [("unsure", ("Ana", "Cleo"), "no_slap")]
    assert table.counts == (4, 4, 5, 2)


def test_last_hands_whose_errors_overlap_are_left_to_the_table():
    table = Table().match().slaps("Ben").slaps("Cleo", "Ana", gap=0.03, error=0.02)
    assert table.end() == [("unsure", ("Ana", "Cleo"), "too_close")]


@pytest.mark.parametrize(
    ("after", "calls"),
    [(("Ana",), CLEO_LAST), (("Ben",), [("unsure", ("Ana", "Cleo"), "too_close")])],
)
def test_a_known_order_parts_hands_whose_errors_overlap(after, calls):
    table = Table().match().slaps("Ben", "Ana")
    assert table.send(Slap(table.t + 0.004, "Cleo", 0.01, after=after)).calls == calls


@pytest.mark.parametrize(("gap", "first"), [(0.1, "Ana"), (0.01, None)])
def test_the_first_hand_is_named_unless_it_is_too_close(gap, first):
    (ruling,) = Table().match().slaps("Ana", "Ben", gap=gap).slaps("Cleo").rulings
    assert (ruling.player, ruling.first) == ("Cleo", first)


def test_a_race_that_is_over_does_not_wait_for_a_word_that_was_never_said():
    table = Table().send(Senses(0)).chant(1).turn("Ben", "cat", None).slaps("Ben", "Ana", "Cleo")
    assert table.calls == CLEO_LAST


@pytest.mark.parametrize("word", ["cat", None])
@pytest.mark.parametrize(("card", "waits"), [("cat", False), ("gorilla", False), ("goat", True)])
def test_slaps_wait_for_more_cards_only_without_a_race(card, word, waits):
    assert slaps_wait_for_cards(Table().chant(1).turn("Ben", card, word).state) is waits


def test_a_tie_for_first_does_not_matter_when_both_have_cards():
    assert Table().match().slaps("Ana", "Ben", gap=0).slaps("Cleo").end() == CLEO_LAST


@pytest.mark.parametrize(("card", "gesture"), EDITIONS["classic"].specials.items())
def test_a_slap_before_the_gesture_must_be_made_again(card, gesture):
    table = Table().match(card).slaps("Cleo").gestures(gesture, "Cleo", "Ana", "Ben")
    assert table.slaps("Ana", "Ben").calls == []
    assert table.slaps("Cleo").calls == CLEO_LAST


def test_a_wrong_gesture_only_costs_time():
    table = Table().match("gorilla").gestures("knock", "Ana")
    table.gestures("chest_beat", "Ana", "Ben", "Cleo").do(Flinch, "Ben", after=0)
    assert table.slaps("Ana", "Ben", "Cleo").end() == CLEO_LAST


def test_no_right_gesture_is_last():
    table = Table().match("gorilla").gestures("knock", "Ana").gestures("chest_beat", "Ben", "Cleo")
    assert table.slaps("Ana", "Ben", "Cleo").end(3) == [("takes_pile", "Ana", 2, "no_gesture")]


def test_a_gesture_with_no_slap_is_the_last_slap():
    table = Table().match("gorilla").gestures("chest_beat", "Ana", "Ben", "Cleo")
    assert table.slaps("Ana", "Ben").end(after=3) == CLEO_LAST


def test_strict_gestures_punish_a_wrong_one_at_once():
    table = Table(strict_gestures=True).match("groundhog").gestures("double_clap", "Ben")
    assert table.gestures("chest_beat", "Ana").calls == [("takes_pile", "Ana", 2, "no_gesture")]


def test_a_player_who_is_not_watched_needs_no_gesture():
    table = Table().send(Senses(0, gestures=("Cleo",))).match("narwhal")
    table.slaps("Cleo", "Ana", "Ben", after=0.6)
    assert table.gestures("overhead_clap", "Cleo").slaps("Cleo").calls == CLEO_LAST


def test_an_unread_card_is_a_match_only_if_everyone_slaps_it():
    assert Table().match(None).slaps("Ana", "Ben", "Cleo").calls == CLEO_LAST
    calls = Table().match(None).slaps("Ana", "Ben").end(after=3)
    assert calls == [("unsure", ("Ana", "Cleo"), "weak_evidence")]


def test_scooping_an_unread_card_concedes_it():
    assert Table().match(None).slaps("Ana", "Ben").do(Gather, "Cleo").calls == CLEO_LAST


@pytest.mark.parametrize(
    ("card", "word"), [*product(["cat", "gorilla", None], ["goat", None]), ("cat", "pizza")]
)
@pytest.mark.parametrize("next_card", ["goat", "taco", "narwhal"])
def test_a_card_flipped_into_a_race_before_its_first_hand_joins_the_pile(card, word, next_card):
    table = Table(pace=0.6).send(Senses(0, gestures=())).match(card).turn("Cleo", next_card, word)
    table.slaps("Ana", "Ben", "Cleo", after=0.15)
    assert table.end(3) == [("takes_pile", "Cleo", 3, "last_slap")]


def test_a_card_that_lands_just_after_the_ruling_goes_with_that_pile():
    table = Table().match().slaps("Ana", "Ben", "Cleo").turn("Cleo", "taco", "goat", after=0.3)
    assert (table.end(3), table.counts) == (CLEO_LAST, (4, 4, 7, 0))


def test_one_hand_on_an_unread_card_is_only_suggested():
    assert Table().match(None).slaps("Ana").end(3) == [("suggestion", "Ana", "false_slap")]


def test_gestures_show_that_an_unread_card_is_special():
    table = Table().match(None).slaps("Cleo").gestures("knock", "Ana", "Ben", "Cleo")
    assert table.slaps("Ana", "Ben", "Cleo").end() == CLEO_LAST


def test_the_table_outweighs_a_weak_reading():
    table = Table().chant(1).turn("Ben", "goat", "cat", confidence=0.5)
    assert table.slaps("Ana", "Ben", "Cleo").end() == CLEO_LAST


def test_scooping_the_pile_without_slapping_concedes_it():
    assert Table().match().slaps("Ana").do(Gather, "Cleo").calls == CLEO_LAST
    assert Table().match().slaps("Ana", "Ben").do(Gather).calls == CLEO_LAST


def test_restarting_without_slapping_concedes_the_pile():
    table = Table().match().slaps("Ana", "Ben").chant(2, seat=2)
    assert (table.end(), table.counts) == (CLEO_LAST, (3, 4, 6, 2))


def test_a_match_that_everyone_plays_past_is_forgotten():
    table = Table().match().chant(4, seat=2, due=2)
    assert (table.end(), table.state.pile) == ([], 6)


def test_a_card_already_on_its_way_counts_and_the_race_goes_on():
    table = Table().match().slaps("Ana").turn("Cleo", "pizza", "goat", after=0.1)
    assert table.slaps("Ben", "Cleo", after=0.2).end() == [("takes_pile", "Cleo", 3, "last_slap")]


def test_shouts_do_not_hold_up_the_ruling():
    table = Table().match().say("goat", after=0.2).slaps("Ana", "Ben", "Cleo", after=0.2)
    assert table.calls == CLEO_LAST


def test_slaps_may_overtake_the_speech_detector_once_the_word_is_in():
    table = Table().chant(1).turn("Ben", "cat", None)
    assert slaps_wait_for_words(table.state)
    assert not slaps_wait_for_words(table.say("cat", after=0).state)
    table.slaps("Ana", "Ben", "Cleo").send(Word(2.3, "goat"))
    assert table.state.t == table.t
    assert table.chant(3, seat=2).end() == CLEO_LAST


def test_a_hand_that_may_never_have_landed_leaves_the_race_to_the_table():
    table = Table().match().do(Slap, "Ana", 0.01, 0.3).slaps("Ben", "Cleo")
    assert table.end() == [("unsure", ("Ana", "Cleo"), "weak_evidence")]
