"""Each folder of recordings/ with a truth.jsonl is judged by the real pipeline, against that."""

import json
from collections import Counter
from pathlib import Path

import pytest

from bench.common.scoring import CLEAR_GAP_S, of_type, score_film
from bench.games.filmed import run_referee
from engine.tacocat.editions import SPECIALS

FOLDERS = sorted(path.parent for path in Path(__file__).parents[1].glob("recordings/*/truth.jsonl"))


def lines_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def gestures(lines):
    return Counter((line["player"], line["gesture"]) for line in of_type(lines, "gesture"))


def outcomes(lines):
    keys = ("type", "player", "cards", "reason")
    return [[line.get(key) for key in keys] for line in of_type(lines, "takes_pile", "wins")]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_recording_is_judged_from_its_picture_and_sound(folder):
    truth, said = lines_of(folder / "truth.jsonl"), run_referee("judge", folder)
    score = score_film(truth, said)
    assert score.notes == []
    assert score.cards_right == score.flips > 0
    if (folder / "camera-2.mkv").exists():
        assert gestures(said) <= gestures(truth)
        assert gestures(said).total() >= 0.95 * gestures(truth).total() > 0
    expected = outcomes(truth)
    for outcome, line, call in zip(
        expected, of_type(truth, "takes_pile", "wins"), outcomes(said), strict=True
    ):
        may_be_left_to_table = (line["gap"] or CLEAR_GAP_S) < CLEAR_GAP_S
        assert call == outcome or (may_be_left_to_table and call == [*outcome[:3], "table"])


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_stored_log_still_gives_its_rulings(folder):
    stored = outcomes(lines_of(folder / "events.jsonl"))
    assert outcomes(run_referee("judge", folder / "events.jsonl")) == stored != []


def test_a_fixture_shows_every_special_card():
    cards = {
        flip["card"]
        for each in FOLDERS
        for flip in of_type(lines_of(each / "events.jsonl"), "flip")
    }
    assert cards >= SPECIALS.keys()


def test_the_demo_shows_a_match_a_special_card_a_foul_and_a_winner():
    (demo,) = [folder for folder in FOLDERS if folder.name == "demo"]
    said = lines_of(demo / "events.jsonl")
    assert "groundhog" in [flip["card"] for flip in of_type(said, "flip")]
    assert [reason for *_, reason in outcomes(said)] == [
        "last_slap",
        "last_slap",
        "false_slap",
        None,
    ]
