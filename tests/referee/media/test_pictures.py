"""Pictures are read as cameras and phones save them."""

import shutil
import tempfile
from pathlib import Path

import cv2
import numpy as np
import PIL.ExifTags
import PIL.Image
import pytest

from referee.errors import BadInput
from referee.media.pictures import read_picture

HEIC, JPEG = (Path(__file__).with_name("heic") / name for name in ("goat.heic", "goat.jpg"))
GOAT = cv2.imdecode(np.fromfile(JPEG, np.uint8), cv2.IMREAD_COLOR)


def difference(one, other):
    assert one.shape == other.shape
    return np.abs(one.astype(int) - other).mean()


def heic_with(box, content):
    """No HEIC encoder is installed, so one box of the sample's header is written over."""
    data = HEIC.read_bytes()
    start = data.index(box)
    return data[:start] + content + data[start + len(content) :]


def test_an_iphones_picture_is_named_as_its_jpeg_is(referee):
    shutil.copy(HEIC, name := "ảnh của João.HEIC")
    assert [line["card"] for line in referee("cards", name, JPEG, "--json").lines] == ["goat"] * 2


def test_an_iphones_picture_teaches_a_card(referee):
    Path("mine/Con Dê").mkdir(parents=True)
    shutil.copy(HEIC, "mine/Con Dê/IMG_0001.HEIC")
    run = referee("cards", JPEG, "--taught", "mine", "--json")
    assert (run.lines[0]["card"], "left out" in run.err) == ("Con Dê", False)


@pytest.mark.parametrize("turns", range(4))
def test_a_heic_that_was_taken_sideways_is_turned_upright(turns, tmp_path):
    (path := tmp_path / "turned.heic").write_bytes(heic_with(b"pixi", b"irot" + bytes([turns])))
    assert difference(read_picture(path), np.rot90(GOAT, turns)) < 4


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".tiff", ".avif"])
def test_so_is_any_other_picture(suffix, tmp_path):
    notes, path = PIL.Image.Exif(), tmp_path / f"turned{suffix}"
    notes[PIL.ExifTags.Base.Orientation] = 6
    PIL.Image.fromarray(np.rot90(GOAT)[..., ::-1]).save(path, exif=notes)
    assert difference(read_picture(path), GOAT) < 4


@pytest.mark.parametrize("suffix", [".png", ".tif", ".bmp", ".gif", ".jp2", ".ppm"])
def test_a_picture_is_read_by_its_content_whatever_its_name(suffix, tmp_path):
    if suffix == ".jp2" and not tempfile.gettempdir().isascii():
        pytest.skip("OpenCV writes this format through a file, which must have a plain path")
    (path := tmp_path / "card.jpg").write_bytes(data := cv2.imencode(suffix, GOAT)[1].tobytes())
    decoded = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    assert difference(read_picture(path), decoded) == 0


def test_a_scan_in_16_bit_grey_keeps_its_tones(tmp_path):
    grey = cv2.cvtColor(GOAT, cv2.COLOR_BGR2GRAY)
    cv2.imencode(".png", grey.astype(np.uint16) * 257)[1].tofile(path := tmp_path / "scan.png")
    assert difference(read_picture(path), np.dstack([grey] * 3)) == 0


def test_a_large_sideways_photograph_is_shrunk_and_still_turned(tmp_path):
    notes, path = PIL.Image.Exif(), tmp_path / "large.jpg"
    notes[PIL.ExifTags.Base.Orientation] = 8
    PIL.Image.new("RGB", (6400, 400), "red").save(path, exif=notes)
    assert difference(read_picture(path), np.full((1600, 100, 3), (0, 0, 255))) < 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (heic_with(b"ispe", b"ispe" + bytes(4) + (12_000).to_bytes(4) * 2), "over 120 megapixels"),
        (HEIC.read_bytes()[:30_000], "damaged"),
        (JPEG.read_bytes()[:12_000], "damaged"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a picture"),
    ],
    ids=["vast", "half a HEIC", "half a JPEG", "a program"],
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_what_cannot_be_read_is_refused_with_its_cause(data, cause, tmp_path):
    (path := tmp_path / "card.heic").write_bytes(data)
    with pytest.raises(BadInput, match=cause):
        read_picture(path)
