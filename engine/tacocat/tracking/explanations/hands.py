"""A flinch, a peek and the gathering of the pile each have one meaning in a reading."""

import math

from engine.events import Flinch, Gather, Peek
from engine.slapping.thresholds import EARLY_SLAP_SECONDS
from engine.tacocat import thresholds
from engine.tacocat.tracking import stops
from engine.tacocat.tracking.moves import Foul
from engine.tacocat.tracking.reading import Circumstances, GameReading, Limit, Readings, is_weak


def explain_flinch(
    reading: GameReading, flinch: Flinch, table: Circumstances, _: Limit
) -> Readings:
    seat, ready_at = table.seat_of(flinch.player), flinch.t + EARLY_SLAP_SECONDS
    foul = Foul(flinch.t, seat, "flinch", ready_at, is_weak(flinch.confidence))
    is_excused = reading.race is not None or reading.is_waiting
    yield reading if is_excused else reading.with_foul(foul, table)


def explain_peek(reading: GameReading, peek: Peek, table: Circumstances, _: Limit) -> Readings:
    if reading.stop is not None:
        # Tidying a taken pile looks like peeking, so it counts only if the card is then played.
        yield reading._replace(peek=peek)
        return
    seat = table.seat_of(peek.player)
    ready_at = peek.t + thresholds.PEEK_SECONDS * (seat == reading.position.seat)
    yield reading.with_foul(Foul(peek.t, seat, "peek", ready_at, is_weak(peek.confidence)), table)


def explain_gather(
    reading: GameReading, gather: Gather, table: Circumstances, _: Limit
) -> Readings:
    expected, other_cost = stops.expected_takers(reading, table)
    if gather.player is None:
        yield reading.costing(min([*expected.values(), other_cost - math.log(table.seats)]))
    else:
        yield reading.costing(expected.get(table.seat_of(gather.player), other_cost))
