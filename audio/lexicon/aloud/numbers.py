"""This module reads out numbers, by Unicode's rules for each language."""

import re
from contextlib import suppress
from functools import cached_property

from unicode_rbnf import FormatPurpose, RbnfEngine
from unicode_rbnf.engine import NoRuleForNumberError

_LONGEST_NUMBER_DIGITS = 15
_YEARS = range(1100, 2100)
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
# Kings, wars and sequels stay within these. Larger ones are too often words: "mix", "CD".
ROMAN_NUMERALS = {"x" * (n // 10) + _ROMAN_UNITS[n % 10]: n for n in range(1, 40)}


class NumberNames:
    """Each method returns the likeliest name first, and none in a language with no rules."""

    decimal_mark = ","
    ordinal_endings = "º|ª"

    def __init__(self, code: str) -> None:
        self._code = code

    def of(self, digits: str, ending: str = "") -> list[str]:
        """`digits` may hold separators. An `ending` that belongs to no number leaves no name."""
        if re.fullmatch(r"[1-9]\d{0,2}(?:([.,])\d{3})(?:\1\d{3})*(?:(?!\1)[.,]\d+)?", digits):
            whole, mark, fraction = digits.partition(self.decimal_mark)
            plain = re.sub("[.,]", "", whole) + mark + fraction
        else:
            plain = digits
        whole, *fractions = re.split("[.,]", plain)
        if len(plain) > _LONGEST_NUMBER_DIGITS or len(fractions) > 1 or (fractions and ending):
            return []
        if fractions:
            return self._decimal(whole, fractions[0])
        if ending:
            return self._with_ending(int(whole), ending)
        one_by_one = self._one_by_one(whole) if len(whole) > 2 or whole[0] == "0" else []
        is_year = digits == whole and int(whole) in _YEARS
        year = self._spelled(int(whole), FormatPurpose.YEAR) if is_year else []
        return [*year, *self.cardinal(int(whole)), *one_by_one]

    def cardinal(self, number: int) -> list[str]:
        return self._spelled(number, FormatPurpose.CARDINAL)

    def ordinal(self, number: int) -> list[str]:
        return self._spelled(number, FormatPurpose.ORDINAL)

    def _with_ending(self, number: int, ending: str) -> list[str]:
        return self.ordinal(number) if re.fullmatch(self.ordinal_endings, ending) else []

    def _one_by_one(self, digits: str) -> list[str]:
        names = [name for digit in digits for name in self.cardinal(int(digit))[:1]]
        return [" ".join(names)] if names else []

    def _decimal(self, whole: str, fraction: str) -> list[str]:
        """The library knows the word for the mark, which is all that lies between 0 and 5."""
        marks = [name.split()[1:-1] for name in self._spelled("0.5", FormatPurpose.CARDINAL)[:1]]
        return [
            " ".join([first, *mark, last])
            for mark in marks
            for first in self.cardinal(int(whole))[:1]
            for last in (*self._one_by_one(fraction), *self.cardinal(int(fraction))[:1])
        ]

    def _spelled(self, number: int | str, purpose: FormatPurpose) -> list[str]:
        """Returns the name in each gender and case. The library's own choice comes first."""
        if self._engine:
            with suppress(NoRuleForNumberError, ValueError):  # Not every language has every form.
                result = self._engine.format_number(number, purpose)
                names = (result.text, *result.text_by_ruleset.values())
                return list(dict.fromkeys(name.lower().replace("-", " ") for name in names))
        return []

    @cached_property
    def _engine(self) -> RbnfEngine | None:
        is_known = self._code in RbnfEngine.get_supported_languages()
        return RbnfEngine.for_language(self._code) if is_known else None


class EnglishNumberNames(NumberNames):
    decimal_mark = "."
    ordinal_endings = "st|nd|rd|th"

    def cardinal(self, number: int) -> list[str]:
        """The "one" of "one hundred" is as often an "a", so the likeliest name leaves it out."""
        names = super().cardinal(number)[:1]
        names += [re.sub("(hundred|thousand) ", r"\1 and ", name) for name in names]
        names = [name.removeprefix("one ") for name in names] + names
        if 100 < number < 10_000 and number % 100 >= 10:
            names.append(" ".join(self.cardinal(half)[0] for half in divmod(number, 100)))
        return list(dict.fromkeys(names))

    def _with_ending(self, number: int, ending: str) -> list[str]:
        if ending not in ("s", "'s"):
            return super()._with_ending(number, ending)
        decade = self.cardinal(number % 100) if number in _YEARS and number % 100 else []
        return [re.sub("y$", "ie", name) + "s" for name in (self.of(str(number))[0], *decade)]

    def _one_by_one(self, digits: str) -> list[str]:
        (name,) = super()._one_by_one(digits)
        with_oh = name.replace("zero", "oh")
        return list(dict.fromkeys([name, with_oh, with_oh.replace("oh oh", "double oh")]))


class PortugueseNumberNames(NumberNames):
    ordinal_endings = "[ºªoa]"

    def cardinal(self, number: int) -> list[str]:
        names = super().cardinal(number)
        return list(dict.fromkeys([*names, *(each.replace("cator", "quator") for each in names)]))

    def _with_ending(self, number: int, ending: str) -> list[str]:
        names = super()._with_ending(number, ending)
        return [name for name in names if name.endswith("a") == (ending in "ªa")]
