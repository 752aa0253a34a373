"""This module gives each player at most one hand, and each hand to at most one player.

`gains` has a row for each hand and a column for each player: how much likelier it is that the hand
is that player's, than that the hand is spare and the player has none.
"""

import numpy as np

from vision.frame import Image


def best_matching(gains: Image) -> dict[int, int]:
    """Returns each player's hand in the likeliest of all the ways."""
    tables = _tables(gains, np.maximum)
    taken, matching = int(tables[-1].argmax()), {}
    for hand in reversed(range(len(gains))):
        options = {None: tables[hand][taken]} | {
            player: tables[hand][taken ^ 1 << player] * gain
            for player, gain in enumerate(gains[hand])
            if taken >> player & 1
        }
        if (owner := max(options, key=options.__getitem__)) is not None:
            matching[owner], taken = hand, taken ^ 1 << owner
    return matching


def chances(gains: Image) -> Image:
    """Returns the chance that each hand is each player's, over all the ways."""
    sets, shares = np.arange(1 << gains.shape[1]), np.zeros_like(gains)
    for hand in range(len(gains)):
        others = _tables(np.delete(gains, hand, axis=0), np.add)[-1]
        free = [others[sets >> player & 1 == 0].sum() for player in range(gains.shape[1])]
        shares[hand] = gains[hand] * free
    return np.asarray(shares / _tables(gains, np.add)[-1].sum())


def _tables(gains: Image, combine: np.ufunc) -> list[Image]:
    """Returns the odds that each set of players has hands, before each hand and after the last."""
    sets = np.arange(1 << gains.shape[1])
    bits = 1 << np.arange(gains.shape[1])[:, None]
    tables = [(sets == 0).astype(float)]
    for row in gains:
        given = np.where(sets & bits, tables[-1][sets ^ bits] * row[:, None], 0)
        tables.append(combine.reduce([tables[-1], *given]))
    return tables
