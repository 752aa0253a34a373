"""Each case is a short log of untidy play, judged as `referee judge` would."""

from pathlib import Path

import pytest

from referee.api import judge

CASES = Path(__file__).parent / "cases"
RIGHT_CALLS = {
    "flip-into-race": [("takes_pile", "Cleo", 3, "last_slap")],
    "false-win": [("takes_pile", "Ana", 3, "last_slap"), ("takes_pile", "Ana", 1, "last_slap")],
    "misread-match": [("unsure", None, None, "weak_evidence")],
    "unread-holdout": [("unsure", None, None, "weak_evidence")],
    "two-flinches": [("suggestion", "Ana", None, "flinch"), ("takes_pile", "Ana", 2, "flinch")],
    "late-card-name": [("takes_pile", "Ana", 4, "wrong_word")],
    "chat-between-piles": [
        ("takes_pile", "Ana", 1, "last_slap"),
        ("takes_pile", "Dan", 1, "last_slap"),
    ],
    "stray-chant-word": [],
    "hasty-slap": [("takes_pile", "Ben", 1, "no_gesture")],
}
RULINGS = ("takes_pile", "unsure", "suggestion", "wins", "cancelled")


@pytest.mark.parametrize("case", sorted(each.name for each in CASES.iterdir()))
def test_the_case_gets_its_right_calls(case):
    rulings = (line for line in judge(CASES / case / "game.jsonl") if line["type"] in RULINGS)
    calls = [tuple(map(line.get, ("type", "player", "cards", "reason"))) for line in rulings]
    assert calls == RIGHT_CALLS[case]


@pytest.mark.parametrize(("case", "holder"), [("false-win", "Dan"), ("chat-between-piles", "Ben")])
def test_a_last_card_is_not_counted_as_played(case, holder):
    *_, standing = judge(CASES / case / "game.jsonl")
    assert standing["cards"][holder] == 1
