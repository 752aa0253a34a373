"""The rules match words without their accents. This module tells when the accents do matter."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from enum import IntEnum

from audio.lexicon.language import Language
from audio.lexicon.spelling import fold, key, words_of


class Sameness(IntEnum):
    APART = 0
    UNSURE = 1
    SAME = 2


class CardAccents:
    """A card may have been typed without accents, so its "pais" may or may not be "país"."""

    def __init__(self, entries: Iterable[str], language: Language) -> None:
        words = [word for entry in entries for word in words_of(entry)]
        self._language = language
        self._has_some = any(map(_accents_of, words))
        self._lacks_them = not self._has_some and (
            not language.dictionary or any(map(language.lacks_accents, words))
        )

    def compare(self, said: Iterable[str], written: Collection[str]) -> Sameness:
        """Compares the forms of one word that was said with those of an entry that look alike."""
        pairs = ((a, b) for a in said for b in written if key(a) == key(b))
        return max((self._compare(*pair) for pair in pairs), default=Sameness.SAME)

    def _compare(self, said: str, written: str) -> Sameness:
        said, written = map(self._language.with_usual_accents, (said, written))
        if self._lacks_them or _letters(said) == _letters(written):
            return Sameness.SAME
        if not (self._exists(said, written) and self._exists(written, said)):
            return Sameness.SAME
        return Sameness.APART if self._has_some else Sameness.UNSURE

    def _exists(self, word: str, other: str) -> bool:
        """An accent is never added by accident, so a dictionary need not have that spelling."""
        return bool(_accents_of(word) - _accents_of(other)) or self._language.is_own_word(
            word, other
        )


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", word.casefold())))


def _accents_of(word: str) -> Counter[str]:
    return Counter(unicodedata.normalize("NFKD", word.casefold())) - Counter(fold(word))
