"""How well is the chant heard? Listens to real words, to real talk and to simulated games."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from audio.chant import SAMPLE_RATE, ChantListener
from audio.samples import Floats
from engine.events import Word
from engine.tacocat.thresholds import STRONG_CONFIDENCE
from referee.media import SoundBlock, open_media
from simulator import acts
from simulator.acts import CHANT, Script
from simulator.script import write_script
from simulator.soundtrack import choose_acoustics, make_soundtrack

GAME_SECONDS = 60.0
BLOCK_SAMPLES = SAMPLE_RATE // 10
# Half a turn of the briskest chant, so that a report can belong to one spoken word only.
SAME_WORD_SECONDS = 0.25


@dataclass(frozen=True)
class RealWords:
    """Clips of one word each. `others_heard` are those of another word that gave a chant word."""

    cats: int
    cats_heard: int
    others: int
    others_heard: int


@dataclass(frozen=True)
class RealTalk:
    """Chant words reported where nobody chants. A few sentences do hold a "cat" or a "goat"."""

    seconds: float
    words: int
    confident_words: int


@dataclass(frozen=True)
class SimulatedChant:
    """Each of the `words` is `right`, `wrong` (heard as another) or `missed`.

    A confident word is one that could call a foul. Start errors are those of the right words.
    """

    words: int = 0
    right: int = 0
    wrong: int = 0
    wrong_confident: int = 0
    missed: int = 0
    extra: int = 0
    extra_confident: int = 0
    total_start_error_seconds: float = 0.0

    @property
    def mean_start_error_seconds(self) -> float:
        return self.total_start_error_seconds / max(self.right, 1)

    def __add__(self, other: "SimulatedChant") -> "SimulatedChant":
        return SimulatedChant(*map(sum, zip(astuple(self), astuple(other), strict=True)))


def measure_real_words(real: Path) -> RealWords:
    """A "cat" counts only if no other chant word is heard beside it."""
    cats, others = [], []
    for clip in _clips(real / "audio" / "words"):
        heard = listen(open_media(clip).sound())
        if clip.parent.name == "cat":
            cats.append(heard)
        else:
            others.append(heard)
    right = [heard for heard in cats if {word.word for word in heard} == {"cat"}]
    return RealWords(
        cats=len(cats),
        cats_heard=len(right),
        others=len(others),
        others_heard=sum(map(bool, others)),
    )


def measure_real_talk(real: Path) -> RealTalk:
    seconds = 0.0
    heard: list[Word] = []
    for clip in _clips(real / "audio" / "en") + _clips(real / "audio" / "noise"):
        blocks = list(open_media(clip).sound())
        seconds += blocks[-1].end
        heard += listen(blocks)
    return RealTalk(seconds, len(heard), _count_confident(heard))


def measure_simulated_chant(seeds: Iterable[int]) -> SimulatedChant:
    """Listen to the first minute of each seed's game."""
    total = SimulatedChant()
    for seed in seeds:
        script = write_script(seed, max_seconds=GAME_SECONDS)
        # With no picture to lag behind, an offset would only pass for an error of timing.
        room = replace(choose_acoustics(seed), offset_s=0.0)
        sound = make_soundtrack(script, rate=SAMPLE_RATE, acoustics=room)
        total += score(script, listen(in_blocks(sound)))
    return total


def in_blocks(sound: Floats) -> list[SoundBlock]:
    starts = range(0, len(sound), BLOCK_SAMPLES)
    return [SoundBlock(start / SAMPLE_RATE, sound[start:][:BLOCK_SAMPLES]) for start in starts]


def listen(blocks: Iterable[SoundBlock]) -> list[Word]:
    listener = ChantListener(CHANT)
    heard = [word for block in blocks for word in listener.process(block.t, block.samples)]
    return heard + listener.finish()


def score(script: Script, heard: Sequence[Word]) -> SimulatedChant:
    """Pair each spoken word with the report nearest in time, whatever that report says."""
    spoken = [act for act in script.acts if isinstance(act, acts.Word)]
    extra = list(heard)
    right: list[Word] = []
    wrong: list[Word] = []
    start_error = 0.0
    for truth in spoken:
        nearest = min(extra, key=lambda word: abs(word.t - truth.t), default=None)
        if nearest is None or abs(nearest.t - truth.t) > SAME_WORD_SECONDS:
            continue
        extra.remove(nearest)
        if nearest.word == truth.word:
            right.append(nearest)
            start_error += abs(nearest.t - truth.t)
        else:
            wrong.append(nearest)
    return SimulatedChant(
        words=len(spoken),
        right=len(right),
        wrong=len(wrong),
        wrong_confident=_count_confident(wrong),
        missed=len(spoken) - len(right) - len(wrong),
        extra=len(extra),
        extra_confident=_count_confident(extra),
        total_start_error_seconds=start_error,
    )


def _count_confident(words: Iterable[Word]) -> int:
    return sum(word.confidence >= STRONG_CONFIDENCE for word in words)


def _clips(folder: Path) -> list[Path]:
    clips = sorted(folder.rglob("*.flac"))
    if not clips:
        raise FileNotFoundError(f"{folder} holds no .flac clips. Check REFEREE_REAL_DATA.")
    return clips
