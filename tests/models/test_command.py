"""These tests read `referee models` as a newcomer does."""

from referee.cli.commands import models
from tests.models.test_hub import TOY, WEIGHTS, hub
from tests.referee.conftest import referee

__all__ = ["hub", "referee"]


def test_it_says_what_is_missing_and_then_that_all_is_ready(referee, hub, cache, monkeypatch):
    monkeypatch.setattr(models, "CATALOGUE", [TOY])
    listed = referee("models", "--list")
    assert listed.out.split()[:2] == ["toy", "missing"]
    assert ("Run referee models" in listed.out, listed.err, hub.requests) == (True, "", [])

    fetched = referee("models")
    assert (fetched.status, fetched.out.split()[:2]) == (0, ["toy", "ready"])
    assert "has all that it needs" in fetched.out
    assert "Vosk is optional" in fetched.err
    assert (cache / "toy" / "toy.bin").read_bytes() == WEIGHTS
