"""Taco Cat's rules obey a verdict."""

import random

import pytest

from engine import events as ev
from engine.tacocat import Setup, start, step
from tests.engine.tacocat.table import Table
from tests.engine.tacocat.test_properties import GAPS, NAMES, random_event

FIRST_RACE, SECOND_RACE = 2.6, 7.2


def two_piles():
    """Cleo loses two cards and then Ben two. Ben has opened the third pile."""
    table = Table().match().slaps("Ana", "Ben", "Cleo").wait(2)
    table.chant(1, seat=2).turn("Ana", "cat", "cat").slaps("Ana", "Cleo", "Ben").wait(2)
    assert table.chant(1, seat=1).wait(0.8).counts == (3, 5, 6, 1)
    return table


def test_an_earlier_pile_goes_to_another_player_and_play_is_not_disturbed():
    table = two_piles().do(ev.Verdict, FIRST_RACE, "race", "Ana")
    assert (table.counts, table.calls[-1]) == ((5, 5, 4, 1), ("moved", 2, "Cleo", "Ana"))
    table.turn("Cleo", "cat", "cat").slaps("Ben", "Cleo", "Ana")
    assert table.calls[-1] == ("takes_pile", "Ana", 2, "last_slap")


@pytest.mark.parametrize(
    ("at", "counts"), [(FIRST_RACE, (3, 7, 4, 1)), (SECOND_RACE, (3, 3, 6, 3))]
)
def test_a_pile_that_was_nobodys_goes_with_the_next_one(at, counts):
    assert two_piles().do(ev.Verdict, at, "race").counts == counts


def test_the_latest_verdict_on_a_call_holds():
    table = two_piles()
    for loser in ("Ana", "Ana", None, "Ben", None, "Cleo"):
        table.do(ev.Verdict, FIRST_RACE, "race", loser, after=0.1)
    assert table.counts == (3, 5, 6, 1)


def test_a_call_that_was_right_changes_nothing():
    table = two_piles()
    calls = table.calls
    assert table.do(ev.Verdict, FIRST_RACE, "race", "Cleo").calls == calls


def test_nothing_moves_twice_if_the_table_had_put_it_right_by_playing_on():
    table = Table().match().slaps("Ana", "Ben", "Cleo").wait(2).chant(2).wait(0.8)
    assert table.calls[-1] == ("takes_pile", "Ana", 2, "table")
    assert table.do(ev.Verdict, FIRST_RACE, "race", "Ana").counts == (5, 3, 5, 2)


def test_before_the_next_flip_the_new_loser_starts():
    table = Table().match().slaps("Ana", "Ben", "Cleo").do(ev.Verdict, FIRST_RACE, "race", "Ben")
    assert (table.counts, table.state.on_turn) == ((4, 6, 5, 0), "Ben")
    table.do(ev.Verdict, FIRST_RACE, "race")
    assert (table.counts, table.state.due_word) == ((4, 4, 5, 2), "goat")


def test_a_suggestion_that_stood_takes_the_pile_as_it_then_was():
    table = Table().chant(2).do(ev.Flinch, "Ben")
    at = table.t
    table.turn("Cleo", "goat", "goat").slaps("Ben", "Cleo", "Ana").wait(2)
    assert table.do(ev.Verdict, at, "flinch").counts == (7, 4, 4, 0)  # The race is not touched.
    assert table.do(ev.Verdict, at, "flinch", "Ben").counts == (5, 6, 4, 0)
    assert table.do(ev.Verdict, at, "flinch").counts == (7, 4, 4, 0)


def test_an_open_suggestion_is_confirmed_or_withdrawn():
    table = Table().chant(2).do(ev.Flinch, "Ben")
    assert table.do(ev.Verdict, 2.3, "flinch", "Ben").calls[-1] == (
        "takes_pile",
        "Ben",
        2,
        "flinch",
    )
    table = Table().chant(2).do(ev.Flinch, "Ben").do(ev.Verdict, 2.3, "flinch")
    assert (table.state.has_suggestion, table.counts) == (False, (4, 4, 5, 2))


def test_a_win_falls_if_an_earlier_pile_was_the_winners():
    table = Table(deal=2).match().slaps("Ana", "Ben", "Cleo").wait(2)
    at = table.chant(1, seat=2).turn("Ana", "cat", "cat").slaps("Ana", "Ben", "Cleo").t
    assert table.wait(1).state.winner == "Ana"
    table.do(ev.Verdict, FIRST_RACE, "race", "Ana")
    assert (table.state.winner, table.counts) == (None, (2, 1, 1, 2))
    assert table.do(ev.Verdict, at, "race", "Cleo").counts == (2, 1, 3, 0)
    table.do(ev.Verdict, FIRST_RACE, "race", "Cleo").do(ev.Verdict, at, "race", None, "Ana")
    assert (table.state.winner, table.counts) == ("Ana", (0, 1, 3, 2))


def test_cards_that_have_been_played_again_come_from_the_fullest_hand_and_can_go_back():
    table = Table(deal=2).match().slaps("Ana", "Ben", "Cleo").wait(2)
    table.do(ev.SetCards, "Cleo", 2).chant(1, seat=2).wait(0.8)
    assert table.do(ev.Verdict, FIRST_RACE, "race", "Ben").counts == (0, 3, 0, 1)
    assert [hand.doubtful for hand in table.state.position.hands] == [True, False, True]
    assert table.do(ev.Verdict, FIRST_RACE, "race", "Cleo").counts == (1, 1, 1, 1)


def test_undo_goes_back_to_corrected_counts():
    table = Table().match().slaps("Ana", "Ben", "Cleo").wait(2)
    table.chant(1, seat=2).turn("Ana", "cat", "cat").slaps("Ana", "Cleo", "Ben")
    assert table.do(ev.Verdict, FIRST_RACE, "race", "Ana").do(ev.Undo).counts == (5, 4, 4, 2)
    assert table.do(ev.Undo).counts == (4, 4, 5, 2)


def test_a_verdict_on_no_call_or_from_before_a_new_count_moves_nothing():
    assert two_piles().do(ev.Verdict, 5.0, "race", "Ana").counts == (3, 5, 6, 1)
    table = two_piles().do(ev.SetPlayers, ("Ana", "Cleo"), (7, 7))
    assert table.do(ev.Verdict, FIRST_RACE, "race", "Ana").counts == (7, 7, 1)


@pytest.mark.parametrize("seed", range(20))
def test_in_any_game_verdicts_lose_no_card_and_twice_is_as_once(seed):
    rng, t = random.Random(seed), 0.0
    setup = Setup(NAMES[: rng.randint(2, 4)], rng.randint(1, 6))
    state = start(setup)
    for _ in range(120):
        t += rng.choice(GAPS)
        state, _ = step(state, random_event(rng, state, t, corrections=0))
        if state.incidents and rng.random() < 0.2:
            call, name = rng.choice(state.incidents), rng.choice((None, *setup.players))
            names = rng.choice([(name, None)] * 4 + [(None, name)])
            verdict = ev.Verdict(t, call.until, call.about, *names)
            state, _ = step(state, verdict)
            again, _ = step(state, verdict)
            if not (state.position.all_played or state.race):  # A deal or a win may follow.
                assert (again.cards, again.winner) == (state.cards, state.winner)
        counts = [*state.cards.values(), state.pile]
        assert (sum(counts), min(counts) >= 0) == (setup.deal * len(setup.players), True)
