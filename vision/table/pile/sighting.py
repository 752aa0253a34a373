"""A sighting says what lies on top of the pile, against when the pile was last seen."""

from dataclasses import dataclass
from enum import Enum, auto

from vision.frame import Image


class Top(Enum):
    NEW = auto()  # Another face lies there.
    TWIN = auto()  # The old face lies in another place, and has not left its own.
    OLD = auto()  # The old face lies there, or has been moved.
    BESIDE = auto()  # Another face lies off the pile, and outside its box.
    UNCLEAR = auto()  # Something printed lies on the table, and shows no outline.
    GONE = auto()


@dataclass(frozen=True, eq=False)
class Sighting:
    """The pile showed this at `t`, and was last seen before at `since`.

    The card has these `corners` in the frame, clockwise. A new face or a twin that `is_plain` is
    enough for a flip by itself. Any other may be the old one after all, or `is_touched` by a hand.
    """

    top: Top
    t: float
    since: float
    corners: Image | None = None
    is_plain: bool = False
    is_touched: bool = False
    is_outlined: bool = True  # If not, the corners are only where the card before it lay.

    @property
    def shows_a_card(self) -> bool:
        """Returns whether there may be one card more."""
        return self.top not in (Top.OLD, Top.GONE)
