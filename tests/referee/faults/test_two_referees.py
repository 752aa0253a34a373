"""Two referees run at once, with one data folder, one recording or one port."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import asdict
from datetime import datetime
from types import SimpleNamespace

import pytest

from referee.errors import BadInput
from referee.recording import folder as recording
from referee.storage import locks, recording_store
from referee.storage.settings import Settings
from referee.storage.user_data import UserData
from referee.web import sockets
from tests.tables import read_table


def test_the_second_takes_another_port_unless_it_was_told_which(monkeypatch):
    with closing(sockets.Sockets(0, None)) as first:
        monkeypatch.setattr(sockets, "USUAL_PORT", first.guard.port)
        with closing(sockets.Sockets(None, None)) as second:
            assert second.guard.port != first.guard.port
        with pytest.raises(BadInput, match="in use"):
            sockets.Sockets(first.guard.port, None)


def test_games_that_begin_in_one_second_get_a_folder_each(monkeypatch):
    monkeypatch.setattr(
        recording_store, "datetime", SimpleNamespace(now=lambda: datetime(2026, 1, 2))
    )
    assert len({UserData(pytest.fail).recordings.new_folder() for _ in range(3)}) == 3


def test_settings_that_both_change_hold_the_changes_of_each():
    def count_up(change):
        user_data = UserData(pytest.fail)
        for number in range(1, 31):
            user_data.settings_file.change(change(number))
            assert asdict(user_data.settings()).items() >= change(number).items()

    with ThreadPoolExecutor() as pool:
        list(pool.map(count_up, [lambda n: {"quota_gb": n}, lambda n: {"microphone": "x" * n}]))
    assert UserData(pytest.fail).settings() == Settings(quota_gb=30, microphone="x" * 30)


def test_a_game_being_recorded_is_neither_resumed_nor_deleted_by_the_other(room, referee):
    with room.open():
        room.start()
        room.race()
        folder = room.session.game.recorder.folder
        for command in (
            ("play", "tacocat", "--out", folder, "--port", 0, "--no-browser"),
            ("recordings", "--delete", folder.name),
            ("dispute", folder, "--call", 1, "--wrong"),
        ):
            run = referee(*command)
            assert (run.status, "being recorded" in run.err) == (2, True)
        assert room.game()["recording"] == "on"
    assert referee("judge", folder / "events.jsonl", "--json").of("takes_pile")


def test_the_other_ones_glance_at_a_game_does_not_keep_it_from_being_recorded(tmp_path):
    with ExitStack() as glance:
        glance.enter_context(locks.claim(tmp_path))
        threading.Timer(0.02, glance.close).start()
        with locks.claim(tmp_path, timeout_s=600):
            assert locks.is_in_use(tmp_path)


def test_of_two_that_found_a_folder_empty_only_one_records_there(table, tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "check_destination", lambda *_: None)
    folder = tmp_path / "game"
    with recording.record(folder, read_table(table), {}) as first:
        first.write({"type": "end", "t": 1})
        with pytest.raises(BadInput), recording.record(folder, read_table(table), {}):
            pass
    assert "end" in (folder / recording.LOG_FILE).read_text()
