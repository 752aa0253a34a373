"""The play stops for a race or a foul, and somebody is then expected to take the pile."""

import math

from engine.tacocat import thresholds
from engine.tacocat.tracking import costs
from engine.tacocat.tracking.moves import Foul
from engine.tacocat.tracking.reading import Circumstances, GameReading, Stop


def for_race(t: float, table: Circumstances) -> Stop:
    """Anyone may lose a race. Until a hand lands, playing on costs only the missing hands."""
    return Stop(t, t + thresholds.GESTURE_SECONDS, (), math.log(table.seats), 0.0)


def for_foul(reading: GameReading, foul: Foul, table: Circumstances) -> GameReading:
    """The table stops for a foul, unless it may well be the referee's own mistake."""
    charged = reading.with_foul(foul, table)
    if charged is reading or foul.is_weak or reading.is_waiting:
        return charged
    until = foul.t + thresholds.MOMENTUM_TURNS * reading.tally.pace
    other_cost = costs.OTHER_TAKER + math.log(table.seats - 1)
    stop = Stop(foul.t, until, (foul.seat,), other_cost, costs.IGNORED_FOUL, foul.resumptions)
    return charged._replace(stop=stop._replace(foul=foul))


def expected_takers(reading: GameReading, table: Circumstances) -> tuple[dict[int, float], float]:
    """Returns the cost of each seat that has reason to take the pile, and that of any other."""
    if (stop := reading.stop) is not None:
        return dict.fromkeys(stop.takers, math.log(len(stop.takers) or 1)), stop.other_cost
    is_guess = reading.position.place_uncertain
    other_cost = costs.GUESS_IS_WRONG if is_guess else table.mishaps.unexplained_taking
    foul = reading.open_foul(table)
    suspect = table.suspect if foul is None else foul.seat
    expected = {} if suspect is None else {suspect: costs.ACTS_ON_A_SUGGESTION}
    return expected, other_cost + math.log(table.seats)
