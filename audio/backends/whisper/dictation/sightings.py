"""This module weighs the words that matter in one transcript, whether Whisper wrote them or not.

Whisper has no reason to think of a rare word out of context, and we have. So each expected word is
put in the place of each written one and scored against the sound. The decoder gets no prompt.
"""

import math
from dataclasses import dataclass

from audio.backends.likeness import likeness
from audio.backends.whisper.dictation.invention import context_bonus
from audio.backends.whisper.dictation.words import log_odds_of
from audio.backends.whisper.transcriber import Transcript
from audio.speech import ExpectedWords
from audio.thresholds import dictation as tuned


@dataclass(frozen=True)
class WordSighting:
    """`word` may be what was said at these `places` of a transcript.

    Whisper gives it this `chance`, which understates it by `bonus`, in log odds.
    """

    word: str
    places: range
    chance: float
    bonus: float

    @property
    def log_odds(self) -> float:
        return log_odds_of(self.chance) + self.bonus


def sightings(transcript: Transcript, expected: ExpectedWords) -> list[WordSighting]:
    """Returns the likeliest word that matters for each place that has one."""
    texts = [word.text for word in transcript.words]
    found = transcript.log_chances(expected.words, tuned.LEAST_LOG_CHANCE)
    for place, word in enumerate(transcript.words):
        if word.text in expected.words or expected.matters(word.text):
            # The word rules judge it as it is written: "whole" is only asked about for "hole".
            own = found.pop((place, word.text), -math.inf)
            for other in [text for at, text in found if at == place]:
                if len(_places(other, place, texts)) == 1:
                    del found[place, other]
            found[place, word.text] = max(word.log_chance, own)
    unheard, rivals = transcript.unheard_log_chances(list(found)), []
    for ((place, text), log_chance), prior in zip(found.items(), unheard, strict=True):
        places = _places(text, place, texts)
        bonus = _rarity(text, prior) + context_bonus(transcript, places)
        rivals.append(WordSighting(text, places, math.exp(log_chance), bonus))
    kept: list[WordSighting] = []
    for rival in sorted(rivals, key=lambda each: -each.log_odds):
        if not any(_clash(rival, each) for each in kept):
            kept.append(rival)
    return kept


def _rarity(word: str, unheard_log_chance: float) -> float:
    """A long word has few neighbours, and one that the sentence does not lead to was heard."""
    by_length = tuned.LOG_ODDS_PER_LETTER * min(len(word), tuned.MOST_LETTERS)
    return by_length - tuned.SURPRISE_SHARE * max(unheard_log_chance, -tuned.MOST_SURPRISE)


def _places(word: str, first: int, texts: list[str]) -> range:
    """Returns the written words from `first` on that sound most like it, as in "sand which"."""
    stops = range(first + 1, min(first + tuned.MOST_PIECES, len(texts)) + 1)
    return range(first, max(stops, key=lambda stop: likeness(" ".join(texts[first:stop]), word)))


def _clash(one: WordSighting, other: WordSighting) -> bool:
    """Whisper may skip a word to reach the next, so a word also shows just before its place."""
    gap = max(one.places.start - other.places.stop, other.places.start - one.places.stop)
    is_echo = one.word == other.word and one.chance < tuned.STEADY_CHANCE
    return gap < 0 or (is_echo and gap < tuned.MOST_PIECES)
