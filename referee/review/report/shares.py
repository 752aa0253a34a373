"""Measures the doubt that a small count leaves in a share."""

import math

_Z_95 = 1.96


def interval(count: int, total: int) -> tuple[float, float]:
    """Returns Wilson's 95% interval, as fractions. With a `total` of 0 it runs from 0 to 1."""
    middle = count + _Z_95**2 / 2
    reach = _Z_95 * math.sqrt(count * (total - count) / max(total, 1) + _Z_95**2 / 4)
    low, high = ((middle + side * reach) / (total + _Z_95**2) for side in (-1, 1))
    return max(low, 0.0), min(high, 1.0)
