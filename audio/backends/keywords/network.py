"""The keyword network says where lone words end in the latest sound, and which they are."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from audio.backends.whisper.encoder import WindowEncoder
from audio.backends.whisper.spectrogram import log_mel
from audio.samples import FRAME_SAMPLES, FRAME_SECONDS, Floats
from models import WHISPER_BASE
from models.runtime.onnx import Session, open_session

NETWORK_FILE = Path(__file__).with_name("keywords.onnx")
# The network's outputs are the words of the shipped editions, in this order, and then any other.
KNOWN_WORDS = (
    "taco", "cat", "goat", "cheese", "pizza", "gato", "cabra", "queijo", "katze", "ziege", "käse",
    "santa", "cookie", "elf", "candy", "snowman",
)  # fmt: skip
# A window holds a word drawn out to a second, and enough after it to show that it is over.
WINDOW_FRAMES = 128
WINDOW_SAMPLES = WINDOW_FRAMES * FRAME_SAMPLES
WINDOW_SECONDS = WINDOW_FRAMES * FRAME_SECONDS
STEPS = WINDOW_FRAMES // 4
STEP_SECONDS = WINDOW_SECONDS / STEPS
# A step is timed at its middle, from the window's start.
STEP_TIMES = (np.arange(STEPS) + 0.5) * STEP_SECONDS
# Of Whisper's six layers, the earlier keeps more of the timing, and the last more of the word.
LAYERS = (4, 6)
OUTPUTS = ("ended", "speaking", "seconds", "words", "prints")


@dataclass(frozen=True)
class KeywordFrames:
    """Each array has a row for each step of the window.

    `ended` is the chance that a lone word ends there, and `speaking` that one is being said. Such
    a word lasted `seconds`. `words` are its log odds of being each known word or another. Its
    `print` has length 1, and is alike for the same word in any voice.
    """

    ended: Floats
    speaking: Floats
    seconds: Floats
    words: Floats
    prints: Floats


def is_trained_on(words: Iterable[str]) -> bool:
    return set(words) <= set(KNOWN_WORDS)


def look_at(window: Floats) -> KeywordFrames:
    return KeywordFrames(
        *(each[0] for each in _session().run(OUTPUTS, {"features": features(window)[None]}))
    )


def features(window: Floats) -> Floats:
    return _encoder().encode(log_mel(window, WINDOW_FRAMES))


def load() -> None:
    """Load the networks now, so that the first word does not wait for them."""
    look_at(np.zeros(WINDOW_SAMPLES, np.float32))


@functools.cache
def _encoder() -> WindowEncoder:
    return WindowEncoder(WHISPER_BASE, WINDOW_FRAMES, LAYERS)


@functools.cache
def _session() -> Session:
    return open_session(NETWORK_FILE)
