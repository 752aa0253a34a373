"""Whisper writes something for any sound. These signs show how far it heard what it wrote."""

import math
from statistics import fmean

from audio.backends.whisper.transcriber import Transcript
from audio.thresholds import dictation as tuned


def is_invented(transcript: Transcript) -> bool:
    """Returns whether Whisper doubts both that anyone spoke and most of its own words."""
    least = math.log(tuned.UNKNOWN_WORD_CHANCE)  # One strange name does not condemn a sentence.
    usual = math.exp(fmean(max(word.log_chance, least) for word in transcript.words))
    is_lone = len(transcript.words) == 1
    faint = tuned.LONE_NO_SPEECH_CHANCE if is_lone else tuned.INVENTED_NO_SPEECH_CHANCE
    return transcript.no_speech_chance > faint and usual < tuned.INVENTED_WORD_CHANCE


def context_bonus(transcript: Transcript, places: range) -> float:
    """A word's chance takes those before it as right, so it is worth less among doubtful ones."""
    words = transcript.words
    around = [*words[: places.start][-2:], *words[places.stop :][:1]]
    doubt = fmean([1 - math.exp(word.log_chance) for word in around] or [tuned.LONE_DOUBT])
    return -(
        tuned.DOUBTFUL_CONTEXT_LOG_ODDS * doubt
        + tuned.NO_SPEECH_LOG_ODDS * transcript.no_speech_chance
        + tuned.INVENTED_LOG_ODDS * (bool(around) and is_invented(transcript))
    )
