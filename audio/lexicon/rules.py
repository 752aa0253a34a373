"""These rules say whether a voice's latest words break a card's rule, or name its target."""

from collections.abc import Sequence
from functools import lru_cache, partial
from operator import and_, eq

from audio.lexicon.accents import CardAccents, Sameness
from audio.lexicon.entries import read_entry
from audio.lexicon.language import Language
from audio.lexicon.latest_words import LatestWords, WordRun, read_latest_words
from audio.lexicon.matching import EntryMatcher
from audio.lexicon.spelling import words_of
from engine.taboo.cards import FORM, PHRASE, WORD, WORD_RULES, Breach, Card

CACHED_ENTRIES = 512
CACHED_UTTERANCES = 256
_LONGEST_COMPOUND_WORDS = 4


class WordRules:
    """It is the engine's `Lexicon` for one language."""

    def __init__(self, language: Language) -> None:
        self._language, self._matcher = language, EntryMatcher(language)
        self._entry = lru_cache(CACHED_ENTRIES)(partial(read_entry, language=language))
        self._accents = lru_cache(CACHED_ENTRIES)(lambda card: CardAccents(card.entries, language))
        self._latest_words = lru_cache(CACHED_UTTERANCES)(
            partial(read_latest_words, language=language)
        )

    def is_known(self, word: str) -> bool:
        """Returns whether it is a real word of the language, or each hyphenated piece is."""
        pieces = words_of(self._language.without_clitics(word.lower()))
        return bool(pieces) and all(
            self._language.is_known(piece.removesuffix("'s").removeprefix("d'")) for piece in pieces
        )

    def is_small(self, word: str) -> bool:
        """Returns whether it is a function word, and so free within a phrase."""
        return self._language.is_small("-".join(words_of(word)))

    def breach(self, said: Sequence[str], card: Card) -> Breach | None:
        speech = self._latest_words(tuple(said))
        breaches = [found for entry in card.entries if (found := self._breach(speech, entry, card))]
        if speech.banned_phrase:
            breaches.append(Breach(speech.banned_phrase, None, PHRASE))
        return min(breaches, key=_weakness, default=None)

    def is_guess(self, said: Sequence[str], card: Card) -> bool:
        return self._names(said, card) and not self.is_compound(said, card)

    def is_compound(self, said: Sequence[str], card: Card) -> bool:
        words = words_of(" ".join(said[-_LONGEST_COMPOUND_WORDS:]))[-_LONGEST_COMPOUND_WORDS:]
        # A name is known by any part of it: "Albert Einstein" is "Einstein".
        if not any(map(self._language.lookup, self._entry(card.target).spellings)):
            return False
        return any(
            self._language.is_compound(words[start:]) and self._holds(words[start:], card)
            for start in range(len(words) - 1)
        )

    def _breach(self, speech: LatestWords, entry: str, card: Card) -> Breach | None:
        known, unsure = self._entry(entry), []
        for rule, heard in self._matcher.hits(speech, known):
            if (sameness := self._sameness(heard, entry, card, rule)) == Sameness.SAME:
                return Breach(heard, entry, rule)
            unsure += [(heard, rule)] * (sameness == Sameness.UNSURE)
        # The ear cannot tell "flower" from "flour", so it may have written the wrong one.
        if speech.triggers & known.triggers or speech.last_sounds & known.last_sounds:
            alike = (run for run in speech.runs if self._matcher.is_homophone(run, known, and_))
            unsure += [(run.heard, WORD) for run in alike]
        return next((Breach(heard, entry, rule, is_sure=False) for heard, rule in unsure), None)

    def _holds(self, words: Sequence[str], card: Card) -> bool:
        """Returns whether some of these words name the target, though all of them do not."""
        ends = range(1, len(words) + 1)
        is_whole = self._names(words, card, fewest_words=len(words))
        return not is_whole and any(self._names(words[:end], card) for end in ends)

    def _names(self, said: Sequence[str], card: Card, fewest_words: int = 1) -> bool:
        """Returns whether the last words, and at least so many of them, name the target."""
        speech = self._latest_words(tuple(said))
        runs = (run for run in speech.runs if len(run.heard.split()) >= fewest_words)
        target = self._entry(card.target)
        may_hit = not speech.triggers.isdisjoint(target.triggers)
        return any(
            self._matcher.is_homophone(run, target, eq) or (may_hit and self._is_target(run, card))
            for run in runs
        )

    def _is_target(self, run: WordRun, card: Card) -> bool:
        def is_entry(entry: str) -> bool:
            is_word = self._matcher.is_word(run, self._entry(entry))
            return is_word and self._sameness(run.heard, entry, card, WORD) == Sameness.SAME

        return is_entry(card.target) or (
            self._matcher.is_inflected(run, self._entry(card.target))
            and self._sameness(run.heard, card.target, card, FORM) == Sameness.SAME
            # A card that lists "menina" under "menino" tells the two apart.
            and not any(map(is_entry, card.forbidden))
        )

    def _sameness(self, heard: str, entry: str, card: Card, rule: str) -> Sameness:
        """Compares the accents of a hit. Under WORD, only the spellings themselves count."""
        compare, known = self._accents(card).compare, self._entry(entry)
        return min(
            compare([word], known.spellings)
            if rule == WORD
            else compare(self._language.forms(word, False), known.forms)
            for word in words_of(heard)
        )


def _weakness(breach: Breach) -> tuple[bool, int]:
    return not breach.is_sure, WORD_RULES.index(breach.rule)
