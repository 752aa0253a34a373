"""What is whole in a damaged log or recording is used, the rest is named, and nothing changes."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from engine.tacocat import Setup
from referee.errors import BadInput
from referee.files.log_file import LogFile
from referee.games.registry import GAMES
from referee.pipeline.log import read_log
from referee.pipeline.resuming import resumed
from referee.recording.folder import append_to_log, lay_out, next_media_file
from referee.review.calls import read_calls
from referee.storage.entry import describe
from tests.referee.films import TABLE, write_film
from tests.tables import read_table, tacocat

pytestmark = pytest.mark.usefixtures("table", "toy_detectors")

SETUP = Setup(("Đào", "João"))
LINES = [
    f'{{"type": "flip", "t": {t}, "player": "{player}", "card": "pizza"}}\n'.encode()
    for t, player in enumerate(SETUP.players * 2, start=1)
]
LOG = b"".join(LINES)
GARBAGE = {"zeros": bytes(2000), "noise": np.random.default_rng(0).bytes(2000)}
GIVEN = {"type": "give_pile", "t": 3, "player": "Ben"}


def times_in(data, is_typed=False):
    Path("events.jsonl").write_bytes(data)
    warnings = []
    log = read_log(
        tacocat(*SETUP.players), LogFile(Path("events.jsonl"), is_typed), warnings.append
    )
    return [event.t for event in log.events], "\n".join(warnings)


def contents(folder):
    return {path: path.read_bytes() for path in folder.iterdir()}


def struck(path, start, garbage):
    data = path.read_bytes()
    path.write_bytes(data[:start] + garbage + data[start + len(garbage) :])


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    path = tmp_path_factory.mktemp("film") / "game.mkv"
    return write_film(path, sound=None, options={"cluster_time_limit": "250"}).read_bytes()


@pytest.fixture
def saved(film):
    lay_out(folder := Path("saved"), read_table(Path("table.toml")))
    (folder / "camera-1.mkv").write_bytes(film)
    senses = {"type": "senses", "t": 0, "picture": True, "sound": False}
    (folder / "events.jsonl").write_text(f"{json.dumps(senses)}\n{json.dumps(GIVEN)}\n")
    return folder


@pytest.fixture
def judge(referee):
    def run(folder):
        before = contents(folder)
        done = referee("judge", folder, "--json")
        assert (done.status, contents(folder)) == (0, before)
        return done

    return run


def takers(run):
    return [line["player"] for line in run.of("takes_pile")]


@pytest.mark.parametrize("is_typed", [False, True])
def test_a_log_that_is_cut_at_any_byte_keeps_its_whole_lines(is_typed):
    for size in range(1, len(LOG) + 1):
        times, told = times_in(LOG[:size], is_typed)
        assert times == [1, 2, 3, 4][: LOG[:size].count(b"}")]
        is_mid_line = not LOG[:size].endswith((b"}", b"\n"))
        assert (f"cut off in line {len(times) + 1}" in told) == bool(told) == is_mid_line


def test_so_does_one_in_utf_16():
    times, told = times_in(LOG.decode().encode("utf-16")[:-21], is_typed=True)
    assert (times, "cut off in line 4" in told) == ([1, 2, 3], True)


@pytest.mark.parametrize("is_typed", [False, True])
@pytest.mark.parametrize("kind", GARBAGE)
def test_garbage_in_a_log_costs_only_the_lines_that_it_struck(kind, is_typed):
    times, told = times_in(LOG[:80] + GARBAGE[kind] + LOG[150:], is_typed)
    assert times == [1, 4]
    assert re.search(r"events.jsonl: lines? 2\b.* damaged, and left out", told)


def test_a_megabyte_of_zeros_at_the_end_is_no_line():
    times, told = times_in(LOG + bytes(10**6))
    assert (times, "line 5 is damaged" in told) == ([1, 2, 3, 4], True)


def test_a_wrong_event_is_a_slip_unless_the_log_is_damaged():
    wrong = LOG.replace(b"pizza", b"pi#za", 1)
    with pytest.raises(BadInput, match='line 1: Unknown card "pi#za"'):
        times_in(wrong)
    times, told = times_in(wrong + b"\0\0\n")
    assert (times, "lines 1, 5 are damaged" in told) == ([2, 3, 4], True)


def test_a_typed_log_in_an_old_encoding_is_refused_rather_than_thinned():
    with pytest.raises(BadInput, match=r"line 1 is not UTF-8.*Save the file as UTF-8"):
        times_in(LINES[1].decode().encode("cp1252"), is_typed=True)


def test_a_game_that_broke_off_inside_a_letter_is_listed_replayed_and_resumed():
    Path("table.toml").write_text('game = "tacocat"\nplayers = ["Đào", "João"]', encoding="utf-8")
    Path("events.jsonl").write_bytes(LOG[: LOG.rindex("ã".encode()) + 1])
    warnings = []
    assert read_calls(GAMES, Path(), warnings.append).all == ()
    assert resumed(GAMES, Path(), warnings.append).umpire.state.pile == 3
    assert ["cut off in line 4" in warning for warning in warnings] == [True, True]
    assert (describe(Path()).seconds, describe(Path()).can_resume) == (3, True)


def test_adding_to_a_log_keeps_the_line_that_was_cut_off_beside_it():
    (log := Path("events.jsonl")).write_bytes(LOG[:-10])
    append_to_log(log, [GIVEN])
    assert log.read_bytes() == b"".join(LINES[:3]) + json.dumps(GIVEN).encode() + b"\n"
    assert Path("cut-off.txt").read_bytes() == LINES[3][:-10] + b"\n"


def test_adding_to_a_log_that_an_editor_saved_loses_no_line():
    (log := Path("events.jsonl")).write_bytes(old := LOG.replace(b"\n", b"\r"))
    append_to_log(log, [GIVEN])
    assert log.read_bytes() == old + json.dumps(GIVEN).encode() + b"\n"
    log.write_bytes(old := LOG.decode().encode("utf-16"))
    with pytest.raises(BadInput, match="UTF-16"):
        append_to_log(log, [GIVEN])
    assert log.read_bytes() == old


def test_a_whole_recording_gives_no_warning(judge, saved):
    run = judge(saved)
    assert (takers(run), run.err) == (["Ana", "Ben"], "")


def test_a_film_that_is_cut_anywhere_is_judged_that_far(judge, saved, film):
    seen = []
    for size in (0, 3, 200, 700, 1500, *range(5000, len(film) - 3000, len(film) // 5)):
        (saved / "camera-1.mkv").write_bytes(film[:size])
        run = judge(saved)
        assert re.search("camera-1.mkv (is cut off|broke off)", run.err)
        seen.append(len(run.of("flip", "slap")))
    assert seen == sorted(seen) and (seen[0], seen[-1]) == (0, 4)


@pytest.mark.parametrize("kind", GARBAGE)
def test_garbage_in_a_film_is_named_by_its_time_and_the_rest_is_judged(judge, saved, film, kind):
    # That is at 0.75 of its 4 s.
    struck(saved / "camera-1.mkv", len(film) * 3 // 16, GARBAGE[kind])
    run = judge(saved)
    since, until = re.search(r"camera-1.mkv is damaged from (\S+) to (\S+) s", run.err).groups()
    assert 0.4 < float(since) <= 0.75 < float(until) < 1.3
    assert [line["t"] for line in run.of("slap")] == [2.0, 2.3]


def test_a_film_with_no_header_is_left_out_and_the_others_are_judged(judge, saved, film):
    (saved / "camera-2.mkv").write_bytes(bytes(4096) + film[4096:])
    run = judge(saved)
    assert takers(run) == ["Ana", "Ben"]
    assert "camera-2.mkv" in run.err and "left out" in run.err


def test_a_recording_with_no_film_left_is_judged_by_its_log(judge, saved):
    (saved / "camera-1.mkv").unlink()
    run = judge(saved)
    assert run.of("give_pile") == [GIVEN]
    assert "lacks its picture, and is judged by its log alone" in run.err


def test_a_missing_log_is_named(judge, saved):
    (saved / "events.jsonl").unlink()
    run = judge(saved)
    assert (takers(run), "events.jsonl is missing" in run.err) == (["Ana"], True)


def test_a_missing_part_is_named_and_its_number_is_not_used_again(judge, saved):
    (saved / "camera-1.mkv").rename(saved / "camera-1-part-2.mkv")
    run = judge(saved)
    assert (takers(run), "camera-1.mkv is missing" in run.err) == (["Ana", "Ben"], True)
    assert next_media_file(saved, "camera-1").name == "camera-1-part-3.mkv"
    assert next_media_file(saved, "sound-1").name == "sound-1.mkv"


def test_an_earlier_part_that_is_cut_off_is_named(judge, saved, film):
    (saved / "camera-1.mkv").write_bytes(film[: len(film) // 4])
    write_film(saved / "camera-1-part-2.mkv", 2, sound=None, start=1.2, shown_at=(0, 0.3, 0.8, 1.1))
    run = judge(saved)
    assert takers(run) == ["Ana", "Ben"]
    assert re.search(r"camera-1.mkv is cut off at (0\.[89]|1\.0) s", run.err)


@pytest.mark.parametrize("manifest", [b"", b"format_ver", bytes(19)])
def test_a_damaged_manifest_costs_nothing(judge, saved, manifest):
    (saved / "recording.toml").write_bytes(manifest)
    run = judge(saved)
    assert (takers(run), "recording.toml is damaged" in run.err) == (["Ana", "Ben"], True)


def test_a_damaged_table_file_can_be_stood_in_for(referee, saved):
    struck(saved / "table.toml", 20, bytes(30))
    run = referee("judge", saved)
    assert (run.status, "table.toml" in run.err, "damaged" in run.err) == (2, True, True)
    assert takers(referee("judge", saved, "--table", "table.toml", "--json")) == ["Ana", "Ben"]


def test_going_on_without_a_manifest_overwrites_nothing(saved):
    (saved / "recording.toml").unlink()
    (saved / "table.toml").write_text(f"# mine\n{TABLE}")
    before = contents(saved)
    lay_out(saved, read_table(saved / "table.toml"))
    assert before.items() < contents(saved).items()


def test_a_game_of_taboo_is_scored_around_damage(referee):
    Path("table.toml").write_text('game = "taboo"\nteams = { A = ["a", "b"], B = ["c", "d"] }')
    lines = [{"type": "start_turn", "t": 0}, *({"type": "guessed", "t": t} for t in (5, 10, 15))]
    (log := Path("game.jsonl")).write_text("".join(json.dumps(line) + "\n" for line in lines))
    struck(log, 70, bytes(5))
    run = referee("judge", log, "--json")
    assert (run.lines[-1]["score"], "line 3 is damaged" in run.err) == ({"A": 2, "B": 0}, True)
