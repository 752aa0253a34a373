"""Paths and names may have spaces, accents and Vietnamese letters, however they are spelt."""

import json
import shutil
import unicodedata
from pathlib import Path

import cv2
import pytest

from referee.errors import BadInput
from referee.files.names import folder_name
from referee.media.named_sounds import take_files
from referee.media.pictures import read_picture, read_taught
from tests.referee.films import TABLE, write_film
from tests.tables import read_table

FROZEN = Path(__file__).with_name("format-1")
TEAMS = 'game = "taboo"\nteams = { A = ["a", "b"], B = ["c", "d"] }\n'
both_ways = pytest.mark.parametrize(("stored", "typed"), [("NFC", "NFD"), ("NFD", "NFC")])
spelt = unicodedata.normalize


@pytest.fixture(autouse=True)
def opencv_opens_no_path(monkeypatch):
    """On Windows it cannot open one with accents."""
    for name in ("imread", "imwrite", "VideoCapture"):
        monkeypatch.setattr(cv2, name, lambda *_: pytest.fail("OpenCV was given a path"))


@both_ways
def test_each_command_takes_such_paths_and_names(referee, stored, typed):
    (home := Path(spelt(stored, "Trò chơi [của] João 100%"))).mkdir()
    game = shutil.copytree(FROZEN / "tacocat", home / spelt(stored, "tối thứ bảy"))
    for file, form in (("table.toml", stored), ("events.jsonl", typed)):
        (game / file).write_bytes(spelt(form, (game / file).read_bytes().decode()).encode())
    picture, deck = (home / spelt(stored, name) for name in ("ảnh 1.png", "bộ bài.csv"))
    shutil.copy(FROZEN / "cards.csv", deck)

    def run(*arguments):
        done = referee(*arguments, "--json")
        assert done.status == 0, done.err
        return done.lines

    lines = run("judge", game / "events.jsonl", "--out", home / "cópia")
    assert lines[-1]["cards"] == {"Đào": 4, "João": 6, "Cleo": 5}
    assert run("judge", home / "cópia") == lines
    assert run("deck", deck)[2]["target"] == "phở"
    run("replay", game, "--slap", 1, "--export", picture)
    assert read_picture(picture).shape[1] > 500
    run("dispute", game, "--slap", 1, "--loser", spelt(typed, "Đào"), "--out", home / "tranh cãi")
    assert 'loser = "Đào"' in (home / "tranh cãi/dispute.toml").read_text(encoding="utf-8")
    assert run("report", home)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_so_do_films_and_their_recordings(referee, table, toy_detectors, form):
    film, out = (spelt(form, name) for name in ("ván số 1 #é%d.mkv", "đã lưu [1]"))
    write_film("game.mkv", sound=None).rename(film)
    first = referee("judge", film, "--out", out, "--json")
    assert [line["player"] for line in first.rulings] == ["Ana"]
    assert referee("judge", out, "--json").rulings == first.rulings
    assert len(referee("observe", film, "--json").of("slap")) == 2


@both_ways
@pytest.mark.parametrize("slash", ["/", "\\"])
def test_a_table_file_finds_what_it_names(tmp_path, stored, typed, slash):
    (folder := tmp_path / spelt(stored, "của tôi/thẻ")).mkdir(parents=True)
    shutil.copytree(FROZEN / "tacocat/taught/cow", folder / spelt(stored, "con bò"))
    shutil.copy(FROZEN / "cards.csv", folder.parent / spelt(stored, "bộ bài.csv"))
    table = tmp_path / "table.toml"
    table.write_bytes(spelt(typed, f"taught = 'của tôi{slash}thẻ'\n{TABLE}").encode())
    assert [face.label for face in read_taught(read_table(table).taught, print)] == ["con bò"]
    table.write_bytes(spelt(typed, f"deck = 'của tôi{slash}bộ bài.csv'\n{TEAMS}").encode())
    assert len(read_table(table, pytest.fail).setup.deck) == 4


def test_accents_that_are_written_as_escapes_are_composed_too(referee, table):
    name = json.dumps(spelt("NFD", "Đào"))
    table.write_text(f'game = "tacocat"\nplayers = [{name}, "Ben"]')
    Path("game.jsonl").write_text(f'{{"type": "flip", "t": 1, "player": {name}, "card": null}}')
    assert referee("judge", "game.jsonl", "--json").lines[-1]["cards"] == {"Đào": 31, "Ben": 32}


@pytest.mark.parametrize("name", ["Con", "nul", "COM1"])
def test_a_name_that_windows_reserves_still_has_its_folder(tmp_path, name):
    assert folder_name(name) == f"{name}_"
    (take := tmp_path / folder_name(name) / "1.wav").parent.mkdir()
    take.touch()
    assert take_files(tmp_path, [name]) == {name: [take]}


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("language = \u201cpt\u201d", "in place of the curly ones"),
        ('language =\xa0"pt"', "an unusual space"),
        ("```toml", "Take out the lines"),
        ('taught = "C:\\Users\\Ana"', "forward slashes"),
        ('taught = "my\\new"', "no path"),
        ("start.cards = { João = 3 }", "needs quotes"),
        ("start.cards = { Ana = 1, Mary Ann = 3 }", "needs quotes"),
        ('language = "../en"', "a code such as"),
        (f'taught = "{"n" * 300}"', "does not exist"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_what_word_processors_and_windows_do_to_a_table_file_is_named(table, line, mend):
    table.write_text(f"{line}\n{TABLE}", encoding="utf-8")
    with pytest.raises(BadInput, match=mend):
        read_table(table)


@pytest.mark.parametrize(
    ("log", "said"),
    [
        ('[\n{"type": "end", "t": 1}\n]\n', "line 1 begins a JSON list"),
        ('{"type": "peek", "t": 1, "player": "A\\n\\u001b[2J"}', r'player "A\n\x1b[2J"'),
        ('{"type": "word", "t": 1, "word": "\\ud83d"}', "line 1 holds half of a character"),
    ],
)
def test_a_strange_log_is_refused_in_one_printable_line(referee, table, log, said):
    Path("game.json").write_text(log)
    run = referee("judge", "game.json", "--out", "saved")
    assert (run.status, said in run.err, run.err[:-1].isprintable()) == (2, True, True)
