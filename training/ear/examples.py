"""An example is a window of a scene as Whisper encodes it, with the right answer for each step."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from audio.backends.keywords.network import (
    KNOWN_WORDS,
    STEP_TIMES,
    STEPS,
    WINDOW_SAMPLES,
    WINDOW_SECONDS,
    features,
)
from audio.samples import SAMPLE_RATE
from simulator.common.seeds import random_stream
from training.ear.corpus import other_words
from training.ear.scenes import SECONDS, Corpus, WordLabel, compose

SCENES_A_FILE = 50
# Features are kept as bytes, in steps of this share of their spread.
FEATURE_STEP = 1 / 28
UNASKED = -1
# From a word's end: where it must be found, where it is named, and where it may still be found.
_FOUND_S, _NAMED_S, _EXCUSED_S = 0.06, 0.11, 0.17

Arrays = dict[str, NDArray[Any]]


def vocabulary() -> list[str]:
    return [*KNOWN_WORDS, *other_words()]


def write_examples(voices: Path, folder: Path, numbers: Sequence[int]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    corpus = Corpus(voices)
    mean, spread = feature_scale(corpus, folder)
    for number in tqdm(numbers, "examples", mininterval=30):
        if not (file := folder / f"lessons-{number}.npz").exists():
            windows, truths = zip(*_cut_windows(corpus, number), strict=True)
            steps = [(features(window) - mean) / spread / FEATURE_STEP for window in windows]
            arrays: Any = {name: np.stack([each[name] for each in truths]) for name in truths[0]}
            np.savez(file, features=np.rint(steps).clip(-127, 127).astype(np.int8), **arrays)


def feature_scale(corpus: Corpus, folder: Path) -> NDArray[np.float32]:
    """Returns each feature's middle and spread, ignoring the few huge values that Whisper makes."""
    if not (file := folder / "scale.npy").exists():
        rows = np.concatenate([features(window) for window, _ in _cut_windows(corpus, 0)])
        low, middle, high = np.percentile(rows, (7, 50, 93), axis=0)
        np.save(file, np.stack([middle, (high - low) / 3]).astype(np.float32))
    return np.asarray(np.load(file))


def _cut_windows(corpus: Corpus, number: int) -> list[tuple[NDArray[np.float32], Arrays]]:
    """Most windows close soon after a word, since that is when the referee has to decide."""
    rng, examples = random_stream(number, "chant lessons"), []
    places = {word: place for place, word in enumerate(vocabulary())}
    for _ in range(SCENES_A_FILE):
        sound, said = compose(corpus, rng)
        closes = [word.end + rng.uniform(0.05, 0.4) for word in said if word.label]
        closes += list(rng.uniform(0.1, SECONDS, max(4, 9 - len(closes))))
        padded = np.pad(sound, (WINDOW_SAMPLES, 0))
        for close in (each for each in closes if each < SECONDS):
            window = padded[round(close * SAMPLE_RATE) :][:WINDOW_SAMPLES]
            examples.append((window, _truth(said, close - WINDOW_SECONDS, places)))
    return examples


def _truth(said: Sequence[WordLabel], opens: float, places: dict[str, int]) -> Arrays:
    ended, speaking, seconds = np.zeros((3, STEPS), np.float32)
    labels = np.full(STEPS, UNASKED)
    t = opens + STEP_TIMES
    for word in said:
        ended[np.abs(t - word.end) < _EXCUSED_S] = UNASKED
    for word in said:
        is_whole = word.start > opens - 0.03 and word.end < opens + WINDOW_SECONDS + 0.02
        if word.label:
            speaking[(t > word.start) & (t < word.end)] = 1
        if word.label and is_whole:
            ended[np.abs(t - word.end) < _FOUND_S] = 1
            named = np.abs(t - word.end) < _NAMED_S
            labels[named], seconds[named] = places[word.label], t[named] - word.start
    return {"ended": ended, "speaking": speaking, "seconds": seconds, "labels": labels}
