from engine.events import Confirm, Flinch, GivePile, Pause, Resume, SetCards, Undo
from tests.engine.tacocat.table import Table

UNDONE = ("cancelled", "takes_pile", "Cleo", "undo")


def cleo_lost():
    return Table().match().slaps("Ana", "Ben", "Cleo")


def test_give_pile_answers_unsure():
    table = Table().match().slaps("Ana", "Ben", "Cleo", gap=0).do(GivePile, "Ben")
    assert (table.calls[1:], table.counts) == ([("takes_pile", "Ben", 2, "table")], (4, 6, 5, 0))


def test_give_pile_ends_a_pile_in_play():
    assert Table().chant(2).do(GivePile, "Ana").end(9) == [("takes_pile", "Ana", 2, "table")]


def test_give_pile_overrules_and_can_be_undone():
    table = cleo_lost().do(GivePile, "Cleo").do(GivePile, "Ana")
    assert table.calls[1:] == [
        ("cancelled", "takes_pile", "Cleo", "table"),
        ("takes_pile", "Ana", 2, "table"),
    ]
    assert table.do(Undo).counts == (4, 4, 7, 0)
    assert table.do(Undo).counts == (4, 4, 5, 2)


def test_set_cards_changes_one_count_and_outlives_an_undo():
    table = cleo_lost().do(SetCards, "Ana", 9)
    assert table.counts == (9, 4, 7, 0)
    assert table.do(Undo).counts == (9, 4, 5, 2)


def test_a_suggestion_lapses_with_its_pile():
    table = Table().chant(1).do(Flinch, "Ana").turn("Ben", "cat", "cat").slaps("Ana", "Ben", "Cleo")
    assert table.do(Confirm).end()[1:] == [("takes_pile", "Cleo", 2, "last_slap")]


def test_no_clock_runs_and_no_foul_arises_in_a_pause():
    table = Table().chant(1).do(Pause, after=1).slaps("Ben").say("pizza").do(Resume, after=60)
    resumed = table.t
    assert table.end(after=9) == [("suggestion", "Ben", "missed_turn")]
    assert table.rulings[0].t == resumed + 4


def test_a_race_outlasts_a_pause():
    table = Table().match().slaps("Ana").do(Pause).do(Resume, after=60).slaps("Cleo", "Ben")
    assert table.calls == [("takes_pile", "Ben", 2, "last_slap")]


def test_turns_played_in_a_pause_cause_no_foul_after_it():
    table = Table().chant(1).do(Pause).chant(1, 1, 1).do(Resume).chant(3, seat=2, due=2)
    assert (table.end(), table.state.due_word) == ([], "taco")


def test_undo_puts_the_pile_back_and_rules_nothing_again():
    table = cleo_lost().do(Undo)
    assert (table.wait(60).calls[1:], table.counts) == ([UNDONE], (4, 4, 5, 2))
    assert (table.chant(2, seat=2, due=2).end()[1:], table.state.pile) == ([UNDONE], 4)


def test_fouls_count_again_after_an_undo():
    table = cleo_lost().do(Undo).turn("Cleo", "cat", "pizza")
    assert table.end()[2:] == [("takes_pile", "Cleo", 3, "wrong_word")]


def test_repeated_undo_goes_back_pile_by_pile():
    table = cleo_lost().chant(2, seat=2).slaps("Ben").wait(1)
    assert table.do(Undo).counts == (3, 4, 6, 2)
    assert table.do(Undo).counts == (4, 4, 5, 2)
    assert table.do(Undo).counts == (4, 4, 5, 2)


def test_a_late_undo_keeps_the_cards_played_since():
    table = cleo_lost().chant(2, seat=2).do(Undo)
    assert table.counts == (3, 4, 4, 4)
    assert table.do(GivePile, "Ben").counts == (3, 6, 4, 2)
    assert table.chant(2, seat=1, due=2).end()[1:] == [UNDONE, ("takes_pile", "Ben", 2, "table")]


def test_undo_takes_back_a_win():
    table = Table(deal=1).match().slaps("Ben", "Ana").do(Undo)
    assert (table.calls[1:], table.state.winner) == ([("cancelled", "wins", "Ben", "undo")], None)
    assert table.do(GivePile, "Cleo").counts == (0, 0, 3, 0)


def test_undo_withdraws_a_fresh_suggestion():
    table = Table().chant(1).do(Flinch, "Ana").do(Undo).do(Confirm)
    assert table.calls[1:] == [("cancelled", "suggestion", "Ana", "undo")]
