"""The evening's standings follow live games of both kinds, whatever the table takes back."""

import json
import shutil
from dataclasses import replace

import pytest

from engine.events import Flip, Slap
from referee.games.registry import GAMES
from referee.games.tacocat.live.honours import shares_of
from referee.live.honours import plain_shares
from referee.pipeline.umpire import Umpire
from referee.storage.user_data import data_folder
from tests.referee.live.running import DEMO_TABLE, fetch, until
from tests.referee.web.front.door import PILE, SEATS, TEAMS, opened_door
from tests.referee.web.pairing import LAN, on_linux, paired


def people(view):
    return {person["name"]: person for person in view["evening"]["people"]}


def wins(view):
    return {name: (own["wins"]["total"], own["played"]) for name, own in people(view).items()}


def slaps(view):
    return {name: own["hands"]["slaps"] for name, own in people(view).items() if own["hands"]}


def win_tacocat(door):
    door.act("set_cards", player=door.view()["game"]["players"][1]["name"], cards=1)
    race(door)
    return until(lambda: (view := door.view())["game"]["winner"] and view)


def race(door):
    """The second player flips a match and slaps first."""
    game = door.lobby.session.game
    first, second = game.state.setup.players
    with game.at_present() as state:
        seen = [Flip(0, first, "goat"), Flip(0, second, "cat"), Slap(0, second), Slap(0, first)]
        for step, event in enumerate(seen, start=1):
            game._publish(game.umpire.take_event(replace(event, t=state.t + 0.4 * step)))
        game._publish(game.umpire.run_to(game.state.t + 3))
    until(lambda: door.view()["game"]["call"])


def speak(door, *presses):
    door.act("start_turn")
    for press in presses:
        door.room.wait(3)
        door.act(press)
    door.room.wait(100)
    until(lambda: door.view()["game"]["is_settled"])
    return door.act("look")


def start_taboo(door):
    door.go_to("taboo")
    door.room.session = door.lobby.session
    door.act("table", teams=TEAMS, turn_seconds=90, reading_seconds=0)
    door.act("start")


def win_taboo(door):
    start_taboo(door)
    turns = (["guessed", "guessed", "buzz_in"], ["guessed"], ["guessed"], [])
    return [speak(door, *presses) for presses in turns][-1]


def test_wins_add_up_over_rematches_and_both_games_and_outlast_a_restart(taboo, toy_detectors):
    with opened_door(taboo) as door:
        door.act("settings", record=False)
        door.start_tacocat()
        assert wins(win_tacocat(door)) == {"Ben": (1, 1), "Ana": (0, 1)}
        assert wins(door.act("rematch")) == {"Ben": (1, 1), "Ana": (0, 1)}
        win_tacocat(door)
        view = win_taboo(door)
        assert wins(view) == {"Ben": (3, 3), "Ana": (1, 3), "Cleo": (0, 1), "Dan": (0, 1)}
        assert people(view)["Ben"]["wins"]["by_game"] == {"tacocat": 2, "taboo": 1}
        figures = {"turns": 1, "guessed": 2, "buzzes": 1, "per_turn": 2, "place": 1}
        assert people(view)["Ana"]["speaking"] == figures | {"is_shared": False}
        assert wins(door.act("set_score", team="Blue", points=9))["Dan"] == (1, 1)
        evening = door.act("home")["evening"]
        assert wins({"evening": evening})["Ana"] == (0, 3)
    with opened_door(taboo) as door:
        assert door.view()["evening"] == evening


def test_a_win_and_its_slaps_go_with_an_undo_and_come_back_once_with_a_redo(door):
    door.start_tacocat()
    win_tacocat(door)
    view = door.act("undo")
    assert (view["game"]["winner"], wins(view)) == (None, {})
    view = door.act("redo")
    assert (wins(view)["Ben"], slaps(view)["Ben"]) == ((1, 1), 1)


def test_an_unfinished_game_counts_once_with_no_win_when_it_is_resumed_and_corrected(door):
    door.start_tacocat()
    race(door)
    view = door.act("home")
    assert (wins(view), slaps(view)) == ({"Ana": (0, 1), "Ben": (0, 1)}, {"Ana": 1, "Ben": 1})
    assert door.act("resume_game", name=view["recordings"][0]["name"])["evening"] == view["evening"]
    door.act("set_players", players=["Zoe", "Ben"], cards=[6, 4], seats=SEATS[:2], pile=PILE)
    until(lambda: slaps(door.view()) == {"Zoe": 1, "Ben": 1})
    assert wins(door.act("end")) == {"Zoe": (0, 1), "Ben": (0, 1)}


def test_the_slaps_of_an_overruled_race_are_not_timed(door):
    door.start_tacocat()
    race(door)
    assert slaps(door.view()) == {"Ana": 1, "Ben": 1}
    assert slaps(door.act("overrule", player="Ben")) == {}


def test_a_win_outlasts_a_crash(taboo, toy_detectors, tmp_path, monkeypatch):
    with opened_door(taboo) as door:
        door.start_tacocat()
        win_tacocat(door)
        file = data_folder() / "evening.json"
        until(lambda: file.exists() and '"has_won":true' in file.read_text())
        left = shutil.copytree(data_folder(), tmp_path / "left", ignore=lambda *_: [".lock"])
    monkeypatch.setenv("REFEREE_DATA", str(left))
    with opened_door(taboo) as door:
        view = door.view()
        assert wins(view) == {"Ben": (1, 1), "Ana": (0, 1)}
        assert wins(door.act("resume_game", name=view["recordings"][0]["name"])) == wins(view)


def test_a_verdict_in_the_recording_takes_back_a_win(door):
    door.start_tacocat()
    win_tacocat(door)
    folder = door.lobby.session.game.recorder.folder
    door.act("home")
    address = f"{door.url}api/replay/verdict?recording={folder.name}&call=1"
    assert fetch(address, json.dumps({"name": "Ben"}).encode())[0] == 200
    until(lambda: not any(total for total, _ in wins(door.view()).values()))


@pytest.mark.parametrize("action", ["clear_evening", "new_group"])
def test_the_game_on_the_screen_does_not_come_back_once_cleared(door, action):
    start_taboo(door)
    assert wins(speak(door, "guessed"))
    assert wins(door.act(action)) == wins(door.act("home")) == {}
    until(lambda: not (data_folder() / "evening.json").exists())


def test_two_spellings_are_joined_but_not_two_players_of_one_game(door):
    door.start_tacocat(["Anq", "Ben"])
    win_tacocat(door)
    start_taboo(door)
    speak(door, "guessed")
    for name, to, reason in (("Anq", "ben", "two_people"), ("Eve", "Ana", "no_person")):
        assert door.ask("rename_in_evening", name=name, to=to)[1]["values"]["reason"] == reason
    assert door.ask("rename_in_evening", name="Anq")[0] == 400
    door.act("rename_in_evening", name="Anq", to="Ana")
    door.act("rename_in_evening", name="Cleo", to="Cléo")
    view = speak(door, "guessed")
    assert wins(view) == {"Ben": (1, 2), "Ana": (0, 2), "Cléo": (0, 1), "Dan": (0, 1)}


def test_the_demo_neither_counts_nor_clears(door):
    start_taboo(door)
    evening = speak(door, "guessed")["evening"]
    door.act("home")
    door.act("demo")
    until(lambda: door.view()["game"])
    with (game := door.lobby.session.game).at_present():
        game.obey(Flip(0.0, None, None))
    assert door.act("give_pile", player=game.state.setup.players[0])["game"]["call"]
    assert door.act("new_group")["evening"] == evening


@on_linux
def test_a_phone_sees_the_standings_and_cannot_change_them(taboo, toy_detectors):
    with opened_door(taboo, LAN) as door:
        start_taboo(door)
        evening, phone = speak(door, "guessed")["evening"], paired(door.guard.invitation)
        for do in ("clear_evening", "new_group", "rename_in_evening"):
            refusal = phone.ask("/api/act", {"do": do, "name": "Ana", "to": "Eve"})
            assert json.loads(refusal.text)["code"] == "host_only"
        assert json.loads(phone.ask("/api/view").text)["evening"] == evening


def test_only_sure_slaps_on_a_plain_match_are_timed():
    umpire = Umpire(GAMES.read(DEMO_TABLE, print))
    ana, ben, *others = players = umpire.state.setup.players

    def pile(t, first, cards, confidence=1.0):
        seat = players.index(first)
        flips = [Flip(t + n, players[(seat + n) % len(players)], c) for n, c in enumerate(cards)]
        at = flips[-1].t
        rest = [Slap(at + 0.5, name, 0.01, confidence) for name in others]
        umpire.replay([*flips, Slap(at + 0.3, ben, 0.02), *rest, Slap(at + 0.9, ana, 0.01)])
        umpire.run_to(t + 9)

    pile(10, ana, ["goat", "cat"], confidence=0.6)
    pile(20, ana, ["gorilla"])
    pile(30, ana, ["pizza"])
    assert len(umpire.ledger.calls) >= 3
    timed = {share.name: share.slaps for share in shares_of(umpire) if share.slaps}
    assert timed == {ana: ((900, 10),), ben: ((300, 20),)}
    assert tuple(share.name for share in plain_shares(umpire)) == players
