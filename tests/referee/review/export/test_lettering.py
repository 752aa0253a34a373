"""An export writes names in any script. The fonts are those of run.py's TEST_LIBRARIES."""

import shutil
import sys
from pathlib import Path

import av
import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, features

from referee.games.registry import GAMES
from referee.review.export import drawn_text, export, fonts, slow_motion
from referee.review.export.names import names_of
from referee.review.export.pen import Pen, shortened
from referee.review.export.text_runs import runs_of
from tests.referee.review.export.test_export import poster, recording, summary

SCRIPTS = ["李明", "Ελένη", "김민준", "Nguyễn Thị Hường", "محمد عبد الله", "किरण शर्मा", "Ana 李 🌮"]
MUMS = ["Mum ❤️", "Mum 💙"]
PEN = Pen(40, (255, 255, 255))
HAS_FRIBIDI = features.check_feature("raqm")


def forget_what_was_drawn():
    drawn_text.draw_run.cache_clear()
    drawn_text._face.cache_clear()


@pytest.fixture(autouse=True)
def empty_caches():
    forget_what_was_drawn()
    yield
    forget_what_was_drawn()


@pytest.fixture(params=["with FriBiDi", "as on Windows"])
def any_system(request, monkeypatch):
    if request.param == "as on Windows":
        monkeypatch.setattr(ImageFont.core, "HAVE_RAQM", False)


@pytest.fixture
def only_fonts_in(monkeypatch, tmp_path):
    (folder := tmp_path / "João's fonts").mkdir()
    monkeypatch.setattr(fonts, "font_folders", lambda: (folder,))
    return folder


def written(text):
    picture = np.zeros((100, 500, 3), np.uint8)
    PEN.write(picture, text, 10, 65)
    return picture


def font_for(text):
    return next(font for font in fonts.fonts(False, False) if font.has(text)).path


def outline(picture):
    """Returns the ink alone, at one size, so that two ways of drawing can be compared."""
    x, y, width, height = cv2.boundingRect((picture > 127).astype(np.uint8))
    ink = cv2.resize(picture[y : y + height, x : x + width], (160, 32), None, 0, 0, cv2.INTER_AREA)
    return cv2.blur(ink, (3, 3)).ravel()


def test_every_script_is_written_as_it_was_given(any_system):
    players = [*SCRIPTS[:6], *MUMS]
    assert names_of(players, pytest.fail) == ({name: name for name in players}, "")
    assert names_of(SCRIPTS[6:], pytest.fail)[0] == {SCRIPTS[6]: SCRIPTS[6]}


def test_each_letter_has_a_shape_of_its_own(any_system):
    vowels, tones = "aăâeêioôơuưy", ["", "\u0300", "\u0301", "\u0303", "\u0309", "\u0323"]
    letters = [each + tone for each in vowels + vowels.upper() for tone in tones]
    letters += [*"đĐçñ?李明王λψ김민준محكकरण🌮🐐", " "]
    assert len({written(letter).tobytes() for letter in letters}) == len(letters)


def test_the_hearts_have_their_colours(any_system):
    red, blue = (written(name)[:, 10 + PEN.width("Mum ") :].sum(axis=(0, 1)) for name in MUMS)
    assert red[2] > 2 * red[0] and blue[0] > 2 * blue[2]


@pytest.mark.parametrize("name", ["محمد عبد الله", "שרה לוי", "किरण शर्मा"])
def test_letters_join_and_change_places_as_a_shaper_has_them(name, any_system, monkeypatch):
    ours = outline(written(name)[..., 0])
    monkeypatch.setattr(ImageFont.core, "HAVE_RAQM", HAS_FRIBIDI)
    if sys.platform == "win32":
        pytest.skip("Windows has no FriBiDi to compare with")
    assert HAS_FRIBIDI

    def likeness(layout):
        whole = Image.new("L", (500, 100))
        font = ImageFont.truetype(font_for(name), PEN.size, layout_engine=layout)
        ImageDraw.Draw(whole).text((10, 10), name, 255, font)
        return np.corrcoef(ours, outline(np.asarray(whole)))[0, 1]

    assert likeness(ImageFont.Layout.RAQM) > 0.85 > likeness(ImageFont.Layout.BASIC)


def test_a_name_from_the_right_leaves_the_sentence_in_order():
    line = "".join(run.text for run in runs_of("שרה לוי, דן and \u202eAna 12 ms"))
    assert line == "לוי שרה, דן and Ana 12 ms"


def test_with_nothing_to_join_its_letters_a_name_is_not_written_wrongly(monkeypatch):
    monkeypatch.setattr(ImageFont.core, "HAVE_RAQM", False)
    monkeypatch.setattr(drawn_text, "_opencv_shapes", lambda: False)
    names, _ = names_of(["محمد", "किरण", "李明"], lambda _: None)
    assert list(names.values()) == ["Player 1", "Player 2", "李明"]


@pytest.mark.parametrize(
    ("players", "names"),
    [
        (["Ana 🌮", "李明"], ["Ana", "Player 2"]),
        (MUMS, ["Mum (1)", "Mum (2)"]),
        (["Player 2", "李明"], ["Player 2 (1)", "Player 2 (2)"]),
        (["Mum (2)", *MUMS], ["Mum (2) (1)", "Mum (2)", "Mum (3)"]),
    ],
)
def test_with_no_font_no_two_players_look_alike_and_the_user_is_told(players, names, only_fonts_in):
    called, note = names_of(players, (warnings := []).append)
    assert list(called.values()) == names
    assert all(any(player in each for each in warnings) for player in players)
    assert "could not write every name" in note and "turn order" in note


@pytest.mark.parametrize(
    "players",
    [
        ["Ana", "A\u200bna"],
        ["Ana", "\u0391na"],
        ["Ana B", "Ana  B"],
        ["Maria Aparecida da Silva", "Maria Anastácia da Silva"],
    ],
    ids=["an unseen sign", "a Greek letter", "spaces", "cut short"],
)
def test_names_that_only_look_alike_are_told_apart(players):
    called, _ = names_of(players, (warnings := []).append)
    assert ([name[-3:] for name in called.values()], len(warnings)) == (["(1)", "(2)"], 2)


def test_a_damaged_font_and_one_of_boxes_are_passed_over(only_fonts_in, monkeypatch):
    with monkeypatch.context() as system:
        system.setattr(fonts, "font_folders", lambda: (Path("/usr/share/fonts"),))
        greek, chinese = font_for("λ"), font_for("李")
    (only_fonts_in / "arial.ttf").write_bytes(greek.read_bytes()[:200])
    shutil.copy(greek, only_fonts_in / "Mine.TTF")
    shutil.copy(chinese, only_fonts_in / "LastResort.otf")
    assert list(names_of(["Ελένη", "李明"], lambda _: None)[0].values()) == ["Ελένη", "Player 2"]


def test_a_name_that_is_too_wide_keeps_both_its_ends_and_whole_letters():
    assert PEN.fitted(SCRIPTS[3], PEN.width("Nguyễn…Hường")) == "Nguyễn…Hường"
    assert shortened("🇧🇷 de Ana 👩‍👧", 3) == "🇧🇷…👩‍👧"


def test_both_kinds_of_export_show_which_mum_was_last(tmp_path, monkeypatch):
    monkeypatch.setattr(slow_motion, "_SLOWEST", 2)
    monkeypatch.setattr(slow_motion, "_HELD_S", 0)
    banners = []
    for name in MUMS:
        folder = recording(tmp_path / "game", {0: 0, 1: 0.1}, ["李明", name])
        assert summary(folder).headline == f"{name} was last"
        export(GAMES, folder, 1, tmp_path / "slap.mp4", pytest.fail)
        with av.open(tmp_path / "slap.mp4") as file:
            frame = next(file.decode(video=0)).to_ndarray(format="bgr24")
        banners.append((poster(folder, tmp_path)[70:145], frame[50:110]))
    for red, blue in zip(*banners, strict=True):
        assert (red[..., 2].astype(int) - blue[..., 2] > 100).sum() > 500
