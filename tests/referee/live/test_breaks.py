"""A game goes on rightly after a phone is withdrawn, or a stop in the middle of a sentence."""

import pytest

from referee.devices.phones import Phones
from tests.referee.live.running import logged, rulings, until


@pytest.mark.parametrize(
    ("cameras", "left"),
    [(["0", "phone:ab"], ["0"]), (["phone:ab", "0"], [])],
    ids=["room", "table"],
)
def test_a_rematch_does_without_a_phone_that_was_withdrawn(room, cameras, left):
    with room.open(phones=(phones := Phones()), is_deaf=True):
        room.act("settings", cameras=cameras)
        room.start()
        room.session.drop_devices({"cameras": ["0"]})
        phones.forget("ab")
        room.act("end")
        room.act("rematch")
        assert [camera["id"] for camera in room.view()["cameras"]] == left
        assert (room.view()["faults"], room.game()["awaited"]) == ([], None)


def test_a_game_that_was_stopped_while_the_referee_spoke_resumes(room, referee, data_folder):
    with room.open():
        room.start()
        room.race()
        room.session.announcer.try_out()
        until(lambda: room.session.announcer.begin(room.session.announcer.offered))
    (folder,) = (data_folder / "recordings").iterdir()
    assert [line for line in logged(folder) if line["type"] == "speech"]
    room.number = 1
    with room.open():
        room.act("resume_game", name=folder.name)
        assert room.game()["players"][0]["cards"] == 6
        until(lambda: room.game()["pile"])
        room.act("end")
    lines = referee("judge", folder / "events.jsonl", "--json").lines
    assert (lines[-1]["cards"], lines[-1]["pile"]) == ({"Ana": 5, "Ben": 4}, 1)
    assert rulings(lines) == rulings(logged(folder))
