"""The networks for Taboo learn from these synthetic voices."""

from collections.abc import Callable

import numpy as np
from scipy import signal

from audio.samples import Floats
from simulator.sound.sentences import speak
from simulator.sound.voices import REPORT_VOICES, TUNING_VOICES, VOICES
from simulator.taboo.topics import TOPICS

TRAINING_VOICES = [
    each for each in dict.fromkeys((*VOICES, *TUNING_VOICES)) if each not in REPORT_VOICES
]
LINES_OF_A_KIND = 6


def make_talker(voice: int, rng: np.random.Generator) -> Callable[[bool], Floats]:
    """Returns a function that says a sentence or a lone word, never the same twice running.

    Its voice is that of someone a little larger or smaller.
    """
    topics = [TOPICS["en"][(2 * voice + step) % len(TOPICS["en"])] for step in range(2)]
    sentences = [text for topic in topics for text in (*topic.clues, topic.slip)]
    words = [t for e in topics for t in (f"{e.target}!", f"{e.forbidden[0]}!", f"{e.guesses[0]}?")]
    size = int(rng.integers(90, 118))
    queues = [list(rng.permutation(texts)) for texts in (words, sentences)]

    def say(is_sentence: bool) -> Floats:
        queue = queues[is_sentence]
        queue.append(queue.pop(0))
        sound = speak(TRAINING_VOICES[voice], str(queue[-1]), "en")
        return np.asarray(signal.resample_poly(sound, 100, size))

    return say
