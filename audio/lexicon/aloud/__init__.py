"""This package reads out what is not written as it is said: numbers, signs and short forms."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice, product

from audio.lexicon.aloud.numbers import ROMAN_NUMERALS, NumberNames
from audio.lexicon.aloud.short_forms import read_short_forms
from audio.lexicon.spelling import CURRENCY
from audio.lexicon.word_lists import read_names

_MOST_NAMES = 12
_AMOUNT = re.compile(rf"({CURRENCY})?(\d+(?:[.,]\d+)*)(\D*)")
_DIGITS_OR_NOT = re.compile(r"\d+(?:[.,]\d+)*|\D+")


@dataclass(frozen=True)
class SpokenWord:
    """`names` are all the ways to say a word, and it `holds` the words of the likeliest.

    An amount ends in its `unit`.
    """

    names: tuple[str, ...]
    holds: tuple[str, ...]
    unit: str | None = None

    @property
    def is_several(self) -> bool:
        """It holds words that are not names for the whole of it."""
        return not set(self.holds) <= set(self.names)


class AloudReader:
    """`lookup` gives a word's lemma, or None if the language has no such word."""

    def __init__(
        self, code: str, numbers: NumberNames, lookup: Callable[[str], str | None]
    ) -> None:
        self._numbers, self._lookup = numbers, lookup
        self._short_forms = read_short_forms(code, lookup)
        self._signs = read_names(code, "signs")

    def read(self, word: str, ends_phrase: bool) -> SpokenWord:
        if amount := _AMOUNT.fullmatch(word):
            return self._amount(word, *amount.groups(default=""))
        if any(map(str.isdecimal, word)):
            return _spoken([*self._in_pieces(word), word], word)
        if word in self._signs and not word.isalpha():
            return _spoken(self._signs[word], word)
        is_numeral = len(word) > 1 and word in ROMAN_NUMERALS
        if is_numeral and (self._lookup(word) or word).lower() in ROMAN_NUMERALS:
            names = self._roman(word)
            return SpokenWord((word, *names), (word, *" ".join(names).split()))
        if (short := self._short_forms.get(word)) and short.stands_alone:
            name = short.names[-1 if ends_phrase else 0]
            return SpokenWord((word, name), (word, *name.split()))
        return SpokenWord((word,), (word,))

    def names_in_phrase(self, word: str) -> list[str]:
        """Returns the names that only its neighbours can bear out: "Gen. Custer", "Henry V"."""
        if word in ROMAN_NUMERALS:
            return self._roman(word)
        return list(short.names) if (short := self._short_forms.get(word)) else []

    def _roman(self, word: str) -> list[str]:
        number = ROMAN_NUMERALS[word]
        return [*self._numbers.cardinal(number)[:1], *self._numbers.ordinal(number)]

    def _amount(self, word: str, currency: str, digits: str, ending: str) -> SpokenWord:
        # Without its marks, "3.5" would be the same as "35".
        written = (
            [word] if digits.isdecimal() and not currency and ending not in self._signs else []
        )
        if not currency and (names := self._numbers.of(digits, ending)):
            # Nobody knows what was said for the noughts of "7:00".
            holds = () if re.fullmatch(r"0\d+", digits) else names[0].split()
            return SpokenWord(tuple(dict.fromkeys([*written, *names])), (*written, *holds))
        units = self._units(currency or ending)
        if not units:
            return _spoken([*self._in_pieces(word), word], word)
        money = re.fullmatch(r"(.+)[.,](\d\d)", digits) if currency else None
        pieces = [self._numbers.of(money[1] if money else digits), units]
        if money and int(money[2]):
            pieces.append(self._numbers.cardinal(int(money[2])))
        spoken = _spoken([*_joined(pieces), *written], word)
        return SpokenWord(spoken.names, spoken.holds, units[0])

    def _units(self, sign: str) -> list[str]:
        short = self._short_forms.get(sign) if len(sign) > 1 else None
        return self._signs.get(sign) or list(short.names[:1] if short else ())

    def _in_pieces(self, word: str) -> list[str]:
        """Reads "r2d2" as "r two d two"."""
        pieces = _DIGITS_OR_NOT.findall(re.sub(f"^(?:{CURRENCY})", "", word))
        return _joined(self._numbers.of(each) if each[0].isdecimal() else [each] for each in pieces)


def _joined(pieces: Iterable[list[str]]) -> list[str]:
    return [" ".join(choice) for choice in islice(product(*pieces), _MOST_NAMES)]


def _spoken(names: list[str], word: str) -> SpokenWord:
    names = names or [word]
    return SpokenWord(tuple(dict.fromkeys(names)), tuple(names[0].split()))
