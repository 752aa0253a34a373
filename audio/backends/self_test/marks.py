"""A job's marks decide which engine listens to it. They are kept until an engine changes."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from importlib.metadata import distributions

from audio.backends.self_test import FOLDER
from audio.speech import VOSK, WHISPER
from models import CATALOGUE, files
from models.progress import TESTING, working
from models.vosk import vosk_folder

# With no rival to beat, Vosk needs this mark. Half of each test is noisy.
PASSING_MARK = 0.75
_PACKAGE = FOLDER.parents[1]
_LIBRARIES = ("av", "ai-edge-litert", "onnxruntime", "simplemma", "vosk")


@dataclass(frozen=True)
class Marks:
    """A perfect mark is 1. `whisper` is None if its model is not at hand."""

    vosk: float
    whisper: float | None


def winner(marks: Marks | None) -> str:
    """Returns the engine with the better mark. Vosk wins a tie, but never wins untested."""
    if marks is None:
        return WHISPER
    needed = PASSING_MARK if marks.whisper is None else marks.whisper
    return VOSK if marks.vosk >= needed else WHISPER


def kept_marks(
    job: str, language: str, vosk: Callable[[], float], whisper: Callable[[], float] | None
) -> Marks:
    """Returns the marks that these functions give, and calls them only if none are kept."""
    name = f"{vosk_folder(language).name}-{job}-marks.json"
    engines = _fingerprint(language, has_whisper=whisper is not None)
    with suppress(OSError, ValueError, KeyError, TypeError):
        kept = json.loads(files.own(name).read_bytes())[engines]
        return Marks(float(kept["vosk"]), float(kept["whisper"]) if whisper else None)
    with working(TESTING, vosk_folder(language).name):
        marks = Marks(vosk(), whisper() if whisper else None)
    with suppress(OSError):  # The test is then only taken again.
        files.write(name, json.dumps({engines: asdict(marks)}).encode())
    return marks


def _fingerprint(language: str, has_whisper: bool) -> str:
    """It covers the models, the libraries, and all our code, networks and speech for hearing."""
    model = sorted(vosk_folder(language).rglob("*"))
    facts = (
        [(path.name, path.lstat().st_mtime_ns) for path in model],
        [each.files for each in CATALOGUE],
        [each.version for name in _LIBRARIES for each in distributions(name=name)],
        has_whisper,
    )
    digest = hashlib.sha256(ascii(facts).encode())
    for path in sorted(_PACKAGE.rglob("*")):
        if path.is_file() and path.parent.name != "__pycache__":
            digest.update(path.read_bytes())
    return digest.hexdigest()
