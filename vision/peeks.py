"""Looks back from a flip, for a card that its owner held up first."""

from engine.events import Flip, Peek
from vision.gesture_spotter import HELD, PEEK, BodySpotter
from vision.lookout import Lookout
from vision.pose import SHOULDERS, WRISTS, Pose

LOOKS_BACK_S = 1.7
_ANSWERED_AFTER_S = 0.2
_STILL_HELD_BEFORE_S = 0.75  # the card's rest: an honest one is still on its deck
_LOWEST_RAISED_M = 0.33  # below the shoulders
_USES_A_POSE = 4
_RISES_S = 0.28
_LEAST_CHANCE, _HELD_CHANCE = 0.85, 0.4
_MOST_CONFIDENCE = 0.95


def find_peek(flip: Flip, lookout: Lookout) -> Peek | None:
    """The frames are looked through only if one pose shows that a hand may have been raised."""
    player, finder = flip.player, lookout.finder
    frames = [f for f in lookout.since(flip.t - LOOKS_BACK_S) if f.t < flip.t + _ANSWERED_AFTER_S]
    held_in = next((frame for frame in frames if frame.t >= flip.t - _STILL_HELD_BEFORE_S), None)
    if not (player and finder and held_in and sees_peeks(lookout, player)):
        return None
    sitter = lookout.sitter(player)
    assert sitter
    if not _has_a_raised_hand(finder.find(held_in.image, sitter.stance), sitter.stance.px_per_m):
        return None
    spotter = BodySpotter(finder, sitter.stance, frames[0], _USES_A_POSE)
    answers = [answer for frame in frames[1:] for answer in spotter.process(frame)]
    chance = max((chances[PEEK] for t, chances in answers if t > flip.t - 0.35), default=0.0)
    if chance < _LEAST_CHANCE:
        return None
    held = next((t for t, chances in answers if chances[HELD] > _HELD_CHANCE), held_in.t)
    started = max(min(held, held_in.t) - _RISES_S, 0.0)
    return Peek(started, player, round(min(chance, _MOST_CONFIDENCE), 2))


def sees_peeks(lookout: Lookout, player: str) -> bool:
    return "chest_beat" in lookout.checkable(player)


def _has_a_raised_hand(pose: Pose, px_per_m: float) -> bool:
    below_px = pose.points[WRISTS, 1].min() - pose.points[SHOULDERS, 1].mean()
    return bool(below_px < _LOWEST_RAISED_M * px_per_m)
