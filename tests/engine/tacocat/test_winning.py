from dataclasses import replace

from engine.events import Confirm, SetCards
from tests.engine.tacocat.table import Table


def ana_is_out(**house):
    """Ana has no cards, the others have three, and it is her turn to say "cheese"."""
    table = Table(deal=4, **house).do(SetCards, "Ana", 1, after=0)
    return table.chant(3)


def match_after_ana_is_out():
    return ana_is_out().say("cheese").turn("Ben", "pizza", "pizza")


def test_running_out_does_not_win():
    table = ana_is_out().say("cheese").chant(2, seat=1, due=4)
    assert (table.end(), table.counts) == ([], (0, 2, 2, 5))


def test_the_first_hand_wins_if_it_is_empty_whatever_the_others_do():
    table = match_after_ana_is_out().slaps("Ana").wait(0.3)
    assert (table.calls, table.state.winner) == ([("wins", "Ana")], "Ana")
    assert table.slaps("Ben", "Cleo").chant(3).end(after=9) == [("wins", "Ana")]


def test_the_end_settles_a_win_that_waits_for_a_rival():
    assert match_after_ana_is_out().slaps("Ana").end(after=0) == [("wins", "Ana")]


def test_a_players_own_last_card_can_win():
    assert Table(deal=1).match().slaps("Ben", "Cleo").calls == [("wins", "Ben")]


def test_a_special_card_wins_only_after_the_gesture():
    table = ana_is_out().say("cheese").turn("Ben", "gorilla", "pizza").slaps("Ana").wait(0.5)
    assert table.calls == []
    assert table.gestures("chest_beat", "Ana").slaps("Ana").end() == [("wins", "Ana")]


def test_an_empty_hand_that_is_last_takes_the_pile():
    table = match_after_ana_is_out().slaps("Ben", "Cleo", "Ana")
    assert (table.end(), table.counts) == ([("takes_pile", "Ana", 4, "last_slap")], (4, 2, 3, 0))


def test_a_tie_for_first_is_left_to_the_table_when_it_decides_the_game():
    table = match_after_ana_is_out().slaps("Ben", "Ana", gap=0.01).slaps("Cleo")
    assert table.calls == [("unsure", ("Ana", "Ben"), "too_close")]
    assert table.do(Confirm).state.winner == "Ana"


def test_no_match_arises_on_an_empty_handed_turn():
    table = Table(deal=4).do(SetCards, "Ana", 1).chant(2).turn("Cleo", "cheese", "goat")
    table.say("cheese").slaps("Ana", "Ben")
    assert table.end() == [("takes_pile", "Ana", 3, "false_slap")]


def test_an_empty_handed_player_must_say_the_right_word():
    assert ana_is_out().say("pizza").end() == [("takes_pile", "Ana", 3, "wrong_word")]


def test_an_empty_handed_player_must_speak():
    assert ana_is_out().end(after=6) == [("suggestion", "Ana", "missed_turn")]


def test_a_flip_shows_cards_that_were_not_counted():
    table = ana_is_out().turn("Ana", "cheese", "cheese").slaps("Ana", "Ben", "Cleo")
    assert table.calls == [("unsure", ("Ana",), "doubtful_count")]
    assert (table.state.pile, sum(table.counts)) == (4, 9)
    assert table.do(SetCards, "Ana", 0).state.winner == "Ana"


def test_two_turns_with_no_flip_clear_the_doubt():
    table = Table(deal=9).do(SetCards, "Ana", 0).chant(3).say("cheese").chant(2, seat=1, due=4)
    table.say("cat").turn("Ben", "goat", "goat").slaps("Ana", "Ben")
    assert table.calls == [("wins", "Ana")]


def two_turns_with_no_flip_against_the_count():
    return Table().chant(3).say("cheese").chant(2, seat=1, due=4).say("cat")


def test_two_turns_with_no_flip_empty_a_hand_but_do_not_prove_a_win():
    table = two_turns_with_no_flip_against_the_count().turn("Ben", "goat", "goat")
    assert table.slaps("Ana", "Ben").calls == [("unsure", ("Ana",), "doubtful_count")]
    assert (table.state.cards["Ana"], table.state.pile, sum(table.counts)) == (0, 6, 15)


def test_a_later_flip_brings_the_written_off_cards_back():
    table = two_turns_with_no_flip_against_the_count().chant(3, seat=1, due=2)
    assert (table.end(), table.counts) == ([], (1, 2, 2, 10))


def test_a_win_that_rests_on_a_missed_flip_is_left_to_the_table():
    table = Table(deal=2).chant(3).say("cheese").turn("Ben", "pizza", "pizza").slaps("Ana", "Ben")
    assert table.calls == [("unsure", ("Ana",), "doubtful_count")]


def test_a_first_hand_that_may_be_empty_stops_a_firm_call_on_the_last():
    table = Table(deal=2).match("pizza").turn("Cleo", "goat", "goat")
    table.state = replace(table.state, position=table.state.position.doubting(0), tracker=None)
    assert table.slaps("Ana", "Ben", "Cleo").end() == [("unsure", ("Ana",), "doubtful_count")]


def test_the_pile_is_dealt_again_when_nobody_has_a_card():
    table = Table(deal=2).chant(6)
    assert (table.end(after=9), table.counts) == ([("redeal", 6)], (2, 2, 2, 0))


def test_after_a_deal_anyone_starts_or_the_chant_goes_on():
    for seat, due in ((0, 0), (2, 0), (0, 1)):
        table = Table(deal=2).chant(6).chant(3, seat, due)
        assert (table.end(), table.counts) == ([("redeal", 6)], (1, 1, 1, 3))


def test_a_foul_on_the_very_last_card_comes_before_the_deal():
    assert Table(deal=1).chant(3).slaps("Ben").end(9) == [("takes_pile", "Ben", 3, "false_slap")]
