"""Puts what was seen of one player's arm into a slap, with its doubts."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.events import Evidence, Slap
from vision.table.seats import Seats
from vision.table.slaps.stopwatch import Landing

_SPREADS_IN_ERROR = 2.8  # holds 95% of simulated landings
_FIRM_WEIGHT, _FIRM_SPREAD_S = 0.85, 0.016  # a hand that stops to hover seldom looks so firm
_SEEN_TWICE_S = 0.08  # no arm lands again so soon
# That the first of two landings was only a hover: if it was firm, if not, and if the second was
# fainter still.
_HOVERED_IF_FIRM, _HOVERED_IF_SOFT, _HOVERED_IF_CLEARER = 0.04, 0.75, 0.25
# Arms this near each other can land as one. Nobody may lose for a hand that could be so hidden.
_HIDING_RAD, _HIDDEN_ERROR_S, _HIDDEN_CONFIDENCE = math.radians(38), 0.12, 0.3
_UNSEEN_ERROR_S = 0.4  # about the spread of people's reactions
# In simulated crowds, about one lone arm in 400 had a twin as sure as this.
_SURE_TWIN, _TWIN_S, _APART_RAD = 0.7, 0.1, math.radians(8)
_TWIN_ODDS = 3.0  # a twin is this much likelier when the player beside it is missing


def slap_of(player: str, confidence: float, landings: Sequence[Landing]) -> Slap:
    """`landings` are of one arm. The first counts, unless the hand then only hovered."""
    began = min(hand.t for hand in landings)
    first = sorted((each for each in landings if each.t - began < _SEEN_TWICE_S), key=_time)
    hand = next(filter(is_firm, first), max(first, key=_weight))  # of two hands, the earlier
    later = (each for each in landings if each.t - began >= _SEEN_TWICE_S)
    sooner = min((each.t for each in first if each.is_clear), default=hand.t)
    error = _SPREADS_IN_ERROR * hand.spread + max(hand.t - sooner, 0)
    direction = round(math.degrees(hand.direction)) % 360
    evidence = Evidence(direction, hand.t, error, round(hand.row, 3), round(hand.covered, 2))
    again = max(later, key=_weight, default=None)
    if again and not is_firm(hand):
        hovered = _HOVERED_IF_SOFT if again.weight > hand.weight else _HOVERED_IF_CLEARER
        evidence, error = (
            replace(evidence, again=again.t, hovered=hovered),
            error + again.t - hand.t,
        )
    elif again and is_firm(again):
        evidence = replace(evidence, again=again.t, hovered=_HOVERED_IF_FIRM)
    return Slap(hand.t, player, error, round(confidence, 2), evidence=evidence)


def hidden_hands(
    seats: Seats, owners: Mapping[str, Landing], is_dazzled: bool = False
) -> list[Slap]:
    """A doubtful slap for each missing player whose arm may lie along a neighbour's.

    A camera that `is_dazzled` may have missed anyone.
    """
    slaps = []
    for player in seats.players:
        near = [hand for hand in owners.values() if seats.angle_to(player, hand) < _HIDING_RAD]
        if is_dazzled and player not in owners:
            first = min(hand.t for hand in owners.values())
            slaps.append(Slap(first, player, _UNSEEN_ERROR_S, _HIDDEN_CONFIDENCE))
        if is_dazzled or not near or player in owners:
            continue
        twin = max((hand.twin for hand in near if hand.twin), key=_weight, default=None)
        if twin and (chance := by_odds(twin.weight, _TWIN_ODDS)) > _HIDDEN_CONFIDENCE:
            slaps.append(Slap(twin.t, player, _SPREADS_IN_ERROR * twin.spread, round(chance, 2)))
        else:
            slaps.append(Slap(near[0].t, player, _HIDDEN_ERROR_S, _HIDDEN_CONFIDENCE))
    return slaps


def vouched_for(hand: Landing, hands: Sequence[Landing]) -> Landing:
    """A faint hand beside a clear one is firm, if that has a twin that nothing else explains."""
    if hand.is_clear or not hand.leans:
        return hand
    near = [
        other
        for other in hands
        if other.is_clear and abs(other.t - hand.t) < _TWIN_S and other.angle_to(hand) < _HIDING_RAD
    ]
    if len(near) != 1 or near[0].twin is None or near[0].twin.weight < _SURE_TWIN:
        return hand
    return replace(hand, weight=_FIRM_WEIGHT) if near[0].angle_to(hand) > _APART_RAD else hand


def is_firm(hand: Landing) -> bool:
    return hand.weight >= _FIRM_WEIGHT and hand.spread < _FIRM_SPREAD_S


def by_odds(chance: float, odds: float) -> float:
    """The chance, after evidence that makes it so many times likelier."""
    return odds * chance / (odds * chance + max(1 - chance, 0))


def _time(hand: Landing) -> float:
    return hand.t


def _weight(hand: Landing) -> float:
    return hand.weight
