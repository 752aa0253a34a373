"""PocketSphinx finds when each word of a known text is said.

Its model is English, so a word of another language is spelt in the nearest English sounds.
"""

import functools
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pocketsphinx

from simulator.common.arrays import Floats
from simulator.sound.sentences import in_ipa

_FRAME_S = 0.01
_WIDE_BEAM = 1e-120  # The text is known, so the search need drop next to nothing.
_SAME_LETTER = {letter: letter.upper() for letter in "bdfklmnprstvwz"}
_NEAREST_SOUND = _SAME_LETTER | {
    "tʃ": "CH", "dʒ": "JH", "ʃ": "SH", "ʒ": "ZH", "θ": "TH", "ð": "DH", "ɡ": "G", "h": "HH",  # noqa: RUF001
    "x": "HH", "ɹ": "R", "ɾ": "D", "ŋ": "N", "ɲ": "Y", "j": "Y", "eɪ": "EY", "aɪ": "AY",  # noqa: RUF001
    "aʊ": "AW", "a": "AA", "ɑ": "AA", "æ": "AH", "ɐ": "AH", "ə": "AH", "ʌ": "AH", "ɚ": "ER",  # noqa: RUF001
    "ɜ": "ER", "e": "EY", "ɛ": "EH", "i": "IY", "y": "IY", "ɪ": "IH", "o": "OW", "ɔ": "AO",  # noqa: RUF001
    "u": "UW", "ʊ": "UH",
}  # fmt: skip
_ONE_SOUND = re.compile("|".join(sorted(_NEAREST_SOUND, key=len, reverse=True)))


class TimedWord(NamedTuple):
    text: str
    start: float
    end: float


def written_words(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower())


def is_in_dictionary(word: str) -> bool:
    return _aligner().lookup_word(word) is not None


def align(sound: Floats, words: Sequence[str], language: str) -> list[TimedWord]:
    """The `sound` is at 16 kHz. Raises ValueError if the words do not fit it."""
    aligner, entries = _aligner(), [_entry(word, language) for word in words]
    aligner.set_align_text(" ".join(entries))
    aligner.reinit_feat()  # It would otherwise remember the last sound's noise.
    aligner.start_utt()
    loudest = np.iinfo(np.int16).max / np.abs(sound).max()
    aligner.process_raw((sound * loudest).astype(np.int16).tobytes(), full_utt=True)
    aligner.end_utt()
    parts = [part for part in aligner.seg() or () if part.word.split("(")[0] in entries]
    if len(parts) != len(words):
        raise ValueError(f'The sound cannot be aligned with "{" ".join(words)}".')
    return [
        TimedWord(word, part.start_frame * _FRAME_S, (part.end_frame + 1) * _FRAME_S)
        for word, part in zip(words, parts, strict=True)
    ]


def _entry(word: str, language: str) -> str:
    """Returns the word's name in the aligner's dictionary, to which it is added if need be."""
    if language == "en" and is_in_dictionary(word):
        return word
    if not is_in_dictionary(entry := f"{language}:{word}"):
        sounds = _ONE_SOUND.findall(unicodedata.normalize("NFD", in_ipa(word, language)))
        _aligner().add_word(entry, " ".join(map(_NEAREST_SOUND.__getitem__, sounds)), update=False)
    return entry


@functools.cache
def _aligner() -> pocketsphinx.Decoder:
    beams = dict.fromkeys(("beam", "wbeam", "pbeam"), _WIDE_BEAM)
    return pocketsphinx.Decoder(lm=None, bestpath=False, loglevel="FATAL", **beams)
