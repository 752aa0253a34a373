"""Counts, with the doubt that their size leaves."""

import math
from collections.abc import Iterator

Rows = Iterator[tuple[str, object]]

_Z_95 = 1.96


def share(count: int, total: int) -> str:
    """As "97 of 100, 97.0% (91.5 to 99.0)", with Wilson's 95% interval."""
    if total == 0:
        return "0 of 0"
    middle = count + _Z_95**2 / 2
    reach = _Z_95 * math.sqrt(count * (total - count) / total + _Z_95**2 / 4)
    low, high = (100 * (middle + side * reach) / (total + _Z_95**2) for side in (-1, 1))
    return f"{count} of {total}, {count / total:.1%} ({abs(low):.1f} to {high:.1f})"
