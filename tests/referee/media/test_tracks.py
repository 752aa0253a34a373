"""The right tracks and channels are played, and a trimmed video is saved as it plays."""

from pathlib import Path

import av
import numpy as np
import pytest
from av.stream import Disposition

from audio.samples import SAMPLE_RATE
from referee.media.file import open_media
from referee.media.matroska.saving import copy_to_matroska
from referee.review.replay.footage_reader import FootageReader
from tests.referee.films import SAID_AT, SHOWN_AT, write_film, write_sound

pytestmark = pytest.mark.usefixtures("table", "toy_detectors")

VOICE = 0.3 * np.sin(np.arange(SAMPLE_RATE) / 5) * (np.arange(SAMPLE_RATE) > 4000)
HISS = np.random.default_rng(0).normal(0, 0.001, SAMPLE_RATE)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def joined(name, films):
    """Returns one file with the tracks of all the films, each with its film's disposition."""
    with av.open(name, "w") as file:
        packets = []
        for film, disposition in films.items():
            with av.open(film) as source:
                copies = [file.add_stream_from_template(each) for each in source.streams]
                for copy in copies:
                    copy.disposition = disposition
                for packet in (each for each in source.demux() if each.size):
                    packet.stream = copies[packet.stream.index]
                    packets.append(packet)
        file.mux(sorted(packets, key=lambda packet: packet.dts * packet.time_base))
    return Path(name)


def payloads(path):
    with av.open(path) as file:
        return [bytes(packet) for packet in file.demux(video=0) if packet.size]


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("game.mkv", 0, Disposition.default),
        ("game.mp4", 0, Disposition.default),
        ("game.mkv", Disposition.default | Disposition.comment, Disposition.default),
    ],
)
def test_the_tracks_that_a_player_would_play_are_judged_and_saved(referee, name, first, second):
    other = write_film("other.mp4", shown_at=(), said_at={"goat": 1})
    film = joined(name, {other: first, write_film("own.mp4"): second})
    for run in (
        referee("judge", film, "--json", "--out", "saved"),
        referee("judge", "saved", "--json"),
    ):
        assert [line["word"] for line in run.of("word")] == list(SAID_AT)
        assert [line["player"] for line in run.of("takes_pile")] == ["Ana"]


@pytest.mark.parametrize(
    "channels",
    [[VOICE, -VOICE], [-0.9 * VOICE + HISS, VOICE], [0 * VOICE, VOICE], [VOICE, HISS]],
    ids=["opposed", "nearly opposed", "dead", "hissing"],
)
def test_no_channel_cancels_or_weakens_another_in_judging_or_in_the_replay(channels):
    media = open_media(write_sound("turn.wav", channels))
    copy_to_matroska(media, Path("sound-1.mkv"))
    judged = np.concatenate([block.samples for block in media.sound()])
    for heard in (judged, FootageReader(Path(), pytest.fail).samples(0, 1)):
        assert abs(np.corrcoef(heard, VOICE)[0, 1]) > 0.99
        assert 0.95 < heard.std() / VOICE.std() < 1.5


def test_a_trimmed_video_is_saved_bit_for_bit_and_begins_where_it_was_trimmed(referee):
    shown, said = np.add(SHOWN_AT, 0.3), {word: t + 0.3 for word, t in SAID_AT.items()}
    film = write_film("trimmed.mov", start=-0.3, shown_at=shown, said_at=said)
    first = referee("judge", film, "--json", "--out", "saved")
    assert payloads("saved/camera-1.mkv") == payloads(film)
    for run in (first, referee("judge", "saved", "--json")):
        assert "Warning" not in run.err
        assert [line["t"] for line in run.of("flip", "slap")] == pytest.approx(SHOWN_AT, abs=0.002)
        assert [line["t"] for line in run.of("word")] == pytest.approx([0.6, 1.6], abs=0.025)
    footage, opening = FootageReader(Path("saved"), pytest.fail), next(open_media(film).frames())
    assert footage.times(0, -1, 0.1) == pytest.approx([0, 0.05, 0.1])
    assert np.array_equal(next(footage.frames(0, -1, 0.1)).image, opening.image)
    loud = np.flatnonzero(abs(footage.samples(0, 1)) > 0.1) / SAMPLE_RATE
    assert loud[0] == pytest.approx(0.6, abs=0.025)


def test_a_film_that_must_be_encoded_tells_how_far_it_is_and_can_be_stopped():
    def watch(t):
        told.append(t)
        if t > 1:
            raise KeyboardInterrupt

    told, film = [], write_film("raw.nut", picture="rawvideo", pixels="bgr24", sound=None)
    with pytest.raises(KeyboardInterrupt):
        copy_to_matroska(open_media(film), Path("camera-1.mkv"), watch)
    assert len(told) > 15 and told[-1] < 1.2
