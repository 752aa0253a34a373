"""These rules deal cards, score them, and take a score back."""

import math
from dataclasses import replace
from itertools import zip_longest

from engine.taboo.events import (
    BUZZED,
    GUESSED,
    MAYBE_GUESSED,
    Buzz,
    Dealt,
    Doubt,
    Point,
    SetScore,
    TakenBack,
)
from engine.taboo.state import Deal, ScoredPoint, TabooState


def deal(state: TabooState) -> TabooState:
    turn = len(state.turns) - 1
    # A word of this very moment, having come already, was about the card before.
    state = replace(state, recent=tuple(said for said in state.recent if said.t < state.t))
    if state.setup.printed:
        blank = Deal(turn, state.t, state.held, None)
        return replace(state, deals=(*state.deals, blank), held=None)
    place, draw_pile = state.draw_pile.draw()
    dealt = Deal(turn, state.t, state.setup.deck[place], place)
    return with_card_dealt(replace(state, deals=(*state.deals, dealt), draw_pile=draw_pile))


def take_card_away(state: TabooState) -> TabooState:
    return state.with_deal(len(state.deals) - 1, replace(state.deals[-1], left_at=state.t))


def score(
    state: TabooState,
    number: int,
    outcome: str,
    said_at: float | None = None,
    buzz: Buzz | None = None,
) -> TabooState:
    """Scores the deal with this `number`. If it was in play, the next card comes.

    With no `said_at`, it is the table that decides.
    """
    old, by_the_table = state.deals[number], said_at is None
    decided_at = min(old.decided_at, state.t if said_at is None else said_at)
    new = replace(old, outcome=outcome, decided_at=decided_at, by_the_table=by_the_table, buzz=buzz)
    state = _rescore(state, number, new, "table" if by_the_table else "earlier_word")
    suggested = state.suggested
    is_slip = suggested and suggested.doubt.reason != MAYBE_GUESSED
    if suggested and (suggested.deal != number or (is_slip and outcome == GUESSED)):
        suggested = replace(suggested, is_latest=False)
    else:
        suggested = None
    scored = ScoredPoint(number, old)
    state = replace(state, history=(*state.history, scored), suggested=suggested)
    return deal(take_card_away(state)) if state.turn and number == len(state.deals) - 1 else state


def buzz(state: TabooState, number: int, doubt: Doubt, said_at: float | None = None) -> TabooState:
    ruling = Buzz(state.t, doubt.heard, doubt.word, doubt.reason, doubt.player, doubt.said_at)
    return score(state, number, BUZZED, said_at, ruling)


def confirm(state: TabooState) -> TabooState:
    """Scores the suggested guess, or buzzes the suggested slip even on a card guessed since."""
    if (suggested := state.suggested) is None:
        return state
    if suggested.doubt.reason == MAYBE_GUESSED:
        return score(state, suggested.deal, GUESSED)
    return buzz(state, suggested.deal, suggested.doubt)


def withdraw_suggestion(state: TabooState, reason: str) -> TabooState:
    return replace(state.with_ruling(TakenBack(state.t, Doubt.type, None, reason)), suggested=None)


def decided_sooner(state: TabooState, number: int, t: float) -> TabooState:
    return state.with_deal(number, replace(state.deals[number], decided_at=t))


def undo(state: TabooState) -> TabooState:
    if state.suggested and state.suggested.is_latest:
        return withdraw_suggestion(state, "undo")
    return take_back(state, state.history[-1].deal, "undo") if state.history else state


def take_back(state: TabooState, number: int, reason: str) -> TabooState:
    """Puts the deal with this `number` back as it was before its latest point."""
    place = next(n for n in reversed(range(len(state.history))) if state.history[n].deal == number)
    history, suggested = (*state.history[:place], *state.history[place + 1 :]), state.suggested
    was = replace(state.history[place].was, left_at=state.deals[number].left_at)
    if suggested:
        before = suggested.points_before - (place < suggested.points_before)
        suggested = replace(suggested, points_before=before, is_latest=before == len(history))
    state = replace(_rescore(state, number, was, reason), history=history, suggested=suggested)
    return _go_back_a_card(state, reason) if _can_come_back(state, number) else state


def with_net_rulings(old: TabooState, new: TabooState) -> TabooState:
    """Returns `new` with rulings for only what differs from `old`, since the rest were known."""
    state, unscored = replace(new, new_rulings=old.new_rulings), Deal(0, 0.0, None, None)
    for was, now in zip_longest(old.deals, new.deals, fillvalue=unscored):
        if _result_of(was) != _result_of(now):
            state = with_rescore_rulings(state, was, now, "table")
    if len(new.deals) == len(old.deals):
        return state
    showing = replace(state.deals[-1], shown_at=state.t)  # Nobody could describe it meanwhile.
    return with_card_dealt(replace(state.with_deal(len(state.deals) - 1, showing), recent=()))


def _result_of(deal: Deal) -> tuple[str | None, Buzz | None]:
    return deal.outcome, deal.buzz and replace(deal.buzz, t=0.0)


def set_score(state: TabooState, command: SetScore) -> TabooState:
    return _with_score(state, state.score | {command.team: command.points})


def _with_score(state: TabooState, score: dict[str, int]) -> TabooState:
    """A score that the table had set stops at 0, and leaves no debt to swallow the next point."""
    return replace(state, points=tuple(max(points, 0) for points in score.values()))


def _can_come_back(state: TabooState, number: int) -> bool:
    """Can this card be played again? A printed one cannot, once the next has been put up."""
    if state.turn is None or number != len(state.deals) - 2:
        return False
    again, last = state.deals[-2:]
    is_replaced = state.setup.printed and last.card is not None
    return again.outcome is None and again.turn == last.turn and not is_replaced


def _go_back_a_card(state: TabooState, reason: str) -> TabooState:
    *earlier, again, last = state.deals
    draw_pile = state.draw_pile if last.place is None else state.draw_pile.put_back(last.place)
    if state.suggested and state.suggested.deal > len(earlier):  # Its card goes back on the pile.
        state = withdraw_suggestion(state, reason)
    deals = (*earlier, replace(again, shown_at=state.t, left_at=math.inf))
    return with_card_dealt(replace(state, deals=deals, draw_pile=draw_pile, recent=(), guess=None))


def with_card_dealt(state: TabooState) -> TabooState:
    card = state.deals[-1].card
    return state.with_ruling(Dealt(state.t, card.target, card.forbidden)) if card else state


def _rescore(state: TabooState, number: int, new: Deal, reason: str) -> TabooState:
    """Takes back, for this `reason`, what the deal had given, and gives what it gives now."""
    old, tally = state.deals[number], state.score
    for each, change in ((old, -1), (new, 1)):
        if team := state.scorer(each):
            tally[team] += change
    return _with_score(with_rescore_rulings(state, old, new, reason).with_deal(number, new), tally)


def with_rescore_rulings(state: TabooState, old: Deal, new: Deal, reason: str) -> TabooState:
    if old.buzz:
        state = state.with_ruling(TakenBack(state.t, Buzz.type, None, reason))
    if loser := state.scorer(old):
        state = state.with_ruling(TakenBack(state.t, Point.type, loser, reason))
    if new.buzz:
        state = state.with_ruling(replace(new.buzz, t=state.t))
    if (team := state.scorer(new)) and new.outcome:
        state = state.with_ruling(Point(state.t, team, new.outcome))
    return state
