"""A live game is the same pipeline as for a file, fed by devices and answered by the table."""

import math
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import repeat
from typing import Any, Generic

from engine.codec import TIME_DECIMALS
from engine.events import Pause, Resume, Senses, Speech
from engine.lines import Line, Standing, as_json
from referee.devices.clock import now
from referee.devices.device_set import DeviceSet
from referee.devices.feed import Feed, FeedItem
from referee.errors import Warn
from referee.game import S
from referee.live.background import Background, Found
from referee.live.board import Board
from referee.live.inbox import Inbox
from referee.live.pace import Pace, Strain
from referee.live.pauses import Pauses
from referee.live.recorder import LiveRecorder
from referee.media.file import SoundBlock, arrival
from referee.media.losses import PICTURE
from referee.perception.detector import Detector
from referee.perception.perceiver import Inputs
from referee.perception.prefetch import prefetched
from referee.perception.report import Report
from referee.pipeline.resuming import StartingPoint
from referee.pipeline.umpire import Umpire
from referee.recording.folder import sound_track_name
from referee.tables.microphones import numbered
from referee.tables.table import Table
from vision.frame import Frame

_WAITING_BYTES = 200_000_000  # That is 2.4 s of 720p. A slow laptop takes a second over one card.
_PRESSED_SHARE = 0.15
_STAMP_S = 0.001  # A recording's clock has steps of this length.
_PULSE_S, _OWN_CLOCKS_PULSE_S = 0.1, 0.03
_IN_TRANSIT_S = 0.3  # An item takes at most this long from its device to the inbox.
_RESTS_AFTER_S = 20.0  # After this long of a pause or a win, nothing more is recorded.
_ASLEEP_S = 10.0  # Between two pulses, this means a shut laptop. The clock of Windows runs on.
_BEHIND = "This computer cannot keep up, so words are called late. Close other programs."


@dataclass(frozen=True)
class GameOutput:
    """`tell` takes a line of the game's log. Each is called on any of the game's threads."""

    tell: Callable[[Any], object]
    warn: Warn


class _Ending(Enum):
    FOR_GOOD = auto()
    FOR_NOW = auto()


def _numbered_microphones(devices: DeviceSet, table: Table[Any], warn: Warn) -> dict[Feed, int]:
    """A game that is resumed may find other microphones than it began with."""
    numbers = numbered(devices.microphones, table.microphones)
    for feed in (feed for feed in devices.microphones if feed not in numbers):
        name = feed.choice.name or "the system's"
        warn(f"This game's table has no place for the microphone ({name}), so it is left out.")
    if numbers and len(numbers) < len(table.microphones):
        warn(f"This game has only {len(numbers)} of its {len(table.microphones)} microphones.")
    return numbers


class LiveGame(Generic[S]):
    """Making one loads the models. Read `board` and `state` together only `at_present`.

    If its rules wait for the detectors, those run on its own thread, and it gives up work when they
    fall behind. If not, they run in the background, and its clock is the wall's.
    """

    board: Board

    def __init__(self, start: StartingPoint, devices: DeviceSet, output: GameOutput) -> None:
        self._start, self._devices, self._output = start, devices, output
        self.umpire: Umpire[S] = start.umpire
        self._waits = start.game.waits_for_detectors
        self._places = {feed: place for place, feed in enumerate(devices.cameras)}
        self._microphones = _numbered_microphones(devices, start.game.table, output.warn)
        self._tracks = {feed: f"camera-{place + 1}" for feed, place in self._places.items()}
        self._tracks |= {feed: sound_track_name(n) for feed, n in self._microphones.items()}
        inputs = Inputs(
            self._places.values(), self._microphones.values(), start=start.t, is_live=True
        )
        self._perceiver = start.game.perceiver(inputs, lambda: self.state, output.warn)
        self._judged = {feed for feed, n in self._places.items() if self._perceiver.uses(n)}
        self._judged |= set(devices.cameras[:1] if self._waits else ())
        # A file waits for a slow computer, so no frame or sound of it need be given up.
        self._paces_files = self._waits and any(feed.is_file for feed in self._tracks)
        most = Strain.SPARING if self._paces_files else Strain.DEAF
        self.pace = Pace(most if self._waits else Strain.NONE, output.warn)
        self._inbox, self._backgrounds = Inbox[Any](_WAITING_BYTES), list[Background]()
        self._thread = threading.Thread(target=self._run, name="game", daemon=True)
        self._lock = threading.RLock()
        self._zero, self._last_t, self._caught_up_at = 0.0, math.inf, math.inf
        self._active_at, self._thinned, self._is_paused, self._has_warned = start.t, 0, False, False
        self._senses: Senses | None = None
        self._is_closing = False  # Nothing may be logged after the game's end.
        self.pauses = Pauses(list(self._tracks))
        self.recorder: LiveRecorder | None = None
        self.is_over = False
        self.failure: BaseException | None = None

    @property
    def state(self) -> S:
        return self.umpire.state

    @property
    def standing(self) -> Standing:
        return self.umpire.standing

    @property
    def has_winner(self) -> bool:
        return self.state.winner is not None

    @property
    def has_working_device(self) -> bool:
        return any(feed.fault is None for feed in self._tracks)

    @property
    def is_behind(self) -> bool:
        return self.pace.strain > Strain.NONE or any(each.is_behind for each in self._backgrounds)

    @property
    def skipped_frames(self) -> int:
        return self._inbox.skipped + self._thinned

    @property
    def is_pressed(self) -> bool:
        """It needs all of the processor just now."""
        return self.is_behind or self._inbox.fullness > _PRESSED_SHARE

    @property
    def is_resting(self) -> bool:
        return self._perceiver.now - self._active_at > self._rests_after_s

    @property
    def _rests_after_s(self) -> float:
        return _RESTS_AFTER_S

    @property
    def _is_in_play(self) -> bool:
        return not self.pauses.is_on and not self.has_winner

    @property
    def _should_pause(self) -> bool:
        return self.pauses.is_on

    def begin(self, recorder: LiveRecorder | None, commands: Iterable[Any] = ()) -> None:
        start, microphone, self.recorder = self._start, self._devices.microphone, recorder
        self._devices.stop_files()
        for line in start.past:
            self.board.add(line)
        self._publish(start.unlogged)
        if self._waits:
            expects_sound = microphone is not None and not microphone.fault
            self._publish(self.umpire.take(self._perceiver.open(expects_sound)))
        else:
            self._perceiver.wrap_detectors(self._in_the_background)
            self._publish(self.umpire.run_to(start.t))
            self._follow_devices()
        for command in commands:
            self._publish(self.umpire.obey(command))
        self._zero = now() - start.t
        self._devices.listener = self._receive
        self._thread.start()
        self._devices.play_files(self._zero, start.t, self._stop)

    @contextmanager
    def at_present(self) -> Iterator[S]:
        """Nothing else happens to the game until the block ends."""
        with self._lock:
            self.catch_up()
            yield self.state

    def catch_up(self) -> None:
        """Brings a game that keeps its own clock up to now, and pauses it if it should be."""
        with self._lock:
            if self._waits or self._is_closing:
                return
            before, self._caught_up_at = self._caught_up_at, now()
            has_slept = self._caught_up_at - before > _ASLEEP_S and self._last_t == math.inf
            if has_slept and self._is_in_play:
                self.pauses.is_asked = True  # It keeps the time that it had left.
                self._follow_devices()
            self._publish(self.umpire.run_to(min(now() - self._zero, self._last_t)))
            self._follow_devices()

    def obey(self, command: Any) -> None:
        """It is obeyed at once, whatever its own `t`."""
        with self.at_present():
            if not self._is_closing:
                self._publish(self.umpire.obey(command))

    def queue(self, command: Any) -> None:
        """It is obeyed after all that has been perceived until now, whatever its own `t`."""
        self._inbox.put(command)

    def time_of(self, t: float) -> float:
        """Returns the game's time for a time of the devices' clock."""
        return t - self._zero

    def note_speech(self, since: float, until: float) -> None:
        """Between these times of the devices' clock, the referee's own voice may be heard."""
        times = (round(max(self.time_of(t), self._start.t), TIME_DECIMALS) for t in (since, until))
        with self._lock:
            self._perceiver.own_voice.add(speech := Speech(0.0, *times))
            self.obey(speech)

    def end(self, may_resume: bool = False) -> None:
        """Returns once the recording is complete."""
        self._stop(may_resume)
        self._thread.join()
        self._devices.stop_files()
        self._devices.listener = None

    def _stop(self, may_resume: bool = False) -> None:
        """A clock of its own stands still from here, while the last words are made out."""
        if not self._waits:
            self._last_t = min(self._last_t, now() - self._zero)
        self._inbox.put(_Ending.FOR_NOW if may_resume else _Ending.FOR_GOOD)

    def _in_the_background(self, sense: str, detector: Detector) -> Detector:
        feeds = len(self._judged if sense == PICTURE else self._microphones)
        self._backgrounds.append(Background(detector, sense, feeds, self._inbox.put))
        return self._backgrounds[-1]

    def _receive(self, feed: Feed, item: FeedItem) -> None:
        item, waits = replace(item, t=item.t - self._zero), feed.is_file and self._waits
        if not self._start.t <= item.t <= self._last_t or feed.fault or feed not in self._tracks:
            return
        if isinstance(item, Frame) and not self.pace.keeps(self._tracks[feed], item.t, feed.fps):
            self._thinned += 1
            return
        if self.recorder and not self.is_resting and item.t > self._start.recorded_to + _STAMP_S:
            self.recorder.add(self._tracks[feed], item, waits)
        if isinstance(item, Frame) and feed in self._judged:
            self._inbox.put(replace(item, camera=self._places[feed]), item.image.nbytes, waits)
        elif isinstance(item, SoundBlock) and self.pace.strain < Strain.DEAF:
            self._inbox.put(replace(item, microphone=self._microphones[feed]), 0, waits)

    def _run(self) -> None:
        try:
            for report in self._perceiver.weighed(self._reports()):
                with self.at_present():
                    self._publish(self.umpire.take(report))
            with self._lock:
                self._publish([self.standing])
        except BaseException as error:  # It is raised again on the main thread.
            self.failure = error
        finally:
            self._inbox.shut()
            with self._lock:
                if self.recorder:
                    self.recorder.close()
                self.is_over = self._is_closing = True
            for background in self._backgrounds:
                background.stop()

    def _reports(self) -> Iterator[Report]:
        perceiver, pulse = self._perceiver, _PULSE_S if self._waits else _OWN_CLOCKS_PULSE_S
        entries: Iterable[Any] = map(self._inbox.take, repeat(pulse))
        if self._waits:
            entries = prefetched(entries, self._prefetch, perceiver.send_ahead)
        for entry in entries:
            if isinstance(entry, _Ending):
                break
            if self._is_in_play:
                self._active_at = perceiver.now
            if entry is not None:
                yield self._report_of(entry)
            elif not self._paces_files:  # A file that is slow has not stalled.
                yield perceiver.wait(min(now() - self._zero - _IN_TRANSIT_S, self._last_t))
            if self._waits and self._should_pause != self._is_paused:
                self._is_paused = not self._is_paused
                yield perceiver.pass_on((Pause if self._is_paused else Resume)(perceiver.now))
        if not self._waits:
            self.pauses.is_asked |= entry is _Ending.FOR_NOW and self._is_in_play
            yield perceiver.finish()
            for background in self._backgrounds:
                background.stop()
            last_words = (each for each in self._inbox.take_all(0) if isinstance(each, Found))
            yield from map(self._report_of, last_words)
        with self.at_present():
            self._is_closing = True
        yield perceiver.close(perceiver.now) if entry is _Ending.FOR_GOOD else perceiver.break_off()

    def _prefetch(self, entry: Any) -> Any:
        """A backlog is worked off on all cores. Nothing is begun that a rest could overtake."""
        if self._inbox.is_empty or not isinstance(entry, Frame | SoundBlock):
            return None
        is_active = arrival(entry) - self._active_at < self._rests_after_s
        return self._perceiver.prefetch(entry) if is_active else None

    def _report_of(self, entry: Any) -> Report:
        if isinstance(entry, Found):
            if entry.failure:
                raise entry.failure
            return self._perceiver.report(entry.observations)
        if not isinstance(entry, Frame | SoundBlock):
            return self._perceiver.pass_on(replace(entry, t=self._perceiver.now))
        t, unrecorded = now() - self._zero, self.recorder.skipped_frames if self.recorder else 0
        # A slow network is not a slow computer, and giving up work would not hurry it.
        on_its_way_s = min(feed.delay_s for feed in self._tracks)
        self.pace.note(t, t - arrival(entry) - on_its_way_s, self._inbox.skipped + unrecorded)
        if not self._waits and self.is_behind and not self._has_warned:
            self._has_warned = True
            self._output.warn(_BEHIND)
        if self._waits and self.is_resting:
            return self._perceiver.wait(arrival(entry))
        self._keep(entry)
        return self._perceiver.take(entry)

    def _keep(self, item: FeedItem) -> None:
        """A game may keep some picture or sound, to show with a call."""

    def _follow_devices(self) -> None:
        """A game that keeps its own clock is told at once of a device's fault, and of a pause."""
        working = {feed for feed in self._tracks if feed.fault is None}
        senses = Senses(0.0, bool(working & set(self._places)), bool(working - set(self._places)))
        if senses != self._senses:
            self._senses = senses
            self._publish(self.umpire.obey(senses))
        if self._should_pause != self._is_paused:
            self._is_paused = not self._is_paused
            self._publish(self.umpire.obey((Pause if self._is_paused else Resume)(0.0)))

    def _publish(self, lines: Sequence[Line]) -> None:
        for line in lines:
            if self.recorder:
                self.recorder.write(as_json(line))
            self.board.add(line)
            self._output.tell(line)
