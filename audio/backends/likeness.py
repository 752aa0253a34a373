"""This module estimates how alike two spellings sound, in English or Portuguese."""

import functools
import re
import unicodedata

_RESPELLINGS = tuple(
    (re.compile(letters), sound)
    for letters, sound in (
        ("ph", "f"),
        ("(?<=[aeiou])gh|^k(?=n)|^w(?=r)", ""),
        ("x(?=[^aeiou]|$)", "ks"),
        ("t?[cs]h", "x"),
        ("c(?=[eiy])|z", "s"),
        ("qu?|c", "k"),
        ("gu(?=[ei])", "g"),
        ("(?<=[ln])h|y", "i"),
        ("w", "u"),
        ("[^a-z]|h", ""),
        (r"(.)\1+", r"\1"),
    )
)
_VOWELS = "aeiou"
_NEIGHBOURS = ("pb", "td", "kg", "fv", "bv", "sx", "xj", "gj", "mn", "lr", "lu", "dj", "tx")
_NEAR_COST, _VOWEL_GAP_COST = 0.5, 0.7


@functools.lru_cache(maxsize=4096)
def likeness(heard: str, word: str) -> float:
    """Returns 1 for the same sounds, and less for others, down to 0."""
    first, second = _sounds(heard), _sounds(word)
    costs = [0.0]
    for sound in second:
        costs.append(costs[-1] + _gap(sound))
    for own in first:
        above, costs = costs, [costs[0] + _gap(own)]
        for place, other in enumerate(second):
            swapped = above[place] + _swap(own, other)
            costs.append(min(swapped, above[place + 1] + _gap(own), costs[-1] + _gap(other)))
    return max(1 - costs[-1] / max(len(first), len(second)), 0) if first and second else 0.0


def _sounds(text: str) -> str:
    apart = unicodedata.normalize("NFD", text.lower().replace("ç", "s"))
    text = "".join(letter for letter in apart if not unicodedata.combining(letter))
    for letters, sound in _RESPELLINGS:
        text = letters.sub(sound, text)
    return text


def _gap(sound: str) -> float:
    return _VOWEL_GAP_COST if sound in _VOWELS else 1.0


def _swap(first: str, second: str) -> float:
    is_near = first + second in _NEIGHBOURS or second + first in _NEIGHBOURS
    are_vowels = first in _VOWELS and second in _VOWELS
    return 0.0 if first == second else _NEAR_COST if is_near or are_vowels else 1.0
