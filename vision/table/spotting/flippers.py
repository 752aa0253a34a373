"""This module says who flipped each card, and who gathered the pile.

A flip shows the direction of a shoulder. At a crowded table that lies midway between two seats,
and could be one player's right or the next one's left. So several readings of the flips so far are
kept. Each says who flipped last, and where and how often each player's two arms have flipped. A
reading counts by how well it fits the picture and the order of turns.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.events import Slap
from vision.frame import Image
from vision.table.spotting import thresholds as tuned
from vision.table.spotting.arm_trail import ArmTrail
from vision.table.spotting.moves import Kind, Move, round_bell
from vision.table.spotting.seats import Seats, direction_chances

_READINGS = 40
_SAME_FLIP_S = 0.3  # A flip that is asked about again may have been timed afresh.


@dataclass(frozen=True)
class _Readings:
    """The first axis is the reading, the second the player, and the third their right or left arm.

    `flips` counts an arm's flips, and `aside` adds up their angles from its shoulder's first guess.
    `passed` marks the players whose latest turn went by with no flip.
    """

    weights: Image
    last: Image
    passed: Image
    flips: Image
    aside: Image


class Flippers:
    """The `seats` are in the order of turns."""

    def __init__(self, seats: Seats) -> None:
        self._seats, count = seats, len(seats.players)
        arms, passed = np.zeros((1, count, 2)), np.zeros((1, count), bool)
        self._readings = _Readings(np.ones(1), np.zeros(1, int), passed, arms, arms)
        self._first_homes = seats.shoulders()[0]
        self._trail, self._flipped_at = ArmTrail(), -math.inf
        self._named: str | None = None
        # Each has the time at which a pile ended, and every player's chance of having taken it.
        self._endings: dict[Kind, tuple[float, Image]] = {}

    @property
    def _homes(self) -> Image:
        return np.asarray(self._first_homes + self._seats.turns[:, None])

    def add_step(self, t: float, overview: Image) -> None:
        self._trail.add(t, overview)

    def name(self, flip: Move) -> str | None:
        """Call this for each flip that is reported, in order of time. It may be asked twice."""
        if not self._seats.players or abs(flip.t - self._flipped_at) < _SAME_FLIP_S:
            return self._named
        ending = self._ending_before(flip.t)
        turns = self._turn_chances(flip.t, ending)
        was_seen = flip.aim >= tuned.CLEAR_AIM
        arm = self._trail.followed(flip) if was_seen else self._trail.guessed(flip)
        fits, aside = self._fits(arm)
        ways = self._readings.weights[:, None, None] * turns[..., None] * fits
        chances = ways.sum(axis=(0, 2)) / ways.sum()
        by_picture = self._readings.weights @ fits.sum(axis=2)
        self._branch(ways, aside, was_seen, ending is not None)
        self._flipped_at, seat = flip.t, int(chances.argmax())
        is_shown = was_seen and by_picture[seat] >= tuned.SURE_BY_PICTURE * by_picture.sum()
        is_allowed = by_picture[seat] >= tuned.LEAST_PICTURE_SHARE * by_picture.max()
        is_sure = is_shown or (is_allowed and chances[seat] >= tuned.SURE_OF_FLIPPER)
        self._named = self._seats.players[seat] if is_sure and arm else None
        return self._named

    def gatherer(self, gather: Move) -> str | None:
        """Only the picture names them, since that may overrule the referee's own call."""
        if not self._seats.players or gather.aim < tuned.CLEAR_AIM:
            return None
        fits = self._readings.weights @ self._fits(gather, tuned.GATHER_SCATTER_RAD)[0].sum(axis=2)
        chances = fits / fits.sum()
        # Its mistakes are likely to be made again in that player's flip, so it counts for less.
        self._endings[Kind.GATHER] = gather.t, _shares(np.sqrt(chances))
        is_sure = chances.max() >= tuned.SURE_OF_GATHERER
        return self._seats.players[int(chances.argmax())] if is_sure else None

    def raced(self, slaps: Sequence[Slap]) -> None:
        """Whoever was last in a race is likely to open the next pile."""
        landed = {slap.player: _likeliest_time(slap) for slap in sorted(slaps, key=lambda s: -s.t)}
        if len(landed) < 2:
            return
        last = max(landed.values())
        leads = np.array([last - landed.get(player, 0.0) for player in self._seats.players])
        takers = _hedged(_shares(np.exp(-leads / tuned.LEAD_S_AN_E)), tuned.OTHER_LOSER_CHANCE)
        self._endings[Kind.SLAP] = last + tuned.QUICKEST_RESTART_S, takers

    def _ending_before(self, t: float) -> Image | None:
        """Returns who may have taken the pile, if that ended since the last flip."""
        since = [takers for ended, takers in self._endings.values() if self._flipped_at < ended < t]
        if not since:
            return None
        takers = np.prod([_hedged(each, tuned.OTHER_OPENER_CHANCE) for each in since], axis=0)
        return np.asarray(takers / takers.sum())

    def _turn_chances(self, t: float, takers: Image | None) -> Image:
        """Returns the chance that each player flips next, in each reading."""
        readings, count = self._readings, len(self._seats.players)
        if takers is not None or self._flipped_at == -math.inf:
            first = _hedged(np.eye(count)[0], tuned.ANYONE_BEGINS_CHANCE)
            openers = first if takers is None else takers
            return np.tile(_hedged(openers, tuned.OTHER_OPENER_CHANCE), (len(readings.last), 1))
        order = (readings.last[:, None] + 1 + np.arange(count)) % count
        was_passed = np.take_along_axis(readings.passed, order, axis=1)
        passes = np.where(was_passed, tuned.PASSES_AGAIN_CHANCE, tuned.PASSES_CHANCE)
        chances = np.zeros_like(passes)
        np.put_along_axis(chances, order, passes.cumprod(axis=1) / passes * (1 - passes), axis=1)
        is_after_pause = t - self._flipped_at > tuned.PAUSE_S
        anyone = tuned.ANYONE_AFTER_PAUSE_CHANCE if is_after_pause else tuned.OUT_OF_TURN_CHANCE
        return _hedged(chances / chances.sum(axis=1, keepdims=True), anyone)

    def _fits(
        self, move: Move | None, scatter: float = tuned.FLIP_SCATTER_RAD
    ) -> tuple[Image, Image]:
        """Returns how well each arm explains the move, and the move's angle from its home."""
        flips = self._readings.flips
        rights = flips[..., 0].sum(axis=1) + 1
        usual = np.stack([rights, flips[..., 1].sum(axis=1) + 1], axis=1)
        uses = flips + tuned.OTHER_HAND_FLIPS * _hedged(_shares(usual), 0.5)[:, None]
        if move is None:
            return _shares(uses), np.zeros_like(flips)
        shoulders, doubts = self._seats.shoulders()
        precision = doubts**-2 + flips / tuned.FLIP_SCATTER_RAD**2
        guessed = np.angle(np.exp(1j * (shoulders - self._homes))) / doubts**2
        means = (guessed + self._readings.aside / tuned.FLIP_SCATTER_RAD**2) / precision
        angles, chances = direction_chances(move)
        angles = np.angle(np.exp(1j * (angles - self._homes[..., None])))
        misses, spreads = angles - means[..., None], np.sqrt(1 / precision + scatter**2)[..., None]
        near = chances * round_bell(misses, spreads) / spreads
        far = chances * round_bell(misses, tuned.STRAY_RAD) / tuned.STRAY_RAD
        density = (1 - tuned.STRAY_SHARE) * near + tuned.STRAY_SHARE * far + 1e-12
        # A stray flip says nothing of where that arm usually is.
        pull = (1 - tuned.STRAY_SHARE) * (near * misses).sum(axis=3) / density.sum(axis=3)
        return _shares(uses) * density.sum(axis=3) * (move.right, 1 - move.right), means + pull

    def _branch(self, ways: Image, aside: Image, was_seen: bool, opens_pile: bool) -> None:
        """Keep the likeliest `ways`, each of which gives the flip to one arm in one reading."""
        old, count = self._readings, len(self._seats.players)
        best = np.argsort(-ways, axis=None)[:_READINGS]
        parent, seat, arm = np.unravel_index(best, ways.shape)
        kept = np.arange(len(best))
        flips, sums, passed = old.flips[parent], old.aside[parent], old.passed[parent]
        if was_seen:
            flips[kept, seat] *= tuned.HABIT_MEMORY
            sums[kept, seat] *= tuned.HABIT_MEMORY
            flips[kept, seat, arm] += 1
            sums[kept, seat, arm] += aside[parent, seat, arm]
        if not opens_pile and self._flipped_at > -math.inf:
            turns = (np.arange(count) - old.last[parent, None] - 1) % count
            passed |= turns < turns[kept, seat, None]
        passed[kept, seat] = False
        new = _Readings(_shares(ways.ravel()[best]), seat, passed, flips, sums)
        self._readings = new if was_seen else _mixed(new, old, tuned.PHANTOM_CHANCE)


def _mixed(one: _Readings, other: _Readings, others_share: float) -> _Readings:
    fields = map(np.concatenate, zip(vars(one).values(), vars(other).values(), strict=True))
    weights = np.concatenate([(1 - others_share) * one.weights, others_share * other.weights])
    return replace(_Readings(*fields), weights=weights)


def _likeliest_time(slap: Slap) -> float:
    seen = slap.evidence
    return seen.again if seen and seen.again and seen.hovered > 0.5 else slap.t


def _shares(counts: Image) -> Image:
    return np.asarray(counts / counts.sum(axis=-1, keepdims=True))


def _hedged(chances: Image, share: float) -> Image:
    """Returns the chances, with this share of them spread evenly."""
    return np.asarray((1 - share) * chances + share / chances.shape[-1])
