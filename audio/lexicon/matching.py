"""This module compares a run of spoken words with one entry of a card, ignoring accents."""

from collections.abc import Callable, Iterator, Sequence
from itertools import starmap

from audio.lexicon.entries import CardEntry, Words
from audio.lexicon.language import Language
from audio.lexicon.latest_words import LatestWords, WordRun
from audio.lexicon.spelling import key
from engine.taboo.cards import ABBREVIATION, FORM, PART, WORD

# This is a language's `lemmas` or its `roots`.
_BasesOf = Callable[[str, bool], frozenset[str]]
_SoundsAgree = Callable[[frozenset[str], frozenset[str]], object]


class EntryMatcher:
    def __init__(self, language: Language) -> None:
        self._language = language

    def is_homophone(self, run: WordRun, entry: CardEntry, agree: _SoundsAgree) -> bool:
        """The words are always said alike if their sounds are equal, and at times if they overlap.

        A small word is in every sentence, and so is never taken for another: "I" is no "eye".
        """
        language = self._language

        def is_other_word(said: str, written: str) -> bool:
            sounds = frozenset() if language.is_small(said) else language.sounds(said)
            return bool(sounds and agree(sounds, language.sounds(written)))

        for reading in entry.readings:
            for words in (reading, self._needed_words(reading)):
                pairs = [(a, b) for a, b in zip(run.words, words, strict=False) if a != b]
                if len(words) == len(run.words) and pairs and all(starmap(is_other_word, pairs)):
                    return True
        return False

    def hits(self, speech: LatestWords, entry: CardEntry) -> Iterator[tuple[str, str]]:
        """Yield each rule that is broken, with what was heard, and the most fitting first."""
        if speech.triggers.isdisjoint(entry.triggers):
            return
        runs, newest = speech.runs, speech.runs[0].heard
        for run in runs:
            if self.is_word(run, entry):
                yield FORM if run.has_clitic else WORD, run.heard
        for run in runs:
            if self._is_form(run, entry, entry.roots, self._language.roots):
                yield FORM, run.heard
        for run in runs:
            if self._is_initials(run, entry) or self._is_short_form(run, entry.lemmas):
                yield ABBREVIATION, run.heard
        if speech.roots & entry.parts or speech.held_roots & entry.roots:
            yield PART, newest
        for run in runs:
            if self._is_short_form(run, entry.parts):
                yield ABBREVIATION, run.heard

    def is_word(self, run: WordRun, entry: CardEntry) -> bool:
        if key(run.joined) not in entry.keys:
            return False
        if run.is_plain_speech:
            return any(self._is_spaced_like(run.words, words) for words in entry.readings)
        if run.joined in self._language.small_words and not run.is_spelled:
            # "para" is not "Pará", and "us" is not "U.S.".
            return run.joined in map("".join, entry.readings)
        return True

    def is_inflected(self, run: WordRun, entry: CardEntry) -> bool:
        """Returns whether it is the whole entry, but for its endings and its small words."""
        return self._is_form(run, entry, entry.lemmas, self._language.lemmas) or any(
            self._is_phrase(run.words, words) for words in entry.readings
        )

    def _is_spaced_like(self, said: Words, reading: Words) -> bool:
        """Returns whether the entry is a phrase, or a compound of these words ("up stairs")."""
        return len(reading) > 1 or set(said) <= self._language.parts(reading[0])

    def _is_form(
        self, run: WordRun, entry: CardEntry, wholes: frozenset[str], bases_of: _BasesOf
    ) -> bool:
        """`wholes` are the entry's lemmas or its roots, as `bases_of` gives them."""
        if self._language.is_small(run.joined):
            wholes &= self._language.auxiliaries
        is_one_word = run.may_be_inflected and bool(bases_of(run.joined, False) & wholes)
        if is_one_word and (len(run.words) == 1 or self._is_split_word(run, entry)):
            return True
        return any(self._is_word_for_word(run.words, words, bases_of) for words in entry.readings)

    def _is_word_for_word(self, said: Words, reading: Words, bases_of: _BasesOf) -> bool:
        """Returns whether a phrase is said in full, with each word in some form."""
        is_small = self._language.is_small
        if len(reading) < 2 or len(said) != len(reading) or all(map(is_small, reading)):
            return False
        return _share_bases(said, reading, bases_of)

    def _is_split_word(self, run: WordRun, entry: CardEntry) -> bool:
        """Returns whether the words are one that was split: "snow men", but not "sol dar"."""
        return (
            not all(map(self._language.is_known, run.words))
            or " " not in run.heard
            or bool(self._language.roots(run.words[-1], False) & entry.parts)
        )

    def _is_phrase(self, said: Words, reading: Words) -> bool:
        """Returns whether each word that carries meaning is there, in order and in some form."""
        wanted = self._needed_words(reading)
        heard = [word for word in said if word in wanted or not self._language.is_small(word)]
        if len(reading) < 2 or len(heard) != len(wanted) or heard[-1] != said[-1]:
            return False
        has_content = not all(map(self._language.is_small, wanted))
        return has_content and _share_bases(heard, wanted, self._language.lemmas)

    def _needed_words(self, reading: Words) -> Words:
        """Not every small word is optional: "give up", "T-shirt" and "São Paulo" need theirs."""
        language = self._language
        return tuple(
            word
            for place, word in enumerate(reading)
            if word not in language.small_words
            or place == len(reading) - 1
            or (place == 0 and word in language.homographs)
        )

    def _is_initials(self, run: WordRun, entry: CardEntry) -> bool:
        """Only letters with no meaning of their own count: "TV" is not short for "tall vase"."""
        letters = key(run.joined)
        if letters not in entry.initials or letters in self._language.long_forms:
            return False
        return run.is_spelled or (len(run.words) == 1 and not self._language.is_known(run.joined))

    def _is_short_form(self, run: WordRun, lemmas: frozenset[str]) -> bool:
        """Returns whether one is short for the other, or both are short for the same."""
        language = self._language
        if language.is_small(run.joined) and not run.is_spelled:
            return False
        if len(run.words) > 1 and not run.is_spelled:
            return key(run.joined) in language.in_full(lemmas)
        heard = language.lemmas(run.joined, True)
        meant = language.in_full(heard)
        return bool(meant & lemmas or (heard | meant) & language.in_full(lemmas))


def _share_bases(said: Sequence[str], on_card: Sequence[str], bases_of: _BasesOf) -> bool:
    return all(bases_of(a, False) & bases_of(b, True) for a, b in zip(said, on_card, strict=True))
