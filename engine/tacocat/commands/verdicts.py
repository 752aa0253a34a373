"""The table's verdict on any earlier call: it says whose that pile is, so twice is as once."""

from dataclasses import replace
from functools import reduce

from engine.events import Cancelled, GivePile, Moved, Suggestion, TakesPile, Verdict, Wins
from engine.ledger import VERDICT_SECONDS
from engine.reviews import Review
from engine.tacocat import piles
from engine.tacocat.commands import basic, replaced_verdicts
from engine.tacocat.following import play
from engine.tacocat.state import BetweenPiles, Loan, Occasion, StandingRuling, State

Holder = int | None  # a seat, or None for the pile in play


def obey(state: State, verdict: Verdict) -> State:
    state = play.settle(state)
    if not {verdict.loser, verdict.winner} <= {None, *state.setup.players}:
        return state
    review, state = state.review or Review(state, state), replace(state, review=None)
    if not (review.verdicts and replaced_verdicts.can_go_back(state, review.before, review.after)):
        review = review.begun_again(state)
    before = review.before
    review, replaces_one = review.with_verdict(verdict, lambda v: _share_a_call(before, v, verdict))
    if replaces_one:
        first = replaced_verdicts.gone_back(state, before, review.after)
        state = replaced_verdicts.announcing_changes(
            state, reduce(_enforce, review.verdicts, first)
        )
    else:
        state = _enforce(state, verdict)
    return replace(state, review=replace(review, after=state))


def _share_a_call(state: State, one: Verdict, other: Verdict) -> bool:
    if (one.at, one.about) == (other.at, other.about):
        return True
    occasion = _occasion_of(state, one)
    return occasion is not None and occasion == _occasion_of(state, other)


def _enforce(state: State, verdict: Verdict) -> State:
    occasion = _occasion_of(state, verdict)
    if occasion is None:
        return state
    if _ended_the_last_pile(state, occasion):
        return _between_piles(state, verdict)
    if (suggested := state.suggested) and suggested.occasion == occasion:
        if verdict.loser is not None and occasion == state.occasion:
            seat = state.seat_of(verdict.loser)
            return piles.award(state, seat, suggested.reason if seat == suggested.seat else "table")
        player = state.setup.players[suggested.seat]
        state = state.announcing(Cancelled(state.now, Suggestion.type, player, "table"))
        state = replace(state, suggested=None)
    if verdict.winner is not None:
        return state  # they played on, so nobody had won
    loser = None if verdict.loser is None else state.seat_of(verdict.loser)
    return _without_a_false_win(_afterwards(state, occasion, loser))


def _occasion_of(state: State, verdict: Verdict) -> Occasion | None:
    """Judged afresh, the call comes a little sooner or later, and perhaps as one of another kind.

    Such a one can take the pile's loser, but is not cancelled for what was said of the first.
    """

    def distance(occasion: Occasion) -> tuple[float, float]:
        outside = max(occasion.since - verdict.at, verdict.at - occasion.until, 0.0)
        return outside, abs(occasion.until - verdict.at)

    near = [each for each in state.occasions if distance(each)[0] <= VERDICT_SECONDS]
    alike = [each for each in near if verdict.about in (None, each.about)]
    names_someone = verdict.loser is not None or verdict.winner is not None
    return min(alike or (near if names_someone else ()), key=distance, default=None)


def _ended_the_last_pile(state: State, occasion: Occasion) -> bool:
    if state.between is None or occasion != state.occasion:
        return False
    is_decided = state.between.taker is not None or state.winner is not None
    return is_decided or state.standing_on(occasion) is None


def _between_piles(state: State, verdict: Verdict) -> State:
    """No card has been played since the call."""
    if state.winner is not None:
        if verdict.winner == state.winner:
            return state
        state = _without_the_win(state)
    if verdict.loser is not None:
        return basic.give_pile(state, GivePile(state.t, verdict.loser))
    state = replace(piles.cancel(state, "table"), rewinding=True)
    return state if verdict.winner is None else piles.crown(state, state.seat_of(verdict.winner))


def _afterwards(state: State, occasion: Occasion, loser: Holder) -> State:
    """Cards that nobody takes stay on the table, and so go with the next pile that is taken."""
    history, own = list(state.history), state.standing_on(occasion)
    taken = None if own is None else history.pop(own)
    if loser == _taker(state, taken):
        return state
    place = _place_in_history(state, occasion) if own is None else own
    following = history[place] if place < len(history) else None
    heir = _taker(state, following)
    giver, taker = heir if taken is None else _taker(state, taken), heir if loser is None else loser
    left = state.pile if following is None or heir is None else _cards(following)
    cards = min(occasion.cards, left) if taken is None else _cards(taken)

    # What `undo` goes back to: until the next pile was taken, the heir's cards lay on the table.
    for number, each in enumerate(history[place:], start=place):
        holders = (_taker(state, taken), loser) if number == place else (giver, taker)
        before = each.before.with_cards_moved(cards, *holders)
        history[number] = replace(each, before=before, overruled=None)
    if following is not None and isinstance(following.ruling, TakesPile):
        gained = cards * ((loser is None) - (taken is None))
        ruling = replace(following.ruling, cards=following.ruling.cards + gained)
        history[place] = replace(history[place], ruling=ruling)
    if loser is not None:
        before = earlier.before if (earlier := taken or following) else state.position
        ruling = TakesPile(state.now, state.setup.players[loser], cards, "table")
        history.insert(place, StandingRuling(ruling, before, occasion))
    state = replace(state, history=tuple(history), rival_openers=None)
    if state.between is not None and state.between.taker is not None:
        state = replace(state, between=replace(state.between, before=history[-1].before))
    return state if giver == taker else _paid(state, cards, giver, taker)


def _place_in_history(state: State, occasion: Occasion) -> int:
    later = (
        place
        for place, each in enumerate(state.history)
        if each.occasion.until >= occasion.until or each.occasion == state.occasion
    )
    return next(later, len(state.history))


def _paid(state: State, cards: int, giver: Holder, taker: Holder) -> State:
    """Cards that the giver has played since have ended up elsewhere, likeliest in the fullest hand.

    That is kept as a loan, so that a later verdict can bring back just the counts that were.
    """
    loans = []
    for loan in state.loans:
        repaid = min(loan.cards, cards) if loan.borrower == taker else 0
        state, cards = _moved(state, repaid, giver, loan.lender), cards - repaid
        loans += [replace(loan, cards=loan.cards - repaid)] * (repaid < loan.cards)
    short = cards - state.position.held_by(giver)
    state = _moved(state, cards, giver, taker)
    others = (seat for seat in range(len(state.setup.players)) if seat not in (giver, taker))
    for lender in (*sorted(others, key=state.position.held_by, reverse=True), taker):
        lent = short if lender == taker else min(short, state.position.held_by(lender))
        if lent > 0 and giver is not None:
            loans.append(Loan(giver, lender, lent))
            state, short = _moved(state, lent, lender, taker), short - lent
            in_doubt = (giver,) if lender is None else (giver, lender)
            state = replace(state, position=state.position.doubting(*in_doubt))
    return replace(state, loans=tuple(loans))


def _moved(state: State, cards: int, giver: Holder, taker: Holder) -> State:
    cards, between, last = min(cards, state.position.held_by(giver)), state.between, state.last
    if giver == taker or not cards:
        return state
    if between is not None and between.taker is None:
        between = replace(between, before=between.before.with_cards_moved(cards, giver, taker))
    if last is not None:
        last = replace(last, before=last.before.with_cards_moved(cards, giver, taker))
    position = state.position.with_cards_moved(cards, giver, taker)
    disputed = max(state.disputed - cards, 0) if giver is None else state.disputed
    state = replace(state, position=position, between=between, last=last, disputed=disputed)
    names = [None if seat is None else state.setup.players[seat] for seat in (giver, taker)]
    return state.announcing(Moved(state.now, cards, *names))


def _without_a_false_win(state: State) -> State:
    """Whoever has just been handed cards cannot have won. That race is then the table's."""
    if state.winner is None or not state.cards[state.winner]:
        return state
    return _without_the_win(state)


def _without_the_win(state: State) -> State:
    state = state.announcing(Cancelled(state.now, Wins.type, state.winner, "table"))
    state = replace(state, history=state.history[:-1], winner=None, rewinding=True)
    return piles.halt(state, BetweenPiles(state.clock, state.position, raced=True))


def _taker(state: State, standing: StandingRuling | None) -> Holder:
    if standing is None or isinstance(standing.ruling, Wins):
        return None
    return state.seat_of(standing.ruling.player)


def _cards(standing: StandingRuling) -> int:
    assert isinstance(standing.ruling, TakesPile)
    return standing.ruling.cards
