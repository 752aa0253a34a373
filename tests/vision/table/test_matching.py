from itertools import product

import numpy as np
import pytest

from vision.table.slaps.matching import best_matching, chances


@pytest.mark.parametrize(("hands", "players"), [(0, 2), (2, 0), (1, 3), (3, 3), (5, 3)])
def test_the_tables_agree_with_trying_every_way(hands, players):
    gains = np.random.default_rng(hands).exponential(3, (hands, players))
    odds = {}
    for way in product([None, *range(hands)], repeat=players):
        pairs = tuple((player, hand) for player, hand in enumerate(way) if hand is not None)
        if len(dict(pairs).values()) == len({hand for _, hand in pairs}):
            odds[pairs] = np.prod([gains[hand, player] for player, hand in pairs])
    assert best_matching(gains) == dict(max(odds, key=odds.get))
    for hand, player in np.ndindex(gains.shape):
        share = sum(each for pairs, each in odds.items() if (player, hand) in pairs)
        assert chances(gains)[hand, player] == pytest.approx(share / sum(odds.values()))
