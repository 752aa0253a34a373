"""The referee keeps or finds its place when it misses something, or is ignored."""

import pytest

from engine.events import Flinch, Gather, Senses, SetCards, Word
from tests.engine.tacocat.table import CHANT, PLAYERS, Table

MEDIA = Senses(0, gestures=())
DEAF = Senses(0, sound=False, gestures=())
BLIND = Senses(0, picture=False, gestures=())
OVERRULED = ("cancelled", "takes_pile", "Cleo", "table")


def seven_turns_to_a_match(table, no_flip=(), no_word=(), anonymous=False):
    for turn in range(7):
        word = CHANT[turn % 5]
        card = word if turn == 6 else CHANT[(turn + 2) % 5]
        if turn in no_flip and turn in no_word:
            table.t += table.pace
        elif turn in no_flip:
            table.say(word)
        else:
            player = None if anonymous else PLAYERS[turn % 3]
            table.turn(player, card, None if turn in no_word else word)
    table.slaps("Ana", "Cleo", "Ben").wait(1.5)
    return [call for call in table.calls if call[0] != "suggestion"]


@pytest.mark.parametrize(("pace", "lag"), [(0.5, -0.2), (0.5, 0.2), (1, 0.3), (3, -0.7), (3, 0.7)])
@pytest.mark.parametrize("lost", ["no_flip", "no_word"])
@pytest.mark.parametrize("turn", range(7))
def test_one_missed_flip_or_word_changes_nothing(turn, lost, pace, lag):
    table = Table(pace=pace, lag=lag)
    if lag > 0.4 and lost == "no_flip" and turn == 6:
        table.lag = 0.3  # The word must at least come before the hands.
    assert seven_turns_to_a_match(table, **{lost: [turn]}) == [
        ("takes_pile", "Ben", 7, "last_slap")
    ]


@pytest.mark.parametrize(("pace", "lag"), [(0.5, -0.2), (0.5, 0.2), (2, -0.4), (2, 0.4)])
@pytest.mark.parametrize("missed", [None, 1, 2, 3, 4, 5])
def test_words_pair_rightly_around_an_empty_handed_player(missed, pace, lag):
    table = Table(pace=pace, lag=lag).do(SetCards, "Ben", 0, after=0)
    calls = seven_turns_to_a_match(table, no_flip=[1, 4], no_word=[missed])
    assert calls == [("takes_pile", "Ben", 5, "last_slap")]


@pytest.mark.parametrize("turn", range(7))
def test_a_turn_that_was_neither_seen_nor_heard_is_no_foul(turn):
    calls = seven_turns_to_a_match(Table().send(MEDIA), no_flip=[turn], no_word=[turn])
    assert calls == [("takes_pile", "Ben", 7, "last_slap")]


def test_flips_by_unknown_hands_follow_the_turn_order():
    table = Table()
    seven_turns_to_a_match(table, anonymous=True)
    assert table.counts == (2, 10, 3, 0)


def test_a_flip_long_after_its_word_is_the_same_turn():
    table = Table().chant(1).say("cat").turn("Ben", "cat", None, after=1.5)
    assert table.slaps("Ana", "Ben", "Cleo").end() == [("takes_pile", "Cleo", 2, "last_slap")]


def test_a_missed_first_card_can_be_a_match():
    table = Table().match().slaps("Ana", "Ben", "Cleo").say("taco", after=3)
    assert table.slaps("Cleo", "Ben", "Ana").end()[1:] == [("takes_pile", "Ana", 1, "last_slap")]


@pytest.mark.parametrize(("is_gathered", "call"), [(True, "takes_pile"), (False, "unsure")])
def test_hands_on_a_lost_pile_make_no_firm_call_until_it_has_left(is_gathered, call):
    six = (*PLAYERS, "Dan", "Eva", "Finn")
    table = Table(players=six).send(MEDIA).match().slaps(*six)
    table.send(*[Gather(table.t + 1, "Finn")] * is_gathered).slaps(*reversed(six), after=3)
    assert [each[0] for each in table.end()[1:]] == [call]


def test_whoever_restarts_took_the_pile():
    table = Table().match().slaps("Ana", "Ben", "Cleo").wait(1).chant(2, seat=1)
    assert table.end()[1:] == [OVERRULED, ("takes_pile", "Ben", 2, "table")]
    assert table.counts == (4, 5, 4, 2)


@pytest.mark.parametrize("offend", [Table.slaps, lambda table, who: table.turn(who, "cat", "taco")])
def test_a_ruling_is_cancelled_when_the_chant_goes_on(offend):
    table = Table().chant(2 if offend is not Table.slaps else 3)
    offend(table, "Cleo").chant(2, seat=0, due=3)
    assert (table.end()[1:], table.counts) == ([OVERRULED], (3, 3, 4, 5))


def test_the_restart_answers_unsure():
    table = Table().match().slaps("Ana", "Ben", "Cleo", gap=0).wait(9).chant(1, seat=1)
    assert table.end()[1:] == [("takes_pile", "Ben", 2, "table")]


def test_the_gatherer_answers_unsure():
    table = Table().match().slaps("Ana", "Ben", "Cleo", gap=0).do(Gather, "Ben")
    assert table.calls[1:] == [("takes_pile", "Ben", 2, "table")]


def test_unsure_lapses_when_the_chant_goes_on():
    table = Table().match().slaps("Ana", "Ben", "Cleo", gap=0).chant(2, seat=2, due=2)
    assert (table.end()[1:], table.state.pile) == ([("cancelled", "unsure", None, "table")], 4)


def test_the_table_may_act_on_a_suggestion_without_confirming_it():
    table = Table().chant(2).do(Flinch, "Ben").chant(2, seat=1)
    assert table.end()[1:] == [("takes_pile", "Ben", 2, "table")]


@pytest.mark.parametrize("gatherer", ["Ben", None])
def test_a_pile_that_leaves_for_no_known_reason_is_followed(gatherer):
    table = Table().chant(2).do(Gather, gatherer).chant(2, seat=1)
    assert (table.end(), table.state.pile) == ([("takes_pile", "Ben", 2, "table")], 2)


def test_without_sound_the_flips_carry_the_chant():
    table = Table(calls={"no_word": "call"}, pace=2.5).send(DEAF)
    calls = seven_turns_to_a_match(table, no_word=range(7))
    assert calls == table.calls == [("takes_pile", "Ben", 7, "last_slap")]


def test_without_sound_an_empty_handed_turn_is_inferred():
    table = Table().send(DEAF).do(SetCards, "Ben", 0)
    calls = seven_turns_to_a_match(table, no_flip=[1, 4], no_word=range(7))
    assert calls == table.calls == [("takes_pile", "Ben", 5, "last_slap")]


@pytest.mark.parametrize("turn", range(7))
def test_without_sound_a_missed_flip_is_no_foul(turn):
    calls = seven_turns_to_a_match(Table().send(DEAF), no_flip=[turn], no_word=range(7))
    assert calls == [("takes_pile", "Ben", 7, "last_slap")]


def by_ear(words, **house):
    table = Table(**house).send(BLIND)
    for word in words.split():
        table.wait(1) if word == "-" else table.say(word)
    return table.end(after=30)


def test_without_a_picture_taco_restarts_and_nobody_wins():
    chant = "taco cat goat - taco cat - taco - taco cat goat cheese pizza taco"
    assert by_ear(chant, deal=1) == []


def test_without_a_picture_taco_with_no_time_to_take_the_pile_is_a_wrong_word():
    assert by_ear("taco cat taco") == [("takes_pile", "Cleo", 3, "wrong_word")]


def test_without_a_picture_a_wrong_word_is_still_a_foul():
    assert by_ear("taco cat cheese - - taco cat") == [("takes_pile", "Cleo", 3, "wrong_word")]


def test_without_a_picture_a_gap_holds_a_missed_word():
    assert by_ear("taco cat - cheese pizza") == []


def test_without_a_picture_a_ruling_is_cancelled_when_the_chant_goes_on():
    assert by_ear("taco cat pizza cheese pizza taco")[1:] == [OVERRULED]


@pytest.mark.parametrize("taker", [1, 2])
def test_a_guess_at_who_took_a_disputed_pile_is_corrected_by_the_first_named_flip(taker):
    table = Table().send(MEDIA).match().slaps("Ana").slaps("Ben", "Cleo", gap=0.01).wait(2)
    table.turn(None, "goat", "taco").turn(None, "goat", "cat").chant(2, seat=taker + 2, due=2)
    assert table.end()[-1] == ("takes_pile", PLAYERS[taker], 2, "table")
    assert table.counts == {1: (3, 4, 4, 4), 2: (3, 3, 5, 4)}[taker]


def test_the_second_flip_shows_who_took_the_pile_if_the_first_does_not():
    table = Table().send(MEDIA).match().slaps("Ana", "Ben", "Cleo").wait(2)
    table.turn(None, "goat", "taco").chant(3, seat=1, due=1)
    assert table.end()[1:] == [OVERRULED, ("takes_pile", "Ana", 2, "table")]


@pytest.mark.parametrize("opener", range(3))
def test_whoever_is_seen_to_gather_the_pile_keeps_it(opener):
    table = Table().send(MEDIA).match().slaps("Ana", "Ben", "Cleo").do(Gather, "Ben", after=1)
    assert table.chant(3, seat=opener).end()[1:] == [OVERRULED, ("takes_pile", "Ben", 2, "table")]
    assert table.counts == (3, 5, 4, 3)


@pytest.mark.parametrize("words", range(1, 6))
@pytest.mark.parametrize("senses", [(), (MEDIA,)])
def test_saying_the_name_of_the_game_between_piles_moves_no_card(words, senses):
    table = Table().send(*senses).match().slaps("Ana", "Ben", "Cleo").do(Gather, "Cleo", after=1)
    for word in CHANT[:words]:
        assert table.say(word, after=0.45).counts == (4, 4, 7, 0)
    assert (table.wait(2).chant(2, seat=2).end()[1:], table.counts) == ([], (3, 4, 6, 2))


def test_a_later_race_is_not_charged_to_a_pile_that_was_taken_before_it():
    table = Table().send(MEDIA).turn("Ana", "goat", None).turn("Ben", "goat", "cat", after=2.45)
    table.turn("Cleo", "taco", "goat", after=0.7).turn("Ana", "cheese", "cheese", after=0.7)
    table.slaps("Ben", "Cleo", after=0.35).turn("Ben", "taco", None, after=0.1).slaps("Ana")
    assert [call for call in table.end() if call[0] != "suggestion"] == [
        ("takes_pile", "Ana", 5, "last_slap")
    ]


def test_a_table_whose_words_get_lost_and_stray_earns_more_caution():
    def calls(is_noisy):
        table = Table(deal=20).send(MEDIA)
        for turn in range(15):
            word = None if is_noisy and turn % 3 == 0 else CHANT[turn % 5]
            table.turn(PLAYERS[turn % 3], CHANT[(turn + 2) % 5], word)
            table.send(
                *[Word(table.t + 0.55, CHANT[(turn + 3) % 5])] * (is_noisy and turn % 3 == 1)
            )
        return [call[0] for call in table.turn("Ana", "cat", "goat").chant(3, 1, 1).end()]

    assert calls(is_noisy=False)[0] == "takes_pile"
    assert "takes_pile" not in calls(is_noisy=True)
