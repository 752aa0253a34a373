"""Works out for the replay when each hand landed, and why the call was what it was."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from engine.events import Flip, Gesture, Slap, TakesPile, Unsure, Wins
from engine.ledger import Call
from engine.slapping.race_card import card_of, gesture_for
from engine.slapping.thresholds import EVEN_CONFIDENCE
from referee.review.replay.why import SENTENCES, Why
from vision.frame import Box, Camera, Point

# These follow the page's style sheet, by seat: a colour for a ground, and its hue for a line.
COLOURS = ("#ffc9b8", "#b9dcff", "#c6ebb4", "#f9e08a", "#e1c8f7", "#a9e8df", "#ffc6e0", "#d9d5c9")
INKS = ("#d9480f", "#1c6fd1", "#2f8f2a", "#a87b00", "#8a3fd1", "#0a8f82", "#d6337f", "#6b6558")


@dataclass(frozen=True)
class SlapHand:
    """A player's landing does not count if something showed the `lack` of a gesture before it.

    The arm came from `direction`, in degrees clockwise from the picture's right, or else from
    their `seat`. Its thud was `heard` at that time of the sound, which may lag the picture.
    """

    player: str
    place: int
    t: float
    error: float
    lack: str | None
    is_guessed: bool
    after: tuple[str, ...]
    seat: Point | None
    direction: float | None
    heard: float | None

    @property
    def counts(self) -> bool:
        return self.lack is None

    @property
    def colour(self) -> str:
        return COLOURS[self.place]

    @property
    def ink(self) -> str:
        return INKS[self.place]


@dataclass(frozen=True)
class ReplayedRace:
    """`hands` are in the order of landing. The `missing` players have none.

    A player has two if one did not count and they slapped again after their gesture.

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
    def zero(self) -> float:
        """Times count from the first landing that counts, or else from the card."""
        first = next((hand for hand in self.hands if hand.counts), None)
        if first is None and self.hands:
            return (self.card or self.hands[0]).t
        return first.t if first else self.moment

    @property
    def needs_whole_picture(self) -> bool:
        """The call rests on a hand that lay still, away from the pile."""
        return self.why.code == "hand_stayed"

    @property
    def sound_lag(self) -> float:
        """A thud is so much later in the sound than its landing."""
        lags = sorted(hand.heard - hand.t for hand in self.hands if hand.heard is not None)
        return lags[len(lags) // 2] if lags else 0.0


def race_of(call: Call, cameras: Sequence[Camera] = ()) -> ReplayedRace:
    """The call must be of a slap game, with its `cameras`. A false slap is a race of one hand."""
    setup, ruling, card = call.setup, call.ruling, card_of(call)
    gesture = gesture_for(setup, card)
    hands = _hands(call, cameras[0].seats if cameras else {})
    missing = tuple(name for name in setup.players if all(h.player != name for h in hands))
    why = _why(call, hands, card)
    last = why.values.get("last")
    winner = ruling.player if isinstance(ruling, Wins) or why.code == "first" else None
    tied = tuple(why.values.get("players", ()))
    named = [hand for hand in hands if hand.player in (last, winner, *tied)]
    deciding = next(reversed(named or hands), None)
    pile = cameras[0].pile if cameras else None
    return ReplayedRace(
        call, setup.players, pile, card, gesture, hands, missing, last, winner, tied, deciding, why
    )


def _hands(call: Call, seats: Mapping[str, Point]) -> tuple[SlapHand, ...]:
    players = call.setup.players
    hands = (
        SlapHand(
            slap.player,
            place,
            slap.t,
            slap.error,
            call.uncounted.get(slap),
            slap.confidence < EVEN_CONFIDENCE,
            slap.after,
            seats.get(slap.player),
            slap.evidence.direction if slap.evidence else None,
            slap.evidence.heard if slap.evidence else None,
        )
        for place, player in enumerate(players)
        for slap in _shown_slaps(call, player)
    )
    return tuple(sorted(hands, key=lambda hand: hand.t))


def _shown_slaps(call: Call, player: str) -> list[Slap]:
    """Returns one of the player's slaps that did not count, and then the first that did.

    Of several that did not, it is the first that the ruling's `because` speaks of.
    """
    own = [slap for slap in call.seen(Slap) if slap.player == player]
    ignored = list(takewhile(call.uncounted.__contains__, own))
    because = getattr(call.ruling, "because", None)
    meant = [slap for slap in ignored if call.uncounted[slap] == because]
    return [*(meant or ignored)[:1], *own[len(ignored) :][:1]]


def _why(call: Call, hands: Sequence[SlapHand], card: Flip | None) -> Why:
    ruling, counted = call.ruling, [hand for hand in hands if hand.counts]
    ignored = {hand.player for hand in hands} - {hand.player for hand in counted}
    if isinstance(ruling, Wins):
        if len(counted) < 2 or counted[0].player != ruling.player:
            return Why("wins_alone", {"first": ruling.player})
        gap = _apart(counted[:2])
        return Why("wins", {"first": ruling.player, "rival": counted[1].player, **gap})
    if isinstance(ruling, Unsure):
        rivals = [hand for hand in counted if hand.player in ruling.players]
        values = {"players": ruling.players, "first": (*ruling.players, None)[0], **_apart(rivals)}
        if ruling.reason == "no_slap" and ignored.intersection(ruling.players):
            return Why("no_counted_slap", values)
        is_known = ruling.reason in SENTENCES and (ruling.reason != "too_close" or rivals[1:])
        return Why(ruling.reason if is_known else "weak_evidence", values)
    reason = ruling.reason if isinstance(ruling, TakesPile) else None
    if reason == "first_slap":
        return Why("first", {"first": ruling.player})
    if reason == "no_gesture":
        return _why_no_gesture(call, hands, card)
    if reason == "last_slap" and (len(counted) < 2 or counted[-1].player != ruling.player):
        return Why(
            "not_again" if ruling.player in ignored else "never_slapped", {"last": ruling.player}
        )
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


def _why_no_gesture(call: Call, hands: Sequence[SlapHand], card: Flip | None) -> Why:
    """An older log has no `because`, and its gesture was simply not seen."""
    player, because, gesture = (
        call.ruling.player,
        call.ruling.because,
        gesture_for(call.setup, card),
    )
    values = {"last": player, "gesture": gesture}
    if because == "too_soon":
        hand = next((each for each in hands if each.player == player), None)
        seconds = round(hand.t - card.t, 1) if hand and card else 0
        return (
            Why(because, values | {"seconds": seconds}) if seconds > 0 else Why("at_once", values)
        )
    own = (e for e in call.seen(Gesture) if e.player == player and (card is None or e.t >= card.t))
    made = tuple(dict.fromkeys(each.gesture for each in own if each.gesture != gesture))
    if because == "wrong_gesture" and made:
        return Why(because, values | {"made": made})
    return Why(because if because == "hand_stayed" else "no_gesture", values)


def _apart(hands: list[SlapHand]) -> dict[str, int]:
    """Returns the milliseconds from the first of them to the last."""
    if not hands:
        return {}
    first, last = hands[0], hands[-1]
    gap, error = last.t - first.t, last.error + first.error
    return {"gap": max(round(1000 * gap), 1), "error": round(1000 * error)}
