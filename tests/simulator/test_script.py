import pytest

from simulator.scripts.acts import CHANT, GESTURE_OF_CARD
from simulator.scripts.games import StagedTurn, demo_script, stage_script, write_script


def of_type(events, kind):
    return [event for event in events if event["type"] == kind]


def test_a_seed_always_gives_the_same_game():
    assert write_script(5) == write_script(5)
    assert write_script(5).acts != write_script(6).acts


@pytest.mark.parametrize("players", range(2, 9))
def test_a_whole_game_keeps_every_card_and_is_won_with_an_empty_hand(players):
    script = write_script(players, players=players, foul_rate=0.1)
    cards, pile = dict.fromkeys(script.players, 64 // players), 0
    taken = iter(of_type(script.rulings(), "takes_pile"))
    for event in script.observations():
        if event["type"] == "flip":
            cards[event["player"]] -= 1
            pile += 1
            assert cards[event["player"]] >= 0
        elif event["type"] == "gather":
            ruling = next(taken)
            assert (ruling["player"], ruling["cards"]) == (event["player"], pile)
            cards[event["player"]] += pile
            pile = 0
    assert cards[script.winner] == 0


def test_a_race_follows_a_match_or_special_card_and_the_last_hand_loses():
    script = write_script(3, players=4, foul_rate=0)
    losers, words, slaps, card = [], [], [], None
    for event in script.observations():
        if event["type"] == "word":
            assert event["word"] == CHANT[len(words) % 5]
            words.append(event["word"])
        elif event["type"] == "flip":
            card = event["card"]
        elif event["type"] == "slap":
            slaps.append(event["player"])
        elif event["type"] == "gather":
            assert card == words[-1] or card in GESTURE_OF_CARD
            assert sorted(slaps) == sorted(script.players)
            losers.append(slaps[-1])
            words, slaps = [], []
    assert losers == [ruling["player"] for ruling in of_type(script.rulings(), "takes_pile")]
    assert slaps[0] == script.winner


def test_a_fast_game_covers_each_match_after_250_ms_and_stops_in_time():
    script = write_script(2, fast=True, special_rate=0, foul_rate=0, match_rate=0.5, max_seconds=60)
    assert {ruling["covered_after"] for ruling in script.rulings()} == {0.25}
    assert 50 < script.duration <= 60


def test_the_demo_has_a_match_a_special_card_a_foul_and_a_winner():
    script = demo_script()
    reasons = [ruling.get("reason", "wins") for ruling in script.rulings()]
    assert reasons == ["last_slap", "last_slap", "false_slap", "wins"]
    assert len(of_type(script.observations(), "gesture")) == 3
    assert all(ruling["gap"] is None or ruling["gap"] >= 0.1 for ruling in script.rulings())


@pytest.mark.parametrize(
    "play", [StagedTurn("taco"), StagedTurn(None), StagedTurn("dog"), StagedTurn("cat", ("A", "B"))]
)
def test_a_staged_turn_that_breaks_the_rules_is_refused(play):
    with pytest.raises(ValueError, match="StagedTurn"):
        stage_script([play], players=("A", "B"), deal=2)
