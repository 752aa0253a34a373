"""A fixture that a stand-in phone sends over a bad network is judged as its file is."""

import json
from pathlib import Path

import pytest

from bench.common.scoring import of_type
from bench.damaged_films import firm_calls, is_right
from bench.phone_link.network import Network
from bench.phone_link.rows import slap_differences
from bench.phone_link.stand_in import captured_film
from bench.phone_link.unhurried import judged
from referee import api

GAME = Path(__file__).parents[2] / "recordings" / "six-fast"
FILM = GAME / "camera-1.mkv"
TRUTH = list(map(json.loads, (GAME / "truth.jsonl").read_bytes().splitlines()))


@pytest.fixture(scope="module")
def captured():
    return captured_film(FILM, lead_in_s=8)


def test_jitter_and_drift_change_no_call_and_no_slaps_time(captured):
    lines = judged(GAME, captured, Network(0.2), drift=2e-4)
    assert [call["player"] for call in firm_calls(lines)] == ["Dan", "Dan"]
    assert len(of_type(lines, "slap")) == 12
    assert max(slap_differences(lines, list(api.judge(FILM, GAME / "table.toml")))) <= 0.003


def test_a_dropout_in_the_middle_of_a_race_blames_nobody(captured):
    first_hand = of_type(TRUTH, "slap")[0]["t"]
    calls = firm_calls(judged(GAME, captured, Network(0.2, [(first_hand + 0.1, 8.8)]), drift=2e-4))
    assert all(call["t"] > 9 and is_right(call, firm_calls(TRUTH)) for call in calls)
