"""How well are real people heard? The engine hears lone words, and talk and noise with no chant."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from audio.backends.keywords.engine import WhisperEngine
from audio.chant.listener import ChantListener
from audio.samples import SAMPLE_RATE
from audio.speech import SpeechEngine
from bench.chant.trials import listen
from bench.common.real_samples import read_sound
from bench.common.shares import Rows, share
from engine.events import Word
from engine.slapping.thresholds import STRONG_CONFIDENCE
from simulator.scripts.acts import CHANT

NewEngine = Callable[[], SpeechEngine]


@dataclass(frozen=True)
class RealWords:
    """Each clip has one word. `others_heard` counts other words that gave a chant word."""

    cats: int
    cats_heard: int
    others: int
    others_heard: int


def measure_real_words(real: Path, engine: NewEngine = WhisperEngine, every: int = 1) -> RealWords:
    """A "cat" counts only if no other chant word is heard beside it."""
    cats: list[set[str]] = []
    others: list[set[str]] = []
    for clip in clips_in(real / "audio" / "words")[::every]:
        heard = {word.word for word in _words_in(clip, engine)}
        (cats if clip.parent.name == "cat" else others).append(heard)
    return RealWords(len(cats), cats.count({"cat"}), len(others), sum(map(bool, others)))


def real_rows(real: Path, engine: NewEngine) -> Rows:
    words = measure_real_words(real, engine)
    yield '"cat" heard', share(words.cats_heard, words.cats)
    yield "Other words heard as a chant word", share(words.others_heard, words.others)
    clips = clips_in(real / "audio" / "en") + clips_in(real / "audio" / "noise")
    seconds = sum(len(read_sound(clip)) for clip in clips) / SAMPLE_RATE
    heard = [word for clip in clips for word in _words_in(clip, engine)]
    yield f"Chant words in {seconds:.0f} s of talk and noise", len(heard)
    yield "  confident enough for a foul", sum(w.confidence >= STRONG_CONFIDENCE for w in heard)


def _words_in(clip: Path, engine: NewEngine) -> list[Word]:
    """Hear the clip with a new engine, since an engine learns from what it hears."""
    reports = listen(ChantListener(CHANT, "en", engine()), read_sound(clip))
    return [report.event for report in reports if isinstance(report.event, Word)]


def clips_in(folder: Path) -> list[Path]:
    clips = sorted(folder.rglob("*.flac"))
    if not clips:
        raise FileNotFoundError(f"{folder} holds no .flac clips. Check REFEREE_REAL_DATA.")
    return clips
