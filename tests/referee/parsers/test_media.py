"""Any damage to a film or a picture leaves what can be read, or is refused as bad input."""

from contextlib import suppress

import av
import cv2
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from referee.errors import BadInput
from referee.media.file import open_media
from referee.media.matroska.checks import damaged_stretches
from referee.media.matroska.clusters import lacks_its_ending, opened_before
from referee.media.matroska.saving import copy_to_matroska
from referee.media.pictures import read_picture
from tests.referee.films import write_film
from tests.referee.parsers.strange import mangled, seeded

SHORT_CLUSTERS = {"cluster_time_limit": "200"}


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    path = tmp_path_factory.mktemp("film") / "game.mkv"
    return write_film(path, 1, sound="flac", rate=16000, layout="mono", options=SHORT_CLUSTERS)


def test_a_mangled_film_is_read_in_order_and_copied_or_refused(film, tmp_path):
    @seeded(40)
    @given(mangled([film.read_bytes()]))
    @example(film.read_bytes())
    def check(data):
        (path := tmp_path / "game.mkv").write_bytes(data)
        damaged_stretches(path), lacks_its_ending(path)
        with suppress(av.FFmpegError), opened_before(path, 0, 0.7):
            pass
        with suppress(BadInput):
            media = open_media(path)
            times = [frame.t for frame in media.frames()]
            assert times == sorted(set(times))
            assert times or list(media.sound())
            (tmp_path / "copy.mkv").unlink(missing_ok=True)
            copy_to_matroska(media, tmp_path / "copy.mkv")
            copied.append(path)

    copied = []
    check()
    assert copied


def test_a_film_whose_clock_is_turned_back_is_still_copied(tmp_path):
    options = {"write_crc32": "0", **SHORT_CLUSTERS}
    path = write_film(tmp_path / "game.mkv", 2, picture=None, sound="flac", options=options)
    data = bytearray(path.read_bytes())
    time = data.index(b"\xe7\x82", data.rindex(b"\x1f\x43\xb6\x75")) + 2
    data[time : time + 2] = (100).to_bytes(2)
    path.write_bytes(data)
    copy_to_matroska(open_media(path), copy := tmp_path / "copy.mkv")
    assert 1.5 < max(block.end for block in open_media(copy).sound()) <= 2


def test_an_inverted_byte_in_any_cluster_is_found_and_a_cut_is_no_damage(film, tmp_path):
    whole, path = film.read_bytes(), tmp_path / "game.mkv"
    first = whole.index(b"\x1f\x43\xb6\x75")
    last = whole.rindex(b"\x1f\x43\xb6\x75")

    @seeded(100)
    @given(st.integers(first, last - 1))
    def check(place):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :])
        assert damaged_stretches(path) != []
        path.write_bytes(whole[:place])
        assert damaged_stretches(path) == []

    assert first < last
    assert damaged_stretches(film) == []
    check()


PICTURE = np.random.default_rng(0).integers(0, 256, (12, 16, 3), np.uint8)


@seeded(80)
@given(mangled([cv2.imencode(kind, PICTURE)[1].tobytes() for kind in (".png", ".jpg", ".webp")]))
def test_a_mangled_picture_is_read_or_refused(tmp_path, data):
    (path := tmp_path / "card.jpg").write_bytes(data)
    with suppress(BadInput):
        picture = read_picture(path)
        assert (picture.dtype, picture.shape[2]) == (np.uint8, 3)
