"""This grammar knows English endings and compounds."""

import re
from collections.abc import Iterable, Mapping, Sequence

from audio.lexicon import isle
from audio.lexicon.aloud.numbers import EnglishNumberNames
from audio.lexicon.language import Language
from audio.lexicon.spelling import fold
from audio.lexicon.word_lists import read_words

SHORTEST_STEM_LETTERS = 3

_CLITIC = re.compile(r"'(s|ll|d|re|ve)$")
# One syllable that ends like "hop" doubles its last letter, so "hoping" is from "hope".
_WOULD_DOUBLE = re.compile(r"(qu|[^aeiou])*[aeiouy][^aeiouwxy]")
_SINGULARS = (("ies", "y"), ("(?<=[sxzo])es|(?<=[cs]h)es", ""), ("(?<![su'])s", ""), ("men", "man"))
_BRITISH_ISE = re.compile(r"(?<=\w{4})is(?=ation|able$)")  # The list has few of these.
_HEDGES = "a|bit|little|lot|just|exactly|kind|sort|of|kinda|sorta|very|much|almost|more|something"


class English(Language):
    number_names = EnglishNumberNames
    auxiliaries = frozenset({"be", "do", "have"})
    banned_phrases = (
        rf"sound(s|ed|ing)?( ({_HEDGES}))* like|r(hy|i)m(e|es|ed|ing)( ({_HEDGES}))* with"
        "|similar(ly)? to"
    )

    def __init__(self, code: str) -> None:
        super().__init__(code)
        either_half = read_words(code, "compound_halves")
        self._first_halves = either_half | read_words(code, "compound_starts")
        self._last_halves = either_half | read_words(code, "compound_ends")
        self._false_compounds = read_words(code, "false_compounds")
        self._plain_adjectives = read_words(code, "plain_adjectives")
        self._american = _american_spellings()

    def is_compound(self, words: Sequence[str]) -> bool:
        if super().is_compound(words):
            return True
        # The dictionary also has phrases that are no more than their words: "the moon", "big tree".
        if (
            words[0] in self._plain_adjectives
            or self.is_small(words[0])
            or self.is_small(words[-1])
        ):
            return False
        lasts = {words[-1], *self._singular(words[-1])}
        return any(self.sounds(" ".join([*words[:-1], last])) for last in lasts)

    def with_usual_accents(self, word: str) -> str:
        """English may always leave them off: "cafe", "naive"."""
        return fold(word)

    def respelled(self, word: str) -> str:
        return self._american.get(word) or _BRITISH_ISE.sub("iz", word)

    def inflected_from(self, word: str, on_card: bool) -> Iterable[str]:
        if _CLITIC.search(word):
            return self.aloud(_CLITIC.sub("", word)).holds
        if word in self.small_words or word in self.families:
            return ()
        lemma = (self.lookup(word) or word).lower()
        by_rule = self._singular(word) or self._stem(word, "ing") or self._stem(word, "ed")
        # The dictionary keeps one lemma a form, at times an old spelling, and links dialect too.
        if lemma != word and word.endswith(("s", "ed", "ing", "men")):
            return [lemma, *by_rule]
        return by_rule

    def derived_from(self, word: str) -> Iterable[str]:
        for suffix in ("er", "est"):
            if stem := self._stem(word, suffix):
                return stem
        for suffix in ("ly", "ness", "ful", "less", "ment", "hood"):
            if word.endswith(suffix):
                return self._first_word([re.sub("i$", "y", word.removesuffix(suffix))])
        return ()

    def split(self, word: str) -> Iterable[str]:
        if word in self._false_compounds:
            return ()
        for cut in range(2, len(word) - 1):
            first, last = word[:cut], word[cut:]
            if self._starts_compounds(first) and self._ends_compounds(last):
                return first, last
        return ()

    def _sounds(self, word: str) -> frozenset[str]:
        return isle.pronunciations(word)

    def _starts_compounds(self, word: str) -> bool:
        """The s of "sportsman" is allowed, if the half is long enough for it to be no accident."""
        linked = len(word) > 4 and word.removesuffix("s") in self._first_halves
        return linked or word in self._first_halves

    def _ends_compounds(self, word: str) -> bool:
        """A long half may have an ending of its own: "firefighter", "sightseeing"."""
        stems = self._stem(word, "er") or self._stem(word, "ing") if len(word) > 5 else []
        return any(half in self._last_halves for half in (word, *stems))

    def _singular(self, word: str) -> list[str]:
        guesses = [re.sub(f"({ending})$", stem, word) for ending, stem in _SINGULARS]
        guesses = [guess for guess in guesses if guess != word]
        if not word.endswith(("sses", "xes", "shes", "tches")):
            guesses.reverse()
        if self.lookup(word) is None and not word.endswith("men"):
            # It is a name or a new word, which may be on a card all the same.
            guesses = [guess for guess in guesses if len(guess) > 1]
            return self._first_word(guesses) or guesses
        return self._first_word(guesses)

    def _stem(self, word: str, suffix: str) -> list[str]:
        """Remove a suffix that starts with a vowel, and undo the spelling changes before it."""
        stem = word.removesuffix(suffix)
        if stem == word or len(stem) < 2 or not re.search("[aeiouy]", stem):
            return []
        if stem.endswith("i"):
            return self._first_word([stem[:-1] + "y", stem])
        if stem[-1] == stem[-2] and stem[-1] not in "lsfzeo":
            return self._first_word([stem[:-1], stem])
        if _WOULD_DOUBLE.fullmatch(stem):
            return self._first_word([stem + "e"])
        undoubled = [stem[:-1]] if stem.endswith("ll") and len(stem) > 5 else []
        silent_e_first = re.search(
            "([cuv]|[^s]s|[^n]g|[^aeiourl]l|[^aeiou][aiou][^aeiouwxy])$", stem
        )
        guesses = [stem + "e", stem] if silent_e_first else [stem, stem + "e"]
        return self._first_word([*undoubled, *guesses])

    def _first_word(self, guesses: Iterable[str]) -> list[str]:
        for guess in guesses:
            if len(guess) >= SHORTEST_STEM_LETTERS and self.lookup(guess) is not None:
                return [guess]
        return []


def _american_spellings() -> Mapping[str, str]:
    """Returns the list by which Whisper's makers equate British spellings with American ones."""
    from whisper_normalizer.english import EnglishSpellingNormalizer  # slow to load

    listed = EnglishSpellingNormalizer().mapping
    return {british: re.split(r"\W", american)[0] for british, american in listed.items()}
