"""This module is the detector for the camera that sees the pile."""

import math
from collections.abc import Mapping

from engine.events import Gather, Observation
from vision.batch_worker import BatchWorker
from vision.cards.reader import CardReader
from vision.frame import Box, Camera, Frame
from vision.table.flips.pile_history import PileHistory, PileView
from vision.table.flips.reader import FlipReader
from vision.table.frame_preparation import FramePreparer
from vision.table.opening import OpeningCheck
from vision.table.slaps import thresholds as tuned
from vision.table.slaps.flinches import STARTS_BEFORE_S
from vision.table.slaps.hand_watcher import HandWatcher
from vision.table.spotting.flippers import Flippers
from vision.table.spotting.moves import Kind, Move
from vision.table.spotting.seats import Seats
from vision.table.view.layout import Layout, PilePlace


class TableWatcher:
    """It reports flips, slaps, flinches and gatherings, and starts afresh at a new frame size.

    Nothing earlier than `settled` is still to be reported. The slaps of a race come together. See
    `SlapSorter` for `slow_races`. It says whether a film that `may_be_underway` is.
    """

    def __init__(
        self,
        camera: Camera,
        pile: Box,
        reader: CardReader,
        slow_races: Mapping[str, float] | None = None,
        may_be_underway: bool = False,
    ) -> None:
        self._camera, self._pile, self._reader = camera, pile, reader
        self._slow_races, self._may_be_underway = slow_races or {}, may_be_underway
        self._size: tuple[int, ...] = ()
        self._run: _UnbrokenRun | None = None
        self.settled = 0.0

    def prefetch(self, frame: Frame) -> bool:
        """Begin on a frame whose turn is to come, unless it would start afresh with that one.

        `process` then needs nothing more of its picture.
        """
        if self._run is None or frame.image.shape != self._size:
            return False
        self._run.prefetch(frame)
        return True

    @property
    def pile_place(self) -> PilePlace | None:
        """It follows a pile that creeps."""
        return self._run.pile_place if self._run else None

    def send_ahead(self) -> None:
        if self._run:
            self._run.worker.send()

    def process(self, frame: Frame) -> list[Observation]:
        if self._run is None or (frame.image.shape != self._size and not self._run.worker.is_ahead):
            events = self.finish()
            self._size = frame.image.shape
            layout = Layout(self._camera, self._pile, self._size[1], self._size[0])
            reader = self._reader if self._camera.reads_cards else None
            opening = OpeningCheck(frame.t, reader) if self._may_be_underway else None
            self._run = _UnbrokenRun(layout, reader, self._slow_races, frame, opening)
            self._may_be_underway = False
            return events
        events = self._run.process(frame)
        self.settled = max(self.settled, self._run.settled)
        return events

    def rearrange(self, camera: Camera) -> list[Observation]:
        """The seats or the pile have moved. Returns what was still held back."""
        self._camera, self._pile = camera, camera.pile or self._pile
        return self.finish()

    def finish(self) -> list[Observation]:
        """The picture has ended or broken off: return what was still held back."""
        run, self._run = self._run, None
        return run.finish() if run else []


class _UnbrokenRun:
    """It follows one unbroken run of frames of one size."""

    def __init__(
        self,
        layout: Layout,
        reader: CardReader | None,
        slow_races: Mapping[str, float],
        first: Frame,
        opening: OpeningCheck | None,
    ) -> None:
        self._preparer, self._opening = FramePreparer(layout, first), opening
        self.worker = BatchWorker(self._preparer.spot)
        self._layout, self._seats = layout, Seats(layout.seats)
        self.pile_place = layout.place_at(layout.middle)
        self._history = PileHistory(
            PileView(first.t, *layout.close_up_at(first.image, layout.middle))
        )
        self._hands, self._moves = self._preparer.hands.at_first, self._preparer.moves.at_first
        self._flippers = Flippers(self._seats)
        self._flips = FlipReader(reader, self._history, self._flippers)
        self._hand_watcher = HandWatcher(layout, self._seats, slow_races)

    @property
    def settled(self) -> float:
        return min(
            self._opening.earliest if self._opening else math.inf,
            self._flips.earliest,
            self._hand_watcher.earliest,
            self._moves.settled(Kind.GATHER),
            self._moves.settled(Kind.SLAP) - tuned.MOST_CORRECTION_S,
            self._hands.settled(Kind.FLINCH) - STARTS_BEFORE_S,
        )

    def prefetch(self, frame: Frame) -> None:
        self.worker.add(self._preparer.prepare(frame))

    def process(self, frame: Frame) -> list[Observation]:
        overview, step = self.worker.result(lambda: self._preparer.prepare(frame))
        self._hand_watcher.add_frame(frame.t, overview)
        if step is None:
            return []
        look, self._hands, self._moves, light_jumped_at, sighting, middle = step
        self._seats.turn_to(self._layout.seats_from(middle))
        self.pile_place = self._layout.place_at(middle)
        self._history.add(look)
        if sighting:
            self._flips.sighted(sighting)
        self._flippers.add_step(frame.t, overview)
        self._hand_watcher.follow(self._hands.found, light_jumped_at)
        events = self._follow_cards(self._moves.found)
        flips_settled = self._moves.settled(Kind.FLIP)
        events += self._flips.due(flips_settled)
        events += self._opening.process(look) if self._opening else []
        return self._with_hands(events, self._hands.settled(Kind.SLAP), flips_settled)

    def finish(self) -> list[Observation]:
        self._hand_watcher.follow(self._preparer.hands.finish())
        events = self._follow_cards(self._preparer.moves.finish())
        events += self._flips.close(self._history.now)
        return self._with_hands(events, math.inf, math.inf)

    def _with_hands(
        self, events: list[Observation], slaps_settled: float, flips_settled: float
    ) -> list[Observation]:
        slaps = self._hand_watcher.slaps_due(events, slaps_settled)
        self._flippers.raced(slaps)
        if slaps and {slap.player for slap in slaps} == set(self._seats.players):
            self._flips.raced(min(slap.t for slap in slaps))
        flinches = self._hand_watcher.flinches_due(flips_settled)
        return [*events, *self._flips.under_the_race(), *slaps, *flinches]

    def _follow_cards(self, moves: list[Move]) -> list[Observation]:
        events: list[Observation] = []
        for move in moves:
            if move.kind is Kind.FLIP:
                if not self._hand_watcher.takes_for_a_hand(move):
                    self._flips.add(move)
            elif move.kind is Kind.SLAP:
                self._hand_watcher.add_second_opinion(move)
                self._flips.slapped(move)
            elif move.is_clear and not self._flips.rules_out(move):
                events += self._flips.gathered(move)
                events.append(Gather(move.t, self._flippers.gatherer(move)))
        return events
