"""This module chooses the speech engine: Vosk if it is here and proves itself, or else our own."""

import json
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from audio.backends.keywords.engine import Takes, WhisperEngine
from audio.backends.keywords.network import NETWORK_FILE
from audio.backends.self_test import SelfTest, SelfTestScores
from audio.speech import AUTO, VOSK, SpeechEngine, UnsupportedChant
from models import WHISPER_BASE, ModelError, files, seems_cached
from models.vosk import vosk_folder

if TYPE_CHECKING:
    from audio.backends.vosk.engine import VoskEngine


def choose_engine(
    words: Sequence[str], language: str, wanted: str, enrolled: Takes, warn: Callable[[str], object]
) -> SpeechEngine:
    """Returns the wanted engine, but fetches no Vosk model. Only ours can use an enrolled chant."""
    try:
        if (wanted == VOSK or not enrolled) and prefers_vosk(language, wanted):
            engine = open_vosk(language)
            engine.listen(words, language)
            return engine
    except (ModelError, UnsupportedChant) as error:
        warn(f"{error} Whisper listens instead.")
    return WhisperEngine(enrolled)


def prefers_vosk(language: str, wanted: str) -> bool:
    """Returns whether Vosk was asked for, or has won its self-test. Raises ModelError."""
    marks = self_test(language) if wanted == AUTO and vosk_folder(language).is_dir() else None
    return wanted == VOSK or (marks is not None and marks.favour_vosk)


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


def self_test(language: str) -> SelfTestScores | None:
    """Returns the engines' marks, or None if no speech in this language is bundled.

    The marks are kept until an engine changes. Raises ModelError.
    """
    if (test := SelfTest.bundled(language)) is None:
        return None
    folder, has_whisper = vosk_folder(language), seems_cached(WHISPER_BASE)
    kept_as = f"{folder.name}-self-test.json"
    model = [(path.name, path.lstat().st_mtime_ns) for path in sorted(folder.rglob("*"))]
    engines = f"{version('vosk')} {has_whisper and zlib.crc32(NETWORK_FILE.read_bytes())}"
    engines += f" {zlib.crc32(ascii(model).encode())}"
    with suppress(OSError, ValueError, KeyError, TypeError):
        return SelfTestScores(**json.loads(files.own(kept_as).read_bytes())[engines])
    vosk_score = test.score(open_vosk(language))
    marks = SelfTestScores(vosk_score, test.score(WhisperEngine()) if has_whisper else None)
    with suppress(OSError):  # The test is then only taken again.
        files.write(kept_as, json.dumps({engines: asdict(marks)}).encode())
    return marks
