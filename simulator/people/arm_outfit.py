"""Skin, nails, sleeves and watches are painted on an arm as it lies straight and palm down."""

from dataclasses import dataclass

import cv2
import numpy as np

from simulator.common.arrays import Floats, Pixels
from simulator.common.geometry import unit, vertex_normals
from simulator.optics.surroundings import mottle
from simulator.people.arm import FingerShape, RiggedArm, hand_pose, skin
from simulator.people.players import SeatedPlayer

# Blue, green, red, from the lightest skin to the darkest.
SKIN_COLOURS = np.array(
    [(196, 210, 244), (158, 184, 228), (116, 152, 202), (78, 112, 162), (52, 74, 112), (36, 45, 64)]
)
PALM_COLOUR = np.array([150, 170, 220])
NAIL_COLOUR = np.array([190, 190, 235])
CUFF_BEHIND_WRIST_M = {"long": (0.005, 0.05), "rolled": (0.12, 0.2), "bare": (0.33, 0.4)}
PAINT_PX_PER_M = 1500
PAINT_ORIGIN_M = np.array([-0.62, -0.13])
PAINT_SIZE_PX = (1280, 420)


@dataclass(frozen=True)
class DressedArm:
    """This is the mesh at rest with its sleeve on, and where each vertex takes its paint from.

    `bare` is 1 on skin and 0 on cloth; `palm` is 1 on the paler inside of the hand.
    """

    vertices: Floats
    normals: Floats
    paint: Pixels
    paint_at: Floats
    bare: Floats
    palm: Floats
    palm_colour: Floats
    sleeve_colour: Floats


def dress_arms(player: SeatedPlayer, rng: np.random.Generator) -> DressedArm:
    """Dress both of a player's arms at once, since the left is the mirror image of the right."""
    arm, mesh = player.flipping_arm, player.flipping_arm.mesh
    spread_out = hand_pose(np.zeros(3), 0, FingerShape(spread=1))
    straight = skin(mesh.vertices, mesh.weights, arm.straight_transforms(spread_out))
    cuff_m = -rng.uniform(*CUFF_BEHIND_WRIST_M[player.sleeve])
    clothed = np.clip((cuff_m + 0.008 - straight[:, 0]) / 0.008, 0, 1)
    folds = np.sin(110 * straight[:, 0] + 2.5 * np.sin(60 * straight[:, 1] + 40 * straight[:, 2]))
    padding = clothed * (rng.uniform(0.005, 0.012) + 0.0025 * folds)
    vertices = mesh.vertices + padding[:, None] * vertex_normals(mesh.vertices, mesh.triangles)
    colour = skin_colour(player.skin_tone)
    paint = _paint_skin(arm, arm.digits(spread_out), colour, rng)
    sleeve_colour = cloth_colour(rng)
    _paint_sleeve(paint, cuff_m, sleeve_colour, rng)
    underside = np.clip(-2.5 * vertex_normals(straight, mesh.triangles)[:, 2], 0, 1)
    return DressedArm(
        vertices=vertices,
        normals=vertex_normals(vertices, mesh.triangles),
        paint=np.clip(paint, 0, 255).astype(np.uint8),
        paint_at=_paint_px(straight) / PAINT_SIZE_PX,
        bare=1 - clothed,
        palm=underside * np.clip(straight[:, 0] / 0.02, 0, 1),
        palm_colour=(colour + PALM_COLOUR) / 2,
        sleeve_colour=sleeve_colour,
    )


def skin_colour(tone: float) -> Floats:
    tones = np.linspace(0, 1, len(SKIN_COLOURS))
    return np.array([np.interp(tone, tones, channel) for channel in SKIN_COLOURS.T])


def cloth_colour(rng: np.random.Generator) -> Floats:
    return rng.uniform(25, 215) * rng.uniform(1 - rng.uniform(0, 0.8), 1.1, 3)


def _paint_skin(arm: RiggedArm, digits: Floats, colour: Floats, rng: np.random.Generator) -> Floats:
    scale = arm.hand_length_m / 0.18
    creases, nails, flush = (np.zeros(PAINT_SIZE_PX[::-1], np.float32) for _ in range(3))
    for digit in digits:
        along = unit(digit[3] - digit[2])
        angle = float(np.degrees(np.arctan2(along[1], along[0])))
        _dab(nails, digit[3] - 0.006 * scale * along, (0.0062 * scale, 0.0048 * scale), angle)
        for joint in digit[:3]:
            _dab(flush, joint, (0.007, 0.007), angle)
        for joint in digit[1:3]:
            for offset_m in (-0.0025, 0, 0.0025):
                _dab(creases, joint + offset_m * along, (0.0003, 0.0055), angle)
    blotches = 0.022 * mottle(rng, (90, 30), PAINT_SIZE_PX) + 0.018 * mottle(
        rng, (600, 200), PAINT_SIZE_PX
    )
    shade = 1 + blotches - 0.14 * cv2.GaussianBlur(creases, (0, 0), 0.8)
    reddening = cv2.GaussianBlur(flush, (0, 0), 5)[..., None] * (0.12, 0.13, 0.05)
    paint = colour * shade[..., None] * (1 - reddening)
    is_varnished = rng.random() < 0.15
    paint[nails > 0] = rng.uniform(20, 220, 3) if is_varnished else (colour + NAIL_COLOUR) / 2
    if rng.random() < 0.25:
        start, end = (_column(x) for x in (-0.035, -0.035 + rng.uniform(0.006, 0.02)))
        paint[:, start:end] = rng.uniform(15, 120, 3)
    return np.asarray(paint)


def _paint_sleeve(paint: Floats, cuff_m: float, colour: Floats, rng: np.random.Generator) -> None:
    cuff = _column(cuff_m)
    size = (cuff, PAINT_SIZE_PX[1])
    weave = 1 + 0.04 * mottle(rng, (400, 250), size) + 0.06 * mottle(rng, (50, 8), size)
    if rng.random() < 0.3:
        weave *= 1 - 0.45 * (np.arange(cuff) // rng.integers(10, 45) % 2)
    weave[:, -30:] *= 0.85
    paint[:, :cuff] = colour * weave[..., None]
    paint[:, cuff : cuff + 8] *= np.linspace(0.55, 1, 8)[:, None]


def _dab(mask: Pixels, centre: Floats, radii_m: tuple[float, float], degrees: float) -> None:
    x, y = _paint_px(centre)
    along, across = (2 * radius * PAINT_PX_PER_M for radius in radii_m)
    cv2.ellipse(mask, ((x, y), (along, across), degrees), (1.0,), cv2.FILLED)


def _paint_px(points: Floats) -> Floats:
    return np.asarray((points[..., :2] - PAINT_ORIGIN_M) * PAINT_PX_PER_M)


def _column(x_m: float) -> int:
    return int((x_m - PAINT_ORIGIN_M[0]) * PAINT_PX_PER_M)
