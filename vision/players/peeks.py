"""This module looks back from a flip, for a card that its owner held up first."""

from engine.events import Flip, Peek
from vision.players import thresholds as tuned
from vision.players.gesture_spotter import HELD, PEEK, BodySpotter
from vision.players.player_camera import PlayerCamera

_USES_A_POSE = 4


def find_peek(flip: Flip, view: PlayerCamera) -> Peek | None:
    """If the flipper is not known, it may have been anyone."""
    suspects = [flip.player] if flip.player else view.camera.seats
    return next(filter(None, (_peek_by(player, flip, view) for player in suspects)), None)


def _peek_by(player: str, flip: Flip, view: PlayerCamera) -> Peek | None:
    finder, until = view.finder, flip.t + tuned.ANSWERED_AFTER_S
    frames = [frame for frame in view.since(flip.t - tuned.LOOKS_BACK_S) if frame.t < until]
    if not (finder and frames):
        return None
    if view.person(player) is None:
        view.find(player, frames[0])
    person = view.person(player)
    if person is None or person.fit < tuned.LEAST_PEEK_FIT:
        return None
    spotter = BodySpotter(finder, person.stance, frames[0], _USES_A_POSE)
    answers = [answer for frame in frames[1:] for answer in spotter.process(frame)]
    shown = (each[PEEK] for t, each in answers if t > flip.t - tuned.SHOWN_WITHIN_S)
    chance = max(shown, default=0.0)
    held = next((t for t, each in answers if each[HELD] > tuned.HELD_CHANCE), None)
    if chance < tuned.PEEK_CHANCE or held is None:
        return None
    started = max(min(held, flip.t - tuned.STILL_HELD_BEFORE_S) - tuned.RISES_S, 0.0)
    return Peek(started, player, round(min(chance, tuned.MOST_PEEK_CONFIDENCE), 2))
