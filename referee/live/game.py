"""One live game: the same pipeline as for a file, fed by devices and answered by the table."""

import threading
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from itertools import repeat

from engine.events import Audition, Command, GivePile, Pause, Resume, Undo
from engine.tacocat import State
from referee.devices.clock import now
from referee.devices.feed import Feed, Item
from referee.devices.rig import Rig
from referee.games.slapping.photo_finish import PhotoFinish
from referee.games.slapping.race_buffer import weigh_races
from referee.games.tacocat import detectors
from referee.games.tacocat.live.board import Board
from referee.games.tacocat.live.snapshots import Snapshots
from referee.live.inbox import Inbox
from referee.live.pace import Pace, Strain
from referee.live.pauses import Pauses
from referee.live.recorder import LiveRecorder
from referee.live.session import Outlets
from referee.media.file import SoundBlock, arrival
from referee.perception.perceiver import Perceiver
from referee.perception.prefetch import prefetched
from referee.perception.report import Report
from referee.pipeline.judging import Line, Standing, as_json
from referee.pipeline.resuming import StartingPoint
from vision.frame import Frame

_WAITING_BYTES = 200_000_000  # 2.4 s of 720p: reading one card can take a second on a slow laptop
_PRESSED_SHARE = 0.15
_STAMP_S = 0.001  # the step of a recording's clock
_PULSE_S = 0.1
_IN_TRANSIT_S = 0.3  # from a device to the inbox, at most
_RESTS_AFTER_S = 20.0  # of a pause or a win, nothing more is watched or recorded


class _Stop(Enum):
    FOR_GOOD = auto()
    FOR_NOW = auto()


_Entry = Item | Command | _Stop


class LiveGame:
    """Making one loads the models. Read `board` and `state` together only under `lock`."""

    def __init__(self, outset: StartingPoint, rig: Rig, outlets: Outlets) -> None:
        table, self._outset, self._umpire = outset.table, outset, outset.umpire
        self._rig, self._outlets = rig, outlets
        watcher = detectors.watcher(table, outlets.warn) if rig.cameras else None
        ear = detectors.ear(table, outlets.warn) if rig.microphone else None
        self._perceiver = Perceiver(table, watcher, ear, outset.t)
        self._tracks = rig.tracks
        self._places = {feed: place for place, feed in enumerate(rig.cameras)}
        self._judged = {
            feed for feed, place in self._places.items() if watcher and watcher.uses(place)
        }
        self._judged |= {*rig.cameras[:1], *filter(None, [rig.microphone])}
        self._inbox: Inbox[_Entry] = Inbox(_WAITING_BYTES)
        self._has_files = any(feed.is_file for feed in self._tracks)
        # A file waits for a slow computer, so no frame or sound of it need be given up.
        self.pace = Pace(Strain.SPARING if self._has_files else Strain.DEAF, outlets.warn)
        self._snapshots = Snapshots()
        self._thread = threading.Thread(target=self._run, name="game", daemon=True)
        self._zero, self._active_at, self._thinned = 0.0, outset.t, 0
        self.lock = threading.RLock()
        self.board = Board(table.setup.edition.specials, self._snapshots.just_after)
        self.pauses = Pauses(rig.feeds)
        self.recorder: LiveRecorder | None = None
        self.is_over = False
        self.failure: BaseException | None = None

    @property
    def state(self) -> State:
        return self._umpire.state

    @property
    def standing(self) -> Standing:
        return self._umpire.standing

    @property
    def has_winner(self) -> bool:
        return self.state.winner is not None

    @property
    def is_behind(self) -> bool:
        return self.pace.strain >= Strain.SPARING

    @property
    def skipped_frames(self) -> int:
        """That were not judged."""
        return self._inbox.skipped + self._thinned

    @property
    def is_pressed(self) -> bool:
        return self.is_behind or self._inbox.fullness > _PRESSED_SHARE

    @property
    def is_resting(self) -> bool:
        return self._perceiver.now - self._active_at > _RESTS_AFTER_S

    def begin(self, recorder: LiveRecorder | None, heard_right: tuple[str, ...] = ()) -> None:
        """The chant fouls of all but those `heard_right` already begin as suggestions."""
        self.recorder = recorder
        for line in self._outset.past:
            self.board.add(line)
        self._publish(self._outset.unlogged)
        if self._rig.microphone and self.state.trust is None:
            self.obey(Audition(0.0, heard_right))
        self._rig.stop_files()
        self._zero = now() - self._outset.t
        self._rig.listener = self._receive
        self._thread.start()
        self._rig.play_files(self._zero, self._outset.t, lambda: self._inbox.put(_Stop.FOR_GOOD))

    def obey(self, command: Command) -> None:
        """At once. Its own `t` is not read."""
        with self.lock:
            if not self.is_over:
                self._publish(self._umpire.obey(command))

    def queue(self, command: Command) -> None:
        """After all that has happened until now. Its own `t` is not read."""
        self._inbox.put(command)

    def overrule(self, player: str) -> None:
        """Give them the pile of the latest call, even if play has gone on since."""
        with self.lock:
            if not self.state.is_between_piles:
                self.obey(Undo(0.0))
            self.obey(GivePile(0.0, player))

    def end(self, may_resume: bool = False) -> None:
        """Returns once the recording is complete."""
        self._inbox.put(_Stop.FOR_NOW if may_resume else _Stop.FOR_GOOD)
        self._thread.join()
        self._rig.stop_files()
        self._rig.listener = None

    def _receive(self, feed: Feed, item: Item) -> None:
        item = replace(item, t=item.t - self._zero)
        if item.t < self._outset.t or feed.fault or feed not in self._tracks:
            return
        if isinstance(item, Frame) and not self.pace.keeps(self._tracks[feed], item.t, feed.fps):
            self._thinned += 1
            return
        if self.recorder and not self.is_resting and item.t > self._outset.recorded_to + _STAMP_S:
            self.recorder.add(self._tracks[feed], item, feed.is_file)
        if feed in self._judged and isinstance(item, Frame):
            frame = replace(item, camera=self._places[feed])
            self._inbox.put(frame, frame.image.nbytes, feed.is_file)
        elif feed in self._judged and self.pace.strain < Strain.DEAF:
            self._inbox.put(item, 0, feed.is_file)

    def _run(self) -> None:
        try:
            for report in weigh_races(self._reports(), PhotoFinish()):
                with self.lock:
                    self._publish(self._umpire.take(report))
            with self.lock:
                self._publish([self._umpire.standing])
        except BaseException as error:  # raised again on the main thread
            self.failure = error
        finally:
            self._inbox.shut()
            with self.lock:
                if self.recorder:
                    self.recorder.close()
                self.is_over = True

    def _reports(self) -> Iterator[Report]:
        perceiver, microphone, is_paused = self._perceiver, self._rig.microphone, False
        yield perceiver.open(expects_sound=microphone is not None and not microphone.fault)
        entries = map(self._inbox.take, repeat(_PULSE_S))
        for entry in prefetched(entries, self._prefetch, perceiver.send_ahead):
            if isinstance(entry, _Stop):
                break
            if not self.pauses.is_on and self.state.winner is None:
                self._active_at = perceiver.now
            if isinstance(entry, Command):
                yield perceiver.pass_on(replace(entry, t=perceiver.now))
            elif entry is not None:
                yield self._perceive(entry)
            elif not self._has_files:  # a file that is slow has not stalled
                yield perceiver.wait(now() - self._zero - _IN_TRANSIT_S)
            if self.pauses.is_on != is_paused:
                is_paused = not is_paused
                yield perceiver.pass_on((Pause if is_paused else Resume)(perceiver.now))
        yield perceiver.close(perceiver.now) if entry is _Stop.FOR_GOOD else perceiver.break_off()

    def _prefetch(self, entry: _Entry | None) -> _Entry | None:
        """A backlog is worked off on all cores. Nothing is begun that a rest could overtake."""
        if self._inbox.is_empty or not isinstance(entry, Frame | SoundBlock):
            return None
        is_active = arrival(entry) - self._active_at < _RESTS_AFTER_S
        return self._perceiver.prefetch(entry) if is_active else None

    def _perceive(self, item: Item) -> Report:
        t, unrecorded = now() - self._zero, self.recorder.skipped_frames if self.recorder else 0
        self.pace.note(t, t - arrival(item), self._inbox.skipped + unrecorded)
        if self.is_resting:
            return self._perceiver.wait(arrival(item))
        if isinstance(item, Frame) and not item.camera:
            self._snapshots.add(item)
        return self._perceiver.take(item)

    def _publish(self, lines: list[Line]) -> None:
        for line in lines:
            if self.recorder:
                self.recorder.write(as_json(line))
            self.board.add(line)
            self._outlets.tell(line)
