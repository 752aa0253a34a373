"""An opening is a way for the game to reach its next turn: in step, by a new pile, or by a jump."""

import math
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from engine.slapping.position import Hand, Position
from engine.tacocat import thresholds
from engine.tacocat.tracking import absences, costs, stops, timing
from engine.tacocat.tracking.costs import cost_of
from engine.tacocat.tracking.moves import PlayerTurn, Race
from engine.tacocat.tracking.reading import Circumstances, GameReading, Limit, Taking, is_faint
from engine.tacocat.tracking.tally import TableTally


class Way(Enum):
    IN_STEP = auto()
    BY_MOMENTUM = auto()
    RESUMED = auto()
    RESTARTED = auto()
    DEALT_AGAIN = auto()
    JUMPED = auto()


class Opening(NamedTuple):
    """The game goes on this `way` from `seat` and word `due`, and `skipped` turns pass unnoticed.

    `cost` is the reading's whole cost up to there. A new pile follows the `taker`'s.
    """

    cost: float
    way: Way
    seat: int
    due: int
    taker: int | None = None
    skipped: int = 0

    @property
    def is_in_rhythm(self) -> bool:
        return self.way is Way.IN_STEP or self.way is Way.BY_MOMENTUM

    @property
    def may_be_a_foul(self) -> bool:
        """Nobody fouls in a turn that shows the place, or in one that the play's stop overtakes."""
        return self.way not in (Way.JUMPED, Way.BY_MOMENTUM) and self.skipped <= 1


def openings(
    reading: GameReading, t: float, table: Circumstances, limit: Limit
) -> Iterator[Opening]:
    """Yields the ways to a turn at `t` that cost no more than the `limit`."""
    paid = reading.cost + absences.missing_half(reading, math.inf, table)
    for start in _starts(reading, paid, t, table, limit) if paid <= limit.cost else ():
        cost, is_in_rhythm = start.cost, start.is_in_rhythm
        least_for_the_turn = 0.0 if is_in_rhythm else timing.BREAK_COST
        for skipped in range(1 if start.way is Way.JUMPED else 2 * table.seats):
            total = cost if is_in_rhythm else cost + _haste_cost(reading, start, t, skipped, table)
            if total + least_for_the_turn > limit.cost:
                break
            yield Opening(total, *start[1:-1], skipped)
            cost += _unnoticed_cost(reading, start, (start.seat + skipped) % table.seats, table)


def begin(
    reading: GameReading, opening: Opening, t: float, table: Circumstances
) -> tuple[GameReading, PlayerTurn]:
    """Returns the reading at the start of the turn that the opening leads to, and that turn."""
    way, latest, position, takings = opening.way, reading.turn, reading.position, reading.takings
    if way is Way.DEALT_AGAIN:
        position, takings = position.dealt_again(), (*takings, Taking(None, position))
    elif opening.taker is not None:
        position, takings = _taken(reading, opening.taker, table)
    position = position.at(opening.seat, opening.due)
    for _ in range(opening.skipped):
        position = _after_no_flip(position, table)
    is_a_guess = reading.position.place_uncertain or _may_have_opened_unseen(reading, table)
    turn = PlayerTurn(
        *(t, position.seat, position.due, position, position.seat),
        since=reading.turn_t,
        steps=opening.skipped + 1 if opening.is_in_rhythm and latest else 0,
        is_momentum=way is Way.BY_MOMENTUM,
        may_be_a_foul=opening.may_be_a_foul and not is_a_guess,
        follows_a_guess=latest is not None and _was_guessed(latest, reading, table),
    )
    cost, tally = opening.cost, _tally_after(reading, opening, t, table)
    ignored = reading.stop.foul if way is Way.RESUMED and reading.stop else None
    if ignored is not None and not ignored.is_faint:
        tally = tally.after_ignoring(ignored.reason)
    if turn.is_momentum:
        stop = reading.stop or stops.for_race(reading.turn_t, table)
        return reading._replace(cost=cost, position=position, tally=tally, stop=stop), turn
    foul = reading.foul if takings is reading.takings else None
    run = reading.run + 1 if way is Way.IN_STEP else 1
    begun = GameReading(
        cost, position, tally, foul=foul, takings=takings, run=run, peek=reading.peek
    )
    return begun, turn


def without_a_flip(begun: GameReading, turn: PlayerTurn, table: Circumstances) -> GameReading:
    """Moves on past a turn whose flip has not been seen. Its card may be a match."""
    race = begun.race
    if table.sees and turn.flip_missed and not turn.is_momentum:
        race = Race(turn.t, certain=False, blind_spot=True)
    return begun._replace(position=_after_no_flip(turn.before, table), race=race)


def _was_guessed(turn: PlayerTurn, reading: GameReading, table: Circumstances) -> bool:
    """With no flip to bear it out, a faint word may as well have been a turn as none."""
    if turn.word is None:
        return table.din_at > turn.t
    since = (word for word in (turn.word, reading.stray) if word and word.t >= turn.t)
    return not table.sees and any(word.confidence < thresholds.GUESS_CONFIDENCE for word in since)


def _after_no_flip(position: Position, table: Circumstances) -> Position:
    """With no picture, a turn with no flip says nothing about the hand."""
    if table.sees:
        return position.after_flipless_turns()
    has_cards = position.hands[position.seat].cards
    return (position.after_flip(position.seat) if has_cards else position).advanced()


def _starts(
    reading: GameReading, paid: float, t: float, table: Circumstances, limit: Limit
) -> Iterator[Opening]:
    position, stop = reading.position, reading.stop
    place = position.seat, position.due
    if stop is None:
        yield Opening(paid + costs.GUESS_IS_RIGHT * position.place_uncertain, Way.IN_STEP, *place)
        if reading.race is not None and reading.turn is not None:
            unread_match = cost_of(costs.RACE_CHANCE)
            yield Opening(paid + unread_match + costs.MOMENTUM, Way.BY_MOMENTUM, *place)
    else:
        if t <= stop.until and reading.turn is not None:
            yield Opening(paid + costs.MOMENTUM, Way.BY_MOMENTUM, *place)
        paid += absences.missing_hands(reading, math.inf, table)
        for each in (place, *stop.resumptions):
            yield Opening(paid + stop.resume_cost, Way.RESUMED, *each)
    yield from _new_piles(reading, paid, table, limit)
    seats = range(table.seats) if table.sees else [position.seat]  # No word says who spoke it.
    cost = paid + (costs.GUESS_IS_WRONG if position.place_uncertain else costs.PLACE_IS_LOST)
    cost += math.log(len(seats) * position.words)
    for seat in seats if cost + timing.BREAK_COST <= limit.cost else ():
        yield from (Opening(cost, Way.JUMPED, seat, due) for due in range(position.words))


def _new_piles(
    reading: GameReading, paid: float, table: Circumstances, limit: Limit
) -> Iterator[Opening]:
    position, stop = reading.position, reading.stop
    is_lost_by_someone = stop is not None and stop.takers
    if not table.sees and not is_lost_by_someone:
        # Whoever lost the unseen race restarts, and the next player is as good a guess as any.
        unseen_race = 0.0 if stop else cost_of(costs.RACE_CHANCE)
        yield Opening(paid + unseen_race, Way.RESTARTED, position.seat, 0, position.seat)
        return
    if position.all_played and not is_lost_by_someone:
        anyone = paid + math.log(table.seats)
        yield Opening(anyone, Way.DEALT_AGAIN, position.seat, position.due)
        yield from (Opening(anyone, Way.DEALT_AGAIN, seat, 0) for seat in range(table.seats))
    expected, other_cost = stops.expected_takers(reading, table)
    for seat in range(table.seats) if paid + other_cost <= limit.cost and table.sees else expected:
        taker = seat if stop is None or stop.gatherer is None else stop.gatherer
        yield Opening(paid + expected.get(seat, other_cost), Way.RESTARTED, seat, 0, taker)


def _may_have_opened_unseen(reading: GameReading, table: Circumstances) -> bool:
    """The picture was away since the last pile ended, so the next may be under way."""
    stop = reading.stop
    return stop is not None and stop.is_called and -math.inf < stop.t < table.blind_until


def _unnoticed_cost(reading: GameReading, start: Opening, seat: int, table: Circumstances) -> float:
    if _may_have_opened_unseen(reading, table):
        return costs.TURN_WHILE_BLIND
    has_new_cards = seat == start.taker or start.way is Way.DEALT_AGAIN
    hand = Hand(1) if has_new_cards else reading.position.hands[seat]
    chance = absences.chance_of_no_flip(hand, reading.tally, table)
    chance *= absences.chance_of_no_word(reading.turn_t, reading.tally, table)
    return cost_of(max(chance, table.mishaps.lost_turn))


def _haste_cost(
    reading: GameReading, start: Opening, t: float, skipped: int, table: Circumstances
) -> float:
    """A turn at `t` must leave time for the skipped ones, and for any gathering before them."""
    first_t = t - skipped * reading.tally.pace
    if start.way is Way.RESTARTED and reading.position.pile:
        return timing.gathering_cost(first_t - reading.turn_t, table.sees)
    since = reading.stop.t if reading.turn is None and reading.stop and skipped else reading.turn_t
    return costs.BEAM if first_t - since < thresholds.QUICKEST_TURN_SECONDS else 0.0


def _taken(
    reading: GameReading, taker: int, table: Circumstances
) -> tuple[Position, tuple[Taking, ...]]:
    position, stop = reading.position, reading.stop
    if not position.pile:
        return position, reading.takings
    if not table.sees and not (stop and stop.takers):
        return position.taken_by(taker).doubting_all(), reading.takings
    is_foreseen = (taker in stop.takers or not stop.takers) if stop else taker == table.suspect
    if not is_foreseen and not reading.is_waiting:
        # The pile ended for no reason that was seen, so cards may have been missed too.
        position = position.doubting_unseen().doubting(taker, position.seat)
    return position.taken_by(taker), (*reading.takings, Taking(taker, position, reading.race))


def _tally_after(
    reading: GameReading, opening: Opening, t: float, table: Circumstances
) -> TableTally:
    """Counts the latest turn, now that it is over, and the words of the skipped ones."""
    turn, tally, skipped = reading.turn, reading.tally, opening.skipped
    is_audible = table.hears and table.din_at <= reading.turn_t - thresholds.TOGETHER_SECONDS
    turns, lost_words = tally.turns + skipped, tally.lost_words + skipped * is_audible
    if turn is None:
        in_a_row = tally.words_in_a_row * (lost_words == tally.lost_words)
        return tally._replace(turns=turns, lost_words=lost_words, words_in_a_row=in_a_row)
    if turn.steps == 1 and (turn.flip or turn.word):
        tally = tally.after_gap(turn.t - turn.since)
    flip, is_whole = turn.flip, not absences.has_gone_wrong(turn, table)
    arm = turn.seat if turn.is_momentum else turn.flipper
    is_flip_lost = table.sees and flip is None and turn.before.hands[turn.seat].cards > 0
    is_mistaken = flip is not None and flip.player not in (None, table.setup.players[arm])
    lost_words += is_whole and is_audible and turn.word is None
    in_a_row = (tally.words_in_a_row + (turn.word is not None)) * (lost_words == tally.lost_words)
    gap = t - turn.t if opening.way in (Way.IN_STEP, Way.RESUMED) else 0.0
    word_seconds = table.setup.house.no_word_seconds
    return tally._replace(
        turns=turns + 1,
        lost_flips=tally.lost_flips + (is_whole and is_flip_lost),
        lost_words=lost_words,
        words_in_a_row=in_a_row,
        stops=tally.stops + (gap > thresholds.STOP_SHARE * word_seconds),
        long_stops=tally.long_stops + (gap > word_seconds + thresholds.FOUL_PATIENCE_SECONDS),
        misheard_words=tally.misheard_words + (turn.is_misheard and not is_faint(turn.word)),
        mistaken_arms=tally.mistaken_arms + is_mistaken,
        momentum_flips=tally.momentum_flips + (turn.is_momentum and flip is not None),
    )
