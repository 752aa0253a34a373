"""These rules find the team's guesses, and score them.

Words come one at a time, and nearly any target can begin a compound. So "dog" scores at once, and
is taken back in the rare case that "house" follows without a pause.
"""

from collections.abc import Sequence
from dataclasses import replace

from engine.taboo import points, turns
from engine.taboo.cards import WORD, Card, Lexicon
from engine.taboo.clues.phrases import doubt_about, is_surely, is_unread, words_in
from engine.taboo.events import (
    BUZZED,
    COMPOUND,
    GUESSED,
    MAYBE_GUESSED,
    NEW_CARD,
    OTHER,
    SPEAKER,
    UNSURE_WORD,
    Doubt,
    Said,
)
from engine.taboo.state import LatestGuess, TabooState, later

# A word that is said slowly takes about this long, so a later start of the next one is a pause.
_WORD_S, _LETTER_S = 0.4, 0.05
_LONGEST_REST_WORDS = 3


def find(state: TabooState, number: int, card: Card, phrase: Sequence[Said]) -> Doubt | None:
    """Returns the guess that the phrase may end in. It has a `because` unless that is sure."""
    if phrase[-1].voice == SPEAKER:
        return None
    lexicon, theirs = state.lexicon, [said for said in phrase if said.voice != SPEAKER]
    if heard := _naming(lexicon, card, theirs):
        # A small word within the target is optional, and so may be in doubt.
        sure = [said for said in heard if is_surely(OTHER, said)]
        because = None if lexicon.is_guess(words_in(sure), card) else doubt_about(heard, OTHER)
    elif heard := _perhaps_naming(lexicon, card, theirs):
        because = doubt_about(heard, OTHER) or UNSURE_WORD
    else:
        return None
    if is_unread(state, number, heard[0].t):
        because = NEW_CARD
    text, speaker = " ".join(words_in(heard)), state.speaker_of(number)
    return Doubt(state.t, speaker, MAYBE_GUESSED, text, card.target, heard[0].t, because, True)


def score(state: TabooState, number: int, phrase: Sequence[Said]) -> TabooState:
    deal, t = state.deals[number], phrase[-1].t
    if deal.outcome == GUESSED:
        return points.decided_sooner(state, number, t)
    if deal.outcome == BUZZED and deal.by_the_table:
        return state
    guess = LatestGuess(number, tuple(_unbroken(phrase)))
    return replace(points.score(state, number, GUESSED, t), guess=guess)


def follow(state: TabooState, said: Said) -> TabooState:
    """Takes the latest guess back, if this word shows that it was only half of a compound."""
    if (guess := state.guess) is None or said.voice == SPEAKER:
        return state
    if len(guess.rest) < _LONGEST_REST_WORDS and _runs_on((guess.rest or guess.heard)[-1], said):
        guess = replace(guess, rest=(*guess.rest, said))
    elif said.t < guess.heard[0].t and _runs_on(said, guess.heard[0]):
        guess = replace(guess, heard=(said, *guess.heard))  # The ear may tell a card's word first.
    else:
        return state
    deal = state.deals[guess.deal]
    is_in_time = state.t <= later(deal.left_at, turns.LAST_WORD_S)
    if deal.card is None or deal.outcome != GUESSED or deal.by_the_table or not is_in_time:
        return state
    words = (*guess.heard, *guess.rest)
    if not state.lexicon.is_compound(words_in(words), deal.card):
        return replace(state, guess=guess)
    state = points.take_back(replace(state, guess=None), guess.deal, COMPOUND)
    # Nobody has to read the card again, and what was said meanwhile still counts on it.
    state = state.with_deal(guess.deal, replace(state.deals[guess.deal], shown_at=deal.shown_at))
    return replace(state, recent=tuple(each for each in words if each is not said))


def _runs_on(first: Said, second: Said) -> bool:
    return first.t <= second.t <= later(first.t, _WORD_S + _LETTER_S * len(first.word))


def _naming(lexicon: Lexicon, card: Card, phrase: Sequence[Said]) -> Sequence[Said]:
    """Returns the fewest last words that name the target. "Hot ... dog" is no compound."""
    if not any(lexicon.is_guess(words_in(each), card) for each in (phrase, _unbroken(phrase))):
        return ()
    tails = (phrase[start:] for start in reversed(range(len(phrase))))
    return next(tail for tail in tails if lexicon.is_guess(words_in(tail), card))


def _perhaps_naming(lexicon: Lexicon, card: Card, phrase: Sequence[Said]) -> Sequence[Said]:
    """Returns the last words, if they are the target on one reading of the card's spelling."""
    breach = lexicon.breach(words_in(phrase), card)
    if breach is None or breach.is_sure or (breach.rule, breach.word) != (WORD, card.target):
        return ()
    is_held = lexicon.is_compound(words_in(_unbroken(phrase)), card)
    return () if is_held else phrase[-len(breach.heard.split()) :]


def _unbroken(phrase: Sequence[Said]) -> Sequence[Said]:
    """Returns the last words that follow one another without a pause."""
    start = len(phrase) - 1
    while start and _runs_on(phrase[start - 1], phrase[start]):
        start -= 1
    return phrase[start:]
