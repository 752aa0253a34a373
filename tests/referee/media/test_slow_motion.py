"""A slow motion that its file does not declare is noticed, and judged only at its real pace."""

import os
from itertools import takewhile
from pathlib import Path

import numpy as np
import pytest

from referee import api
from referee.media.file import open_media
from referee.media.slow_motion import looks_slowed
from referee.review.replay.footage_reader import FootageReader
from tests.referee.films import SAID_AT, SHOWN_AT, slowed_copy, write_film, write_sound
from vision.frame import Frame
from vision.tempo import SIDE_PX, moves_slowly

RECORDINGS = Path(__file__).parents[3] / "recordings"
GAME = RECORDINGS / "two-silent"
CALM = [
    "pile/pile_first15s",
    "tabletop/sueca",
    "tabletop/blocks",
    "tabletop/light",
    "tabletop/cups",
]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def frames():
    film = open_media(GAME / "camera-1.mkv").frames(enough_px=SIDE_PX)
    return list(takewhile(lambda frame: frame.t < 8, film))


@pytest.mark.parametrize("rate", [1, 4, 8])
def test_the_moves_show_it_at_any_rate_of_frames(frames, rate):
    slowed = [Frame(each.t * rate, each.image) for each in frames]
    assert moves_slowly(slowed, frame_s=1 / 30) == (rate > 1)


def test_and_if_each_picture_is_shown_four_times(frames):
    repeated = (Frame(4 * each.t + n / 20, each.image) for each in frames for n in range(4))
    assert moves_slowly(repeated, frame_s=1 / 20)


def test_few_frames_of_real_play_are_no_slow_motion(frames):
    assert not moves_slowly(frames[::3], frame_s=3 / 20)


def test_nor_is_a_still_table_or_a_camera_that_pans_over_it(frames):
    for step_px in (0, 1):
        views = (np.roll(frames[0].image, step_px * n, axis=1) for n in range(100))
        assert not moves_slowly((Frame(n / 10, view) for n, view in enumerate(views)), 0.1)


@pytest.mark.parametrize("clip", CALM)
def test_calm_real_play_is_no_slow_motion(clip):
    if not (real := os.environ.get("REFEREE_REAL_DATA")):
        pytest.skip("REFEREE_REAL_DATA names no folder of real footage")
    film = Path(real, "video", f"{clip}.mp4")
    assert not looks_slowed(open_media(film))


def test_without_its_rate_it_is_said_and_nothing_is_called_counted_or_saved(referee, no_models):
    film, table = slowed_copy(GAME / "camera-1.mkv", "slow.mp4", 4), GAME / "table.toml"
    run = referee("judge", film, "--table", table, "--json", "--out", "saved")
    assert "slow.mp4 looks like slow motion" in run.err and "--slow-motion 4" in run.err
    assert [line["type"] for line in run.lines] == ["senses", "end", "state"]
    assert (run.status, Path("saved").exists()) == (0, False)
    export = referee("replay", film, "--table", table, "--export", "slap.png")
    assert (export.status, "Add --slow-motion" in export.err) == (2, True)


def test_slowed_talk_is_not_judged_as_taboo(referee):
    talk = FootageReader(RECORDINGS / "taboo-en", pytest.fail).samples(0, 10)
    assert not looks_slowed(open_media(write_sound("real.wav", [talk])), heeds_speech=True)
    slow = write_sound("slow.wav", [4 * np.fft.irfft(np.fft.rfft(talk), 4 * len(talk))])
    run = referee("judge", slow, "--table", RECORDINGS / "taboo-en" / "table.toml", "--json")
    assert "looks like slow motion" in run.err
    assert [line["type"] for line in run.lines] == ["senses", "end", "state"]


@pytest.mark.usefixtures("table", "toy_detectors")
@pytest.mark.parametrize("sound", ["deepened", "spread", "untouched"])
def test_given_its_rate_it_is_judged_and_saved_at_its_real_pace(referee, sound):
    real = write_film("real.mkv", sound="pcm_s16le", layout="mono")
    film = slowed_copy(real, "slow.mkv", 4, sound)
    first = referee("judge", film, "--slow-motion", 4, "--json", "--out", "saved")
    for run in (first, referee("judge", "saved", "--json")):
        assert "Warning" not in run.err
        assert [line["t"] for line in run.of("flip", "slap")] == pytest.approx(SHOWN_AT, abs=0.002)
        heard = {line["word"]: line["t"] for line in run.of("word")}
        assert heard == pytest.approx(SAID_AT, abs=0.01)
        assert [line["player"] for line in run.of("takes_pile")] == ["Ana"]
    saved = open_media(Path("saved/camera-1.mkv"))
    assert (saved.duration, saved.is_pace_known) == (pytest.approx(4, abs=0.06), True)
    assert list(api.judge(film, slow_motion=4)) == first.lines
    observed = referee("observe", film, "--slow-motion", 4, "--json")
    assert observed.of("slap") == first.of("slap")


@pytest.mark.usefixtures("table", "toy_detectors")
def test_a_sound_that_kept_its_pitch_is_left_out(referee):
    film = write_film("slow.mkv", 16, shown_at=np.multiply(SHOWN_AT, 4))
    run = referee("judge", film, "--slow-motion", 4, "--json")
    assert "cannot be given its real pace" in run.err
    assert (run.of("word"), [line["player"] for line in run.rulings]) == ([], ["Ana"])


@pytest.mark.usefixtures("table", "no_models")
@pytest.mark.parametrize("rate", ["0", "0.25", "nan", "1000"])
def test_a_senseless_rate_is_refused(referee, rate):
    run = referee("judge", write_film("game.mp4", 1), "--slow-motion", rate)
    assert (run.status, "Give 1 to 32" in run.err) == (2, True)


def test_so_is_a_rate_for_a_log(referee):
    run = referee("judge", GAME / "events.jsonl", "--slow-motion", 4)
    assert (run.status, "Leave out --slow-motion" in run.err) == (2, True)
