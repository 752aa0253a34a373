"""This module chooses the chant's engine: Vosk if it is here and does as well as our own."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from audio.backends.keywords.engine import Takes, WhisperEngine
from audio.backends.self_test.chant import ChantTest
from audio.backends.self_test.marks import Marks, kept_marks, winner
from audio.speech import AUTO, VOSK, SpeechEngine, UnsupportedChant
from models import WHISPER_BASE, ModelError, seems_cached
from models.vosk import vosk_folder

if TYPE_CHECKING:
    from audio.backends.vosk.engine import VoskEngine


def choose_engine(
    words: Sequence[str], language: str, wanted: str, enrolled: Takes, warn: Callable[[str], object]
) -> SpeechEngine:
    """Returns the wanted engine, but fetches no Vosk model. Only ours can use an enrolled chant."""
    try:
        if (wanted == VOSK or not enrolled) and prefers_vosk(language, wanted, chant_marks):
            engine = open_vosk(language)
            engine.listen(words, language)
            return engine
    except (ModelError, UnsupportedChant) as error:
        warn(f"{error} Whisper listens instead.")
    return WhisperEngine(enrolled)


def prefers_vosk(language: str, wanted: str, test: Callable[[str], Marks | None]) -> bool:
    """Returns whether Vosk was asked for, or has won the job's `test`. Raises ModelError."""
    if wanted == AUTO and vosk_folder(language).is_dir():
        return winner(test(language)) == VOSK
    return wanted == VOSK


def open_vosk(language: str) -> "VoskEngine":
    """Load the cache's Vosk model of a language. Raises ModelError."""
    if not (folder := vosk_folder(language)).is_dir():
        raise ModelError(f"There is no Vosk model for {language!r}. See: referee models --help.")
    return load_vosk(folder, language)


def load_vosk(folder: Path, language: str) -> "VoskEngine":
    """Load the Vosk model in a folder. Raises ModelError."""
    try:
        from audio.backends.vosk.engine import VoskEngine  # Most tables never load Vosk.
    except (ImportError, OSError) as error:
        raise ModelError(f"Vosk does not run here ({error}). Install it again.") from None
    return VoskEngine(folder, language)


def chant_marks(language: str) -> Marks | None:
    """Returns the engines' marks, or None if no chant is bundled. Raises ModelError."""
    if (test := ChantTest.bundled(language)) is None:
        return None
    return kept_marks(
        "chant",
        language,
        lambda: test.score(open_vosk(language)),
        (lambda: test.score(WhisperEngine())) if seems_cached(WHISPER_BASE) else None,
    )
