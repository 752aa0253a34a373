"""These tests hand over a video, have it judged, and correct its marks, with no browser."""

import ast
import json
import re
import threading
from contextlib import closing
from dataclasses import replace

import pytest

from referee.games.slapping import detectors
from referee.games.tacocat.live.draft import TacoCatDraft
from referee.games.tacocat.web.video_correction import new_names
from referee.storage import disk
from referee.storage.locks import is_in_use
from referee.web.sockets import Sockets, serving
from tests.referee.films import CornerWatcher, write_film
from tests.referee.live.running import ROOT, logged, until
from tests.referee.web.sites import site_of
from tests.referee.web.test_guard import ask, guard
from tests.tables import read_table

__all__ = ["guard"]

MARKS = {"names": ["Ana", "Ben"], "pile": [0.3, 0.3, 0.7, 0.7], "seats": [[0, 0.5], [1, 0.5]]}


@pytest.fixture
def home(toy_detectors):
    with (
        closing(Sockets(0, None)) as sockets,
        closing(site_of(None, sockets.guard)) as site,
        serving(site, sockets),
    ):
        yield sockets.guard


def get(guard, address):
    return json.loads(ask(guard, f"/api/{address}").text)


def post(guard, address, **fields):
    return json.loads(ask(guard, f"/api/{address}", body=json.dumps(fields)).text)


def hand_over(guard, film, name="IMG_0412.MOV", **marks):
    assert ask(guard, f"/api/video?name={name}", body=film.read_bytes()).status == 200
    post(guard, "video/table", **MARKS | marks)


def judged(guard):
    assert "stage" in post(guard, "video/judge")
    return until(lambda: (video := get(guard, "video/state"))["stage"] != "judging" and video)


@pytest.fixture
def game(home, tmp_path, data_folder):
    """It is a judged video, in which the table has given Ana's pile to Ben."""
    hand_over(home, write_film(tmp_path / "clip.mp4"), deal=5)
    name = judged(home)["recording"]
    post(home, f"replay/verdict?recording={name}&call=1", name="Ben")
    return data_folder / "recordings" / name


def calls_of(guard, game):
    return get(guard, f"replay/calls?recording={game.name}")


def files_of(game):
    return {path.name: path.read_bytes() for path in game.iterdir() if path.name != ".in-use"}


def test_a_video_is_listed_by_its_name_and_counted_from_its_deal(home, game):
    (row,) = get(home, "recordings")["recordings"]
    assert (row["video"], row["players"], row["can_correct"]) == (
        "IMG_0412.MOV",
        ["Ana", "Ben"],
        True,
    )
    assert calls_of(home, game)["counts"] == [["Ana", 4], ["Ben", 6]]
    assert calls_of(home, game)["in_play"] == 10


def test_corrected_marks_keep_the_recording_its_pin_and_its_verdicts(home, game):
    post(home, "act", do="pin", name=game.name, pinned=True)
    (listed,), film = get(home, "recordings")["recordings"], files_of(game)["camera-1.mkv"]
    assert post(home, f"video/correct?recording={game.name}")["deal"] == 5
    post(home, "video/table", deal=10, pile=[0.2, 0.2, 0.6, 0.6], seats=[[0, 0.4], [1, 0.6]])
    assert judged(home)["recording"] == game.name
    (row,), account = get(home, "recordings")["recordings"], calls_of(home, game)
    assert row | {"bytes": 0} == listed | {"bytes": 0}
    assert (row["pinned"], files_of(game)["camera-1.mkv"]) == (True, film)
    assert read_table(game / "table.toml").cameras[0].pile == (0.2, 0.2, 0.6, 0.6)
    assert [(call["called"], call["stands"]) for call in account["calls"]] == [("Ana", "Ben")]
    assert account["counts"] == [["Ana", 9], ["Ben", 11]]


def test_a_verdict_follows_a_corrected_name(home, game, monkeypatch):
    class Renaming(CornerWatcher):
        def process(self, frame):
            seen = super().process(frame)
            return [replace(e, player="Benedict") if e.player == "Ben" else e for e in seen]

    monkeypatch.setattr(detectors, "TableWatcher", lambda *_: Renaming())
    post(home, f"video/correct?recording={game.name}")
    post(home, "video/table", names=["Ana", "Benedict"])
    assert judged(home)["problem"] is None
    assert calls_of(home, game)["counts"] == [["Ana", 4], ["Benedict", 6]]
    assert [line["loser"] for line in logged(game) if line["type"] == "verdict"] == ["Benedict"]


@pytest.mark.parametrize(
    ("after", "names"),
    [
        ({"Ben": (0, 0), "Ana": (1, 1), "Cy": (0, 1)}, {"Ana": "Ana", "Ben": "Ben", "Cy": "Cy"}),
        ({"Eve": (1, 0.9), "Dan": (0, 0), "Cy": (0, 1)}, {"Ana": "Dan", "Ben": "Eve", "Cy": "Cy"}),
        ({"Bem": (1, 1), "Cy": (0, 1)}, {"Ben": "Bem", "Cy": "Cy"}),
    ],
)
def test_a_name_that_is_gone_goes_by_its_seat(after, names):
    before = TacoCatDraft(("Ana", "Ben", "Cy"), ((0, 0), (1, 1), (0, 1)))
    assert new_names(before, TacoCatDraft(tuple(after), tuple(after.values()))) == names


def test_a_player_whom_a_verdict_names_cannot_be_left_out(home, game):
    post(home, f"video/correct?recording={game.name}")
    post(home, "video/table", names=["Ana", "Ben", "Cy"], seats=[[0, 0.5], [1, 0.5], [0.5, 1]])
    judged(home)
    before = files_of(game)
    post(home, f"video/correct?recording={game.name}")
    post(home, "video/table", names=["Ana", "Cy"], seats=[[0, 0.5], [0.5, 1]])
    problem = judged(home)["problem"]
    assert (problem["code"], problem["values"]) == ("named_in_verdict", {"name": "Ben"})
    assert files_of(game) == before


def test_a_correction_that_cannot_be_saved_changes_nothing(home, game, monkeypatch):
    def failing(draft, target, replace=disk.replace):
        if target.name == "table.toml":
            raise PermissionError(13, "Permission denied")
        replace(draft, target)

    before = files_of(game)
    monkeypatch.setattr(disk, "replace", failing)
    post(home, f"video/correct?recording={game.name}")
    post(home, "video/table", deal=10)
    assert judged(home)["problem"]["code"] == "not_judged"
    assert files_of(game) == before


def test_nothing_else_changes_a_recording_while_it_is_judged_again(home, game, monkeypatch):
    class Held(CornerWatcher):
        def process(self, frame):
            go_on.wait()
            return super().process(frame)

    before, go_on = files_of(game), threading.Event()
    monkeypatch.setattr(detectors, "TableWatcher", lambda *_: Held())
    post(home, f"video/correct?recording={game.name}")
    post(home, "video/judge")
    try:
        until(lambda: is_in_use(game))
        assert (
            post(home, f"replay/verdict?recording={game.name}&call=1", name="Ana")["code"]
            == "in_use"
        )
        assert post(home, "act", do="delete", name=game.name)["code"] == "in_use"
        assert files_of(game) == before
    finally:
        go_on.set()


def test_a_video_waits_while_a_game_is_in_play(guard, room, tmp_path):
    room.start()
    hand_over(guard, write_film(tmp_path / "clip.mp4"))
    post(guard, "video/judge")
    until(lambda: get(guard, "video/state")["is_waiting"])
    room.race()
    assert get(guard, "video/state")["read_to"] == 0
    room.act("pause")
    until(lambda: get(guard, "video/state")["stage"] == "done")
    live = next(row for row in get(guard, "recordings")["recordings"] if row["is_live"])
    assert post(guard, f"video/correct?recording={live['name']}")["code"] == "not_filmed"


def test_each_fault_of_a_video_has_its_code(home, tmp_path):
    film = write_film(tmp_path / "clip.mp4")
    for body, code in [(b"Dear Ana" * 99, "not_video"), (film.read_bytes()[:900], "damaged_video")]:
        assert json.loads(ask(home, "/api/video?name=a.mp4", body=body).text)["code"] == code
    hand_over(home, film, deal=33)
    refusal = post(home, "video/judge")
    assert (refusal["code"], refusal["values"]) == ("deal", {"most": 32})
    assert post(home, "video/table", pile=[1, 1, 0, 0])["code"] == "marks"


@pytest.mark.parametrize("language", ["en", "pt", "vi"])
def test_every_code_has_words(language):
    package, folders = ROOT / "referee", ("web/replay", "storage", "recording", "media/decoding")
    files = [*package.glob("games/tacocat/web/video_*.py")]
    files += [path for folder in folders for path in (package / folder).glob("*.py")]
    calls = [
        n for p in files for n in ast.walk(ast.parse(p.read_bytes())) if isinstance(n, ast.Call)
    ]
    places = {"Refusal": slice(0, 1), "BadInput": slice(2, 3)}
    given = [a for c in calls for a in c.args[places.get(ast.unparse(c.func), slice(0))]]
    codes = {each.value for each in given if isinstance(each, ast.Constant)}
    codes |= {"model", "marks", "not_judged", "outsize_video", "guessing"}
    words = (package / "web" / "static" / "replay" / "words" / f"{language}.js").read_text("utf-8")
    assert {"pinned", "no_seat"} <= codes <= set(re.findall(r"refusal\.(\w+)", words))
