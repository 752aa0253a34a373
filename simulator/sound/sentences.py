"""Kokoro speaks any text in a synthetic voice once, and the user's cache keeps it."""

import hashlib
import re
import shutil
import subprocess

from scipy import signal

from models import ModelError
from simulator.common.arrays import Floats
from simulator.sound.kokoro import SAMPLE_RATE_HZ, styles_of, synthesise
from simulator.sound.traced_room import RATE
from simulator.sound.voices import cached_sound, trim

_ESPEAK_VOICES = {"en": "en-us", "pt": "pt-br"}
# Kokoro writes these sounds with one letter each.
_ENGLISH_LETTERS = {"aɪ": "I", "aʊ": "W", "eɪ": "A", "oʊ": "O", "ɔɪ": "Y", "ː": "", "ɚ": "əɹ"}  # noqa: RUF001
_AFFRICATES = {"tʃ": "ʧ", "dʒ": "ʤ"}
_SPEED = 1.1


def speak(voice: str, text: str, language: str) -> Floats:
    """Returns the speech at RATE, audible from its first sample, with a peak of about 1."""
    name = f"{voice}-{hashlib.sha256(f'{language} {text}'.encode()).hexdigest()[:16]}"
    spoken = cached_sound(
        name, lambda: trim(synthesise(_phonemes(text, language), styles_of(voice), _SPEED))
    )
    resampled: Floats = signal.resample_poly(spoken, RATE, SAMPLE_RATE_HZ)
    return resampled


def in_ipa(words: str, language: str) -> str:
    if (espeak := shutil.which("espeak-ng")) is None:
        raise ModelError("Simulated talk is pronounced by espeak-ng. Install it.")
    command = [espeak, "-q", "--ipa", "-v", _ESPEAK_VOICES[language], words]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.strip()


def _phonemes(text: str, language: str) -> str:
    clauses = re.findall(r"([^,.!?]+)([,.!?]?)", text)
    phonemes = " ".join(in_ipa(words, language) + mark for words, mark in clauses)
    for spelt, letter in (_AFFRICATES | (_ENGLISH_LETTERS if language == "en" else {})).items():
        phonemes = phonemes.replace(spelt, letter)
    return phonemes
