"""These rules find the speaker's slips, and buzz or suggest them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from engine.house_rules import CALL, OFF
from engine.taboo import points
from engine.taboo.cards import Card
from engine.taboo.clues.phrases import doubt_about, is_surely, is_unread, words_in
from engine.taboo.events import (
    BUZZED,
    NEW_CARD,
    OTHER,
    PASSED,
    SPEAKER,
    UNSURE_VOICE,
    UNSURE_WORD,
    Doubt,
    Said,
)
from engine.taboo.state import TabooState, later

_REPLY_S = 3.0  # A speaker replies to a right guess within this: "Yes, snowman!"


def find(state: TabooState, number: int, card: Card, phrase: Sequence[Said]) -> Doubt | None:
    """Returns the slip that the phrase may end in. It has a `because` unless that is sure."""
    if phrase[-1].voice == OTHER or not (breach := state.lexicon.breach(words_in(phrase), card)):
        return None
    sure = list(takewhile(partial(is_surely, SPEAKER), reversed(phrase)))[::-1]
    if 0 < len(sure) < len(breach.heard.split()):
        # A doubtful word does not excuse the slip in the sure ones after it.
        breach = state.lexicon.breach(words_in(sure), card) or breach
    if state.setup.house.calls[breach.rule] == OFF:
        return None
    heard = phrase[-len(breach.heard.split()) :]
    because = doubt_about(heard, SPEAKER) or (None if breach.is_sure else UNSURE_WORD)
    speaker = state.speaker_of(number)
    return Doubt(state.t, speaker, breach.rule, breach.heard, breach.word, heard[0].t, because)


def call(state: TabooState, number: int, slip: Doubt) -> TabooState:
    mode, deal = state.setup.house.calls[slip.reason], state.deals[number]
    if mode == OFF:
        return state
    if guess := _guess_replied_to(state, number, slip):
        slip = replace(slip, because=guess.because or UNSURE_VOICE, may_be_guess=True)
    if is_unread(state, number, slip.said_at):
        slip = replace(slip, because=NEW_CARD)
    elif mode != CALL:  # The house rule would have it suggested, however sure it were.
        slip = replace(slip, because=None)
    is_called = mode == CALL and slip.because is None
    if deal.outcome in (BUZZED, PASSED):  # The opponents have their point already.
        return points.decided_sooner(state, number, slip.said_at) if is_called else state
    if is_called and not deal.by_the_table:
        return points.buzz(state, number, slip, slip.said_at)
    return state.with_suggestion(slip, number)


def _guess_replied_to(state: TabooState, number: int, slip: Doubt) -> Doubt | None:
    """Returns the guess in doubt that came just before. If it was one, the card was over."""
    asked = state.suggested
    if asked is None or asked.deal != number or not asked.doubt.may_be_guess:
        return None
    is_reply = asked.doubt.said_at <= slip.said_at <= later(asked.doubt.said_at, _REPLY_S)
    return asked.doubt if is_reply and state.deals[number].outcome is None else None
