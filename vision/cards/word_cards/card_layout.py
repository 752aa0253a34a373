"""This module tells a card's target and its list from the other print in a column."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import numpy as np

from engine.taboo.cards import Card
from vision.cards.word_cards import thresholds as tuned
from vision.cards.word_cards.columns import offset, ratio
from vision.cards.word_cards.wording import Wording
from vision.frame import Image

_GAME_NAMES = ("taboo", "tabu")
_CAPTIONS = re.compile(
    r"(dont|donot|cant|cannot)say|(forbidden|taboo)words|palavras(proibidas|tabu)"
    r"|nao(diga|fale|pode(dizer|falar))"
)
_NOT_AN_ENTRY = re.compile(r"[©®@#]|www\.|\.com|:$|^n[oº]\.? ?\d+$", re.IGNORECASE)
_BULLET = re.compile(r"^(\d[.)] ?|[\W_]+)|[^\w.!?)]+$")


@dataclass(frozen=True)
class CardLayout:
    """A target may take several lines."""

    heading: Sequence[Wording]
    words: Sequence[Wording]

    @property
    def lines(self) -> list[Wording]:
        return [*self.heading, *self.words]

    @property
    def card(self) -> Card:
        target = " ".join(_entry(each) for each in self.heading)
        if len(self.heading) > 1 and self.heading[0].text.endswith("-"):
            target = target.replace(f"{_entry(self.heading[0])} ", f"{_entry(self.heading[0])}-", 1)
        return Card(target, tuple(map(_entry, self.words)))


def lay_out(column: Sequence[Wording]) -> CardLayout | None:
    """`column` runs from the top down, all one way up."""
    lines = [each for each in column if _may_be_an_entry(each)]
    return max(_layouts(lines), key=_merit, default=None)


def pitches(lines: Sequence[Wording]) -> list[float]:
    return [offset(lower.line, upper.line).imag for upper, lower in pairwise(lines)]


def _entry(wording: Wording) -> str:
    text = _BULLET.sub("", wording.text)
    if sum(map(str.isupper, text)) > sum(map(str.islower, text)) + 1:
        text = re.sub(r"(?<=[A-Z])l|l(?=[A-Z])", "I", text).upper()
    text = re.sub(r"^l(?=[bcdfgmnprstvz])", "I", text)  # the two are one stroke in many fonts
    if re.search(r"[1-9]|^0+\b", text):
        return text
    return re.sub(r"(?<=[a-z])0", "o", text).replace("0", "O")  # a nought among letters is an O


def _may_be_an_entry(wording: Wording) -> bool:
    return (
        len(wording.letters) > 1
        and len(wording.text.split()) <= tuned.MOST_WORDS_AN_ENTRY
        and not _CAPTIONS.fullmatch(wording.letters)
        and not _NOT_AN_ENTRY.search(wording.text)
    )


def _is_a_mark(wording: Wording) -> bool:
    """A mark is the game's name or the card's number, at either end. A year is an entry."""
    letters = wording.letters
    return letters in _GAME_NAMES or (letters.isdigit() and len(letters) != 4)


def _layouts(lines: Sequence[Wording]) -> Iterator[CardLayout]:
    for first in range(1, len(lines)):
        words = _list_from(lines[first:])
        if _is_broken_off(words, lines[first + len(words) :]):
            continue
        above = [each for each in lines[:first] if not _is_a_mark(each)]
        heading = _heading_of(above or lines[:first], words)
        if heading and _reads_like_a_card(layout := CardLayout(heading, words)):
            yield layout


def _reads_like_a_card(layout: CardLayout) -> bool:
    target, *words = (len(entry.split()) for entry in layout.card.entries)
    return (
        len(words) >= tuned.FEWEST_WORDS
        and target <= tuned.MOST_WORDS_AN_ENTRY
        and sum(words) <= tuned.MEAN_WORDS_AN_ENTRY * len(words)
    )


def _list_from(lines: Sequence[Wording]) -> list[Wording]:
    """Returns the first lines, as far as they go on alike and evenly."""
    words = [lines[0]]
    for line in lines[1:]:
        size = _letter_size(words)
        *before, pitch = pitches([*words, line])
        is_even = not before or ratio(pitch, median(before[-3:])) < tuned.UNEVEN_PITCH
        is_near = tuned.WORD_PITCH_SIZES[0] < pitch / size < tuned.WORD_PITCH_SIZES[1]
        is_alike = ratio(line.size, size) < tuned.LIST_SIZE and not _is_inverse(line, words[-1])
        if not (is_even and is_near and is_alike):
            break
        words.append(line)
    while len(words) > 1 and _is_a_footer(words[-1], words[:-1]):
        words.pop()
    return words


def _is_broken_off(words: Sequence[Wording], below: Sequence[Wording]) -> bool:
    """A short list that goes on out of step has lost a word, or began with the target."""
    if not below or len(words) >= tuned.FULL_LIST or _is_a_mark(below[0]):
        return False
    last, following = words[-1], below[0]
    return (
        ratio(following.size, last.size) < tuned.SAME_TARGET_SIZE
        and not is_on_a_band(following, [last])
        and pitches([last, following])[0] < 2 * tuned.WORD_PITCH_SIZES[1] * last.size
    )


def _is_a_footer(last: Wording, words: Sequence[Wording]) -> bool:
    """A footer is a logo or small print that happens to stand where a further word would."""
    near = words[-2:]
    size = last.size / _letter_size(near)
    height = last.line.height / median(each.line.height for each in near)
    *before, pitch = pitches([*words, last])
    is_in_step = not before or ratio(pitch, median(before[-3:])) < tuned.EVEN_PITCH
    # A long word may have been set smaller, to fit.
    is_longest = last.line.length > max(each.line.length for each in words)
    is_squeezed = is_in_step and is_longest and len(last.text.split()) < 3
    is_small = math.sqrt(size * height) < (tuned.SMALL_PRINT if is_in_step else tuned.SMALLER)
    is_large = len(words) >= tuned.USUAL_WORDS and size > tuned.SAME_SIZE
    return _is_a_mark(last) or is_large or (is_small and not is_squeezed)


def _heading_of(above: Sequence[Wording], words: Sequence[Wording]) -> list[Wording]:
    *higher, target = above
    size = _letter_size(words)
    if higher and target.size * tuned.SAME_SIZE < size and not is_on_a_band(target, words):
        *higher, target = higher  # small print, between the target and the list
    gap = pitches([target, words[0]])[0]
    if gap > tuned.TARGET_GAP_SIZES * max(size, target.size / 2) or not _stands_out(target, words):
        return []
    larger = tuned.CLEARLY_LARGER if is_on_a_band(target, words) else tuned.LARGER
    is_large = words[0].size > size * larger
    if is_large and len(words) >= tuned.USUAL_WORDS and _stands_out(words[0], words[1:]):
        return []  # the list begins further down
    heading = [target]
    while higher and len(heading) < 3 and _wraps(higher[-1], heading[0]):
        heading.insert(0, higher.pop())
    return heading


def _stands_out(target: Wording, words: Sequence[Wording]) -> bool:
    growth = target.size / _letter_size(words)
    is_coloured = _colour_gap(target.ink, words[0].ink, words[0], of_hue=True) > tuned.OTHER_INK
    if growth > tuned.LARGEST:
        return False
    if len(words) < tuned.USUAL_WORDS:
        is_marked = is_on_a_band(target, words) or is_coloured
        return growth > (tuned.LARGER if is_marked else tuned.CLEARLY_LARGER)
    if is_on_a_band(target, words):
        return growth > tuned.SMALLEST_ON_A_BAND
    is_apart = pitches([target, words[0]])[0] > tuned.UNEVEN_PITCH * median(pitches(words))
    if is_coloured:
        return growth > (tuned.SMALLEST_ON_A_BAND if is_apart else 1)
    if is_apart:  # So are the last words of a card that lies behind, but they look just the same.
        return growth > (
            1 if _colour_gap(target.ink, words[0].ink, words[0]) > tuned.OTHER_INK else tuned.LARGER
        )
    return growth > tuned.LARGER and target.size > 1.1 * max(each.size for each in words)


def is_on_a_band(target: Wording, words: Sequence[Wording]) -> bool:
    first = words[0]
    return (
        _is_inverse(target, first)
        or _colour_gap(target.ground, first.ground, first) > tuned.OTHER_GROUND
    )


def _wraps(upper: Wording, lower: Wording) -> bool:
    return (
        ratio(upper.size * upper.line.height, lower.size * lower.line.height)
        < tuned.SAME_TARGET_SIZE**2
        and pitches([upper, lower])[0] < tuned.WRAP_PITCH_SIZES * max(upper.size, lower.size)
        and not _is_inverse(upper, lower)
        and (lower.text.isupper() <= upper.text.isupper())
        and _colour_gap(upper.ground, lower.ground, lower, of_hue=True) < tuned.OTHER_GROUND
        and _colour_gap(upper.ink, lower.ink, lower, of_hue=True) < tuned.OTHER_GROUND
    )


def _merit(layout: CardLayout) -> float:
    """The longest list is best, and of two readings of one card that with the plainer target."""
    target, words = layout.heading[-1], layout.words
    growth = target.size / _letter_size(words)
    return len(words) + 1.5 * is_on_a_band(target, words) + min(math.log(growth), 0.5)


def _letter_size(lines: Sequence[Wording]) -> float:
    return median(each.size for each in lines)


def _is_inverse(one: Wording, other: Wording) -> bool:
    """Returns whether one is light on dark, and the other dark on light."""
    return bool((one.ink.sum() > one.ground.sum()) != (other.ink.sum() > other.ground.sum()))


def _colour_gap(one: Image, other: Image, scale: Wording, of_hue: bool = False) -> float:
    step = one - other
    contrast = max(float(np.abs(scale.ink - scale.ground).max()), 1)
    return float(np.abs(step - of_hue * step.mean()).max()) / contrast
