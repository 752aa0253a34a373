from bench.games.live import compare


def pile(t, player, margin):
    return {"type": "takes_pile", "t": t, "player": player, "reason": "last_slap", "margin": margin}


def test_a_call_that_differs_afresh_or_in_the_fold_is_counted():
    live = [pile(5, "Ana", 0.2), pile(15, "Ben", 0.1), pile(25, "Ben", 0.01)]
    afresh = [pile(5.1, "Ana", 0.19), pile(15, "Ana", 0.1), {"type": "unsure", "t": 25}]
    counts = compare(live, [{**call, "t": 0} for call in live], afresh)
    assert +counts == {
        "games": 1,
        "folded": 1,
        "clear": 2,
        "same clear": 1,
        "close": 1,
        "only afresh": 1,
    }
    assert compare(live, live[:2], live)["folded"] == 0
