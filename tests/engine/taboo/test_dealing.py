import pytest

from engine.events import Undo
from engine.taboo.cards import Card
from engine.taboo.draw_pile import DrawPile
from engine.taboo.events import Guessed, Pass, Shown
from tests.engine.taboo.table import DECK, Table

NUMBERED = tuple(Card(str(place), ()) for place in range(12))
SNOWMAN, ICE_CREAM = ((card.target, card.forbidden) for card in DECK[:2])


def test_a_seed_deals_alike_for_ever_since_recordings_depend_on_it():
    assert DrawPile.of(12, 0).waiting == (7, 10, 0, 11, 5, 1, 2, 8, 3, 6, 4, 9)
    table = Table(deck=NUMBERED, shuffle=True, seed=7).turn(Pass, Pass).turn(*[Pass] * 13)
    assert " ".join(table.dealt) == "0 6 5 10 7 0 6 9 11 1 8 4 5 3 2 5 8"


@pytest.mark.parametrize("reshuffle", [True, False])
def test_an_unshuffled_deck_goes_round_in_file_order(reshuffle):
    table = Table(reshuffle=reshuffle).turn(Pass).turn(Pass, Pass, Pass, Pass).turn()
    assert table.dealt == [card.target for card in (*DECK, *DECK[:3])]


def four_turns(**house):
    table = Table(deck=NUMBERED, shuffle=True, **house)
    for _ in range(4):
        table.turn(Pass, Pass)
    return table.dealt


def test_used_cards_are_shuffled_back_in_unless_the_house_keeps_them_out():
    assert len(set(four_turns())) < 12
    assert len(set(four_turns(reshuffle=False))) == 12


@pytest.mark.parametrize("seed", range(8))
def test_a_deck_that_runs_out_starts_again_with_another_card_than_the_last(seed):
    dealt = Table(deck=NUMBERED[:3], shuffle=True, seed=seed).turn(*[Pass] * 11).dealt
    assert all(sorted(dealt[n : n + 3]) == ["0", "1", "2"] for n in range(0, 12, 3))
    assert all(dealt[n] != dealt[n - 1] for n in range(1, 12))


def test_a_deck_of_one_card_can_be_played():
    assert Table(deck=DECK[:1], shuffle=True).begin().guess("snowman snowman").score == (2, 0)


@pytest.mark.parametrize("seed", range(4))
def test_undo_deals_the_same_cards_again_even_across_the_end_of_the_deck(seed):
    table = Table(deck=NUMBERED[:4], shuffle=True, seed=seed).begin().do(*[Pass] * 4)
    first = table.dealt
    assert table.do(Undo, Pass).dealt[-2:] == first[-2:]


@pytest.fixture
def printed():
    return Table(deck=(), printed=True)


def test_a_printed_card_is_judged_from_when_it_is_shown(printed):
    printed.begin().say("winter", 1).send(Shown(2, *SNOWMAN)).say("winter", 1.9)
    assert printed.calls == []
    assert (printed.say("winter", 3).score, printed.state.card) == ((0, 1), None)


def test_a_card_that_is_put_up_before_the_turn_is_its_first(printed):
    assert printed.send(Shown(1, *SNOWMAN)).begin().guess("snowman").score == (1, 0)


def test_the_buttons_work_for_a_card_that_was_not_read(printed):
    assert printed.begin().do(Guessed, Pass).score == (1, 1)


def test_a_scored_card_that_is_read_again_does_not_score_again(printed):
    printed.begin().send(Shown(1, *SNOWMAN)).guess("snowman", 2).send(Shown(3, *SNOWMAN))
    assert printed.guess("snowman", 4).score == (1, 0)


def test_a_card_that_is_swapped_costs_nothing_but_its_late_guess_counts(printed):
    printed.begin().send(Shown(1, *SNOWMAN), Shown(10, *ICE_CREAM))
    assert printed.say("winter", 10.5).calls == []
    assert (printed.guess("snowman", 9.5).score, printed.state.card) == ((1, 0), DECK[1])


def test_undo_brings_a_printed_card_back_only_until_the_next_is_up(printed):
    assert printed.begin().send(Shown(1, *SNOWMAN)).do(Pass, Undo).state.card == DECK[0]
    printed.do(Pass).send(Shown(5, *ICE_CREAM)).do(Undo)
    assert (printed.score, printed.state.card) == ((0, 0), DECK[1])
