"""Looks back from a flip, for a card that its owner held up first."""

from engine.events import Flip, Peek
from vision.players.gesture_spotter import HELD, PEEK, BodySpotter
from vision.players.player_camera import PlayerCamera

LOOKS_BACK_S = 1.7
_ANSWERED_AFTER_S, _SHOWN_WITHIN_S = 0.2, 0.35
_STILL_HELD_BEFORE_S = 0.75  # the card's rest
_LEAST_FIT = 0.25  # less than a gesture needs: a peek that is missed costs nobody a pile
_USES_A_POSE = 4
_RISES_S = 0.28
_LEAST_CHANCE, _HELD_CHANCE = 0.85, 0.4
_MOST_CONFIDENCE = 0.95


def find_peek(flip: Flip, lookout: PlayerCamera) -> Peek | None:
    """If the flipper is not known, it may have been anyone."""
    suspects = [flip.player] if flip.player else lookout.camera.seats
    return next(filter(None, (_peek_by(player, flip, lookout) for player in suspects)), None)


def _peek_by(player: str, flip: Flip, lookout: PlayerCamera) -> Peek | None:
    finder = lookout.finder
    frames = [f for f in lookout.since(flip.t - LOOKS_BACK_S) if f.t < flip.t + _ANSWERED_AFTER_S]
    if not (finder and frames):
        return None
    sitter = lookout.sitter(player) or lookout.find(player, frames[0])
    if sitter is None or sitter.fit < _LEAST_FIT:
        return None
    spotter = BodySpotter(finder, sitter.stance, frames[0], _USES_A_POSE)
    answers = [answer for frame in frames[1:] for answer in spotter.process(frame)]
    chance = max((each[PEEK] for t, each in answers if t > flip.t - _SHOWN_WITHIN_S), default=0.0)
    held = next((t for t, each in answers if each[HELD] > _HELD_CHANCE), None)
    if chance < _LEAST_CHANCE or held is None:
        return None
    started = max(min(held, flip.t - _STILL_HELD_BEFORE_S) - _RISES_S, 0.0)
    return Peek(started, player, round(min(chance, _MOST_CONFIDENCE), 2))
