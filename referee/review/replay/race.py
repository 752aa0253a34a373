"""Works out for the replay when each hand landed, and why the call was what it was."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median_low

from engine.events import Flip, Gesture, Senses, Slap, TakesPile, Unsure, Watching, Wins
from engine.ledger import Call
from engine.slapping.thresholds import EARLY_SLAP_SECONDS, EVEN_CONFIDENCE
from referee.review.replay.why import SENTENCES, Why
from vision.frame import Box, Camera, Point

# These follow the page's style sheet, by seat: a colour for a ground, and its hue for a line.
COLOURS = ("#ffc9b8", "#b9dcff", "#c6ebb4", "#f9e08a", "#e1c8f7", "#a9e8df", "#ffc6e0", "#d9d5c9")
INKS = ("#d9480f", "#1c6fd1", "#2f8f2a", "#a87b00", "#8a3fd1", "#0a8f82", "#d6337f", "#6b6558")


@dataclass(frozen=True)
class SlapHand:
    """A player's landing does not count if it came before their gesture.

    The arm came from `direction`, in degrees clockwise from the picture's right, or else from
    their `seat`. Its thud was `heard` at that time of the sound, which may lag the picture.
    """

    player: str
    place: int
    t: float
    error: float
    counts: bool
    is_guessed: bool
    after: tuple[str, ...]
    seat: Point | None
    direction: float | None
    heard: float | None

    @property
    def colour(self) -> str:
        return COLOURS[self.place]

    @property
    def ink(self) -> str:
        return INKS[self.place]


@dataclass(frozen=True)
class ReplayedRace:
    """`hands` are in the order of landing, one a player. The `missing` players have none.

    `last` lost by the referee's own reading, and is None if it has none: then it is open between
    the `tied`. What the table made of that is in `call`. The `deciding` hand is the one to show.
    """

    call: Call
    players: tuple[str, ...]
    pile: Box | None
    card: Flip | None
    gesture: str | None
    hands: tuple[SlapHand, ...]
    missing: tuple[str, ...]
    last: str | None
    winner: str | None
    tied: tuple[str, ...]
    deciding: SlapHand | None
    why: Why

    @property
    def moment(self) -> float:
        """The log means the first frame from this time on: see `FootageReader.frame_at`."""
        return self.deciding.t if self.deciding else self.call.moment

    @property
    def sound_lag(self) -> float:
        """A thud is so much later in the sound than its landing."""
        lags = sorted(hand.heard - hand.t for hand in self.hands if hand.heard is not None)
        return lags[len(lags) // 2] if lags else 0.0


def race_of(call: Call, cameras: Sequence[Camera] = ()) -> ReplayedRace:
    """The call must be of a slap game, with its `cameras`. A false slap is a race of one hand."""
    setup, ruling, card = call.setup, call.ruling, _card(call)
    gesture = setup.specials.get(card and card.card and setup.label_of(card.card))
    hands = _hands(call, gesture, cameras[0].seats if cameras else {})
    counted = [hand for hand in hands if hand.counts]
    missing = tuple(name for name in setup.players if all(h.player != name for h in hands))
    why = _why(call, counted, gesture)
    last = why.values.get("last")
    winner = ruling.player if isinstance(ruling, Wins) or why.code == "first" else None
    tied = tuple(why.values.get("players", ()))
    named = [hand for hand in hands if hand.player in (last, winner, *tied)]
    deciding = next(reversed(named or hands), None)
    pile = cameras[0].pile if cameras else None
    return ReplayedRace(
        call, setup.players, pile, card, gesture, hands, missing, last, winner, tied, deciding, why
    )


def _card(call: Call) -> Flip | None:
    """Returns the card under the middle hand, since a hasty player may flip another meanwhile."""
    times = [slap.t for slap in call.seen(Slap)] or [call.moment]
    by = median_low(times) + EARLY_SLAP_SECONDS
    return next((flip for flip in reversed(call.seen(Flip)) if flip.t <= by), None)


def _hands(call: Call, gesture: str | None, seats: Mapping[str, Point]) -> tuple[SlapHand, ...]:
    players = watched = call.setup.players
    for senses in call.seen(Senses):
        watched = players if senses.gestures is None else senses.gestures
    for watching in call.seen(Watching):
        watched = watching.players
    made = [each for each in call.seen(Gesture) if each.gesture == gesture]
    hands: dict[str, SlapHand] = {}
    for slap in call.seen(Slap):
        if slap.player not in players or (slap.player in hands and hands[slap.player].counts):
            continue
        is_free = gesture is None or slap.player not in watched
        hands[slap.player] = SlapHand(
            slap.player,
            players.index(slap.player),
            slap.t,
            slap.error,
            is_free or any(each.player == slap.player and each.t <= slap.t for each in made),
            slap.confidence < EVEN_CONFIDENCE,
            slap.after,
            seats.get(slap.player),
            slap.evidence.direction if slap.evidence else None,
            slap.evidence.heard if slap.evidence else None,
        )
    return tuple(sorted(hands.values(), key=lambda hand: hand.t))


def _why(call: Call, counted: list[SlapHand], gesture: str | None) -> Why:
    ruling = call.ruling
    if isinstance(ruling, Wins):
        if len(counted) < 2 or counted[0].player != ruling.player:
            return Why("wins_alone", {"first": ruling.player})
        gap = _apart(counted[:2])
        return Why("wins", {"first": ruling.player, "rival": counted[1].player, **gap})
    if isinstance(ruling, Unsure):
        rivals = [hand for hand in counted if hand.player in ruling.players]
        values = {"players": ruling.players, "first": (*ruling.players, None)[0], **_apart(rivals)}
        is_known = ruling.reason in SENTENCES and (ruling.reason != "too_close" or rivals[1:])
        return Why(ruling.reason if is_known else "weak_evidence", values)
    reason = ruling.reason if isinstance(ruling, TakesPile) else None
    if reason == "first_slap":
        return Why("first", {"first": ruling.player})
    if reason == "no_gesture":
        return Why("no_gesture", {"last": ruling.player, "gesture": gesture})
    if reason == "last_slap" and (len(counted) < 2 or counted[-1].player != ruling.player):
        return Why("never_slapped", {"last": ruling.player})
    if len(counted) < 2:
        return Why("untimed", {})
    rival, last = counted[-2:]
    pair = {"last": last.player, "rival": rival.player, **_apart([rival, last])}
    overlap = last.t - rival.t <= last.error + rival.error
    if reason == "last_slap":
        return Why("last_by_order" if overlap else "last", pair)
    if overlap and rival.player not in last.after:
        return Why("timed_close", {"players": (rival.player, last.player), "gap": pair["gap"]})
    return Why("timed", pair)


def _apart(hands: list[SlapHand]) -> dict[str, int]:
    """Returns the milliseconds from the first of them to the last."""
    if not hands:
        return {}
    first, last = hands[0], hands[-1]
    gap, error = last.t - first.t, last.error + first.error
    return {"gap": max(round(1000 * gap), 1), "error": round(1000 * error)}
