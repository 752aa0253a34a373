"""This module puts what was seen of one player's arm into a slap, with its doubts."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import attrgetter

from engine.events import Evidence, Slap
from vision.table.slaps import thresholds as tuned
from vision.table.slaps.hand_assignment import is_same_arm, may_be_fingers_of, owner_confidences
from vision.table.slaps.stopwatch import Landing
from vision.table.spotting.seats import Seats

_time, _weight = attrgetter("t"), attrgetter("weight")


def owners_slaps(
    seats: Seats, hands: Sequence[Landing], owners: Mapping[str, Landing], spare: Sequence[Landing]
) -> list[Slap]:
    """Returns each owner's slap, which takes in any spare landings of the same arm."""
    slaps, sure = [], owner_confidences(seats, hands, owners)
    for player, hand in owners.items():
        nearest = (other for other in spare if min(owners.values(), key=other.angle_to) is hand)
        landings = [hand, *(each for each in nearest if _is_echo(each, hand, hands))]
        confidence = min(by_odds(hand.weight, tuned.RACE_ODDS), sure[player])
        slaps.append(slap_of(player, confidence, landings))
    return slaps


def slap_of(player: str, confidence: float, landings: Sequence[Landing]) -> Slap:
    """`landings` are of one arm. The first counts, unless the hand then only hovered."""
    began = min(hand.t for hand in landings)
    first = sorted((each for each in landings if each.t - began < tuned.SEEN_TWICE_S), key=_time)
    hand = next(filter(is_firm, first), max(first, key=_weight))  # of two hands, the earlier
    later = (each for each in landings if each.t - began >= tuned.SEEN_TWICE_S)
    sooner = min((each.t for each in first if each.is_clear), default=hand.t)
    error = tuned.SPREADS_IN_ERROR * hand.spread + max(hand.t - sooner, 0)
    direction = round(math.degrees(hand.direction)) % 360
    evidence = Evidence(direction, hand.t, error, round(hand.row, 3), round(hand.covered, 2))
    again = max(later, key=_weight, default=None)
    if again and not is_firm(hand):
        hovered = tuned.HOVERED_IF_SOFT if again.weight > hand.weight else tuned.HOVERED_IF_CLEARER
        evidence = replace(evidence, again=again.t, hovered=hovered)
        error = error + again.t - hand.t
    elif again and is_firm(again):
        evidence = replace(evidence, again=again.t, hovered=tuned.HOVERED_IF_FIRM)
    return Slap(hand.t, player, error, round(confidence, 2), evidence=evidence)


def hidden_hands(
    seats: Seats, owners: Mapping[str, Landing], is_dazzled: bool = False
) -> list[Slap]:
    """Returns a doubtful slap for each missing player whose arm may lie along a neighbour's.

    A camera that `is_dazzled` may have missed anyone.
    """
    slaps = []
    for player in seats.players:
        near = [hand for hand in owners.values() if seats.angle_to(player, hand) < tuned.HIDING_RAD]
        if is_dazzled and player not in owners:
            first = min(hand.t for hand in owners.values())
            slaps.append(Slap(first, player, tuned.UNSEEN_ERROR_S, tuned.HIDDEN_CONFIDENCE))
        if is_dazzled or not near or player in owners:
            continue
        twin = max((hand.twin for hand in near if hand.twin), key=_weight, default=None)
        if twin and (chance := by_odds(twin.weight, tuned.TWIN_ODDS)) > tuned.HIDDEN_CONFIDENCE:
            error = tuned.SPREADS_IN_ERROR * twin.spread
            slaps.append(Slap(twin.t, player, error, round(chance, 2)))
        else:
            slaps.append(Slap(near[0].t, player, tuned.HIDDEN_ERROR_S, tuned.HIDDEN_CONFIDENCE))
    return slaps


def confirmed_by_twin(hand: Landing, hands: Sequence[Landing]) -> Landing:
    """A faint hand beside a clear one is firm, if that has a twin that nothing else explains."""
    if hand.is_clear or not hand.leans:
        return hand
    together = (other for other in hands if abs(other.t - hand.t) < tuned.TWIN_S)
    near = [each for each in together if each.is_clear and each.angle_to(hand) < tuned.HIDING_RAD]
    if len(near) != 1 or near[0].twin is None or near[0].twin.weight < tuned.SURE_TWIN:
        return hand
    is_apart = near[0].angle_to(hand) > tuned.APART_RAD
    return replace(hand, weight=tuned.FIRM_WEIGHT) if is_apart else hand


def is_firm(hand: Landing) -> bool:
    return hand.weight >= tuned.FIRM_WEIGHT and hand.spread < tuned.FIRM_SPREAD_S


def by_odds(chance: float, odds: float) -> float:
    """Returns the chance, after evidence that makes it so many times likelier."""
    return odds * chance / (odds * chance + max(1 - chance, 0))


def _is_echo(other: Landing, hand: Landing, hands: Sequence[Landing]) -> bool:
    """Tell if `other` is the same arm landing again. A faint one gets less benefit of the doubt."""
    is_fingers = any(each.is_clear and may_be_fingers_of(each, other) for each in hands)
    is_likely = abs(other.t - hand.t) < tuned.DROPS_WITHIN_S and not is_fingers
    return is_same_arm(hand, other) and (other.is_clear or is_likely)
