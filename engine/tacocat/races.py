"""These rules decide a race: who was last, and whether the first has won."""

from dataclasses import replace

from engine.events import Gesture, Slap, Watching
from engine.ledger import RACE
from engine.slapping.races import first_hand, last_hand, tied_with
from engine.slapping.thresholds import RIVAL_ERROR_SECONDS
from engine.tacocat import fouls, gestures, piles
from engine.tacocat.call_trust import keeping
from engine.tacocat.call_trust.record import FIRM, WITHHELD
from engine.tacocat.state import BetweenPiles, State, remembered
from engine.tacocat.tracking.moves import Foul, Race


def on_gesture(state: State, gesture: Gesture) -> State:
    made = (*state.gestures, gesture)
    state = replace(state, gestures=made if state.race else remembered(*made))
    if state.race is None:
        return state
    if state.setup.house.strict_gestures and gestures.is_wrong(state, gesture):
        if _contenders(state):
            return _rule_on_first(state)
        return _lose(state, gesture.player, gestures.WRONG_GESTURE)
    return rule_if_clear(state)


def on_watching(state: State, watching: Watching) -> State:
    if state.race is None or state.race.gesture is None:
        return state
    return rule_if_clear(replace(state, race=replace(state.race, watched=watching.players)))


def deadline(state: State) -> float | None:
    race = state.race
    if race is None:
        return None
    time_up = race.t + state.setup.house.slap_seconds
    if race.certain and _contenders(state):
        first = gestures.valid_slaps(state)[0]
        return min(time_up, first.t + first.error + max(first.error, RIVAL_ERROR_SECONDS))
    return time_up


def on_deadline(state: State) -> State:
    race = _race(state)
    if not race.is_on:
        return _dismiss(state)
    if _contenders(state):
        return _rule_on_first(state)
    missing = _missing(state)
    if not missing:
        return _rule_on_last(state)
    if state.is_joining:  # A missing hand may have landed before the input began.
        return piles.halt_at(state, state.position, raced=True)
    if not race.certain and missing - race.slappers:  # Those who held back may have been right.
        return piles.ask(state, missing | {race.slaps[0].player}, "weak_evidence")
    if _may_have_missed_a_hand(state):
        return piles.ask(state, missing | {slap.player for slap in race.slaps[-1:]}, "unseen")
    losers = {player for player in missing if gestures.lack_of(state, player)}
    hidden = _hidden(state)
    # Only a gesture that was seen to be made puts a hidden hand ahead of one that made none.
    cleared = losers and all(state.watches(player) and state.cards[player] for player in hidden)
    if hidden and not cleared:
        return _ask_about_hidden(state, missing)
    losers = losers or missing
    if len(losers) > 1:
        return piles.ask(state, missing, "no_slap")
    (loser,) = losers
    if gestures.rests_on_a_weak_slap(state, loser):  # The hasty hand may have been a neighbour's.
        last = {slap.player for slap in gestures.valid_slaps(state)[-1:]}
        return piles.ask(state, missing | last, "weak_evidence")
    return _lose(state, loser, gestures.lack_of(state, loser))


def settle_win(state: State) -> State:
    """No more hands will come: rule on a win that was waiting for a rival."""
    if state.is_racing and _contenders(state):
        return _rule_on_first(state)
    return state


def _dismiss(state: State) -> State:
    """Nobody raced. A lone slap on a card that was not read can only be suggested."""
    slaps = _race(state).slaps
    state = replace(state, race=None)
    if not slaps or state.is_joining:
        return state
    seat = state.seat_of(slaps[0].player)
    return fouls.charge(state, Foul(slaps[0].t, seat, "false_slap", state.clock, is_weak=True))


def break_off(state: State, t: float) -> State:
    """The table moved on before every hand was down; what it does next shows who lost."""
    state = settle_win(state)
    race = state.race
    if race is None:
        return state
    begun = race.is_on and bool(race.slaps or gestures.of_the_race(state))
    missing = tuple(
        (seat, gestures.lack_of(state, player))
        for seat, player in enumerate(state.setup.players)
        if begun and player in _missing(state)
    )
    position = state.position if race.is_on else replace(state.position, pile_doubtful=True)
    since = min(max((slap.t for slap in race.slaps), default=race.t), t)
    between = BetweenPiles(since, position, raced=begun, missing_hands=missing)
    state = state.with_incident(RACE) if begun else state
    return piles.halt(replace(state, position=position), between)


def _race(state: State) -> Race:
    assert state.race is not None
    return state.race


def rule_if_clear(state: State) -> State:
    all_down = _race(state).is_on and bool(gestures.valid_slaps(state)) and not _missing(state)
    if not _contenders(state):
        return _rule_on_last(state) if all_down else state
    slaps = gestures.valid_slaps(state)
    lead_is_settled = _race(state).certain and len(tied_with(slaps[0], slaps)) < len(slaps)
    return _rule_on_first(state) if all_down or lead_is_settled else state


def _rule_on_first(state: State) -> State:
    result, contenders = first_hand(gestures.valid_slaps(state)), _contenders(state)
    if _hidden(state):
        return _ask_about_hidden(state, result.players)
    doubt = result.doubt or ("weak_evidence" if _race(state).blind_spot else None)
    doubt = doubt or ("unseen" if _may_have_missed_a_hand(state) else None)
    hand = state.position.hands[contenders[0]]
    may_hold_one = not hand.surely_empty or (state.tally.may_have_lost_a_card and not hand.flipless)
    if len(result.players) == 1 and may_hold_one:
        doubt = "doubtful_count"
    if doubt:
        claimant = contenders[0] if len(contenders) == 1 else None
        return piles.ask(state, result.players, doubt, claimant)
    (winner,) = result.players
    won = piles.declare_winner(state.with_incident(RACE), contenders[0])
    return _if_trusted(state, won, winner, claimant=contenders[0])


def _rule_on_last(state: State) -> State:
    slaps = gestures.valid_slaps(state)
    if _hidden(state):
        return _ask_about_hidden(state, tied_with(slaps[-1], slaps) if slaps else set())
    if (seat := _possible_winner(state, slaps)) is not None:
        return piles.ask(state, {state.setup.players[seat]}, "doubtful_count", seat)
    result = last_hand(slaps)
    if result.doubt:
        return piles.ask(state, result.players, result.doubt)
    return _lose(state, slaps[-1].player, None, result.margin, result.first)


def _possible_winner(state: State, slaps: list[Slap]) -> int | None:
    """Returns the seat that may have been first and, by a doubtful count, has one card left."""
    seats = sorted(map(state.seat_of, tied_with(slaps[0], slaps)))
    hands = state.position.hands
    return next((seat for seat in seats if hands[seat].doubtful and hands[seat].cards == 1), None)


def _ask_about_hidden(state: State, rivals: set[str]) -> State:
    """A hand that no camera sees may have been first, last or never down."""
    hidden = _hidden(state)
    empty = [state.seat_of(player) for player in hidden if not state.cards[player]]
    claimants = [*_contenders(state), *empty]
    claimant = claimants[0] if len(claimants) == 1 else None
    return piles.ask(state, rivals | hidden, "unseen", claimant)


def _lose(
    state: State,
    player: str,
    because: str | None,
    margin: float | None = None,
    first: str | None = None,
) -> State:
    race = _race(state)
    if race.in_doubt:  # If it was no race, the first hand or the latest turn was a foul.
        suspect = state.suggested if state.suggested and state.suggested.fresh else None
        rivals = [state.setup.players[suspect.seat]] if suspect else [s.player for s in race.slaps]
        return piles.ask(state, {player, *rivals[:1]}, "weak_evidence")
    between = BetweenPiles(state.clock, state.position, raced=True)
    seat, reason = state.seat_of(player), piles.race_reason(because)
    lost = piles.award(state.with_incident(RACE), seat, reason, between, margin, first, because)
    return _if_trusted(state, lost, player)


def _if_trusted(state: State, ruled: State, player: str, claimant: int | None = None) -> State:
    """The race is `ruled`, or only put to the table if that keeps overruling the races."""
    if keeping.trusts(state, RACE):
        return keeping.noted(state, ruled, player, FIRM)
    reason = keeping.OVERRULED if claimant is None else keeping.OVERRULED_WIN
    asked = piles.ask(state, {player}, reason, claimant)
    return keeping.noted(state, asked, player, WITHHELD)


def _missing(state: State) -> set[str]:
    """Returns the players who are known not to have made a slap that counts."""
    return _without_slap(state) - _hidden(state)


def _hidden(state: State) -> set[str]:
    """Returns the players who may have made a slap that counts out of the camera's sight."""
    unseen = _without_slap(state).intersection(state.unseen)
    return {player for player in unseen if not gestures.lack_of(state, player)}


def _may_have_missed_a_hand(state: State) -> bool:
    """A hand that landed while the picture stalled may well have been the first."""
    race = _race(state)
    return state.stalled_until > race.t and len(race.slappers) < len(state.setup.players)


def _without_slap(state: State) -> set[str]:
    return set(state.setup.players) - {slap.player for slap in gestures.valid_slaps(state)}


def _contenders(state: State) -> list[int]:
    """Returns the seats that have no cards and may have been first."""
    slaps = gestures.valid_slaps(state)
    leaders = tied_with(slaps[0], slaps) if slaps else set()
    seats = sorted(state.seat_of(player) for player in leaders)
    return [seat for seat in seats if state.position.hands[seat].cards == 0]
