"""Damage and silence are noticed and said, and nobody is blamed for what happened in them."""

import re
from pathlib import Path

import av
import cv2
import numpy as np
import pytest

from audio.samples import SAMPLE_RATE
from engine.taboo.events import Said
from referee.games.registry import GAMES
from referee.games.taboo import detectors
from referee.media.file import open_media
from referee.media.losses import Loss
from referee.media.silence import audible
from referee.pipeline.source import open_source
from tests.referee.films import SHOWN_AT, TABLE, ToneListener, write_film, write_sound

pytestmark = pytest.mark.usefixtures("table", "toy_detectors")

GAME = Path(__file__).parents[3] / "recordings" / "two-silent"
HARMS = {"zeros": bytes, "noise": np.random.default_rng(0).bytes}
FILMS = {
    "phone.mp4": {},
    "recorder.mkv": {"options": {"cluster_time_limit": "250"}},
    "browser.webm": {"picture": "libvpx", "options": {"cluster_time_limit": "250"}},
    "camcorder.ts": {},
    "stream.flv": {},
    "old.avi": {"picture": "mpeg4"},
    "webcam.mov": {"picture": "mjpeg", "pixels": "yuvj420p"},
}
TABOO = """game = "taboo"
teams = { Red = ["Ana", "Ben"], Blue = ["Cleo", "Dan"] }
deck = "deck.csv"
shuffle = false
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def struck(path, since, until, harm=bytes, kind="video"):
    """Garbage takes the place of the packets of that stretch."""
    with av.open(path) as file:
        packets = [each for each in file.demux(**{kind: 0}) if each.size and each.pos is not None]
        zero = min(each.pts for each in packets)
        hit = [
            each for each in packets if since <= (each.pts - zero) * each.time_base <= until + 1e-6
        ]
        start = min(each.pos for each in hit) - 16
        end = max(each.pos + each.size // 2 for each in hit)
    data = path.read_bytes()
    path.write_bytes(data[:start] + harm(end - start) + data[end:])
    return path


def firm_calls(run):
    return [line for line in run.of("takes_pile", "wins") if line.get("reason") != "table"]


def room_noise(seconds):
    return np.random.default_rng(0).normal(0, 0.005, round(seconds * SAMPLE_RATE))


def tones(said, seconds):
    t = np.arange(round(seconds * SAMPLE_RATE)) / SAMPLE_RATE
    waves = (np.sin(2 * np.pi * hz * t) * ((t >= at) & (t < at + 0.2)) for at, hz in said.items())
    return 0.5 * sum(waves) + room_noise(seconds)


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("name", FILMS)
def test_a_race_in_a_damaged_stretch_has_no_loser_there_or_in_the_recording(referee, name, harm):
    film = write_film(name, 7, sound=None, shown_at=(0.5, 1.5, 2.3, 2.3), **FILMS[name])
    whole = [frame.image for frame in open_media(film).frames()]
    run = referee("judge", struck(film, 2.1, 2.4, HARMS[harm]), "--json", "--out", "saved")
    for judged in (run, referee("judge", "saved", "--json")):
        (told,) = re.findall("Warning: .*", judged.err)
        # Nor does FFmpeg print.
        assert re.sub("(Warning: |The recording is).*\n", "", judged.err) == ""
        since, until = map(float, re.search(r"picture from (\S+) s to (\S+) s", told).groups())
        assert 1.4 < since <= 2.1 and 2.4 <= until < 3.6
        assert (judged.status, firm_calls(judged)) == (0, [])
        assert [line["picture"] for line in judged.of("senses")] == [True, False, True]
        assert [line["t"] for line in judged.of("underway")] == pytest.approx([until], abs=0.01)
    for frame in open_source(GAMES, film, None, print).picture.frames():
        assert np.array_equal(frame.image, whole[round(frame.t * 20)])


@pytest.mark.parametrize("one_core_px", [10**6, 0])
@pytest.mark.parametrize("codec", ["libx264", "libx265"])
def test_no_frame_is_given_from_the_damage_to_the_next_key_frame(codec, one_core_px, monkeypatch):
    monkeypatch.setattr("referee.media.file.ONE_CORE_PX", one_core_px)
    size = (320, 180)
    options = {"g": "12", "preset": "superfast", "x265-params": "log-level=none:scenecut=0"}
    ground = cv2.resize(np.random.default_rng(0).integers(0, 256, (18, 32, 3), np.uint8), size)
    with av.open(path := Path("phone.mp4"), "w") as file:
        stream = file.add_stream(codec, rate=12, options=options, width=size[0], height=size[1])
        for count in range(38):
            frame = av.VideoFrame.from_ndarray(np.roll(ground, 2 * count, 1), format="bgr24")
            file.mux(stream.encode(frame))
        file.mux(stream.encode(None))
    whole = {frame.t: frame.image for frame in open_media(path).frames()}
    items = list(open_media(struck(path, 1.3, 1.4, HARMS["noise"])).picture_items())
    (loss,) = (each for each in items if isinstance(each, Loss))
    assert 0.5 < loss.t <= 1.3 and loss.until in (2, 3)
    assert all(np.array_equal(each.image, whole[each.t]) for each in items if each is not loss)
    assert (len(whole), items[-1].t) == (38, max(whole))


def test_a_camera_that_writes_an_odd_note_in_each_frame_is_not_taken_for_damaged():
    options, note = {"x265-params": "log-level=none"}, b"\0\0\1\x4e\x01\x05\xf0\x11\x80"
    with av.open(path := Path("odd.mkv"), "w") as file:
        stream = file.add_stream("libx265", rate=10, options=options, width=64, height=64)
        frames = [*(av.VideoFrame(64, 64, "yuv420p") for _ in range(10)), None]
        for packet in [packet for frame in frames for packet in stream.encode(frame)]:
            odd = av.Packet(note + bytes(packet))
            odd.stream, odd.pts, odd.dts = stream, packet.pts, packet.dts
            odd.time_base, odd.is_keyframe = packet.time_base, packet.is_keyframe
            file.mux(odd)
    film = open_media(path)
    assert (film.odd_tracks, len(list(film.frames()))) == ((0,), 10)


def test_a_film_with_one_key_frame_is_spoilt_to_its_end(referee, monkeypatch):
    monkeypatch.setattr("tests.referee.films.CornerWatcher.process", lambda *_: [])
    with av.open(GAME / "camera-1.mkv") as source, av.open(path := Path("game.mp4"), "w") as file:
        copy = file.add_stream_from_template(source.streams[0])
        for packet in (each for each in source.demux() if each.size and each.pts < 5000):
            packet.stream = copy
            file.mux(packet)
    run = referee("judge", struck(path, 3.01, 3.66), "--json")
    assert re.fullmatch(r".* is damaged from 3.0 to 3.65 s, .* to its end. Nobody .*\n", run.err)
    assert [line["picture"] for line in run.of("senses")] == [True, False]


def test_a_word_is_no_firm_foul_while_the_picture_is_damaged(referee):
    said = {"taco": 0.6, "goat": 1.3}
    film = write_film("game.mp4", shown_at=SHOWN_AT[:1], said_at=said)
    heard = write_film("game.wav", picture=None, sound="pcm_s16le", said_at=said)
    assert len(referee("judge", heard, "--json").of("takes_pile")) == 1
    run = referee("judge", struck(film, 1.0, 1.2), "--json")
    assert [line["word"] for line in run.of("word")] == ["taco", "goat"]
    assert run.of("takes_pile") == []


def test_a_silent_track_is_said_and_nobody_lacks_a_word(referee, table):
    table.write_text(TABLE + '[calls]\nno_word = "call"')
    run = referee("judge", write_film("game.mp4", shown_at=(0.5,), said_at={}), "--json")
    assert "game.mp4 is silent from 0.0 s to its end" in run.err
    assert (len(run.of("flip")), run.rulings) == (1, [])


def test_a_sound_that_cannot_be_decoded_is_said(referee):
    film = write_film("game.mkv", sound="flac", options={"write_crc32": "0"})
    film.write_bytes(film.read_bytes().replace(b"A_FLAC", b"A_NONE"))
    run = referee("judge", film, "--json")
    assert "The sound of game.mkv is in a format that cannot be played" in run.err
    assert run.of("senses")[0]["sound"] is False


@pytest.mark.parametrize(
    ("name", "codec", "since", "until"),
    [
        ("dropout.wav", "pcm_s16le", 4.0, 4.1),
        ("muted.m4a", "aac", 4.0, 6.5),
        ("late.flac", "flac", 0.0, 4.0),
    ],
)
def test_a_silence_in_the_noise_of_a_room_is_lost(name, codec, since, until):
    samples = room_noise(8)
    samples[round(since * SAMPLE_RATE) : round(until * SAMPLE_RATE)] = 0
    items = audible(open_media(write_sound(name, [samples], codec)))
    (loss,) = (each for each in items if isinstance(each, Loss))
    assert (loss.t, loss.until) == pytest.approx((since, until), abs=0.45)


@pytest.mark.parametrize("game", ["taboo-en", "taboo-pt"])
def test_a_silence_between_two_turns_is_no_loss(referee, monkeypatch, game):
    monkeypatch.setattr(detectors, "TurnListener", lambda *_: ToneEar())
    monkeypatch.setattr(detectors, "choose_dictation", lambda *_: None)
    run = referee("judge", GAME.with_name(game), "--json")
    assert ("silent" in run.err, len(run.of("senses"))) == (False, 1)


def test_one_in_a_turn_is(referee, table, monkeypatch):
    monkeypatch.setattr(detectors, "TurnListener", lambda *_: ToneEar())
    monkeypatch.setattr(detectors, "choose_dictation", lambda *_: None)
    table.write_text(TABOO)
    Path("deck.csv").write_text("taco,cat,shell\npiano,cat,keys\n")
    samples = np.concatenate([room_noise(4), np.zeros(2 * SAMPLE_RATE), tones({1: 800}, 2)])
    run = referee("judge", write_sound("turn.wav", [samples]), "--json")
    assert re.search(r"turn.wav is silent from 4.0\d* s to 5.9\d* s", run.err)
    assert [line["sound"] for line in run.of("senses")] == [True, False, True]
    assert len(run.of("buzz")) == 1


class ToneEar:
    """The speaker says "cat", and the team "taco"."""

    def __init__(self):
        self._listener, self._heard = ToneListener(), []

    def add(self, t, samples, microphone):
        self._heard += self._listener.process(t, samples)

    def listen(self, _focus):
        heard, self._heard = self._heard, []
        return [Said(w.t, w.word, "other" if w.word == "taco" else "speaker") for w in heard]

    def finish(self):
        return []


@pytest.mark.parametrize(
    ("name", "codec"), [("turn.m4a", "aac"), ("turn.flac", "flac"), ("turn.mp3", "libmp3lame")]
)
def test_after_damage_taboo_buzzes_only_once_a_guess_shows_the_card(
    referee, table, monkeypatch, name, codec
):
    monkeypatch.setattr(detectors, "TurnListener", lambda *_: ToneEar())
    monkeypatch.setattr(detectors, "choose_dictation", lambda *_: None)
    table.write_text(TABOO)
    Path("deck.csv").write_text("taco,cat,shell\npiano,cat,keys\n")
    sound = write_sound(name, [tones({3: 800, 4: 400, 5: 800}, 6)], codec)
    assert len(referee("judge", sound, "--json").of("buzz")) == 2
    run = referee("judge", struck(sound, 1.0, 2.0, kind="audio"), "--json")
    assert f"{name} is damaged" in run.err
    calls = [line["type"] for line in run.of("suggestion", "buzz", "point")]
    assert calls == ["suggestion", "point", "buzz", "point"]
