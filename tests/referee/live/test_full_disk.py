"""A limit on the size of files stands in for a full disk: real writes fail, part way through."""

import errno
import shutil
import sys
import threading
from contextlib import closing, contextmanager
from types import SimpleNamespace

import numpy as np
import pytest

from referee.live import recorder
from referee.live.recorder import LiveRecorder
from referee.live.track_writer import TrackWriter
from referee.media.file import SoundBlock
from referee.recording.folder import open_recorded_media
from tests.referee.live.running import logged, until
from tests.tables import read_table
from vision.frame import Frame


@pytest.fixture
def full_at(monkeypatch):
    resource = pytest.importorskip("resource")
    monkeypatch.setattr(recorder, "_NO_ROOM", (errno.EFBIG,))
    # A late import would otherwise cache half a file.
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    @contextmanager
    def limited(size):
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)

    return limited


@pytest.fixture
def recording(tmp_path, table):
    warnings = []
    live = LiveRecorder(tmp_path / "game", read_table(table), 1, warnings.append)
    live.warnings = warnings
    with closing(live):
        yield live


def noise(track, seconds):
    random = np.random.default_rng(0)
    for t in np.arange(0, seconds, 0.025):
        if track == "sound-1":
            yield SoundBlock(t, random.uniform(-1, 1, 400).astype(np.float32))
        else:
            yield Frame(t, random.integers(0, 256, (120, 160, 3), np.uint8))


def test_a_nearly_full_disk_stops_the_film_and_not_the_game(game, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**6))
    with (room := game.room).open():
        assert room.view()["is_disk_full"]
        game.start()
        game.score()
        until(lambda: room.game()["recording"] == "disk_full")
    assert any("disk is full" in warning for warning in room.warnings)
    assert logged(room.session.game.recorder.folder) == room.lines


def test_a_log_that_was_refused_is_completed_once_there_is_room(game, full_at):
    with (room := game.room).open():
        game.start()
        folder = room.session.game.recorder.folder
        with full_at((folder / "events.jsonl").stat().st_size + 10):
            game.score()
            assert room.game()["recording"] == "disk_full"
            assert (folder / "events.jsonl").read_text().count("\n") < len(room.lines)
    assert logged(folder) == room.lines
    open_recorded_media(folder, room.warnings.append)


def test_with_no_room_for_the_table_file_the_game_is_played_unrecorded(game, full_at, data_folder):
    with (room := game.room).open():
        room.act("settings", language="pt")
        with full_at(70):
            game.start()
            game.score()
            assert (room.game()["recording"], room.game()["can_replay"]) == ("disk_full", False)
        with full_at(5):
            room.act("settings", language="vi")
        assert room.view()["recordings"] == []
    with room.open():
        assert room.view()["settings"]["language"] == "pt"


def test_a_log_that_never_finds_room_ends_with_a_whole_line(recording, full_at):
    lines = [{"type": "pause", "t": t} for t in range(10)]
    with full_at(100):
        for line in lines:
            recording.write(line)
        recording.close()
    assert logged(recording.folder) == lines[:3]
    assert "lacks the end" in recording.warnings[-1]


@pytest.mark.parametrize(
    ("track", "size", "least_s"),
    [("camera-1", 6000, None), ("camera-1", 600_000, 0.5), ("sound-1", 50_000, 1.2)],
)
def test_a_track_that_is_cut_off_still_opens(recording, full_at, track, size, least_s):
    with full_at(size):
        for item in noise(track, 4):
            recording.add(track, item, waits=True)
        recording.close()
    assert recording.state == "disk_full"
    files = open_recorded_media(recording.folder, print)
    assert [file.last_packet_time() > least_s for file in files] == [True] * bool(least_s)


def test_a_fault_of_the_encoder_stops_only_the_film(recording):
    recording.add("camera-1", Frame(0.0, np.zeros((48, 64, 5), np.uint8)), waits=True)
    until(lambda: recording.state == "failed")
    recording.write({"type": "pause", "t": 1})
    assert len(logged(recording.folder)) == 1


def test_a_slow_disk_is_waited_for_over_a_second_and_then_owned_up_to(recording, monkeypatch):
    may_write = threading.Event()
    monkeypatch.setattr(TrackWriter, "add", lambda *_: may_write.wait())
    states = []
    for frame in noise("camera-1", 2):
        recording.add("camera-1", frame, waits=False)
        states.append(recording.state)
    may_write.set()
    assert (states[45], states[-1]) == ("on", "patchy")


@pytest.mark.parametrize("from_the_start", [False, True])
def test_filming_goes_on_in_the_same_game_once_there_is_room(game, monkeypatch, from_the_start):
    disk = SimpleNamespace(free=10**6 if from_the_start else 10**10)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: disk)
    monkeypatch.setattr(recorder, "_FIRST_RETRY_S", 0.0)
    with (room := game.room).open():
        game.start()
        folder = room.session.game.recorder.folder
        until(lambda: from_the_start or (folder / "camera-1.mkv").exists())
        disk.free = 10**6
        until(lambda: room.game()["recording"] == "disk_full")
        game.score()
        disk.free = 10**10
        film = folder / ("camera-1.mkv" if from_the_start else "camera-1-part-2.mkv")
        until(lambda: room.game()["recording"] == "on" and film.exists())
    # While no sound is recorded, Taboo's log alone also notes the time.
    assert [line for line in logged(folder) if line["type"] != "tick"] == room.lines
