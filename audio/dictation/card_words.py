"""This module says what the card in play means for listening."""

import functools
import math
from collections import deque
from collections.abc import Iterable

from audio.dictation.noises import is_imitation
from audio.dictation.voices.placer import AFTER_TARGET, ON_THE_CARD, PLAIN, TARGET
from audio.lexicon import WordRules, spoken_forms
from audio.speech import ExpectedWords, HeardWord
from audio.thresholds.dictation import SHORTEST_EXPECTED_LETTERS
from audio.thresholds.voices import PAUSE_SECONDS
from engine.taboo.cards import Card

_PHRASE_WORDS = 6


class CardWords:
    """It sorts words by whether the rules may act on them. Times are in the unbroken sound."""

    def __init__(self, lexicon: WordRules) -> None:
        self._lexicon = lexicon
        self._card: Card | None = None
        self._card_before: Card | None = None
        self._shown_at, self._target_ended = 0.0, -math.inf
        self._phrase = deque[str](maxlen=_PHRASE_WORDS)

    def show(self, card: Card | None, now: float) -> ExpectedWords:
        if card != self._card:
            self._card_before, self._card, self._shown_at = self._card, card, now
        return expected_words(card, self._lexicon)

    def kind_of(self, heard: HeardWord) -> str:
        self._phrase.append(str(heard.word))
        phrase = list(self._phrase)
        # A card is shown here a moment after it was dealt, so a word before that may be on either.
        shown = (self._card, self._card_before if heard.start < self._shown_at else None)
        cards = [card for card in shown if card]
        if any(self._lexicon.is_guess(phrase, card) for card in cards):
            self._target_ended = heard.end
            return TARGET
        is_noise = is_imitation(phrase[-1], " ".join(phrase[-2:-1]))
        if is_noise or any(self._lexicon.breach(phrase, card) for card in cards):
            return ON_THE_CARD
        return AFTER_TARGET if abs(heard.start - self._target_ended) < PAUSE_SECONDS else PLAIN


@functools.lru_cache(maxsize=4)
def expected_words(card: Card | None, lexicon: WordRules) -> ExpectedWords:
    def hints(entries: Iterable[str]) -> tuple[str, ...]:
        forms = (form for entry in entries for form in spoken_forms(entry))
        words = (word.lower() for form in forms for word in form.replace("-", " ").split())
        long_enough = (word for word in words if len(word) >= SHORTEST_EXPECTED_LETTERS)
        return tuple(dict.fromkeys(word for word in long_enough if not lexicon.is_small(word)))

    words, answers = (hints(card.entries), hints([card.target])) if card else ((), ())
    # A phrase's words count one by one too, so that "whole" stays as it is for "black hole".
    wide = card and Card(card.target, tuple(dict.fromkeys((*card.forbidden, *words))))

    def matters(word: str) -> bool:
        is_slip = wide is not None and lexicon.breach([word], wide) is not None
        return is_slip or is_imitation(word, previous="")

    return ExpectedWords(words, matters, answers)
