"""A reading also pays for what it expects and has not observed, the more the longer it waits."""

import math

from engine.slapping.position import Hand
from engine.tacocat import thresholds
from engine.tacocat.tracking import costs, timing
from engine.tacocat.tracking.costs import cost_of
from engine.tacocat.tracking.moves import PlayerTurn
from engine.tacocat.tracking.reading import SPECIAL_NAME, Circumstances, GameReading
from engine.tacocat.tracking.tally import TableTally


def cost_by(reading: GameReading, t: float, table: Circumstances) -> float:
    """Returns the reading's whole cost, if nothing more has been observed by `t`."""
    owed = missing_half(reading, t, table) + missing_hands(reading, t, table)
    return reading.cost + owed + silence(reading, t, table)


def chance_of_no_word(since: float, tally: TableTally, table: Circumstances) -> float:
    """Returns the chance that a word which was due `since` then goes unheard."""
    if not table.hears:
        return 1.0
    if table.din_at > since:
        return costs.WORD_LOST_IN_A_DIN
    return tally.share(tally.lost_words, table.mishaps.lost_word)


def chance_of_no_flip(hand: Hand, tally: TableTally, table: Circumstances) -> float:
    if not table.sees or not hand.cards:
        return 1.0
    lost = tally.share(tally.lost_flips, table.mishaps.lost_flip)
    return max(lost, costs.DOUBTFUL_HAND_IS_EMPTY / hand.cards) if hand.doubtful else lost


def missing_half(reading: GameReading, t: float, table: Circumstances) -> float:
    """Returns the cost of the flip or word that the latest turn still lacks at `t`."""
    turn, tally = reading.turn, reading.tally
    if turn is None or (turn.flip and turn.word):
        return 0.0
    chance = 1.0
    if turn.word is None:
        chance *= chance_of_no_word(turn.t - thresholds.TOGETHER_SECONDS, tally, table)
    if turn.flip is None:
        chance *= chance_of_no_flip(turn.before.hands[turn.seat], tally, table)
    chance = max(chance, table.mishaps.lost_turn)
    if turn.is_momentum and turn.flip is None and tally.momentum_flips:
        chance = max(chance, costs.FLIP_LOST_IN_A_RACE)
    # A special card's name slips out at the sight of a card, too late to hold that card back.
    if has_gone_wrong(turn, table) and table.said(turn.word) != SPECIAL_NAME:
        chance = max(chance, costs.ABORTED_FLIP if turn.flip is None else costs.ABORTED_WORD)
    is_raced = turn.flip is None and reading.race is not None and bool(reading.race.slaps)
    to_come = 0.0 if is_raced else timing.chance_of_a_longer_lag(t - turn.t, tally)
    return cost_of(chance + (1 - chance) * to_come)


def has_gone_wrong(turn: PlayerTurn, table: Circumstances) -> bool:
    """Is the turn a foul, or played into a race? Then nobody need finish it."""
    is_wrong_word = table.said(turn.word) not in (None, turn.due) and not turn.is_misheard
    return is_wrong_word or turn.flipper != turn.seat or (turn.is_momentum and bool(turn.flip))


def missing_hands(reading: GameReading, t: float, table: Circumstances) -> float:
    """Returns the cost of the hands that the reading's race still lacks at `t`."""
    race = reading.race
    if race is None or reading.stop is None or not (missing := table.missing_from(race)):
        return 0.0
    if race.slaps:
        cost = min(missing * costs.MISSING_HAND, costs.MOST_FOR_MISSING_HANDS)
        return cost * timing.overdue_share(t - race.slaps[-1].t)
    if reading.foul is not None and reading.foul.t >= race.t - thresholds.TOGETHER_SECONDS:
        return 0.0  # Nobody need slap a card that a foul has cancelled.
    wait = thresholds.GESTURE_SECONDS if race.gesture else thresholds.REACTION_SECONDS
    return costs.MISSED_MATCH * timing.overdue_share(t - race.t - wait)


def silence(reading: GameReading, t: float, table: Circumstances) -> float:
    """In play the next turn is due, unless the table pauses or that turn could pass unnoticed."""
    turn, position, tally = reading.turn, reading.position, reading.tally
    if turn is None or reading.stop is not None:
        return 0.0
    steps = 1 if table.hears else 1 + position.turns_until_holder()
    excused = tally.pause_share + (0.0 if table.sees else costs.RACE_CHANCE)
    if table.hears and not position.hands[position.seat].cards:
        excused += chance_of_no_word(turn.t, tally, table)
    to_come = timing.chance_of_no_turn_yet(t - turn.t, steps, tally)
    return -math.log(min(excused + to_come, 1.0))
