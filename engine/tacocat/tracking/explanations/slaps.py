"""A slap is a hand in a race, a foul, a stray, or the first sign of a card that went unnoticed."""

from dataclasses import replace

from engine.events import Slap
from engine.ledger import in_time_order
from engine.tacocat import thresholds
from engine.tacocat.tracking import absences, costs, openings, stops
from engine.tacocat.tracking.costs import cost_of
from engine.tacocat.tracking.moves import Foul, Race
from engine.tacocat.tracking.openings import Way
from engine.tacocat.tracking.reading import Circumstances, GameReading, Limit, Readings, is_weak
from engine.tacocat.tracking.turn_costs import paid

# By house rule, a card that so many players all slap is in doubt, however well it was read.
_CROWD = 3


def explain(reading: GameReading, slap: Slap, table: Circumstances, limit: Limit) -> Readings:
    race, stop, foul = reading.race, reading.stop, reading.foul
    if stop is not None and stop.is_called:
        is_late = slap.t > stop.t + thresholds.STRAY_SECONDS
        yield reading.costing(costs.LATE_STRAY_HAND if is_late else costs.STRAY_HAND)
        yield from _after_an_unnoticed_turn(reading, slap, table, limit) if is_late else ()
    elif foul is not None and _draws_along(reading, foul, slap):
        yield _drawn_along(reading, foul, slap, table)
    elif race is not None and slap.t <= race.t + table.setup.house.slap_seconds:
        yield _in_race(reading, race, slap, table)
        if not race.certain and stop is None:
            yield _false_slap(reading, slap, table, is_card_known=False)
    elif stop is not None and (foul is None or foul.t <= slap.t):
        yield reading.costing(_cost_after_a_foul(reading, table))
    else:
        yield _false_slap(reading, slap, table, is_card_known=_is_no_match(reading))
        yield reading.costing(table.mishaps.phantom_slap)
        if table.seats >= _CROWD and slap.t - reading.turn_t < table.setup.house.slap_seconds:
            misread = Race(reading.turn_t, certain=False, blind_spot=True, in_doubt=True)
            yield _in_race(reading.costing(table.mishaps.misread_card), misread, slap, table)
        yield from _after_an_unnoticed_turn(reading, slap, table, limit)


def _in_race(reading: GameReading, race: Race, slap: Slap, table: Circumstances) -> GameReading:
    if race.slaps:
        cost = costs.SAME_HAND_AGAIN if slap.player in race.slappers else costs.ANOTHER_HAND
    else:
        cost = _first_hand_cost(reading, race, slap, table)
    house = table.setup.house
    if race.gesture and house.gestures and slap.t - race.t < house.gesture_seconds:
        cost += costs.HAND_BEFORE_A_GESTURE  # It more likely went for the card before.
    stop = reading.stop or stops.for_race(race.t, table)
    if not stop.takers:
        until = slap.t + thresholds.MOMENTUM_SECONDS
        until = max(until, stop.until) if race.gesture else until
        stop = stop._replace(until=until, resume_cost=costs.IGNORED_FOUL)
    race = replace(race, slaps=_with_slap(race.slaps, slap))
    return reading._replace(cost=reading.cost + cost, race=race, stop=stop)


def _first_hand_cost(reading: GameReading, race: Race, slap: Slap, table: Circumstances) -> float:
    is_read = race.certain or race.in_doubt
    # A turn by momentum has paid for the match already.
    is_presumed = is_read or (reading.turn is not None and reading.turn.is_momentum)
    cost = 0.0 if is_presumed else cost_of(costs.RACE_CHANCE)
    if reading.stop is not None and reading.open_foul(table) is not None:
        cost += costs.RACE_AFTER_A_FOUL
    if race.gesture is None and slap.t - race.t <= thresholds.REACTION_SECONDS:
        return cost
    return cost + (costs.LATE_HAND if is_read and not race.gesture else costs.HAND_AFTER_A_GESTURE)


def _false_slap(
    reading: GameReading, slap: Slap, table: Circumstances, is_card_known: bool
) -> GameReading:
    """It waits for the other hands, since it is no foul if they all come."""
    is_doubtful = is_weak(slap.confidence) or not is_card_known
    wait = thresholds.SECOND_HAND_SECONDS if is_card_known else thresholds.GESTURE_SECONDS
    seat = table.seat_of(slap.player)
    foul = Foul(slap.t, seat, "false_slap", slap.t + wait, is_doubtful, slaps=(slap,))
    is_late = slap.t - reading.turn_t > thresholds.REACTION_SECONDS
    cost = costs.FALSE_SLAP + is_late * costs.HAND_AFTER_A_GESTURE
    if not is_doubtful:  # The play stops here, so it owes for the turn that had not come.
        cost += absences.silence(reading, slap.t, table)
    return stops.for_foul(reading.costing(cost), foul, table)


def _is_no_match(reading: GameReading) -> bool:
    """Is the top card known to be none? That needs a due word which is more than a guess."""
    turn = reading.turn
    is_guess = turn is not None and turn.word is None and not turn.may_be_a_foul
    return reading.race is None and not reading.position.place_uncertain and not is_guess


def _cost_after_a_foul(reading: GameReading, table: Circumstances) -> float:
    """Hands go for a card whose name they have just heard, and seldom for another."""
    return costs.DRAWN_ALONG if table.names_its_card(reading.turn) else costs.LATE_STRAY_HAND


def _draws_along(reading: GameReading, foul: Foul, slap: Slap) -> bool:
    """A hand that goes for a match which has landed since is not drawn along by the false one."""
    if not foul.slaps or (reading.race is not None and reading.race.certain):
        return False
    return slap.t <= max(foul.slaps[-1].t + thresholds.STRAY_SECONDS, foul.ready_at)


def _drawn_along(reading: GameReading, foul: Foul, slap: Slap, table: Circumstances) -> GameReading:
    slaps, is_read = _with_slap(foul.slaps, slap), _is_no_match(reading)
    race = Race(foul.t, certain=False, blind_spot=True, in_doubt=is_read, slaps=slaps)
    is_new, missing = (
        all(each.player != slap.player for each in foul.slaps),
        table.missing_from(race),
    )
    reading = reading.costing(costs.DRAWN_ALONG if is_new else costs.SAME_HAND_AGAIN)
    if not missing and len(race.slappers) >= (_CROWD if is_read else 2):
        reading = reading.costing((table.mishaps.misread_card - costs.FALSE_SLAP) * is_read)
        return reading._replace(foul=None, race=race, stop=stops.for_race(slap.t, table))
    ready_at = max(
        foul.ready_at, slap.t + thresholds.SECOND_HAND_SECONDS * (is_new and missing > 0)
    )
    return reading._replace(foul=foul._replace(slaps=slaps, ready_at=ready_at))


def _with_slap(slaps: tuple[Slap, ...], slap: Slap) -> tuple[Slap, ...]:
    return in_time_order((*slaps, slap))[: thresholds.MOST_SLAPS]


def _after_an_unnoticed_turn(
    reading: GameReading, slap: Slap, table: Circumstances, limit: Limit
) -> Readings:
    t = slap.t - thresholds.REACTION_SECONDS / 2
    if slap.t - reading.turn_t < max(reading.tally.pace, thresholds.REACTION_SECONDS):
        return  # So soon after a card, the hands have gone for that one.
    # Hands that sort out a lost pile can pass for a race, until it is seen to leave.
    is_there = bool(reading.stop and not reading.stop.is_gathered and reading.position.pile)
    for opening in openings.openings(reading, t, table, limit):
        if opening.way in (Way.IN_STEP, Way.RESTARTED):
            begun, turn = openings.begin(reading, opening, t, table)
            begun = paid(openings.without_a_flip(begun, turn, table), turn, table)
            if begun.race is not None:
                yield _in_race(begun, replace(begun.race, in_doubt=is_there), slap, table)
