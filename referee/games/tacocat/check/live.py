"""A live check is a short live game under the check's rules, while a thread calls out the cues."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from engine.lines import Line, Standing
from engine.tacocat import State
from referee.devices.clock import now
from referee.devices.device_set import DeviceSet
from referee.devices.feed import FeedItem
from referee.errors import Warn
from referee.game import AnyGame
from referee.games.tacocat.check import cues
from referee.games.tacocat.check.gauge import Gauge
from referee.games.tacocat.check.result import result_of
from referee.live.board import Board
from referee.live.game import GameOutput, LiveGame
from referee.live.recorder import LiveRecorder
from referee.pipeline.resuming import StartingPoint

_TONES = {cues.READY: "go", cues.FLIP: "flip", cues.OTHERS: "slap", cues.LAST: "last_slap"}


class LiveCheck(LiveGame[State]):
    """It ends by itself, and then has a `result`. One that is abandoned has none."""

    def __init__(
        self, game: AnyGame, devices: DeviceSet, sound: Callable[[str | None], None], warn: Warn
    ) -> None:
        self._lines: list[Line] = []
        super().__init__(StartingPoint.afresh(game), devices, GameOutput(self._lines.append, warn))
        self.board, self._gauge, self._sound = Board(self.umpire.ledger), Gauge(), sound
        self.rounds = cues.plan(game.table.setup.players)
        self.cue = next(cues.cues_of(self.rounds))
        self.result: dict[str, Any] | None = None
        self._length_s, self._is_abandoned = cues.length_of(self.rounds), False
        self._has_ended = threading.Event()
        self._caller = threading.Thread(target=self._call_out, name="cues", daemon=True)

    @property
    def standing(self) -> Standing:
        """The game's own thread asks for this once, when all has been judged."""
        if self._is_abandoned:
            return super().standing
        self._gauge.skipped_frames = self.skipped_frames
        self.result = result_of(self.rounds, self.umpire.game.table, self._lines, self._gauge)
        return replace(super().standing, figures={**super().standing.figures, "check": self.result})

    @property
    def _should_pause(self) -> bool:
        """The cues go on without a device, and the result says what was lost."""
        return False

    @property
    def _is_in_play(self) -> bool:
        return True

    def begin(self, recorder: LiveRecorder | None, commands: Iterable[Any] = ()) -> None:
        super().begin(recorder, commands)
        self._caller.start()

    def end(self, may_resume: bool = False) -> None:
        self._is_abandoned = not self.is_over
        self._has_ended.set()
        self._caller.join()
        super().end()

    def _call_out(self) -> None:
        for cue in cues.cues_of(self.rounds):
            if self._waits_until(cue.t):
                self.cue = cue
                self._sound(_TONES.get(cue.kind))
        if self._waits_until(self._length_s) and not self._paces_files:
            self._stop()

    def _waits_until(self, t: float) -> bool:
        """Returns False if the check has ended first."""
        return not self._has_ended.wait(max(self._zero + t - now(), 0.0)) and not self.is_over

    def _keep(self, item: FeedItem) -> None:
        self._gauge.add(item)
        if item.t >= self._length_s:  # A film may be judged more slowly than the clock runs.
            self._stop()
