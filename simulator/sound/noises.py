"""These sounds compete with a chant: claps, laughter, music and a crowd, at any `rate`."""

from collections.abc import Sequence

import numpy as np
from scipy import signal

from simulator.common.arrays import Floats

_GRAIN_S, _GRAIN_SEARCH_S = 0.03, 0.008
# The first three resonances of open, mid, close and rounded vowels.
_FORMANTS_HZ = ((780, 1250, 2600), (560, 1750, 2550), (340, 2200, 2900), (500, 900, 2500))
_SCALE = (0, 2, 4, 5, 7, 9, 11, 12)


def rms(sound: Floats) -> float:
    return float(np.sqrt(np.mean(np.square(sound))) + 1e-12)


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def mix_in(track: Floats, sound: Floats, start: int) -> None:
    """Add `sound` to `track` from sample `start`. Whatever falls outside the track is lost."""
    heard = sound[max(-start, 0) : max(len(track) - start, 0)]
    track[max(start, 0) :][: len(heard)] += heard


def drawn_out(word: Floats, times: float, rate: int) -> Floats:
    """Make a word so many `times` as long at the same pitch, mostly in its vowels."""
    grain, search = round(_GRAIN_S * rate) // 2 * 2, round(_GRAIN_SEARCH_S * rate)
    hop, padded = grain // 2, np.pad(word, (search, 2 * grain + search))
    loudness = np.sqrt(np.add.reduceat(np.square(word), np.arange(0, len(word), hop)))
    shares = loudness + (0.15 if times > 1 else 2) * loudness.max()
    ends = np.cumsum(1 + (times - 1) * shares / shares.mean())
    places = np.interp(np.arange(int(ends[-1])), np.r_[0, ends], hop * np.arange(len(ends) + 1))
    out, window = np.zeros((len(places) + 1) * hop), signal.windows.hann(grain, sym=False)
    natural = search
    for number, place in enumerate(places.astype(int)):
        # Each grain is the one nearby that best continues the last, so that the pitch holds.
        near = padded[place : place + 2 * search + grain]
        start = place + int(np.correlate(near, padded[natural : natural + grain]).argmax())
        out[number * hop :][:grain] += window * padded[start : start + grain]
        natural = start + hop
    return out


def knocks(rng: np.random.Generator, rate: int) -> Floats:
    """Returns one to eight claps, slaps or knocks of one kind, with a peak of 1."""
    t = np.arange(rate // 4) / rate
    pitch, decay = np.exp(rng.uniform(np.log([90, 0.003]), np.log([2500, 0.03])))
    beats = np.cumsum(rng.uniform(0.6, 1.4, rng.integers(1, 9)) * rng.uniform(0.04, 0.4))
    track = np.zeros(round(beats[-1] * rate) + len(t))
    for beat in beats - beats[0]:
        noise = rng.normal(size=len(t))
        body = _resonate(noise, pitch * rng.uniform(0.85, 1.15), pitch * rng.uniform(0.1, 1), rate)
        hit = (body / rms(body) + rng.uniform(0, 0.8) * noise) * np.exp(-t / decay)
        mix_in(track, rng.uniform(0.4, 1) * hit, round(beat * rate))
    return np.asarray(track / np.abs(track).max())


def laugh(rng: np.random.Generator, rate: int) -> Floats:
    """Returns breathy pulses of one vowel, about five a second, that fall in pitch."""
    pitch, period = np.exp(rng.uniform(np.log(130), np.log(600))), rng.uniform(0.14, 0.28)
    formants = np.array(_FORMANTS_HZ[rng.integers(len(_FORMANTS_HZ))]) * rng.uniform(0.9, 1.3)
    breath, pulses = rng.uniform(0.02, 0.6), []
    for number in range(rng.integers(1, 10)):
        seconds = period * rng.uniform(0.8, 1.25) * (rng.uniform(1, 3) if rng.random() < 0.2 else 1)
        way = np.linspace(0, 1, round(seconds * rate))
        tune = 1 + rng.uniform(0, 0.35) * np.sin(np.pi * way) + rng.normal(0, 0.1) * way
        turns = np.cumsum(pitch * 0.96**number * tune * rng.normal(1, 0.3, len(way))) / rate
        swell = np.exp(-(((way - 0.55) / rng.uniform(0.13, 0.3)) ** 2))
        source = (turns % 1 - 0.5) * swell + breath * (swell + 0.3) * rng.normal(0, 0.3, len(way))
        shifted = formants * rng.normal(1, 0.05, 3)
        voice = sum(_resonate(source, hertz, 60 + hertz / 10, rate) for hertz in shifted)
        pulses.append(voice * rng.uniform(0.5, 1) * 0.9**number)
    return np.concatenate(pulses)


def hum(rng: np.random.Generator, seconds: float, rate: int) -> Floats:
    """Returns a tune hummed through the nose, with a level of 1."""
    count, note = round(seconds * rate), round(rng.uniform(0.25, 0.5) * rate)
    steps = np.repeat(rng.choice(_SCALE, count // note + 1), note)[:count]
    glide = signal.lfilter([0.004], [1, -0.996], steps)
    pitch = rng.uniform(100, 220) * 2 ** (glide / 12) * rng.normal(1, 0.1, count)
    voice = _resonate(np.cumsum(pitch) / rate % 1 - 0.5, 280, 200, rate)
    return np.asarray(voice / rms(voice) * signal.windows.tukey(count, 0.05))


def music(rng: np.random.Generator, count: int, rate: int) -> Floats:
    """Returns a bass, a chord and a tune with vibrato, over drums."""
    track, beat = np.zeros(count), 60 / rng.uniform(70, 160)
    key = 55 * 2 ** rng.uniform(0, 1)
    for octave, beats in ((0, 1), (2, 2), (2, 2), (3, rng.choice([0.5, 1]))):
        t = np.arange(round(beats * beat * rate)) / rate
        harmonics = rng.random(10) / np.arange(1, 11) ** rng.uniform(0.3, 2)
        wave = harmonics @ np.sin(np.outer(np.arange(1, 11), np.linspace(0, 2 * np.pi, 512)))
        shape = np.minimum(t / rng.uniform(0.005, 0.08), 1) * np.exp(-t / rng.uniform(0.1, 1.5))
        wobbly = t + rng.uniform(0, 0.0006) * np.sin(2 * np.pi * 5.5 * t)
        for start in range(0, count, len(t)):
            pitch = key * 2 ** (octave + rng.choice(_SCALE) / 12)
            mix_in(track, shape * wave[(pitch * wobbly % 1 * 511).astype(int)], start)
    drums = [rng.uniform(0, 5) * knocks(rng, rate)[: round(beat * rate / 2)] for _ in range(4)]
    for number, at in enumerate(np.arange(0, count, beat * rate / 2)):
        mix_in(track, drums[number % 4], int(at))
    return track


def crowd(
    rng: np.random.Generator, sentences: Sequence[Floats], talkers: int, count: int
) -> Floats:
    track = np.zeros(count)
    for _ in range(talkers):
        start, level = -int(rng.integers(len(sentences[0]))), gain(rng.normal(0, 3))
        while start < count:
            sentence = sentences[int(rng.integers(len(sentences)))]
            mix_in(track, sentence * (level / rms(sentence)), start)
            start += round(len(sentence) * rng.uniform(1, 1.3))
    return track


def _resonate(sound: Floats, hertz: float, width_hz: float, rate: int) -> Floats:
    return np.asarray(signal.lfilter(*signal.iirpeak(hertz, hertz / width_hz, fs=rate), sound))
