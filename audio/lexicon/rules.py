"""These rules say whether a voice's latest words break a card's rule, or name its target."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from audio.lexicon.entries import CardEntry, Words, read_entry
from audio.lexicon.language import Language
from audio.lexicon.latest_words import LatestWords, WordRun, read_latest_words
from audio.lexicon.spelling import key, words_of
from engine.taboo.cards import ABBREVIATION, FORM, PART, PHRASE, WORD, WORD_RULES, Breach, Card

CACHED_ENTRIES = 512
CACHED_UTTERANCES = 256

# This is a language's `lemmas` or its `roots`.
_BasesOf = Callable[[str, bool], frozenset[str]]


class WordRules:
    """It is the engine's `Lexicon` for one language."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._entry = lru_cache(CACHED_ENTRIES)(partial(read_entry, language=language))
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
        breaches = [
            Breach(hit[1], entry, hit[0])
            for entry in card.entries
            if (hit := next(self._hits(speech, self._entry(entry)), None))
        ]
        if speech.banned_phrase:
            breaches.append(Breach(speech.banned_phrase, None, PHRASE))
        return min(breaches, key=lambda breach: WORD_RULES.index(breach.rule), default=None)

    def is_guess(self, said: Sequence[str], card: Card) -> bool:
        speech, target = self._latest_words(tuple(said)), self._entry(card.target)
        if speech.triggers.isdisjoint(target.triggers):
            return False
        if any(self._is_word(run, target) for run in speech.runs):
            return True
        # A card that lists "menina" under "menino" tells the two apart.
        lemmas = self._language.lemmas
        return any(
            (
                self._is_form(run, target, target.lemmas, lemmas)
                or any(self._is_phrase(run.words, words) for words in target.readings)
            )
            and not any(self._is_word(run, self._entry(entry)) for entry in card.forbidden)
            for run in speech.runs
        )

    def is_compound(self, said: Sequence[str], card: Card) -> bool:
        speech, target = self._latest_words(tuple(said)), self._entry(card.target)
        return any(
            len(run.words) == 2
            and self._language.is_known(run.joined)
            and not target.keys.isdisjoint(map(key, self._language.parts(run.joined)))
            for run in speech.runs
        )

    def _hits(self, speech: LatestWords, entry: CardEntry) -> Iterator[tuple[str, str]]:
        """Yield each rule that is broken, with what was heard, and the most fitting first."""
        if speech.triggers.isdisjoint(entry.triggers):
            return
        runs, newest = speech.runs, speech.runs[0].heard
        for run in runs:
            if self._is_word(run, entry):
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

    def _is_word(self, run: WordRun, entry: CardEntry) -> bool:
        if key(run.joined) not in entry.keys:
            return False
        if run.is_plain_speech:
            return any(self._is_spaced_like(run.words, words) for words in entry.readings)
        if run.joined in self._language.small_words and not run.is_spelled:
            # "para" is not "Pará", and "us" is not "U.S.".
            return run.joined in map("".join, entry.readings)
        return True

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
        wanted = [
            word
            for place, word in enumerate(reading)
            if not self._is_optional(word, place, len(reading))
        ]
        heard = [word for word in said if word in wanted or not self._language.is_small(word)]
        if len(reading) < 2 or len(heard) != len(wanted) or heard[-1] != said[-1]:
            return False
        has_content = not all(map(self._language.is_small, wanted))
        return has_content and _share_bases(heard, wanted, self._language.lemmas)

    def _is_optional(self, word: str, place: int, length: int) -> bool:
        """Not every small word is optional: "give up", "T-shirt" and "São Paulo" need theirs."""
        language = self._language
        is_name = place == 0 and word in language.homographs
        return word in language.small_words and place < length - 1 and not is_name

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
