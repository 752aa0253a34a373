"""The ledger of Taboo ties each buzz and point to its card and to what was said."""

from bisect import bisect_left, insort
from collections import deque
from collections.abc import Callable
from itertools import takewhile

from engine.events import Confirm, Gesture, Logged, Ruled
from engine.ledger import BUZZ, GUESS, SUGGESTION, TABLE, TIME, Call, Ledger, in_time_order
from engine.taboo import events
from engine.taboo.events import BUZZED, GUESSED, Buzz, Dealt, Noise, Point, Said, Shown
from engine.taboo.setup import Setup

_BEFORE_S, _AFTER_S = 3.0, 1.5  # This is enough for the sentence that a word was part of.
_REMEMBERED_WORDS = 128  # A call comes within seconds of its word.


class TabooLedger(Ledger):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._perceived = deque[Said | Noise | Gesture](maxlen=_REMEMBERED_WORDS)
        self._cards: list[Dealt | Shown] = []
        self._scoring: list[Call] = []  # Their points stand, in the order that they were given.

    def _observe(self, event: Logged) -> None:
        if isinstance(event, Said | Noise | Gesture):
            self._perceived.append(event)
            latest_first = reversed(self.calls.values())
            for call in takewhile(lambda call: call.ruling.t >= event.t - _AFTER_S, latest_first):
                if _is_near(event, call.moment):
                    call.evidence = in_time_order((*call.evidence, event))
        elif isinstance(event, Shown):
            insort(self._cards, event, key=TIME)
        elif isinstance(event, Confirm):
            self._judged = self._suggestion(lambda _: True)
        elif isinstance(event, events.Guessed) and (asked := self._suggestion(lambda _: True)):
            is_open = asked.about == GUESSED and not asked.follow_ups
            is_showing = self._card_at(asked.moment) is self._card_at(event.t)
            self._judged = asked if is_open and is_showing else None

    def _answered_by(self, ruling: Ruled) -> Call | None:
        if isinstance(ruling, Buzz):
            if isinstance(self._cause, events.BuzzIn):
                self._judged = self._suggestion(lambda call: call.moment == ruling.said_at)
            return None if isinstance(self._cause, Said) else self._judged
        if isinstance(ruling, events.TakenBack):
            return self._taken_back_by(ruling)
        return self._scored_by(ruling) if isinstance(ruling, Point) else None

    def _scored_by(self, point: Point) -> Call | None:
        judged, verdict = self._judged, self._cause
        if judged is None or not isinstance(verdict, events.TabooVerdict):
            is_answer = point.reason == BUZZED or isinstance(self._cause, Confirm | events.Guessed)
            return judged if is_answer else None
        may_restore = verdict.takes_back or not verdict.stands
        if may_restore and (displaced := self._take_displaced((judged.number, point.team))):
            return displaced
        if verdict.stands:
            return judged
        # An older point on that card is back.
        older = (call for call in self._on_the_card_of(judged) if call is not judged)
        return next((call for call in older if call.called == point.team), judged)

    def _taken_back_by(self, back: events.TakenBack) -> Call | None:
        judged = self._judged if isinstance(self._cause, events.TabooVerdict) else None
        if back.ruling == events.Doubt.type:
            return judged or self._suggestion(lambda _: True)
        if back.ruling == Buzz.type:
            theirs = [call for call in self._scoring if _has_buzzed(call)]
        else:
            point = (back.ruling, back.team)
            theirs = [call for call in self._scoring if (Point.type, call.stands) == point]
        same_card = self._on_the_card_of(self._judged) if self._judged else []
        own = [call for call in theirs if call is judged]
        return next(reversed(own or [call for call in theirs if call in same_card] or theirs), None)

    def _follow(self, call: Call, ruling: Ruled) -> None:
        if isinstance(ruling, Point):
            if call.kind == BUZZ and len(call.follow_ups) == 1:
                call.called = ruling.team
            call.stands = ruling.team
            self._scoring.append(call)
        elif isinstance(ruling, events.TakenBack) and ruling.ruling == Point.type:
            is_by_verdict = isinstance(self._cause, events.TabooVerdict)
            if is_by_verdict and self._judged and call is not self._judged:
                self._displaced.append((call, (self._judged.number, ruling.team)))
            call.stands = None
            self._scoring = [each for each in self._scoring if each is not call]

    def _open(self, ruling: Ruled) -> Call | None:
        if isinstance(ruling, Dealt):
            insort(self._cards, ruling, key=TIME)
        if isinstance(ruling, events.Doubt):
            call = self._add_call(SUGGESTION, ruling, ruling.said_at)
            call.about = GUESSED if ruling.reason == events.MAYBE_GUESSED else events.SUGGESTED
            call.topic = ruling.reason
        elif isinstance(ruling, Buzz):
            call = self._judged = self._add_call(BUZZ, ruling, ruling.said_at)
            call.about, call.is_by_the_table = BUZZED, ruling.rule == events.BY_THE_TABLE
            call.topic = BUZZ if call.is_by_the_table else ruling.rule
        elif isinstance(ruling, Point):
            is_heard = ruling.reason == GUESSED and not isinstance(self._cause, events.Guessed)
            moment = self._cause.t if isinstance(self._cause, Said) else ruling.t
            call = self._add_call(GUESS if is_heard else TABLE, ruling, moment)
            call.about, call.is_by_the_table = ruling.reason, not is_heard
            call.topic = {GUESSED: GUESS, BUZZED: BUZZ}.get(ruling.reason)
            call.called = call.stands = ruling.team
            self._scoring.append(call)
        else:
            return None
        return call

    def _add_call(self, kind: str, ruling: Ruled, moment: float) -> Call:
        near = [event for event in self._perceived if _is_near(event, moment)]
        return self._add(kind, ruling, moment, filter(None, [self._card_at(moment), *near]))

    def _suggestion(self, fits: Callable[[Call], bool]) -> Call | None:
        asked = (call for call in reversed(self.calls.values()) if call.kind == SUGGESTION)
        return next(filter(fits, asked), None)

    def _card_at(self, moment: float) -> Dealt | Shown | None:
        """Returns the card that showed just before, since a button brings the next one at once."""
        earlier = bisect_left(self._cards, moment, key=TIME)
        return self._cards[max(earlier - 1, 0)] if self._cards else None

    def _on_the_card_of(self, call: Call) -> list[Call]:
        card = self._card_at(call.moment)
        return [each for each in self.calls.values() if self._card_at(each.moment) is card]


def _is_near(event: Said | Noise | Gesture, moment: float) -> bool:
    return moment - _BEFORE_S <= event.t <= moment + _AFTER_S


def _has_buzzed(call: Call) -> bool:
    return any(isinstance(line, Buzz) for line in (call.ruling, *call.follow_ups))
