"""Follows Taco Cat's log as it was written, and ties each ruling to its evidence."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from engine.events import (
    Cancelled,
    Command,
    Confirm,
    Covered,
    End,
    Flinch,
    Flip,
    Gather,
    GivePile,
    Moved,
    Observation,
    Peek,
    Senses,
    SetPlayers,
    Slap,
    Suggestion,
    TakesPile,
    Unsure,
    Verdict,
    Wins,
    Word,
)
from engine.ledger import FOUL, RACE, RACE_REASONS, SUGGESTION, TABLE, Call, call_meant
from engine.tacocat.thresholds import EARLY_SLAP_SECONDS, PAIRING_SECONDS
from referee.games.tacocat.table import TacoCatTable
from referee.perception.report import Late

_CULPRITS: dict[str, type] = {"false_slap": Slap, "flinch": Flinch, "peek": Peek}
_BEFORE_A_FOUL_S = 2.5  # two turns, which tell what word was due
_HANDS_OF_A_CROWD = 3  # a false slap draws a neighbour along, but seldom more


@dataclass
class _Draft:
    """Its foul or its card `happened` then. Its evidence grows until the play goes on."""

    kind: str
    ruling: Any
    line: int
    table: TacoCatTable
    senses: Senses | None
    happened: float
    evidence: list[Any]
    stands: str | None = None
    sequel: list[Any] = field(default_factory=list)
    flips_since: int = 0
    is_closed: bool = False
    replaced: str | None = None  # who has the pile again if the table's `give_pile` is undone
    as_played: Call | None = None


def tacocat_calls(lines: Iterable[tuple[int, Any]], table: TacoCatTable) -> tuple[Call, ...]:
    clerk = TacoCatClerk(table)
    for number, line in lines:
        clerk.take(number, line)
    return clerk.so_far()


def _finished(drafts: list[_Draft]) -> Iterator[Call]:
    races = 0
    for number, draft in enumerate(drafts, start=1):
        kind, ruling = RACE if _is_race(draft) else draft.kind, draft.ruling
        races += kind == RACE
        evidence = sorted(filter(None, [draft.senses, *draft.evidence]), key=lambda each: each.t)
        slaps = [event.t for event in evidence if isinstance(event, Slap)]
        is_decision = isinstance(ruling, TakesPile | Wins) and not _is_tables(ruling)
        yield Call(
            number,
            kind,
            ruling,
            draft.line,
            slaps[-1] if kind == RACE and slaps else draft.happened,
            tuple(evidence),
            ruling.player if is_decision else None,
            draft.stands,
            tuple(draft.sequel),
            races if kind == RACE else None,
            draft.table,
            draft.as_played,
        )


class TacoCatClerk:
    """It is given each line with its number, and can be asked at any time."""

    def __init__(self, table: TacoCatTable) -> None:
        self._drafts: list[_Draft] = []
        self._table = table
        self._senses: Senses | None = None
        self._pile: list[Any] = []  # what was observed since the latest pile ended
        self._claimed: list[Slap] = []
        self._slap_line = 0
        self._open: _Draft | None = None  # which a pile that is given now would answer
        self._cause: Any = None  # the latest event
        self._judged: _Draft | None = None  # the call that it is about, if that is a verdict
        self._replaced_by_it: str | None = None  # who had that pile, if it was the latest
        self._fallen: list[tuple[_Draft, Cancelled]] = []  # by a verdict on another call

    def take(self, number: int, line: Any) -> None:
        line = line.event if isinstance(line, Late) else line
        if isinstance(line, Observation | Command):
            self._cause, self._judged, self._replaced_by_it = line, None, None
        if isinstance(line, Senses):
            self._senses = line
        elif isinstance(line, SetPlayers):
            self._table = self._table.rearranged(line)
        elif isinstance(line, Verdict):
            self._hear(line)
        elif isinstance(line, End):
            self._note_unruled_race()
        elif isinstance(line, Covered):
            self._observe(number, Flip(line.t, line.player, None))
        elif isinstance(line, Observation):
            self._observe(number, line)
        elif isinstance(line, Moved) and self._judged:
            self._judged.sequel.append(line)
        elif isinstance(line, Cancelled):
            self._cancel(line)
        elif isinstance(line, TakesPile | Wins | Unsure | Suggestion):
            self._rule(number, line)

    def so_far(self) -> tuple[Call, ...]:
        return tuple(_finished(self._drafts))

    def _observe(self, number: int, event: Any) -> None:
        latest = self._drafts[-1] if self._drafts else None
        if isinstance(event, Flip) and event.counted:
            for events in (self._pile, latest.evidence if latest else []):
                _name_covered_card(events, event)
            return
        if isinstance(event, Gather):
            self._note_unruled_race()
        if isinstance(event, Flip) and self._open:
            self._open.flips_since += 1
        if latest and not latest.is_closed:
            ends = latest.happened + latest.table.setup.house.slap_seconds
            latest.is_closed = isinstance(event, Flip | Gather) or event.t > ends
            if not latest.is_closed:  # such as a hand that landed after the winner's
                latest.evidence.append(event)
                if isinstance(event, Slap) and latest.kind != SUGGESTION:
                    self._claimed.append(event)
        self._slap_line = number if isinstance(event, Slap) else self._slap_line
        self._pile.append(event)

    def _rule(self, number: int, ruling: Any) -> None:
        draft = self._answered_by(ruling)
        if draft:
            draft.sequel.append(ruling)
        else:
            draft = self._draft(_kind(ruling), ruling, number)
        if isinstance(ruling, TakesPile | Wins):
            draft.stands = ruling.player
            if draft.kind == SUGGESTION:
                self._pile, self._open = [], draft

    def _hear(self, verdict: Verdict) -> None:
        if call := call_meant(_finished(self._drafts), verdict):
            draft = self._judged = self._drafts[call.number - 1]
            self._replaced_by_it = draft.stands if draft is self._latest_standing() else None
            if verdict.takes_back:
                draft.as_played = None
            elif draft.as_played is None and all(each is not draft for each, _ in self._fallen):
                draft.as_played = call
            draft.sequel.append(verdict)
            draft.stands = verdict.loser or verdict.winner

    def _latest_standing(self) -> _Draft | None:
        """The one that `undo` would take back."""
        return next((draft for draft in reversed(self._drafts) if draft.stands), None)

    def _answered_by(self, ruling: Any) -> _Draft | None:
        if isinstance(ruling, Unsure | Suggestion):
            return None
        if self._judged and (draft := self._risen(ruling)):
            return draft
        if self._judged and ruling.player == self._judged.stands:
            judged, self._judged = self._judged, None
            return judged
        if isinstance(self._cause, Confirm) and isinstance(ruling, TakesPile):
            asked = (each for each in reversed(self._drafts) if each.kind == SUGGESTION)
            if (draft := next(asked, None)) and draft.ruling.reason == ruling.reason:
                return draft
        draft = self._open
        if draft is None or draft.stands is not None or draft.flips_since > 1:
            return None
        is_about_a_race = isinstance(ruling, Wins) or ruling.reason in RACE_REASONS
        is_late_for_it = is_about_a_race and draft.kind != SUGGESTION and not self._fresh_slaps()
        return draft if _is_tables(ruling) or is_late_for_it else None

    def _risen(self, ruling: Any) -> _Draft | None:
        """The call that had fallen by a verdict, if this is its ruling again."""
        for place, (draft, cancelled) in reversed(list(enumerate(self._fallen))):
            if (cancelled.ruling, cancelled.player) == (ruling.type, ruling.player):
                del self._fallen[place]
                return None if draft.stands else draft
        return None

    def _cancel(self, cancelled: Cancelled) -> None:
        if cancelled.ruling not in (TakesPile.type, Wins.type):
            asked = (d for d in reversed(self._drafts) if d.ruling)
            if draft := next((d for d in asked if d.ruling.type == cancelled.ruling), None):
                draft.sequel.append(cancelled)
            self._open = None
            return
        if self._judged and cancelled.player == self._replaced_by_it:
            self._judged.sequel.append(cancelled)
            return
        if not (draft := self._latest_standing()):
            return
        draft.sequel.append(cancelled)
        if self._judged and draft is not self._judged:
            self._fallen.append((draft, cancelled))
        is_at_once = draft is self._open and not draft.flips_since
        again = draft.replaced if cancelled.reason == "undo" and is_at_once else None
        draft.replaced = draft.stands if isinstance(self._cause, GivePile) else None
        draft.stands, draft.flips_since, self._open = again, 0, draft

    def _note_unruled_race(self) -> None:
        if len({slap.player for slap in self._fresh_slaps()}) > 1:
            self._draft(RACE, None, self._slap_line)

    def _fresh_slaps(self) -> list[Slap]:
        """The latest race's, unless a call has them already."""
        slaps = [e for e in self._pile if isinstance(e, Slap) and e not in self._claimed]
        earliest = max((slap.t for slap in slaps), default=0) - self._table.setup.house.slap_seconds
        return sorted((slap for slap in slaps if slap.t >= earliest), key=lambda slap: slap.t)

    def _draft(self, kind: str, ruling: Any, line: int) -> _Draft:
        culprit = _culprit(ruling, self._pile, self._table) if ruling else None
        happened = (culprit or ruling or self._pile[-1]).t
        since = self._start_of(kind, happened)
        evidence = [e for e in self._pile if e.t >= since and e not in self._claimed]
        if kind in (RACE, TABLE) and self._fresh_slaps():
            # The card before is no part of it, however quickly they came.
            evidence = [e for e in evidence if not _flips_before(e, since + PAIRING_SECONDS)]
        draft = _Draft(kind, ruling, line, self._table, self._senses, happened, evidence)
        self._drafts.append(draft)
        self._open = draft
        if kind != SUGGESTION:
            self._pile, self._claimed = [], []
        elif ruling.reason == "false_slap":
            self._claimed += [e for e in evidence if isinstance(e, Slap)]
        return draft

    def _start_of(self, kind: str, happened: float) -> float:
        """Early enough for the word of the card that the call is about."""
        flips = [each.t for each in self._pile if isinstance(each, Flip)]
        slaps = self._fresh_slaps()
        if slaps and kind in (RACE, TABLE):
            middle = slaps[(len(slaps) - 1) // 2].t
            card = max((t for t in flips if t <= middle + EARLY_SLAP_SECONDS), default=slaps[0].t)
            is_its_card = middle - card <= self._table.setup.house.slap_seconds
            return (card if is_its_card else slaps[0].t) - PAIRING_SECONDS
        return happened - _BEFORE_A_FOUL_S


def _flips_before(event: Any, t: float) -> bool:
    return isinstance(event, Flip) and round(event.t - t, 6) < 0


def _name_covered_card(events: list[Any], read: Flip) -> None:
    flips = [place for place, event in enumerate(events) if isinstance(event, Flip)]
    if flips and (flip := events[flips[-1]]).card is None and read.t - flip.t < PAIRING_SECONDS:
        events[flips[-1]] = replace(flip, card=read.card, player=flip.player or read.player)


def _is_tables(ruling: Any) -> bool:
    return isinstance(ruling, TakesPile) and ruling.reason == TABLE


def _kind(ruling: Any) -> str:
    if isinstance(ruling, Suggestion):
        return SUGGESTION
    if isinstance(ruling, Unsure | Wins) or ruling.reason in RACE_REASONS:
        return RACE
    return TABLE if _is_tables(ruling) else FOUL


def _is_race(draft: _Draft) -> bool:
    """Hands that all came down have raced, whatever the referee made of the card."""
    hands = len({event.player for event in draft.evidence if isinstance(event, Slap)})
    crowd = min(len(draft.table.setup.players), _HANDS_OF_A_CROWD)
    return hands >= {RACE: 0, TABLE: 2, FOUL: crowd}.get(draft.kind, hands + 1)


def _culprit(ruling: Any, events: list[Any], table: TacoCatTable) -> Any:
    """The observation that a foul rests on, or else the latest turn."""
    reason, player = getattr(ruling, "reason", ""), getattr(ruling, "player", None)
    events = [event for event in events if event.t <= ruling.t]
    if reason == "wrong_word":
        found = _words_out_of_order([e for e in events if isinstance(e, Word)], table)
    else:
        kind = _CULPRITS.get(reason, Flip)
        is_anyones = reason not in (*_CULPRITS, "out_of_turn", "no_word")
        found = [e for e in events if isinstance(e, kind)]
        found = [e for e in found if is_anyones or getattr(e, "player", None) in (player, None)]
    turns = [event for event in events if isinstance(event, Flip | Word)]
    return max(found or turns, key=lambda event: event.t, default=None)


def _words_out_of_order(words: list[Word], table: TacoCatTable) -> list[Any]:
    """The next player may go on from the wrong word or from the right one, and is not to blame."""
    edition = table.setup.edition
    places = [-2, -1, *(edition.place_of(word.word) for word in words)]

    def follows(place: int | None, earlier: int | None, turns: int) -> bool:
        return earlier is not None and place == (earlier + turns) % len(edition.chant)

    return [
        word
        for word, older, old, place in zip(words, places, places[1:], places[2:], strict=False)
        if not follows(place, old, 1) and not follows(place, older, 2)
    ]
