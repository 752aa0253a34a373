"""People move between the home page and both games, and keep their games, names and devices."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from referee.games.registry import GAMES
from referee.live.options import Options
from referee.web.front import actions
from tests.referee.live.running import until
from tests.referee.live.taboo_toys import DECK, TABLE
from tests.referee.web.front.door import SEATS, TEAMS, opened_door
from tests.referee.web.pairing import LAN, on_linux, paired


def counts(view):
    return {player["name"]: player["cards"] for player in view["game"]["players"]}


def teams(view):
    return [team["players"] for team in view["table"]["teams"]]


def stored(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name[0] != ".")
    return {path: path.read_bytes() for path in files}


def test_the_home_page_opens_no_device_and_keeps_the_settings_for_both_games(door):
    view = door.act("settings", language="pt", cameras=["2"], microphone="USB")
    assert (view["plays"], view["game"], view["cameras"], view["microphone"]) == (
        None,
        None,
        [],
        None,
    )
    assert door.ask("start")[1]["code"] == "not_now"
    view = door.go_to("tacocat")
    assert ([c["id"] for c in view["cameras"]], view["microphone"]["id"]) == (["2"], "USB")
    view = door.go_to("taboo")
    assert (view["settings"]["language"], view["microphone"]["id"]) == ("pt", "USB")


@pytest.mark.parametrize("game", ["chess", None, ["taboo"]])
def test_an_unknown_game_is_refused_with_those_that_there_are(door, game):
    status, refusal = door.ask("open_game", game=game)
    assert status == 400 and "tacocat, taboo" in refusal["message"]


@pytest.mark.parametrize("records", [True, False])
def test_a_game_that_was_left_is_resumed_from_the_other_game(door, records):
    door.act("settings", record=records)
    number = door.start_tacocat()["game"]["number"]
    door.act("set_cards", player="Ben", cards=9)
    for do in ("open_game", "demo", "resume_game"):
        assert door.ask(do, game="taboo")[1]["code"] == "not_now"
    (left,) = door.act("home")["recordings"]
    door.act("open_game", game="taboo")
    view = door.act("resume_game", name=left["name"])
    assert (view["plays"], counts(view)) == ("tacocat", {"Ana": 5, "Ben": 9})
    assert view["game"]["number"] > number


def test_names_become_teams_and_come_back_to_their_seats(door):
    door.start_tacocat(["Ana", "Ben", "Cleo", "Dan"])
    assert teams(door.go_to("taboo")) == [["Ana", "Cleo"], ["Ben", "Dan"]]
    door.act("table", teams=TEAMS)
    table = door.go_to("tacocat")["table"]
    assert (table["names"], table["seats"]) == (["Ana", "Ben", "Cleo", "Dan"], SEATS)

    door.act("table", names=["Ana", "Eve", "Cleo", "Dan"])
    assert teams(door.go_to("taboo")) == [["Ana", "Eve"], ["Cleo", "Dan"]]
    door.act("table", teams=[TEAMS[0], {"name": "Blue", "players": ["Cleo", "Dan", "Finn"]}])
    table = door.go_to("tacocat")["table"]
    assert table["names"] == ["Ana", "Cleo", "Dan", "Ben", "Finn"]
    assert table["seats"] == [SEATS[0], SEATS[2], SEATS[3], None, None]


def test_a_look_at_last_weeks_table_replaces_no_names(taboo, toy_detectors):
    for game, table in (("tacocat", {"names": ["Yan", "Zoe"]}), ("taboo", {"teams": TEAMS})):
        with opened_door(taboo) as door:
            door.go_to(game)
            door.act("table", **table)
    with opened_door(taboo) as door:
        door.go_to("tacocat")
        assert teams(door.go_to("taboo")) == [["Ana", "Ben"], ["Cleo", "Dan"]]
        assert door.go_to("tacocat")["table"]["names"] == ["Yan", "Zoe"]


def test_those_for_whom_a_game_has_no_room_keep_their_teams(door):
    sides = [list("ABCDE"), list("FGHIJ")]
    door.go_to("taboo")
    door.act("table", teams=[{"name": side[0], "players": side} for side in sides])
    assert door.go_to("tacocat")["table"]["names"] == list("AFBGCHDI")
    assert teams(door.go_to("taboo")) == sides


def test_the_demo_stores_nothing_and_leads_home(door, data_folder):
    door.go_to("tacocat")
    door.act("table", names=["Yan", "Zoe"])
    door.act("home")
    before = stored(data_folder)
    view = door.act("demo")
    assert view["is_demo"] and list(counts(view)) == ["Ana", "Ben", "Cleo"]
    door.act("end")
    door.act("rematch")
    assert door.act("new_group")["plays"] is None
    assert stored(data_folder) == before
    assert teams(door.go_to("taboo")) == [["Yan", ""], ["Zoe", ""]]


def test_only_a_game_that_records_makes_room_by_the_quota(door, monkeypatch):
    for _ in range(2):
        door.start_tacocat()
        door.act("end")
    monkeypatch.setattr("referee.live.session.GIGABYTE", 1)
    assert len(door.act("home")["recordings"]) == 2
    assert len(door.act("demo")["recordings"]) == 2
    assert len(door.go_to("taboo")["recordings"]) == 1


def test_taco_cat_is_played_by_ear_where_no_camera_works(door):
    door.room.faults["0"] = "missing"
    door.go_to("tacocat")
    door.act("table", names=["Ana", "Ben"])
    assert door.ask("start")[1]["code"] == "no_pile"
    assert door.act("without_camera")["settings"]["cameras"] == ["0"]
    assert door.act("start")["game"]["awaited"] is None
    assert len(door.go_to("tacocat")["cameras"]) == 1


def test_recording_is_not_claimed_while_no_device_works(door):
    door.go_to("taboo")
    door.act("table", teams=TEAMS)
    assert door.act("start")["game"]["recording"] == "on"
    door.room.faults[""] = "missing"
    until(lambda: door.view()["game"]["recording"] == "off")


@pytest.mark.parametrize("cards", ['deck = "cards.csv"', 'side = "green"'])
def test_the_rematch_of_a_resumed_game_has_its_deck_and_timer(door, tmp_path, cards):
    (tmp_path / "cards.csv").write_bytes(DECK)
    text = TABLE.replace('deck = "cards.csv"', cards) + "turn_seconds = 45\n"
    (tmp_path / "table.toml").write_text(text)
    table = GAMES.read(tmp_path / "table.toml", pytest.fail).table
    door.lobby.open_game("taboo", Options(table=table), lambda session: session.start(table))
    door.act("resume_game", name=door.act("home")["recordings"][0]["name"])
    door.act("end")
    door.act("rematch")
    setup = door.lobby.session.game.state.setup
    assert (setup.deck, setup.house.turn_seconds) == (table.setup.deck, 45)
    assert door.act("set_up")["table"]["cards"] == ("own" if "deck" in cards else "green")


def test_a_failure_in_a_game_leads_home_says_so_and_loses_nothing(door, monkeypatch, capsys):
    door.start_tacocat()
    door.act("set_cards", player="Ben", cards=9)
    monkeypatch.setattr(door.lobby.session.game, "_keep", lambda item: 1 / 0)
    until(lambda: door.view()["plays"] is None and door.view()["recordings"])
    view = door.view()
    assert "ZeroDivisionError" in view["mishap"] and "Traceback" in capsys.readouterr().err
    view = door.act("resume_game", name=view["recordings"][0]["name"])
    assert (counts(view)["Ben"], view["mishap"]) == (9, None)


def test_a_poll_waits_for_the_next_view(door):
    version = door.view()["version"]
    assert door.view("?after=older")["version"] == version
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(door.view, f"?after={version}")
        until(lambda: len(door.site.viewers) or waiting.done())
        door.act("settings", language="vi")
        assert waiting.result()["settings"]["language"] == "vi"


@on_linux
def test_a_phone_follows_along_and_has_none_of_the_hosts_powers(taboo, toy_detectors):
    with opened_door(taboo, LAN) as door:
        phone = paired(door.guard.invitation)
        assert phone.view()["plays"] is None
        for game in ("tacocat", "taboo"):
            door.go_to(game)
            for do in actions.IN_THE_DEMO:
                refusal = json.loads(phone.ask("/api/act", {"do": do, "game": "tacocat"}).text)
                assert refusal["code"] == "host_only"
            view = phone.view()
            assert view["plays"] == game and not view.keys() & {"models", "mishap", "recordings"}
