"""These tests run the real command, with the real detectors."""

import json
import shutil
import socket
import time
from contextlib import nullcontext
from pathlib import Path

import pytest

from referee.cli import front_door
from referee.cli.commands import demo
from referee.recording.folder import open_recorded_media
from referee.web import opening
from tests.referee.films import slowed_copy, write_film
from tests.referee.live.running import (
    DEMO,
    DEMO_FILM,
    DEMO_TABLE,
    fetch,
    judged,
    logged,
    playing,
    rulings,
    until,
)
from tests.referee.media.test_lost_stretches import struck


def calls(lines):
    return [(line["type"], line["player"], line.get("reason")) for line in rulings(lines)]


def test_after_kill_9_the_recording_opens_and_the_game_resumes(tmp_path):
    out = tmp_path / "game"
    arguments = ("--table", DEMO_TABLE, "--camera", DEMO_FILM, "--out", out)
    with playing(*arguments) as first:
        killed_at = until(lambda: first.of("gather"))[0]["t"] + 0.5  # It is seen that much later.
        first.process.kill()
    lengths = [file.last_packet_time() for file in open_recorded_media(out, pytest.fail)]
    assert len(lengths) == 2
    assert min(lengths) > killed_at - 2
    assert calls(judged(out))[:1] == calls(first.lines)[:1] == [("takes_pile", "Ben", "last_slap")]

    began = time.monotonic()
    with playing(*arguments) as second:
        assert second.wait() == 0
    assert "goes on where it broke off" in second.err
    assert time.monotonic() - began > second.lines[-1]["t"] - second.of("senses")[1]["t"]
    log = logged(out)
    assert ("takes_pile", "Cleo", "last_slap") in calls(second.lines)
    assert log[-1] == second.lines[-1]
    assert rulings(judged(out / "events.jsonl")) == rulings(log)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["tacocat", "--camera", "nothing.mp4"], "no such file"),
        (["tacocat", "--camera", "sound.mkv"], "no picture"),
        (["tacocat", "--camera", "ftp://secret@127.0.0.1/a"], "must start with"),
        (["tacocat", "--camera", "0", "--camera", "0"], "each camera once"),
        (["tacocat", "--mic", "nothing.wav"], "no such file"),
        (["tacocat", "--mic", "silent.mkv"], "no sound"),
        (["tacocat", "--table", "nothing.toml"], "no such file"),
        (["tacocat", "--out", "."], "something is there"),
        (["tacocat", "--port", "70000"], "65535"),
        (["tacocat", "--lan", "0.0.0.0"], "address at home"),
    ],
)
def test_bad_input_is_named(referee, no_models, arguments, cause):
    write_film("sound.mkv", 0.5, picture=None)
    write_film("silent.mkv", 0.5, sound=None)
    run = referee("play", *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err
    assert "secret" not in run.err


def test_on_a_desktop_the_demo_is_then_shown_on_the_page(
    referee, room, table, tmp_path, monkeypatch, data_folder
):
    game = tmp_path / "demo_game"
    game.mkdir()
    write_film(game / "camera-1.mkv", 3, sound="flac")
    table.rename(game / table.name)
    pages = []

    def watch_and_quit(url):
        try:
            pages.append(fetch(url)[0])
            until(lambda: json.loads(fetch(f"{url}api/view")[1])["game"]["is_over"])
        finally:
            fetch(f"{url}api/act", b'{"do": "quit"}')

    monkeypatch.setattr("referee.recording.demo._PACKAGE", tmp_path)
    monkeypatch.setattr(demo, "_can_ask", lambda: True)
    for module in (front_door, opening):
        monkeypatch.setattr(module, "has_desktop", lambda: True)
    monkeypatch.setattr(
        front_door.keep, "presenting", lambda **_: nullcontext(pages.append("awake"))
    )
    monkeypatch.setattr(opening.webbrowser, "open", watch_and_quit)
    monkeypatch.setattr("builtins.input", lambda _: "")
    assert referee("demo").out.count("Ana slapped last") == 2
    assert set(pages) == {200, "awake"}
    assert not (data_folder / "recordings").exists()


def test_a_port_in_use_is_named(referee, no_models):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = referee("play", "tacocat", "--port", taken.getsockname()[1])
    assert run.status == 2
    assert "in use" in run.err


def test_files_play_on_one_clock_and_their_end_ends_the_game(referee, table, room, tmp_path):
    write_film("picture.mkv", 3, sound=None)
    write_film("sound.flac", 3, picture=None, sound="flac")
    files = ("--camera", "picture.mkv", "--mic", "sound.flac", "--out", "game")
    run = referee(
        "play", "tacocat", "--table", table, *files, "--json", "--no-browser", "--port", 0
    )
    assert [flip["t"] for flip in run.of("flip")] == [0.5, 1.5]
    assert [word["t"] for word in run.of("word")] == pytest.approx([0.6, 1.6], abs=0.01)
    assert calls(run.lines) == [("takes_pile", "Ana", "last_slap")]
    assert run.lines == logged(tmp_path / "game")
    assert calls(referee("judge", "game", "--json").lines) == calls(run.lines)
    assert "has ended" in referee("play", "tacocat", "--out", "game").err


def test_a_damaged_film_is_played_only_up_to_the_damage(tmp_path):
    last_slap = max(line["t"] for line in logged(DEMO) if line["type"] == "slap")
    film = Path(shutil.copyfile(DEMO_FILM, tmp_path / "game.mkv"))
    struck(film, last_slap - 0.1, last_slap + 0.2)
    with playing("--camera", film, "--table", DEMO_TABLE) as game:
        assert game.wait() == 0
    made, true = calls(game.lines), calls(logged(DEMO))
    assert ("is a damaged file" in game.err, 0 < len(made) < len(true)) == (True, True)
    assert made == true[: len(made)]


def test_a_slow_motion_stands_in_for_no_camera(referee):
    slowed_copy(DEMO_FILM, Path("slow.mkv"), 4)
    run = referee("play", "tacocat", "--camera", "slow.mkv", "--table", DEMO_TABLE)
    assert (run.status, "looks like slow motion" in run.err) == (2, True)
