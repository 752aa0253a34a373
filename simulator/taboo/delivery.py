"""These functions make read speech sound like play: it hesitates, trails off and gets excited."""

import numpy as np
from scipy import signal

from simulator.sound.alignment import TimedWord
from simulator.sound.noises import gain, rms
from simulator.sound.pitch import with_pitch_and_pace
from simulator.sound.traced_room import RATE
from simulator.taboo.phrases import Phrase, joined, silence

FILLER = "uh"
_PAUSE_S, _FILLER_S, _BREATH_S = (0.25, 1.0), (0.3, 0.6), (0.08, 0.3)
_VOWEL_S, _FILLER_DB, _FILLER_PITCH = 0.09, -3.0, 0.9
_TRAIL_S, _TRAIL_DB, _TRAIL_SLOWING = (0.5, 0.9), (-14.0, -7.0), 0.08
# At an effort of 1 the level, the pitch, the pace and the vowels rise by this much.
_EFFORT_DB, _EFFORT_PITCH, _EFFORT_PACE, _EFFORT_VOWELS_PERCENT = 7.0, 0.28, 0.15, 4
_EFFORT_BRIGHTNESS = 0.6


def with_pause(phrase: Phrase, rng: np.random.Generator) -> Phrase:
    return _broken(phrase, silence(rng.uniform(*_PAUSE_S)), rng)


def with_filler(phrase: Phrase, rng: np.random.Generator) -> Phrase:
    """The "uh" is the talker's own voice: the phrase's strongest vowel, held and dulled."""
    count = round(_VOWEL_S * RATE)
    low = signal.sosfilt(signal.butter(2, 1200, fs=RATE, output="sos"), phrase.sound)
    start = int(signal.oaconvolve(low**2, np.ones(count), "valid").argmax())
    pace = _VOWEL_S / rng.uniform(*_FILLER_S)
    held = with_pitch_and_pace(low[start : start + count], _FILLER_PITCH, pace, RATE)
    held *= signal.windows.tukey(len(held), 0.4)
    held *= rms(phrase.sound) / rms(held) * gain(_FILLER_DB)
    filler = Phrase(held, (TimedWord(FILLER, 0.0, len(held) / RATE),))
    before, after = (silence(seconds) for seconds in rng.uniform(*_BREATH_S, 2))
    return _broken(phrase, joined([before, filler, after]), rng)


def with_restart(phrase: Phrase, rng: np.random.Generator) -> Phrase:
    """The first word or two are broken off, and the phrase begins again."""
    false_start = phrase.cut(0, int(rng.integers(1, min(3, len(phrase.words)))))
    return joined([false_start, silence(rng.uniform(*_BREATH_S)), phrase])


def trailing_off(phrase: Phrase, rng: np.random.Generator) -> Phrase:
    """The end fades, slows and drops in pitch."""
    count = min(round(rng.uniform(*_TRAIL_S) * RATE), len(phrase.sound) // 2)
    kept = len(phrase.sound) - count
    paces = np.linspace(1, 1 - _TRAIL_SLOWING, round(count / (1 - _TRAIL_SLOWING / 2)))
    places = np.r_[np.arange(kept), kept - 1 + np.cumsum(paces)]
    sound = np.array(np.interp(places, np.arange(len(phrase.sound)), phrase.sound))
    sound[kept:] *= np.geomspace(1, gain(rng.uniform(*_TRAIL_DB)), len(paces))

    def moved(t: float) -> float:
        return int(np.searchsorted(places, t * RATE)) / RATE

    words = (TimedWord(text, moved(start), moved(end)) for text, start, end in phrase.words)
    return Phrase(sound, tuple(words))


def with_effort(phrase: Phrase, effort: float, is_hurried: bool) -> Phrase:
    """A raised voice is louder, higher and brighter. At an `effort` of 0 its level is 1."""
    pitch, pace = 1 + _EFFORT_PITCH * effort, 1 + _EFFORT_PACE * effort * is_hurried
    # A mouth that opens wider raises the vowels' resonances a little.
    percent = round(100 + _EFFORT_VOWELS_PERCENT * effort)
    sound = signal.resample_poly(phrase.sound, 100, percent)
    sound = with_pitch_and_pace(sound, pitch * 100 / percent, pace * 100 / percent, RATE)
    sound = signal.lfilter([1, -_EFFORT_BRIGHTNESS * effort], [1], sound)
    return phrase.with_sound(sound / rms(sound) * gain(_EFFORT_DB * effort))


def _broken(phrase: Phrase, gap: Phrase, rng: np.random.Generator) -> Phrase:
    place = int(rng.integers(1, len(phrase.words)))
    return joined([phrase.cut(0, place), gap, phrase.cut(place, len(phrase.words))])
