"""This module measures how a player talks, from some seconds of their voice."""

import numpy as np

from audio.dictation.traits import TraitMeter, VoiceTraits
from audio.samples import SAMPLE_RATE, Floats
from audio.thresholds import voices as tuned
from audio.voice_activity import TalkFinder


def enrolled_words(takes: list[Floats]) -> list[VoiceTraits]:
    """Returns the traits of the talk in the takes, in pieces as long as words."""
    meter, talk, words, done_to = TraitMeter(), TalkFinder(), list[VoiceTraits](), 0.0
    sound = np.concatenate(takes)
    for start in range(0, len(sound), SAMPLE_RATE):
        meter.add(sound[start : start + SAMPLE_RATE])
        talk.add(sound[start : start + SAMPLE_RATE])
        for began, ended in talk.runs:
            while len(words) < tuned.MOST_ENROLLED_WORDS:
                first = max(began, done_to)
                if (last := first + tuned.ENROLLED_WORD_SECONDS) > ended:
                    break
                words.append(meter.measure(first, done_to := last))
    return words
