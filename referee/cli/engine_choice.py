"""Says which speech engine listens to each job in a language, and by what marks."""

from dataclasses import dataclass

from audio.backends.choice import chant_marks
from audio.backends.self_test.marks import Marks, winner
from audio.dictation.choice import taboo_marks
from models import VOICE_FINDER, seems_cached
from models.vosk import vosk_folder

_JOB_NAMES = {"chant": "the chant", "taboo": "Taboo"}


@dataclass(frozen=True)
class EngineChoice:
    """`untested` says why there are no `marks`."""

    job: str
    marks: Marks | None
    untested: str = "there is no self-test in this language"

    @property
    def engine(self) -> str:
        return winner(self.marks)

    def __str__(self) -> str:
        if (marks := self.marks) is None:
            reason = self.untested
        elif marks.whisper is None:
            reason = f"Vosk scores {marks.vosk:.0%}, and Whisper is yet to be fetched and tested"
        else:
            reason = f"Vosk scores {marks.vosk:.0%} and Whisper {marks.whisper:.0%}"
        return f"{self.engine.title()} listens to {_JOB_NAMES[self.job]}: {reason}."


def engine_choices(language: str) -> list[EngineChoice]:
    """Takes any self-test whose marks are not kept, but fetches nothing. Raises ModelError."""
    if not vosk_folder(language).is_dir():
        return [EngineChoice(job, None, "Vosk's model is not here") for job in _JOB_NAMES]
    chant = EngineChoice("chant", chant_marks(language))
    if not seems_cached(VOICE_FINDER):
        return [chant, EngineChoice("taboo", None, f"the self-test needs {VOICE_FINDER.name}")]
    return [chant, EngineChoice("taboo", taboo_marks(language))]
