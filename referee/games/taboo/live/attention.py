"""Runs the ear and the eyes on threads of their own, so that neither holds up the timer."""

import threading
from collections.abc import Callable, Sequence

from engine.taboo.events import Observation
from engine.taboo.state import TabooState
from referee.devices.feed import Item
from referee.games.taboo.perceiver import Perceiver, focus_of
from referee.live.inbox import Inbox
from referee.media.file import SoundBlock
from vision.frame import Frame

_WAITING_FRAMES = 2  # a camera
_PULSE_S = 0.05
_BEHIND_S, _WAITING_SOUND_S = 2.0, 60.0


class Attention:
    """Sound waits for a busy ear, while busy eyes skip frames. Both report to `observe`."""

    def __init__(
        self,
        perceiver: Perceiver,
        cameras: int,
        state: Callable[[], TabooState],
        observe: Callable[[Sequence[Observation]], None],
    ) -> None:
        self._perceiver, self._state, self._observe = perceiver, state, observe
        self._watched = {camera for camera in range(cameras) if perceiver.uses(camera)}
        self._sound: Inbox[SoundBlock] = Inbox(_WAITING_SOUND_S)
        self._frames: Inbox[Frame] = Inbox(_WAITING_FRAMES * len(self._watched))
        self._is_stopping = False
        self._threads = [
            threading.Thread(target=self._guarded, args=(work,), name=name, daemon=True)
            for name, work in (("ear", self._listen), ("eyes", self._watch))
        ]
        self._was_behind = False
        self.failure: BaseException | None = None

    @property
    def is_behind(self) -> bool:
        return self._was_behind or self._sound.fullness * _WAITING_SOUND_S > _BEHIND_S

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def add(self, item: Item) -> None:
        if isinstance(item, SoundBlock):
            self._sound.put(item, item.end - item.t)
        elif item.camera in self._watched:
            self._frames.put(item, 1)

    def stop(self) -> None:
        """Returns once the last word has been reported."""
        self._is_stopping = True
        for thread in self._threads:
            thread.join()
        self._sound.shut()
        self._frames.shut()

    def _listen(self) -> None:
        is_last = False
        while not is_last:
            is_last = self._is_stopping
            blocks = self._sound.take_all(0 if is_last else _PULSE_S)
            if blocks:
                self._was_behind = blocks[-1].t - blocks[0].t > _BEHIND_S
                self._observe(self._perceiver.hear(blocks, focus_of(self._state())))
        self._observe(self._perceiver.finish())

    def _watch(self) -> None:
        while self._watched and not self._is_stopping:
            if frame := self._frames.take(_PULSE_S):
                self._observe(self._perceiver.see(frame, focus_of(self._state())))

    def _guarded(self, work: Callable[[], None]) -> None:
        try:
            work()
        except BaseException as error:  # raised again on the main thread
            self.failure = error
