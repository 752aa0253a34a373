"""These functions say whose hand was first or last in a race, or why that cannot be told."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.events import Slap
from engine.slapping.thresholds import EVEN_CONFIDENCE, ROUNDING_SECONDS, STRONG_CONFIDENCE

# A pile that is taken for one of these reasons was raced for.
RACE_REASONS = ("first_slap", "last_slap", "no_gesture")


@dataclass(frozen=True)
class RaceResult:
    """A result names one player, or with a `doubt` all those between whom the table must decide.

    The last hand landed `margin` seconds after the one before. `first` is set if that is clear.
    """

    players: set[str]
    doubt: str | None = None
    margin: float | None = None
    first: str | None = None


def in_order(slaps: Iterable[Slap]) -> list[Slap]:
    """Returns each player's first slap, the earliest first."""
    firsts: dict[str, Slap] = {}
    for slap in sorted(slaps, key=lambda slap: slap.t):
        firsts.setdefault(slap.player, slap)
    return list(firsts.values())


def tied_with(slap: Slap, slaps: list[Slap]) -> set[str]:
    """Returns the players whose hands cannot be told apart from this one, with its own player."""
    return {
        other.player
        for other in slaps
        if abs(other.t - slap.t) <= other.error + slap.error + ROUNDING_SECONDS
        and other.player not in slap.after
        and slap.player not in other.after
    }


def first_hand(slaps: list[Slap]) -> RaceResult:
    """Says who was first. It needs at least one slap, `in_order`."""
    leaders = tied_with(slaps[0], slaps)
    if len(leaders) > 1:
        return RaceResult(leaders, "too_close")
    if slaps[0].confidence < STRONG_CONFIDENCE:
        return RaceResult(leaders, "weak_evidence")
    return RaceResult(leaders, first=slaps[0].player)


def last_hand(slaps: list[Slap]) -> RaceResult:
    """Says who was last. It needs at least two slaps, `in_order`."""
    trailers = tied_with(slaps[-1], slaps)
    if len(trailers) > 1:
        return RaceResult(trailers, "too_close")
    if slaps[-1].confidence < STRONG_CONFIDENCE:  # If it was misread, the one before was last.
        return RaceResult(trailers | tied_with(slaps[-2], slaps), "weak_evidence")
    if guessed := {slap.player for slap in slaps if slap.confidence < EVEN_CONFIDENCE}:
        return RaceResult(trailers | guessed, "weak_evidence")  # They may never have slapped.
    return RaceResult(trailers, margin=slaps[-1].t - slaps[-2].t, first=first_hand(slaps).first)
