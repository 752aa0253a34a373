"""A flip completes the latest turn, begins the next one, or was only a hand over the pile."""

from engine.events import Flip
from engine.tacocat import thresholds
from engine.tacocat.tracking import costs, openings, stops
from engine.tacocat.tracking.moves import Foul, PlayerTurn, Race
from engine.tacocat.tracking.openings import Way
from engine.tacocat.tracking.reading import Circumstances, GameReading, Limit, Readings, is_weak
from engine.tacocat.tracking.turn_costs import may_mistake_the_arm, paid


def explain(reading: GameReading, flip: Flip, table: Circumstances, limit: Limit) -> Readings:
    turn = reading.turn
    if (
        turn is not None
        and turn.flip is None
        and table.may_pair(turn, flip.t)
        and _is_in_time(reading, turn, flip)
    ):
        late = reading.costing(table.mishaps.late_flip) if reading.is_top_card_slapped else reading
        yield from _flipped(late, turn._replace(t=flip.t, flip=flip), table)
    yield reading.costing(_phantom_cost(reading, flip, table))
    for opening in openings.openings(reading, flip.t, table, limit):
        seat = (opening.seat + opening.skipped) % table.seats
        is_in_turn = flip.player in (None, table.setup.players[seat])
        is_affordable = (
            opening.way is not Way.JUMPED and opening.cost + costs.WEAK_FOUL <= limit.cost
        )
        if is_in_turn or is_affordable:
            begun, turn = openings.begin(reading, opening, flip.t, table)
            yield from _flipped(begun, turn._replace(flip=flip), table)


def _is_in_time(reading: GameReading, turn: PlayerTurn, flip: Flip) -> bool:
    """A word may come by momentum, and its card so much later that the play must have gone on."""
    if reading.stop is None or not turn.is_momentum:
        return True
    return flip.t <= reading.stop.until + thresholds.TOGETHER_SECONDS / 2


def _flipped(reading: GameReading, turn: PlayerTurn, table: Circumstances) -> Readings:
    """Yields the readings in which the flip that has just come is this turn's."""
    flip = turn.flip
    assert flip is not None
    if reading.is_waiting and not turn.is_momentum:
        yield paid(reading, turn, table)  # The card was counted before the call.
        return
    arm = turn.seat if flip.player is None else table.seat_of(flip.player)
    in_turn = _with_its_card(reading, turn, table)
    # Whoever opens a new pile took the last one, so only the game's first player is fixed.
    may_foul = turn.may_be_a_foul and bool(turn.before.pile or not reading.takings)
    if arm == turn.seat or not (may_foul or turn.is_momentum):
        yield in_turn
        return
    foul = _out_of_turn(turn, arm, table)
    yield in_turn.with_foul(foul, table) if foul.is_weak and may_foul else in_turn
    if turn.word is not None and reading.foul is not None and reading.foul.seat == turn.seat:
        # The word that came first was the flipper's, and so no foul of the player on turn.
        reading = reading._replace(foul=None)
    played = _with_its_card(reading, turn._replace(flipper=arm, is_misheard=False), table)
    yield stops.for_foul(played, foul, table) if may_foul else played


def _out_of_turn(turn: PlayerTurn, arm: int, table: Circumstances) -> Foul:
    """Its word is awaited, since that may show that turns were missed."""
    ready_at = turn.t + thresholds.TOGETHER_SECONDS * (table.hears and turn.word is None)
    resumptions = ((turn.seat, turn.due), (turn.seat, turn.before.due_after(1)))
    return Foul(turn.t, arm, "out_of_turn", ready_at, may_mistake_the_arm(turn, table), resumptions)


def _with_its_card(reading: GameReading, turn: PlayerTurn, table: Circumstances) -> GameReading:
    position = turn.before.after_flip(turn.flipper).at(turn.flipper, turn.due).advanced()
    race, stop = reading.race, reading.stop
    if not turn.is_momentum:
        slaps, race = race.slaps if race else (), _race_on(turn, table)
        if slaps:  # The hands came well before the card was timed.
            race = Race(turn.t, False, blind_spot=True, in_doubt=race is None, slaps=slaps)
        elif race is not None and race.certain and stop is None:
            stop = stops.for_race(turn.t, table)
    foul = reading.foul and _foul_after_the_card(reading.foul, turn)
    played = reading._replace(position=position, race=race, stop=stop, foul=foul, peek=None)
    peek = reading.peek
    is_peeked = peek and table.seat_of(peek.player) == turn.flipper and not turn.is_momentum
    if peek and is_peeked and turn.t - peek.t <= thresholds.PEEK_SECONDS:
        peeked = Foul(peek.t, turn.flipper, "peek", turn.t, is_weak(peek.confidence))
        played = played.with_foul(peeked, table)
    return paid(played, turn, table)


def _foul_after_the_card(foul: Foul, turn: PlayerTurn) -> Foul:
    """A foul that was waiting for this card need wait no longer."""
    if foul.slaps and turn.word is not None and turn.word.t < foul.t < turn.t:
        ready_at = foul.slaps[-1].t + thresholds.SECOND_HAND_SECONDS
        return foul._replace(ready_at=ready_at, is_weak=is_weak(foul.slaps[0].confidence))
    if not foul.slaps and foul.seat == turn.flipper and foul.ready_at > turn.t:
        wait = thresholds.TOGETHER_SECONDS if foul.reason == "wrong_word" else 0.0
        return foul._replace(ready_at=turn.t + wait)
    return foul


def _race_on(turn: PlayerTurn, table: Circumstances) -> Race | None:
    """Returns the race that the turn's card starts, or may start."""
    flip, edition = turn.flip, table.setup.edition
    assert flip is not None
    if flip.card is None or is_weak(flip.confidence):
        return Race(flip.t, certain=False)
    if flip.card in edition.specials:
        return Race(flip.t, True, edition.specials[flip.card])
    return Race(flip.t, certain=True) if flip.card == edition.cards[turn.due] else None


def _phantom_cost(reading: GameReading, flip: Flip, table: Circumstances) -> float:
    """A hand that squares the pile or stops over it can pass for a flip, but shows no new card."""
    top = reading.turn.flip if reading.turn else None
    is_old = flip.card in (None, top.card if top else None) or is_weak(flip.confidence)
    return table.mishaps.phantom_flip if is_old else table.mishaps.phantom_of_a_new_card
