"""The chant is tried and taught before a game. The page does both in tests/referee/web."""

import pytest

from referee.web.requests import Refusal
from tests.referee.live.running import until


def test_a_game_begins_with_an_audition_that_its_recording_keeps(room, referee, data_folder):
    with room.open():
        room.start()
        assert room.game()["not_yet_heard"] == ("Ana", "Ben")
        room.race()
        room.act("end")
    (folder,) = (data_folder / "recordings").iterdir()
    assert [line["proven"] for line in referee("judge", folder, "--json").of("audition")] == [[]]


def test_those_who_were_heard_right_stay_so_until_a_new_group_sits_down(room):
    with room.open():
        room.session.chant_setup.note_heard(room.session.draft.edition, ["Ana"])
        room.start()
        assert room.game()["not_yet_heard"] == ("Ben",)
        room.act("end")
        room.act("rematch")
        assert room.game()["not_yet_heard"] == ("Ben",)
        room.act("new_group")
        room.start()
        assert room.game()["not_yet_heard"] == ("Ana", "Ben")


@pytest.mark.parametrize("action", ["try_chant", "teach_chant"])
def test_the_chant_cannot_be_practised_without_a_microphone(room, action):
    with room.open(is_deaf=True), pytest.raises(Refusal, match="microphone"):
        room.act(action)


def test_a_lesson_that_is_stopped_keeps_nothing(room, data_folder):
    with room.open():
        room.act("teach_chant")
        assert until(lambda: room.view()["chant"]["practice"])["word"] == "taco"
        room.act("stop_practice")
        assert room.view()["chant"]["practice"] is None
    assert not (data_folder / "enrolled").exists()
