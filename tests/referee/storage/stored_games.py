"""Writes stored games that weigh gigabytes, and take no room."""

import os

import pytest

from referee.storage.recording_store import GIGABYTE

TABLE = 'game = "tacocat"\nplayers = ["Ana", "Ben"]\n'
ENDED = '{"type": "word", "t": 1, "word": "taco"}\n{"type": "end", "t": 61}\n'


def name_of(day):
    return f"2020-01-{day:02}_20-00-00"


def write_game(folder, day, size=GIGABYTE):
    """Writes a game as the first release did."""
    if os.name == "nt" and size >= GIGABYTE:
        pytest.skip("a file with nothing in it takes its whole size on Windows")
    folder.mkdir(parents=True)
    started = f"started = 2020-01-{day:02} 20:00:00+00:00"
    (folder / "recording.toml").write_text(f"format_version = 1\n{started}\n")
    (folder / "table.toml").write_text(TABLE)
    (folder / "events.jsonl").write_text(ENDED)
    with (folder / "camera-1.mkv").open("wb") as film:
        film.truncate(size)
    return folder


def games(data_folder, count, size=GIGABYTE):
    """The oldest comes first."""
    store = data_folder / "recordings"
    return [write_game(store / name_of(day), day, size) for day in range(1, count + 1)]


def link(path, target):
    try:
        path.symlink_to(target, target_is_directory=target.is_dir())
    except OSError:
        pytest.skip("this account may not make links")
    if not path.is_symlink():
        pytest.skip("this system makes no links")
    return path
