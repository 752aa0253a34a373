"""Weighs a race's evidence, and says when each hand landed and which came after which.

It draws thousands of ways that the race may have gone from the arms' approaches. In each, a hand
takes one of the thuds or goes unheard. Each way then counts by how well it fits what was heard,
and which hands were seen to be covered. A thud so also tells a hand that landed from one that
hovered, and betrays one that the camera missed. The lag of the sound and the readout of the
rolling shutter are drawn too, and what a race shows of them is kept for the next.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from audio.thuds import Thud
from engine.events import Slap
from referee.games.slapping import landing_chances as chances
from referee.games.slapping import standings
from referee.games.slapping.landing_chances import SOONEST_DROP_S, Floats, Landing
from referee.games.slapping.table_belief import LAGS_S, Equipment, TableBelief
from referee.games.slapping.thud_matching import ThudMatching, Ways, rough_fit
from vision.table.slaps.thresholds import LANDS_WITHIN_S

_WAYS, _EQUIPMENTS = 3000, 600
MOST_SHIFT_S = 0.05  # No time moves further than this before the race's first sighting.
_THUDS_FROM_S = 0.04  # Thuds are sought from this long before that, whatever their lag.
# No evidence can show where in its exposure a frame is stamped, or the share of an arm's
# error that comes from how the whole table slaps. It changes no order.
_COMMON_ERROR_S, _COMMON_SHARE = 0.003, 0.7

# A hand is seen covered when the next follows within about this long, unless that lands beside it.
_FOLLOWS_S, _FOLLOWS_FADES_S = 0.095, 0.015
_COVERED_IF_FOLLOWED, _COVERED_IF_NOT, COVERED_USUALLY = 0.75, 0.06, 0.45
_COVER_TRUST = 0.8  # Two hands' covers are not independent.
_OTHER_LANDING_S = 0.09  # A cover says nothing of a landing this far from the one that was seen.

# The rest were chosen on simulated races, tidy and messy.
# A race stays open while a hand that would change its loser, or any hand, is so likely to be on its
# way. The first is divided by the table's restlessness.
_OPEN_FOR_A_RIVAL_CHANCE, _OPEN_FOR_ANY_CHANCE = 0.1, 0.3
# The loser must be this sure at a table of that restlessness, where more goes unexplained.
_RESTLESSNESS, _SURE_OF_LAST = (1.5, 3.5), (0.88, 0.965)
_LEAST_GUESS = 0.25  # A player whom the camera missed is reported from this chance up.
_LEAST_ODDS = 0.01  # A missed first slap is not drawn if the thuds make it less likely than this.
_GENTLE_UNHEARD_CHANCE = 0.15


class Known(NamedTuple):
    """No landing before `seen_to` and no thud before `heard_to` is still to be reported.

    The `seated` players are those whom the camera could have seen.
    """

    seen_to: float = math.inf
    heard_to: float = math.inf
    seated: Collection[str] = ()
    has_sound: bool = False


_EVERYTHING = Known()


class _Race(NamedTuple):
    """The `hands` were seen, and are in order. Each `unseen` player may have a guess at theirs."""

    hands: Sequence[Slap]
    unseen: dict[str, Slap | None]
    last_seen: float
    restlessness: float


class PhotoFinish:
    """It serves one camera and one microphone."""

    def __init__(self) -> None:
        self._belief = TableBelief()

    def weigh(
        self, slaps: Sequence[Slap], thuds: Sequence[Thud], known: Known = _EVERYTHING
    ) -> list[Slap] | None:
        """`slaps` landed together. Returns None if it is too soon, as a hand may be on its way."""
        hands = sorted((slap for slap in slaps if slap.evidence), key=lambda slap: slap.t)
        if not hands:
            return list(slaps)
        unseen: dict[str, Slap | None] = {s.player: s for s in slaps if s.evidence is None}
        if len(hands) > 1:
            named = {slap.player for slap in slaps}
            unseen |= {player: None for player in known.seated if player not in named}
        twice = sum(last_sighting(hand) != hand.t for hand in hands)
        restlessness = self._belief.restlessness(twice, len(hands))
        race = _Race(hands, unseen, max(map(last_sighting, hands)), restlessness)
        start, end = hands[0].t + LAGS_S[0] - _THUDS_FROM_S, race.last_seen + LANDS_WITHIN_S
        matching = ThudMatching([each for each in thuds if start <= each.t <= end], known.heard_to)
        drawn, equipment = self._draw(race, matching, known.seen_to)
        lag = float(drawn.weights @ LAGS_S[equipment.lag[drawn.equipment]])
        ways = _if_over(drawn, race, known.seen_to, matching.last_loud - lag)
        if ways is None:
            return None
        if np.isfinite(ways.heard).any():
            weights = np.bincount(ways.equipment, ways.weights, _EQUIPMENTS).astype(float)
            self._belief.learn_equipment(equipment, weights)
        self._belief.learn_habits(twice, len(hands))
        places, timed = zip(*_timed_hands(race, ways, known.has_sound), strict=True)
        sure = float(np.interp(restlessness, _RESTLESSNESS, _SURE_OF_LAST))
        return standings.ordered(timed, ways.times[:, places], ways.weights, sure)

    def _draw(self, race: _Race, matching: ThudMatching, seen_to: float) -> tuple[Ways, Equipment]:
        """The ways have a column for each hand that was seen, and then for each that was not."""
        hands, rng = race.hands, np.random.default_rng(0)
        landings = [chances.first_landing(hand, seen_to, race.restlessness) for hand in hands]
        span = hands[0].t, race.last_seen
        landings += [chances.unseen_landing(each, *span, seen_to) for each in race.unseen.values()]
        count, fits = len(landings), [matching.fits(each) for each in landings]
        others = self._other_landings(race, matching, rough_fit(landings, np.array(fits)))
        for landing, fit in others.values():
            landings, fits = [*landings, landing], [*fits, fit]
        equipment = self._belief.draw(_EQUIPMENTS, rough_fit(landings, np.array(fits)) ** 0.7, rng)
        gentle = [*map(chances.gentleness, hands), *[1] * (len(landings) - len(hands))]
        unheard = equipment.unheard[:, None] + _GENTLE_UNHEARD_CHANCE * np.array(gentle)
        ways = matching.share_out(landings, np.array(fits), equipment, unheard, _WAYS, rng)
        times, heard = ways.times[:, :count], ways.heard[:, :count]
        for column, place in enumerate(others, start=count):
            was_first = ways.times[:, column] < times[:, place] - SOONEST_DROP_S
            times[was_first, place] = ways.times[was_first, column]
            heard[was_first, place] = ways.heard[was_first, column]
        weights = ways.weights * _fit_of_covers(times, hands)
        return Ways(times, heard, weights / weights.sum(), ways.equipment), equipment

    def _other_landings(
        self, race: _Race, matching: ThudMatching, rough: Floats
    ) -> dict[int, tuple[Landing, Floats]]:
        """Returns the other landing of each hand that may have had two, and its `fits`."""
        others = {}
        for place, hand in enumerate(race.hands):
            landing = chances.other_landing(hand, race.restlessness)
            if (
                self._belief.expect((fit := matching.fits(landing)).sum(axis=2), rough)
                > _LEAST_ODDS
            ):
                others[place] = landing, fit
        return others


def last_sighting(slap: Slap) -> float:
    return (slap.evidence and slap.evidence.again) or slap.t


def _if_over(ways: Ways, race: _Race, seen_to: float, last_loud: float) -> Ways | None:
    """Returns the ways in which every hand is down, or None if the race must stay open.

    The ear is ahead of the eye, so a thud at `last_loud` may be of a hand that is yet to be seen.
    """
    horizon = max(seen_to, race.last_seen + SOONEST_DROP_S)
    if horizon > race.last_seen + LANDS_WITHIN_S:
        return ways
    is_down = ways.times <= horizon
    is_coming = np.isfinite(ways.times) & ~is_down
    lasts = np.where(is_down, ways.times, -np.inf).argmax(axis=1)
    rivals = np.delete(is_coming, np.bincount(lasts, ways.weights).argmax(), axis=1)
    weights = ways.weights * ~is_coming.any(axis=1)
    is_open = (
        last_loud > horizon
        or ways.weights @ rivals.any(axis=1) > _OPEN_FOR_A_RIVAL_CHANCE / race.restlessness
        or weights.sum() < 1 - _OPEN_FOR_ANY_CHANCE
    )
    return None if is_open else ways._replace(weights=weights / weights.sum())


def _timed_hands(race: _Race, ways: Ways, has_sound: bool) -> Iterator[tuple[int, Slap]]:
    """Yields each hand that may have landed, with its column."""
    hands, earliest = race.hands, race.hands[0].t - MOST_SHIFT_S
    usual_error = np.median([hand.evidence.seen_error for hand in hands if hand.evidence])
    common_error = math.hypot(_COMMON_ERROR_S, _COMMON_SHARE * usual_error)
    for place, hand in enumerate(hands):
        assert hand.evidence
        thud = standings.likeliest_thud(ways.heard[:, place], ways.weights)
        slap = replace(hand, evidence=replace(hand.evidence, heard=thud))
        slap = standings.timed(slap, ways.times[:, place], ways.weights, earliest, common_error)
        # A lone hand that made no sound may be a cup, a head, or one that tidies or gathers.
        is_alone = sum(abs(each.t - hand.t) < LANDS_WITHIN_S for each in hands) == 1
        yield place, standings.doubted(slap) if has_sound and is_alone and thud is None else slap
    for place, (player, guess) in enumerate(race.unseen.items(), start=len(hands)):
        # It counts only among the others, since a later hand would lose anyway.
        weights = ways.weights * (ways.times[:, place] < race.last_seen + SOONEST_DROP_S)
        slap = standings.doubted(Slap(0, player, confidence=round(float(weights.sum()), 2)))
        if weights.sum() > (0 if guess else _LEAST_GUESS):
            yield (
                place,
                standings.timed(slap, ways.times[:, place], weights, earliest, common_error),
            )


def _fit_of_covers(times: Floats, hands: Sequence[Slap]) -> Floats:
    seen, covered = np.array([(e.seen, e.covered) for hand in hands if (e := hand.evidence)]).T
    own, next_gap = times[:, : len(hands)], np.full((len(times), len(hands)), np.inf)
    for other in times.T:
        gaps = other[:, None] - own
        np.minimum(next_gap, gaps, out=next_gap, where=gaps > 0)
    followed = 0.5 + 0.5 * np.tanh((_FOLLOWS_S - next_gap) / _FOLLOWS_FADES_S / 2)
    chance = _COVERED_IF_NOT + (_COVERED_IF_FOLLOWED - _COVERED_IF_NOT) * followed
    fits = covered * chance / COVERED_USUALLY + (1 - covered) * (1 - chance) / (1 - COVERED_USUALLY)
    fits = np.where(abs(own - seen) < _OTHER_LANDING_S, fits, 1)
    return np.asarray(fits.prod(axis=1) ** _COVER_TRUST)
