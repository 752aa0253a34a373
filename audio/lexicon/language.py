"""This base class knows single words in any language. A subclass adds its own grammar."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product

from audio.lexicon.aloud import AloudReader, SpokenWord
from audio.lexicon.aloud.numbers import NumberNames
from audio.lexicon.spelling import key
from audio.lexicon.word_lists import read_definitions, read_heads, read_phrases, read_words

CACHED_WORDS = 2048
# This stands in for a list of function words, in a language that has none.
LONGEST_SMALL_WORD_LETTERS = 3
# Vietnamese writes the tone of "oa", "oe" and "uy" on either letter: "hòa" is "hoà".
_EARLY_TONE = re.compile("([ou])([\u0300\u0301\u0303\u0309\u0323])((?<=o.)[ae]|(?<=u.)y)$")


class Language:
    """Words come in lower case with their accents. Lemmas and roots go out as keys.

    A word `on_card` is read as a headword where it is one: the "saw" of a card is a tool, while
    the "saw" of a sentence may also be a form of "see".
    """

    number_names = NumberNames
    # These verbs are in every other sentence, and so are never a part of anything.
    auxiliaries: frozenset[str] = frozenset()
    # This matches the end of the latest words, folded and joined by spaces.
    banned_phrases = r"(?!)"

    def __init__(self, code: str) -> None:
        self.dictionary = _dictionary(code)
        self.small_words = read_words(code, "small_words")
        self.own_words = read_words(code, "own_words")
        self.homographs = read_words(code, "homographs")
        self.irregulars = read_heads(code, "irregulars")
        self.families = read_heads(code, "families")
        self.compounds = dict(read_definitions(code, "compounds"))
        self.long_forms: dict[str, set[str]] = defaultdict(set)
        for long_form, short_forms in read_definitions(code, "abbreviations"):
            for short_form in short_forms:
                self.long_forms[key(short_form)].add(key(long_form))
        self._phrases = {tuple(map(key, words)) for words in read_phrases(code, "open_compounds")}
        self.lemmas = lru_cache(CACHED_WORDS)(self._lemmas)
        self.roots = lru_cache(CACHED_WORDS)(self._roots)
        self.parts = lru_cache(CACHED_WORDS)(self._parts)
        self.lookup = lru_cache(CACHED_WORDS)(self.dictionary.get)
        self.forms = lru_cache(CACHED_WORDS)(self._forms)
        self.sounds = lru_cache(CACHED_WORDS)(self._sounds)
        self.aloud = lru_cache(CACHED_WORDS)(self._aloud)
        self._reader = AloudReader(code, self.number_names(code), self.lookup)

    def is_known(self, word: str) -> bool:
        listed = word in self.small_words or word in self.own_words or word in self.compounds
        return listed or self.lookup(word) is not None or self.lookup(word.title()) is not None

    def is_small(self, word: str) -> bool:
        if not self.small_words:
            return len(word) <= LONGEST_SMALL_WORD_LETTERS and not word.isdigit()
        return word in self.small_words or (len(word) == 1 and not word.isdigit())

    def in_full(self, words: Iterable[str]) -> frozenset[str]:
        """Returns all that any of these keys is short for."""
        return frozenset(full for word in words for full in self.long_forms.get(word, ()))

    def names_in_phrase(self, word: str) -> list[str]:
        """Returns the ways to say a word that has others beside it."""
        is_plain = word in self.small_words and len(word) > 1  # "No one" is not "No. 1".
        more = [] if is_plain else self._reader.names_in_phrase(word)
        return list(dict.fromkeys([*self.aloud(word).names, *more]))

    def is_compound(self, words: Sequence[str]) -> bool:
        """Returns whether these words together are the name of one thing: "fire truck"."""
        if not self._phrases.isdisjoint(product(*(self.lemmas(word, False) for word in words))):
            return True
        if len(words) != 2 or any(map(self.is_small, words)):
            return False
        closed = self.run_together(*words)
        return self.is_known(closed) and bool(self.parts(closed))

    def is_own_word(self, word: str, lookalike: str) -> bool:
        """Returns whether it is no mere misspelling. With no dictionary, any word may exist."""
        return not self.dictionary or any(map(self.lookup, (word, word.title())))

    def lacks_accents(self, word: str) -> bool:
        """Returns whether it is a word only once an accent is put on it."""
        return False

    def with_usual_accents(self, word: str) -> str:
        """Returns one spelling for all that differ only in custom."""
        marked = _EARLY_TONE.sub(r"\1\3\2", unicodedata.normalize("NFD", word))
        return unicodedata.normalize("NFC", marked)

    def respelled(self, word: str) -> str:
        """Returns the same word as the language's other country writes it."""
        return word

    def run_together(self, first: str, last: str) -> str:
        """Returns how two words are spelled as one."""
        return first + last

    def without_clitics(self, token: str) -> str:
        """Returns the verb alone, if the token is one with pronouns hyphenated to it."""
        return token

    def inflected_from(self, word: str, on_card: bool) -> Iterable[str]:
        """Returns the words one step back through number, gender, tense or possession."""
        lemma = self.lookup(word) or self.lookup(word.title())
        return [lemma.lower()] if lemma else []

    def derived_from(self, word: str) -> Iterable[str]:
        """Returns the words one step back through a suffix whose meaning is plain."""
        return ()

    def split(self, word: str) -> Iterable[str]:
        """Returns the parts of a compound that is in no list."""
        return ()

    def _aloud(self, word: str, ends_phrase: bool = False) -> SpokenWord:
        if word in self.small_words and word.isalpha():  # "Mm" is no millimetre.
            return SpokenWord((word,), (word,))
        if (other := self.respelled(word)) != word:
            return SpokenWord((word, other), (word, other))
        return self._reader.read(word, ends_phrase)

    def _sounds(self, word: str) -> frozenset[str]:
        """Returns the word's pronunciations, in any notation that homophones share."""
        return frozenset()

    def _forms(self, word: str, on_card: bool) -> frozenset[str]:
        """Returns the roots and the parts, with their accents."""
        return frozenset(_reachable(self._underived(word, on_card), self._halves))

    def _lemmas(self, word: str, on_card: bool) -> frozenset[str]:
        """Returns the word itself, and all of which it is a plain inflection."""
        return frozenset(map(key, self._uninflected(word, on_card)))

    def _roots(self, word: str, on_card: bool) -> frozenset[str]:
        """Returns the lemmas, and all from which they are plainly derived."""
        return frozenset(map(key, self._underived(word, on_card)))

    def _parts(self, word: str) -> frozenset[str]:
        """Returns the words that a closed compound is made of, whatever its form."""
        forms = self._underived(word, on_card=True)
        return frozenset(_reachable(forms, self._halves) - forms)

    def _halves(self, word: str) -> Iterable[str]:
        return self.compounds.get(word) or self.split(word)

    def _uninflected(self, word: str, on_card: bool) -> set[str]:
        def step(form: str) -> Iterable[str]:
            # Only the word as it was said is ambiguous: "founded" leads to "found", not to "find".
            as_headword = on_card or form != word
            if form in self.own_words or (as_headword and form in self.homographs):
                return ()
            return self.irregulars.get(form) or self.inflected_from(form, as_headword)

        return _reachable([word], step)

    def _underived(self, word: str, on_card: bool) -> set[str]:
        def step(form: str) -> Iterable[str]:
            if form in self.families:
                return self.families[form]
            is_opaque = form in self.own_words or form in self.irregulars or self.is_small(form)
            return () if is_opaque else self.derived_from(form)

        return _reachable(self._uninflected(word, on_card), step)


def _reachable(words: Iterable[str], step: Callable[[str], Iterable[str]]) -> set[str]:
    reached = set(words)
    waiting = list(reached)
    while waiting:
        found = set(step(waiting.pop())) - reached
        reached |= found
        waiting += found
    return reached


def _dictionary(code: str) -> Mapping[str, str]:
    """Returns each form's lemma, kept packed: as a dict, Portuguese alone takes over 100 MB."""
    from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY  # slow to load

    try:
        return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(code)
    except ValueError:
        return {}
