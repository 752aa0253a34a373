import pytest

from engine.events import End, Pause, Resume, Senses
from engine.taboo.events import BuzzIn, Guessed, Pass, SetScore, StartTurn, TeamWins, TimeUp
from engine.taboo.turns import LAST_WORD_S
from tests.engine.taboo.table import Table

UNEVEN = {"Red": ("Ana", "Ben"), "Blue": ("Cleo", "Dan", "Eve")}


def test_teams_take_turns_until_everyone_has_spoken():
    table = Table().turn(Guessed, Guessed).turn(Guessed).turn()
    assert table.state.winner is None
    table.turn()
    assert [turn.team for turn in table.of("turn")] == ["Red", "Blue", "Red", "Blue"]
    assert table.speakers == ["Ana", "Cleo", "Ben", "Dan"]
    assert table.of("wins") == [TeamWins(240, "Red")]
    assert table.begin().do(Guessed, Pass).score == (2, 1)


@pytest.mark.parametrize(
    ("table", "speakers"),
    [
        ({"teams": UNEVEN}, "Ana Cleo Ben Dan Ana Eve"),
        ({"teams": dict(reversed(UNEVEN.items()))}, "Cleo Ana Dan Ben Eve Ana"),
        ({"rounds": 2}, "Ana Cleo Ben Dan Ana Cleo Ben Dan"),
    ],
)
def test_both_teams_have_as_many_turns(table, speakers):
    table = Table(**table).turn(Guessed)
    while table.state.winner is None:
        table.turn()
    assert table.speakers == speakers.split()


def test_a_tie_gives_each_teams_best_speaker_a_turn_until_it_is_broken():
    table = Table().turn().turn(Guessed).turn(Guessed).turn()
    assert table.turn(Guessed).state.winner is None  # Blue has yet to answer
    assert table.turn(Guessed).state.winner is None
    assert table.turn(speaker="Ana").turn(Guessed).do(End).state.winner == "Blue"
    assert table.speakers[4:] == ["Ben", "Cleo", "Ana", "Cleo"]


def test_a_team_may_name_its_own_speaker_and_the_others_still_get_their_turn():
    table = Table().turn(speaker="Ben").turn(speaker="Ana").turn().turn()
    assert table.speakers == ["Ben", "Cleo", "Ana", "Dan"]


def test_the_unfinished_card_counts_for_nobody():
    table = Table(turn_seconds=10).begin().say("winter", 10).guess("snowman", 10)
    table.do(Guessed, Pass, BuzzIn)
    assert (table.calls, table.of("time_up"), table.state.card) == ([], [TimeUp(10)], None)


def test_nothing_counts_before_the_first_turn():
    assert Table().say("winter").guess("snowman").do(Guessed, Pass, BuzzIn).rulings == []


def test_a_running_turn_cannot_be_started_again():
    table = Table().begin().do(StartTurn)
    assert (table.speakers, table.state.seconds_left) == (["Ana"], 59)


def test_a_turn_is_over_on_the_dot_whatever_floats_make_of_the_sum():
    assert Table().send(StartTurn(8.21), StartTurn(68.21)).speakers == ["Ana", "Cleo"]


def test_a_pause_stops_the_timer_and_nothing_said_in_it_counts():
    table = Table().begin().send(Pause(10), Pause(20)).say("winter", 30).guess("snowman", 31)
    assert table.at(500).state.seconds_left == 50
    table.send(Resume(500), Resume(510)).say("carrot", 549).at(600)
    assert (table.calls[0], table.score) == (("buzz", "word", "carrot"), (0, 1))
    assert table.of("time_up") == [TimeUp(550)]


def test_the_table_may_settle_a_card_in_a_pause():
    assert Table().begin().do(Pause, BuzzIn, Guessed).score == (1, 1)


def test_a_turn_that_starts_in_a_pause_has_all_its_time():
    table = Table().send(Pause(1), StartTurn(5), Resume(20)).at(100)
    assert table.of("time_up") == [TimeUp(80)]


def test_an_input_that_ends_within_the_last_turn_has_no_winner():
    assert Table().turn(Guessed).turn().turn().begin().do(End).of("wins") == []


def last_turn_by_ear():
    return Table().send(Senses(0)).turn(Guessed).turn().turn().turn()


def test_by_ear_the_win_waits_for_the_last_word():
    assert last_turn_by_ear().at(300).of("wins") == [TeamWins(240 + LAST_WORD_S, "Red")]
    table = last_turn_by_ear().at(241).guess("moon", 239.9).at(300)
    assert (table.score, table.of("wins")) == ((1, 1), [])


@pytest.mark.parametrize("command", [End, StartTurn])
def test_the_win_does_not_wait_when_the_table_moves_on(command):
    table = last_turn_by_ear().do(command)
    assert (table.of("wins"), len(table.speakers)) == ([TeamWins(241, "Red")], 4)


def test_a_corrected_score_is_built_on_and_decides_the_winner():
    table = Table().turn(Guessed).send(SetScore(60, "Red", 5)).turn(Pass).turn().turn()
    assert (table.score, table.state.winner) == ((6, 0), "Red")
    table.send(SetScore(250, "Blue", 7))
    assert table.calls[-2:] == [("cancelled", "wins", "score"), ("wins", "Blue")]
