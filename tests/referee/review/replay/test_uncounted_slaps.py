"""A slap that did not count is shown as such, with what was seen, and is nobody's first hand."""

import pytest

from engine.codec import to_json
from engine.events import End, Senses, Slap, TakesPile, Unsure, Wins
from referee.games.slapping.commentary import WORDS
from referee.review.export.summary import summary_of
from referee.review.replay.footage_reader import FootageReader
from referee.review.replay.race import race_of
from referee.review.replay.scene import scene_of
from tests.referee.review.replay.logged_games import LoggedTable

CARD_AT = 2.0


@pytest.fixture
def table(tmp_path):
    """Ben has turned up a gorilla, under a camera that recognises no gesture."""
    return LoggedTable(tmp_path).send(Senses(0, gestures=())).match("gorilla")


def last_race(table):
    return race_of(table.read().races[-1])


def lacks(race):
    return [(hand.player, hand.lack) for hand in race.hands]


def in_the_terminal(race):
    return WORDS[type(race.call.ruling)](race.call.ruling)


def test_a_hasty_slap_is_timed_from_the_card_and_the_replay_opens_at_it(table):
    race = last_race(table.slaps("Ben", after=0.3).slaps("Ana", "Cleo", after=1).wait(4))
    assert lacks(race) == [("Ben", "too_soon"), ("Ana", None), ("Cleo", None)]
    assert race.why.sentence == (
        "Ben slapped 0.3 s after the card: too soon for a gesture (chest beat), "
        "so the slap did not count."
    )
    assert in_the_terminal(race) == (
        "Ben slapped too soon for a gesture, and takes the pile (2 cards)."
    )
    scene = scene_of(race.call, (), FootageReader(table.folder, pytest.fail))
    assert (scene["start"], scene["moment"]) == pytest.approx((CARD_AT - 0.5, CARD_AT + 0.3))
    assert scene["poses"] == []
    told = summary_of(race, pytest.fail)
    assert (told.headline, told.start) == ("No gesture from Ben", CARD_AT)
    assert [(each.name, each.rank, each.timing) for each in told.racers] == [
        ("Ben", "LAST", "too soon"),
        ("Ana", "1st", "0 ± 10 ms"),
        ("Cleo", "2nd", "+100 ± 10 ms"),
    ]


def test_a_slap_as_the_card_lands_has_no_time_after_it(table):
    table.send(Slap(CARD_AT + 0.02, "Ben")).slaps("Ana", "Cleo", after=1).wait(4)
    assert last_race(table).why.sentence.startswith("Ben slapped at once, with no time")


def test_a_hand_that_lay_still_is_said_to_have(table):
    table.slaps("Ana", "Cleo", after=1).do(Slap, "Ben", stayed=True).wait(4)
    race = last_race(table)
    assert (lacks(race)[-1], race.moment) == (("Ben", "hand_stayed"), pytest.approx(CARD_AT + 1.4))
    assert race.why.sentence.startswith("Ben's hand lay still on the table from the card until")
    assert in_the_terminal(race).startswith("Ben kept a hand still on the table")


def test_a_wrong_gesture_is_named(tmp_path):
    table = LoggedTable(tmp_path).match("gorilla").gestures("chest_beat", "Ana", "Cleo")
    race = last_race(table.gestures("knock", "Ben").slaps("Ben", "Ana", "Cleo").wait(4))
    assert race.why.sentence == (
        "Ben made the wrong gesture (knock). The card called for another (chest beat)."
    )
    assert in_the_terminal(race).startswith("Ben made the wrong gesture, and")


def test_a_player_who_slaps_again_is_ranked_by_the_second_slap(table):
    table.slaps("Ben", after=0.3).slaps("Ana", "Cleo", "Ben", after=1)
    race = last_race(table)
    assert (race.why.code, race.moment) == ("last", pytest.approx(table.t))
    racers = summary_of(race, pytest.fail).racers
    assert [(each.name, each.rank, each.is_named) for each in racers] == [
        ("Ben", "", False),
        ("Ana", "1st", False),
        ("Cleo", "2nd", False),
        ("Ben", "LAST", True),
    ]


def test_a_gesture_after_the_only_slap_is_not_told_as_no_slap(table):
    table.slaps("Ben", after=0.3).gestures("chest_beat", "Ben").slaps("Ana", "Cleo").wait(4)
    assert "their slap came before their gesture" in last_race(table).why.sentence


def test_several_hasty_players_are_not_said_to_have_made_no_slap(table):
    race = last_race(table.slaps("Ben", "Cleo", after=0.2).slaps("Ana", after=1).wait(4))
    assert race.why.sentence.startswith("No call: no slap that counts was seen from Ben and Cleo.")
    assert in_the_terminal(race).startswith("No slap that counts was seen from Ben and Cleo.")


def test_a_card_flipped_by_momentum_does_not_hide_the_special_one(table):
    table.slaps("Ben", after=0.3).turn("Cleo", "pizza", "goat", after=0.3)
    race = last_race(table.slaps("Ana", "Cleo", after=0.8).wait(4))
    assert (race.card.card, race.why.values["seconds"]) == ("gorilla", 0.3)


def test_gestures_on_trust_leave_every_slap_counted(table):
    with (table.folder / "table.toml").open("a") as file:
        file.write("\ngestures = false")
    race = last_race(table.slaps("Ben", "Ana", after=0.2).do(End))
    assert lacks(race) == [("Ben", None), ("Ana", None)]


@pytest.mark.parametrize(
    ("ruling", "sentence"),
    [
        (TakesPile(4, "Cleo", 2, "last_slap", 0.1, "Ben"), "Cleo's hand landed last, 100 ms"),
        (Wins(4, "Ben"), "Ben had no cards left and slapped first, 100 ms before Ana."),
        (Unsure(4, ("Ana", "Cleo"), "too_close"), "Too close to call: Ana and Cleo landed"),
        (TakesPile(4, "Cleo", 2, "no_gesture"), "Cleo was last: their gesture (chest beat) was"),
    ],
)
def test_an_older_log_that_counted_hasty_slaps_is_believed(table, ruling, sentence):
    hands = [Slap(2.2, "Ben"), Slap(2.3, "Ana"), Slap(2.4, "Cleo")]
    table.lines += map(to_json, [*hands, ruling])
    race = last_race(table)
    assert race.why.sentence.startswith(sentence)
    assert lacks(race)[:2] == [("Ben", None), ("Ana", None)]
