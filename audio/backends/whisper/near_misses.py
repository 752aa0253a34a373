"""This module finds expected words that Whisper wrote as something alike.

Whisper has no reason to think of a rare word out of context, and we have. So each look-alike is put
in its place and scored against the sound. Only the odds change: the decoder is given no prompt.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from audio.backends.likeness import likeness
from audio.backends.whisper.transcriber import Transcriber, Transcript
from audio.speech import ExpectedWords
from audio.thresholds import dictation as tuned


@dataclass(frozen=True)
class NearMiss:
    """`word` may be what was said at these `places` of a transcript."""

    word: str
    places: range
    likeness: float


def near_misses(transcript: Transcript, expected: ExpectedWords) -> list[NearMiss]:
    """Returns the closest first, and none that overlaps a closer one for the same word."""
    found: list[NearMiss] = []
    for miss in sorted(_look_alikes(transcript, expected), key=lambda each: -each.likeness):
        if not any(each.word == miss.word and {*each.places} & {*miss.places} for each in found):
            found.append(miss)
    return found


def chance_of(
    miss: NearMiss, transcript: Transcript, transcriber: Transcriber, expected: ExpectedWords
) -> float:
    written = [transcript.words[place] for place in miss.places]
    is_capital = written[0].text[0].isupper()
    spellings = {miss.word.capitalize() if is_capital else miss.word.lower()}
    spellings |= {miss.word.lower()} if miss.places.start else set()
    log_odds = max(transcriber.log_odds(transcript, written, each) for each in spellings)
    log_odds += tuned.EXPECTED_LOG_ODDS + tuned.LOG_ODDS_PER_LETTER * len(miss.word)
    log_odds += tuned.NO_WORD_LOG_ODDS * any(not expected.is_known(w.text.lower()) for w in written)
    return chance(log_odds + tuned.LOG_ODDS_PER_LIKENESS * (miss.likeness - tuned.USUAL_LIKENESS))


def chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


def _look_alikes(transcript: Transcript, expected: ExpectedWords) -> Iterator[NearMiss]:
    texts = [each.text.lower() for each in transcript.words]
    is_free = [not expected.matters(text) for text in texts]
    for first in range(len(texts)):
        for last in range(first + 1, min(first + tuned.MOST_PIECES, len(texts)) + 1):
            if not is_free[last - 1]:
                break
            log_chance = sum(each.log_chance for each in transcript.words[first:last])
            if log_chance > tuned.BEYOND_DOUBT_LOG_CHANCE:
                continue
            for word in expected.words:
                if (alike := likeness(" ".join(texts[first:last]), word)) >= tuned.LEAST_LIKENESS:
                    yield NearMiss(word, range(first, last), alike)
