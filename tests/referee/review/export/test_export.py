"""A slap is exported as a PNG photo finish and as an MP4 slow motion."""

import errno
import json
from contextlib import suppress
from pathlib import Path

import av
import cv2
import numpy as np
import PIL.Image
import pytest
from PIL.PngImagePlugin import PngInfo

from referee.errors import BadInput
from referee.games.registry import GAMES
from referee.review.calls import read_calls
from referee.review.export import export, slow_motion
from referee.review.export.close_up import CloseUp
from referee.review.export.shapes import RULE, blank, colour_of
from referee.review.export.summary import summary_of
from referee.review.replay.race import COLOURS, INKS, race_of
from tests.referee.films import write_film

# Ben, Cleo and Ana slap, and Dan last.
GAME = Path(__file__).parents[4] / "recordings" / "wrong-word"
NAMES = ["Nguyễn Thị Hường", "João", "Đặng Hữu Phước", "Käthe", "Eva", "Finn", "Gus", "Hana"]
BANNER = np.s_[75, 60]
NOT_OURS = "not one of the referee's exports"


def recording(folder, landings, players=NAMES[:3], ruling=None, picture=True, more=()):
    """`landings` are in seconds after 1 s, by seat. The last of them loses, but for a `ruling`."""
    folder.mkdir(exist_ok=True)
    turns = np.exp(2j * np.pi * np.arange(len(players)) / len(players))
    seats = [
        f'"{p}" = [{0.5 + 0.4 * t.real}, {0.5 + 0.4 * t.imag}]'
        for p, t in zip(players, turns, strict=True)
    ]
    table = ['game = "tacocat"', f"players = {json.dumps(players, ensure_ascii=False)}"]
    table += ["[[camera]]", "pile = [0.4, 0.4, 0.6, 0.6]", "[camera.seats]", *seats]
    (folder / "table.toml").write_text("\n".join(table), encoding="utf-8")
    log = [{"type": "flip", "t": 0.7, "player": players[0], "card": "taco"}]
    log += [
        {"type": "slap", "t": 1 + late, "player": players[seat], "error": 0.01}
        for seat, late in landings.items()
    ]
    log += [{"t": 3.8, **(ruling or lost_by(log[-1]["player"]))}, *more]
    (folder / "events.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in log))
    if picture:
        write_film(folder / "camera-1.mkv", sound=None)
    return folder


def lost_by(player):
    return {"type": "takes_pile", "player": player, "cards": 1, "reason": "last_slap"}


def summary(folder, warn=pytest.fail):
    calls = read_calls(GAMES, folder, warn)
    return summary_of(race_of(calls.race(1), calls.game.table.cameras), warn)


def poster(folder, tmp_path):
    export(GAMES, folder, 1, tmp_path / "slap.png", pytest.fail)
    return cv2.imdecode(np.fromfile(tmp_path / "slap.png", np.uint8), cv2.IMREAD_COLOR)


def write_earlier_export(path):
    """Writes a slow motion of one frame, and returns its bytes."""
    slow_motion._encode(iter([blank(16, 16)]), path)
    return path.read_bytes()


def area_of(picture, code, within=0):
    return int((np.abs(picture.astype(int) - colour_of(code)).max(axis=2) <= within).sum())


def test_the_photo_finish_of_a_recorded_race_names_the_loser_and_marks_every_hand(tmp_path):
    told, picture = summary(GAME), poster(GAME, tmp_path)
    assert told.headline == "Dan was last"
    assert [(each.rank, each.name) for each in told.racers][-2:] == [
        ("3rd", "Ana"),
        ("LAST", "Dan"),
    ]
    assert tuple(picture[BANNER]) == colour_of(COLOURS[3])
    frames = picture[260:500]
    assert all(area_of(frames, ink) > 500 for ink in INKS[:4])
    # Only photographs have so many colours.
    assert len(np.unique(frames.reshape(-1, 3)[::7], axis=0)) > 2000


@pytest.mark.parametrize("count", [2, 8])
def test_each_of_two_to_eight_players_shows_in_their_colour(count, tmp_path):
    landings = {seat: 0.04 * seat for seat in range(count)}
    picture = poster(recording(tmp_path / "game", landings, NAMES[:count]), tmp_path)
    assert tuple(picture[BANNER]) == colour_of(COLOURS[count - 1])
    assert [area_of(picture, ink) > 500 for ink in INKS] == [seat < count for seat in range(8)]


def test_a_race_that_was_too_close_has_no_loser(tmp_path):
    unsure = {"type": "unsure", "players": NAMES[1:3], "reason": "too_close"}
    answer = [
        {"type": "give_pile", "t": 4, "player": "João"},
        {**lost_by("João"), "t": 4, "reason": "table"},
    ]
    folder = recording(tmp_path / "game", {0: 0, 1: 0.1, 2: 0.104}, ruling=unsure, more=answer)
    told = summary(folder)
    assert (told.headline, told.outcome) == (
        "Too close to call",
        "The table gave the pile to João.",
    )
    assert [each.rank for each in told.racers] == ["1st", "TIED", "TIED"]
    assert tuple(poster(folder, tmp_path)[BANNER]) == RULE


def test_earlier_hands_that_cannot_be_told_apart_share_their_places(tmp_path):
    told = summary(recording(tmp_path, {0: 0, 1: 0.004, 2: 0.1}, picture=False))
    assert [each.rank for each in told.racers] == ["=1st", "=1st", "LAST"]


@pytest.mark.parametrize("picture", [True, False], ids=["filmed", "a log alone"])
@pytest.mark.parametrize("landings", [{0: 0, 2: 0.1}, {}], ids=["one missing", "all missing"])
def test_a_missing_hand_is_said_to_be_so(landings, picture, tmp_path):
    folder = recording(tmp_path / "game", landings, ruling=lost_by("João"), picture=picture)
    (loser,) = [each for each in summary(folder).racers if each.is_named]
    assert (loser.name, loser.rank, loser.timing) == ("João", "LAST", "no slap seen")
    assert tuple(poster(folder, tmp_path)[BANNER]) == colour_of(COLOURS[1])


def test_a_hand_that_lay_still_is_shown_in_the_whole_picture(tmp_path):
    ruling = lost_by("João") | {"reason": "no_gesture", "because": "hand_stayed"}
    folder = recording(tmp_path / "game", {0: 0.5, 1: 0.6, 2: 0.7}, ruling=ruling)
    (log := folder / "events.jsonl").write_text(log.read_text().replace("taco", "gorilla"))
    frame = np.full((90, 160, 3), 100, np.uint8)
    frame[:, :4] = frame[:, -4:] = 255
    whole = CloseUp(summary(folder).race.pile, frame.shape, (80, 80), is_whole=True).crop(frame)
    assert (whole[40, [0, 40, -1], 0].tolist(), whole[0].max()) == ([255, 100, 255], 0)
    assert area_of(poster(folder, tmp_path), "#000000") > 5000  # These are the bars.


def test_a_name_is_put_at_the_side_that_its_arm_comes_from(tmp_path):
    told = summary(recording(tmp_path, {0: 0, 1: 0.1}, NAMES[4:6], picture=False))
    picture = blank(400, 400)
    CloseUp(told.race.pile, (720, 1280), (400, 400)).mark(picture, told.hands, 20)
    left, right = picture[:, :200], picture[:, 200:]
    assert area_of(right, COLOURS[0]) > 200 and area_of(left, COLOURS[0]) == 0
    assert area_of(left, INKS[1]) > 200 and area_of(right, INKS[1]) == 0


def test_the_slow_motion_plays_anywhere_and_marks_each_hand_as_it_lands(tmp_path, monkeypatch):
    monkeypatch.setattr(slow_motion, "_SLOWEST", 3)  # This gives fewer frames of the same kind.
    monkeypatch.setattr(slow_motion, "_HELD_S", 0.1)
    target = tmp_path / "slap.MP4"
    export(GAMES, GAME, 1, target, pytest.fail)
    data = target.read_bytes()
    assert 0 < data.index(b"moov") < data.index(b"mdat") and len(data) < 1_000_000
    with av.open(target) as file:
        (stream,) = file.streams
        assert (stream.codec.name, stream.pix_fmt, stream.profile) == ("h264", "yuv420p", "Main")
        assert stream.width % 16 == stream.height % 16 == 0
        frames = list(file.decode(stream))
    assert np.diff([frame.time for frame in frames]) == pytest.approx(1 / 30)
    pictures = [frame.to_ndarray(format="bgr24")[200:660:3, ::3] for frame in frames]
    hands = summary(GAME).race.hands
    shown = [
        next(n for n, each in enumerate(pictures) if area_of(each, hand.ink, within=12) > 100)
        for hand in hands
    ]
    due = [3 * 30 * (hand.t - hands[0].t + 0.3) for hand in hands]
    assert shown == pytest.approx(due, abs=1.01)
    assert slow_motion.is_slow_motion(target)  # So it may be exported over.


@pytest.mark.parametrize(
    ("slap", "name", "words"),
    [
        (0, "new.png", "no slap race 0"),
        (2, "new.png", "Give --slap 1"),
        (1, "old.gif", r"old\.gif: end the name in \.png"),
        (1, "new.mp4", "no picture of this race"),
        (1, "nowhere/new.png", "there is no folder"),
        (1, "old.png/new.png", "there is no folder"),
        (1, "folder.png", "this is a folder"),
        *((1, name, NOT_OURS) for name in ("phone.mp4", "old.mp4", "photo.png", "old.png")),
        (1, f"{'long' * 100}.png", "cannot be written"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_is_explained_and_costs_no_file(slap, name, words, tmp_path):
    folder = recording(tmp_path / "game", {0: 0, 1: 0.1, 2: 0.2}, picture=False)
    for old in ("old.png", "old.gif", "old.mp4"):
        (tmp_path / old).write_text("dear")
    (tmp_path / "folder.png").mkdir()
    cv2.imencode(".png", blank(1200, 900))[1].tofile(tmp_path / "photo.png")
    write_film(tmp_path / "phone.mp4", 0.2, sound=None)
    before = {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}
    with pytest.raises(BadInput, match=words):
        export(GAMES, folder, slap, tmp_path / name, pytest.fail)
    assert {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")} == before


@pytest.fixture
def log_alone(tmp_path):
    return recording(tmp_path / "game", {0: 0, 1: 0.1, 2: 0.2}, picture=False)


def test_an_earlier_export_is_replaced(log_alone, tmp_path):
    earlier = poster(GAME, tmp_path)
    assert poster(log_alone, tmp_path).shape != earlier.shape
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game", "slap.png"]


def test_so_is_an_earlier_slow_motion(tmp_path, monkeypatch):
    monkeypatch.setattr(slow_motion, "_SLOWEST", 2)
    monkeypatch.setattr(slow_motion, "_HELD_S", 0)
    earlier = write_earlier_export(target := tmp_path / "slap.mp4")
    export(GAMES, GAME, 1, target, pytest.fail)
    assert target.stat().st_size > 10 * len(earlier)


def test_an_export_that_someone_has_drawn_on_is_theirs(log_alone, tmp_path):
    export(GAMES, log_alone, 1, target := tmp_path / "slap.png", pytest.fail)
    with PIL.Image.open(target) as picture:
        (notes := PngInfo()).add_text("Software", picture.info["Software"])
        picture.putpixel((9, 9), (255, 0, 0))
        picture.save(target, pnginfo=notes)
    with pytest.raises(BadInput, match=NOT_OURS):
        export(GAMES, log_alone, 1, target, pytest.fail)


@pytest.mark.parametrize("is_dangling", [False, True])
def test_a_link_is_never_followed(is_dangling, log_alone, tmp_path):
    behind, link = tmp_path / "slap.png", tmp_path / "link.png"
    if not is_dangling:
        export(GAMES, GAME, 1, behind, pytest.fail)
    before = behind.exists() and behind.read_bytes()
    with suppress(OSError):
        link.symlink_to(behind)
    if not link.is_symlink():
        pytest.skip("this system makes no links")
    with pytest.raises(BadInput, match="this is a link"):
        export(GAMES, log_alone, 1, link, pytest.fail)
    assert (link.is_symlink(), behind.exists() and behind.read_bytes()) == (True, before)


@pytest.mark.parametrize("had_an_export", [False, True])
def test_a_file_that_comes_meanwhile_is_kept(had_an_export, log_alone, tmp_path, monkeypatch):
    target, save = tmp_path / "slap.png", PIL.Image.Image.save
    if had_an_export:
        export(GAMES, log_alone, 1, target, pytest.fail)

    def save_beside_someone(*arguments, **options):
        target.write_text("dear")
        save(*arguments, **options)

    monkeypatch.setattr(PIL.Image.Image, "save", save_beside_someone)
    with pytest.raises(BadInput, match=NOT_OURS):
        export(GAMES, log_alone, 1, target, pytest.fail)
    assert target.read_text() == "dear"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game", "slap.png"]


def test_a_disk_that_fills_up_leaves_the_earlier_export(log_alone, tmp_path, monkeypatch):
    export(GAMES, GAME, 1, target := tmp_path / "slap.png", pytest.fail)
    earlier = target.read_bytes()

    def fill_up(_, path, *__, **___):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(PIL.Image.Image, "save", fill_up)
    with pytest.raises(BadInput, match=r"slap\.png: .*No space left"):
        export(GAMES, log_alone, 1, target, pytest.fail)
    assert target.read_bytes() == earlier
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game", "slap.png"]
