"""Scores of several games that add up to one."""

from typing import Self


class Summable:
    """For a dataclass whose fields can each be added."""

    def __add__(self, other: Self) -> Self:
        return type(self)(**{name: own + getattr(other, name) for name, own in vars(self).items()})
