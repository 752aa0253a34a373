"""These functions make read speech sound like play: it hesitates, trails off and gets excited."""

import numpy as np
from scipy import signal

from simulator.common.arrays import Floats
from simulator.sound.alignment import TimedWord
from simulator.sound.noises import drawn_out, gain, rms
from simulator.sound.traced_room import RATE
from simulator.taboo.phrases import Phrase, joined, silence

FILLER = "uh"
_PAUSE_S, _FILLER_S, _BREATH_S = (0.25, 1.0), (0.3, 0.6), (0.08, 0.3)
_VOWEL_S, _FILLER_DB = 0.09, -5.0
_TRAIL_S, _TRAIL_DB, _TRAIL_SLOWING = (0.5, 0.9), (-14.0, -7.0), 0.08
# At an effort of 1 the level, the pitch, the pace and the vowels' resonances rise by this much.
_EFFORT_DB, _EFFORT_PITCH, _EFFORT_PACE, _EFFORT_RESONANCES = 7.0, 0.28, 0.15, 0.04
_EFFORT_BRIGHTNESS = 0.6
_SPECTRUM_SAMPLES = 512
_ENVELOPE_TERMS = 28  # Fewer than the samples in the period of a high voice.
_MOST_CORRECTION_DB = 15.0


def with_pause(phrase: Phrase, rng: np.random.Generator) -> Phrase:
    return _broken(phrase, silence(rng.uniform(*_PAUSE_S)), rng)


def with_filler(phrase: Phrase, rng: np.random.Generator) -> Phrase:
    """The "uh" is the talker's own voice: the phrase's strongest vowel, held and dulled."""
    count = round(_VOWEL_S * RATE)
    low = signal.sosfilt(signal.butter(2, 1200, fs=RATE, output="sos"), phrase.sound)
    start = int(signal.oaconvolve(low**2, np.ones(count), "valid").argmax())
    held = drawn_out(low[start : start + count], rng.uniform(*_FILLER_S) / _VOWEL_S, RATE)
    held = held[: np.flatnonzero(np.abs(held) > rms(held))[-1]]
    held *= signal.windows.tukey(len(held), 0.4) * rms(phrase.sound) / rms(held) * gain(_FILLER_DB)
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
    sound = np.interp(places, np.arange(len(phrase.sound)), phrase.sound)
    sound[kept:] *= np.geomspace(1, gain(rng.uniform(*_TRAIL_DB)), len(paces))

    def moved(t: float) -> float:
        return int(np.searchsorted(places, t * RATE)) / RATE

    words = (TimedWord(text, moved(start), moved(end)) for text, start, end in phrase.words)
    return Phrase(sound, tuple(words))


def with_effort(phrase: Phrase, effort: float, is_hurried: bool) -> Phrase:
    """A raised voice is louder, higher and brighter. At an `effort` of 0 its level is 1."""
    pitch, pace = 1 + _EFFORT_PITCH * effort, 1 + _EFFORT_PACE * effort * is_hurried
    sound = signal.resample_poly(phrase.sound, 100, round(100 * pitch))
    sound = _with_resonances_moved(sound, (1 + _EFFORT_RESONANCES * effort) / pitch)
    sound = drawn_out(sound, pitch / pace, RATE)
    sound = signal.lfilter([1, -_EFFORT_BRIGHTNESS * effort], [1], sound)
    return phrase.with_sound(sound / rms(sound) * gain(_EFFORT_DB * effort))


def _broken(phrase: Phrase, gap: Phrase, rng: np.random.Generator) -> Phrase:
    place = int(rng.integers(1, len(phrase.words)))
    return joined([phrase.cut(0, place), gap, phrase.cut(place, len(phrase.words))])


def _with_resonances_moved(sound: Floats, times: float) -> Floats:
    """Resampling alone would shrink the talker's throat, and so make another person of them."""
    window = signal.windows.hann(_SPECTRUM_SAMPLES, sym=False)
    transform = signal.ShortTimeFFT(window, _SPECTRUM_SAMPLES // 4, RATE)
    spectra = transform.stft(sound)
    cepstra = np.fft.irfft(20 * np.log10(np.abs(spectra) + 1e-4 * rms(sound)), axis=0)
    terms = np.arange(1, _ENVELOPE_TERMS)

    def envelope_db(hertz: Floats) -> Floats:
        angles = 2 * np.pi * np.minimum(hertz / RATE, 0.5)
        return np.asarray(2 * np.cos(np.outer(angles, terms)) @ cepstra[terms])

    change_db = envelope_db(transform.f / times) - envelope_db(transform.f)
    change = 10 ** (change_db.clip(-_MOST_CORRECTION_DB, _MOST_CORRECTION_DB) / 20)
    return np.asarray(transform.istft(spectra * change, k1=len(sound)))
