"""Perceives Taboo, and keeps a damaged stretch of a file from costing the speaker a card."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from engine.taboo.events import GUESSED, OTHER, Said, Shown, StartTurn
from engine.taboo.game import step
from engine.taboo.state import TabooState
from referee.errors import Warn
from referee.games.taboo.detectors import SpeakerEar, SpeakerWatcher
from referee.games.taboo.table import TabooTable
from referee.media.losses import PICTURE, SOUND, Loss, doubted
from referee.perception.perceiver import Inputs, Perceiver
from referee.perception.report import Report

_IDLE_END_S = 6.0  # A silence that takes less of a turn's end or beginning is part of the interval.


class TabooPerceiver(Perceiver):
    """During damage the table may have gone on to another card, whose words the speaker may say.

    So after it a slip is only suggested, until a guess or the camera shows the card in play.
    """

    # Taking a stall for a loss would cut a word in two, end a turn's wait for its last guess, and
    # have a card read again.
    _lost_after_s = math.inf

    def __init__(
        self, table: TabooTable, inputs: Inputs, state: Callable[[], TabooState], warn: Warn
    ) -> None:
        self._setup, self._state = table.setup, state
        self._turn_starts = [each.t for each in inputs.commands if isinstance(each, StartTurn)]
        self._doubts_since: float | None = None
        # With no rules, it is as if the first turn never ended.
        self._endless_turn = step(state(), StartTurn(0.0))[0] if inputs.sees_all else None
        if table.setup.printed and not inputs.cameras and not inputs.is_live:
            warn("The cards are printed, but there is no picture to read them from.")
        ear = SpeakerEar(table, self._in_play, warn) if inputs.microphones else None
        self._watcher = SpeakerWatcher(table, self._in_play) if inputs.cameras else None
        super().__init__(self._watcher, ear, inputs.start, inputs.microphones, inputs.commands)

    def uses(self, camera: int) -> bool:
        return self._watcher is not None and self._watcher.uses(camera)

    def minds(self, silence: Loss) -> bool:
        seconds = self._setup.house.turn_seconds
        taken = (min(silence.until, t + seconds) - max(silence.t, t) for t in self._turn_starts)
        return max(taken, default=0.0) >= min(_IDLE_END_S, silence.until - silence.t)

    def miss(self, loss: Loss) -> Report:
        shows_cards = loss.sense == SOUND or (self._setup.printed and not loss.camera)
        is_missed = loss.damaged and shows_cards and not self._is_heard_anyway(loss)
        if is_missed and self._endless_turn is None:
            self._doubts_since = loss.t
        if loss.sense == PICTURE and loss.camera and self._watcher:
            self._watcher.finish()
        return super().miss(loss)

    def report(self, events: Sequence[Any]) -> Report:
        shown = [event for event in events if isinstance(event, Shown)]
        if self._endless_turn and shown:
            self._endless_turn = step(self._endless_turn, replace(shown[-1], t=0.0))[0]
        if self._doubts_since is not None and (shown or self._has_guessed(self._doubts_since)):
            self._doubts_since = None
        if self._doubts_since is not None:  # A noise, like a mime, is a slip on any card.
            events = [doubted(event) if _may_be_clue(event) else event for event in events]
        return super().report([doubted(e) if self._may_be_cut(e) else e for e in events])

    def _may_be_cut(self, event: object) -> bool:
        return isinstance(event, Said) and self.own_voice.may_have_cut(event.t)

    def _in_play(self) -> TabooState:
        return self._endless_turn or self._state()

    def _has_guessed(self, since: float) -> bool:
        deals = (deal for deal in self._state().deals if deal.decided_at > since)
        return any(deal.outcome == GUESSED and not deal.by_the_table for deal in deals)


def _may_be_clue(event: object) -> bool:
    return isinstance(event, Said) and event.voice != OTHER
