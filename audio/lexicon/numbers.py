"""Numbers in digits, as they are read out."""

import re

_EN_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_EN_TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety"
_EN_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_PT_UNITS = (
    "zero um dois três quatro cinco seis sete oito nove dez onze doze treze catorze quinze "
    "dezesseis dezessete dezoito dezenove"
)
_PT_TENS = "- - vinte trinta quarenta cinquenta sessenta setenta oitenta noventa"
_PT_HUNDREDS = (
    "- cento duzentos trezentos quatrocentos quinhentos seiscentos setecentos oitocentos novecentos"
)
_PT_ORDINALS = "- primeir segund terceir quart quint sext sétim oitav non décim"


def english_names(word: str) -> list[str]:
    found = re.fullmatch(r"([0-9]{1,9})(st|nd|rd|th|'?s)?", word.replace(",", ""))
    if not found:
        return []
    digits, ending = found.groups()
    number = int(digits)
    name = _english(number)
    if ending:
        first, _, last = name.rpartition(" ")
        stem = re.sub("y$", "ie", last)
        last = stem + "s" if ending in ("s", "'s") else _EN_ORDINALS.get(last, stem + "th")
        return [f"{first} {last}".strip()]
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
        vowel = "a" if ending in "ªa" else "o"
        return [_PT_ORDINALS.split()[number] + vowel] if 1 <= number <= 10 else []
    name = _portuguese(number)
    names = [name, name.replace("dois", "duas"), name.replace("catorze", "quatorze")]
    if len(digits) > 2:
        names.append(" ".join(_portuguese(int(digit)) for digit in digits))
    return list(dict.fromkeys(names))


def _english(number: int) -> str:
    if number < 20:
        return _EN_UNITS.split()[number]
    if number < 100:
        head, rest = _EN_TENS.split()[number // 10], number % 10
    else:
        sizes = ((10**6, "million"), (1000, "thousand"), (100, "hundred"))
        size, name = next(pair for pair in sizes if number >= pair[0])
        head, rest = f"{_english(number // size)} {name}", number % size
    return f"{head} {_english(rest)}" if rest else head


def _portuguese(number: int) -> str:
    if number < 20:
        return _PT_UNITS.split()[number]
    if number < 100:
        head, rest = _PT_TENS.split()[number // 10], number % 10
    elif number < 1000:
        head, rest = "cem" if number == 100 else _PT_HUNDREDS.split()[number // 100], number % 100
    elif number < 10**6:
        count, rest = divmod(number, 1000)
        head = "mil" if count == 1 else f"{_portuguese(count)} mil"
    else:
        count, rest = divmod(number, 10**6)
        head = "um milhão" if count == 1 else f"{_portuguese(count)} milhões"
    joint = " e " if rest < 100 or rest % 100 == 0 else " "
    return head + joint + _portuguese(rest) if rest else head
