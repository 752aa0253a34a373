"""This module reads the real recordings of people talking, with their publishers' transcripts."""

import csv
import functools
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pocketsphinx

from audio.lexicon import lexicon_for
from audio.samples import FRAME_SECONDS, Floats, as_pcm
from bench.common.real_samples import read_sound

_SHORTEST_CARD_WORD = 4  # letters, but for these
_SHORT_CARD_WORDS = ("cat", "bed", "day", "art", "fly", "céu", "bom")


@dataclass(frozen=True)
class TalkClip:
    path: Path
    speaker: str
    language: str
    words: tuple[str, ...]

    @functools.cached_property
    def sound(self) -> Floats:
        return np.asarray(read_sound(self.path), np.float32)

    @property
    def card_words(self) -> list[str]:
        """Returns the words that could stand on a card: all but small words and numbers."""
        is_small = lexicon_for(self.language).is_small
        return [
            word
            for word in dict.fromkeys(self.words)
            if word.isalpha() and not is_small(word)
            if len(word) >= _SHORTEST_CARD_WORD or word in _SHORT_CARD_WORDS
        ]

    @functools.cached_property
    def times(self) -> list[tuple[str, float, float]]:
        """Returns each word's start and end by PocketSphinx, or none if it cannot align them."""
        decoder = _aligner()
        if self.language != "en" or not all(map(decoder.lookup_word, self.words)):
            return []
        decoder.set_align_text(" ".join(self.words))
        decoder.start_utt()
        decoder.process_raw(as_pcm(self.sound / np.abs(self.sound).max()), full_utt=True)
        decoder.end_utt()
        return [
            (word, part.start_frame * FRAME_SECONDS, (part.end_frame + 1) * FRAME_SECONDS)
            for part in decoder.seg() or ()
            if (word := part.word.split("(")[0]) in self.words
        ]


@functools.cache
def clips(real: Path, language: str) -> list[TalkClip]:
    folder = real / "audio" / language
    with (folder / "transcripts.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [
        TalkClip(
            folder / row["file"],
            row["speaker"],
            language,
            tuple(re.findall(r"[\w']+", row["text"].lower())),
        )
        for row in rows
    ]


@functools.cache
def _aligner() -> pocketsphinx.Decoder:
    return pocketsphinx.Decoder(lm=None, bestpath=False, loglevel="FATAL")
