"""These functions print counts with the doubt that their size leaves."""

from collections.abc import Iterator
from statistics import median

from referee.review.report.shares import interval

Rows = Iterator[tuple[str, object]]


def share(count: int, total: int) -> str:
    """As "97 of 100, 97.0% (91.5 to 99.0)", with Wilson's 95% interval."""
    if total == 0:
        return "0 of 0"
    low, high = interval(count, total)
    return f"{count} of {total}, {count / total:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def spread(seconds: list[float]) -> str:
    if not seconds:
        return "never"
    return f"median {median(seconds):.2f} s, at most {max(seconds):.2f} s, of {len(seconds)}"
