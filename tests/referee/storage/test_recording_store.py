"""The quota and the Delete button take only what they may, and leave the rest."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from referee.recording.folder import lay_out, record
from referee.storage.locks import claim
from referee.storage.user_data import UserData
from tests.referee.live.running import DEMO, ROOT
from tests.referee.storage.stored_games import games, link, name_of, write_game
from tests.tables import read_table

SIZE = 100_000


@pytest.fixture
def store():
    return UserData(pytest.fail).recordings


@pytest.fixture
def five(data_folder):
    return games(data_folder, 5, SIZE)


def there(folders):
    return [(folder / "camera-1.mkv").exists() for folder in folders]


def test_the_quota_takes_the_oldest_first_and_leaves_no_trace(store, five):
    store.keep_within(lambda: 3.5 * SIZE)
    assert sorted(store.folder.iterdir()) == five[2:]


def test_the_quota_spares_the_pinned_the_latest_the_busy_and_the_foreign(store, five):
    store.pin(five[0].name, True)
    (store.folder / "photographs").mkdir()
    with claim(five[2]):
        store.keep_within(lambda: 0)
    assert there(five) == [True, False, True, False, True]
    assert (store.folder / "photographs").exists()


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("notes.txt", "mine", "other_files"),
        ("camera-1 edited.mkv", "mine", "other_files"),
        ("photos/1.png", "mine", "other_files"),
        ("taught/goat/grandma.jpg", "mine", "other_files"),
        ("events.jsonl", '{"type": "verdict", "t": 9, "at": 1, "about": "race"}\n', "disputed"),
        ("recording.toml", "format_version = 2", "unreadable"),
        (".DS_Store", "", None),
        ("voices/Ana/1.wav", "", None),
    ],
)
def test_the_quota_spares_a_game_that_someone_has_cared_for(store, five, name, text, reason):
    (file := five[0] / name).parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    assert store.entries()[-1].spared_for == reason
    store.keep_within(lambda: 0)
    assert (file.exists(), five[0].exists()) == (bool(reason), bool(reason))


def test_what_is_not_the_referees_takes_none_of_the_quota(store, five):
    write_game(store.folder / "birthday", 1, 50 * SIZE)
    (five[3] / "holiday.mp4").write_bytes(bytes(50 * SIZE))
    assert store.keep_within(lambda: 6 * SIZE) == []


@pytest.mark.parametrize("name", ["final", name_of(1)])
def test_a_folder_given_with_out_is_spared_whatever_its_name(store, five, table, name):
    shutil.rmtree(five[0])
    with record(store.folder / name, read_table(table), {}):
        pass
    store.keep_within(lambda: 0)
    assert {path.name for path in store.folder.iterdir()} == {name, five[-1].name}


def test_a_game_from_which_a_test_was_cut_is_spared(store, five):
    store.mark_disputed(five[0])
    store.keep_within(lambda: 0)
    assert there(five) == [True, False, False, False, True]


def test_deleting_takes_the_copies_and_leaves_the_users_files(store, table, referee):
    Path("cards/goat").mkdir(parents=True)
    Path("cards/goat/ours.jpg").write_text("a card")
    table.write_text(f'taught = "cards"\n{table.read_text()}')
    lay_out(game := store.folder / name_of(1), read_table(table))
    assert store.entries()[0].spared_for is None
    (mine := game / "taught" / "goat" / "2.png").write_text("mine")
    run = referee("recordings", "--delete", game.name)
    assert [path for path in game.rglob("*") if path.is_file()] == [mine]
    assert (run.status, str(mine) in run.err, store.entries()) == (0, True, [])
    assert Path("cards/goat/ours.jpg").exists()


def test_a_linked_game_is_neither_deleted_nor_half_deleted(store, five, tmp_path, referee):
    elsewhere = write_game(tmp_path / "elsewhere", 1, SIZE)
    before = sorted(elsewhere.iterdir())
    linked = link(store.folder / "2019-01-01_20-00-00", elsewhere)
    run = referee("recordings", "--delete", five[0].name, "--delete", linked.name)
    assert (run.status, "this is a link" in run.err, five[0].exists()) == (2, True, True)
    store.keep_within(lambda: 0)
    assert (sorted(elsewhere.iterdir()), linked.exists()) == (before, True)


@pytest.mark.parametrize("name", ["camera-2.mkv", "voices"])
def test_nothing_behind_a_link_in_a_game_is_deleted(store, five, tmp_path, name):
    (take := tmp_path / "mine" / "Ana" / "1.wav").parent.mkdir(parents=True)
    take.write_text("mine")
    linked = link(five[0] / name, take if name.endswith(".mkv") else tmp_path / "mine")
    assert store.delete(five[0].name) == [linked]
    assert (take.read_text(), list(five[0].iterdir())) == ("mine", [linked])


@pytest.mark.parametrize("name", [name_of(3), "my video"])
def test_a_pin_or_a_verdict_does_not_move_a_judged_video(store, five, referee, name):
    shutil.rmtree(five[2])
    referee("judge", DEMO / "events.jsonl", "--out", "judged")
    shutil.move("judged", store.folder / name)
    os.utime(store.folder / name / "recording.toml", (1578081600,) * 2)
    before = [(entry.name, entry.started) for entry in store.entries()]
    store.pin(name, True)
    referee("dispute", store.folder / name, "--call", 1, "--wrong")
    assert "verdict" in (store.folder / name / "events.jsonl").read_text()
    assert [(entry.name, entry.started) for entry in store.entries()] == before
    assert before[2][0] == name


def test_a_half_judged_recording_is_listed_as_that(store, table, referee):
    with record(store.folder / "cut short", read_table(table), {}) as recorder:
        recorder.write({"type": "word", "t": 1, "word": "taco"})
    referee("judge", DEMO / "events.jsonl", "--out", store.folder / "whole")
    listed = {line["name"]: line for line in referee("recordings", "--json").lines}
    assert [name for name in listed if listed[name]["is_half_judged"]] == ["cut short"]
    assert not listed["cut short"]["can_resume"]


def test_the_command_lists_pins_and_deletes(five, referee):
    (five[4] / "events.jsonl").write_text('{"type": "wins", "t": 61, "player": "Ana"}\n{')
    (five[3] / "table.toml").write_bytes(b"\xff")
    assert "1:01" in referee("recordings", "--pin", five[4].name, "--delete", five[0].name).out
    first = referee("recordings", "--json").lines[0]
    assert (first["name"], first["winner"], first["pinned"]) == (five[4].name, "Ana", True)
    assert "Unpin it first" in referee("recordings", "--delete", five[4].name).err
    assert referee("recordings", "--delete", five[3].name, "--delete", "..").status == 2
    assert there(five) == [False, True, True, True, True]


@pytest.mark.parametrize(
    ("options", "answer", "stays"), [([], "\n", True), ([], "y\n", False), (["--yes"], "", False)]
)
def test_on_a_terminal_deleting_is_asked_first(five, options, answer, stays):
    pty = pytest.importorskip("pty")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer.encode())
    command = [sys.executable, "-m", "referee", "recordings", "--delete", five[0].name, *options]
    subprocess.run(command, stdin=terminal, stdout=terminal, cwd=ROOT, check=True, timeout=120)
    os.close(keyboard)
    os.close(terminal)
    assert five[0].exists() == stays
