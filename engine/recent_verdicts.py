"""Each game keeps the verdicts that its table has given since it last played.

Undoing a verdict step by step cannot bring back all that it changed, such as a win. So when one is
replaced or taken back, the game is worked out afresh from how it stood before any of them.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from engine.events import AnyVerdict

_REMEMBERED_VERDICTS = 256

S = TypeVar("S")
V = TypeVar("V", bound=AnyVerdict)


@dataclass(frozen=True)
class RecentVerdicts(Generic[S, V]):
    """The `verdicts`, one for each call, turned the state `before` into the state `after`.

    The `earlier` ones are part of `before`, since the table has played after them.
    """

    before: S
    after: S
    verdicts: tuple[V, ...] = ()
    earlier: tuple[V, ...] = ()

    def restarted_at(self, state: S) -> "RecentVerdicts[S, V]":
        earlier = (*self.earlier, *self.verdicts)[-_REMEMBERED_VERDICTS:]
        return RecentVerdicts(state, state, earlier=earlier)

    def with_verdict(self, verdict: V, is_on_its_call: Callable[[V], bool]) -> tuple[Self, bool]:
        """Adds the verdict, or puts it in place of the one on its call. Also says if it did so."""
        place = next((n for n, each in enumerate(self.verdicts) if is_on_its_call(each)), None)
        if place is None:
            return replace(self, verdicts=(*self.verdicts, verdict)), False
        others = [each for each in self.verdicts if not is_on_its_call(each)]
        if not verdict.takes_back or any(map(is_on_its_call, self.earlier)):
            others.insert(place, verdict)
        return replace(self, verdicts=tuple(others)), True
