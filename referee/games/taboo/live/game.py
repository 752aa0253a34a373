"""One live game of Taboo. Its clock is the table's own, and waits for no device and no word."""

import math
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from engine.events import End, Pause, Resume, Senses
from engine.taboo.events import Command, Observation, StartTurn
from engine.taboo.state import TabooState
from referee.devices.clock import now
from referee.devices.feed import Feed, Item
from referee.devices.rig import Rig
from referee.games.taboo.live.attention import Attention
from referee.games.taboo.live.call_sounds import CallSounds
from referee.games.taboo.live.resuming import Outset
from referee.games.taboo.perceiver import Perceiver
from referee.games.taboo.umpire import Line, Standing, as_json
from referee.live.pauses import Pauses
from referee.live.recorder import LiveRecorder
from referee.live.session import Outlets
from referee.media.file import SoundBlock

_PULSE_S = 0.03
_ASLEEP_S = 10.0  # between two pulses. The clock of Windows runs on while a laptop is shut
# Nothing more is recorded after this long of a pause or a win, or between two turns.
_RESTS_AFTER_S, _RESTS_BETWEEN_TURNS_AFTER_S = 20.0, 120.0
_BEHIND = "This computer cannot keep up, so words are called late. Close other programs."


class LiveGame:
    """Making one loads the models. Read `board` and `state` together only `at_present`.

    It stands paused for as long as the loudspeaker `is_replaying` what the microphone heard.
    """

    def __init__(
        self, outset: Outset, rig: Rig, outlets: Outlets, is_replaying: Callable[[], bool]
    ) -> None:
        table, self._umpire, self._unlogged = outset.table, outset.umpire, outset.unlogged
        self._rig, self._outlets, self.is_replaying = rig, outlets, is_replaying
        self._tracks, self._cameras, self._microphone = rig.tracks, rig.cameras, rig.microphone
        perceiver = Perceiver(table, rig.microphone is not None, bool(rig.cameras), outlets.warn)
        self._attention = Attention(perceiver, len(rig.cameras), lambda: self.state, self._observe)
        self._lock, self._stopping = threading.RLock(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="game", daemon=True)
        self._first_t = self._active_at = self.state.t
        self._zero, self._last_t, self._may_resume = 0.0, math.inf, False
        self._is_closed, self._caught_up_at = False, math.inf
        self._senses: Senses | None = None
        self.board, self.tape = outset.board, CallSounds()
        card_reader = rig.cameras[:1] if table.setup.printed else []
        self.pauses = Pauses([*card_reader, *filter(None, [rig.microphone])])
        self.pauses.is_asked = self.state.turn is not None
        self.chosen_speaker: str | None = None
        self.recorder: LiveRecorder | None = None
        self.is_over = False
        self.failure: BaseException | None = None

    @property
    def state(self) -> TabooState:
        return self._umpire.state

    @property
    def standing(self) -> Standing:
        return self._umpire.standing

    @property
    def has_winner(self) -> bool:
        return self.state.winner is not None

    @property
    def is_behind(self) -> bool:
        return self._attention.is_behind

    @property
    def is_pressed(self) -> bool:
        return self.is_behind

    @property
    def is_resting(self) -> bool:
        state = self.state
        is_idle = state.paused or state.winner is not None
        patience = _RESTS_AFTER_S if is_idle else _RESTS_BETWEEN_TURNS_AFTER_S
        return state.t - self._active_at > patience

    def begin(self, recorder: LiveRecorder | None, starts_turn: bool = False) -> None:
        self.recorder = recorder
        self._rig.stop_files()
        self._publish(self._unlogged)
        self._follow_devices()
        if starts_turn:
            self._publish(self._umpire.take(StartTurn(self._first_t)))
        self._zero = now() - self._first_t
        self._rig.listener = self._receive
        self._attention.start()
        self._thread.start()
        self._rig.play_files(self._zero, self._first_t, self._stop)

    @contextmanager
    def at_present(self) -> Iterator[TabooState]:
        """The clock has run to now, and nothing else happens until the block ends."""
        with self._lock:
            self.catch_up()
            yield self.state

    def catch_up(self) -> None:
        """With the clock, the pauses and the devices."""
        with self._lock:
            if not self._is_closed:
                self._pause_if_slept()
                self._publish(self._umpire.run_to(min(now() - self._zero, self._last_t)))
                self._follow_devices()

    def obey(self, command: Command) -> None:
        """At once. Its own `t` is not read."""
        with self.at_present() as state:
            if not self._is_closed:
                self._publish(self._umpire.take(replace(command, t=state.t)))

    def end(self, may_resume: bool = False) -> None:
        """Returns once the recording is complete."""
        self._stop(may_resume)
        self._thread.join()
        self._rig.stop_files()
        self._rig.listener = None

    def _stop(self, may_resume: bool = False) -> None:
        """The clock stands still from here, while the last words are made out."""
        with self._lock:
            if not self._stopping.is_set():
                self._last_t, self._may_resume = now() - self._zero, may_resume
                self._stopping.set()

    def _receive(self, feed: Feed, item: Item) -> None:
        item = replace(item, t=item.t - self._zero)
        if not self._first_t <= item.t <= self._last_t or feed.fault or feed not in self._tracks:
            return
        if isinstance(item, SoundBlock):
            self._attention.add(item)
            self.tape.add(item)
        else:
            self._attention.add(replace(item, camera=self._cameras.index(feed)))
        if self.recorder and not self.is_resting:
            self.recorder.add(self._tracks[feed], item, waits=False)

    def _observe(self, observations: Sequence[Observation]) -> None:
        if observations:
            with self.at_present():
                for observation in observations:
                    self._publish(self._umpire.take(observation))

    def _run(self) -> None:
        has_warned = False
        try:
            while not self._stopping.wait(_PULSE_S) and not self._attention.failure:
                with self.at_present() as state:
                    if state.turn and not state.paused:
                        self._active_at = state.t
                if self.is_behind and not has_warned:
                    has_warned = True
                    self._outlets.warn(_BEHIND)
            self._attention.stop()
            if self._attention.failure:
                raise self._attention.failure
            self._close_log()
        except BaseException as error:  # raised again on the main thread
            self.failure = error
        finally:
            with self._lock:
                self._is_closed = True
            if self.recorder:
                self.recorder.close()
            self.is_over = True

    def _close_log(self) -> None:
        """A turn that is to be resumed keeps the time that it has left."""
        self.pauses.is_asked |= self._may_resume and self.state.turn is not None
        with self.at_present() as state:
            if not self._may_resume:
                self._publish(self._umpire.take(End(state.t)))
            self._publish([self._umpire.standing])
            self._is_closed = True

    def _pause_if_slept(self) -> None:
        """A turn keeps the time that it had left."""
        before, self._caught_up_at = self._caught_up_at, now()
        has_slept = self._caught_up_at - before > _ASLEEP_S and not self._stopping.is_set()
        if has_slept and self.state.turn and not self.state.paused:
            self.pauses.is_asked = True
            self._follow_devices()

    def _follow_devices(self) -> None:
        t, microphone = self.state.t, self._microphone
        sees = any(camera.fault is None for camera in self._cameras)
        senses = Senses(0.0, sees, microphone is not None and microphone.fault is None)
        if senses != self._senses:
            self._senses = senses
            self._publish(self._umpire.take(replace(senses, t=t)))
        is_paused = (self.pauses.is_on and not self.has_winner) or self.is_replaying()
        if is_paused != self.state.paused:
            self._publish(self._umpire.take(Pause(t) if is_paused else Resume(t)))

    def _publish(self, lines: list[Line]) -> None:
        for call in self.board.add(lines, self.state):
            if call.span:
                self.tape.keep(call.span)
        for line in lines:
            if self.recorder:
                self.recorder.write(as_json(line))
            self._outlets.tell(line)
