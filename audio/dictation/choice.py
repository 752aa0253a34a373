"""This module chooses the engine that takes down a turn."""

from collections.abc import Callable

from audio.backends.choice import open_vosk, prefers_vosk
from audio.backends.vosk.dictation import VoskDictation
from audio.backends.whisper.dictation import WhisperDictation
from audio.backends.whisper.transcriber import Transcriber
from audio.samples import Floats
from audio.speech import VOSK, Dictation, ExpectedWords, HeardWord
from models import ModelError


class VoskOrWhisper:
    """Vosk cannot hear a word that it lacks, so Whisper listens while a card has one."""

    name = VOSK

    def __init__(self, vosk: VoskDictation, whisper: Dictation) -> None:
        self._vosk, self._whisper = vosk, whisper

    def add(self, samples: Floats) -> None:
        self._vosk.add(samples)
        self._whisper.add(samples)

    def skip(self) -> None:
        self._vosk.skip()
        self._whisper.skip()

    def listen(self, expected: ExpectedWords, is_last: bool = False) -> list[HeardWord]:
        if all(self._vosk.knows(word.lower()) for word in expected.words):
            self._whisper.skip()
            return self._vosk.listen(expected, is_last)
        self._vosk.skip()
        return self._whisper.listen(expected, is_last)


def choose_dictation(language: str, wanted: str, warn: Callable[[str], object]) -> Dictation:
    """Returns the wanted engine, but fetches no Vosk model. Raises UnsupportedLanguage."""
    whisper = WhisperDictation(Transcriber(language))
    try:
        if prefers_vosk(language, wanted):
            return VoskOrWhisper(open_vosk(language).take_dictation(), whisper)
    except ModelError as error:
        warn(f"{error} Whisper listens instead.")
    return whisper
