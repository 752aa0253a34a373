"""This module puts what was seen of one player's arm into a slap, with its doubts."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import attrgetter

import numpy as np

from engine.events import Evidence, Slap
from vision.table.slaps import thresholds as tuned
from vision.table.slaps.hand_assignment import is_same_arm, may_be_fingers_of, owner_confidences
from vision.table.slaps.stopwatch import Landing
from vision.table.spotting.seats import Seats

_time, _weight = attrgetter("t"), attrgetter("weight")


def owners_slaps(
    seats: Seats, hands: Sequence[Landing], owners: Mapping[str, Landing], spare: Sequence[Landing]
) -> tuple[list[Slap], list[Landing]]:
    """Returns each owner's slap, with their other landings taken in, and the `spare` ones left."""
    landings, left = {player: [hand] for player, hand in owners.items()}, list[Landing]()
    for hand in spare:
        player = _echoed_player(hand, seats, hands, owners)
        (landings[player] if player else left).append(hand)
    slaps, sure = [], owner_confidences(seats, hands, owners, landings)
    for player, own in landings.items():
        real = by_odds(max(hand.weight for hand in own), tuned.RACE_ODDS)
        slaps.append(slap_of(player, min(real, sure[player]), own))
    return slaps, left


def slap_of(player: str, confidence: float, landings: Sequence[Landing]) -> Slap:
    """`landings` are of one arm. The first counts, unless the hand then only hovered."""
    began = min(hand.t for hand in landings)
    first = sorted((each for each in landings if each.t - began < tuned.SEEN_TWICE_S), key=_time)
    hand = next(filter(is_firm, first), max(first, key=_weight))  # of two hands, the earlier
    later = sorted((each for each in landings if each.t - began >= tuned.SEEN_TWICE_S), key=_time)
    sooner = min((each.t for each in first if each.is_clear), default=hand.t)
    error = tuned.SPREADS_IN_ERROR * hand.spread + max(hand.t - sooner, 0)
    direction = round(math.degrees(hand.direction)) % 360
    again = next(filter(is_firm, later), max(later, key=_weight, default=None))
    row, covered, hovered = round(hand.row, 3), round(hand.covered, 2), _hover_chance(hand, again)
    again_at = again.t if again else None
    evidence = Evidence(direction, hand.t, error, row, covered, None, again_at, hovered)
    if again and not is_firm(hand):
        error = error + again.t - hand.t
    return Slap(hand.t, player, error, round(confidence, 2), evidence=evidence)


def second_landing(slap: Slap) -> Slap:
    """Returns as a slap of its own the landing at which this one's arm came down `again`."""
    seen = slap.evidence
    assert seen and seen.again
    again = replace(seen, seen=seen.again, again=None, hovered=0.0)
    return replace(slap, t=seen.again, error=seen.seen_error, evidence=again, stayed=False)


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
    near = _clear_hands_by(hand, hands)
    if len(near) != 1 or near[0].twin is None or near[0].twin.weight < tuned.SURE_TWIN:
        return hand
    is_apart = near[0].angle_to(hand) > tuned.APART_RAD
    return replace(hand, weight=tuned.FIRM_WEIGHT) if is_apart else hand


def likely_hands(hands: Sequence[Landing]) -> list[Landing]:
    """Returns the clear hands, and the faint ones and twins that no clear hand explains."""
    likely = [hand for hand in hands if hand.is_clear]
    for hand in hands:
        if hand.twin and hand.twin.weight >= tuned.SURE_TWIN and not _clear_hands_by(hand, hands):
            likely.append(replace(hand.twin, weight=hand.weight))
        elif not hand.is_clear and hand.weight >= tuned.STANDS_IN_WEIGHT:
            near = _clear_hands_by(hand, hands)
            if all(abs(other.t - hand.t) > tuned.SAME_MOMENT_S for other in near):
                likely.append(replace(hand, weight=tuned.FIRM_WEIGHT))
    return likely


def is_firm(hand: Landing) -> bool:
    return hand.weight >= tuned.FIRM_WEIGHT and hand.spread < tuned.FIRM_SPREAD_S


def by_odds(chance: float, odds: float) -> float:
    """Returns the chance, after evidence that makes it so many times likelier."""
    return odds * chance / (odds * chance + max(1 - chance, 0))


def _clear_hands_by(hand: Landing, hands: Sequence[Landing]) -> list[Landing]:
    together = (each for each in hands if each is not hand and abs(each.t - hand.t) < tuned.TWIN_S)
    return [each for each in together if each.is_clear and each.angle_to(hand) < tuned.HIDING_RAD]


def _hover_chance(hand: Landing, again: Landing | None) -> float:
    """Returns the chance that a landing was only a stop above the pile."""
    chances = tuned.HOVER_CHANCES_IF_AGAIN if again else tuned.HOVER_CHANCES
    chance = float(np.interp(hand.weight, tuned.HOVER_WEIGHTS, chances))
    if again and not tuned.REPEATS_S[0] < again.t - hand.t < tuned.REPEATS_S[1]:
        chance = by_odds(chance, tuned.OUT_OF_RHYTHM_ODDS)
    if again and not is_firm(again):
        chance = by_odds(chance, tuned.SOFT_AGAIN_ODDS)
    return round(chance, 3)


def _echoed_player(
    hand: Landing, seats: Seats, hands: Sequence[Landing], owners: Mapping[str, Landing]
) -> str | None:
    """Returns whose other landing a spare one is. A faint one gets less benefit of the doubt."""
    nearest = min(owners, key=lambda player: hand.angle_to(owners[player]), default=None)
    if nearest is None:
        return None
    gap = abs(hand.t - owners[nearest].t)
    is_fingers = any(each.is_clear and may_be_fingers_of(each, hand) for each in hands)
    if is_same_arm(owners[nearest], hand):
        return nearest if hand.is_clear or (gap < tuned.DROPS_WITHIN_S and not is_fingers) else None
    player, chance = seats.likeliest(hand)
    own = owners.get(player or "")
    if own is None or chance < tuned.OWN_SEAT_CHANCE or is_fingers or not hand.is_clear:
        return None
    return player if abs(hand.t - own.t) < tuned.LANDS_WITHIN_S else None
