"""This module turns the moves that the networks spot into slaps and flinches."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.events import Flinch, Flip, Gather, Observation, Slap
from vision.frame import Image
from vision.table.slaps import thresholds as tuned
from vision.table.slaps.flinches import FlinchSorter
from vision.table.slaps.sorter import SlapSorter
from vision.table.slaps.stopwatch import Stopwatch
from vision.table.spotting.moves import FLINCH_DRAWN_AFTER_S, Kind, Move
from vision.table.spotting.seats import Seats
from vision.table.view.layout import Layout


class HandWatcher:
    """It serves one unbroken run of frames. See `SlapSorter` for `slow_races`."""

    def __init__(self, layout: Layout, seats: Seats, slow_races: Mapping[str, float]) -> None:
        self._stopwatch = Stopwatch(layout)
        self._slaps, self._flinches = SlapSorter(seats, slow_races), FlinchSorter(seats)

    @property
    def earliest(self) -> float:
        return min(self._slaps.earliest, self._flinches.earliest)

    def add_frame(self, t: float, overview: Image) -> None:
        self._stopwatch.add(t, overview)

    def follow(self, moves: Sequence[Move], light_jumped_at: float | None = None) -> None:
        """Take what the quicker network has spotted."""
        if light_jumped_at is not None:
            self._slaps.light_jumped_at = light_jumped_at
        for move in moves:
            if move.kind is Kind.FLINCH:
                self._flinches.add(move)
                stopped = move.t - FLINCH_DRAWN_AFTER_S
                self._reconsider(replace(move, kind=Kind.SLAP, t=stopped), is_flinch=True)
            else:
                self._add_landing(move)

    def add_second_opinion(self, slap: Move) -> None:
        """Take a slap that the slower network has spotted."""
        self._slaps.add_second_opinion(slap)
        self._reconsider(slap, self._flinches.rules_out(slap))

    def takes_for_a_hand(self, flip: Move) -> bool:
        """Take a flip that was spotted, and return whether it was only a slap or a flinch."""
        if self._slaps.rules_out(flip):
            self._reconsider(replace(flip, kind=Kind.SLAP), is_flinch=False)
            return True
        if self._flinches.rules_out(flip):
            return True
        self._flinches.explain(flip)
        return False

    def slaps_due(self, cards: Sequence[Observation], settled: float) -> list[Slap]:
        """`cards` has the newly reported flips and gatherings. See `SlapSorter.due`."""
        for event in cards:
            if isinstance(event, Flip):
                self._slaps.flipped(event)
            elif isinstance(event, Gather):
                self._slaps.gathered()
        return self._slaps.due(settled)

    def flinches_due(self, settled: float) -> list[Flinch]:
        return self._flinches.due(settled)

    def _reconsider(self, move: Move, is_flinch: bool) -> None:
        """Time a slap that only the slower network saw, or that was taken for a flip or a flinch.

        The latter stays faint, so that it counts only for a player who is missing from a race.
        """
        faint = replace(move, weight=min(move.weight, tuned.SECOND_CHANCE_WEIGHT), leans=is_flinch)
        is_worth_a_look = move.weight >= tuned.WORTH_A_LOOK_WEIGHT and not move.leans
        if is_worth_a_look and not self._slaps.knows(faint):
            self._add_landing(faint)

    def _add_landing(self, move: Move) -> None:
        landing = self._stopwatch.time(move)
        self._slaps.add(landing)
        self._flinches.explain(landing)
