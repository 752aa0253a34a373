"""On a special card, a slap counts only after the gesture. Any doubt favours the player."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from engine.events import Gesture, Slap
from engine.slapping.races import in_order
from engine.slapping.thresholds import ROUNDING_SECONDS, STRONG_CONFIDENCE
from engine.tacocat.editions import LEAD_INS
from engine.tacocat.state import State
from engine.tacocat.thresholds import SHARP_ERROR_SECONDS
from engine.tacocat.tracking.moves import Race

# One of these shows that a player made no gesture. A ruling gives it as its `because`.
TOO_SOON, HAND_STAYED = "too_soon", "hand_stayed"
WRONG_GESTURE, NONE_SEEN = "wrong_gesture", "none_seen"


def of_the_race(state: State) -> list[Gesture]:
    """A card that was not noticed may have fallen at any time."""
    race, last = _race(state), state.last
    is_unnoticed = last is not None and last.flip is None and last.word is None
    since = last.since if last is not None and is_unnoticed else race.t
    return [made for made in state.gestures if made.t >= since]


def valid_slaps(state: State) -> list[Slap]:
    """Returns each player's first slap that counts, the earliest first."""
    if _required(state) is None:
        return in_order(_race(state).slaps)
    return in_order(slap for slap, lack in _judged_slaps(state) if lack is None)


def uncounted_slaps(state: State) -> dict[Slap, str]:
    """Returns the slaps that do not count, each with what shows that no gesture came before it."""
    if _required(state) is None:
        return {}
    return {slap: lack for slap, lack in _judged_slaps(state) if lack is not None}


def lack_of(state: State, player: str) -> str | None:
    """Returns what shows that the player has made no gesture yet, if anything does."""
    if _required(state) is None or _has_gestured(state, player):
        return None
    lacks = [lack for slap, lack in _judged_slaps(state) if slap.player == player]
    return _unseen(state, player) if not lacks else None if None in lacks else lacks[-1]


def rests_on_a_weak_slap(state: State, player: str) -> bool:
    """Is a weakly seen slap all that shows that the player made no gesture?"""
    own = (slap for slap in _race(state).slaps if slap.player == player)
    is_weak = all(slap.confidence < STRONG_CONFIDENCE for slap in own)
    return is_weak and not state.watches(player) and lack_of(state, player) is not None


def is_wrong(state: State, gesture: Gesture) -> bool:
    race = _race(state)
    if not race.certain or race.gesture is None or not state.watches(gesture.player):
        return False
    is_lead_in = gesture.gesture in LEAD_INS.get(race.gesture, ())
    return not is_lead_in and not _has_gestured(state, gesture.player)


def _race(state: State) -> Race:
    assert state.race is not None
    return state.race


def _required(state: State) -> str | None:
    """Returns the card's gesture or, if it was not read, the one that half the table made."""
    race = _race(state)
    if not state.setup.house.gestures:
        return None
    if race.certain or race.gesture is not None or not (made := of_the_race(state)):
        return race.gesture
    makers = dict.fromkeys((each.gesture, each.player) for each in made)
    gesture, count = Counter(name for name, _ in makers).most_common(1)[0]
    is_special = gesture in state.setup.edition.specials.values()
    return gesture if is_special and 2 * count >= len(state.setup.players) else None


def _has_gestured(state: State, player: str, by: float = float("inf")) -> bool:
    required = _required(state)
    return any(
        made.player == player and made.gesture == required and made.t <= by
        for made in of_the_race(state)
    )


def _judged_slaps(state: State) -> Iterator[tuple[Slap, str | None]]:
    """Yields each slap, with what shows that no gesture came before it.

    A slap that did not count leaves no time for a gesture just after it, any more than the card.
    """
    race, shortest = _race(state), state.setup.house.gesture_seconds
    free_from = defaultdict[str, tuple[float, str]](lambda: (race.t, TOO_SOON))
    for slap in race.slaps:
        since, earlier_lack = free_from[slap.player]
        latest = slap.t + max(slap.error - SHARP_ERROR_SECONDS, 0)
        is_too_soon = latest <= since + shortest + ROUNDING_SECONDS
        if _has_gestured(state, slap.player, by=slap.t):
            lack = None
        elif race.gesture is not None and (is_too_soon or slap.stayed):
            lack = earlier_lack if is_too_soon else HAND_STAYED
            is_sure = slap.confidence >= STRONG_CONFIDENCE
            free_from[slap.player] = (slap.t, lack) if is_sure else (since, earlier_lack)
        else:
            lack = _unseen(state, slap.player)
        yield slap, lack


def _unseen(state: State, player: str) -> str | None:
    """Returns what a camera that watches the player saw in place of the gesture."""
    if not state.watches(player):
        return None
    others = {made.gesture for made in of_the_race(state) if made.player == player}
    return WRONG_GESTURE if others - {*LEAD_INS.get(_required(state) or "", ())} else NONE_SEEN
