"""A waiting clip holds a race's whole pictures, and where each slapping hand was in them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path

import cv2
import numpy as np

from simulator.common.arrays import Floats, Indices, Pixels
from simulator.scripts.acts import ScriptedGesture, ScriptedSlap
from training.table_clips.takes import (
    Take,
    arm_direction,
    crowd_takes,
    race_takes,
    special_takes,
)


@dataclass(frozen=True)
class WaitingClip:
    """Each row of `slaps` has a landing's time, its direction, and when its gesture began.

    That is infinite for a slap with no gesture. By slap and frame, `hands` has the pixels of the
    fingertip, the hand's two edges and the wrist.
    """

    jpegs: Pixels
    ends: Indices
    times: Floats
    pile: Floats
    px_per_m: Floats
    slaps: Floats
    hands: Floats

    def picture(self, frame: int) -> Pixels:
        jpeg = self.jpegs[self.ends[frame - 1] if frame else 0 : self.ends[frame]]
        picture = cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
        assert picture is not None
        return picture

    def save(self, path: Path) -> None:
        partial = path.with_suffix(".part")
        with partial.open("wb") as file:
            np.savez(file, **{each.name: getattr(self, each.name) for each in fields(self)})
        partial.replace(path)


def load_waiting_clip(path: Path) -> WaitingClip:
    with np.load(path) as saved:
        return WaitingClip(**saved)


def waiting_special_clips(seed: int) -> list[WaitingClip]:
    return _clips(special_takes(seed))


def waiting_race_clips(seed: int) -> list[WaitingClip]:
    return _clips(race_takes(seed))


def waiting_crowd_clips(seed: int) -> list[WaitingClip]:
    return _clips(crowd_takes(seed))


def _clips(filmed: Iterable[Take]) -> list[WaitingClip]:
    return [waiting_clip_of(take) for take in filmed]


def waiting_clip_of(take: Take) -> WaitingClip:
    camera, times = take.camera, np.array(take.times)
    pile, slaps, hands = camera.project(np.zeros(3)), [], []
    gestures = [act for act in take.script.acts if isinstance(act, ScriptedGesture)]
    for slap, hand in take.choreography.strokes:
        if isinstance(slap, ScriptedSlap) and times[0] < slap.t < times[-1]:
            own = (g.started for g in gestures if g.player == slap.player and g.t < slap.t)
            slaps.append(
                (slap.t, arm_direction(camera, pile, hand.arm), min(own, default=math.inf))
            )
            poses = np.array([hand.track.at(t) for t in take.times])
            hands.append(camera.project(hand.arm.landmarks(poses)[:, :4]))
    jpegs = [cv2.imencode(".jpg", frame)[1] for frame in take.frames]
    ends, scale = np.cumsum([len(jpeg) for jpeg in jpegs]), np.array(camera.px_per_m)
    return WaitingClip(
        np.concatenate(jpegs), ends, times, pile, scale, np.array(slaps), np.array(hands)
    )
