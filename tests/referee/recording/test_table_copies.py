"""A recording gets only the files that its table uses."""

from pathlib import Path

import pytest

from tests.tables import read_table
from tests.tables import read_table as read_taboo_table


def table_with(folder, text, *files):
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(b"x")
    (folder / "table.toml").write_bytes(text.encode())
    return folder / "table.toml"


def test_the_voice_of_someone_who_does_not_play_is_not_copied(tmp_path):
    text = 'game = "taboo"\nvoices = "ours"\nteams = { A = ["Ana", "b"], B = ["c", "d"] }'
    path = table_with(tmp_path, text, "ours/Ana/1.wav", "ours/Zoe/1.wav")
    copies = read_taboo_table(path, pytest.fail).copies
    assert copies == {Path("voices/Ana/1.wav"): tmp_path / "ours/Ana/1.wav"}


def test_only_pictures_and_takes_of_the_chant_are_copied(tmp_path):
    text = 'game = "tacocat"\nplayers = ["a", "b"]\ntaught = "x"\nenrolled = "y"'
    files = ("x/goat/1.jpg", "y/taco/1.wav", "x/goat/diary.txt", "y/llama/1.wav")
    assert read_table(table_with(tmp_path, text, *files)).copies == {
        Path("taught/goat/1.jpg"): tmp_path / files[0],
        Path("enrolled/taco/1.wav"): tmp_path / files[1],
    }
