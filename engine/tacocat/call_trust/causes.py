"""What the overruled calls have in common is the likely cause of them."""

from collections import Counter
from collections.abc import Sequence

from engine.tacocat.call_trust.record import NotedCall
from engine.tacocat.chant_trust import CHANT_FOULS

# These are noted with a call, as it is made.
NOISE, GESTURES, CARDS, CLOSE = "noise", "gestures", "cards", "close"
# These show only in several calls together.
SEAT, SEATS, VOICE, UNKNOWN = "seat", "seats", "voice", "unknown"
CAUSES = (NOISE, GESTURES, CARDS, CLOSE, SEAT, SEATS, VOICE, UNKNOWN)


def likely_cause(wrong: Sequence[NotedCall]) -> tuple[str, tuple[str, ...]]:
    """Returns the cause, and the players whom it concerns."""
    counts = Counter(trouble for call in wrong for trouble in call.troubles)
    commonest, times = counts.most_common(1)[0] if counts else (UNKNOWN, 0)
    if times == len(wrong):
        return commonest, ()
    if personal := _personal_cause(wrong):
        return personal
    return (commonest if 2 * times > len(wrong) else UNKNOWN), ()


def _personal_cause(wrong: Sequence[NotedCall]) -> tuple[str, tuple[str, ...]] | None:
    blamed = {call.said.player for call in wrong}
    takers = {call.stands.player for call in wrong if call.stands}
    if wrong[0].about in CHANT_FOULS:
        return (VOICE, tuple(blamed)) if len(blamed) == 1 else None
    was_always_given_away = all(call.stands for call in wrong)
    if was_always_given_away and len(blamed | takers) == 2:
        return SEATS, tuple(sorted(blamed | takers))
    if len(blamed) == 1:
        return SEAT, tuple(blamed)
    return (SEAT, tuple(takers)) if was_always_given_away and len(takers) == 1 else None
