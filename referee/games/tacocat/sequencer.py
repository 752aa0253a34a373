"""Lets the slaps of a race through early, since they are seen sooner than cards and words."""

import math
from typing import Any

from engine.events import Covered, Din, Flip, Gather, Gesture, Slap, Speech, Stall, Watching, Word
from engine.tacocat import State, slaps_wait_for_cards, slaps_wait_for_words
from referee.perception.report import Report
from referee.perception.sequencer import Sequencer

_LeadingUp = Flip | Covered | Word | Din | Stall | Gesture | Watching | Speech

# A word that starts this shortly before a hand lands was too late to move it, and is not awaited.
_REACTION_S = 0.25
_QUICKEST_NEXT_RACE_S = 0.6  # That is half a second for the next card, and a hand on that one.


class RaceSequencer(Sequencer):
    """Slaps wait only for the cards and words that could change what they mean."""

    def __init__(self) -> None:
        super().__init__()
        self._no_card_until = -math.inf  # Slaps until then are surely on the unread top card.
        self._all_down_at = -math.inf

    def take(self, report: Report, state: State) -> Any:
        self._note_a_full_race(state)
        event = super().take(report, state)
        while getattr(event, "player", None) not in (None, *state.setup.players):
            event = super().take(report, state)  # They were seen as they left the table.
        if isinstance(event, Covered):
            self._no_card_until = math.inf
        elif isinstance(event, Flip | Gather):
            is_unread = isinstance(event, Flip) and event.card is None
            self._no_card_until = event.t + _QUICKEST_NEXT_RACE_S if is_unread else -math.inf
        return event

    def _note_a_full_race(self, state: State) -> None:
        """What everybody slaps needs no word. A wrong one cancels the ruling when it is heard."""
        slaps = [event for _, _, event in self._waiting if isinstance(event, Slap)]
        if slaps and {slap.player for slap in slaps}.issuperset(state.setup.players):
            self._all_down_at = max(slap.t for slap in slaps)

    def _is_due(self, event: Any, report: Report, state: State) -> bool:
        """Whatever leads up to a slap also goes as soon as that slap has been heard out."""
        if event.t <= report.settled:
            return True
        heard_to = max(report.sound_settled + _REACTION_S, self._all_down_at)
        if isinstance(event, Slap):
            cards = self._no_card_until if slaps_wait_for_cards(state) else math.inf
            return event.t <= min(cards, heard_to if slaps_wait_for_words(state) else math.inf)
        leads_up = isinstance(event, _LeadingUp)
        return leads_up and any(t <= heard_to and isinstance(e, Slap) for t, _, e in self._waiting)
