"""The ledger of a slap game ties each race and foul to the flips and hands that it rests on."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from engine import events
from engine.codec import TIME_DECIMALS
from engine.events import Cancelled, Flip, Logged, Ruled, Slap, Suggestion, TakesPile, Wins
from engine.ledger import FOUL, RACE, SUGGESTION, TABLE, TIME, Call, Ledger, in_time_order
from engine.slapping.race_card import card_slapped
from engine.slapping.races import RACE_REASONS
from engine.slapping.setup import SlapSetup
from engine.slapping.thresholds import PAIRING_SECONDS

_OFFENCES: dict[str, type] = {"false_slap": Slap, "flinch": events.Flinch, "peek": events.Peek}
_DECISIONS = (TakesPile.type, Wins.type)
_BEFORE_A_FOUL_S = 2.5  # Two turns tell what word was due.
_HANDS_OF_A_CROWD = 3  # A false slap draws a neighbour along, but seldom more.
_MOST_IN_A_PILE = 512  # This is several times the observations of a pile of all the cards.


class SlapLedger(Ledger):
    def __init__(self, setup: SlapSetup) -> None:
        super().__init__(setup)
        self.seatings: tuple[events.SetPlayers, ...] = ()
        self._senses: tuple[events.Senses, ...] = ()  # This holds the latest, if there is one.
        self._pile = deque[Logged](maxlen=_MOST_IN_A_PILE)  # These followed the last pile.
        self._claimed: set[Slap] = set()  # These are on the pile, but belong to a call already.
        self._latest: Call | None = None
        self._collects_until = -math.inf  # The latest call takes more evidence until then.
        self._earlier_races = 0
        self._unanswered: Call | None = None  # A pile that is given now would answer this call.
        self._flips_since = 0
        # This player gets the pile back if `give_pile` is undone.
        self._taker_before_give_pile: str | None = None
        # This player had the pile that is being judged.
        self._taker_before_verdict: str | None = None

    def _observe(self, event: Logged) -> None:
        self._taker_before_verdict = None
        if isinstance(event, events.Senses):
            self._senses = (event,)
        elif isinstance(event, events.SetPlayers):
            self._setup = self._setup.with_players(event.players)
            self.seatings += (event,)
        elif isinstance(event, events.Verdict) and (call := self._judged):
            self._taker_before_verdict = call.stands if call is self._latest_standing() else None
            call.stands, call.is_win = event.loser or event.winner, event.winner is not None
        elif isinstance(event, events.End):
            self._add_unruled_race()
        elif isinstance(event, Flip) and event.counted:
            self._name_covered_card(event)
        elif isinstance(event, events.Covered):
            self._keep(Flip(event.t, event.player, None))
        elif isinstance(event, events.Observation):
            self._keep(event)

    def _keep(self, event: Logged) -> None:
        self._flips_since += isinstance(event, Flip)
        if isinstance(event, Flip | events.Gather) or event.t > self._collects_until:
            self._collects_until = -math.inf
        elif call := self._latest:  # It may be a hand that landed after the winner's.
            call.evidence = in_time_order((*call.evidence, event))
            self._classify(call)
            if isinstance(event, Slap) and call.kind != SUGGESTION:
                self._claimed.add(event)
        if isinstance(event, events.Gather):
            self._add_unruled_race()
        self._pile.append(event)

    def _name_covered_card(self, read: Flip) -> None:
        self._pile = deque(_with_card_named(self._pile, read), _MOST_IN_A_PILE)
        if self._latest:
            self._latest.evidence = _with_card_named(self._latest.evidence, read)

    def _answered_by(self, ruling: Ruled) -> Call | None:
        if isinstance(ruling, Cancelled):
            return self._cancelled_by(ruling)
        if not isinstance(ruling, TakesPile | Wins):
            return self._judged if isinstance(ruling, events.Moved) else None
        if judged := self._judged:
            displaced = self._take_displaced((ruling.type, ruling.player))
            if displaced and not displaced.stands:
                return displaced
            if ruling.player == judged.stands:
                self._judged = None
                return judged
        if isinstance(self._cause, events.Confirm) and isinstance(ruling, TakesPile):
            asked = self._latest_with(Suggestion.type)
            if asked and asked.ruling.reason == ruling.reason:
                return asked
        call = self._unanswered
        if call is None or call.stands is not None or self._flips_since > 1:
            return None
        is_late_for_it = _kind(ruling) == RACE and call.kind != SUGGESTION
        is_answer = _kind(ruling) == TABLE or (is_late_for_it and not self._fresh_slaps())
        return call if is_answer else None

    def _cancelled_by(self, cancelled: Cancelled) -> Call | None:
        if cancelled.ruling not in _DECISIONS:
            return self._latest_with(cancelled.ruling)
        if isinstance(self._cause, events.Redo) and cancelled.reason == TABLE and self._undone:
            stood = self._undone[-1][1]
            return self.calls[stood.number] if stood else None
        return self._judged if self._is_part_of_the_verdict(cancelled) else self._latest_standing()

    def _is_part_of_the_verdict(self, cancelled: Cancelled) -> bool:
        return self._judged is not None and cancelled.player == self._taker_before_verdict

    def _follow(self, call: Call, ruling: Ruled) -> None:
        if isinstance(ruling, TakesPile | Wins):
            call.stands, call.is_win = ruling.player, isinstance(ruling, Wins)
            if call.kind == SUGGESTION and not ruling.redone:
                self._pile.clear()
                self._await_answer(call)
        elif ruling.redone:
            self._await_answer(call)
        elif isinstance(ruling, Cancelled) and ruling.ruling not in _DECISIONS:
            self._unanswered = None
        elif isinstance(ruling, Cancelled) and not self._is_part_of_the_verdict(ruling):
            if self._judged and call is not self._judged:
                self._displaced.append((call, (ruling.ruling, ruling.player)))
            is_at_once = call is self._unanswered and not self._flips_since
            again = self._taker_before_give_pile if ruling.reason == "undo" and is_at_once else None
            is_given_away = isinstance(self._cause, events.GivePile | events.Redo)
            self._taker_before_give_pile = call.stands if is_given_away else None
            call.stands, call.is_win = again, False
            self._unanswered, self._flips_since = call, 0

    def _await_answer(self, call: Call) -> None:
        if call is not self._unanswered:
            self._unanswered, self._flips_since, self._taker_before_give_pile = call, 0, None

    def _add_unruled_race(self) -> None:
        if len({slap.player for slap in self._fresh_slaps()}) > 1:
            self._add_call(RACE, None)

    def _open(self, ruling: Ruled) -> Call | None:
        if not isinstance(ruling, TakesPile | Wins | events.Unsure | Suggestion):
            return None
        taken = self._latest and self._latest.stands
        if isinstance(ruling, Wins) and ruling.player == taken and not self._pile:
            return None  # A win that only follows from taking the pile is no race of its own.
        call = self._add_call(kind := _kind(ruling), ruling)
        if kind != TABLE:
            call.about = RACE if kind == RACE else _reason(ruling)
            call.topic = "no_gesture" if _reason(ruling) == "no_gesture" else call.about
        if isinstance(ruling, TakesPile | Wins):
            call.stands, call.is_win = ruling.player, isinstance(ruling, Wins)
            call.called = None if kind == TABLE else ruling.player
        return call

    def _add_call(self, kind: str, ruling: Any) -> Call:
        happened = ((ruling and self._offence(ruling)) or ruling or self._pile[-1]).t
        if ruling and ruling.evidence:
            evidence = [e for e in self._pile if round(e.t, TIME_DECIMALS) in ruling.evidence]
        else:
            evidence = self._evidence_for(kind, happened)
        self._earlier_races += self._latest is not None and self._latest.kind == RACE
        call = self._latest = self._add(kind, ruling, happened, [*self._senses, *evidence])
        call.seatings, call.is_by_the_table = self.seatings, ruling is None or kind == TABLE
        self._collects_until = happened + self._setup.slap_seconds
        self._classify(call)
        self._await_answer(call)
        if kind != SUGGESTION:
            self._pile.clear()
            self._claimed.clear()
        elif ruling.reason == "false_slap":
            self._claimed.update(call.seen(Slap))
        return call

    def _classify(self, call: Call) -> None:
        """Makes the call a race if enough hands came down, whatever was made of the card."""
        slaps, crowd = call.seen(Slap), min(len(call.setup.players), _HANDS_OF_A_CROWD)
        needed = {RACE: 0, TABLE: 2, FOUL: crowd}.get(call.kind, math.inf)
        if len({slap.player for slap in slaps}) >= needed:
            call.kind, call.slap = RACE, self._earlier_races + 1
            call.moment = slaps[-1].t if slaps else call.moment
            call.uncounted = self._uncounted(call)
        if call.is_by_the_table:
            call.topic = RACE if call.slap else "pile"

    def _uncounted(self, call: Call) -> dict[Slap, str]:
        """Returns the slaps of a race that the game's rules ignore, each with the cause."""
        return {}

    def _evidence_for(self, kind: str, happened: float) -> list[Logged]:
        """Returns the call's observations, from early enough to include its card's word."""
        unclaimed = [each for each in self._pile if each not in self._claimed]
        if kind not in (RACE, TABLE) or not (slaps := self._fresh_slaps()):
            return [each for each in unclaimed if each.t >= happened - _BEFORE_A_FOUL_S]
        middle = slaps[(len(slaps) - 1) // 2].t
        flip = card_slapped(self._setup, [e for e in unclaimed if isinstance(e, Flip)], [middle])
        card = flip.t if flip and middle - flip.t <= self._setup.slap_seconds else slaps[0].t
        # The card before is no part of it, however quickly they came.
        word = card - PAIRING_SECONDS
        return [e for e in unclaimed if e.t >= (card if isinstance(e, Flip) else word)]

    def _fresh_slaps(self) -> list[Slap]:
        """Returns the hands of the latest race, unless a call has them already."""
        slaps = [e for e in self._pile if isinstance(e, Slap) and e not in self._claimed]
        earliest = max(map(TIME, slaps), default=0) - self._setup.slap_seconds
        return sorted((slap for slap in slaps if slap.t >= earliest), key=TIME)

    def _offence(self, ruling: Ruled) -> Logged | None:
        """Returns the observation that a foul consists of, or else the latest turn."""
        observed = [event for event in self._pile if event.t <= ruling.t]
        turns = [event for event in observed if isinstance(event, Flip | events.Word)]
        return max(self._possible_offences(ruling, observed) or turns, key=TIME, default=None)

    def _possible_offences(self, ruling: Any, observed: list[Logged]) -> list[Logged]:
        found = [e for e in observed if isinstance(e, _OFFENCES.get(_reason(ruling), Flip))]
        if _reason(ruling) not in (*_OFFENCES, "out_of_turn", "no_word"):
            return found
        return [e for e in found if getattr(e, "player", None) in (ruling.player, None)]

    def _latest_standing(self) -> Call | None:
        """Returns the call that `undo` would take back."""
        return next((call for call in reversed(self.calls.values()) if call.stands), None)

    def _latest_with(self, ruling: str) -> Call | None:
        ruled = (call for call in reversed(self.calls.values()) if call.ruling)
        return next((call for call in ruled if call.ruling.type == ruling), None)


def _with_card_named(observed: Sequence[Logged], read: Flip) -> tuple[Logged, ...]:
    last = next((event for event in reversed(observed) if isinstance(event, Flip)), None)
    if last is None or last.card is not None or read.t - last.t >= PAIRING_SECONDS:
        return tuple(observed)
    named = replace(last, card=read.card, player=last.player or read.player)
    return tuple(named if event is last else event for event in observed)


def _reason(ruling: Ruled) -> str:
    return getattr(ruling, "reason", "")


def _kind(ruling: Ruled) -> str:
    if isinstance(ruling, Suggestion):
        return SUGGESTION
    if isinstance(ruling, events.Unsure | Wins) or _reason(ruling) in RACE_REASONS:
        return RACE
    return TABLE if _reason(ruling) == TABLE else FOUL
