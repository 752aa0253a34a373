"""Points the ear and the eyes at the speaker and the card in play."""

from collections.abc import Sequence

from audio.dictation.choice import choose_dictation
from audio.dictation.ear import DictationEar, Focus
from audio.lexicon import lexicon_for
from audio.speech import UnsupportedLanguage
from engine.events import Gesture
from engine.house_rules import OFF
from engine.taboo.events import MIME, Observation, Shown
from engine.taboo.setup import GESTURE
from engine.taboo.state import TabooState
from referee.errors import BadInput, Warn
from referee.games.taboo.table import TabooTable
from referee.games.taboo.voices import read_voices
from referee.media.file import SoundBlock
from vision.cards.word_cards.card_watch import CardWatch
from vision.frame import Frame
from vision.players.miming.mime_watch import MimeWatch


def focus_of(state: TabooState) -> Focus | None:
    """None while there is nothing to listen for. A turn's last word is heard after its end."""
    if state.is_settled or state.paused:
        return None
    return Focus(len(state.turns), state.turns[-1].speaker, state.deals[-1].card)


class Perceiver:
    """Making one loads the models. The ear and the eyes may each be used on their own thread."""

    def __init__(self, table: TabooTable, has_sound: bool, has_picture: bool, warn: Warn) -> None:
        self._table = table
        self._ear = _ear(table, warn) if has_sound else None
        self._cards = CardWatch() if has_picture and table.setup.printed else None
        self._looks_for_mimes = has_picture and table.setup.house.calls[GESTURE] != OFF
        self._mimes: tuple[int, MimeWatch] | None = None

    def uses(self, camera: int) -> bool:
        watched = {self._camera_on(player) for player in self._table.setup.players}
        reads_cards = self._cards is not None and camera == 0
        return reads_cards or (self._looks_for_mimes and camera in watched)

    def hear(self, blocks: Sequence[SoundBlock], focus: Focus | None) -> list[Observation]:
        """The ear thinks at most once a call, so a caller that has fallen behind hands over all."""
        if self._ear is None:
            return []
        for block in blocks:
            self._ear.add(block.t, block.samples)
        return list(self._ear.listen(focus))

    def see(self, frame: Frame, focus: Focus | None) -> list[Observation]:
        seen: list[Observation] = []
        if self._cards and frame.camera == 0 and (card := self._cards.see(frame)):
            seen.append(Shown(frame.t, card.target, card.forbidden))
        is_on_speaker = focus is not None and frame.camera == self._camera_on(focus.speaker)
        if focus and is_on_speaker and self._looks_for_mimes:
            began = self._mime_watch(focus).see(frame)
            seen += [] if began is None else [Gesture(began, focus.speaker, MIME)]
        return seen

    def finish(self) -> list[Observation]:
        """The sound has ended, or broken off."""
        return list(self._ear.finish()) if self._ear else []

    def look_afresh(self) -> None:
        """The picture has broken off, so the card is read again, and no move spans the break."""
        self._cards, self._mimes = self._cards and CardWatch(), None

    def _camera_on(self, player: str) -> int:
        cameras = enumerate(self._table.cameras)
        return next((place for place, camera in cameras if player in camera.seats), 0)

    def _mime_watch(self, focus: Focus) -> MimeWatch:
        if self._mimes is None or self._mimes[0] != focus.turn:
            seats = (camera.seats.get(focus.speaker) for camera in self._table.cameras)
            self._mimes = focus.turn, MimeWatch(next(filter(None, seats), None))
        return self._mimes[1]


def _ear(table: TabooTable, warn: Warn) -> DictationEar:
    voices = read_voices(table.voices, table.setup.players, warn) if table.voices else {}
    try:
        dictation = choose_dictation(table.language, table.speech, warn)
    except UnsupportedLanguage as error:
        raise BadInput(table.path, str(error)) from None
    return DictationEar(dictation, lexicon_for(table.language), voices)
