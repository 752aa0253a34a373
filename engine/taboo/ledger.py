"""Follows Taboo's log as it was written, and ties each buzz and point to what was said."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Iterable
from dataclasses import replace
from operator import attrgetter
from typing import Any

from engine.events import Confirm, Gesture
from engine.ledger import BUZZ, GUESS, SUGGESTION, TABLE, Call, call_meant
from engine.taboo.events import (
    BUZZED,
    GUESSED,
    Buzz,
    BuzzIn,
    Dealt,
    Doubt,
    Guessed,
    Noise,
    Point,
    Ruling,
    Said,
    Shown,
    TabooVerdict,
    TakenBack,
)

_BEFORE_S, _AFTER_S = 3.0, 1.5  # round a word: enough for the sentence that it was part of
_TIME = attrgetter("t")


def taboo_calls(lines: Iterable[tuple[int, Any]]) -> tuple[Call, ...]:
    clerk = TabooClerk()
    for number, line in lines:
        clerk.take(number, line)
    return clerk.so_far()


class TabooClerk:
    """It is given each line with its number, and can be asked at any time."""

    def __init__(self) -> None:
        self._calls: list[Call] = []
        self._perceived: list[Said | Noise | Gesture] = []
        self._cards: list[Dealt | Shown] = []
        self._scoring: list[int] = []  # the numbers of the calls whose points stand
        self._cause: Any = None  # the latest event
        self._about: Call | None = None  # the call that its rulings belong to
        self._fallen: dict[int, list[Call]] = {}  # by a verdict on the call with this number

    def take(self, number: int, line: Any) -> None:
        if not isinstance(line, Ruling):
            self._cause, self._about = line, None
        if isinstance(line, Said | Noise | Gesture):
            insort(self._perceived, line, key=_TIME)
        elif isinstance(line, Dealt | Shown):
            insort(self._cards, line, key=_TIME)
        elif isinstance(line, Confirm):
            self._about = self._suggestion(lambda _: True)
        elif isinstance(line, TabooVerdict) and (meant := call_meant(self._calls, line)):
            self._hear(meant, line)
        elif isinstance(line, Doubt):
            self._add(SUGGESTION, line, number, line.said_at)
        elif isinstance(line, Buzz):
            self._buzz(number, line)
        elif isinstance(line, Point):
            self._score(number, line)
        elif isinstance(line, TakenBack) and line.ruling == Point.type:
            self._take_back(line)

    def so_far(self) -> tuple[Call, ...]:
        return tuple(replace(call, evidence=self._round(call)) for call in self._calls)

    def _round(self, call: Call) -> tuple[Any, ...]:
        """The card that was showing, and what was said and done."""
        first = bisect_left(self._perceived, call.moment - _BEFORE_S, key=_TIME)
        near = self._perceived[
            first : bisect_right(self._perceived, call.moment + _AFTER_S, key=_TIME)
        ]
        return tuple(sorted(filter(None, [self._card_of(call), *near]), key=_TIME))

    def _hear(self, call: Call, verdict: TabooVerdict) -> None:
        has_fallen = any(e.number == call.number for all_ in self._fallen.values() for e in all_)
        played = call.as_played or (None if has_fallen else call)
        self._calls[call.number - 1] = replace(
            call, as_played=None if verdict.takes_back else played
        )
        self._about = self._go_on(call, verdict, call.stands)

    def _buzz(self, number: int, buzz: Buzz) -> None:
        if isinstance(self._cause, BuzzIn):
            self._about = self._suggestion(lambda call: call.moment == buzz.said_at)
        if self._about is None or isinstance(self._cause, Said):
            self._about = self._add(BUZZ, buzz, number, buzz.said_at)
        else:
            self._go_on(self._about, buzz, None)

    def _score(self, number: int, point: Point) -> None:
        cause, call = self._cause, self._about
        if call and isinstance(cause, TabooVerdict) and (risen := self._risen(call, cause, point)):
            call = risen
        elif (
            call and isinstance(cause, TabooVerdict) and not cause.stands
        ):  # an older point is back
            older = (each for each in self._on_the_card_of(call) if each.number != call.number)
            call = next((each for each in older if each.called == point.team), call)
        elif call is None or (point.reason != BUZZED and not isinstance(cause, TabooVerdict)):
            is_heard = point.reason == GUESSED and not isinstance(cause, Guessed)
            moment = cause.t if isinstance(cause, Said) else point.t
            call = self._add(GUESS if is_heard else TABLE, point, number, moment)
        call = self._calls[call.number - 1]
        if call.kind == SUGGESTION or call.sequel:
            self._go_on(call, point, point.team)
        else:
            self._calls[call.number - 1] = replace(call, called=point.team, stands=point.team)
        self._scoring.append(call.number)

    def _risen(self, judged: Call, verdict: TabooVerdict, point: Point) -> Call | None:
        """The call that had lost this point by an earlier verdict on the `judged` one."""
        fallen = self._fallen.get(judged.number, [])
        if verdict.stands and not verdict.takes_back:
            return None
        if risen := next((each for each in fallen if each.stands == point.team), None):
            fallen.remove(risen)
        return risen

    def _take_back(self, back: TakenBack) -> None:
        theirs = [self._calls[number - 1] for number in self._scoring]
        theirs = [call for call in theirs if call.stands == back.team]
        same_card = self._on_the_card_of(self._about) if self._about else []
        judged = (
            self._about.number if self._about and isinstance(self._cause, TabooVerdict) else None
        )
        own = [each for each in theirs if each.number == judged]
        for call in (own or [each for each in theirs if each in same_card] or theirs)[-1:]:
            if judged and not own:
                self._fallen.setdefault(judged, []).append(call)
            self._scoring.remove(call.number)
            self._go_on(call, back, None)

    def _suggestion(self, fits: Callable[[Call], bool]) -> Call | None:
        return next((c for c in reversed(self._calls) if c.kind == SUGGESTION and fits(c)), None)

    def _card_of(self, call: Call) -> Dealt | Shown | None:
        """A button's own ruling brings the next card at that very time."""
        earlier = bisect_left(self._cards, call.moment, key=_TIME)
        return self._cards[max(earlier - 1, 0)] if self._cards else None

    def _on_the_card_of(self, call: Call) -> list[Call]:
        card = self._card_of(call)
        return [each for each in self._calls if self._card_of(each) is card]

    def _add(self, kind: str, ruling: Any, line: int, moment: float) -> Call:
        self._calls.append(Call(len(self._calls) + 1, kind, ruling, line, moment, (), None, None))
        return self._calls[-1]

    def _go_on(self, call: Call, line: Any, stands: str | None) -> Call:
        call = self._calls[call.number - 1]
        self._calls[call.number - 1] = replace(call, sequel=(*call.sequel, line), stands=stands)
        return self._calls[call.number - 1]
