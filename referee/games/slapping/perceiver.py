"""Perceives a slap game: it times each slap by picture and thud, and follows the seats."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any, Protocol

from audio.thresholds.chant import DIN_EVERY_SECONDS
from audio.thuds import Thud, ThudFinder
from engine.events import Din, SetPlayers, Slap, Stall, Underway, Word
from referee.games.slapping.photo_finish import PhotoFinish
from referee.games.slapping.race_buffer import weigh_races
from referee.games.slapping.table import SlapTable
from referee.media.file import SoundBlock
from referee.media.losses import PICTURE, doubted
from referee.perception.detector import Detector
from referee.perception.perceiver import Perceiver, Track
from referee.perception.report import Report
from vision.frame import Camera, Frame
from vision.table.spotting.moves import STEP_S

_PAIRED_S = 0.5  # The card of a word lands within this.
_STALL_S = 0.2  # A slap can go unseen in a longer gap between two frames.
_ENOUGH_PX, _ENOUGH_PILE_PX = 1920, 300  # In the benchmark's 720p games, a pile has about 300.


class Watcher(Detector, Protocol):
    def uses(self, camera: int, /) -> bool: ...

    def rearrange(self, cameras: Sequence[Camera]) -> Sequence[Any]: ...


class Ear(Detector, Protocol):
    def hurry(self) -> None:
        """A race is waiting for its word."""


class SlapPerceiver(Perceiver):
    def __init__(
        self,
        table: SlapTable[Any],
        watcher: Watcher | None,
        ear: Ear | None,
        start: float = 0.0,
        commands: Sequence[Any] = (),
    ) -> None:
        super().__init__(watcher, ear, start, commands=commands)
        self._din_at, self._frame_t, self._is_unbroken = -math.inf, start, False
        self._table, self._watcher, self._ear = table, watcher, ear
        self._thud_finder, self._thuds = ThudFinder(), list[Thud]()
        self._senses = replace(self._senses, gestures=(), unseen=table.unseated if watcher else ())

    def uses(self, camera: int) -> bool:
        return self._watcher is not None and self._watcher.uses(camera)

    def enough_px(self, camera: int) -> float:
        """4K is slow to watch, and only a far pile needs it."""
        left, top, right, bottom = self._table.cameras[camera].pile or (0, 0, 1, 1)
        return max(_ENOUGH_PX, _ENOUGH_PILE_PX / min(right - left, bottom - top))

    def weighed(self, reports: Iterable[Report]) -> Iterable[Report]:
        return weigh_races(reports, PhotoFinish(), self._seated, self.own_voice)

    def pass_on(self, command: Any) -> Report:
        if not isinstance(command, SetPlayers):
            return super().pass_on(command)
        self._table = self._table.rearranged(command)
        if self._watcher is None:
            return super().pass_on(command)
        events = [*self._watcher.rearrange(self._table.cameras), command]
        if (unseen := self._table.unseated) != self._senses.unseen:
            self._senses = replace(self._senses, t=max(command.t, self._senses.t), unseen=unseen)
            events.append(self._senses)
        return self.report(events)

    def report(self, events: Sequence[Any]) -> Report:
        events = [self._as_heard(each) if isinstance(each, Word) else each for each in events]
        thuds, self._thuds = self._thuds, []
        settled = self._thud_finder.settled if self._sound and self._sound.is_live else math.inf
        report = replace(super().report(events), picture_read_to=self._frame_t + STEP_S)
        return replace(report, thuds=thuds, thuds_settled=settled)

    def _process(self, track: Track, item: Frame | SoundBlock, events: list[Any]) -> list[Any]:
        events = super()._process(track, item, events)
        if self._ear and sum(isinstance(event, Slap) for event in events) > 1:
            self._ear.hurry()
        if isinstance(item, SoundBlock):
            self._thuds = self._thud_finder.process(item.t, item.samples)
            events += self._dins_of_own_voice(item)
        else:
            if self._is_unbroken and item.t - self._frame_t > _STALL_S:
                events.append(Stall(self._frame_t, item.t))
            self._frame_t, self._is_unbroken = item.t, True
        return events

    def _after_a_hole(self, block: SoundBlock) -> list[Any]:
        return [Din(block.t)]

    def _dins_of_own_voice(self, block: SoundBlock) -> list[Din]:
        """To the rules, the referee's voice is a din that may have drowned the players' words."""
        if not (stretches := self.own_voice.between(block.t, block.end)):
            return []
        until = stretches[-1][1]
        if until > block.end and block.end < self._din_at + DIN_EVERY_SECONDS:
            return []
        self._din_at = min(until, block.end)
        return [Din(self._din_at)]

    def _regain(self, track: Track) -> list[Any]:
        """After a loss, the rules are told that cards or words may have gone by."""
        (back,) = super()._regain(track)
        self._is_unbroken &= track.sense != PICTURE
        if track.latest_loss is None:
            return [back]
        return [Underway(back.t), back] if track.sense == PICTURE else [back, Din(back.t)]

    def _seated(self) -> Collection[str]:
        return self._table.cameras[0].seats if self._table.cameras else ()

    def _as_heard(self, word: Word) -> Word | Din:
        if self.own_voice.may_have_hidden_the_start(word.t):
            return Din(word.t)
        return doubted(word) if self._is_in_doubt(word) else word

    def _is_in_doubt(self, word: Word) -> bool:
        """A part of it may be lost, or the picture that would show whose turn it was."""
        if self.own_voice.may_have_cut(word.t):
            return True
        unseen, unheard = (
            each.latest_loss if each else None for each in (self._picture, self._sound)
        )
        if unseen and unseen.t - _PAIRED_S <= word.t <= unseen.until:
            return True
        return unheard is not None and unheard.may_have_cut(word.t)
