"""The table corrects counts, names and calls, and pauses, in a live game of either kind."""

import shutil

import pytest

from referee.web.requests import Refusal
from tests.referee.games.taboo.test_live_game import rulings as taboo_rulings
from tests.referee.live.running import logged, rulings, until

SEATS = [[0.02, 0.5], [0.98, 0.5], [0.5, 0.02]]


def change_players(room, cards, **fields):
    seats, pile = SEATS[: len(cards)], [0.3, 0.3, 0.7, 0.7]
    names, counts = list(cards), list(cards.values())
    room.act("set_players", players=names, cards=counts, seats=seats, pile=pile, **fields)
    until(lambda: [player["name"] for player in room.game()["players"]] == names)
    return room.game()["counted"], room.game()["in_play"]


def refusal(room, action, **fields):
    with pytest.raises(Refusal) as refused:
        room.act(action, **fields)
    return refused.value.code, refused.value.values


def test_the_counts_are_set_against_the_cards_in_play_and_a_join_keeps_the_deal(room):
    with room.open(is_deaf=True):
        room.start()
        assert change_players(room, {"Ana": 5, "Ben": 5, "Cleo": 5}) == (15, 15)
        assert room.view()["table"]["deal"] == 5
        assert change_players(room, {"Ana": 5, "Ben": 5}) == (10, 15)
        assert change_players(room, {"Ana": 32, "Ben": 32, "Dan": 32}) == (96, 47)
        assert change_players(room, {"Ana": 30, "Ben": 30}, in_play=60) == (60, 60)
        values = {"reason": "count", "name": "Ana", "most": 64}
        assert refusal(room, "set_cards", player="Ana", cards=65) == ("bad_input", values)


@pytest.mark.parametrize(
    ("fields", "on_turn", "timed"),
    [({}, "Anna", {"Anna", "Ben"}), ({"renamed": []}, "Ben", {"Ana", "Ben"})],
)
def test_a_corrected_name_keeps_its_turn_and_times_and_a_newcomer_has_neither(
    room, fields, on_turn, timed
):
    with room.open(is_deaf=True):
        room.start()
        room.race()
        change_players(room, {"Anna": 6, "Ben": 4}, **fields)
        room.act("end")
        game = room.game()
        assert (game["on_turn"], set(game["reactions"])) == (on_turn, timed)
        assert [call["player"] in timed for call in game["closest"]] == [True]


def test_a_redo_is_resumed_and_judged_again_alike(room, referee):
    with room.open(is_deaf=True):
        room.start()
        call, folder = room.race()["call"], room.session.game.recorder.folder
        named = {"type": "takes_pile", "player": "Ana", "reason": "last_slap", "cards": 2}
        assert (room.game()["undo"], room.game()["redo"]) == (named, None)
        room.act("undo")
        assert room.game()["reversal"] == named | {"number": 2, "is_redo": False}
    with room.open(is_deaf=True):
        room.act("resume_game", name=folder.name)
        room.act("redo")
        assert [player["cards"] for player in room.game()["players"]] == [6, 4]
        assert refusal(room, "redo") == ("stale", {"reason": "nothing_to_redo"})
        calls = room.session.game.board.ledger.calls.values()
        assert [(each.number, each.stands, each.is_overruled) for each in calls] == [
            (call, "Ana", False)
        ]
        room.act("end")
    again = referee("judge", folder / "events.jsonl", "--json").lines
    assert rulings(again) == rulings(logged(folder))
    assert rulings(again)[-1]["redone"]


def test_a_redo_in_taboo_is_judged_again_alike(taboo, referee):
    with taboo.open():
        taboo.start()
        for action in ("start_turn", "buzz_in", "undo", "redo"):
            taboo.act(action)
        assert taboo.game()["undo_reach"] is None
        taboo.run_out()
        assert taboo.game()["undo_reach"] == {"speaker": "Ana", "score": (0, 0), "winner": None}
        folder = taboo.session.game.recorder.folder
        assert [call.stands for call in taboo.session.game.board.ledger.calls.values()] == ["Blue"]
        taboo.act("end")
    again = referee("judge", folder / "events.jsonl", "--json").lines
    assert taboo_rulings(again) == taboo_rulings(logged(folder))
    assert again[-1]["score"] == {"Red": 0, "Blue": 1}


def test_a_holder_ends_only_its_own_pause(room):
    with room.open(is_deaf=True):
        room.start()
        for fields in ({"by": "dialog"}, {"by": "replay"}, {}):
            room.act("pause", **fields)
        for holder in ("dialog", "replay"):
            room.act("resume", by=holder)
            assert room.game()["is_paused"]
        room.act("pause", by="a page that was closed")
        room.act("resume")
        assert not room.game()["is_paused"]


def test_nothing_scores_during_a_pause_of_taboo(taboo):
    with taboo.open():
        taboo.start()
        taboo.act("start_turn")
        taboo.say(taboo.card()["forbidden"][0], None)
        taboo.act("pause")
        for action in ("guessed", "pass", "buzz_in", "confirm"):
            assert refusal(taboo, action) == ("paused", {})
        assert taboo.score() == [0, 0]


@pytest.mark.parametrize("settings", [{"listen": False}, {"record": False}])
def test_a_crash_with_no_sound_recorded_gives_no_time_back(taboo, tmp_path, settings):
    with taboo.open():
        taboo.act("settings", **settings)
        taboo.start()
        taboo.act("start_turn")
        taboo.wait(400)
        left, folder = taboo.view()["seconds_left"], taboo.session.game.recorder.folder
        shutil.copy(folder / "events.jsonl", tmp_path)
    shutil.copy(tmp_path / "events.jsonl", folder)
    with taboo.open():
        taboo.act("resume_game", name=folder.name)
        assert taboo.view()["seconds_left"] < left + 1


def test_the_guessers_are_not_told_which_rule_an_undo_is_about(taboo):
    """They heard the word, and would learn whether it is on the card, or only a form or part."""
    with taboo.open():
        taboo.start()
        taboo.act("start_turn")
        taboo.say(taboo.card()["target"], None)
        rule = taboo.game()["suggestion"]["rule"]
        for action, named in (("undo", "undo"), ("redo", "redo"), ("undo", "reversal")):
            seen = taboo.view("scoreboard")["game"][named]
            assert seen["type"] == "suggestion"
            assert rule not in seen.values()
            taboo.act(action)
