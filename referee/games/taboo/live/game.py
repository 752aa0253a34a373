"""A live game of Taboo is in play only during a turn, and keeps the sound of each call."""

from collections.abc import Callable

from engine.events import Tick
from engine.lines import as_json
from engine.taboo.state import TabooState
from referee.devices.device_set import DeviceSet
from referee.devices.feed import FeedItem
from referee.games.taboo.live.board import TabooBoard
from referee.live.game import GameOutput, LiveGame
from referee.live.pauses import Pauses
from referee.live.recorder import ON
from referee.media.file import SoundBlock
from referee.pipeline.resuming import StartingPoint

_RESTS_BETWEEN_TURNS_AFTER_S = 120.0
_NOTES_THE_TIME_EVERY_S = 0.5


class LiveTaboo(LiveGame[TabooState]):
    """It stands paused while a call is challenged, and while the loudspeaker `is_replaying` one."""

    board: TabooBoard

    def __init__(
        self,
        start: StartingPoint,
        devices: DeviceSet,
        output: GameOutput,
        is_replaying: Callable[[], bool],
    ) -> None:
        super().__init__(start, devices, output)
        self.board, self.is_replaying = TabooBoard(self.umpire.ledger), is_replaying
        card_reader = devices.cameras[:1] if self.state.setup.printed else []
        self.pauses = Pauses([*card_reader, *self._microphones])
        self.pauses.is_asked, self._is_paused = self.state.turn is not None, self.state.paused
        self.chosen_speaker: str | None = None
        self._time_noted = self.state.t

    def catch_up(self) -> None:
        """With no sound in the recording, only its log can show how far a turn got at a crash."""
        with self._lock:
            super().catch_up()
            recorder, t = self.recorder, self.state.t
            if recorder is None or self._is_closing or not self._is_in_play:
                return
            has_sound = self.state.listens and recorder.films and recorder.state == ON
            if not has_sound and t >= self._time_noted + _NOTES_THE_TIME_EVERY_S:
                self._time_noted = t
                recorder.write(as_json(Tick(t)))

    @property
    def _rests_after_s(self) -> float:
        is_idle = self.state.paused or self.has_winner
        return super()._rests_after_s if is_idle else _RESTS_BETWEEN_TURNS_AFTER_S

    @property
    def _is_in_play(self) -> bool:
        return self.state.turn is not None and not self.state.paused

    @property
    def _should_pause(self) -> bool:
        return (self.pauses.is_on and not self.has_winner) or self.is_disputing

    @property
    def is_disputing(self) -> bool:
        return self.board.challenge is not None or self.is_replaying()

    def _keep(self, item: FeedItem) -> None:
        if isinstance(item, SoundBlock):
            self.board.sounds.add(item)
