"""A check is kept among the recordings as no game, and shares the devices with a paused one."""

import pytest

from referee.games.tacocat.check import cues, keeper, thresholds
from referee.review.report.tally import recordings_in
from referee.web.requests import Refusal
from tests.referee.live.running import logged, until
from tests.referee.storage.stored_games import games


@pytest.fixture
def brief(room, monkeypatch):
    """Its checks have one round, and last under a second."""
    monkeypatch.setattr(cues, "plan", lambda players: (cues.Round(players[0], 0.1, 0.2, 0.3),))
    for name, seconds in {"ROUND_S": 0.4, "HANDS_OFF_AFTER_LAST_S": 0.1, "RUN_OUT_S": 0.1}.items():
        monkeypatch.setattr(thresholds, name, seconds)
    return room


def checked(room):
    room.act("check_table")
    return until(lambda: (check := room.view()["check"])["result"] and check)


def seated(room):
    seats = [[0.02, 0.5], [0.98, 0.5]]
    room.act("table", names=["Ana", "Ben"], seats=seats, pile=[0.3, 0.3, 0.7, 0.7], deal=1)
    return room


def stored(data_folder):
    return sorted(path.name for path in data_folder.glob("recordings/*"))


def test_a_check_is_called_out_and_kept_but_is_no_game(brief, data_folder):
    with brief.open():
        check = checked(seated(brief))
        (entry,) = brief.view()["recordings"]
        assert (entry["name"], entry["is_check"]) == (check["kept_as"], True)
        assert not entry["can_resume"] and entry["spared_for"] is None
        folder = data_folder / "recordings" / entry["name"]
        assert logged(folder)[-1]["check"] == check["result"]
        assert recordings_in(data_folder) == [] == brief.lines
        until(lambda: brief.cues[:2] == ["go", "flip"])
        assert "check" not in brief.session.draft.others
        with pytest.raises(Refusal, match="has ended"):
            brief.act("resume_game", name=entry["name"])
        brief.act("delete", name=entry["name"])
        assert stored(data_folder) == []


def test_nothing_is_kept_with_recording_off_or_a_full_disk(brief, data_folder, monkeypatch):
    with brief.open():
        seated(brief).act("settings", record=False)
        assert checked(brief)["kept_as"] is None
        brief.act("settings", record=True)
        monkeypatch.setattr(keeper, "is_disk_full", lambda _: True)
        assert checked(brief)["kept_as"] is None
        assert stored(data_folder) == []


@pytest.mark.parametrize("action", ["stop_practice", "start", "new_group"])
def test_a_check_that_is_cut_short_leaves_nothing(room, data_folder, action):
    with room.open():
        seated(room).act("check_table")
        assert room.view()["check"]["cue"]["kind"] == "ready"
        room.act(action)
        view = room.view()
        assert (view["check"]["cue"], view["check"]["result"]) == (None, None)
        assert len(stored(data_folder)) == (action == "start")


def test_the_quota_takes_old_checks_but_not_the_latest_game(brief, data_folder):
    (game,) = games(data_folder, 1, size=2 * 10**9)
    with brief.open():
        seated(brief).act("settings", quota_gb=1)
        checked(brief)
        latest = checked(brief)["kept_as"]
        assert stored(data_folder) == [game.name, latest]


def test_a_game_is_paused_for_a_check_and_goes_on_after_it(brief):
    with brief.open():
        brief.start()
        assert checked(brief)["kept_as"] and brief.game()["is_paused"]
        brief.act("resume")
        until(lambda: brief.of("resume") and brief.of("senses")[-1]["picture"])
        assert brief.race()["player"] == "Ana"


def test_a_check_needs_a_camera_names_and_a_pile(room):
    def refusal():
        with pytest.raises(Refusal) as refused:
            room.act("check_table")
        return refused.value.code

    with room.open():
        assert refusal() == "names"
        room.act("table", names=["Ana", "Ben"])
        assert refusal() == "no_pile"
        room.faults["0"] = "busy"
        until(lambda: room.view()["faults"])
        assert refusal() == "no_camera"
