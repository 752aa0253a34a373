"""This module knows what is short only in writing: "Dr." is said as "doctor"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from audio.lexicon.spelling import fold, words_of
from audio.lexicon.word_lists import read_names


@dataclass(frozen=True)
class ShortForm:
    """The last of its `names` is the one that ends a phrase: "St. Paul", but "Wall St.".

    Speech has no dots, so a form `stands_alone` only if it can be no word, as "Sun." can.
    """

    names: tuple[str, ...]
    stands_alone: bool


def read_short_forms(code: str, lookup: Callable[[str], str | None]) -> dict[str, ShortForm]:
    forms: dict[str, ShortForm] = {}
    for written, names in _listed(code):
        word = written.lower().removesuffix(".")
        if not word.isalpha():
            continue
        lemma = lookup(word)
        has_vowel = all(re.search("[aeiouy]", fold(each)) for each in (word, lemma or word))
        # One in lower case may be a foreign word that the dictionary lacks: "set", "out".
        is_no_word = not has_vowel or (written.istitle() and lemma is None)
        earlier = forms.get(word, ShortForm((), stands_alone=False))
        forms[word] = ShortForm(
            tuple(dict.fromkeys([*earlier.names, *(" ".join(words_of(name)) for name in names)])),
            earlier.stands_alone or (len(word) > 1 and (is_no_word or "." not in written)),
        )
    return forms


def _listed(code: str) -> Iterator[tuple[str, list[str]]]:
    """Initials and single letters are left out, since they are said as they are written."""
    import abbr2words  # slow to load

    if code in abbr2words.supported_languages():
        for entry in abbr2words.get_expander(code).entries.values():
            if not entry.abbreviation.isupper() and len(entry.abbreviation.rstrip(".")) > 1:
                others = (entry.context_expansions or {}).values()
                yield entry.abbreviation, [entry.expansion, *others]
    yield from read_names(code, "short_forms").items()
