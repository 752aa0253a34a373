"""Sets what the referee made of each round against its cues."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from engine.events import Flip, Slap, TakesPile, Unsure
from engine.lines import Line, unwrapped
from engine.slapping.races import in_order
from engine.slapping.thresholds import EVEN_CONFIDENCE
from referee.games.tacocat.check import thresholds as tuned
from referee.games.tacocat.check.cues import Round
from referee.games.tacocat.check.gauge import Gauge

RIGHT, WRONG, UNSURE, MISSED = "right", "wrong", "unsure", "missed"
# The truth of these is not known, so they count neither way.
NOT_FOLLOWED, NOT_FILMED = "not_followed", "not_filmed"
COUNTED = (RIGHT, WRONG, UNSURE, MISSED)


@dataclass(frozen=True)
class Mark:
    """This is how one flip or race came out, and whom the referee `named` if it was wrong."""

    outcome: str
    named: str | None = None


@dataclass
class Played:
    """The referee reported all this in one round."""

    cues: Round
    flips: list[Flip] = field(default_factory=list)
    slaps: list[Slap] = field(default_factory=list)
    loser: str | None = None

    @property
    def flip(self) -> Flip | None:
        return next((flip for flip in self.flips if flip.t < self.cues.last), None)

    @property
    def hands(self) -> list[Slap]:
        """Returns each player's first hand, but for those that were only guessed at."""
        return in_order(slap for slap in self.slaps if slap.confidence >= EVEN_CONFIDENCE)

    @property
    def last_hand(self) -> Slap | None:
        """Returns the one hand that answered the last cue, whoever it was given to."""
        if not (hands := self.hands) or hands[-1].t < self.cues.last - tuned.EARLY_SLAP_S:
            return None
        *others, last = hands
        latest = min(last.t - tuned.APART_S, self.cues.last + tuned.QUICKEST_REACTION_S)
        return last if all(each.t <= latest for each in others) else None

    def saw(self, player: str) -> bool:
        return any(hand.player == player for hand in self.hands)


@dataclass(frozen=True)
class MarkedRound:
    played: Played
    flip: Mark
    race: Mark


def marked(
    rounds: Sequence[Round], players: Sequence[str], lines: Iterable[Line], gauge: Gauge
) -> list[MarkedRound]:
    everything = _by_round(rounds, lines)
    hears_thuds = 2 * sum(has_thuds(each, gauge) for each in rounds) > len(rounds)

    def mark(played: Played) -> MarkedRound:
        cues = played.cues
        if not gauge.has_filmed(cues.flip, cues.hands_off):
            return MarkedRound(played, Mark(NOT_FILMED), Mark(NOT_FILMED))
        is_usually_seen = 2 * sum(each.saw(cues.player) for each in everything) > len(rounds)
        followed = _was_followed(played, len(players), gauge, hears_thuds and is_usually_seen)
        race = _race_mark(played) if followed else Mark(NOT_FOLLOWED)
        return MarkedRound(played, _flip_mark(played, gauge), race)

    return list(map(mark, everything))


def has_thuds(cues: Round, gauge: Gauge) -> bool:
    return gauge.heard_a_thud(cues.others, cues.hands_off)


def flipping_time(cues: Round) -> tuple[float, float]:
    """Only the flipper's arm is on its way then."""
    return cues.flip + tuned.QUICKEST_REACTION_S, cues.others


def _by_round(rounds: Sequence[Round], lines: Iterable[Line]) -> list[Played]:
    """A ruling may come in the next round, so it goes with the hand before it."""
    everything, racing = [Played(each) for each in rounds], None

    def round_at(t: float) -> Played | None:
        begun = [each for each in everything if each.cues.flip - tuned.EARLY_FLIP_S <= t]
        return begun[-1] if begun and t < begun[-1].cues.end else None

    for line in map(unwrapped, lines):
        if isinstance(line, Flip) and (played := round_at(line.t)):
            played.flips.append(line)
        elif isinstance(line, Slap) and (racing := round_at(line.t)):
            racing.slaps.append(line)
        elif isinstance(line, TakesPile | Unsure) and racing:
            racing.loser = racing.loser or getattr(line, "player", None)
    return everything


def _flip_mark(played: Played, gauge: Gauge) -> Mark:
    if (flip := played.flip) is None:
        return Mark(NOT_FOLLOWED if gauge.was_still(*flipping_time(played.cues)) else MISSED)
    return _naming(flip.player, played.cues)


def _race_mark(played: Played) -> Mark:
    return _naming(played.loser, played.cues) if played.slaps else Mark(MISSED)


def _naming(named: str | None, cues: Round) -> Mark:
    if named is None:
        return Mark(UNSURE)
    return Mark(RIGHT) if named == cues.player else Mark(WRONG, named)


def _was_followed(played: Played, players: int, gauge: Gauge, silence_tells: bool) -> bool:
    """The table is taken to have followed the cues, unless something shows that it did not.

    If `silence_tells`, the last hand would have been seen or heard, had it come.
    """
    cues, hands = played.cues, played.hands
    if not hands:
        return not gauge.was_still(cues.others, cues.hands_off)
    if played.last_hand:
        return True
    if hands[-1].t >= cues.last + tuned.QUICKEST_REACTION_S:
        return False  # Two hands came late, and either may have been the later.
    later = max(hands[-1].t + tuned.LATER_THUD_S, cues.last)
    if any(slap.t >= later for slap in played.slaps) or gauge.heard_a_thud(later, cues.hands_off):
        return True
    return len(hands) < players and not silence_tells
