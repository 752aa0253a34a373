"""A verdict says whose an earlier pile is, so giving it twice changes nothing more."""

from dataclasses import replace
from functools import reduce

from engine.events import Cancelled, GivePile, Moved, Suggestion, TakesPile, Verdict, Wins
from engine.ledger import VERDICT_SECONDS
from engine.recent_verdicts import RecentVerdicts
from engine.tacocat import piles
from engine.tacocat.commands import basic, replaced_verdicts
from engine.tacocat.state import Incident, Shortfall, StandingRuling, State

Holder = int | None  # This is a seat, or None for the pile in play.


def obey(state: State, verdict: Verdict) -> State:
    if not {verdict.loser, verdict.winner} <= {None, *state.setup.players}:
        return state
    recent = state.recent_verdicts or RecentVerdicts(state, state)
    state = replace(state, recent_verdicts=None)
    if not (recent.verdicts and replaced_verdicts.can_go_back(state, recent.before, recent.after)):
        recent = recent.restarted_at(state)
    before = recent.before
    recent, replaces_one = recent.with_verdict(verdict, lambda v: _share_a_call(before, v, verdict))
    if replaces_one:
        first = replaced_verdicts.gone_back(state, before, recent.after)
        state = replaced_verdicts.with_net_rulings(state, reduce(_enforce, recent.verdicts, first))
    else:
        state = _enforce(state, verdict)
    return replace(state, recent_verdicts=replace(recent, after=state))


def _share_a_call(state: State, one: Verdict, other: Verdict) -> bool:
    if (one.at, one.about) == (other.at, other.about):
        return True
    incident = _incident_of(state, one)
    return incident is not None and incident == _incident_of(state, other)


def _enforce(state: State, verdict: Verdict) -> State:
    incident = _incident_of(state, verdict)
    if incident is None:
        return state
    if _ended_the_last_pile(state, incident):
        return _before_more_play(state, verdict)
    if (suggested := state.suggested) and suggested.incident == incident:
        if verdict.loser is not None and incident == state.incident:
            seat = state.seat_of(verdict.loser)
            return piles.award(state, seat, suggested.reason if seat == suggested.seat else "table")
        player = state.setup.players[suggested.seat]
        state = state.with_ruling(Cancelled(state.now, Suggestion.type, player, "table"))
        state = replace(state, suggested=None)
    if verdict.winner is not None:
        return state  # They played on, so nobody had won.
    loser = None if verdict.loser is None else state.seat_of(verdict.loser)
    return _without_a_false_win(_after_more_play(state, incident, loser))


def _incident_of(state: State, verdict: Verdict) -> Incident | None:
    """Judged afresh, the call comes a little sooner or later, and perhaps as one of another kind.

    Such a one can take the pile's loser, but is not cancelled for what was said of the first.
    """

    def distance(incident: Incident) -> tuple[float, float]:
        outside = max(incident.since - verdict.at, verdict.at - incident.until, 0.0)
        return outside, abs(incident.until - verdict.at)

    near = [each for each in state.incidents if distance(each)[0] <= VERDICT_SECONDS]
    alike = [each for each in near if verdict.about in (None, each.about)]
    names_someone = verdict.loser is not None or verdict.winner is not None
    return min(alike or (near if names_someone else ()), key=distance, default=None)


def _ended_the_last_pile(state: State, incident: Incident) -> bool:
    if state.between_piles is None or incident != state.incident:
        return False
    is_decided = state.taker is not None or state.winner is not None
    return is_decided or state.standing_on(incident) is None


def _before_more_play(state: State, verdict: Verdict) -> State:
    """No card has been played since the call."""
    if state.winner is not None:
        if verdict.winner == state.winner:
            return state
        state = _without_the_win(state)
    if verdict.loser is not None:
        return basic.give_pile(state, GivePile(state.t, verdict.loser))
    state = replace(piles.cancel(state, "table"), just_undone=True)
    winner = verdict.winner
    return state if winner is None else piles.declare_winner(state, state.seat_of(winner))


def _after_more_play(state: State, incident: Incident, loser: Holder) -> State:
    """Cards that nobody takes stay on the table, and so go with the next pile that is taken."""
    history, own = list(state.history), state.standing_on(incident)
    taken = None if own is None else history.pop(own)
    if loser == _taker(state, taken):
        return state
    place = _place_in_history(state, incident) if own is None else own
    following = history[place] if place < len(history) else None
    next_taker = _taker(state, following)
    giver = next_taker if taken is None else _taker(state, taken)
    taker = next_taker if loser is None else loser
    left = state.pile if following is None or next_taker is None else _cards(following)
    cards = min(incident.cards, left) if taken is None else _cards(taken)

    # Undo goes back to these positions. Until the next pile was taken, its cards lay on the table.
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
        history.insert(place, StandingRuling(ruling, before, incident))
    state = replace(state, history=tuple(history))
    if state.taker is not None:
        state = state.with_between_piles(before=history[-1].before)
    return state if giver == taker else _transfer(state, cards, giver, taker)


def _place_in_history(state: State, incident: Incident) -> int:
    later = (
        place
        for place, each in enumerate(state.history)
        if each.incident.until >= incident.until or each.incident == state.incident
    )
    return next(later, len(state.history))


def _transfer(state: State, cards: int, giver: Holder, taker: Holder) -> State:
    """Cards that the giver has played since have ended up elsewhere, likeliest in the fullest hand.

    That is kept as a shortfall, so that a later verdict can bring back just the counts that were.
    """
    shortfalls = []
    for shortfall in state.shortfalls:
        repaid = min(shortfall.cards, cards) if shortfall.short_seat == taker else 0
        state, cards = _move(state, repaid, giver, shortfall.covered_by), cards - repaid
        if repaid < shortfall.cards:
            shortfalls.append(replace(shortfall, cards=shortfall.cards - repaid))
    short = cards - state.position.held_by(giver)
    state = _move(state, cards, giver, taker)
    others = (seat for seat in range(len(state.setup.players)) if seat not in (giver, taker))
    for other in (*sorted(others, key=state.position.held_by, reverse=True), taker):
        covered = short if other == taker else min(short, state.position.held_by(other))
        if covered > 0 and giver is not None:
            shortfalls.append(Shortfall(giver, other, covered))
            state, short = _move(state, covered, other, taker), short - covered
            in_doubt = (giver,) if other is None else (giver, other)
            state = replace(state, position=state.position.doubting(*in_doubt))
    return replace(state, shortfalls=tuple(shortfalls))


def _move(state: State, cards: int, giver: Holder, taker: Holder) -> State:
    cards = min(cards, state.position.held_by(giver))
    if giver == taker or not cards:
        return state
    if (between := state.between_piles) and between.taker is None:
        before = between.before.with_cards_moved(cards, giver, taker)
        state = state.with_between_piles(before=before)
    if last := state.last:
        last = last._replace(before=last.before.with_cards_moved(cards, giver, taker))
    position = state.position.with_cards_moved(cards, giver, taker)
    returned = max(state.returned_cards - cards, 0) if giver is None else state.returned_cards
    state = replace(state, position=position, last=last, returned_cards=returned)
    names = [None if seat is None else state.setup.players[seat] for seat in (giver, taker)]
    return state.with_ruling(Moved(state.now, cards, *names))


def _without_a_false_win(state: State) -> State:
    """Whoever has just been handed cards cannot have won. That race is then the table's."""
    if state.winner is None or not state.cards[state.winner]:
        return state
    return _without_the_win(state)


def _without_the_win(state: State) -> State:
    state = state.with_ruling(Cancelled(state.now, Wins.type, state.winner, "table"))
    state = replace(state, history=state.history[:-1], winner=None, just_undone=True)
    return piles.halt_at(state, state.position, raced=True)


def _taker(state: State, standing: StandingRuling | None) -> Holder:
    if standing is None or isinstance(standing.ruling, Wins):
        return None
    return state.seat_of(standing.ruling.player)


def _cards(standing: StandingRuling) -> int:
    assert isinstance(standing.ruling, TakesPile)
    return standing.ruling.cards
