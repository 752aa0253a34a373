"""The folder of pictures that teaches cards is read as people really fill it."""

from pathlib import Path

import cv2
import numpy as np
import pytest

from referee.games.slapping.detectors import taught_faces
from simulator.filming.pile_photo import pile_photo
from tests.referee.films import TABLE
from tests.tables import read_table


def photograph(path, name="goat", seed=0):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    picture, _ = pile_photo(seed, top=name, deck=4, has_print=False, most_cards=1)
    Path(path).write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())


def test_a_label_is_its_folders_name_and_clutter_is_passed_over(referee):
    photograph("mine/Con Dê/IMG 1.JPG")
    photograph("shown.jpg", seed=5)
    for clutter in (".DS_Store", "Con Dê/._IMG 1.JPG", "Con Dê/Thumbs.db", "Con Dê/phone.mov"):
        Path("mine", clutter).write_text("no picture")
    run = referee("cards", "shown.jpg", "--taught", "mine", "--json")
    assert run.lines == [{"file": "shown.jpg", "card": "Con Dê"}]
    assert run.err.count("left out") == 1
    assert "phone.mov" in run.err


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("other/goat/1.jpg", b"", "no such folder"),
        ("mine/goat.jpg", b"", "a folder of its name"),
        ("mine/goat/1.jpg", b"text", "1.jpg: this is not a picture"),
        ("mine/goat/1.png", cv2.imencode(".png", np.zeros((3, 3), np.uint8))[1], "3 by 3 pixels"),
    ],
)
def test_a_folder_that_cannot_teach_is_bad_input(referee, no_models, file, content, cause):
    photograph("shown.jpg")
    Path(file).parent.mkdir(parents=True)
    Path(file).write_bytes(bytes(content))
    run = referee("cards", "shown.jpg", "--taught", "mine")
    assert run.status == 2
    assert cause in run.err


def test_in_a_game_folders_are_matched_with_the_editions_cards(tmp_path):
    for folder in ("Cabra", "Sea Lion", "dragon"):
        photograph(tmp_path / "mine" / folder / "1.jpg")
    (tmp_path / "table.toml").write_text(f'taught = "mine"\nlanguage = "pt"\n{TABLE}')
    warnings = []
    faces = taught_faces(read_table(tmp_path / "table.toml"), warnings.append)
    assert [face.label for face in faces] == ["goat", "sea_lion"]
    assert [text.split()[0] for text in warnings] == ["dragon"]
