"""Kokoro speaks each chant word in each synthetic voice once, and the user's cache keeps it."""

import os
from collections.abc import Callable

import numpy as np

from models import cache_folder
from simulator.common.arrays import Floats
from simulator.sound.kokoro import SAMPLE_RATE_HZ, styles_of, synthesise
from simulator.sound.pronunciations import PRONUNCIATIONS

# Those who play in filmed games.
VOICES = (
    "af_alloy", "af_aoede", "af_bella", "af_heart", "af_jessica", "af_kore", "af_nova", "af_river",
    "af_sarah", "af_sky", "am_adam", "am_echo", "am_eric", "am_fenrir", "am_liam", "am_michael",
    "am_onyx", "am_puck",
)  # fmt: skip
# No network learns from these, and no threshold is set on the second group.
TUNING_VOICES = ("af_kore", "af_sky", "am_eric", "hf_beta", "im_nicola")
REPORT_VOICES = (
    "af_bella", "af_nova", "af_sarah", "am_adam", "am_liam", "am_michael", "hm_psi", "if_sara",
    "pm_alex",
)  # fmt: skip
# Four players for a game of Taboo. Kokoro has only three Brazilians.
TABOO_VOICES = {
    "en": ("af_bella", "am_adam", "af_sarah", "am_michael"),
    "pt": ("pm_alex", "pf_dora", "pm_santa", "if_sara"),
}
# Each take's closing mark, which sets its tune, and its speed.
TAKES = ((".", 1.15), ("!", 1.35))
# These are in the word's second accent, and keep whatever Kokoro adds to its end.
RAW_TAKES = ((".", 1.0), ("!", 1.2))
ENDS_IN_CONSONANT = ("cat", "goat", "cheese")
HISS_ABOVE_HZ = 3500
HISSING_SHARE = 0.2
# Where in such a word, from 0 to 1, its last consonant begins.
CONSONANT_WITHIN_SHARES = (0.42, 0.8)
# A word starts and ends where its level crosses this share of its peak.
AUDIBLE_SHARE = 0.03
LEVEL_WINDOW_S = 0.005


def say(voice: str, word: str, take: int) -> Floats:
    """Returns a chant word at SAMPLE_RATE_HZ, audible from its first sample, with a peak of 1."""
    if voice not in (*VOICES, *TUNING_VOICES, *REPORT_VOICES):
        raise ValueError(f"{voice} is not one of the simulator's voices")
    (mark, speed), is_raw = (*TAKES, *RAW_TAKES)[take], take >= len(TAKES)
    phonemes = PRONUNCIATIONS[word][is_raw % len(PRONUNCIATIONS[word])]
    loaded = cached_sound(
        f"{voice}-{word}-{take}", lambda: trim(synthesise(phonemes + mark, styles_of(voice), speed))
    )
    is_cut = word in ENDS_IN_CONSONANT and not is_raw
    return end_on_consonant(loaded, word[-1] == "t") if is_cut else loaded


def cached_sound(name: str, make: Callable[[], Floats]) -> Floats:
    kept = cache_folder() / "simulator-words" / f"{name}.npy"
    if not kept.exists():
        samples = make()
        kept.parent.mkdir(parents=True, exist_ok=True)
        partial = kept.with_suffix(f".{os.getpid()}.npy")
        np.save(partial, samples)
        partial.replace(kept)
    loaded: Floats = np.load(kept)
    return loaded


def end_on_consonant(word: Floats, is_stop: bool) -> Floats:
    """Cut off the "uh" that Kokoro often adds to a lone word.

    The word ends with its last hiss or, for a "t" that is never released, as the mouth closes.
    """
    window = round(2 * LEVEL_WINDOW_S * SAMPLE_RATE_HZ)
    frames = word[: len(word) // window * window].reshape(-1, window)
    spectra = np.abs(np.fft.rfft(frames * np.hanning(window))) ** 2
    power = spectra.sum(axis=1)
    hiss = spectra[:, np.fft.rfftfreq(window, 1 / SAMPLE_RATE_HZ) > HISS_ABOVE_HZ].sum(axis=1)
    earliest, latest = (round(share * len(frames)) for share in CONSONANT_WITHIN_SHARES)
    # The floor keeps near silence from counting as a hiss.
    share = hiss / (power + AUDIBLE_SHARE**2 * power.max())
    peak = earliest + int(share[earliest:].argmax())
    if is_stop and share[peak] < HISSING_SHARE:
        last = earliest + int(power[earliest:latest].argmin())
    else:
        last = peak + int(np.append(share[peak:] < share[peak] / 8, True).argmax())
    cut = word[: (last + 2) * window].copy()
    cut[-2 * window :] *= np.linspace(1, 0, 2 * window)
    return cut


def trim(samples: Floats) -> Floats:
    """Cut the silence from both ends, and scale to a peak of 1."""
    window = round(LEVEL_WINDOW_S * SAMPLE_RATE_HZ)
    level = np.sqrt(np.convolve(samples**2, np.ones(window) / window, "same"))
    audible = np.flatnonzero(level > AUDIBLE_SHARE * level.max())
    word = samples[max(audible[0] - window, 0) : audible[-1] + 6 * window].copy()
    word[:window] *= np.linspace(0, 1, window)
    word[-window:] *= np.linspace(1, 0, window)
    word /= np.abs(word).max()
    return word
