"""Which of Taboo's word rules a voice's latest words break, and whether they name the target."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from audio.lexicon.entries import CardEntry, Words, read_entry
from audio.lexicon.language import Language
from audio.lexicon.speech import Speech, Stretch, read_speech
from audio.lexicon.spelling import key, words_of
from engine.taboo.cards import ABBREVIATION, FORM, PART, PHRASE, WORD, WORD_RULES, Breach, Card

CACHED_ENTRIES = 512
CACHED_UTTERANCES = 256

# A language's `lemmas` or its `roots`.
_Bases = Callable[[str, bool], frozenset[str]]


class WordRules:
    """The `Lexicon` of one language."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._entry = lru_cache(CACHED_ENTRIES)(partial(read_entry, language=language))
        self._speech = lru_cache(CACHED_UTTERANCES)(partial(read_speech, language=language))

    def is_known(self, word: str) -> bool:
        """Whether it is a real word of the language. With hyphens, whether each piece is."""
        pieces = words_of(self._language.without_clitics(word.lower()))
        return bool(pieces) and all(
            self._language.is_known(piece.removesuffix("'s").removeprefix("d'")) for piece in pieces
        )

    def is_small(self, word: str) -> bool:
        """Whether it is a function word, and so free within a phrase."""
        return self._language.is_small("-".join(words_of(word)))

    def breach(self, said: Sequence[str], card: Card) -> Breach | None:
        speech = self._speech(tuple(said))
        breaches = [
            Breach(hit[1], entry, hit[0])
            for entry in card.entries
            if (hit := next(self._hits(speech, self._entry(entry)), None))
        ]
        if speech.banned_phrase:
            breaches.append(Breach(speech.banned_phrase, None, PHRASE))
        return min(breaches, key=lambda breach: WORD_RULES.index(breach.rule), default=None)

    def is_guess(self, said: Sequence[str], card: Card) -> bool:
        speech, target = self._speech(tuple(said)), self._entry(card.target)
        if speech.cues.isdisjoint(target.cues):
            return False
        if any(self._is_word(stretch, target) for stretch in speech.stretches):
            return True
        # A card that lists "menina" under "menino" tells the two apart.
        lemmas = self._language.lemmas
        return any(
            (
                self._is_form(stretch, target, target.lemmas, lemmas)
                or any(self._is_phrase(stretch.words, words, lemmas) for words in target.readings)
            )
            and not any(self._is_word(stretch, self._entry(entry)) for entry in card.forbidden)
            for stretch in speech.stretches
        )

    def _hits(self, speech: Speech, entry: CardEntry) -> Iterator[tuple[str, str]]:
        """Each rule that is broken, with what was heard. The most fitting is first."""
        if speech.cues.isdisjoint(entry.cues):
            return
        stretches, newest = speech.stretches, speech.stretches[0].heard
        for stretch in stretches:
            if self._is_word(stretch, entry):
                yield FORM if stretch.has_clitic else WORD, stretch.heard
        for stretch in stretches:
            if self._is_form(stretch, entry, entry.roots, self._language.roots):
                yield FORM, stretch.heard
        for stretch in stretches:
            if self._is_initials(stretch, entry) or self._is_short_form(stretch, entry.lemmas):
                yield ABBREVIATION, stretch.heard
        if speech.roots & entry.parts or speech.held_roots & entry.roots:
            yield PART, newest
        for stretch in stretches:
            if self._is_short_form(stretch, entry.parts):
                yield ABBREVIATION, stretch.heard

    def _is_word(self, stretch: Stretch, entry: CardEntry) -> bool:
        if key(stretch.joined) not in entry.keys:
            return False
        if stretch.is_plain_speech:
            return any(self._is_spaced_like(stretch.words, words) for words in entry.readings)
        if stretch.joined in self._language.small_words and not stretch.is_spelled:
            # "para" is not "Pará", and "us" is not "U.S.".
            return stretch.joined in map("".join, entry.readings)
        return True

    def _is_spaced_like(self, said: Words, reading: Words) -> bool:
        """Whether the entry is a phrase, or a compound of just these words ("up stairs")."""
        return len(reading) > 1 or set(said) <= self._language.parts(reading[0])

    def _is_form(
        self, stretch: Stretch, entry: CardEntry, wholes: frozenset[str], of: _Bases
    ) -> bool:
        """`wholes` are the entry's lemmas or its roots, as `of` gives them."""
        if self._language.is_small(stretch.joined):
            wholes &= self._language.auxiliaries
        is_one_word = stretch.may_be_inflected and bool(of(stretch.joined, False) & wholes)
        if is_one_word and (len(stretch.words) == 1 or self._is_split_word(stretch, entry)):
            return True
        return any(self._is_word_for_word(stretch.words, words, of) for words in entry.readings)

    def _is_word_for_word(self, said: Words, reading: Words, of: _Bases) -> bool:
        """Whether a phrase is said in full, with each word in some form."""
        is_small = self._language.is_small
        if len(reading) < 2 or len(said) != len(reading) or all(map(is_small, reading)):
            return False
        return all(
            of(word, False) & of(other, True) for word, other in zip(said, reading, strict=True)
        )

    def _is_split_word(self, stretch: Stretch, entry: CardEntry) -> bool:
        """Whether words that run together into a form are one: "snow men", but not "sol dar"."""
        return (
            not all(map(self._language.is_known, stretch.words))
            or " " not in stretch.heard
            or bool(self._language.roots(stretch.words[-1], False) & entry.parts)
        )

    def _is_phrase(self, said: Words, reading: Words, of: _Bases) -> bool:
        """Whether each word that carries meaning is there, in order and in some form."""
        wanted = [
            word
            for place, word in enumerate(reading)
            if not self._is_optional(word, place, len(reading))
        ]
        heard = [word for word in said if word in wanted or not self._language.is_small(word)]
        if len(reading) < 2 or len(heard) != len(wanted) or heard[-1] != said[-1]:
            return False
        return not all(map(self._language.is_small, wanted)) and all(
            of(word, False) & of(other, True) for word, other in zip(heard, wanted, strict=True)
        )

    def _is_optional(self, word: str, place: int, length: int) -> bool:
        """Not every small word is: "give up", "T-shirt" and "São Paulo" need theirs."""
        language = self._language
        is_name = place == 0 and word in language.homographs
        return word in language.small_words and place < length - 1 and not is_name

    def _is_initials(self, stretch: Stretch, entry: CardEntry) -> bool:
        """Only letters that have no meaning yet: "TV" is not short for "tall vase"."""
        letters = key(stretch.joined)
        if letters not in entry.initials or letters in self._language.long_forms:
            return False
        return stretch.is_spelled or (
            len(stretch.words) == 1 and not self._language.is_known(stretch.joined)
        )

    def _is_short_form(self, stretch: Stretch, lemmas: frozenset[str]) -> bool:
        """Whether one is short for the other, or both are short for the same."""
        language = self._language
        if language.is_small(stretch.joined) and not stretch.is_spelled:
            return False
        if len(stretch.words) > 1 and not stretch.is_spelled:
            return key(stretch.joined) in language.in_full(lemmas)
        heard = language.lemmas(stretch.joined, True)
        meant = language.in_full(heard)
        return bool(meant & lemmas or (heard | meant) & language.in_full(lemmas))
