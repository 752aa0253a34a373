"""The Taboo games of recordings/ go through the real pipeline, and are held to their scripts."""

from pathlib import Path

import pytest

from bench.common.scoring import of_type
from bench.games.filmed import run_referee
from tests.test_recordings import lines_of

RECORDINGS = Path(__file__).parents[1] / "recordings"


def calls(lines):
    keys = ("type", "team", "reason")
    return [[line.get(key) for key in keys] for line in of_type(lines, "point", "wins")]


@pytest.mark.parametrize("source", ["", "events.jsonl"], ids=["sound", "log"])
@pytest.mark.parametrize("language", ["en", "pt"])
def test_a_whole_game_gets_its_calls(language, source):
    folder = RECORDINGS / f"taboo-{language}"
    assert calls(run_referee("judge", folder / source)) == calls(
        lines_of(folder / "expected.jsonl")
    )
