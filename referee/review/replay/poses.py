"""Finds the poses that a call rests on in the film, since the log has only their times."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from statistics import median

import numpy as np

from engine.events import Gesture, Peek
from engine.ledger import RACE, Call
from referee.review.replay.footage_reader import FootageReader
from referee.review.replay.race import race_of
from vision.frame import Box, Camera, Frame, Point
from vision.players.person_finder import find_person
from vision.players.pose import ELBOWS, INDEX_FINGERS, SHOULDERS, WRISTS, Pose, PoseFinder, Stance

_UNDER_WAY_S = 0.3  # A peek or a mime is logged as it starts.
_USUAL_GESTURE_S = 0.8  # This counts from the card.
_SHOWN_M = (-0.65, -0.7, 0.65, 0.6)  # This box round the neck has room for raised hands.
_AT_REST_S = 1.2  # The player is found this much earlier, with their arms down, as the referee did.
_LEAST_HEAT = 0.3
_BONES = [
    (SHOULDERS[0], SHOULDERS[1]),
    *zip(SHOULDERS, ELBOWS, strict=True),
    *zip(ELBOWS, WRISTS, strict=True),
    *zip(WRISTS, INDEX_FINGERS, strict=True),
]
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Posed:
    """With no `gesture`, none was seen, and `t` is when it was to be expected."""

    player: str
    t: float
    gesture: str | None
    is_right: bool = True


@dataclass(frozen=True)
class Figure:
    """Places are fractions of the frame at `t`. With no body found, `box` is all of the frame."""

    camera: int
    t: float
    box: Box = (0.0, 0.0, 1.0, 1.0)
    bones: Sequence[tuple[Point, Point]] = ()


def poses_of(call: Call) -> list[Posed]:
    reason = getattr(call.ruling, "reason", getattr(call.ruling, "rule", None))
    if reason in (Peek.type, Gesture.type):
        return [Posed(call.ruling.player, call.moment + _UNDER_WAY_S, reason, False)]
    if call.kind != RACE:
        return []
    race = race_of(call)
    made = [each for each in call.seen(Gesture) if race.card is None or each.t > race.card.t]
    poses = [Posed(e.player, e.t, e.gesture, race.gesture in (None, e.gesture)) for e in made]
    # A slap that came too soon, or from a hand that lay still, is shown by the table's own film.
    is_unseen = race.why.code == "no_gesture"
    if is_unseen and all(each.player != race.last for each in made):
        expected = race.card.t + _USUAL_GESTURE_S if race.card else call.moment
        t = median(each.t for each in made) if made else expected
        poses.append(Posed(call.ruling.player, t, None, False))
    return poses


def figure_of(posed: Posed, cameras: Sequence[Camera], footage: FootageReader) -> Figure | None:
    """Returns the figure from the camera that sees the player best. Raises ModelError."""
    found: list[tuple[float, Figure]] = []
    seated = [place for place, camera in enumerate(cameras) if posed.player in camera.seats]
    for place in [each for each in seated if each] or seated or [0]:
        if (frame := footage.frame_at(place, posed.t)) is None:
            continue
        found.append((0.0, Figure(place, frame.t)))
        at_rest = place in seated and footage.frame_at(place, max(posed.t - _AT_REST_S, 0.0))
        if not at_rest:
            continue
        with _one_at_a_time:
            if person := find_person(_finder(), at_rest.image, cameras[place].seats[posed.player]):
                pose = _finder().find(frame.image, person.stance)
                found.append((person.fit, _drawn(pose, person.stance, frame)))
    return max(found, key=lambda each: each[0])[1] if found else None


@cache
def _finder() -> PoseFinder:
    return PoseFinder()


def _drawn(pose: Pose, stance: Stance, frame: Frame) -> Figure:
    """The model places every point, but only those that it has seen are shown."""
    size = frame.image.shape[1::-1]
    corners = np.reshape(_SHOWN_M, (2, 2)) * stance.px_per_m + stance.neck
    left, top, right, bottom = (corners / size).clip(0, 1).ravel().tolist()
    points = [(x, y) for x, y in (pose.points / size).tolist()]
    seen = pose.heat > _LEAST_HEAT
    bones = [(points[one], points[other]) for one, other in _BONES if seen[one] and seen[other]]
    return Figure(frame.camera, frame.t, (left, top, right, bottom), bones)
