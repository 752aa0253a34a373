"""These functions say how much two pieces of talk sound like one person, as log odds."""

import math
from collections.abc import Sequence

from audio.dictation.voices.traits import Estimate, VoiceTraits
from audio.thresholds import voices as tuned


def sound_alike(one: VoiceTraits, other: VoiceTraits) -> float:
    """It goes by the voices alone. Short talk is less like anyone's, and says less."""
    shortness = sum(min(each.seconds, tuned.ENOUGH_SECONDS) ** -0.5 for each in (one, other))
    total = 0.0
    for scale, cosine in (
        (tuned.TIMBRE, float(one.timbre @ other.timbre)),
        (tuned.PRINT, float(one.voice_print @ other.voice_print)),
    ):
        beyond_even = cosine - scale.even + scale.drop * shortness
        log_odds = scale.slope / shortness**scale.fading * beyond_even
        total += bounded(log_odds, scale.most) if log_odds > 0 else log_odds
    return total


def placed_alike(
    stretch: VoiceTraits, talker: VoiceTraits, everyone: VoiceTraits, same_seat_odds: float
) -> float:
    """It sets the talker's seat against any seat round the table that `everyone` sits at."""
    total = 0.0
    for name in sorted(stretch.signs.keys() & talker.signs.keys()):
        heard, own, usual = stretch.signs[name], talker.signs[name], everyone.signs[name]
        apart = math.hypot(_spread_db(heard, usual), tuned.SIGNS[name].between_db)
        total += _log_density(heard.db - own.db, _spread_db(heard, own))
        total -= _log_density(heard.db - usual.db, apart)
    # Another seat may be just as far from the microphone, so a match proves only so much.
    return total - log_sum([0.0, total + math.log(same_seat_odds)]) + math.log1p(same_seat_odds)


def has_the_microphone(one: VoiceTraits, other: VoiceTraits) -> float:
    """It sets a microphone's being with the one against both sitting anywhere."""
    total = 0.0
    for name in sorted(one.signs.keys() & other.signs.keys()):
        own, theirs, sign = one.signs[name], other.signs[name], tuned.SIGNS[name]
        ahead, unsure = own.db - theirs.db, _spread_db(own, theirs)
        short_db = min(ahead - sign.ahead_db, 0)  # Nobody is too near to have the microphone.
        total += _log_density(short_db, math.hypot(unsure, sign.ahead_spread_db))
        total -= _log_density(ahead, math.hypot(unsure, sign.between_db))
    return total


def bounded(log_odds: float, most: float) -> float:
    return most * math.tanh(log_odds / most)


def log_sum(logs: Sequence[float]) -> float:
    most = max(logs)
    return most + math.log(sum(math.exp(each - most) for each in logs))


def _spread_db(one: Estimate, other: Estimate) -> float:
    return math.sqrt(1 / one.weight + 1 / other.weight)


def _log_density(off_db: float, spread_db: float) -> float:
    """It is Student's, since people shout, mumble and turn away more than a bell curve allows."""
    tails = tuned.TAIL_DEGREES
    return -(tails + 1) / 2 * math.log1p((off_db / spread_db) ** 2 / tails) - math.log(spread_db)
