import pytest

from bench.common.scoring import score_film
from bench.common.shares import share

FLIP = {"type": "flip", "t": 1.0, "player": "Ana", "card": "taco"}
LOSS = {"type": "takes_pile", "t": 2.0, "player": "Ben", "reason": "last_slap", "gap": 0.1}


@pytest.mark.parametrize(
    ("change", "right", "wrong", "extra"),
    [({}, 1, 0, 0), ({"card": None}, 0, 0, 0), ({"card": "cat"}, 0, 1, 0), ({"t": 1.5}, 0, 0, 1)],
)
def test_a_card_is_right_only_by_name_and_time(change, right, wrong, extra):
    score = score_film([FLIP], [FLIP | change])
    assert (score.cards_right, score.cards_wrong, score.extra_flips) == (right, wrong, extra)


@pytest.mark.parametrize(
    ("calls", "right", "wrong"),
    [
        ([LOSS], 1, 0),
        ([], 0, 0),
        ([LOSS | {"player": "Ana"}, LOSS | {"t": 4.0, "reason": "table"}], 0, 1),
        ([{"type": "unsure", "t": 2.5}, LOSS | {"t": 4.0, "reason": "table"}], 0, 0),
    ],
)
def test_a_race_is_right_only_by_the_referees_first_call(calls, right, wrong):
    score = score_film([LOSS], calls)
    assert (score.clear_races, score.clear_races_right, score.clear_races_wrong) == (
        1,
        right,
        wrong,
    )


def test_shares_come_with_wilsons_interval():
    assert share(97, 100) == "97 of 100, 97.0% (91.5 to 99.0)"
    assert share(0, 10) == "0 of 10, 0.0% (0.0 to 27.8)"
