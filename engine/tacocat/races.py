"""These rules decide a race: who was last, and whether the first has won."""

from collections import Counter
from dataclasses import replace

from engine.events import Gesture, Slap, Watching
from engine.ledger import RACE
from engine.slapping.races import first_hand, in_order, last_hand, tied_with
from engine.slapping.thresholds import RIVAL_ERROR_SECONDS
from engine.tacocat import fouls, piles
from engine.tacocat.call_trust import keeping
from engine.tacocat.call_trust.record import FIRM, WITHHELD
from engine.tacocat.editions import LEAD_INS
from engine.tacocat.state import BetweenPiles, State, remembered
from engine.tacocat.tracking.moves import Foul, Race


def on_gesture(state: State, gesture: Gesture) -> State:
    if not state.watches(gesture.player):
        return state
    made = (*state.gestures, gesture)
    state = replace(state, gestures=made if state.race else remembered(*made))
    if state.race is None:
        return state
    if state.setup.house.strict_gestures and _is_wrong(state, gesture):
        if _contenders(state):
            return _rule_on_first(state)
        return _lose(state, gesture.player, "no_gesture")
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
        first = _valid_slaps(state)[0]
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
    losers = {player for player in missing if not _has_gestured(state, player)}
    hidden = _hidden(state)
    # Only a gesture that was seen to be made puts a hidden hand ahead of one that made none.
    cleared = losers and all(state.watches(player) and state.cards[player] for player in hidden)
    if hidden and not cleared:
        return _ask_about_hidden(state, missing)
    losers = losers or missing
    if len(losers) > 1:
        return piles.ask(state, missing, "no_slap")
    (loser,) = losers
    return _lose(state, loser, _reason_for(state, loser))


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
    begun = race.is_on and bool(race.slaps or _gestures(state))
    missing = tuple(
        (seat, _reason_for(state, player))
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
    all_down = _race(state).is_on and bool(_valid_slaps(state)) and not _missing(state)
    if not _contenders(state):
        return _rule_on_last(state) if all_down else state
    slaps = _valid_slaps(state)
    lead_is_settled = _race(state).certain and len(tied_with(slaps[0], slaps)) < len(slaps)
    return _rule_on_first(state) if all_down or lead_is_settled else state


def _rule_on_first(state: State) -> State:
    result, contenders = first_hand(_valid_slaps(state)), _contenders(state)
    if _hidden(state):
        return _ask_about_hidden(state, result.players)
    doubt = result.doubt or ("weak_evidence" if _race(state).blind_spot else None)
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
    slaps = _valid_slaps(state)
    if _hidden(state):
        return _ask_about_hidden(state, tied_with(slaps[-1], slaps) if slaps else set())
    if (seat := _possible_winner(state, slaps)) is not None:
        return piles.ask(state, {state.setup.players[seat]}, "doubtful_count", seat)
    result = last_hand(slaps)
    if result.doubt:
        return piles.ask(state, result.players, result.doubt)
    return _lose(state, slaps[-1].player, "last_slap", result.margin, result.first)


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
    state: State, player: str, reason: str, margin: float | None = None, first: str | None = None
) -> State:
    race = _race(state)
    if race.in_doubt:  # If it was no race, the first hand or the latest turn was a foul.
        suspect = state.suggested if state.suggested and state.suggested.fresh else None
        rivals = [state.setup.players[suspect.seat]] if suspect else [s.player for s in race.slaps]
        return piles.ask(state, {player, *rivals[:1]}, "weak_evidence")
    between = BetweenPiles(state.clock, state.position, raced=True)
    seat = state.seat_of(player)
    lost = piles.award(state.with_incident(RACE), seat, reason, between, margin, first)
    return _if_trusted(state, lost, player)


def _if_trusted(state: State, ruled: State, player: str, claimant: int | None = None) -> State:
    """The race is `ruled`, or only put to the table if that keeps overruling the races."""
    if keeping.trusts(state, RACE):
        return keeping.noted(state, ruled, player, FIRM)
    reason = keeping.OVERRULED if claimant is None else keeping.OVERRULED_WIN
    asked = piles.ask(state, {player}, reason, claimant)
    return keeping.noted(state, asked, player, WITHHELD)


def _gestures(state: State) -> list[Gesture]:
    """Returns those of this race. A card that was not noticed may have fallen at any time."""
    race, last = _race(state), state.last
    is_unnoticed = last is not None and last.flip is None and last.word is None
    since = last.since if last is not None and is_unnoticed else race.t
    return [made for made in state.gestures if made.t >= since]


def _required_gesture(state: State) -> str | None:
    """Returns the card's gesture or, if it was not read, the one that half the table made."""
    race = _race(state)
    if race.certain or race.gesture is not None or not (gestures := _gestures(state)):
        return race.gesture
    makers = dict.fromkeys((made.gesture, made.player) for made in gestures)
    gesture, count = Counter(name for name, _ in makers).most_common(1)[0]
    is_special = gesture in state.setup.edition.specials.values()
    return gesture if is_special and 2 * count >= len(state.setup.players) else None


def _has_gestured(state: State, player: str, by: float | None = None) -> bool:
    """Is `player` free to slap? They are if no gesture is asked of them."""
    required = _required_gesture(state)
    if required is None or not state.watches(player):
        return True
    return any(
        made.player == player and made.gesture == required and (by is None or made.t <= by)
        for made in _gestures(state)
    )


def _is_wrong(state: State, gesture: Gesture) -> bool:
    race = _race(state)
    if not race.certain or race.gesture is None or _has_gestured(state, gesture.player):
        return False
    return gesture.gesture not in LEAD_INS.get(race.gesture, ())


def _reason_for(state: State, loser: str) -> str:
    return "last_slap" if _has_gestured(state, loser) else "no_gesture"


def _valid_slaps(state: State) -> list[Slap]:
    """Returns each player's first slap that counts, the earliest first."""
    return in_order(s for s in _race(state).slaps if _has_gestured(state, s.player, by=s.t))


def _missing(state: State) -> set[str]:
    """Returns the players who are known not to have made a slap that counts."""
    return _without_slap(state) - _hidden(state)


def _hidden(state: State) -> set[str]:
    """Returns the players who may have made a slap that counts out of the camera's sight."""
    unseen = _without_slap(state).intersection(state.unseen)
    return {player for player in unseen if _has_gestured(state, player)}


def _without_slap(state: State) -> set[str]:
    return set(state.setup.players) - {slap.player for slap in _valid_slaps(state)}


def _contenders(state: State) -> list[int]:
    """Returns the seats that have no cards and may have been first."""
    slaps = _valid_slaps(state)
    leaders = tied_with(slaps[0], slaps) if slaps else set()
    seats = sorted(state.seat_of(player) for player in leaders)
    return [seat for seat in seats if state.position.hands[seat].cards == 0]
