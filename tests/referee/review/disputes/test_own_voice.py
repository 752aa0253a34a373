"""A test that is cut from a recording does not hear what the referee said in it."""

import json

import pytest

from tests.referee.review.disputes.games import TABOO, TABOO_LOG, event, recorded
from tests.referee.review.disputes.test_fixtures import cut


def test_the_stretches_of_speech_move_to_the_tests_own_clock(tmp_path):
    speech = [event("speech", at, at=at, until=until) for at, until in ((20, 22), (76, 84))]
    ended = event("speech", 76.5, at=76, until=77)
    log = sorted([*TABOO_LOG, *speech, ended], key=lambda line: line["t"])
    fixture = cut(recorded(tmp_path / "game", TABOO, log), 5, out=tmp_path / "test")
    text = (fixture / "events.jsonl").read_text(encoding="utf-8")
    lines = [*map(json.loads, text.splitlines())]
    (slip,) = (line["t"] for line in lines if line.get("word") == "sea" and line["type"] == "word")
    (kept,) = (line for line in lines if line["type"] == "speech")
    assert (kept["at"] - slip, kept["until"] - slip) == pytest.approx((1, 2))
