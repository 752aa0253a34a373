"""The real detectors judge a moment of a recorded game as phones would have filmed it."""

import json
from itertools import pairwise
from pathlib import Path

import av
import cv2
import numpy as np
import pytest

from bench.common.scoring import score_film
from bench.games.phone_films import Phone, refilm, write_phone_film
from bench.games.phone_video import rulings_of
from referee.games.slapping import detectors
from referee.media.file import open_media
from referee.media.matroska.saving import copy_to_matroska
from referee.review.replay.footage_reader import FootageReader
from tests.referee.films import TABLE
from vision.frame import Frame
from vision.table.spotting.moves import STEP_S
from vision.table.spotting.spotter import HandSpotter
from vision.table.watcher import TableWatcher

RECORDINGS = Path(__file__).parents[3] / "recordings"
GAME, START_S, END_S = RECORDINGS / "two-silent", 2.7, 4.15  # It has a flip, a match and its race.
SMALL = (640, 360)


def lines_of(path, start=0.0, end=np.inf):
    lines = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [{**line, "t": line["t"] - start} for line in lines if start < line["t"] < end]


def check(run, game, start, end):
    """It has the rulings of the original's log, and every slap is truly timed."""
    assert run.status == 0
    assert (
        rulings_of(run.lines) == rulings_of(lines_of(game / "events.jsonl", start, end + 1)) != []
    )
    assert run.of("suggestion") == []
    score = score_film(lines_of(game / "truth.jsonl", start, end), run.lines)
    assert (score.slaps_within_error, score.extra_slaps, score.extra_flips) == (score.slaps, 0, 0)


@pytest.fixture(scope="module")
def frames():
    footage = FootageReader(GAME, pytest.fail).frames(0, START_S, END_S)
    return [Frame(round(each.t - START_S, 3), cv2.resize(each.image, SMALL)) for each in footage]


def faded_into_each_other(frames, fps):
    for one, other in pairwise(frames):
        for t in np.arange(one.t, other.t - 0.5 / fps, 1 / fps):
            share = (t - one.t) / (other.t - one.t)
            yield Frame(t, cv2.addWeighted(one.image, 1 - share, other.image, share, 0))


STORED = {
    "turned left": Phone(rotation=90),
    "turned right": Phone(rotation=-90),
    "upside down": Phone(rotation=180),
    "mirrored": Phone(is_mirrored=True),
    "mirrored and turned": Phone(rotation=90, is_mirrored=True),
    "HEVC": Phone(codec="libx265"),
    "10-bit": Phone(is_ten_bit=True),
    "HLG": Phone(transfer="hlg"),
    "PQ": Phone(transfer="pq"),
    "slow motion": Phone(slowed=8),
}


@pytest.mark.parametrize("kind", STORED)
def test_it_is_read_and_saved_with_the_picture_and_times_of_its_original(kind, frames, tmp_path):
    few = [Frame(t, each.image) for t, each in zip([0, 0.004, 0.008, 0.013], frames, strict=False)]
    media = open_media(write_phone_film(few, None, tmp_path / "phone.mp4", STORED[kind]))
    copy_to_matroska(media, tmp_path / "camera-1.mkv")
    for read in (list(media.frames()), list(FootageReader(tmp_path, pytest.fail).frames(0, 0, 1))):
        assert [each.t for each in read] == pytest.approx([each.t for each in few], abs=0.0005)
        assert cv2.absdiff(read[-1].image, few[-1].image).mean() < 4


@pytest.mark.parametrize("rate", ["30", "60.0", "many", "inf", "nan"])
def test_a_note_of_an_ordinary_or_senseless_rate_slows_nothing(rate, tmp_path):
    with av.open(tmp_path / "phone.mp4", "w", options={"movflags": "use_metadata_tags"}) as file:
        file.metadata["com.android.capture.fps"] = rate
        stream = file.add_stream("libx264", rate=30, width=64, height=48)
        for _ in range(3):
            file.mux(stream.encode(av.VideoFrame(64, 48, "yuv420p")))
        file.mux(stream.encode(None))
    times = [frame.t for frame in open_media(tmp_path / "phone.mp4").frames()]
    assert times == pytest.approx([0, 1 / 30, 2 / 30])


@pytest.mark.parametrize("fps", [30, 60, 120, 240])
def test_the_networks_keep_their_own_pace_at_any_rate(fps):
    picture = np.zeros((96, 32, 3), np.uint8)
    spotter, taken = HandSpotter(0.0, picture), [0.0]
    for t in np.round(np.arange(1, fps // 3) / fps, 3):
        if spotter.is_due(t):
            spotter.process([(t, picture)])
            taken.append(t)
    assert np.diff(taken) == pytest.approx(STEP_S, abs=0.0015)


JUDGED = {
    "sideways HEVC in 10-bit HLG": (Phone(-90, codec="libx265", transfer="hlg"), None),
    "4K": (Phone(side_px=2160), None),
    "120 fps": (Phone(), 120),
    "240 fps in slow motion": (Phone(slowed=8), 240),
    "uneven": (Phone(is_uneven=True), None),
    "hand-held": (Phone(shake=0.035), None),
}


@pytest.mark.parametrize("kind", JUDGED)
def test_a_silent_one_from_mid_game_gets_the_rulings_of_its_original(kind, frames, referee):
    phone, fps = JUDGED[kind]
    filmed = faded_into_each_other(frames, fps) if fps else frames
    video = write_phone_film(filmed, None, Path("phone.mp4"), phone)
    # Reading is most of the cost, and needs no second test where the picture is the same.
    table = (GAME / "table.toml").read_text()
    unread = table.replace("[[camera]]", "[[camera]]\ncards = false")
    Path("table.toml").write_text(table if phone.shake else unread)
    run = referee("judge", video, "--json")
    check(run, GAME, START_S, END_S)
    assert [flip["card"] for flip in run.of("flip")] == ["cat" if phone.shake else None]
    assert run.of("underway") and run.of("senses")[0]["sound"] is False


@pytest.mark.parametrize(("pile_share", "width"), [(0.2, 1920), (0.05, 3840)])
def test_4k_is_halved_unless_the_pile_is_small_in_it(
    pile_share, width, referee, table, monkeypatch
):
    widths = []
    monkeypatch.setattr(detectors, "CardReader", lambda *_: None)
    monkeypatch.setattr(TableWatcher, "process", lambda _, f: widths.append(f.image.shape[1]) or [])
    table.write_text(TABLE.replace("0.7, 0.7", f"{0.3 + pile_share}, 0.7"))
    blank = Frame(0, np.zeros((2160, 3840, 3), np.uint8))
    referee("judge", write_phone_film([blank], None, Path("phone.mp4"), Phone()))
    assert widths == [width]


def test_one_that_begins_in_mid_chant_gets_them_too(referee):
    game, start, end = RECORDINGS / "demo", 2.95, 4.7  # The third player is about to say "goat".
    phone = Phone(side_px=540)
    video = refilm(game / "camera-1.mkv", Path("phone.mp4"), phone, start, end)
    run = referee("judge", video, "--table", game / "table.toml", "--json", "--out", "saved")
    check(run, game, start, end)
    assert run.of("underway") and run.of("word")
    assert rulings_of(referee("judge", "saved/events.jsonl", "--json").lines) == rulings_of(
        run.lines
    )
