"""Results are summed up fairly, and kept for one evening."""

import errno
import random
import time
from types import SimpleNamespace

import pytest

from referee.live.standings import standings
from referee.storage import disk, evening
from referee.storage.evening import BREAK_S, EveningResults, Result, Share


def result(*shares, game="tacocat", id="1"):
    return Result(id, game, "", "", shares)


def places(title, *results):
    people = standings(results)["people"]
    return {p["name"]: (p[title]["place"], p[title]["is_shared"]) for p in people}


def wins(*results):
    return {p["name"]: (p["wins"]["total"], p["played"]) for p in standings(results)["people"]}


def slapper(name, *times, error=10):
    return Share(name, slaps=tuple((ms, error) for ms in times))


def test_equal_wins_share_a_place_and_no_win_has_none():
    games = [result(Share(name, True), Share("Dan")) for name in ["Ana", "Ben"] * 2 + ["Cleo"]]
    expected = {"Ana": (1, True), "Ben": (1, True), "Cleo": (3, False), "Dan": (None, False)}
    assert places("wins", *games) == expected


def test_a_name_is_one_person_but_for_its_accents_or_a_namesake_at_the_same_table():
    first, second = result(Share("Hà", True), Share("Ha")), result(Share("HA\u0300 ", True))
    assert wins(first, second) == {"HA\u0300 ": (2, 2), "Ha": (0, 1)}
    assert wins(result(Share("ana", True), Share("Ana"))) == {"ana": (1, 1), "Ana": (0, 1)}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Bem", {"Bem": (1, 2)}),
        ("Benjamin", {"Benjamin": (1, 2)}),
        ("Dan", {"Ben": (1, 1), "Dan": (0, 1)}),
    ],
)
def test_a_respelt_name_brings_its_earlier_games_and_a_newcomer_gets_none(name, expected):
    assert wins(result(Share("Ben", True)), result(Share(name, former_names=("Ben",)))) == expected


def test_hands_are_placed_by_the_usual_slap_and_only_as_far_as_the_timing_can_tell():
    game = result(
        slapper("Ana", 400, 405, 410, 415, 420),
        slapper("Ben", 410, 415, 420, 425, 430),
        slapper("Cleo", 100, *[600] * 11),
        slapper("Dan", 200, 200, 200, 200),
    )
    expected = {"Ana": (1, True), "Ben": (1, True), "Cleo": (3, False), "Dan": (None, False)}
    assert places("hands", game) == expected
    for error, bens in ((10, (2, False)), (40, (1, True))):
        pair = (slapper(name, *[ms] * 9, error=error) for name, ms in (("Ana", 400), ("Ben", 440)))
        assert places("hands", result(*pair))["Ben"] == bens


@pytest.mark.parametrize("slaps", [5, 12, 40])
def test_of_two_who_are_equally_quick_one_is_seldom_called_faster(slaps):
    chance = random.Random(slaps)

    def are_parted():
        times = [[round(chance.lognormvariate(6.2, 0.25)) for _ in range(slaps)] for _ in "ab"]
        return not places("hands", result(slapper("a", *times[0]), slapper("b", *times[1])))["a"][1]

    assert sum(are_parted() for _ in range(400)) <= 0.07 * 400


def test_speakers_are_placed_by_cards_a_turn_and_then_by_fewer_buzzes():
    figures = {"Ana": (3, 9, 3), "Ben": (1, 4, 2), "Cleo": (1, 3, 1), "Dan": (2, 6, 0)}
    game = result(*(Share(n, turns=t, guessed=g, buzzes=b) for n, (t, g, b) in figures.items()))
    expected = {"Ben": (1, False), "Dan": (2, False), "Ana": (3, True), "Cleo": (3, True)}
    assert places("speaking", game) == expected


@pytest.fixture
def store(tmp_path):
    def opened():
        return EveningResults(tmp_path, opened.path, opened.warnings.append)

    opened.path, opened.warnings = tmp_path / "evening.json", []
    return opened


def test_the_evening_goes_on_while_people_play_and_is_deleted_after_a_break(store, monkeypatch):
    clock, kept = SimpleNamespace(time=lambda: moment), store()
    monkeypatch.setattr(evening, "time", clock)
    moment = time.time()
    for number in range(6):  # One midnight lies among these.
        moment += BREAK_S - 60
        kept.put(result(Share("Ana"), id=str(number)))
        kept.save()
    assert len(store().results) == 6
    moment += BREAK_S + 1
    assert store().results == kept.results == ()
    kept.save()
    assert not store.path.exists()


def test_two_referees_keep_each_others_results(store):
    for number, kept in enumerate([store(), store()]):
        kept.put(result(Share("Ana"), id=str(number)))
        kept.save()
    assert [each.id for each in store().results] == ["0", "1"]


@pytest.mark.parametrize(
    "data", [b"", b"\xff\x00", b"[" * 9999, b'{"results": [{}]}', b'{"played_at": 1e999}']
)
def test_a_damaged_file_costs_only_the_standings(store, data):
    store.path.write_bytes(data)
    kept = store()
    kept.put(game := result(Share("Ana")))
    kept.save()
    assert store().results == (game,) and len(store.warnings) == 1


def test_what_a_full_disk_refuses_is_written_with_the_next_change(store, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    kept = store()
    with monkeypatch.context() as full:
        full.setattr(disk, "write", refuse)
        kept.put(result(Share("Ana")))
        kept.save()
    assert len(kept.results) == 1 and "No space left" in store.warnings[0]
    kept.put(result(Share("Ben"), id="2"))
    kept.save()
    assert len(store().results) == 2
