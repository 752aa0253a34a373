from engine.events import Cancelled, Flip, Senses, Slap, TakesPile, Wins
from referee.games.tacocat.live.board import TacoCatBoard
from referee.pipeline.log import entered
from tests.tables import tacocat


def race(t, card, margin):
    return [
        Flip(t, "Ana", card),
        Slap(t + 0.3, "Ben"),
        Slap(t + 0.3 + margin, "Ana"),
        TakesPile(t + 1, "Ana", 1, "last_slap", margin),
    ]


def board_after(*lines):
    ledger = tacocat("Ana", "Ben").ledger()
    board = TacoCatBoard(ledger, {"gorilla"}, lambda t: f"{t:.2f}".encode())
    for line in lines:
        board.add(*entered(ledger, [line]))
    return board


def test_reactions_leave_out_special_cards_lone_slaps_and_guesses():
    lone = [Flip(20, "Ana", "cat"), Slap(20.1, "Ben")]
    guessed = [Flip(30, "Ana", "cat"), Slap(30.1, "Ana", confidence=0.3), Slap(30.5, "Ben")]
    board = board_after(*race(0, "taco", 0.1), *race(10, "gorilla", 1), *lone, *guessed)
    assert board.reactions() == {
        "Ana": {"races": 1, "best": 0.4, "usual": 0.4},
        "Ben": {"races": 2, "best": 0.3, "usual": 0.4},
    }


def test_a_special_card_gives_no_reaction_though_the_next_was_flipped_on_it():
    cards = [Senses(0, gestures=()), Flip(1, "Ana", "gorilla"), Flip(1.3, "Ben", "pizza")]
    ruling = TakesPile(4, "Ben", 2, "no_gesture", because="too_soon")
    board = board_after(*cards, Slap(1.4, "Ben"), Slap(2.2, "Ana"), ruling)
    assert (board.reactions(), board.pictures) == ({}, {1: b"1.42"})


def test_a_win_is_pictured_at_the_first_slap_that_counts():
    hands = [Slap(1.2, "Ben"), Slap(2, "Ana"), Wins(2.3, "Ana")]
    board = board_after(Senses(0, gestures=()), Flip(1, "Ana", "gorilla"), *hands)
    assert board.pictures == {1: b"2.02"}


def test_a_finish_that_was_taken_back_is_not_among_the_closest():
    undone = [*race(20, "taco", 0.01), Cancelled(22, "takes_pile", "Ana", "undo")]
    board = board_after(*race(0, "taco", 0.2), *race(10, "taco", 0.05), *undone)
    closest = board.closest_finishes()
    assert [board.find(number).margin for number in closest] == [0.05, 0.2]
    assert board.pictures[closest[0]] == b"10.37"
