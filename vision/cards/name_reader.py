"""This module says which of a few known names a line of print spells."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import NamedTuple

import cv2
import numpy as np

from vision.cards import thresholds as tuned
from vision.cards.mirroring import Mirroring
from vision.cards.ocr import READER_HEIGHT_PX, Line, Ocr, plain
from vision.frame import Image

_READER_MAX_WIDTH_PX = 480  # ten times the height holds the longest name
_LOOKALIKES = str.maketrans("0125", "oizs")


@dataclass(frozen=True)
class PrintedName:
    """Its `line` runs so that the name is the right way up."""

    name: str
    probability: float
    line: Line


class _Spelling(NamedTuple):
    probability: float
    name: str
    turn: float


class NameReader(Ocr):
    """`names` pairs each way that a card may be printed with the card's label."""

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        super().__init__()
        self.mirroring = Mirroring()
        self._names = {_letters(printed): label for printed, label in names}
        self._spelling = [_letters(char) for char in self.characters]
        wanted = {"", *"".join(self._names)}
        self._classes = {
            letter: [index for index, spelt in enumerate(self._spelling) if spelt == letter]
            for letter in wanted
        }

    def read(self, image: Image, line: Line, may_be_mirrored: bool = True) -> PrintedName | None:
        """Returns the known name that the line spells, either way up and mirrored or not.

        A line that spells nothing is tried the less likely way only if it `may_be_mirrored`.
        """
        if line.length * READER_HEIGHT_PX / line.height > _READER_MAX_WIDTH_PX:
            return None
        strip = line.strip(image)
        strip = cv2.normalize(strip, strip, 0, 255, cv2.NORM_MINMAX)
        usual = self.mirroring.is_mirrored
        best = self._either_way_up(strip, usual)
        is_worth_a_try = may_be_mirrored or best.probability >= tuned.MIN_NAME_PROBABILITY
        if best.probability > tuned.PLAIN_PROBABILITY:
            self.mirroring.note(usual, 1.0)
        elif is_worth_a_try and not self.mirroring.is_settled:
            other = self._either_way_up(strip, not usual)
            self.mirroring.note(usual, best.probability - other.probability)
            is_sure = other.probability > max(best.probability, tuned.SURE_PROBABILITY)
            best = other if is_sure or self.mirroring.is_mirrored != usual else best
        if best.probability < tuned.MIN_NAME_PROBABILITY:
            return None
        return PrintedName(best.name, best.probability, replace(line, angle=line.angle + best.turn))

    def _either_way_up(self, strip: Image, is_mirrored: bool) -> _Spelling:
        strip = strip[:, ::-1] if is_mirrored else strip
        best = _Spelling(*self._best_name(self.chances(strip)), turn=0)
        if best.probability > tuned.SURE_PROBABILITY:
            return best
        return max(best, _Spelling(*self._best_name(self.chances(strip[::-1, ::-1])), turn=180))

    def _best_name(self, steps: Image) -> tuple[float, str]:
        chances = {letter: steps[:, ids].sum(axis=1) for letter, ids in self._classes.items()}
        likeliest = steps.argmax(axis=1)
        fresh = likeliest[np.diff(likeliest, prepend=-1) != 0]
        text = "".join(self._spelling[index] for index in fresh)
        scores = []
        for printed, label in self._names.items():
            probability = _chance_of_spelling(printed, chances)
            likeness = SequenceMatcher(None, printed, text).ratio()
            is_near = len(text) <= len(printed) and likeness >= tuned.NEAR_NAME_LIKENESS
            if len(printed) >= tuned.NEAR_NAME_LETTERS and is_near:
                probability = max(probability, tuned.NEAR_NAME_PROBABILITY * likeness)
            scores.append((probability, label))
        return max(scores)


def _chance_of_spelling(word: str, chances: dict[str, Image]) -> float:
    """Returns the CTC forward sum over every way of spreading `word` along the reader's steps."""
    path = ["", *(symbol for letter in word for symbol in (letter, ""))]
    may_skip_blank = np.array([path[i] not in ("", path[i - 2]) for i in range(2, len(path))])
    reached = np.zeros(len(path))
    reached[0] = 1.0
    for step in np.stack([chances[symbol] for symbol in path], axis=1):
        arriving = reached.copy()
        arriving[1:] += reached[:-1]
        arriving[2:] += reached[:-2] * may_skip_blank
        reached = arriving * step
    return min(1.0, float(reached[-2:].sum()))


@functools.cache  # Each reader asks it of thousands of characters.
def _letters(text: str) -> str:
    return plain(text).translate(_LOOKALIKES)
