"""These tests do what a family does, from an empty model cache. CI runs this file."""

import locale
import sys
import tempfile
import time

import av
import pytest

from models import CATALOGUE, cache_folder
from referee.recording.folder import open_recorded_media
from tests.referee.live.running import (
    DEMO_FILM,
    DEMO_TABLE,
    PATIENCE_S,
    ROOT,
    fetch,
    logged,
    rulings,
    until,
)
from tests.referee.web.pairing import LAN, Visitor, paired
from tests.windows.clips import lay_out
from tests.windows.commands import CONSOLE_CLOSES, referee, send_console_event, serving
from tests.windows.wine import USER

TABOO = ROOT / "recordings" / "taboo-en"


def of(kind, lines):
    return [line for line in lines if line["type"] == kind]


def only_game(data_folder):
    (game,) = referee("recordings").lines
    return game, data_folder / "recordings" / game["name"]


def test_the_first_fetch_fills_an_accented_cache_in_code_page_1252(fetched_models):
    assert (locale.getencoding(), sys.flags.utf8_mode) == ("cp1252", 0)
    assert all(USER in str(path) for path in (cache_folder(), tempfile.gettempdir(), ROOT))
    assert f"{', '.join(model.name for model in CATALOGUE)}." in fetched_models
    assert f"MB to store in {cache_folder()}" in fetched_models
    assert "Fetching model.safetensors: 100%" in fetched_models


def test_the_home_page_opens_and_a_phone_pairs_over_https():
    with serving("open", "--lan", LAN) as home:
        assert (b"app.js" in fetch(home.url)[1], home.view()["plays"]) == (True, None)
        invitation = home.view()["invitation"]
        assert invitation.startswith(f"https://{LAN}:")
        assert Visitor(invitation).ask("/api/view").status == 403
        assert paired(invitation).id


def nearly(value):
    """The systems' libraries may round differently, so a time or a confidence may be 0.02 off."""
    if isinstance(value, dict):
        return {key: nearly(each) for key, each in value.items()}
    if isinstance(value, list):
        return [nearly(each) for each in value]
    return pytest.approx(value, abs=0.02) if isinstance(value, float) else value


def judged_as_on_linux(name, real_data, linux_results, folder):
    clip = lay_out(name, real_data, folder / "Vídeos")
    lines = referee("judge", clip, "--out", folder / "Trò chơi").lines
    give_up_at = time.monotonic() + 5 * PATIENCE_S  # Linux may still be installing its packages.
    while not (linux_results / name).exists() and time.monotonic() < give_up_at:
        time.sleep(0.2)
    assert lines == nearly(logged(linux_results / name))
    assert lines == logged(folder / "Trò chơi")
    return lines


def test_real_cards_are_judged_as_on_linux(real_data, linux_results, tmp_path):
    lines = judged_as_on_linux("pile", real_data, linux_results, tmp_path)
    assert len(of("flip", lines)) == 10


def test_real_speech_is_judged_as_on_linux(real_data, linux_results, tmp_path):
    lines = judged_as_on_linux("speech", real_data, linux_results, tmp_path)
    assert [buzz["word"] for buzz in of("buzz", lines)] == ["feathers"]


def test_taco_cat_is_played_killed_resumed_exported_and_deleted(data_folder, tmp_path):
    play = ("play", "tacocat", "--table", DEMO_TABLE, "--camera", DEMO_FILM)
    with serving(*play) as first:
        until(lambda: first.of("gather") or first.process.poll() is not None)
    assert [line["player"] for line in rulings(first.lines)][:1] == ["Ben"]
    game, folder = only_game(data_folder)
    assert game["can_resume"]
    assert min(file.last_packet_time() for file in open_recorded_media(folder, pytest.fail)) > 1

    with serving(*play, "--out", folder) as second:
        assert second.wait() == 0
    assert "goes on where it broke off" in second.err
    assert "Cleo" in [line["player"] for line in second.of("takes_pile")]
    assert rulings(logged(folder))[:1] == rulings(first.lines)[:1]
    assert logged(folder)[-1] == second.lines[-1]

    for name, codec in (("ảnh đích.png", "png"), ("câmera lenta.mp4", "h264")):
        referee("replay", game["name"], "--export", tmp_path / name)
        with av.open(tmp_path / name) as export:
            assert export.streams.video[0].codec_context.name == codec
            assert next(export.decode(video=0)).to_ndarray(format="gray").std() > 10

    assert referee("recordings", "--delete", game["name"], "--yes").lines == []
    assert not folder.exists()


def test_taboo_is_played_and_closing_the_console_finishes_its_recording(data_folder):
    play = ("play", "taboo", "--table", TABOO / "table.toml", "--mic", TABOO / "sound-1.mkv")
    with serving(*play) as game:
        until(lambda: game.of("point") or game.process.poll() is not None)
        send_console_event(game.process, CONSOLE_CLOSES)
        game.wait()
    assert game.err.splitlines()[-1] == "referee: stopped."
    assert [(line["team"], line["reason"]) for line in game.of("point")][:1] == [("Red", "guessed")]
    entry, folder = only_game(data_folder)
    (sound,) = open_recorded_media(folder, pytest.fail)
    assert sound.duration > 2  # Only a finished file has one.
    assert entry["can_resume"]
