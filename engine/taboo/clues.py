"""These rules weigh what the speaker and the team say and do."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from engine.events import Gesture
from engine.house_rules import CALL, OFF
from engine.taboo import points, turns
from engine.taboo.cards import Card
from engine.taboo.events import BUZZED, GUESSED, OTHER, PASSED, SPEAKER, Doubt, Noise, Said, Shown
from engine.taboo.setup import GESTURE, SOUND
from engine.taboo.state import Deal, OpenSuggestion, TabooState

SURE_CONFIDENCE = 0.8  # Below this, a slip is only suggested.
LIKELY_CONFIDENCE = 0.5  # This is enough for a guess, since the team was trying to say that word.
_LONGEST_GAP_S = 2.0  # Within a phrase, one word starts at most this long after another.
_LONGEST_PHRASE_WORDS = 8
_REMEMBERED_WORDS = 24


def hear(state: TabooState, said: Said) -> TabooState:
    number = _undecided_at(state, said.t)
    if number is None or (card := state.deals[number].card) is None:
        return state
    for word in said.word.lower().split():
        newest = replace(said, word=word)
        phrase = _phrase(newest, state.recent, state.deals[number])
        state = replace(state, recent=(*state.recent, newest)[-_REMEMBERED_WORDS:])
        state = (_weigh_guess if said.voice == OTHER else _weigh_clue)(state, number, card, phrase)
        if state.deals[number].decided_at <= said.t:
            break
    return state


def see_gesture(state: TabooState, gesture: Gesture) -> TabooState:
    number = _undecided_at(state, gesture.t)
    if number is None or gesture.player != state.speaker_of(number):
        return state
    doubt = Doubt(state.t, gesture.player, GESTURE, None, None, gesture.t)
    return _call(state, number, doubt, is_sure=True)


def hear_noise(state: TabooState, noise: Noise) -> TabooState:
    number = _undecided_at(state, noise.t)
    if number is None or noise.voice == OTHER:
        return state
    doubt = Doubt(state.t, state.speaker_of(number), SOUND, None, None, noise.t)
    return _call(state, number, doubt, is_sure=noise.voice == SPEAKER)


def see_card(state: TabooState, shown: Shown) -> TabooState:
    """Puts a printed card in play. The last one costs nothing if nobody pressed "pass"."""
    card = Card(shown.target, shown.forbidden)
    if not state.setup.printed:
        return state
    if state.turn is None:
        return replace(state, held=card)
    *earlier, last = state.deals
    read = [each.card for each in state.deals_of_last_turn if each.card]
    if read[-1:] == [card]:  # A card may stay before the camera after it has been scored.
        return state
    new = Deal(last.turn, max(shown.t, last.shown_at), card, None)
    if last.card is None:
        return replace(state, deals=(*earlier, new))
    # The old one is kept, since the word that guessed it may be yet to come.
    return replace(state, deals=(*earlier, replace(last, left_at=new.shown_at), new))


def _undecided_at(state: TabooState, t: float) -> int | None:
    """Returns the number of the deal that was showing and undecided at `t`, unless too late."""
    if state.was_paused_at(t):
        return None
    for number in reversed(range(len(state.deals))):
        if (deal := state.deals[number]).shown_at <= t:
            is_in_time = state.t <= turns.later(deal.left_at, turns.LAST_WORD_S)
            return number if is_in_time and t < min(deal.left_at, deal.decided_at) else None
    return None


def _phrase(newest: Said, recent: Sequence[Said], deal: Deal) -> list[Said]:
    """Returns the phrase that the newest word ends, as far as it may be one voice on one card."""
    before = [said for said in recent if deal.shown_at <= said.t <= newest.t]
    phrase = [newest]
    for said in sorted(before, key=lambda said: said.t)[::-1]:
        is_apart = phrase[0].t > turns.later(said.t, _LONGEST_GAP_S)
        if is_apart or len(phrase) == _LONGEST_PHRASE_WORDS:
            break
        if {said.voice, newest.voice} != {SPEAKER, OTHER}:
            phrase.insert(0, said)
    return phrase


def _weigh_guess(state: TabooState, number: int, card: Card, phrase: Sequence[Said]) -> TabooState:
    newest, deal = phrase[-1], state.deals[number]
    if newest.confidence < LIKELY_CONFIDENCE or not state.lexicon.is_guess(_words(phrase), card):
        return state
    if deal.outcome == GUESSED:
        return _decided_sooner(state, number, newest.t)
    if deal.outcome == BUZZED and deal.by_the_table:
        return state
    return points.score(state, number, GUESSED, newest.t)


def _weigh_clue(state: TabooState, number: int, card: Card, phrase: Sequence[Said]) -> TabooState:
    if (breach := state.lexicon.breach(_words(phrase), card)) is None:
        return state
    sure = list(takewhile(_is_surely_the_speakers, reversed(phrase)))[::-1]
    if 0 < len(sure) < len(breach.heard.split()):
        # A doubtful word does not excuse the slip in the sure ones after it.
        breach = state.lexicon.breach(_words(sure), card) or breach
    heard = phrase[-len(breach.heard.split()) :]
    speaker = state.speaker_of(number)
    doubt = Doubt(state.t, speaker, breach.rule, breach.heard, breach.word, heard[0].t)
    return _call(state, number, doubt, all(map(_is_surely_the_speakers, heard)))


def _words(phrase: Sequence[Said]) -> list[str]:
    return [said.word for said in phrase]


def _is_surely_the_speakers(said: Said) -> bool:
    return said.voice == SPEAKER and said.confidence >= SURE_CONFIDENCE


def _call(state: TabooState, number: int, doubt: Doubt, is_sure: bool) -> TabooState:
    mode, deal = state.setup.house.calls[doubt.reason], state.deals[number]
    is_called = mode == CALL and is_sure
    if mode == OFF:
        return state
    if deal.outcome in (BUZZED, PASSED):  # The opponents have their point already.
        return _decided_sooner(state, number, doubt.said_at) if is_called else state
    if is_called and not deal.by_the_table:
        return points.buzz(state, number, doubt, doubt.said_at)
    suggested = OpenSuggestion(doubt, number, points_before=len(state.history))
    return replace(state.with_ruling(doubt), suggested=suggested)


def _decided_sooner(state: TabooState, number: int, t: float) -> TabooState:
    return state.with_deal(number, replace(state.deals[number], decided_at=t))
