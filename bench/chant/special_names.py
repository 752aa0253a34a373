"""How well are the special cards' names heard, and how often is something else taken for one?"""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from audio.chant.listener import ChantListener
from audio.chant.special_names import ways_to_say
from audio.samples import SAMPLE_RATE, Floats
from bench.chant.real_speech import NewEngine, clips_in
from bench.chant.scores import SAME_WORD_SECONDS
from bench.chant.trials import NAMES, ChantConditions, listen, voices_for
from bench.common.real_samples import read_sound
from bench.common.shares import Rows, share
from bench.common.tally import Summable
from engine.events import Word
from engine.slapping.thresholds import STRONG_CONFIDENCE
from simulator.common.seeds import random_stream
from simulator.scripts.acts import CHANT
from simulator.sound.noises import mix_in
from simulator.sound.traced_room import SpokenWord, TracedRoom
from simulator.sound.voices import TAKES

USUAL_NAMES = NAMES[:3]
_PAUSE_SECONDS = (0.3, 0.7)
_LONGEST_TURN_SECONDS = 2.0
_REAL_FOLDERS = {
    "talk": "en", "conversation": "conversation", "lone words": "words", "noise": "noise",
}  # fmt: skip


@dataclass(frozen=True)
class NameScore(Summable):
    """A name is `firm` if it is heard right and is confident enough for a foul."""

    names: int = 0
    right: int = 0
    firm: int = 0
    as_another_name: int = 0
    as_chant_word: int = 0
    chant_words: int = 0
    chant_words_as_names: int = 0
    delays: tuple[float, ...] = ()
    sound_seconds: float = 0.0
    busy_seconds: float = 0.0


def measure(trial: ChantConditions, names: Sequence[str], seeds: Iterable[int]) -> NameScore:
    return sum((_play(trial, names, seed) for seed in seeds), NameScore())


def score_rows(label: str, score: NameScore) -> Rows:
    yield label, share(score.right, score.names)
    yield "  confident enough for a foul", score.firm
    yield "  as another name; as a chant word", f"{score.as_another_name}; {score.as_chant_word}"
    yield "  chant words taken for a name", f"{score.chant_words_as_names} of {score.chant_words}"
    delay, load = np.median(score.delays or np.nan), score.busy_seconds / score.sound_seconds
    yield "  median delay; share of one core", f"{delay:.2f} s; {load:.1%}"


def real_rows(real: Path, engine: NewEngine) -> Rows:
    """Nobody in these recordings calls out a name."""
    for label, folder in _REAL_FOLDERS.items():
        sounds = [read_sound(clip) for clip in clips_in(real / "audio" / folder)]
        minutes = sum(map(len, sounds)) / SAMPLE_RATE / 60
        names, began = [], time.process_time()
        for sound in sounds:
            reports = listen(ChantListener(CHANT, "en", engine(), NAMES), sound)
            words = (each.event for each in reports if isinstance(each.event, Word))
            names += [word for word in words if word.word in NAMES]
        load = (time.process_time() - began) / 60 / minutes
        firm = sum(name.confidence >= STRONG_CONFIDENCE for name in names)
        yield (
            f"Names in {minutes:.1f} min of real {label}",
            f"{len(names) / minutes:.2f} a minute, {firm} of {len(names)} confident enough for a "
            f"foul, {load:.0%} of a core",
        )


def _play(trial: ChantConditions, names: Sequence[str], seed: int) -> NameScore:
    sound, spoken = _table_sound(trial, names, seed)
    listener = ChantListener(trial.chant, trial.language, trial.engine(), NAMES)
    began = time.process_time()
    reports = listen(listener, sound)
    busy = time.process_time() - began
    score = NameScore(sound_seconds=len(sound) / SAMPLE_RATE, busy_seconds=busy)
    known_at = {each.event: each.known_at for each in reports if isinstance(each.event, Word)}
    name_of = ways_to_say(NAMES, trial.language, trial.chant)
    for truth in spoken:
        heard = [word for word in known_at if abs(word.t - truth.start) <= SAME_WORD_SECONDS]
        has_a_name = any(word.word in NAMES for word in heard)
        if truth.word in trial.chant:
            score += NameScore(chant_words=1, chant_words_as_names=has_a_name)
        elif word := next((each for each in heard if each.word == name_of[truth.word]), None):
            is_firm, delay = word.confidence >= STRONG_CONFIDENCE, known_at[word] - truth.end
            score += NameScore(names=1, right=1, firm=is_firm, delays=(delay,))
        else:
            is_chant = any(word.word in trial.chant for word in heard)
            score += NameScore(names=1, as_another_name=has_a_name, as_chant_word=is_chant)
    return score


def _table_sound(
    trial: ChantConditions, names: Sequence[str], seed: int
) -> tuple[Floats, list[SpokenWord]]:
    """Each name is said after a chant word: the usual ones in all voices, and others in half."""
    voices = voices_for(seed)[:: 1 if names == USUAL_NAMES else 2]
    rng = random_stream(seed, "special names")
    room = TracedRoom(seed, voices, trial.setting, len(voices))
    turns = [(seat, name) for seat in range(len(voices)) for name in names]
    track = np.zeros(round((2 * len(turns) + 1) * _LONGEST_TURN_SECONDS * SAMPLE_RATE))
    t, spoken = _PAUSE_SECONDS[1], []
    for turn in rng.permutation(len(turns)):
        seat, name = turns[turn]
        for word in (str(rng.choice(trial.chant)), name):
            sound, seconds = room.speak(seat, word, take=seed % len(TAKES))
            mix_in(track, sound, round(t * SAMPLE_RATE))
            spoken.append(SpokenWord(t, t + seconds, word))
            t += seconds + rng.uniform(*_PAUSE_SECONDS)
    return room.with_background(track[: round(t * SAMPLE_RATE)]), spoken
