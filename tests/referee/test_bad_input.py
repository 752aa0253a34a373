"""Bad input exits 2, names the file, the cause and the mend, and needs no model to say so."""

from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.referee.films import TABLE, cut, write_film

pytestmark = pytest.mark.usefixtures("table", "no_models")

FLIP = '{"type": "flip", "t": 1, "player": "Ana", "card": "goat"}\n'
PICTURE = cv2.imencode(".png", np.zeros((8, 8, 3), np.uint8))[1].tobytes()


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    return write_film(tmp_path_factory.mktemp("film") / "game.mkv", 0.5)


def assert_refused(run, file, *phrases):
    assert (run.status, run.out) == (2, "")
    assert run.err.startswith("referee: ") and run.err.count("\n") == 1
    assert f"{file}: " in run.err
    assert [phrase for phrase in phrases if phrase not in run.err] == []


@pytest.mark.parametrize("command", ["judge", "observe"])
@pytest.mark.parametrize(
    ("name", "content", "cause", "mend"),
    [
        ("game.mp4", None, "no such file", "Check its name"),
        ("game.jsonl", None, "no such file", "Check its name"),
        ("n" * 300, None, "too long", "Check its name"),
        ("game.mp4", b"", "empty", "copy it again"),
        ("game.jsonl", b"", "empty", "copy it again"),
        ("game.jsonl", b"\n\n", "empty", "Add some"),
        ("game.mp4", b"Dear diary,\n" * 500, "not a video", "Give a video"),
        ("game.txt", b"Dear diary,\n" * 500, "not a video", "Give a video"),
        ("game.wav", bytes(5000), "not a video", "Give a video"),
        ("game.mkv", np.random.default_rng(0).bytes(50_000), "not a video", "Give a video"),
        ("game.png", PICTURE, "not a video", "Give a video"),
        ("game.mp4", PICTURE, "not a video", "Give a video"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_file_that_is_no_game(referee, command, name, content, cause, mend):
    if content is not None:
        Path(name).write_bytes(content)
    assert_refused(referee(command, name, "--json"), name, cause, mend)


@pytest.mark.parametrize(("name", "share"), [("game.mp4", 0.6), ("game.mkv", 0.01)])
def test_a_film_cut_off_before_anything_can_be_played(referee, name, share):
    run = referee("judge", cut(write_film(name, 1), share))
    assert_refused(run, name, "cut off", "Copy it again")


@pytest.mark.parametrize(
    ("right", "wrong", "cause", "mend"),
    [
        ("players", "playres", 'Unknown key "playres"', 'Did you mean "players"'),
        ("seats", "seets", 'Unknown key "seets"', 'Did you mean "seats"'),
        ('"Ana", "Ben"', '"Ana"', "2 to 8 players, not 1", "List everyone"),
        ('"Ana", "Ben"', '"Ana", "Ana"', "Two players", "a name of their own"),
        ('["Ana", "Ben"]', '"Ana, Ben"', '"players" cannot be', '["Ana", "Ben"]'),
        ("0.3, 0.3, 0.7, 0.7", "400, 200, 880, 500", "not pixels", "Divide"),
        ("1.0, 0.5", "1280, 360", "seat of Ben", "Divide"),
        ("0.3, 0.3, 0.7, 0.7", "0.4, 0.4, 0.2, 0.2", "no room", "[left, top, right, bottom]"),
        ("Ben =", "Bne =", '"Bne" has a seat', 'Did you mean "Ben"'),
        ("[[camera]]", "[camera]", '"camera" cannot be', "double brackets"),
        ("[[camera]]", "[[camera]]\ndeal = 5", 'Unknown key "deal"', "Move it above"),
        ("[[camera]]", "deal = 40\n[[camera]]", "deal of 40", "from 1 to 32"),
        ("[[camera]]", 'taught = "gone"\n[[camera]]', "does not exist", "Correct it"),
        ("[[camera]]", 'language = "xx"\n[[camera]]', "No chant is known", '"pt"'),
        ("[[camera]]", '[calls]\nflinch = "on"\n[[camera]]', "flinch is set to", '"suggest"'),
        ('"tacocat"', "tacocat", "line 1", "plain quotes"),
        ('"tacocat"', '"chess"', "no game 'chess'", 'game = "tacocat" or game = "taboo"'),
        ('game = "tacocat"', "", '"game" is missing', 'game = "tacocat"'),
        (TABLE[TABLE.index("[[") :], "", "needs a [[camera]]", "pile = ["),
    ],
    ids=lambda value: value[:12],
)
def test_a_faulty_table_file(referee, table, film, right, wrong, cause, mend):
    table.write_text(TABLE.replace(right, wrong))
    run = referee("judge", film, "--table", "table.toml", "--out", "saved")
    assert_refused(run, "table.toml", cause, mend)
    assert not Path("saved").exists()


def test_no_table_file(referee, film):
    assert_refused(referee("judge", film), film, "no table file", "--table")
    assert_refused(referee("judge", film, "--table", "gone.toml"), "gone.toml", "no such file")


@pytest.mark.parametrize(
    ("line", "cause", "mend"),
    [
        (FLIP.replace("Ana", "Anna"), 'Unknown player "Anna"', 'Did you mean "Ana"'),
        ('{"type": "give_pile", "t": 2, "player": "Zed"}', 'player "Zed"', "Ana, Ben"),
        (FLIP.replace("goat", "gaot"), 'Unknown card "gaot"', 'Did you mean "goat"'),
        (FLIP.replace('"t": 1, ', ""), 'no "t"', "Add it"),
        (FLIP.replace('"', "'"), "not JSON", "one object a line"),
        (FLIP[:30] + "\n", "not JSON at column 26", "one object a line"),
    ],
)
def test_a_faulty_log(referee, line, cause, mend):
    Path("game.jsonl").write_text(FLIP + line)
    assert_refused(referee("judge", "game.jsonl", "--json"), "game.jsonl", "line 2", cause, mend)


def test_a_folder_that_is_no_recording(referee):
    Path("holiday").mkdir()
    assert_refused(referee("judge", "holiday"), "holiday", "not a recording", "--out")


@pytest.mark.parametrize("out", ["full", "full/notes.txt"])
def test_out_overwrites_nothing(referee, film, out):
    Path("full").mkdir()
    Path("full/notes.txt").write_text("mine")
    run = referee("judge", film, "--table", "table.toml", "--out", out)
    assert_refused(run, out, "there already", "new or empty folder")
    assert [path.read_text() for path in Path("full").iterdir()] == ["mine"]


def test_out_where_nothing_can_be_written(referee):
    Path("game.jsonl").write_text(FLIP)
    run = referee("judge", "game.jsonl", "--out", "game.jsonl/saved")
    assert_refused(run, "saved", "cannot be written", "another place")


@pytest.mark.parametrize(("content", "cause"), [(b"", "empty"), (b"hello", "not a picture")])
def test_a_bad_picture_among_good_ones(referee, content, cause):
    Path("good.png").write_bytes(PICTURE)
    Path("bad.jpg").write_bytes(content)
    assert_refused(referee("cards", "good.png", "bad.jpg", "--json"), "bad.jpg", cause)
