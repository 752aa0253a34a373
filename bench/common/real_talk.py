"""This module reads the real recordings of people talking, with their publishers' transcripts."""

import csv
import functools
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from audio.lexicon import lexicon_for
from audio.samples import Floats
from bench.common.real_samples import read_sound
from simulator.sound.alignment import TimedWord, align, is_in_dictionary, written_words

_SHORTEST_CARD_WORD = 4  # letters, but for these
_SHORT_CARD_WORDS = ("cat", "bed", "day", "art", "fly", "céu", "bom")
_STM_FIELDS = 5  # These come before the text of a line.
_PAUSES = ("sil", "sp")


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
        return [word for word in dict.fromkeys(self.words) if is_card_word(word, self.language)]

    @functools.cached_property
    def times(self) -> list[TimedWord]:
        """Returns each word's start and end, or none unless all are in the English dictionary."""
        is_known = self.language == "en" and all(map(is_in_dictionary, self.words))
        return align(self.sound, self.words, "en") if is_known else []


def is_card_word(word: str, language: str) -> bool:
    """Returns whether it could stand on a card, as all but small words and numbers can."""
    is_long = len(word) >= _SHORTEST_CARD_WORD or word in _SHORT_CARD_WORDS
    return is_long and word.isalpha() and not lexicon_for(language).is_small(word)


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
            tuple(written_words(row["text"])),
        )
        for row in rows
    ]


def free_talk(real: Path) -> list[TalkClip]:
    """Returns the two recordings of unscripted talk that have transcripts."""
    folder = real / "audio" / "conversation"
    lines = (folder / "telephone.stm").read_text("utf-8").splitlines()
    tier = (folder / "one-talker.TextGrid").read_text("utf-8").split('name = "phone"')[0]
    texts = {
        "telephone": [line.split(maxsplit=_STM_FIELDS)[-1] for line in lines],
        "one-talker": [each for each in re.findall('text = "(.*)"', tier) if each not in _PAUSES],
    }
    return [
        TalkClip(folder / f"{name}.flac", name, "en", tuple(written_words(" ".join(text))))
        for name, text in texts.items()
    ]
