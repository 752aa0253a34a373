import time
import tomllib

import pytest

from engine.tacocat.thresholds import GATHERING_SECONDS
from referee.live import game as game_module
from referee.web.requests import Refusal
from tests.referee.live.running import logged, rulings, until
from tests.tables import read_table

SEATS = [[0, 0.5], [0.5, 0], [1, 0.5]]
PILE = [0.3, 0.3, 0.7, 0.7]


def recording(data_folder):
    (folder,) = (data_folder / "recordings").iterdir()
    return folder


def counts(room):
    return {player["name"]: player["cards"] for player in room.game()["players"]}


def test_a_call_is_sounded_shown_overruled_and_folds_alike(room, referee, data_folder):
    with room.open():
        room.start()
        assert room.race()["player"] == "Ana"
        call = room.game()["call"]
        assert (call["player"], call["picture"], call["is_open"]) == ("Ana", True, True)
        until(lambda: "pile" in room.cues)
        room.act("overrule", player="Ben", call=call["number"])
        assert counts(room) == {"Ana": 4, "Ben": 6}
        with pytest.raises(Refusal, match="replaced"):
            room.act("undo", call=call["number"])
        room.act("undo")
        room.act("set_cards", player="Ben", cards=9)
        assert counts(room) == {"Ana": 6, "Ben": 9}
        room.act("end")
    folder = recording(data_folder)
    assert logged(folder) == room.lines
    folded = referee("judge", folder / "events.jsonl", "--json").lines
    assert rulings(folded) == rulings(room.lines)
    assert folded[-1] == room.lines[-1]


def test_a_pile_is_overruled_after_play_has_gone_on(room):
    with room.open(is_deaf=True):
        room.start()
        room.race()
        time.sleep(GATHERING_SECONDS)
        room.show(1)
        until(lambda: room.game()["pile"] == 1)
        room.act("overrule", player="Ben")
        assert (counts(room), room.game()["pile"]) == ({"Ana": 3, "Ben": 6}, 1)


@pytest.mark.parametrize("device", ["0", ""])
def test_an_unplugged_device_pauses_the_game_until_it_is_back(room, device):
    with room.open():
        room.start()
        until(lambda: all(feed.has_delivered for feed in room.session.devices.feeds))
        room.faults[device] = "missing"
        until(lambda: room.of("pause"))
        assert room.game()["awaited"]["code"] == "lost"
        assert any("Check its cable" in warning for warning in room.warnings)
        del room.faults[device]
        until(lambda: room.of("resume"))
        assert room.game()["awaited"] is None
        room.show(1)


@pytest.mark.parametrize("code", ["busy", "forbidden"])
def test_the_table_may_play_on_without_a_device(room, code):
    room.faults[""] = code
    with room.open():
        room.start()
        until(lambda: room.of("pause"))
        room.act("resume")
        until(lambda: room.of("resume"))
        assert room.race()["player"] == "Ana"


@pytest.mark.parametrize(("code", "mend"), [("missing", "Plug"), ("no_portaudio", "PortAudio")])
def test_with_no_microphone_play_goes_on_and_a_later_one_is_heard(room, code, mend):
    room.faults[""] = code
    with room.open():
        until(lambda: room.view()["faults"])
        room.start()
        assert room.race()["player"] == "Ana"
        assert any(mend in warning for warning in room.warnings)
        del room.faults[""]
        until(lambda: len(room.of("senses")) > 1)
    assert [senses["sound"] for senses in room.of("senses")[:2]] == [False, True]
    assert room.of("pause") == []


def test_a_long_pause_is_not_recorded(room, monkeypatch):
    monkeypatch.setattr(game_module, "_RESTS_AFTER_S", 0.2)
    with room.open():
        room.start()
        room.act("pause")
        until(lambda: room.game()["recording"] == "resting")
        until(lambda: room.of("senses") and not room.of("senses")[-1]["picture"])
        room.act("resume")
        until(lambda: room.game()["recording"] == "on" and room.of("senses")[-1]["picture"])


def test_players_change_between_piles_only(room, referee, data_folder):
    change = {"players": ["Cleo", "Ana", "Ben"], "cards": [3, 6, 4], "seats": SEATS, "pile": PILE}
    with room.open(is_deaf=True):
        room.start()
        room.show(1)
        until(lambda: room.game()["pile"])
        with pytest.raises(Refusal, match="between piles"):
            room.act("set_players", **change)
        room.act("give_pile", player="Ana")
        room.act("set_players", **change)
        until(lambda: counts(room) == {"Cleo": 3, "Ana": 6, "Ben": 4})
        room.act("set_cards", player="Cleo", cards=2)
        room.act("end")
        room.act("rematch")
        assert list(counts(room)) == change["players"]
    first = min((data_folder / "recordings").iterdir())
    for source in (first, first / "events.jsonl"):
        assert referee("judge", source, "--json").lines[-1]["cards"] == {
            "Cleo": 2,
            "Ana": 6,
            "Ben": 4,
        }


def test_every_camera_is_recorded(room, data_folder):
    with room.open():
        room.act("settings", cameras=["0", "1"])
        room.start()
        room.show(1)
    films = sorted(path.name for path in recording(data_folder).glob("*.mkv"))
    assert films == ["camera-1.mkv", "camera-2.mkv", "sound-1.mkv"]
    assert len(read_table(recording(data_folder) / "table.toml").cameras) == 2


def test_the_table_is_remembered_and_a_new_group_clears_its_names(room, data_folder):
    names = ['<b>"Zé"</b>', "Đức\x1b[2J\n"]
    with room.open():
        room.act("table", names=names, pile=PILE, edition="portuguese")
        room.act("settings", language="vi", show_word=True)
    with room.open():
        view = room.view()
        assert view["table"]["names"] == ('<b>"Zé"</b>', "Đức[2J")
        assert (view["table"]["edition"], view["settings"]["language"]) == ("portuguese", "vi")
        assert read_table(data_folder / "table.toml").language == "pt"
        room.act("new_group")
    assert "Zé" not in (data_folder / "table.toml").read_text()
    with room.open():
        assert (room.view()["table"]["names"], room.view()["table"]["pile"]) == (
            ("", ""),
            tuple(PILE),
        )
    assert room.warnings == []


def test_house_rules_in_the_remembered_table_are_kept(room, data_folder):
    data_folder.mkdir()
    text = 'game = "tacocat"\nplayers = ["A", "B"]\n[calls]\nflinch = "call"\n'
    (data_folder / "table.toml").write_text(text)
    with room.open():
        room.start()
    assert tomllib.loads((recording(data_folder) / "table.toml").read_text())["calls"] == {
        "flinch": "call"
    }


@pytest.mark.parametrize("name", ["table", "editions"])
def test_a_damaged_memory_is_set_aside(room, data_folder, name):
    data_folder.mkdir()
    (data_folder / f"{name}.toml").write_text("edition = -3")
    with room.open():
        room.start()
    assert (data_folder / f"{name}.damaged").read_text() == "edition = -3"
    assert f"{name}.damaged" in room.warnings[0]


def test_the_due_word_is_sent_only_when_asked_for(room):
    with room.open():
        room.start()
        assert room.game()["word"] is None
        room.act("settings", show_word=True)
        assert room.game()["word"] == "taco"


def test_a_game_that_was_stopped_is_offered_and_resumes(room, referee, data_folder):
    with room.open(is_deaf=True):
        room.start()
        room.race()
        room.act("pause")
        until(lambda: room.of("pause"))
    folder, room.number = recording(data_folder), 1
    with (folder / "events.jsonl").open("a") as log:
        log.write('{"type": "flip", "t": 9')
    with room.open(is_deaf=True):
        (entry,) = room.view()["recordings"]
        assert entry["can_resume"]
        room.act("resume_game", name=entry["name"])
        assert counts(room) == {"Ana": 6, "Ben": 4}
        until(lambda: room.game()["pile"])
        with pytest.raises(Refusal, match="being recorded"):
            room.act("delete", name=entry["name"])
        room.act("end")
    assert (folder / "camera-1-part-2.mkv").exists()
    for source in (folder, folder / "events.jsonl"):
        lines = referee("judge", source, "--json").lines
        assert (lines[-1]["cards"], lines[-1]["pile"]) == ({"Ana": 5, "Ben": 4}, 1)
    assert rulings(lines) == rulings(logged(folder))


@pytest.mark.parametrize(
    ("do", "fields", "code"),
    [
        ("dance", {}, "unknown"),
        ("undo", {}, "not_now"),
        ("start", {}, "names"),
        ("table", {"names": "Ana"}, "bad_input"),
        ("table", {"pile": [0, 0, 2, 2]}, "bad_input"),
        ("table", {"seats": [["a"]]}, "bad_input"),
        ("settings", {"cameras": ["/etc/passwd"]}, "address"),
        ("settings", {"cameras": ["file:///film.mkv"]}, "address"),
        ("settings", {"quota_gb": 0}, "bad_input"),
        ("delete", {"name": ".."}, "no_recording"),
        ("resume_game", {"name": "../x"}, "no_recording"),
    ],
)
def test_a_bad_request_is_refused(room, do, fields, code):
    with room.open(), pytest.raises(Refusal) as refusal:
        room.act(do, **fields)
    assert refusal.value.code == code
