"""Frames and sound that are read by time match those of the whole file, read from its start."""

import av
import numpy as np
import pytest

from audio.samples import SAMPLE_RATE
from referee.errors import BadInput
from referee.live.track_writer import TrackWriter
from referee.media.file import SoundBlock, open_media
from referee.media.matroska.clusters import lacks_its_ending, opened_before
from referee.review.replay.footage_reader import FootageReader, frame_index_at
from tests.referee.films import write_film
from vision.frame import Frame

UNEVEN = np.cumsum(np.random.default_rng(0).choice([0.017, 0.033, 0.07], 120))


def numbered(number, side=96):
    """The noise gives it a weight, as a real picture has."""
    image = np.random.default_rng(number).integers(0, 256, (side, side, 3), np.uint8)
    image[:16, :16] = number % 20 * 12
    return Frame(number / 25, image)


def number_of(frame):
    return round(frame.image[2:14, 2:14].mean() / 12)


@pytest.mark.parametrize(("codec", "rotation"), [("libx264", 0), ("mpeg4", 90)])
def test_any_stretch_holds_the_frames_that_the_referee_judged(tmp_path, codec, rotation):
    film = write_film(tmp_path / "camera-1.mkv", times=UNEVEN, picture=codec, rotation=rotation)
    whole, footage = list(open_media(film, 0.0).frames()), FootageReader(tmp_path, pytest.fail)
    for first in range(0, len(whole) - 3, 7):
        wanted = whole[first : first + 4]
        span = wanted[0].t, wanted[-1].t
        assert footage.times(0, *span) == pytest.approx([frame.t for frame in wanted])
        for frame, judged in zip(footage.frames(0, *span), wanted, strict=True):
            assert np.array_equal(frame.image, judged.image)


def test_what_happened_between_two_frames_shows_in_the_later_one(tmp_path):
    write_film(tmp_path / "camera-1.mkv")
    footage = FootageReader(tmp_path, pytest.fail)
    assert [footage.frame_at(0, t).t for t in (1.0, 1.0004, 1.002, 4.2)] == [1.0, 1.0, 1.05, 3.95]
    assert footage.frame_at(0, 9.0) is footage.frame_at(1, 1.0) is None


@pytest.mark.parametrize("codec", ["aac", "pcm_s16le"])
def test_the_sound_is_at_its_own_time(tmp_path, codec):
    film = write_film(tmp_path / "camera-1.mkv", sound=codec)
    blocks = open_media(film, 0.0).sound()
    heard = next(b.t + np.argmax(b.samples > 0.1) / SAMPLE_RATE for b in blocks if is_second(b))
    samples = FootageReader(tmp_path, pytest.fail).samples(1.4, 2.0)
    assert len(samples) == 0.6 * SAMPLE_RATE
    assert 1.4 + np.argmax(samples > 0.1) / SAMPLE_RATE == pytest.approx(heard, abs=0.0015)


def is_second(block):
    return block.t > 1.4 and block.samples.max() > 0.1


def test_a_recording_is_read_while_it_grows_and_across_its_parts(tmp_path):
    camera = TrackWriter(tmp_path, "camera-1", 10**6)
    microphone = TrackWriter(tmp_path, "sound-1", 0)

    def record(numbers, side=96):
        for number in numbers:
            camera.add(numbered(number, side))
            microphone.add(SoundBlock(number / 25, np.full(640, number / 1000, np.float32)))

    record(range(140))
    footage = FootageReader(tmp_path, pytest.fail)
    assert number_of(footage.frame_at(0, 5.0)) == 125 % 20
    assert (footage.times(0, 9, 10), footage.samples(9, 10)) == ([], None)
    record(range(140, 260))
    assert number_of(footage.frame_at(0, 9.2)) == 230 % 20
    assert footage.samples(9.21, 9.23) == pytest.approx(0.23, abs=0.0001)
    with opened_before(tmp_path / "camera-1.mkv", 0, 9.2) as late:
        # It does not read from the start.
        assert next(late.decode()).time == pytest.approx(180 / 25)

    record(range(260, 300), side=64)
    frames = list(FootageReader(tmp_path, pytest.fail).frames(0, 258 / 25, 261 / 25))
    assert [number_of(each) for each in frames] == [18, 19, 0, 1]
    assert [len(each.image) for each in frames] == [96, 96, 64, 64]
    camera.close()
    microphone.close()


def test_a_film_that_a_power_cut_ended_is_read_as_far_as_it_goes(tmp_path):
    camera = TrackWriter(tmp_path, "camera-1", 10**6)
    for number in range(140):
        camera.add(numbered(number))
    written = (path := tmp_path / "camera-1.mkv").read_bytes()
    camera.close()
    path.write_bytes(written[: len(written) * 3 // 4] + bytes(len(written)))
    footage = FootageReader(tmp_path, pytest.fail)
    assert number_of(footage.frame_at(0, 2.6)) == 65 % 20
    assert footage.frame_at(0, 8.0) is None

    path.unlink()
    with pytest.raises(BadInput, match="no longer be read"):
        footage.frame_at(0, 1.0)


def test_key_frames_are_also_found_where_each_frame_states_its_length(tmp_path):
    camera = TrackWriter(tmp_path, "whole", 10**6)
    for number in range(140):
        camera.add(numbered(number))
    camera.close()
    path = tmp_path / "camera-1.mkv"
    with av.open(tmp_path / "whole.mkv") as whole, av.open(path, "w", options={"live": "1"}) as out:
        stream = out.add_stream_from_template(whole.streams[0])
        for packet in filter(lambda each: each.size, whole.demux()):
            packet.stream, packet.duration = stream, 7
            out.mux(packet)
    assert (lacks_its_ending(path), lacks_its_ending(tmp_path / "whole.mkv")) == (True, False)
    with opened_before(path, 0, 4.0) as late:
        assert next(late.decode()).time == pytest.approx(60 / 25)


@pytest.mark.parametrize(("logged_later", "place"), [(-0.0005, 1), (0.0005, 1), (0.0006, 2)])
def test_a_frame_is_found_however_its_time_was_rounded(logged_later, place):
    for stored_ms in range(25, 5000):
        times = [(stored_ms + step) / 1000 for step in (-25, 0, 25)]
        assert frame_index_at(round(times[1] + logged_later, 4), times) == place
