"""A turn costs what its timing, its word and its flip are unlikely by."""

import math

from engine.tacocat.tracking import costs, timing
from engine.tacocat.tracking.costs import cost_of
from engine.tacocat.tracking.moves import PlayerTurn
from engine.tacocat.tracking.reading import Circumstances, GameReading, is_weak
from engine.tacocat.tracking.tally import TableTally


def paid(reading: GameReading, turn: PlayerTurn, table: Circumstances) -> GameReading:
    """Makes `turn` the reading's latest, at its full cost in place of what it has cost so far."""
    tally = reading.tally
    cost = timing.rhythm_cost(turn, tally) + _word_cost(turn, tally, table)
    if turn.flip is not None:
        cost += _hand_cost(turn) + _arm_cost(turn, tally, table)
        if turn.word is not None:
            cost += timing.lag_cost(turn.word.t - turn.flip.t, tally)
    total, costed = reading.cost + cost - turn.cost, PlayerTurn(*turn[:-1], cost)
    return GameReading(total, reading.position, tally, costed, *reading[4:])


def may_mistake_the_arm(turn: PlayerTurn, table: Circumstances) -> bool:
    """Was the flip weakly seen, or is the player on turn out of the camera's sight?"""
    assert turn.flip is not None
    return is_weak(turn.flip.confidence) or table.setup.players[turn.seat] in table.unseen


def _word_cost(turn: PlayerTurn, tally: TableTally, table: Circumstances) -> float:
    word, said, before = turn.word, table.said(turn.word), turn.before
    if word is None or said is None:
        return 0.0
    if turn.flipper != turn.seat:
        is_usual = said in (turn.due, before.due_after(before.turns_until(turn.flipper)))
        return costs.WORD_OUT_OF_TURN if is_usual else costs.OTHER_WORD_OUT_OF_TURN
    if said == turn.due:
        return 0.0
    if turn.is_misheard:
        share = tally.share(tally.misheard_words, table.mishaps.misheard_word)
        share += costs.FAINT_MISHEARD_SHARE * (1 - word.confidence) ** 3
        return cost_of(share / (before.words - 1))
    if is_weak(word.confidence):
        return costs.WEAK_FOUL
    return costs.CARD_NAME_FOR_THE_WORD if table.names_its_card(turn) else costs.WRONG_WORD


def _hand_cost(turn: PlayerTurn) -> float:
    hand = turn.before.hands[turn.flipper]
    if hand.cards:
        return 0.0
    return costs.FLIP_FROM_AN_EMPTY_HAND if hand.surely_empty else costs.FLIP_FROM_A_DOUBTFUL_HAND


def _arm_cost(turn: PlayerTurn, tally: TableTally, table: Circumstances) -> float:
    """Most arms that flip too soon, or are taken for another's, are a neighbour's."""
    assert turn.flip is not None
    player = turn.flip.player
    away = 0 if player is None else turn.before.turns_until(table.seat_of(player))
    if not away:
        return 0.0
    far_cost = 0.0 if away in (1, table.seats - 1) else math.log(table.seats - 1)
    if turn.flipper != turn.seat:
        return costs.OUT_OF_TURN + far_cost / 2
    if may_mistake_the_arm(turn, table):
        return costs.WEAK_FOUL
    cost = cost_of(tally.share(tally.mistaken_arms, table.mishaps.mistaken_arm) / 2)
    return cost + far_cost
