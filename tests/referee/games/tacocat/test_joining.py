"""The rules join a game whose input begins in mid-game."""

import random
from dataclasses import replace

import pytest

from bench.games.lost_flips import judge, lossy_log
from engine.events import Flip, Gather, Senses, TakesPile, Underway
from engine.tacocat import FOULS
from simulator.scripts.games import write_script
from tests.engine.tacocat.table import Table


def filmed(sound=True, **how):
    return Table(**how).send(Senses(0.0, sound=sound, gestures=()))


def joined(sound=True, **how):
    return filmed(sound, **how).send(Underway(0.0))


@pytest.mark.parametrize("sound", [True, False])
def test_the_first_turn_shows_who_is_on_turn_and_which_word_is_due(sound):
    table = joined(sound).chant(2, seat=2, due=2).turn("Ben", "pizza", "pizza")
    assert table.slaps("Ben", "Cleo", "Ana").end() == [("takes_pile", "Ana", 4, "last_slap")]


def test_a_foul_is_called_from_the_second_turn_on():
    table = joined().turn("Cleo", "cat", "cheese").turn("Ana", "cat", "goat")
    assert table.end(2) == [("takes_pile", "Ana", 3, "wrong_word")]


def test_without_sound_a_lone_slap_is_only_suggested_until_a_new_pile_shows_the_due_word():
    table = joined(sound=False).turn("Ana", "taco", None).turn("Ben", "goat", None).slaps("Cleo")
    assert table.end(4) == [("suggestion", "Cleo", "false_slap")]


def test_a_word_whose_flip_came_before_the_start_is_no_foul():
    assert joined().say("goat", after=0.1).chant(4, seat=2, due=3).end() == []


def after_a_break(table, sound, seconds=4):
    table.do(Senses, False, sound, ()).wait(seconds)
    return table.do(Underway, after=0).do(Senses, True, sound, (), after=0)


@pytest.mark.parametrize("sound", [True, False])
def test_after_a_break_in_the_picture_the_last_hand_of_a_race_is_no_false_slap(sound):
    table = after_a_break(filmed(sound).chant(2), sound, seconds=0.5)
    assert table.slaps("Cleo", after=0.1).end(4) == []


def test_after_a_break_the_first_word_and_turn_are_no_foul():
    table = after_a_break(filmed().match().slaps("Ben", "Cleo", "Ana"), sound=True)
    assert table.chant(3, seat=2, due=3).end() == [("takes_pile", "Ana", 2, "last_slap")]


def test_after_a_break_a_new_pile_holds_no_old_cards_and_the_counts_stay_in_doubt():
    table = after_a_break(filmed().chant(3), sound=True).match().slaps("Ben", "Cleo", "Ana")
    assert table.end() == [("takes_pile", "Ana", 2, "last_slap")]
    assert all(hand.doubtful for hand in table.state.position.hands)


def test_an_arm_that_is_not_placed_leaves_the_turn_open():
    assert joined().turn(None, "cat", "goat").chant(4, seat=2, due=3).end() == []


@pytest.mark.parametrize("sound", [True, False])
def test_between_two_piles_an_arm_that_is_not_placed_may_be_anyones(sound):
    table = filmed(sound).turn(None, "goat", "taco").turn("Cleo", "cat", "cat")
    assert table.slaps("Ben", "Cleo", "Ana").end() == [("takes_pile", "Ana", 2, "last_slap")]


def test_a_race_on_the_card_that_lay_there_is_ruled():
    table = joined().slaps("Cleo", "Ana", "Ben", after=0.2)
    assert table.end() == [("takes_pile", "Ben", 1, "last_slap")]


def test_nobody_loses_for_a_hand_that_landed_before_the_start():
    table = joined().slaps("Ana", "Ben", after=0.2).wait(4)
    assert table.calls == []
    assert table.do(Gather, "Ben").end() == [("takes_pile", "Ben", 1, "table")]


def test_a_pile_that_was_lost_before_the_start_is_not_ruled_again():
    assert joined().do(Gather, "Cleo").chant(3, seat=2).end() == []


def test_nobody_wins_by_a_count_that_was_never_known():
    table = joined(deal=2).turn("Ben", "taco", "cat").turn("Cleo", "taco", "goat")
    table.turn("Ana", "cheese", "cheese").slaps("Ana", "Ben", "Cleo")
    assert table.end() == [("unsure", ("Ana",), "doubtful_count")]


def test_cards_that_only_lie_about_change_nothing_when_the_game_opens_as_dealt():
    plain, untidy = (each(deal=1).match().slaps("Ana", "Ben", "Cleo") for each in (filmed, joined))
    assert untidy.end() == plain.end() == [("wins", "Ana")]
    assert untidy.counts == plain.counts


@pytest.mark.parametrize("seed", range(8))
def test_a_game_that_is_joined_before_any_turn_has_the_same_losers(seed):
    script = write_script(seed, max_seconds=60)
    log, senses = lossy_log(script, drop=0.0), Senses(0.0, gestures=())
    flips = [each.t for each in log if isinstance(each, Flip)]
    fouls = [each.t for each in script.outcomes if each.reason in FOULS]
    # A first turn shows what is due, and so cannot itself be a foul.
    clean = [t for t in flips[1:10] if not any(-1 < foul - t < 2 for foul in fouls)]
    start = random.Random(seed).choice(clean) - 0.35

    def losers(rulings):
        piles = (each for each in rulings if isinstance(each, TakesPile) and each.t > start + 0.4)
        return [replace(each, t=0, cards=0) for each in piles]

    cut = [senses, Underway(start), *(each for each in log if each.t >= start)]
    assert losers(judge(script, cut)) == losers(judge(script, [senses, *log])) != []
