"""The scores of several games add up to one."""

from typing import Self


class Summable:
    """Dataclasses that inherit this are added field by field."""

    def __add__(self, other: Self) -> Self:
        return type(self)(**{name: own + getattr(other, name) for name, own in vars(self).items()})
