"""This module gives the ways in which a number in digits is read out."""

import functools
import re

from unicode_rbnf import RbnfEngine

_speller_for = functools.cache(RbnfEngine.for_language)


def english_names(word: str) -> list[str]:
    found = re.fullmatch(r"([0-9]{1,9})(st|nd|rd|th|'?s)?", word.replace(",", ""))
    if not found:
        return []
    digits, ending = found.groups()
    number = int(digits)
    name = _english(number)
    if ending in ("s", "'s"):
        return [re.sub("y$", "ie", name) + "s"]
    if ending:
        return [_english(number, "ordinal")]
    one_by_one = " ".join(_english(int(digit)) for digit in digits)
    if digits.startswith("0"):
        return [one_by_one, one_by_one.replace("zero", "oh"), name]
    names = [name, re.sub("(hundred|thousand) ", r"\1 and ", name)]
    if len(digits) > 2:
        names += [name.removeprefix("one "), one_by_one]
    if len(digits) in (3, 4) and number % 100 >= 10:
        names.append(f"{_english(number // 100)} {_english(number % 100)}")
    return list(dict.fromkeys(names))


def portuguese_names(word: str) -> list[str]:
    found = re.fullmatch(r"([0-9]{1,9})([ºªoa])?", word.replace(".", ""))
    if not found:
        return []
    digits, ending = found.groups()
    number = int(digits)
    if ending:
        gender = "feminine" if ending in "ªa" else "masculine"
        return [_portuguese(number, f"ordinal-{gender}")] if 1 <= number <= 10 else []
    name = _portuguese(number)
    names = [name, name.replace("dois", "duas"), name.replace("catorze", "quatorze")]
    if len(digits) > 2:
        names.append(" ".join(_portuguese(int(digit)) for digit in digits))
    return list(dict.fromkeys(names))


def _english(number: int, form: str = "numbering") -> str:
    spelt = _speller_for("en").format_number(number, ruleset_names=[f"spellout-{form}"])
    return spelt.text.replace("-", " ")


def _portuguese(number: int, form: str = "cardinal-masculine") -> str:
    return _speller_for("pt").format_number(number, ruleset_names=[f"spellout-{form}"]).text
