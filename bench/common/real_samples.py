"""This module reads hands from real photographs, and sounds from real recordings."""

import functools
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from scipy import signal

from audio.samples import SAMPLE_RATE
from referee.media.file import open_media
from simulator.common.arrays import Floats, Pixels
from simulator.sound.kokoro import SAMPLE_RATE_HZ

SMALLEST_HAND_PX = 3500  # in a photograph: the smaller ones are far away and blurred
THUD_S, SWELL_S = 0.12, 0.03
ONSET_SHARE = 0.25  # of a thud's peak


def masked_hands(real: Path) -> Iterator[tuple[Pixels, Pixels]]:
    """Each hand's photograph, and the mask of that hand alone."""
    for path in sorted((real / "video" / "hand_stills").glob("*.jpg")):
        photo = cv2.imread(str(path))
        mask = cv2.imread(str(path.with_name(f"{path.stem}_mask.png")), cv2.IMREAD_GRAYSCALE)
        assert photo is not None and mask is not None
        for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            if cv2.contourArea(outline) >= SMALLEST_HAND_PX:
                yield photo, cv2.drawContours(np.zeros_like(mask), [outline], -1, (255,), -1)


@functools.cache
def cut_out_hands(real: Path) -> list[Pixels]:
    """Each hand as BGRA, with its long side level."""
    hands: list[Pixels] = []
    for photo, mask in masked_hands(real):
        centre, (width, height), angle = cv2.minAreaRect(cv2.findNonZero(mask))
        level = cv2.getRotationMatrix2D(centre, angle + 90 * (height > width), 1)
        length, breadth = round(max(width, height)), round(min(width, height))
        level[:, 2] += np.array([length, breadth]) / 2 - centre
        cut = np.dstack([photo * (mask[..., None] > 0), mask])
        hands.append(cv2.warpAffine(cut, level, (length, breadth)))
    return hands


def read_sound(path: Path) -> Floats:
    return np.concatenate([block.samples for block in open_media(path).sound()])


def recorded_bursts(folder: Path, kind: str, seconds: float) -> list[Floats]:
    """The louder half of the stretches of so many `seconds` in each recording of this kind."""
    bursts, count = [], round(seconds * SAMPLE_RATE)
    for path in sorted(folder.glob(f"{kind}-*.flac")):
        sound = read_sound(path)
        stretches = sound[: len(sound) // count * count].reshape(-1, count)
        louder = stretches[stretches.std(axis=1) > np.median(stretches.std(axis=1))]
        bursts += list(louder * signal.windows.tukey(count, 0.1))
    return bursts


@functools.cache
def recorded_thuds(real: Path) -> list[Floats]:
    """The loudest slap of each recording, from its onset."""
    thuds = []
    for path in sorted((real / "audio" / "noise").glob("slap-*.flac")):
        sound = read_sound(path)
        sound = signal.resample_poly(sound / np.abs(sound).max(), SAMPLE_RATE_HZ, SAMPLE_RATE)
        swell = sound[np.abs(sound).argmax() - round(SWELL_S * SAMPLE_RATE_HZ) :]
        thud = swell[np.argmax(np.abs(swell) > ONSET_SHARE) :][: round(THUD_S * SAMPLE_RATE_HZ)]
        thuds.append(thud * np.minimum(np.linspace(3, 0, len(thud)), 1))
    return thuds
