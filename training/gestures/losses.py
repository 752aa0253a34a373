"""This module makes the examples and losses of the two gesture networks, and exports them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, smooth_l1_loss

from simulator.common.arrays import Floats
from training.common.fit import export
from training.gestures.clips import GestureClip, load_gesture_clip
from training.gestures.networks import BodyNetwork, KnockNetwork
from vision.players.body_input import CROP_M, JOINTS, SIGNS_A_JOINT, STEPS_A_POSE, mirrored_signs
from vision.players.gesture_spotter import (
    BODY_ANSWERS,
    GESTURE_DELAY_STEPS,
    HELD,
    KNOCK_ANSWERS,
    PEEK,
)
from vision.players.motion import CELLS, PLANES, MotionMeter, mirrored_motion
from vision.table.spotting.moves import STEP_S

BATCH, STEPS = 8, 72
UNMARKED = -1.0
PALM_WEIGHT = 0.3
SLOW_CAMERA_SHARE, SKIPPING_SHARE = 0.12, 0.3
MOST_SHIFT_CELLS = 2
_LEVELS = 127


@dataclass(frozen=True)
class ClipWithMotion:
    """The clip's `motion` is worked out beforehand, and scaled by `_LEVELS`."""

    clip: GestureClip
    motion: NDArray[np.int8]


def load_with_motion(path: Path) -> ClipWithMotion:
    clip, kept = load_gesture_clip(path), path.with_suffix(".npy")
    if not kept.exists():
        meter = MotionMeter()
        crops = [np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE)) for jpeg in clip.jpegs]
        motion = np.array([meter.between(*pair) for pair in pairwise([crops[0], *crops])])
        with (partial := path.with_suffix(".motion")).open("wb") as file:
            np.save(file, np.round(motion * _LEVELS).astype(np.int8))
        partial.replace(kept)
    return ClipWithMotion(clip, np.load(kept, mmap_mode="r"))


def gesture_round(
    network: BodyNetwork | KnockNetwork, sources: Sequence[ClipWithMotion], rng: np.random.Generator
) -> list[Tensor]:
    is_body = isinstance(network, BodyNetwork)
    examples = [
        _cut_example(sources[n], is_body, rng) for n in rng.integers(len(sources), size=BATCH)
    ]
    stacks = (np.stack(each, dtype=np.float32) for each in zip(*examples, strict=True))
    motion, signs, answers, palms = map(torch.from_numpy, stacks)
    logits = network(motion, signs, *network.fresh_state(BATCH))[0]
    count = answers.shape[2]
    misses = binary_cross_entropy_with_logits(logits[..., :count], answers, reduction="none")
    losses = [(misses * (answers != UNMARKED) * (1 + answers)).mean() * count]
    if is_body:
        off = smooth_l1_loss(logits[..., count:] + 3, 5 * palms.flatten(2), beta=0.2)
        losses.append(PALM_WEIGHT * off)
    return [torch.stack(losses)]


def export_gesture_network(network: BodyNetwork | KnockNetwork, path: Path) -> None:
    """Save as ONNX that takes the steps of one pose a call, and hands back its state."""
    shape = (len(JOINTS), SIGNS_A_JOINT) if isinstance(network, BodyNetwork) else (CELLS, CELLS)
    states = {f"past_{layer}": past for layer, past in enumerate(network.fresh_state(1))}
    inputs = {
        "motion": torch.zeros(1, STEPS_A_POSE, CELLS, CELLS, PLANES),
        "signs": torch.zeros(1, STEPS_A_POSE, *shape),
    }
    export(network, inputs | states, ["answers", *(f"next_{name}" for name in states)], path)


def answers_for(clip: GestureClip, names: Sequence[str], times: Floats) -> Floats:
    """What began before the first of `times`, or is not yet complete, is left UNMARKED."""
    answers, about = np.zeros((len(times), len(names))), times - GESTURE_DELAY_STEPS * STEP_S

    def mark(name: str, began: float, on: tuple[float, float], until: float) -> None:
        if name in names:
            own = answers[:, names.index(name)]
            own[(about > began - 0.1) & (about < until) & (own == 0)] = UNMARKED
            if began > times[0] + 0.05:
                own[(about > on[0]) & (about < on[1])] = 1

    for name, (first, complete, last) in zip(clip.names, clip.marks, strict=True):
        if name == PEEK:
            mark(HELD, first + 0.15, (first + 0.3, complete - 0.4), complete)
            mark(PEEK, max(first, complete - 0.9), (complete - 0.1, last + 0.05), last + 0.4)
        else:
            began = first - (complete - first) * (name == "belly_rub")
            mark(name, began, (complete - 0.02, last + 0.12), last + 0.45)
    return answers


def _cut_example(
    source: ClipWithMotion, is_body: bool, rng: np.random.Generator
) -> tuple[Floats, ...]:
    """Cut an example that is mirrored, shifted, retimed, and has stronger or weaker motion."""
    clip = source.clip
    pace = rng.uniform(0.75, 1.25) if rng.random() < SKIPPING_SHARE else 1
    first = rng.integers(len(clip.times) - round(pace * STEPS) - STEPS_A_POSE)
    frames = first + np.round(pace * np.arange(STEPS)).astype(int)
    motion = source.motion[frames] * np.float32(1 / _LEVELS)
    if rng.random() < SLOW_CAMERA_SHARE:
        motion[:] = np.repeat((motion[::2] + motion[1::2]) / 2, 2, axis=0)
    gains = np.exp(rng.normal(0, 0.3, 3))[[0, 0, 1, 2, 2]].astype(np.float32)
    motion *= gains / (1 + (gains - 1) * np.abs(motion))
    answers = answers_for(clip, BODY_ANSWERS if is_body else KNOCK_ANSWERS, clip.times[frames])
    shift = rng.integers(-MOST_SHIFT_CELLS, MOST_SHIFT_CELLS + 1, 2)
    motion, is_mirrored = np.roll(motion, shift, axis=(2, 1)), rng.random() < 0.5
    if is_mirrored:
        motion = mirrored_motion(motion)
    if not is_body:
        cells = np.roll(clip.signs, shift, axis=(1, 0))[:, :: -1 if is_mirrored else 1]
        return motion, np.broadcast_to(cells, (STEPS, *cells.shape)), answers, np.zeros(0)
    signs, palms = clip.signs[-(-frames // STEPS_A_POSE)].copy(), clip.palms[frames].copy()
    signs[..., :5] *= np.r_[1, 1, rng.normal(1, (0.08, 0.08, 0.2))]
    signs[..., :5] += rng.normal(0, 0.012, (len(JOINTS), 5))
    signs[..., :2] += shift * CROP_M / CELLS
    palms += shift * CROP_M / CELLS
    if is_mirrored:
        signs = mirrored_signs(signs)
        palms = palms[:, ::-1] * (-1, 1)
    return motion, signs, answers, palms
