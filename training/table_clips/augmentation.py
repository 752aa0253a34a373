"""These functions show a clip as another camera in another room would."""

import cv2
import numpy as np

from simulator.common.arrays import Floats, Indices, Pixels
from training.table_clips.clip import TrainingClip

HALF_RATE_SHARE = 0.1
_NOISE = np.random.default_rng(0).standard_normal(4_000_000, np.float32)


def kept_frames(clip: TrainingClip, rng: np.random.Generator) -> Indices:
    """Some examples have only every other frame, as in dim light, and a few drop one in ten."""
    frames, draw = np.arange(len(clip.times)), rng.random()
    if draw < HALF_RATE_SHARE and np.median(np.diff(clip.times)) < 0.036:
        return frames[rng.integers(2) :: 2]
    return frames[rng.random(len(frames)) > 0.1] if draw > 0.95 else frames


def augmented(pictures: Pixels, frames: Indices, rng: np.random.Generator) -> Floats:
    """Change the pictures' colours, light and noise. A repeated frame repeats its noise."""
    mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.25 else np.eye(3)
    mix = (mix + rng.uniform(-0.3, 0.4) * (1 / 3 - mix)) * rng.normal(1, 0.07, (3, 1))
    curve = 255 * rng.triangular(0.35, 1, 1.3) * np.linspace(0, 1, 256) ** rng.uniform(0.75, 1.5)
    sheet = cv2.transform(pictures.reshape(len(pictures), -1, 3), mix)
    lit = cv2.LUT(sheet, curve.clip(0, 255).astype(np.float32)).reshape(pictures.shape)
    size, level = lit[0].size, np.float32(rng.triangular(0, 0.3, 3))
    starts = rng.integers(len(_NOISE) - size, size=frames.max() + 1)[frames]
    for picture, start in zip(lit, starts, strict=True):
        picture += level * _NOISE[start : start + size].reshape(picture.shape)
    return np.asarray(np.maximum(lit, 0, out=lit))
