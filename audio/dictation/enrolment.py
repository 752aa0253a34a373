"""How a player talks, from some seconds of their voice."""

import numpy as np

from audio.dictation.traits import TraitMeter, Traits
from audio.samples import SAMPLE_RATE, Floats
from audio.thresholds import voices as tuned
from audio.voice_activity import TalkFinder

_SECOND = SAMPLE_RATE


def enrolled_words(takes: list[Floats]) -> list[Traits]:
    """Their talk in pieces as long as words. Empty if they hold no talk."""
    meter, talk, words, done_to = TraitMeter(), TalkFinder(), list[Traits](), 0.0
    sound = np.concatenate(takes)
    for start in range(0, len(sound), _SECOND):
        meter.add(sound[start : start + _SECOND])
        talk.add(sound[start : start + _SECOND])
        for began, ended in talk.runs:
            while (first := max(began, done_to)) + tuned.ENROLLED_WORD_SECONDS <= ended and len(
                words
            ) < tuned.MOST_ENROLLED_WORDS:
                words.append(meter.measure(first, done_to := first + tuned.ENROLLED_WORD_SECONDS))
    return words
