"""These rules weigh what is said, done and shown: `slips` the speaker's, `guesses` the team's."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from engine.events import Gesture
from engine.taboo import turns
from engine.taboo.cards import Card
from engine.taboo.clues import guesses, slips
from engine.taboo.clues.phrases import SURE_CONFIDENCE, phrase_ending_in
from engine.taboo.events import BUZZED, OTHER, SPEAKER, UNSURE_VOICE, Doubt, Noise, Said, Shown
from engine.taboo.setup import GESTURE, SOUND
from engine.taboo.state import Deal, TabooState, later

__all__ = ["SURE_CONFIDENCE", "hear", "hear_noise", "see_card", "see_gesture"]

_REMEMBERED_WORDS = 24


def hear(state: TabooState, said: Said) -> TabooState:
    begun_on = _undecided_at(state, said.t)
    for word in said.word.lower().split():
        newest = replace(said, word=word)
        state = guesses.follow(state, newest)
        number = _undecided_at(state, said.t)
        # The later words of one event do not run on into the card that its first ones brought.
        if number is None or (begun_on is not None and number > begun_on):
            continue
        if card := state.deals[number].card:
            state = _weigh(state, number, card, newest)
    return state


def see_gesture(state: TabooState, gesture: Gesture) -> TabooState:
    number = _undecided_at(state, gesture.t)
    if number is None or gesture.player != state.speaker_of(number):
        return state
    return slips.call(state, number, Doubt(state.t, gesture.player, GESTURE, None, None, gesture.t))


def hear_noise(state: TabooState, noise: Noise) -> TabooState:
    number = _undecided_at(state, noise.t)
    if number is None or noise.voice == OTHER:
        return state
    because = None if noise.voice == SPEAKER else UNSURE_VOICE
    doubt = Doubt(state.t, state.speaker_of(number), SOUND, None, None, noise.t, because)
    return slips.call(state, number, doubt)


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
            is_in_time = state.t <= later(deal.left_at, turns.LAST_WORD_S)
            return number if is_in_time and t < min(deal.left_at, deal.decided_at) else None
    return None


def _weigh(state: TabooState, number: int, card: Card, newest: Said) -> TabooState:
    phrase = phrase_ending_in(newest, state.recent, state.deals[number])
    told_sooner = sorted((said for said in state.recent if said.t > newest.t), key=attrgetter("t"))
    before = state = replace(state, recent=(*state.recent, newest)[-_REMEMBERED_WORDS:])
    state = _rule(state, number, card, phrase)
    # A word that was made out late may begin a guess, or a compound, that those words end.
    for said in told_sooner:
        if state.guess is not before.guess:
            state = guesses.follow(state, said)
        elif _undecided_at(state, said.t) == number:
            others = [each for each in state.recent if each is not said]
            phrase = phrase_ending_in(said, others, state.deals[number])
            guess = guesses.find(state, number, card, phrase)
            if guess and newest in phrase and guess.said_at <= newest.t:
                state = _rule(state, number, card, phrase)
    return state


def _rule(state: TabooState, number: int, card: Card, phrase: Sequence[Said]) -> TabooState:
    guess = guesses.find(state, number, card, phrase)
    slip = slips.find(state, number, card, phrase)
    if guess is None:
        return slips.call(state, number, slip) if slip else state
    if guess.because is None:
        return guesses.score(state, number, phrase)
    if (deal := state.deals[number]).outcome is None:
        either = slip and replace(slip, because=guess.because, may_be_guess=True)
        return state.with_suggestion(either or guess, number)
    if deal.by_the_table:  # A table that has settled the card knows who said the target.
        return state
    if deal.outcome == BUZZED:  # It was buzzed for a later word, which may have been the reply.
        return state.with_suggestion(guess, number)
    return slips.call(state, number, slip) if slip else state
