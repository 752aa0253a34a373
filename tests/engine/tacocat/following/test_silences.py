"""A silence is called only where a lost word or a break would be too rare to explain it."""

import pytest

from engine.events import Confirm, Din, Flinch, Flip, Pause, Senses, SetCards, Word
from tests.engine.tacocat.table import CHANT, PLAYERS, Table

STRICT = {"missed_turn": "call"}


class Game(Table):
    """It has a camera and a microphone, and counts its turns."""

    def __init__(self, **house):
        super().__init__(deal=21, **house)
        self.send(Senses(0.0))
        self.turns = 0

    def play(self, turns=1, is_heard=True, after=None):
        for _ in range(turns):
            player, due = PLAYERS[self.turns % 3], self.turns % 5
            self.turn(player, CHANT[(due + 2) % 5], CHANT[due] if is_heard else None, after)
            self.turns += 1
        return self

    def silence(self, seconds=4.5):
        """Returns the calls on a silent flip, each with how long it took."""
        flipped_at = self.play(is_heard=False).t
        made = self.wait(seconds).rulings
        return [(each.type, each.reason, round(each.t - flipped_at, 2)) for each in made]


def test_a_table_that_is_heard_and_never_stops_gets_the_call_on_time():
    assert Game().play(50).silence() == [("takes_pile", "no_word", 2.0)]


def test_a_table_that_has_only_just_begun_may_yet_turn_out_to_stop():
    assert Game().play(4).silence() == [("takes_pile", "no_word", 3.5)]
    assert Game().play(4).play(is_heard=False).play(after=3).play(3).end() == []


def test_a_pause_during_the_wait_calls_nothing():
    game = Game().play(4).play(is_heard=False).do(Pause, after=2.5)
    assert game.end() == [("suggestion", "Ben", "no_word")]


def test_a_table_that_makes_short_stops_gets_it_once_the_silence_has_outlasted_those():
    assert Game().play(4).play(after=2.5).play(4).silence() == [("takes_pile", "no_word", 3.5)]


def test_a_lost_word_before_another_short_stop_is_nothing():
    game = Game().play(4).play(after=2.5).play(4).play(is_heard=False)
    assert game.play(after=3).play(3).end() == []


def test_a_table_that_is_set_to_suggest_does_not_wait():
    game = Game(calls={"no_word": "suggest"}).play(4).play(after=2.5).play(4)
    assert game.silence() == [("suggestion", "no_word", 2.0)]


@pytest.mark.parametrize("sound", [Din, lambda t: Word(t, "hey")])
def test_a_sound_during_the_wait_leaves_it_to_the_table(sound):
    game = Game().play(4).play(after=2.5).play(4).play(is_heard=False)
    assert game.send(sound(game.t + 2.6)).end(after=9) == [("suggestion", "Ana", "no_word")]


def test_the_table_may_confirm_it_during_the_wait():
    game = Game().play(4).play(after=2.5).play(4).play(is_heard=False).do(Confirm, after=2.5)
    assert game.end() == [("suggestion", "Ana", "no_word"), ("takes_pile", "Ana", 10, "no_word")]


def test_an_ear_that_has_heard_nothing_proves_nothing():
    assert Game().play(3, is_heard=False).silence() == [("suggestion", "no_word", 2.0)]


@pytest.mark.parametrize(
    ("heard_since", "call", "delay"), [(3, "suggestion", 2.0), (30, "takes_pile", 3.5)]
)
def test_an_ear_that_has_lost_a_word_must_earn_its_trust_again(heard_since, call, delay):
    game = Game().play(4).play(is_heard=False).play(heard_since)
    assert game.silence() == [(call, "no_word", delay)]


def test_a_word_that_a_din_drowned_costs_the_ear_no_trust():
    game = Game().play(4).play(is_heard=False)
    assert game.send(Din(game.t + 0.1)).play(3).silence() == [("takes_pile", "no_word", 3.5)]


def test_a_silent_card_that_was_not_read_may_be_a_hand_that_tidies():
    game = Game().play(4)
    calls = game.send(Flip(game.t + 1, "Ben", None, 0.9)).end(after=5)
    assert "takes_pile" not in [call[0] for call in calls]


def test_a_player_who_says_something_else_was_not_surely_silent():
    game = Game().play(4).turn("Ben", "cat", "oops")
    assert game.end(after=4) == [("suggestion", "Ben", "no_word")]


@pytest.mark.parametrize(("talks", "call"), [(False, "takes_pile"), (True, "suggestion")])
def test_a_table_that_talks_has_broken_off_and_misses_no_turn_for_sure(talks, call):
    game = Game(calls=STRICT).play(4)
    game.send(*[Din(game.t + 3)] * talks).wait(6)
    assert [(each.type, each.reason) for each in game.rulings] == [(call, "missed_turn")]


def test_an_empty_hand_may_have_gone_unheard_like_the_word_before():
    game = Game(calls=STRICT).play(3).play(is_heard=False).play(2)
    assert game.do(SetCards, "Ana", 0).end(after=6) == [("suggestion", "Ana", "missed_turn")]


def test_a_table_that_stops_over_a_suggestion_misses_no_turn():
    game = Game(calls=STRICT).play(4).do(Flinch, "Cleo")
    assert game.end(after=9) == [("suggestion", "Cleo", "flinch")]
