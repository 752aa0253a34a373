"""`--out` saves a recording, which can be judged again."""

import json
import shutil
import tomllib
from pathlib import Path
from unittest.mock import ANY

import av
import pytest

from tests.referee.films import SHOWN_AT, TABLE, cut, write_film

pytestmark = pytest.mark.usefixtures("table", "toy_detectors")

LOG = [
    {"type": "flip", "t": 1, "player": "Ana", "card": "taco"},
    {"type": "word", "t": 1.1, "word": "taco"},
    {"type": "slap", "t": 1.4, "player": "Ana", "error": 0.02},
    {"type": "slap", "t": 1.41, "player": "Ben", "error": 0.02},
    {"type": "give_pile", "t": 3, "player": "Ben"},
]


def write_log(path, events):
    Path(path).write_text("".join(json.dumps(event) + "\n" for event in events))


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.fixture
def saved(referee):
    referee("judge", write_film("game.mkv"), "--out", "saved")
    return Path("saved")


def test_a_recording_holds_the_table_the_log_and_the_film(referee):
    run = referee("judge", write_film("game.mp4"), "--json", "--out", "new/saved")
    files = contents("new/saved")
    assert sorted(files) == ["camera-1.mkv", "events.jsonl", "recording.toml", "table.toml"]
    assert files["events.jsonl"].decode() == run.out
    assert files["recording.toml"].strip() == b"format_version = 1"
    assert tomllib.loads(files["table.toml"].decode()) == tomllib.loads(TABLE)
    with av.open("new/saved/camera-1.mkv") as film:
        assert [stream.codec_context.name for stream in film.streams] == ["h264", "aac"]


def test_a_saved_log_gives_the_same_lines(referee):
    write_log("game.jsonl", LOG)
    first = referee("judge", "game.jsonl", "--json", "--out", "saved")
    assert [line["type"] for line in first.rulings] == ["unsure", "takes_pile"]
    assert referee("judge", "saved", "--json").out == first.out
    assert referee("judge", "saved/events.jsonl", "--json").out == first.out


def test_judging_a_recording_changes_nothing_in_it(referee, saved):
    before = contents(saved)
    assert referee("judge", saved, "--out", saved).status == 2
    assert referee("judge", saved, "--out", "copy").status == 0
    assert contents(saved) == before
    logs = (files["events.jsonl"].splitlines() for files in (before, contents("copy")))
    for first, again in zip(*(map(json.loads, log) for log in logs), strict=True):
        times = first.keys() & {"t", "evidence"}  # They move by up to Matroska's tick.
        assert again == first | {key: pytest.approx(first[key], abs=0.001) for key in times}


def test_the_log_of_a_film_gives_the_same_rulings_by_itself(referee, saved):
    afresh, from_log = (
        referee("judge", each, "--json") for each in (saved, saved / "events.jsonl")
    )
    evidence = pytest.approx(afresh.rulings[0]["evidence"], abs=0.001)
    assert from_log.rulings == [afresh.rulings[0] | {"t": SHOWN_AT[-1], "evidence": evidence}]


def test_only_the_commands_are_taken_from_a_films_log(referee, saved):
    stale = [{"type": "slap", "t": 0.9, "player": "Ben"}, {"type": "wins", "t": 1, "player": "Ben"}]
    write_log(saved / "events.jsonl", [*stale, {"type": "give_pile", "t": 3, "player": "Ben"}])
    run = referee("judge", saved, "--json", "--out", "copy")
    assert [(line["type"], line["player"], line["reason"]) for line in run.rulings] == [
        ("takes_pile", "Ana", "last_slap"),
        ("cancelled", "Ana", "table"),
        ("takes_pile", "Ben", "table"),
    ]
    assert referee("judge", "copy", "--json").out == run.out


def test_an_end_in_the_log_stops_the_film(referee, saved):
    write_log(saved / "events.jsonl", [{"type": "end", "t": 2.1}])
    run = referee("judge", saved, "--json")
    assert (run.err, run.rulings, len(run.of("slap"))) == ("", [], 1)
    assert run.lines[-1]["t"] == pytest.approx(2.1, abs=0.005)


def test_a_command_after_the_film_is_obeyed_and_the_wait_is_no_foul(referee):
    referee("judge", write_film("game.mkv", 2.2), "--out", "saved")
    write_log("saved/events.jsonl", [{"type": "give_pile", "t": 30, "player": "Ben"}])
    ruling = {"type": "takes_pile", "t": 30, "player": "Ben", "cards": 2, "reason": "table"}
    assert referee("judge", "saved", "--json").rulings == [ruling | {"call": 1, "evidence": ANY}]


def test_a_recording_that_a_crash_cut_off_is_judged(referee, saved):
    cut(saved / "camera-1.mkv", 0.8)
    (saved / "events.jsonl").write_text('{"type": "set_cards", "t": 0, "pla')
    run = referee("judge", saved, "--json")
    assert (run.status, run.rulings[0]["player"]) == (0, "Ana")
    assert "events.jsonl: the log is cut off" in run.err and "camera-1.mkv is cut off" in run.err


def test_picture_and_sound_in_separate_files_share_one_clock(referee, table):
    Path("saved").mkdir()
    shutil.copy(table, "saved")
    write_film("saved/picture.mkv", sound=None, start=0.2, shown_at=(0.3, 1.3))
    write_film("saved/sound.mkv", picture=None, sound="flac")
    run = referee("judge", "saved", "--json")
    times = [line["t"] for line in run.of("flip", "word")]
    assert (run.err, times) == ("", pytest.approx([0.5, 0.6, 1.5, 1.6], abs=0.005))


def test_a_trimmed_film_keeps_its_trim(referee):
    first = referee("judge", write_film("game.mp4", start=-0.3), "--json", "--out", "saved")
    for run in (first, referee("judge", "saved", "--json")):
        times = [line["t"] for line in run.of("flip", "word")]
        assert times == pytest.approx([0.2, 0.3, 1.2, 1.3], abs=0.005)


def test_taught_cards_travel_with_the_recording(referee, table):
    Path("mine/goat").mkdir(parents=True)
    Path("mine/goat/1.jpg").write_bytes(b"goat")
    table.write_text(f'taught = "mine"\n{TABLE}')
    write_log("game.jsonl", LOG)
    referee("judge", "game.jsonl", "--out", "saved")
    shutil.rmtree("mine")
    assert referee("judge", "saved").status == 0
    assert Path("saved/taught/goat/1.jpg").read_bytes() == b"goat"


def test_another_table_file_judges_a_recording_under_other_rules(referee, saved, table):
    table.write_text(f"slap_seconds = 0.6\n{TABLE}")
    (ruling,) = referee("judge", saved, "--table", table, "--json").rulings
    assert ruling["player"] == "Ana" and "margin" not in ruling
