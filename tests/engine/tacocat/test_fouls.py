import pytest

from engine.events import Confirm, Flinch, Flip, Peek, Senses, Slap, Word
from engine.tacocat import FOULS
from tests.engine.tacocat.table import Table

# Each case is what Ben does after Ana's opening turn, and how many cards it costs him.
OFFENCES = {
    "peek": (lambda table: table.do(Peek, "Ben").turn("Ben", "goat", "cat"), 2),
    "wrong_word": (lambda table: table.turn("Ben", "taco", "pizza"), 2),
    "no_word": (lambda table: table.turn("Ben", "goat", None), 2),
    "missed_turn": (lambda table: table.wait(3), 1),
    "flinch": (lambda table: table.do(Flinch, "Ben"), 1),
    "false_slap": (lambda table: table.slaps("Ben"), 1),
    "out_of_turn": (lambda table: table.chant(1, 1, 1).turn("Ben", "taco", "goat"), 3),
}


def commit(foul, **house):
    return OFFENCES[foul][0](Table(**house).chant(1)).wait(2.5)


@pytest.mark.parametrize("foul", FOULS)
def test_a_called_foul_takes_the_pile(foul):
    table = commit(foul, calls={foul: "call"})
    assert table.calls == [("takes_pile", "Ben", OFFENCES[foul][1], foul)]
    assert (table.state.on_turn, table.state.due_word, table.state.pile) == ("Ben", "taco", 0)


@pytest.mark.parametrize("foul", FOULS)
def test_a_suggested_foul_waits_to_be_confirmed(foul):
    table = commit(foul, calls={foul: "suggest"})
    assert table.wait(9).calls == [("suggestion", "Ben", foul)]
    table.do(Confirm).do(Confirm)
    assert table.calls[1:] == [("takes_pile", "Ben", OFFENCES[foul][1], foul)]


@pytest.mark.parametrize("foul", FOULS)
def test_a_foul_can_be_switched_off(foul):
    assert commit(foul, calls={foul: "off"}).calls == []


def test_only_the_plain_fouls_are_called_by_default():
    called = {foul for foul in FOULS if commit(foul).calls[0][0] == "takes_pile"}
    assert called == {"wrong_word", "no_word", "false_slap", "out_of_turn"}


def test_the_clocks_run_from_the_latest_turn():
    assert commit("no_word").rulings[0].t == 2 + 2
    assert commit("missed_turn").rulings[0].t == 1 + 5


@pytest.mark.parametrize("lag", [-0.45, -0.1, 0.1, 0.45])
@pytest.mark.parametrize("word", ["taco", "goat", "pizza"])
def test_a_wrong_word_cancels_the_match(word, lag):
    table = Table(lag=lag).chant(1).turn("Ben", "cat", word).slaps("Ana", "Ben", "Cleo", after=0.5)
    assert table.end() == [("takes_pile", "Ben", 2, "wrong_word")]


def test_a_wrong_word_cancels_the_match_even_after_the_hands_are_down():
    table = Table().chant(1).turn("Ben", "cat", None).slaps("Ana", "Ben", "Cleo", after=0.25)
    assert table.do(Word, "pizza", after=0.05).end() == [("takes_pile", "Ben", 2, "wrong_word")]


def test_a_false_slap_before_a_wrong_word_is_the_earlier_foul():
    table = Table().chant(1).turn("Ben", "goat", None).slaps("Ana", after=0.2)
    assert table.do(Word, "pizza", after=0.1).end() == [("takes_pile", "Ana", 2, "false_slap")]


def test_the_first_of_several_false_slaps_takes_the_pile():
    assert Table().chant(2).slaps("Cleo", "Ana").end() == [("takes_pile", "Cleo", 2, "false_slap")]


@pytest.mark.parametrize("senses", [(), (Senses(0),)])
@pytest.mark.parametrize("seats", range(2, 9))
def test_a_card_that_three_or_more_all_slap_is_in_doubt(seats, senses):
    players = tuple("ABCDEFGH"[:seats])
    calls = Table(players=players).send(*senses).chant(2).slaps(*players).end()
    doubt = ("unsure", ("A", players[-1]), "weak_evidence")
    assert calls == [doubt if seats > 2 else ("takes_pile", "A", 2, "false_slap")]


@pytest.mark.parametrize("later", [Flinch, Slap])
def test_a_suggested_foul_counts_before_a_later_one_by_another_player(later):
    table = Table().chant(2).do(Flinch, "Ana").do(later, "Cleo", after=0.2).wait(1).do(Confirm)
    assert table.calls == [("suggestion", "Ana", "flinch"), ("takes_pile", "Ana", 2, "flinch")]


def test_a_flinch_that_ends_in_a_slap_is_a_false_slap():
    table = Table().chant(2).do(Flinch, "Ana").do(Slap, "Ana", after=0.4)
    assert table.end(2)[-1] == ("takes_pile", "Ana", 2, "false_slap")


@pytest.mark.parametrize("senses", [(), (Senses(0),)])
@pytest.mark.parametrize("stray", ["taco", "cheese", "pizza"])
@pytest.mark.parametrize("before", [0.2, 0.4, 0.8])
def test_the_due_word_with_its_flip_is_no_foul_whatever_came_before(before, stray, senses):
    table = Table(pace=1.2).send(*senses).chant(2)
    table.send(Word(table.t + 1.3 - before, stray))
    assert table.chant(3, seat=2, due=2).end() == []


def test_a_wrong_word_that_is_recognised_after_its_race_was_ruled_cancels_it():
    table = Table().send(Senses(0)).chant(1).turn("Ben", "cat", None).slaps("Ana", "Ben", "Cleo")
    assert table.send(Word(2.05, "taco")).end(3) == [
        ("takes_pile", "Cleo", 2, "last_slap"),
        ("cancelled", "takes_pile", "Cleo", "earlier_word"),
        ("takes_pile", "Ben", 2, "wrong_word"),
    ]


def test_a_card_already_on_its_way_goes_with_the_pile():
    table = Table().chant(2).slaps("Ana").turn("Cleo", "taco", "goat", after=0.3)
    assert table.end() == [("takes_pile", "Ana", 3, "false_slap")]
    assert table.counts == (7, 4, 4, 0)


@pytest.mark.parametrize("lag", [-0.3, 0.3])
@pytest.mark.parametrize("word", ["cat", "goat", None])
def test_a_flip_out_of_turn_whatever_is_said(word, lag):
    table = Table(lag=lag).chant(1).turn("Cleo", "pizza", word)
    assert table.end() == [("takes_pile", "Cleo", 2, "out_of_turn")]


def test_a_wrong_word_on_a_restart_is_a_foul():
    table = Table().match().slaps("Ben", "Cleo", "Ana").turn("Ana", "goat", "cat", after=2)
    assert table.end()[1:] == [("takes_pile", "Ana", 1, "wrong_word")]


def test_a_peek_at_the_first_card_counts_once_it_is_played():
    table = Table(calls={"peek": "call"}).do(Peek, "Ana").chant(1)
    assert table.end() == [("takes_pile", "Ana", 1, "peek")]


def test_a_flinch_on_a_match_is_no_foul():
    table = Table(calls={"flinch": "call"}).match().do(Flinch, "Ana").slaps("Ana", "Ben", "Cleo")
    assert table.end() == [("takes_pile", "Cleo", 2, "last_slap")]


def test_nobody_misses_a_turn_before_the_first_flip_of_a_pile():
    table = Table().wait(60).match().slaps("Ana", "Ben", "Cleo")
    assert len(table.end(after=60)) == 1


def test_strays_after_a_lost_pile_are_no_fouls():
    table = Table(calls=dict.fromkeys(FOULS, "call")).chant(2).slaps("Ana")
    table.say("goat", after=0.3).slaps("Ben", "Cleo").do(Flinch, "Ben").say("pizza").say("taco")
    assert table.chant(3).end() == [("takes_pile", "Ana", 2, "false_slap")]
    assert table.state.pile == 3


def test_table_talk_is_no_word_of_the_chant():
    assert Table().chant(1).say("hurry", after=0.4).chant(2, seat=1, due=1).end() == []


@pytest.mark.parametrize(
    ("events", "foul"),
    [
        ((Flip(2, "Ben", "goat"), Word(2.1, "pizza", 0.6)), "wrong_word"),
        ((Slap(1.5, "Ben", confidence=0.6),), "false_slap"),
    ],
)
def test_weak_evidence_only_suggests(events, foul):
    assert Table().chant(1).send(*events).end(after=2) == [("suggestion", "Ben", foul)]


def test_a_misheard_word_does_not_lose_the_place():
    table = Table().chant(1).turn("Ben", "goat", None).say("pizza", after=0, confidence=0.5)
    table.turn("Cleo", "goat", "goat").slaps("Ben", "Cleo", "Ana")
    assert table.end()[1:] == [("takes_pile", "Ana", 3, "last_slap")]
