"""Videos and sound files are read as cameras, phones and crashes leave them."""

from itertools import groupby

import numpy as np
import pytest

from tests.referee.films import SAID_AT, SHOWN_AT, TABLE, CornerWatcher, cut, write_film

pytestmark = pytest.mark.usefixtures("table", "toy_detectors")

ANA_LAST = [("takes_pile", "Ana", "last_slap")]
FASTSTART = {"movflags": "faststart"}
FILMS = {
    "plain.mp4": {},
    "plain.mkv": {},
    "pcm.mov": {"sound": "pcm_s16le", "rate": 44100},
    "browser.webm": {"picture": "libvpx", "sound": "libopus"},
    "ten-bit.mp4": {"pixels": "yuv420p10le", "rotation": -90},
    "left.mp4": {"rotation": 90},
    "upside-down.mp4": {"rotation": 180},
    "sideways.mkv": {"rotation": -90},
    "uneven.mp4": {"times": [0, 0.03, 0.5, 0.51, 0.9, 1.5, 1.52, 2.0, 2.3, 2.31, 3.0, 3.9]},
    "late-clock.mkv": {"start": 100.0, "sound": "flac"},
    "late-clock.mp4": {"start": 100.0, "sound": "alac"},
    "camcorder.ts": {"sound": "mp2"},
    "webcam.mkv": {"picture": "mjpeg", "pixels": "yuvj420p", "sound": "pcm_s16le"},
    "lossless.nut": {"picture": "rawvideo", "pixels": "bgr24", "sound": "pcm_s16le"},
}
SOUNDS = {
    "phone.wav": {"sound": "pcm_mulaw", "rate": 8000, "layout": "mono"},
    "stereo.wav": {"sound": "pcm_s16le", "rate": 44100},
    "studio.wav": {"sound": "pcm_s24le", "rate": 96000},
    "surround.flac": {"sound": "flac", "layout": "5.1"},
    "song.mp3": {"sound": "libmp3lame", "rate": 22050},
    "memo.m4a": {"sound": "aac", "rate": 16000, "layout": "mono"},
    "note.ogg": {"sound": "libopus"},
}


def calls(run):
    return [(line["type"], line.get("player"), line.get("reason")) for line in run.rulings]


def times(run, *types):
    return [line["t"] for line in run.of(*types)]


@pytest.mark.parametrize("name", FILMS)
def test_a_film_is_judged_upright_on_its_own_clock_and_so_is_its_recording(referee, name):
    first = referee("judge", write_film(name, **FILMS[name]), "--json", "--out", "saved")
    assert (first.status, first.err) == (0, "The recording is in saved\n")
    assert calls(first) == ANA_LAST
    assert times(first, "flip", "slap") == pytest.approx(SHOWN_AT, abs=0.025)
    assert times(first, "word") == pytest.approx(list(SAID_AT.values()), abs=0.025)

    again = referee("judge", "saved", "--json")
    assert (again.status, again.err, calls(again)) == (0, "", ANA_LAST)
    seen = ("flip", "slap", "word")
    assert times(again, *seen) == pytest.approx(times(first, *seen), abs=0.002)
    assert again.lines[-1]["cards"] == first.lines[-1]["cards"] == {"Ana": 33, "Ben": 31}


@pytest.mark.parametrize("name", SOUNDS)
def test_sound_of_any_rate_and_layout_is_heard_and_so_is_its_recording(referee, name):
    said = {"taco": 0.6, "goat": 1.2}
    write_film(name, picture=None, said_at=said, **SOUNDS[name])
    first = referee("judge", name, "--json", "--out", "saved")
    again = referee("judge", "saved", "--json")
    assert (first.err, again.err) == ("The recording is in saved\n", "")
    assert calls(first) == calls(again) == [("takes_pile", "Ben", "wrong_word")]
    assert times(first, "word") == pytest.approx(list(said.values()), abs=0.01)
    assert times(again, "word") == pytest.approx(times(first, "word"), abs=0.002)
    assert first.of("senses")[0]["picture"] is False


def test_a_rulings_time_is_how_far_the_input_had_been_read(referee):
    run = referee("judge", write_film("game.mkv", sound=None), "--json")
    assert times(run, "takes_pile") == pytest.approx([SHOWN_AT[-1] + CornerWatcher.LAG_S], abs=0.06)
    assert times(run, "takes_pile")[0] >= SHOWN_AT[-1] + CornerWatcher.LAG_S
    assert run.lines[-1] == {"type": "state", "t": 3.95, "cards": {"Ana": 33, "Ben": 31}, "pile": 0}


def test_a_race_does_not_wait_for_the_slower_ear(referee):
    run = referee("judge", write_film("game.mkv"), "--json")
    assert times(run, "takes_pile") == pytest.approx([SHOWN_AT[-1] + CornerWatcher.LAG_S], abs=0.06)


def test_what_a_detector_still_holds_at_the_end_is_judged(referee):
    run = referee("judge", write_film("game.mkv", 2.4), "--json")
    assert calls(run) == ANA_LAST
    assert times(run, "takes_pile") == times(run, "state")


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("game.mkv", {}),
        ("game.mp4", {"options": FASTSTART}),
        ("unfinished.mkv", {"options": {"live": "1", "cluster_time_limit": "500"}}),
    ],
)
def test_a_cut_off_film_is_judged_as_far_as_it_goes(referee, name, how):
    run = referee("judge", cut(write_film(name, 8, **how), 0.55), "--json", "--out", "saved")
    assert (run.status, calls(run)) == (0, ANA_LAST)
    assert f"Warning: {name}" in run.err and "cut off" in run.err
    assert 3 < run.lines[-1]["t"] < 5
    assert calls(referee("judge", "saved", "--json")) == ANA_LAST


def test_a_race_that_is_cut_off_has_no_loser(referee):
    film = write_film("game.mkv", 8, shown_at=(0.5, 1.5, 2.0, 4.4), sound=None)
    run = referee("judge", cut(film, 0.4), "--json")
    assert (len(run.of("slap")), calls(run)) == (1, [])


@pytest.mark.parametrize("sound", ["aac", None])
def test_a_hand_is_not_missing_while_the_picture_is(referee, sound):
    stalled = [*np.arange(0, 2.25, 0.05), 9, 9.05]
    film = write_film("game.mkv", 9.1, times=stalled, shown_at=SHOWN_AT[:3], sound=sound)
    run = referee("judge", film, "--json")
    seen = [line["picture"] for line in run.of("senses")]
    assert [sees for sees, _ in groupby(seen)] == [True, False, True]
    assert calls(run) == []


def test_a_word_is_not_missing_while_the_sound_is(referee, table):
    table.write_text(TABLE + '[calls]\nno_word = "call"')
    film = write_film("game.mkv", 6, sound_seconds=1.2, shown_at=(0.5, 1.5), said_at={"taco": 0.6})
    run = referee("judge", film, "--json")
    assert [line["sound"] for line in run.of("senses")] == [True, False]
    assert not [call for call in calls(run) if call[2] == "no_word"]


def test_a_player_without_a_seat_is_never_ruled_last(referee, table):
    table.write_text(TABLE.replace('"Ben"]', '"Ben", "Cleo"]'))
    run = referee("judge", write_film("game.mkv", 6), "--json")
    assert "no seat for Cleo" in run.err
    assert [(line["players"], line["reason"]) for line in run.rulings] == [
        (["Ana", "Cleo"], "unseen")
    ]


@pytest.mark.parametrize("how", [{"sound": None}, {"sound_seconds": 2}])
def test_a_film_with_no_pile_marked_runs_to_its_end(referee, table, how):
    table.write_text(TABLE.replace("pile =", "# pile ="))
    run = referee("judge", write_film("game.mkv", **how), "--json")
    assert "marks no pile" in run.err and "cut off" not in run.err
    assert run.lines[-1]["t"] == pytest.approx(4, abs=0.1)


def test_observe_gives_observations_in_order_and_no_rulings(referee):
    run = referee("observe", write_film("game.mp4"), "--json")
    assert [line["type"] for line in run.lines] == ["flip", "word", "flip", "word", "slap", "slap"]


def test_the_commentary_tells_the_game(referee):
    lines = referee("judge", write_film("game.mp4")).out.splitlines()
    assert lines[0] == "Ana, Ben: 32 cards each."
    assert " 0:01.5    Ben flips CAT" in lines
    call = ">> Ana slapped last, by 300 ms, and takes the pile (2 cards). Ben was first."
    assert lines[-3].endswith(call)
    assert lines[-1] == "Cards left: Ana 33, Ben 31. On the pile: 0."
