"""Points the ear and the cameras at the speaker and the card in play."""

import math
from collections.abc import Callable, Sequence

from audio.dictation.choice import choose_dictation
from audio.dictation.ear import TurnFocus, TurnListener
from audio.lexicon import lexicon_for
from audio.speech import UnsupportedLanguage
from engine.events import Gesture
from engine.house_rules import OFF
from engine.taboo.events import MIME, Observation, Shown
from engine.taboo.setup import GESTURE
from engine.taboo.state import TabooState
from referee.errors import BadInput, Warn
from referee.games.taboo.table import TabooTable
from referee.media.file import SoundBlock
from referee.media.named_sounds import read_named_sounds
from vision.cards.word_cards.card_watch import CardWatch
from vision.frame import Frame
from vision.players.miming.mime_watch import MimeWatch

_LONGEST_VOICE_S = 30.0


def focus_of(state: TabooState) -> TurnFocus | None:
    """Returns None while there is nothing to hear. A turn's last word is heard after its end."""
    if state.is_settled or state.paused:
        return None
    return TurnFocus(len(state.turns), state.turns[-1].speaker, state.deals[-1].card)


class SpeakerEar:
    settled = math.inf  # The rules do not wait for it.

    def __init__(self, table: TabooTable, state: Callable[[], TabooState], warn: Warn) -> None:
        """A player whose voice was not enrolled has it learnt from their turn."""
        players, voices = table.setup.players, {}
        if folder := table.voices:
            voices = read_named_sounds(folder, players, _LONGEST_VOICE_S, warn)
            if not voices:
                example = folder / players[0] / "1.wav"
                warn(f"{folder} holds no player's voice. Save each as {example}.")
        try:
            dictation = choose_dictation(table.language, table.speech, warn)
        except UnsupportedLanguage as error:
            raise BadInput(table.path, str(error)) from None
        self._ear = TurnListener(dictation, lexicon_for(table.language), voices, table.microphones)
        self._state = state

    def process(self, block: SoundBlock) -> Sequence[Observation]:
        return self.process_all([block])

    def process_all(self, blocks: Sequence[SoundBlock]) -> Sequence[Observation]:
        """It thinks at most once, however much it is given."""
        for block in blocks:
            self._ear.add(block.t, block.samples, block.microphone)
        return self._ear.listen(focus_of(self._state()))

    def finish(self) -> Sequence[Observation]:
        return self._ear.finish()


class SpeakerWatcher:
    """It reads printed cards from the first camera, and looks for mimes on the speaker's."""

    settled = math.inf

    def __init__(self, table: TabooTable, state: Callable[[], TabooState]) -> None:
        self._table, self._state = table, state
        self._cards = CardWatch() if table.setup.printed else None
        self._looks_for_mimes = table.setup.house.calls[GESTURE] != OFF
        self._mimes: tuple[int, MimeWatch] | None = None

    def uses(self, camera: int) -> bool:
        watched = {self._camera_on(player) for player in self._table.setup.players}
        reads_cards = self._cards is not None and camera == 0
        return reads_cards or (self._looks_for_mimes and camera in watched)

    def process(self, frame: Frame) -> Sequence[Observation]:
        seen: list[Observation] = []
        if self._cards and frame.camera == 0 and (card := self._cards.see(frame)):
            seen.append(Shown(frame.t, card.target, card.forbidden))
        focus = focus_of(self._state())
        if focus and self._looks_for_mimes and frame.camera == self._camera_on(focus.speaker):
            began = self._mime_watch(focus).see(frame)
            seen += [] if began is None else [Gesture(began, focus.speaker, MIME)]
        return seen

    def finish(self) -> Sequence[Observation]:
        """If the picture comes back, the card is read again, and no move spans the break."""
        self._cards, self._mimes = self._cards and CardWatch(), None
        return ()

    def _camera_on(self, player: str) -> int:
        cameras = enumerate(self._table.cameras)
        return next((place for place, camera in cameras if player in camera.seats), 0)

    def _mime_watch(self, focus: TurnFocus) -> MimeWatch:
        if self._mimes is None or self._mimes[0] != focus.turn:
            seats = (camera.seats.get(focus.speaker) for camera in self._table.cameras)
            self._mimes = focus.turn, MimeWatch(next(filter(None, seats), None))
        return self._mimes[1]
