"""These functions find, among a call's observations, the card that its hands went for."""

from collections.abc import Sequence
from statistics import median_low

from engine.events import Flip, Slap
from engine.ledger import Call
from engine.slapping.setup import SlapSetup
from engine.slapping.thresholds import EARLY_SLAP_SECONDS

# A card that is flipped this soon after a special one comes by momentum, as the rules take it.
_GESTURING_S = 1.8


def card_slapped(setup: SlapSetup, flips: Sequence[Flip], hands_at: Sequence[float]) -> Flip | None:
    """Returns the card under the middle hand, since a hasty player may flip another meanwhile.

    Gestures take so long that a special card may have been covered before most hands came.
    """
    middle = median_low(hands_at)
    down = sorted((f for f in flips if f.t <= middle + EARLY_SLAP_SECONDS), key=lambda f: f.t)
    if not down:
        return None
    since = max(down[-1].t - _GESTURING_S, middle - setup.slap_seconds)
    return next((each for each in down if each.t >= since and gesture_for(setup, each)), down[-1])


def card_of(call: Call) -> Flip | None:
    hands_at = [slap.t for slap in call.seen(Slap)] or [call.moment]
    return card_slapped(call.setup, call.seen(Flip), hands_at)


def gesture_for(setup: SlapSetup, flip: Flip | None) -> str | None:
    """Returns the gesture that this card calls for, if it is a special one."""
    label = setup.label_of(flip.card) if flip and flip.card else None
    return setup.specials.get(label) if label else None
