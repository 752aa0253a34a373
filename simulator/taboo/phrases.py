"""A phrase is a little speech whose words' times are known, so that it can be cut and joined."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from simulator.common.arrays import Floats
from simulator.sound.alignment import TimedWord, align, written_words
from simulator.sound.traced_room import RATE

# An aligned boundary is a few frames out, so a cut keeps this much more, and fades over it.
_MARGIN_S = 0.04


@dataclass(frozen=True, eq=False)
class Phrase:
    """Its `sound` is at RATE and has no echo yet. The words' times count from its start."""

    sound: Floats
    words: tuple[TimedWord, ...] = ()

    @property
    def seconds(self) -> float:
        return len(self.sound) / RATE

    @property
    def texts(self) -> list[str]:
        return [word.text for word in self.words]

    def cut(self, first: int, stop: int) -> "Phrase":
        """Returns the words from `first` up to `stop`, each of them whole."""
        words, margin = self.words[first:stop], round(_MARGIN_S * RATE)
        begin, end = round(words[0].start * RATE), round(words[-1].end * RATE)
        sound = np.pad(self.sound, (margin, 2 * margin))[begin : end + 2 * margin]
        fade = np.sin(np.linspace(0, np.pi / 2, margin))
        sound[:margin] *= fade
        sound[-margin:] *= fade[::-1]
        return Phrase(sound, shifted(words, _MARGIN_S - begin / RATE))

    def with_sound(self, sound: Floats) -> "Phrase":
        """Returns the same words, spread evenly over a longer or a shorter sound."""
        times = len(sound) / len(self.sound)
        words = (TimedWord(text, start * times, end * times) for text, start, end in self.words)
        return Phrase(sound, tuple(words))


def aligned_phrase(sound: Floats, text: str, language: str) -> Phrase:
    """A lone word is taken to fill its sound."""
    if len(words := written_words(text)) == 1:
        return Phrase(sound, (TimedWord(words[0], 0.0, len(sound) / RATE),))
    return Phrase(sound, tuple(align(sound, words, language)))


def silence(seconds: float) -> Phrase:
    return Phrase(np.zeros(round(seconds * RATE)))


def joined(phrases: Sequence[Phrase]) -> Phrase:
    words, t = list[TimedWord](), 0.0
    for phrase in phrases:
        words += shifted(phrase.words, t)
        t += phrase.seconds
    return Phrase(np.concatenate([phrase.sound for phrase in phrases]), tuple(words))


def shifted(words: Sequence[TimedWord], seconds: float) -> tuple[TimedWord, ...]:
    return tuple(TimedWord(text, start + seconds, end + seconds) for text, start, end in words)
