"""This module chooses the engine that takes down a turn: the better one at Taboo's self-test."""

from collections.abc import Callable

from audio.backends.choice import open_vosk, prefers_vosk
from audio.backends.self_test.marks import Marks, kept_marks
from audio.backends.self_test.sentences import SentenceTest
from audio.backends.vosk.dictation import VoskDictation
from audio.backends.vosk.or_whisper import VoskOrWhisper
from audio.backends.whisper.dictation import WhisperDictation
from audio.backends.whisper.transcriber import Transcriber
from audio.dictation.card_words import expected_words
from audio.lexicon import lexicon_for
from audio.speech import Dictation
from models import WHISPER_BASE, ModelError, seems_cached

_Warn = Callable[[str], object]


def choose_dictation(language: str, wanted: str, warn: _Warn) -> Dictation:
    """Returns the wanted engine, but fetches no Vosk model.

    Raises UnsupportedLanguage, and ModelError if neither engine can listen.
    """
    try:
        whisper = _whisper(language)
    except ModelError as error:
        if (alone := _vosk(language, wanted, lambda _: None)) is None:
            raise
        warn(f"{error} Vosk listens alone, and misses any card word that it does not know.")
        return alone
    vosk = _vosk(language, wanted, warn)
    return VoskOrWhisper(vosk, whisper) if vosk else whisper


def taboo_marks(language: str) -> Marks | None:
    """Returns the engines' marks, or None if no sentences are bundled. Raises ModelError."""
    if (test := SentenceTest.bundled(language)) is None:
        return None

    def score(dictation: Dictation) -> float:
        lexicon = lexicon_for(language)
        return test.score(dictation, lexicon, lambda card: expected_words(card, lexicon))

    return kept_marks(
        "taboo",
        language,
        lambda: score(open_vosk(language).take_dictation()),
        (lambda: score(_whisper(language))) if seems_cached(WHISPER_BASE) else None,
    )


def _whisper(language: str) -> Dictation:
    return WhisperDictation(Transcriber(language))


def _vosk(language: str, wanted: str, warn: _Warn) -> VoskDictation | None:
    """Returns Vosk's dictation, if it is preferred and can be had."""
    try:
        if prefers_vosk(language, wanted, taboo_marks):
            return open_vosk(language).take_dictation()
    except ModelError as error:
        warn(f"{error} Whisper listens instead.")
    return None
